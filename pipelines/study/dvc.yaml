# Measure what collisions cost, and how much of the true importance each recovery method finds.
# Outputs stay out of DVC's cache, or `dvc checkout` would fail wherever the study has not run.
stages:
  check:
    cmd: python ../stage.py check data/checked.txt
    params: [{params.yaml: }]
    deps: [stages/check.py]
    outs: [data/checked.txt: {cache: false}]

  code:
    desc: Digest the code that can change each stage's output. A stage tracks its own digest.
    cmd: python ../stage.py code
    always_changed: true
    outs: [code.json: {cache: false}]

  extract:
    cmd: python ../stage.py extract data/corpus.zip data/snippets.jsonl
    params: [study.corpus, study.split, code.json: [extract]]
    deps: [data/checked.txt, "${study.corpus.source}"]
    outs: [data/corpus.zip: {cache: false}, data/snippets.jsonl: {cache: false}]

  tokenize:
    foreach: ${study.featurizers}
    do:
      cmd: python ../stage.py tokenize data/snippets.jsonl ${key} data/tokens/${key}.npz
      params: ["study.featurizers.${key}", code.json: [tokenize]]
      deps: [data/snippets.jsonl]
      outs: ["data/tokens/${key}.npz": {cache: false}]

  truth:
    matrix: {featurizer: "${study.featurizers}", model: "${study.models}"}
    desc: Train without hashing, twice.
    cmd: python ../stage.py fit data/tokens/${item.featurizer}.npz ${item.model} none seeds data/truth/${key}.json
    params: ["study.models.${item.model}", code.json: [fit]]
    deps: ["data/tokens/${item.featurizer}.npz"]
    outs: ["data/truth/${key}.json": {cache: false}]

  hashed:
    matrix: {featurizer: "${study.featurizers}", model: "${study.models}", width: "${study.widths}"}
    desc: Train at one width with every seed.
    cmd: >-
      python ../stage.py fit data/tokens/${item.featurizer}.npz ${item.model} ${item.width} seeds
      data/hashed/${key}.json
    params: ["study.models.${item.model}", study.seeds, code.json: [fit]]
    deps: ["data/tokens/${item.featurizer}.npz"]
    outs: ["data/hashed/${key}.json": {cache: false}]

  seed_curve:
    foreach: ${study.seed_curve.widths}
    do:
      desc: Train at one width with many seeds.
      cmd: >-
        python ../stage.py fit data/tokens/${study.seed_curve.featurizer}.npz lightgbm ${item} seed_curve.seeds
        data/seed_curve/${item}.json
      params: [study.models.lightgbm, study.seed_curve.seeds, code.json: [fit]]
      deps: ["data/tokens/${study.seed_curve.featurizer}.npz"]
      outs: ["data/seed_curve/${item}.json": {cache: false}]

  codes:
    desc: One, two and three codes per feature under each penalty.
    cmd: python ../stage.py codes data/tokens/${study.codes.featurizer}.npz metrics/codes.csv
    params: [study.codes, code.json: [codes]]
    deps: ["data/tokens/${study.codes.featurizer}.npz"]
    plots: [metrics/codes.csv: {cache: false, template: scatter, x: codes, y: accuracy}]

  score:
    desc: Score the recovery methods and the controls against the truth.
    cmd: python ../stage.py score data metrics
    params: [study.featurizers, study.models, study.widths, study.seed_curve, code.json: [score]]
    deps: [data/tokens, data/truth, data/hashed, data/seed_curve]
    plots:
      - metrics/recovery.csv: {cache: false, template: scatter, x: width, y: top_100}
      - metrics/seeds.csv: {cache: false, template: scatter, x: seeds, y: top_100}
      - metrics/widths.csv: {cache: false, template: scatter, x: kilobytes, y: accuracy}
      - metrics/unseen.csv: {cache: false, template: bar_horizontal, x: unseen_per_snippet, y: featurizer}
      - metrics/flags.csv: {cache: false, template: scatter, x: width, y: flagged_wrong}

  report:
    desc: Draw the plots and set out the tables.
    cmd: python ../stage.py report metrics
    params: [code.json: [report]]
    deps: [metrics/codes.csv, metrics/flags.csv, metrics/recovery.csv, metrics/seeds.csv, metrics/unseen.csv,
           metrics/widths.csv]
    outs: [metrics/tables.md: {cache: false}]
    plots:
      - metrics/recovery_curves.csv: {cache: false, x: width, y: frequency_fit}
      - metrics/codes.png: {cache: false}
      - metrics/flags.png: {cache: false}
      - metrics/recovery.png: {cache: false}
      - metrics/recovery_linear.png: {cache: false}
      - metrics/seeds.png: {cache: false}
      - metrics/widths.png: {cache: false}

plots:
  - recovery_against_width:
      template: linear
      x: width
      y:
        metrics/recovery_curves.csv:
          [frequency_fit, frequency_share, nonnegative, minimum, geometric_mean, frequency_alone, truth_reshuffled]
      y_label: of the true best 100 found
