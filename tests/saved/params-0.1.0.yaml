# Every setting of the three pipelines. Try one with `dvc exp run -S hash.width=1024`.

# ---- The main workflow (dvc.yaml): Lui's experiment ----

corpus:
  # A pin, or your own folder laid out as Task/<task>/<language>/<files> or <language>/<files>.
  source: sources/rosetta.yaml
  # Two or more of the corpus's folder names, in any letter case, or `all`.
  languages: [C, C++, Go, Haskell, Java, JavaScript, Julia, Lua, OCaml, Perl, Python, Racket]

split:
  by: task # `task` keeps all solutions of a task on one side; `snippet` splits at random
  test_share: 0.25
  seed: 0

# The tokenizer is `char` or `word`. Each name here gets its own stages, model and metrics.
featurizers:
  char_1gram: {tokenizer: char, ngram: 1}
  char_2gram: {tokenizer: char, ngram: 2}
  word_1gram: {tokenizer: word, ngram: 1}
  word_2gram: {tokenizer: word, ngram: 2}

hash:
  width: 4098 # the number of buckets
  seeds: [1, 2, 3] # one hash function, and so one model, per seed

train:
  # LightGBM's defaults. Any other of its parameters may be added.
  lightgbm:
    num_iterations: 100
    learning_rate: 0.1
    num_leaves: 31
    max_depth: -1
    min_data_in_leaf: 20
    max_bin: 255 # 15 trains several times faster
    feature_fraction: 1.0
    lambda_l1: 0.0
    lambda_l2: 0.0 # raise it for hundreds of languages, where the defaults can diverge

recover:
  method: geometric_mean # Lui's; or minimum, frequency_share, nonnegative, frequency_fit
  importance: split # or gain
  top: 100 # rows in metrics/importance/

# ---- The collision study (pipelines/study, `make study`) ----

study:
  corpus:
    source: sources/rosetta.yaml
    languages: [C, C++, Go, Haskell, Java, JavaScript, Julia, Lua, OCaml, Perl, Python, Racket]
  split: {by: task, test_share: 0.25, seed: 0}
  featurizers:
    word_1gram: {tokenizer: word, ngram: 1}
    char_2gram: {tokenizer: char, ngram: 2}
  widths: [64, 256, 1024, 4098, 16384, 65536]
  seeds: [1, 2, 3]
  # The truth and the hashed models share these settings.
  models:
    # Sampling columns spreads splits over near-equal features, so that the truth depends less on chance.
    lightgbm: {num_iterations: 100, max_bin: 15, feature_fraction: 0.25}
    linear: {penalty: l2, alpha: 1.0e-5, eta0: 0.5, max_iter: 15} # scikit-learn's SGDClassifier
  # Recovery against the number of seeds, for LightGBM.
  seed_curve:
    featurizer: word_1gram
    widths: [256, 1024]
    seeds: [1, 2, 3, 4, 5, 6, 7, 8]
  # Several codes per feature, for the linear model.
  codes:
    featurizer: word_1gram
    widths: [256, 1024, 4098, 16384]
    per_feature: [1, 2, 3]
    penalties: [none, l1, l2]
    draws: 3 # sets of hash functions to average over

# ---- The shipped detector (pipelines/detector, `make detector`) ----

detector:
  # Pins in sources/. Test sources are only scored, and removed from training where they overlap.
  sources:
    train: [linguist, pygments, rosetta, learnxinyminutes, quickref, opentelemetry, typescript, dart, kotlin,
            react_native, vcpkg]
    test: [language_dataset, til_willison, til_branchaud, grpc, styleguide]
  data:
    validation_share: 0.15
    noise: 2000 # generated texts that are neither code nor prose
    # Linguist's names, by how often people meet them. Text, for what is not code, is always added.
    languages:
      everyday: [C, C#, C++, CSS, Go, HTML, JSON, Java, JavaScript, PHP, Python, Ruby, Rust, SQL, Shell, TypeScript,
                 YAML]
      common: [Assembly, Batchfile, CMake, COBOL, Clojure, CoffeeScript, Common Lisp, Dart, Dockerfile, Elixir, Erlang,
               Fortran, Groovy, Haskell, INI, Julia, Kotlin, Lua, MATLAB, Makefile, Markdown, OCaml, Objective-C,
               Pascal, Perl, PowerShell, Prolog, R, Scala, Swift, TOML, TeX, Verilog, XML]
      rare: [ABAP, APL, Ada, ApacheConf, AppleScript, AutoHotkey, Awk, BASIC, Chapel, Crystal, Cypher, D, Diff, Eiffel,
             Elm, Emacs Lisp, F#, Factor, Forth, GDScript, GLSL, GraphQL, HCL, Haxe, J, LLVM, Mermaid, Modula-2, Nginx,
             Nim, Nix, Oz, PostScript, Protocol Buffer, PureBasic, REXX, Racket, Raku, Rebol, Rocq Prover, Roff, SAS,
             SCSS, Scheme, Smalltalk, Solidity, Standard ML, Stata, Tcl, VBA, VHDL, Vim script, Visual Basic .NET,
             Vue, WebAssembly, Wolfram Language, Zig, jq, reStructuredText]
  train:
    bits: 17 # 2 ** bits buckets
    runs: 5 # models to average
    windows: 500000 # random stretches of lines that each learns from
    learning_rate: 0.4
    dropout: 0.45 # the share of a window's features that is hidden
    step: 0.2 # weights are stored as 8-bit multiples of this; coarser steps compress better
    seed: 0
    # How much more often to draw from a group or language above, and from a source.
    language_weights: {everyday: 2, rare: 0.25, Text: 3, Markdown: 0.5}
    source_weights: {rosetta: 0.4, written: 2.5, linguist: 1.5, noise: 0.3}
  calibrate:
    precision: 0.94 # the share of answers on validation windows that should be right
    evenness: 0.5 # 1 would undo the advantage of languages that were drawn more often
    # Factors on the odds of a group or language; a language's own replaces its group's.
    # Dialects get 0.6 of their group's, to give way to the languages that they extend.
    language_odds: {rare: 0.22, Text: 2.5, TypeScript: 0.6, SCSS: 0.13, Vue: 0.13}
