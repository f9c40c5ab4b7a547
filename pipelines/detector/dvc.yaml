# Train the detector that ships in the package. `make ship` then copies models/detector there.
stages:
  check:
    desc: Refuse unknown keys and bad values. Its output never changes, so it reruns nothing.
    cmd: python ../stage.py check data/checked.txt
    params:
      - params.yaml:
    deps:
      - stages/check.py
    outs:
      - data/checked.txt: {cache: false}

  code:
    desc: Digest the code that can change each stage's output. A stage tracks its own digest.
    cmd: python ../stage.py code
    always_changed: true
    outs: [code.json: {cache: false}]

  clone:
    desc: Bundle the pinned sources, from git or HASHLANG_MIRROR. Bundles stay, so each is fetched once.
    cmd: python ../stage.py clone
    params: [detector.sources, code.json: [clone]]
    deps: [data/checked.txt, sources/pins, ../../sources/rosetta.yaml]
    outs:
      - data/cloned/train: {cache: false, persist: true}
      - data/cloned/test: {cache: false, persist: true}

  read:
    desc: Extract each training source's labelled texts.
    cmd: python ../stage.py read sources/labels.yaml data/texts
    params: [code.json: [read]]
    deps: [data/cloned/train, sources/labels.yaml]
    outs:
      - data/texts: {cache: false}

  extract:
    desc: Gather the texts, remove what also occurs in a test source, and hold a part out for validation.
    cmd: python ../stage.py extract data sources/written sources/labels.yaml metrics
    params: [detector.data, code.json: [extract]]
    deps: [data/texts, data/cloned/train, data/cloned/test, sources/labels.yaml, sources/written]
    outs:
      - data/snippets.jsonl: {cache: false}
      - data/names.json: {cache: false}
      - data/messages.json: {cache: false}
      - data/validation_pages.json: {cache: false}
    metrics:
      - metrics/corpus.json: {cache: false}
    plots:
      - metrics/unknown_labels.csv: {cache: false, template: bar_horizontal, x: texts, y: source}

  examples:
    desc: Build the test sets.
    cmd: python ../stage.py examples sources/common-languages.yaml sources/tree-endings.yaml data/test_sets.json
    params: [code.json: [examples]]
    deps: [data/cloned/train, data/cloned/test, sources/common-languages.yaml, sources/tree-endings.yaml]
    outs:
      - data/test_sets.json: {cache: false}

  train:
    foreach: [without_validation, all]
    do:
      desc: Fit the weights, keep the useful ones, and round them to 8 bits.
      cmd: python ../stage.py train data/snippets.jsonl data/names.json ${item} data/weights/${item}.npz
      params: [detector.data.languages, detector.train, code.json: [train]]
      deps: [data/snippets.jsonl, data/names.json]
      outs:
        - data/weights/${item}.npz: {cache: false}

  train_lines:
    desc: Fit the weights that tell code from prose, on posts, pages, files and messages.
    cmd: python ../stage.py train_lines data/snippets.jsonl data/names.json sources/messages data/line_weights.npz
    params: [detector, code.json: [train_lines]] # whole, as detector.segment may be left out
    deps: [data/snippets.jsonl, data/names.json, data/cloned/train, sources/messages]
    outs:
      - data/line_weights.npz: {cache: false}

  calibrate:
    desc: On the validation texts, choose the languages to list, and fit the probabilities and the threshold.
    cmd: python ../stage.py calibrate data metrics
    params: [detector.data.languages, detector.train, detector.calibrate, code.json: [calibrate]]
    deps: [data/snippets.jsonl, data/names.json, data/weights/without_validation.npz]
    outs:
      - data/calibration.json: {cache: false}
    metrics:
      - metrics/validation.json: {cache: false}
    plots:
      - metrics/recall.csv: {cache: false, template: scatter, x: texts, y: answered}

  assemble:
    desc: Join the languages' and the lines' weights, and write the model.
    cmd: python ../stage.py assemble data models/detector models/detector_without_validation
    params: [detector, code.json: [assemble]]
    deps: [data/calibration.json, data/weights/without_validation.npz, data/weights/all.npz, data/line_weights.npz]
    outs:
      - models/detector: {cache: false}
      - models/detector_without_validation: {cache: false}

  evaluate_fence:
    desc: Score fence on bug reports, comments, source files and pages, and segment on the validation texts.
    cmd: python ../stage.py evaluate_fence data models/detector models/detector_without_validation metrics/fence.json
    params: [detector, code.json: [evaluate_fence]]
    deps: [models/detector, models/detector_without_validation, data/cloned/train, data/cloned/test,
           data/snippets.jsonl, data/names.json, data/messages.json, data/test_sets.json]
    metrics:
      - metrics/fence.json: {cache: false}

  evaluate:
    desc: Score the model as it will ship.
    cmd: python ../stage.py evaluate models/detector data/test_sets.json metrics
    params: [code.json: [evaluate]]
    deps: [models/detector, data/test_sets.json]
    metrics:
      - metrics/accuracy.json: {cache: false}
    plots:
      - metrics/languages.csv: {cache: false, template: scatter, x: texts, y: right}
      - metrics/confusions.csv: {cache: false, template: bar_horizontal, x: count, y: actual}
