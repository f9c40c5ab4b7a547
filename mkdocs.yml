# `make docs` builds this site. It loads nothing from other hosts.
site_name: hashlang
site_description: Text classifiers on hashed tokens, what a hash size costs, and which tokens decide
site_dir: build/docs
use_directory_urls: false
strict: true
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - Start:
      - Home: index.md
      - Overview: overview.md
      - Tutorial: tutorial.md
  - How to:
      - Classify texts in Python: classifier.md
      - Train from the shell: training.md
      - Bring your own corpus: corpus.md
      - Run the workflow: workflow.md
      - Choose a width: experiments.md
      - Explain a hashed model: recovery.md
      - Explain fastText, VW and Spark: frameworks.md
      - Label a data set: labelling.md
  - Detect code:
      - From the shell: command-line.md
      - In Python: api.md
      - In JavaScript: javascript.md
      - In Markdown: markdown.md
      - Over HTTP: serving.md
  - Explanations:
      - The method: method.md
      - What collisions cost: study.md
      - How the detector works: detector.md
      - The detector's data: data.md
      - The detector's benchmarks: benchmarks.md
      - Architecture: architecture.md
  - Reference:
      - hashlang: reference.md
      - hashlang.workflow: workflow-reference.md
      - The detector's model format: model-format.md
      - Changelog: changelog.md
      - Contributing: contributing.md

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true, toc_depth: 3}

hooks: [docs/hooks.py]
exclude_docs: |
  hooks.py
  __pycache__/
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_section_style: list
            docstring_options: {warn_missing_types: false}
            filters: ["!^_"]
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
