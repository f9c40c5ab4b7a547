# Lui's experiment. Each stage lists the source files that it imports, so an edit reruns only its users.
stages:
  clone:
    desc: Bundle the pinned commit, from git or HASHLANG_MIRROR, or a folder of your own.
    cmd: python -m stages.clone "${corpus.source}" data/corpus.zip
    params:
      - corpus.source
    deps:
      - ${corpus.source}
      - stages/clone.py
      - stages/running.py
      - hashlang/corpus/bundle.py
      - hashlang/corpus/fetch.py
      - hashlang/corpus/folder.py
      - hashlang/corpus/pins.py
      - hashlang/errors.py
      - hashlang/files.py
    outs:
      - data/corpus.zip

  extract:
    desc: Label, clean and split the snippets.
    cmd: python -m stages.extract data/corpus.zip data/snippets.jsonl metrics/corpus.json
    params:
      - corpus.languages
      - split
    deps:
      - data/corpus.zip
      - stages/extract.py
      - stages/running.py
      - hashlang/corpus/bundle.py
      - hashlang/corpus/extract.py
      - hashlang/corpus/folder.py
      - hashlang/corpus/snippets.py
      - hashlang/corpus/split.py
      - hashlang/errors.py
      - hashlang/files.py
      - hashlang/suggestions.py
      - hashlang/text.py
    outs:
      - data/snippets.jsonl
    metrics:
      - metrics/corpus.json: {cache: false}

  tokenize:
    foreach: ${featurizers}
    do:
      desc: Count the n-grams.
      cmd: python -m stages.tokenize data/snippets.jsonl ${key} data/tokens/${key}.npz
      params:
        - featurizers.${key}
      deps:
        - data/snippets.jsonl
        - stages/running.py
        - stages/tokenize.py
        - hashlang/corpus/snippets.py
        - hashlang/errors.py
        - hashlang/features/counts.py
        - hashlang/features/dataset.py
        - hashlang/features/tokenizers.py
        - hashlang/files.py
        - hashlang/suggestions.py
      outs:
        - data/tokens/${key}.npz

  hash:
    matrix:
      featurizer: ${featurizers}
      seed: ${hash.seeds}
    desc: Fold the counts into buckets.
    cmd: >-
      python -m stages.hash data/tokens/${item.featurizer}.npz ${item.seed}
      data/hashed/${item.featurizer}-${item.seed}.npz
    params:
      - hash.width
    deps:
      - data/tokens/${item.featurizer}.npz
      - stages/hash.py
      - stages/running.py
      - hashlang/errors.py
      - hashlang/features/dataset.py
      - hashlang/features/folding.py
      - hashlang/features/murmur.py
      - hashlang/files.py
    outs:
      - data/hashed/${item.featurizer}-${item.seed}.npz

  train:
    matrix:
      featurizer: ${featurizers}
      seed: ${hash.seeds}
    desc: Train one LightGBM model.
    cmd: >-
      python -m stages.train data/hashed/${item.featurizer}-${item.seed}.npz
      models/${item.featurizer}/seeds/${item.seed}.txt
    params:
      - train.lightgbm
    deps:
      - data/hashed/${item.featurizer}-${item.seed}.npz
      - stages/running.py
      - stages/train.py
      - hashlang/errors.py
      - hashlang/features/dataset.py
      - hashlang/files.py
      - hashlang/models/boosting.py
    outs:
      - models/${item.featurizer}/seeds/${item.seed}.txt
