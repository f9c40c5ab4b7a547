# The workflow's settings. Try one with `dvc exp run -S hash.width=65536`.

# The source is a table, a folder of its shards, or a folder laid out as <label>/<files>.
corpus:
  languages: all # the labels to use: `all`, or a list of two or more

split:
  by: task # keeps a group, or else near copies, on one side; `snippet` splits at random
  test_share: 0.25
  validation_share: 0.0 # taken from the training side; early stopping needs some
  seed: 0

# Each name here gets its own stages, model and metrics. The tokenizer is `text` (words in any script), `char`, `word`,
# `byte`, `regex` with a `pattern`, or a function in stages/tokenizers.py. `subwords` are character n-grams.
featurizers:
  words: {tokenizer: text, ngram: [1, 2], lowercase: true, subwords: [2, 3, 4, 5]}

hash:
  width: 1048576 # the number of buckets, or `none` for no hashing
  by: hash # `frequency` gives the most frequent features a bucket each, and drops the others
  seeds: [1] # one hash function, and so one model, per seed; their answers are averaged

train:
  model: linear # or lightgbm, whose parameters go under `lightgbm:`
  class_weight: none # `balanced` makes every label count the same, however rare it is
  linear: # also takes num_iterations and early_stopping_round
    idf: true
    lambda_l2: 0.01

recover:
  top: 100 # rows in metrics/importance/
