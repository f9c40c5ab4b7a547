# Train the detector that ships in the package. `make ship` then copies models/detector there.
# A stage lists the code that can change its output.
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

  clone:
    desc: Bundle the pinned sources, from git or HASHLANG_MIRROR. Bundles stay, so each is fetched once.
    cmd: python ../stage.py clone
    params:
      - detector.sources
    deps:
      - data/checked.txt
      - sources/pins
      - ../../sources/rosetta.yaml
      - cloned.py
      - stages/clone.py
      - ../../hashlang/corpus/bundle.py
      - ../../hashlang/corpus/pinned/fetch.py
      - ../../hashlang/corpus/pinned/git.py
      - ../../hashlang/corpus/pinned/pins.py
    outs:
      - data/cloned/train: {cache: false, persist: true}
      - data/cloned/test: {cache: false, persist: true}

  read:
    desc: Extract each training source's labelled texts.
    cmd: python ../stage.py read sources/labels.yaml data/texts
    deps:
      - data/cloned/train
      - sources/labels.yaml
      - cloned.py
      - reading/commands.py
      - reading/documentation.py
      - reading/hygiene.py
      - reading/labels.py
      - reading/linguist.py
      - reading/pages.py
      - reading/readers.py
      - reading/source.py
      - stages/read.py
      - ../../hashlang/detector/results.py
      - ../../hashlang/corpus/bundle.py
      - ../../hashlang/corpus/snippets.py
      - ../../hashlang/text.py
    outs:
      - data/texts: {cache: false}

  extract:
    desc: Gather the texts, remove what also occurs in a test source, and hold a part out for validation.
    cmd: python ../stage.py extract data sources/written sources/labels.yaml metrics
    params:
      - detector.data
    deps:
      - data/texts
      - data/cloned/train
      - data/cloned/test
      - sources/labels.yaml
      - sources/written
      - cloned.py
      - gathering/messages.py
      - gathering/noise.py
      - gathering/overlap.py
      - gathering/repeats.py
      - gathering/sides.py
      - reading/commands.py
      - reading/documentation.py
      - reading/hygiene.py
      - reading/labels.py
      - reading/linguist.py
      - reading/pages.py
      - reading/readers.py
      - reading/source.py
      - stages/extract.py
      - ../../hashlang/detector/results.py
      - ../../hashlang/corpus/bundle.py
      - ../../hashlang/corpus/snippets.py
      - ../../hashlang/csv_files.py
      - ../../hashlang/text.py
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
    deps:
      - data/cloned/train
      - data/cloned/test
      - sources/common-languages.yaml
      - sources/tree-endings.yaml
      - cloned.py
      - gathering/messages.py
      - gathering/overlap.py
      - gathering/sides.py
      - reading/commands.py
      - reading/documentation.py
      - reading/hygiene.py
      - reading/labels.py
      - reading/linguist.py
      - reading/pages.py
      - reading/readers.py
      - reading/source.py
      - scoring/example_sets.py
      - stages/examples.py
      - ../../hashlang/detector/results.py
      - ../../hashlang/corpus/bundle.py
      - ../../hashlang/corpus/snippets.py
      - ../../hashlang/text.py
    outs:
      - data/test_sets.json: {cache: false}

  train:
    foreach: [without_validation, all]
    do:
      desc: Fit the weights, keep the useful ones, and round them to 8 bits.
      cmd: python ../stage.py train data/snippets.jsonl data/names.json ${item} data/weights/${item}.npz
      params:
        - detector.data.languages
        - detector.train
      deps:
        - data/snippets.jsonl
        - data/names.json
        - fitting/recipe.py
        - generating/dialects.py
        - generating/hosts.py
        - generating/listings.py
        - generating/mixing.py
        - generating/pool.py
        - generating/tables.py
        - generating/translations.py
        - stages/train.py
        - ../../hashlang/detector/model/bags.py
        - ../../hashlang/detector/model/buckets.py
        - ../../hashlang/detector/model/karp_rabin.py
        - ../../hashlang/detector/results.py
        - ../../hashlang/training/detector/recipe.py
        - ../../hashlang/training/detector/sampling.py
        - ../../hashlang/training/detector/softmax.py
        - ../../hashlang/corpus/snippets.py
        - ../../hashlang/text.py
      outs:
        - data/weights/${item}.npz: {cache: false}

  train_lines:
    desc: Fit the weights that tell code from prose, on bug reports, pages and messages.
    cmd: python ../stage.py train_lines data/snippets.jsonl data/names.json sources/messages data/line_weights.npz
    params:
      - detector # whole, as detector.segment may be left out
    deps:
      - data/snippets.jsonl
      - data/names.json
      - data/cloned/train
      - sources/messages
      - cloned.py
      - fitting/lessons.py
      - fitting/line_settings.py
      - fitting/lines.py
      - fitting/recipe.py
      - generating/formulas.py
      - reading/pages.py
      - reading/reports.py
      - stages/train_lines.py
      - ../../hashlang/detector/model/bags.py
      - ../../hashlang/detector/model/buckets.py
      - ../../hashlang/detector/model/karp_rabin.py
      - ../../hashlang/detector/results.py
      - ../../hashlang/detector/segmenting/kinds.py
      - ../../hashlang/detector/segmenting/lines.py
      - ../../hashlang/detector/segmenting/settings.py
      - ../../hashlang/training/detector/recipe.py
      - ../../hashlang/training/detector/sampling.py
      - ../../hashlang/training/detector/softmax.py
      - ../../hashlang/corpus/bundle.py
      - ../../hashlang/corpus/snippets.py
      - ../../hashlang/text.py
    outs:
      - data/line_weights.npz: {cache: false}

  calibrate:
    desc: On the validation texts, choose the languages to list, and fit the probabilities and the threshold.
    cmd: python ../stage.py calibrate data metrics
    params:
      - detector.data.languages
      - detector.train
      - detector.calibrate
    deps:
      - data/snippets.jsonl
      - data/names.json
      - data/weights/without_validation.npz
      - fitting/recall.py
      - fitting/recipe.py
      - stages/calibrate.py
      - ../../hashlang/columns.py
      - ../../hashlang/detector/deciding.py
      - ../../hashlang/detector/detecting.py
      - ../../hashlang/training/detector/calibration_error.py
      - ../../hashlang/detector/format_1/dense.py
      - ../../hashlang/detector/format_1/upgrading.py
      - ../../hashlang/detector/format_1/windows.py
      - ../../hashlang/detector/loaders.py
      - ../../hashlang/detector/model/bags.py
      - ../../hashlang/detector/model/buckets.py
      - ../../hashlang/detector/model/karp_rabin.py
      - ../../hashlang/detector/model/kernel.py
      - ../../hashlang/detector/model/shebang.py
      - ../../hashlang/detector/model/sparse.py
      - ../../hashlang/detector/model/weights.py
      - ../../hashlang/detector/names.py
      - ../../hashlang/detector/ranking.py
      - ../../hashlang/detector/preparation.py
      - ../../hashlang/detector/results.py
      - ../../hashlang/detector/segmenting/blocks.py
      - ../../hashlang/detector/segmenting/kinds.py
      - ../../hashlang/detector/segmenting/languages.py
      - ../../hashlang/detector/segmenting/lines.py
      - ../../hashlang/detector/segmenting/segmenter.py
      - ../../hashlang/detector/segmenting/settings.py
      - ../../hashlang/detector/spans.py
      - ../../hashlang/training/detector/calibrating.py
      - ../../hashlang/training/detector/calibration_settings.py
      - ../../hashlang/training/detector/recipe.py
      - ../../hashlang/training/detector/sampling.py
      - ../../hashlang/corpus/snippets.py
      - ../../hashlang/corpus/split.py
      - ../../hashlang/csv_files.py
      - ../../hashlang/manifest.py
      - ../../hashlang/text.py
    outs:
      - data/calibration.json: {cache: false}
    metrics:
      - metrics/validation.json: {cache: false}
    plots:
      - metrics/recall.csv: {cache: false, template: scatter, x: texts, y: answered}

  assemble:
    desc: Join the languages' and the lines' weights, and write the model.
    cmd: python ../stage.py assemble data models/detector models/detector_without_validation
    params:
      - detector
    deps:
      - data/calibration.json
      - data/weights/without_validation.npz
      - data/weights/all.npz
      - data/line_weights.npz
      - fitting/line_settings.py
      - stages/assemble.py
      - ../../hashlang/detector/deciding.py
      - ../../hashlang/detector/model/bags.py
      - ../../hashlang/detector/model/buckets.py
      - ../../hashlang/detector/model/karp_rabin.py
      - ../../hashlang/detector/model/kernel.py
      - ../../hashlang/detector/model/shebang.py
      - ../../hashlang/detector/model/sparse.py
      - ../../hashlang/detector/model/weights.py
      - ../../hashlang/detector/preparation.py
      - ../../hashlang/detector/results.py
      - ../../hashlang/detector/segmenting/settings.py
      - ../../hashlang/detector/spans.py
      - ../../hashlang/training/detector/recipe.py
      - ../../hashlang/manifest.py
      - ../../hashlang/text.py
    outs:
      - models/detector: {cache: false}
      - models/detector_without_validation: {cache: false}

  evaluate_fence:
    desc: Score fence on bug reports and pages, and segment on the validation texts.
    cmd: python ../stage.py evaluate_fence data models/detector models/detector_without_validation metrics/fence.json
    params:
      - detector
    deps:
      - models/detector
      - models/detector_without_validation
      - data/cloned/train
      - data/cloned/test
      - data/snippets.jsonl
      - data/names.json
      - data/messages.json
      - cloned.py
      - fitting/line_settings.py
      - reading/pages.py
      - reading/reports.py
      - scoring/cuts.py
      - scoring/reports.py
      - scoring/segments.py
      - stages/evaluate_fence.py
      - ../../hashlang/columns.py
      - ../../hashlang/detector/deciding.py
      - ../../hashlang/detector/detecting.py
      - ../../hashlang/detector/format_1/dense.py
      - ../../hashlang/detector/format_1/upgrading.py
      - ../../hashlang/detector/format_1/windows.py
      - ../../hashlang/detector/highlighters.py
      - ../../hashlang/detector/loaders.py
      - ../../hashlang/detector/model/bags.py
      - ../../hashlang/detector/model/buckets.py
      - ../../hashlang/detector/model/karp_rabin.py
      - ../../hashlang/detector/model/kernel.py
      - ../../hashlang/detector/model/shebang.py
      - ../../hashlang/detector/model/sparse.py
      - ../../hashlang/detector/model/weights.py
      - ../../hashlang/detector/names.py
      - ../../hashlang/detector/ranking.py
      - ../../hashlang/detector/preparation.py
      - ../../hashlang/detector/results.py
      - ../../hashlang/detector/segmenting/blocks.py
      - ../../hashlang/detector/segmenting/kinds.py
      - ../../hashlang/detector/segmenting/languages.py
      - ../../hashlang/detector/segmenting/lines.py
      - ../../hashlang/detector/segmenting/segmenter.py
      - ../../hashlang/detector/segmenting/settings.py
      - ../../hashlang/detector/spans.py
      - ../../hashlang/training/detector/recipe.py
      - ../../hashlang/corpus/bundle.py
      - ../../hashlang/corpus/snippets.py
      - ../../hashlang/manifest.py
      - ../../hashlang/markdown/dialects.py
      - ../../hashlang/markdown/fences.py
      - ../../hashlang/markdown/fencing.py
      - ../../hashlang/markdown/markup.py
      - ../../hashlang/markdown/options.py
      - ../../hashlang/markdown/pairing.py
      - ../../hashlang/markdown/blocks.py
      - ../../hashlang/markdown/vocabulary.py
      - ../../hashlang/text.py
    metrics:
      - metrics/fence.json: {cache: false}

  evaluate:
    desc: Score the model as it will ship.
    cmd: python ../stage.py evaluate models/detector data/test_sets.json metrics
    deps:
      - models/detector
      - data/test_sets.json
      - gathering/messages.py
      - gathering/overlap.py
      - gathering/sides.py
      - reading/commands.py
      - reading/documentation.py
      - reading/hygiene.py
      - reading/labels.py
      - reading/linguist.py
      - reading/pages.py
      - reading/readers.py
      - reading/source.py
      - scoring/example_sets.py
      - scoring/scoring.py
      - scoring/segments.py
      - stages/evaluate.py
      - ../../hashlang/columns.py
      - ../../hashlang/detector/deciding.py
      - ../../hashlang/detector/detecting.py
      - ../../hashlang/training/detector/calibration_error.py
      - ../../hashlang/detector/format_1/dense.py
      - ../../hashlang/detector/format_1/upgrading.py
      - ../../hashlang/detector/format_1/windows.py
      - ../../hashlang/detector/loaders.py
      - ../../hashlang/detector/model/bags.py
      - ../../hashlang/detector/model/buckets.py
      - ../../hashlang/detector/model/karp_rabin.py
      - ../../hashlang/detector/model/kernel.py
      - ../../hashlang/detector/model/shebang.py
      - ../../hashlang/detector/model/sparse.py
      - ../../hashlang/detector/model/weights.py
      - ../../hashlang/detector/names.py
      - ../../hashlang/detector/ranking.py
      - ../../hashlang/detector/preparation.py
      - ../../hashlang/detector/results.py
      - ../../hashlang/detector/segmenting/blocks.py
      - ../../hashlang/detector/segmenting/kinds.py
      - ../../hashlang/detector/segmenting/languages.py
      - ../../hashlang/detector/segmenting/lines.py
      - ../../hashlang/detector/segmenting/segmenter.py
      - ../../hashlang/detector/segmenting/settings.py
      - ../../hashlang/detector/spans.py
      - ../../hashlang/corpus/snippets.py
      - ../../hashlang/csv_files.py
      - ../../hashlang/manifest.py
      - ../../hashlang/text.py
    metrics:
      - metrics/accuracy.json: {cache: false}
    plots:
      - metrics/languages.csv: {cache: false, template: scatter, x: texts, y: right}
      - metrics/confusions.csv: {cache: false, template: bar_horizontal, x: count, y: actual}
