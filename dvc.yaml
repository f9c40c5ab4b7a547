# Train a classifier on hashed tokens, and recover which tokens matter. The settings are in params.yaml.
# Each stage lists its data, its script, and the code that can change its output.
stages:
  check:
    desc: Refuse mistakes in params.yaml, and clear away what dropped seeds and featurizers left behind.
    cmd: python -m stages.check data/checked.txt data/hash_by.txt
    params: [{params.yaml: }]
    deps: [stages/check.py]
    outs: [data/checked.txt: {cache: false}, data/hash_by.txt: {cache: false}]

  clone:
    desc: Bundle the corpus, which is a pinned commit, a folder or a table.
    cmd: python -m stages.clone data/corpus.zip
    params: [corpus.source]
    deps: [data/checked.txt, "${corpus.source}", stages/clone.py, hashlang/corpus/bundle.py, hashlang/corpus/cloning.py,
           hashlang/corpus/folder.py, hashlang/corpus/pinned, hashlang/tables, hashlang/text.py,
           hashlang/workflow/params.py]
    outs: [data/corpus.zip]

  extract:
    desc: Label, clean and split the snippets.
    cmd: python -m stages.extract data/corpus.zip data/snippets.jsonl metrics/corpus.json
    params: [corpus, split]
    deps: [data/corpus.zip, stages/extract.py, hashlang/columns.py, hashlang/corpus, hashlang/tables, hashlang/text.py,
           hashlang/workflow/params.py]
    outs: [data/snippets.jsonl]
    metrics: [metrics/corpus.json: {cache: false}]

  tokenize:
    foreach: ${featurizers}
    do:
      desc: Count the n-grams.
      cmd: python -m stages.tokenize data/snippets.jsonl ${key} data/tokens/${key}.npz
      params: ["featurizers.${key}"]
      deps: [data/snippets.jsonl, stages/tokenize.py, stages/tokenizers.py, hashlang/classifier/counts.py,
             hashlang/classifier/dataset.py, hashlang/classifier/tokenizing, hashlang/corpus/snippets.py,
             hashlang/murmur.py, hashlang/workflow/params.py]
      outs: ["data/tokens/${key}.npz"]

  hash:
    matrix: {name: "${featurizers}", seed: "${hash.seeds}"}
    desc: Fold the counts into buckets.
    cmd: python -m stages.hash data/tokens/${item.name}.npz ${item.seed} data/hashed/${key}.npz
    params: [hash.width]
    deps: ["data/tokens/${item.name}.npz", data/hash_by.txt, stages/hash.py, hashlang/classifier/counts.py,
           hashlang/classifier/dataset.py, hashlang/classifier/hashing.py, hashlang/murmur.py,
           hashlang/workflow/params.py]
    outs: ["data/hashed/${key}.npz"]

  train:
    matrix: {name: "${featurizers}", seed: "${hash.seeds}"}
    desc: Train one model.
    cmd: >-
      python -m stages.train data/hashed/${key}.npz models/${item.name}/seeds/${item.seed}.txt
      data/losses/${item.name}/${item.seed}.json
    params: [train]
    deps: ["data/hashed/${key}.npz", stages/train.py, hashlang/classifier/counts.py, hashlang/classifier/dataset.py,
           hashlang/classifier/fitting.py, hashlang/classifier/learners, hashlang/murmur.py,
           hashlang/workflow/params.py]
    outs: ["models/${item.name}/seeds/${item.seed}.txt", "data/losses/${item.name}/${item.seed}.json"]

  recover:
    foreach: ${featurizers}
    do:
      desc: Rank the features from the importance of their buckets under every seed.
      cmd: python -m stages.recover data/tokens/${key}.npz models/${key}/seeds ${key} metrics
      params: ["featurizers.${key}", hash, train, recover]
      deps: ["data/tokens/${key}.npz", "models/${key}/seeds", stages/recover.py, stages/tokenizers.py,
             hashlang/classifier/counts.py, hashlang/classifier/dataset.py, hashlang/classifier/fitting.py,
             hashlang/classifier/hashing.py, hashlang/classifier/inputs.py, hashlang/classifier/learners,
             hashlang/classifier/seeded.py, hashlang/classifier/tokenizing, hashlang/columns.py,
             hashlang/corpus/snippets.py, hashlang/csv_files.py, hashlang/figures.py, hashlang/murmur.py,
             hashlang/recovery/buckets, hashlang/recovery/display.py,
             hashlang/recovery/frameworks/hashed_classifier/__init__.py,
             hashlang/recovery/frameworks/hashed_classifier/subwords.py, hashlang/recovery/model_reading.py,
             hashlang/recovery/output_checks.py, hashlang/recovery/ranking.py, hashlang/recovery/terms.py,
             hashlang/recovery/unhashing.py, hashlang/recovery/whole_words.py, hashlang/text.py,
             hashlang/workflow/best_words.py, hashlang/workflow/fitting.py, hashlang/workflow/params.py,
             hashlang/workflow/ranking.py, hashlang/workflow/recovering.py]
      metrics: ["metrics/collisions/${key}.json": {cache: false}]
      plots:
        - metrics/importance/${key}.csv: {cache: false, x: rank, y: score}
        - metrics/frequent/${key}.csv: {cache: false, x: rank, y: snippets}
        - metrics/language_tokens/${key}.csv: {cache: false, template: scatter, x: score, y: rank}

  evaluate:
    foreach: ${featurizers}
    do:
      desc: Score the seeds and their average, and write the model's manifest.
      cmd: >-
        python -m stages.evaluate data/snippets.jsonl data/tokens/${key}.npz ${key} models/${key} data/losses/${key}
        metrics
      params: [corpus, "featurizers.${key}", hash, train]
      deps: [data/snippets.jsonl, "data/tokens/${key}.npz", "data/losses/${key}", "models/${key}/seeds",
             stages/evaluate.py, stages/tokenizers.py, hashlang/classifier/counts.py, hashlang/classifier/dataset.py,
             hashlang/classifier/fitting.py, hashlang/classifier/hashing.py, hashlang/classifier/learners,
             hashlang/classifier/scoring, hashlang/classifier/seeded.py, hashlang/classifier/storing.py,
             hashlang/classifier/tokenizing, hashlang/corpus/snippets.py, hashlang/csv_files.py, hashlang/figures.py,
             hashlang/manifest.py, hashlang/murmur.py, hashlang/workflow/evaluating.py, hashlang/workflow/fitting.py,
             hashlang/workflow/params.py]
      outs: ["models/${key}/model.json"]
      metrics: ["metrics/accuracy/${key}.json": {cache: false}]
      plots:
        - metrics/languages/${key}.csv: {cache: false, template: bar_horizontal, x: f1, y: language}
        - metrics/confusion/${key}.csv: {cache: false, template: confusion, x: predicted, y: actual}
        - metrics/confusion/${key}.png: {cache: false}
        - metrics/loss/${key}.csv: {cache: false}
        - metrics/loss/${key}.png: {cache: false}
        - metrics/mistakes/${key}.csv: {cache: false, template: scatter, x: confidence, y: actual}
        - metrics/predicted/${key}.csv: {cache: false, template: scatter, x: snippets, y: predicted}
        - metrics/tasks/${key}.csv: {cache: false, template: scatter, x: snippets, y: right}

plots:
  - metrics/loss: {x: round, y: [training, validation], y_label: loss}
