# The workflow's settings. Try one with `dvc exp run -S hash.width=1024`.

corpus:
  # A pin, your own folder laid out as Task/<task>/<language>/<files> or <language>/<files>, or a table.
  # For a table, name its columns too, as in `text: body`, `label: topic` and, if you like, `group: author`.
  source: sources/rosetta.yaml
  # Two or more of the corpus's folder names or labels, in any letter case, or `all`.
  languages: [C, C++, Go, Haskell, Java, JavaScript, Julia, Lua, OCaml, Perl, Python, Racket]

split:
  by: task # `task` keeps all solutions of a task on one side; `snippet` splits at random
  test_share: 0.25
  validation_share: 0.0 # of all tasks, taken from the training side; sweeps and early stopping need some
  seed: 0

# Each name here gets its own stages, model and metrics. The tokenizer is `text` (words in any script), `char`, `word`,
# `byte`, `regex` with a `pattern`, or a function in stages/tokenizers.py. `ngram` is one size or a list of each size,
# such as [1, 2, 3]. You may add `lowercase: true`, and character n-grams with `subwords: [2, 3, 4, 5]`.
featurizers:
  char_1gram: {tokenizer: char, ngram: 1}
  char_2gram: {tokenizer: char, ngram: 2}
  word_1gram: {tokenizer: word, ngram: 1}
  word_2gram: {tokenizer: word, ngram: 2}

hash:
  width: 4098 # the number of buckets, or `none` for no hashing
  by: hash # `frequency` gives the most frequent features a bucket each, and drops the others
  seeds: [1, 2, 3] # one hash function, and so one model, per seed

train:
  model: lightgbm # or linear, whose num_iterations, lambda_l2, idf and early_stopping_round go under `linear:`
  class_weight: none # `balanced` makes every label count the same, however rare it is
  # LightGBM's defaults, but for max_bin. Any other of its parameters may be added.
  lightgbm:
    num_iterations: 100
    learning_rate: 0.1
    num_leaves: 31
    max_depth: -1
    min_data_in_leaf: 20
    max_bin: 7 # LightGBM's own 255 trains several times slower
    feature_fraction: 1.0
    lambda_l1: 0.0
    lambda_l2: 0.0 # raise it for hundreds of languages, where the defaults can diverge

recover:
  method: frequency_fit # for trees; or frequency_share, nonnegative, minimum, geometric_mean
  importance: split # for trees; or gain
  top: 100 # rows in metrics/importance/
