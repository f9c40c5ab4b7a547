# The shipped detector's settings. `python ../stage.py check` refuses unknown keys and bad values.
detector:
  # Pins in sources/pins/. Test sources are only scored, and removed from training where they overlap.
  sources:
    train: [linguist, pygments, rosetta, learnxinyminutes, quickref, opentelemetry, typescript, dart, kotlin,
            react_native, vcpkg, powershell_docs, cpp_docs, curl_docs, cargo_docs, laravel_docs, rails_guides,
            elixir_school, swift_book, scala_docs, nginx_docs, terragrunt_docs, docker_library_docs, efcore_docs,
            nestjs_docs, mkdocs_material_docs, markdownlint_docs, argo_docs, meson_docs, svelte_docs, vue_docs,
            stylelint_docs, htmx_docs, questdb_docs, lighthouse_docs, coreos_docs, wezterm_docs, material_ios_docs,
            ohmyzsh_docs, platformio_docs, r_gapminder, haskell_blog_book, makefile_tutorial, move_book, touying_docs,
            rouge, shiki, chroma, highlightjs, ace, monaco, bat, kde_syntax, difftastic, prettier_tests,
            lingua_sentences, tldr, jc_output, build_logs, opensource_guide, techempower, thrift, mal, zguide, plb,
            mdn_learning, argo_code, kubespray, cargo_code, curl_code, rails_code, terraform_eks, mkdocs_material_code,
            meson_code, dplyr_code, mojo_perl, hammerspoon, texture, ohmyzsh_code, efcore_code, nextflow_code,
            nu_scripts, odin_examples, gleam_stdlib, lean_batteries, idris2, cccl, vulkan_shaders, wgpu, bazel_examples,
            apex_recipes, tla_examples, dhall, kube_prometheus, bicep, oh_my_fish, starlight_code, purescript_cookbook,
            puppet_apache, cucumber, pkl_pantry, vlang, touying_code, cairo_contracts, blazor_samples, rescript_core,
            svelte_code, ibex, readthedocs, allauth, jupyterlab, pytest, uikit, bulletproof_react, tanstack_query,
            vega_datasets, gitignore, techempower_files, thrift_files, tanstack_files, starlight_files, bicep_files,
            blazor_files, rails_files, readthedocs_files, cccl_files, nextflow_files, svelte_files, bug_reports,
            bip_comments]
    test: [language_dataset, til_willison, til_branchaud, grpc, styleguide, django_cms, excalidraw, fzf, ripgrep, libuv,
           leveldb, retrofit, polly, slim, telescope, huginn, flowbite_svelte, couchdb, jaffle_shop, nlbse_reports,
           secp_comments]
  data:
    validation_share: 0.15
    noise: 2000 # generated texts that are neither code nor prose
    # Linguist's names, by how often people meet them. Text, for what is not code, is always added.
    # Texts in any other language are trained on as Other, which gives no answer.
    languages:
      everyday: [C, C#, C++, CSS, Go, HTML, JSON, Java, JavaScript, PHP, Python, Ruby, Rust, SQL, Shell, TypeScript,
                 YAML]
      common: [Assembly, Batchfile, CMake, COBOL, CSV, Clojure, CoffeeScript, Common Lisp, Dart, Diff, Dockerfile,
               Dotenv, Elixir, Erlang, Fortran, Gettext Catalog, GraphQL, Groovy, HCL, HTML+ERB, HTTP, Haskell, INI,
               Ignore List, Jinja, Julia, Jupyter Notebook, Kotlin, Less, Lua, MATLAB, Makefile, Markdown, Nginx, OCaml,
               Objective-C, Pascal, Perl, PowerShell, Prolog, Protocol Buffer, R, SCSS, Scala, Svelte, Swift, TOML, TeX,
               Verilog, Vue, XML, reStructuredText]
      rare: [ABAP, ANTLR, APL, ActionScript, Ada, Agda, ApacheConf, Apex, AppleScript, AsciiDoc, Astro, AutoHotkey,
             AutoIt, Awk, BASIC, BibTeX, Bicep, Blade, CUE, Cabal Config, Caddyfile, Cairo, Chapel, ColdFusion, Crystal,
             Cuda, Cypher, Cython, D, Dhall, EJS, Eiffel, Elm, Emacs Lisp, F#, Factor, Forth, G-code, GDScript, GLSL,
             Gherkin, Gleam, Gnuplot, Go Module, Go Template, Graphviz (DOT), HLSL, HTML+Razor, Hack, Haml, Handlebars,
             Haxe, Idris, J, Java Server Pages, Jsonnet, Just, Kusto, LLVM, Lean, Lex, Linker Script, Liquid, Luau, M4,
             MDX, Mermaid, Meson, Metal, Modula-2, Mojo, Move, NSIS, Nextflow, Nim, Nix, Nushell, Objective-C++, Odin,
             OpenSCAD, Org, Oz, Pip Requirements, Pkl, PlantUML, Pod, PostScript, Prisma, Processing, PromQL, Pug,
             Puppet, PureBasic, PureScript, QML, REXX, RPM Spec, Racket, Raku, ReScript, Reason, Rebol, RobotFramework,
             Rocq Prover, Roff, SAS, SPARQL, SSH Config, Sass, Scheme, ShaderLab, Slim, Smali, Smalltalk, Smarty,
             Solidity, Standard ML, Starlark, Stata, Stylus, TLA, TSV, Tcl, Tcsh, Thrift, Turtle, Twig, Typst, V, VBA,
             VBScript, VHDL, Vala, Vim script, Visual Basic .NET, WGSL, WebAssembly, Wikitext, Wolfram Language, XQuery,
             XSLT, Yacc, Zig, fish, jq, sed]
      obscure: [1C Enterprise, ALGOL, ASN.1, ATS, Alloy, Befunge, BitBake, Brainfuck, CLIPS, Ceylon, ChucK, Clarity,
                Clean, CodeQL, Component Pascal, DIGITAL Command Language, DNS Zone, Dafny, Dylan, E-mail, ECL,
                Euphoria, F*, Fantom, Fennel, FlatBuffers, Fluent, FreeBASIC, FreeMarker, Futhark, GAP, GDB, GDShader,
                GN, Game Maker Language, Gerber Image, Godot Resource, Golo, Gosu, Grammatical Framework, HOCON,
                Harbour, Hare, Hy, IDL, IGOR Pro, Inform 7, Inno Setup, Io, Isabelle, JCL, Janet, KDL, KiCad Layout,
                LFE, LOLCODE, LSL, Lasso, LilyPond, Literate Haskell, LiveCode Script, LiveScript, Logtalk,
                MAXScript, MLIR, MQL5, Mercury, Modelica, Modula-3, MoonScript, NCL, Nemerle, NewLisp, Nit, Oberon,
                Objective-J, Open Policy Agent, OpenEdge ABL, P4, POV-Ray SDL, Pawn, PicoLisp, Pike, Pony, Power Query,
                PowerBuilder, Praat, Promela, Propeller Spin, Protocol Buffer Text Format, Q#, RPGLE, Rascal, Red,
                Rich Text Format, Ring, Roc, RouterOS Script, SMT, SWIG, Scilab, Sieve, Smithy, Snakemake, SourcePawn,
                Stan, SuperCollider, VCL, Visual Basic 6.0, Vyper, Wavefront Object, WebIDL, WebVTT, Wren, X10, Xojo,
                YANG, YARA, Zeek, mIRC Script, q, xBase]
  train: # hashlang/training/detector/recipe.py has the other keys
    bits: 20 # 2 ** bits buckets
    runs: 1 # fits to average
    windows: 2600000 # random stretches of lines that each learns from
    mixed: 38000 # texts that generating/ makes from the others
    pasted: 0.11 # of the examples get HTML entities, curly quotes, dashes or line numbers
    margin: 7 # logits by which the right language must lead
    most_features: 3000 # so that whole texts are learnt with their rare features
    shortest: 20 # bytes of a window
    step: 0.5 # weights are stored as multiples of this; coarser steps compress better
    weights_kept: 2500000 # sets the size of the download
    frequency_power: 0.1 # how far a bucket's use counts, beside a weight's size, for keeping it
    refit_windows: 550000 # for fitting the kept weights again
    refit_rate: 0.3
    bag_share: 0.14 # of the examples are whole texts
    # A host or dialect is learnt only from stretches that show this, as the others are in another language.
    own_syntax:
      Astro: '<[A-Za-z/]|^---|Astro\.'
      Blade: '@\w|\{\{|\{!!|<x-'
      Cuda: '__(global|device|host|shared|syncthreads)|<<<|\bcuda[A-Z:/_]|(thread|block)(Idx|Dim)'
      EJS: '<%|%>'
      HTML: '<[A-Za-z!/]'
      HTML+ERB: '<%|%>'
      HTML+Razor: '(^|[ >"=])@[\w{(*]'
      Handlebars: '\{\{'
      Ignore List: '[*#!]|^/?\.\w|^[\w.-]+/?$'
      Jinja: '\{[{%#]'
      Less: '@(?!media|import|font-face|keyframes)[\w{]|\.[\w-]+[(;]'
      Liquid: '\{[{%]'
      MDX: '^(import|export) |</?[A-Z]'
      Markdown: '^ *(#+ |[-*>|] |\d+\. |~~~|===|---)|`|\]\(|\]: |\*\*'
      SCSS: '\$\w|&|@(use|include|mixin|extend|forward|if|each|function)|^ *//|\{[^}]*\{'
      Svelte: '</?script|</?style|<svelte:|\{[#/:@]\w|=\{|>\{|\}<|\$(props|state|derived|effect)'
      Twig: '\{[{%#]'
      TypeScript: '[\w)\]?}]: ((string|number|boolean|void|any|unknown|never)\b|[A-Z]\w*[<\[,;) \n])|\w<[\w{]|@[A-Z]|\?:|\b(as|implements|declare|namespace|private|public|protected|readonly|satisfies|interface|enum|type) [\w{]'
      Vue: '</?(template|script|style)|\{\{|\s(v-|[:@#])\w+[=:>-]'
      reStructuredText: '^ *\.\. |::$|^[=~^*#+"-]{3,}$|``|:`|`_|^ *:\w+:'
    # How much more often than by its size a language, group or source is drawn.
    language_weights: {everyday: 2, rare: 0.36, obscure: 0.22, Text: 3, Markdown: 0.6, CSV: 2, APL: 1}
    source_weights: {rosetta: 0.4, written: 2.5, linguist: 1.5, noise: 0.3, mixed: 0.6}
  calibrate:
    precision: 0.93 # min_confidence is the lowest at which so many answers to validation snippets are right
    least_recall: 0.1 # a language that is the answer for fewer of its validation texts is not listed
    released: [Euphoria, Jsonnet, Just, Modula-2, Pod, Pug] # stay listed below that, as users' programs may name them
    evenness: 0.5 # 1 would undo the advantage of languages that were drawn more often
    # Prior odds. Those of single languages even out how often validation takes them for a relative, or the reverse.
    language_odds: {rare: 0.3, obscure: 0.2, Other: 0.2, Text: 2.5, APL: 1, Astro: 1, CSV: 4, Dotenv: 2, Less: 3,
                    Rebol: 1, Stata: 2, Svelte: 2, Vue: 0.5}
  segment:
    lines: 1100000 # of code and of prose, to learn from
