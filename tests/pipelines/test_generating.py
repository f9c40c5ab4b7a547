"""The training texts that are made from others."""

import configparser
import csv
import json
import random
import re

import pytest
import yaml
from samples import GO, PYTHON

from hashlang.corpus.snippets import Snippet
from pipelines.detector.generating import dialects, hosts, listings, tables, translations
from pipelines.detector.generating.mixing import mixed_snippets
from pipelines.detector.generating.pool import Pool

SCSS = "$gap: 4px !default;\n@mixin pad($by) {\n  padding: $by;\n}\n.box-#{$gap} {\n  @include pad($gap);\n}\n"
LESS = "@gap: 4px;\n.pad(@by) {\n  padding: @by;\n}\n.box-@{gap} {\n  .pad(@gap);\n}\n"
TEXTS = {"Go": GO, "Python": PYTHON, "YAML": "job:\n  name: build\n", "Text": "The shop opens at nine on weekdays\n"}


def snippets(texts):
    return [
        Snippet(language, "task", text, path=f"src/{language}/main.txt", form="prose" if language == "Text" else "file")
        for language, text in texts.items()
    ]


def made(make, texts=TEXTS):
    pool = Pool(snippets(texts), 0)
    return [(language, text) for language, text in (make(pool) for _ in range(60)) if text]


def test_the_same_seed_gives_the_same_texts_and_only_in_languages_of_the_pool():
    first, again = (list(mixed_snippets(snippets(TEXTS), 200, 0)) for _ in range(2))
    assert first == again and {each.label for each in first} == {"Go", "Text", "YAML"}
    assert random.Random(0).random() != Pool([], 0).draw.random()  # as others' generated texts use plain seeds


@pytest.mark.parametrize(
    ("language", "text", "rewritten"),
    [("SCSS", SCSS, ("Less", LESS)), ("Less", LESS, ("SCSS", SCSS.replace(" !default", "")))],
)
def test_a_style_sheet_is_rewritten_in_the_other_dialect(language, text, rewritten):
    found = made(dialects.style_sheet, {language: text})
    assert rewritten in found and {name for name, _ in found} == {rewritten[0]}


def test_a_style_sheet_with_what_the_other_dialect_lacks_is_left_out():
    assert not made(dialects.style_sheet, {"SCSS": "@if $a { b { c: $d; } }\n"})


def test_translations_and_hosts_are_valid_in_their_formats():
    def ini(text):
        parser = configparser.ConfigParser(strict=False)
        parser.read_string(f"[top]\n{text}")
        return [key for name in parser for key in parser[name]]

    read = {"INI": ini, "JSON": json.loads, "YAML": yaml.safe_load}
    found = made(translations.translations) + made(hosts.yaml_blocks)
    assert {language for language, _ in found} == set(read)
    assert all(read[language](text) for language, text in found)


def test_paths_and_trees_are_not_code_and_show_the_sources_files():
    for make in (listings.path_list, listings.file_tree):
        assert all(language == "Text" and re.search("src|main", text) for language, text in made(make))


def test_a_table_has_as_many_cells_in_each_row_as_names():
    for language, text in made(tables.table):
        separator = re.search("[,;\t]", text)[0]
        assert (language == "TSV") == (separator == "\t")
        assert len({len(row) for row in csv.reader(text.splitlines(), delimiter=separator)}) == 1
