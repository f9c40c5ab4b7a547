- id: hashlang-tag
  name: add languages to Markdown code fences
  description: Tags the fences that have no language, where hashlang is sure of it.
  entry: hashlang tag --write
  language: python
  types: [markdown]
