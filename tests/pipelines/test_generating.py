"""The training texts that are made from others."""

import ast
import configparser
import csv
import html
import json
import random
import re
from xml.etree import ElementTree

import pytest
from ruamel.yaml import YAML
from samples import GO, PYTHON

from hashlang.corpus.snippets import Snippet
from hashlang.training.detector.recipe import Recipe
from pipelines.detector.generating import chats, dialects, files, hosts, listings, literals, tables, translations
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
    pool = Pool(snippets(texts), 0, {})
    return [(language, text) for language, text in (make(pool) for _ in range(60)) if text]


def test_the_same_seed_gives_the_same_texts_and_only_in_languages_of_the_pool():
    first, again = (list(mixed_snippets(snippets(TEXTS), Recipe(mixed=200))) for _ in range(2))
    assert first == again and {each.label for each in first} == {"Go", "Python", "Text", "YAML"}
    assert random.Random(0).random() != Pool([], 0, {}).draw.random()  # as others' generated texts use plain seeds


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

    read = {
        "INI": ini,
        "JSON": json.loads,
        "XML": lambda text: list(ElementTree.fromstring(text)),
        "YAML": lambda text: YAML().compose(text).value,
    }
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


def test_an_assignment_in_python_holds_the_data_that_it_was_made_from():
    data = {"name": "kettle", "sizes": [1, 2.5], "maker": {"known": True, "since": None}}
    found = made(literals.assignment, TEXTS | {"JSON": json.dumps(data)})
    assert data in [ast.literal_eval(text.partition(" = ")[2]) for language, text in found if language == "Python"]


def test_minified_code_keeps_the_spaces_that_it_needs():
    css = "".join(f"/* Row {n} */\n.row-{n} a {{\n  margin: 0 auto;\n}}\n" for n in range(12))
    assert set(made(files.minified, {"CSS": css})) == {
        ("CSS", "".join(f".row-{n} a{{margin:0 auto}}" for n in range(12)))
    }


def test_a_chat_changes_signs_and_adds_numbers_but_keeps_every_line():
    code, draw = "if a < b:\n    run(\"x\", '--all')\nend\n", random.Random(0)
    pasted = {chats.as_pasted(code, draw) for _ in range(200)}
    assert {code.replace("<", "&lt;"), code.replace("--", "—"), "if a < b:\n    run(“x”, ‘--all’)\nend\n"} <= pasted
    assert {tuple(re.findall("[a-z]+", html.unescape(text))) for text in pasted} == {tuple(re.findall("[a-z]+", code))}
    assert any(text.startswith("1. if") for text in pasted) and {text.count("\n") for text in pasted} == {3}
