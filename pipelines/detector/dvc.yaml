# The shipped model. `make ship` copies models/detector into the package.
vars:
  - ../../params.yaml

stages:
  clone:
    foreach: ${detector.sources.train}
    do:
      wdir: ../..
      cmd: python -m stages.clone sources/${item}.yaml data/detector/cloned/train/${item}.zip
      deps:
        - sources/${item}.yaml
        - stages/clone.py
        - stages/running.py
        - hashlang/corpus/bundle.py
        - hashlang/corpus/fetch.py
        - hashlang/corpus/folder.py
        - hashlang/corpus/pins.py
        - hashlang/errors.py
        - hashlang/files.py
      outs:
        - data/detector/cloned/train/${item}.zip

  clone_test:
    foreach: ${detector.sources.test}
    do:
      wdir: ../..
      cmd: python -m stages.clone sources/${item}.yaml data/detector/cloned/test/${item}.zip
      deps:
        - sources/${item}.yaml
        - stages/clone.py
        - stages/running.py
        - hashlang/corpus/bundle.py
        - hashlang/corpus/fetch.py
        - hashlang/corpus/folder.py
        - hashlang/corpus/pins.py
        - hashlang/errors.py
        - hashlang/files.py
      outs:
        - data/detector/cloned/test/${item}.zip

  extract:
    desc: Label the training texts, and remove what also occurs in a test source.
    wdir: ../..
    cmd: >-
      python -m stages.detector.extract data/detector/cloned sources/written sources/labels.yaml
      data/detector/snippets.jsonl data/detector/names.json metrics/detector/corpus.json
    params:
      - detector.sources
      - detector.data
    deps:
      - data/detector/cloned/train
      - data/detector/cloned/test
      - sources/written
      - sources/labels.yaml
      - stages/detector/extract.py
      - stages/detector/sources.py
      - stages/pruning.py
      - stages/running.py
      - hashlang/corpus/bundle.py
      - hashlang/corpus/folder.py
      - hashlang/corpus/pins.py
      - hashlang/corpus/snippets.py
      - hashlang/corpus/split.py
      - hashlang/detection.py
      - hashlang/errors.py
      - hashlang/fences.py
      - hashlang/files.py
      - hashlang/suggestions.py
      - hashlang/text.py
      - hashlang/training/linguist.py
      - hashlang/training/noise.py
      - hashlang/training/overlap.py
      - hashlang/training/readers.py
    outs:
      - data/detector/snippets.jsonl
      - data/detector/names.json
    metrics:
      - metrics/detector/corpus.json: {cache: false}

  examples:
    desc: Build the four test sets.
    wdir: ../..
    cmd: >-
      python -m stages.detector.examples data/detector/cloned sources/common-languages.yaml
      data/detector/test_sets.json
    params:
      - detector.sources.test
    deps:
      - data/detector/cloned/train/linguist.zip
      - data/detector/cloned/test
      - sources/common-languages.yaml
      - stages/detector/examples.py
      - stages/detector/sources.py
      - stages/running.py
      - hashlang/corpus/bundle.py
      - hashlang/corpus/pins.py
      - hashlang/detection.py
      - hashlang/errors.py
      - hashlang/fences.py
      - hashlang/files.py
      - hashlang/suggestions.py
      - hashlang/text.py
      - hashlang/training/example_sets.py
      - hashlang/training/linguist.py
    outs:
      - data/detector/test_sets.json
