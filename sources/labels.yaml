# How the sources' labels map to Linguist's names, beyond Linguist's own names and aliases.
# Keys are languages; values are folder names, lexer aliases or fence tags, in lower case.
also:
  Assembly: [x86-assembly, arm-assembly, mips-assembly, 6502-assembly, z80-assembly, 8080-assembly, 68000-assembly,
             unix assembly, motorola 68k assembly, gas, tasm, ca65, mips, assembler]
  Batchfile: [batch-file, cmd]
  C#: [c-sharp, cs]
  Clojure: [clojurescript]
  Dart: [dartpad]
  Dockerfile: [docker]
  Elixir: [iex]
  Erlang: [erl]
  F#: [f-sharp]
  Fortran: [fortran free form, fortranfixed]
  Groovy: [gradle]
  INI: [properties, editorconfig, git config, java properties]
  JSON: [json with comments, jsonc, json5]
  JavaScript: [jsx, mongodb]
  Julia: [jlcon]
  Kotlin: [kt, gradle kotlin dsl]
  MATLAB: [octave]
  Makefile: [make]
  Pascal: [free-pascal, object-pascal]
  Python: [py, python console, pycon]
  Raku: [perl-6]
  Ruby: [rbcon]
  SQL: [plsql, plpgsql, tsql, sqlpl, pl-sql, transact-sql, mysql, postgresql, psql, sqlite3]
  Shell: [unix-shell]
  Text: [txt, plaintext, log, none, nocode, output, python traceback, pytb, kmsg, postgres-explain, hexdump]
  TypeScript: [tsx]
  Verilog: [systemverilog]
  Visual Basic .NET: [visual-basic-.net]
  XML: [csproj, maven pom, xml property list, svg, ant build system, xslt]
# The word for a Markdown fence, where the name in lower case with hyphens is not what highlighters know.
tags:
  Assembly: asm
  Batchfile: bat
  C#: csharp
  C++: cpp
  Common Lisp: lisp
  Emacs Lisp: elisp
  F#: fsharp
  Objective-C: objc
  Protocol Buffer: protobuf
  reStructuredText: rst
  Rocq Prover: coq
  Shell: bash
  Standard ML: sml
  Vim script: vim
  Visual Basic .NET: vbnet
  WebAssembly: wasm
  Wolfram Language: mathematica
