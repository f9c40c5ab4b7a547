"""Pygments' column against Pygments. js/test/highlighters.test.js checks the other three."""

import json
import re

import pytest
from imports import ROOT
from pygments.lexers import get_all_lexers, get_lexer_by_name
from ruamel.yaml import YAML
from samples import GO, PROSE

from hashlang import Detection, HashlangError
from hashlang.detector.highlighters import HIGHLIGHTERS, tag_for

LANGUAGES = json.loads((ROOT / "hashlang/detector/highlighters.json").read_bytes())["languages"]
NAMES = json.loads((ROOT / "hashlang/detector/shipped/model.json").read_bytes())["names"]
EXCEPTIONS = json.loads((ROOT / "tests/highlighter_names.json").read_bytes())


def plain(name):
    return re.sub(r"[^a-z0-9+#*]", "", name.lower())


def test_every_language_that_is_shipped_or_trained_has_a_row():
    tiers = YAML(typ="safe").load((ROOT / "pipelines/detector/params.yaml").read_bytes())["detector"]["data"][
        "languages"
    ]
    assert set(NAMES).union(*tiers.values()) - set(LANGUAGES) == set()
    assert {len(row) for row in LANGUAGES.values()} == {len(HIGHLIGHTERS)}


def test_pygments_knows_every_name():
    tags = {tag_for(language, "pygments") for language in LANGUAGES} - {None}
    assert len(tags) > 80
    for tag in tags:
        assert tag in get_lexer_by_name(tag).aliases


def test_pygments_lexer_is_that_of_the_language_and_none_is_missed():
    lexers = [(aliases, {*map(plain, [name, *aliases])}) for name, aliases, *_ in get_all_lexers(False) if aliases]
    wrong = []
    for language in NAMES:
        own = {*map(plain, [language, *NAMES[language]["aliases"]])}
        namesakes = EXCEPTIONS["namesakes"].get(language, {}).get("pygments", [])
        found = [name for aliases, names in lexers if own & names and aliases[0] not in namesakes for name in aliases]
        tag = tag_for(language, "pygments")
        if tag not in found + EXCEPTIONS["renamed"].get(language, []) if tag else found:
            wrong.append((language, tag, found))
    assert not wrong


def test_a_result_a_name_in_any_case_and_a_grammars_name_all_find_the_row(shipped):
    own_label = Detection("dos-script", 1.0, (), "ok", "bat")
    assert {tag_for(given, "prism") for given in ("Batchfile", "BATCHFILE", "bat", own_label)} == {"batch"}
    assert tag_for(shipped.detect(GO), "Shiki") == "go"
    assert {tag_for(given, "shiki") for given in (None, "", "invoices", shipped.detect(PROSE))} == {None}


def test_a_shell_script_is_not_highlighted_as_a_session():
    assert tag_for("Shell", "highlight.js") == "bash"


def test_an_unknown_highlighter_is_refused():
    with pytest.raises(HashlangError, match="Did you mean shiki"):
        tag_for("C", "shikki")
