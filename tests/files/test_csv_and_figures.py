"""Users' text in spreadsheets and in plots."""

import json
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib import font_manager

from hashlang import figures
from hashlang.csv_files import as_cell, from_cell, quoted, visible


@given(st.text("'=+-@＝ \t\r\na1", max_size=5))
def test_no_cell_starts_a_formula_and_each_reads_back(text):
    cell = as_cell(text)
    assert not cell.lstrip().startswith((*"=+-@＝",)) and not cell.startswith(("\t", "\r"))
    assert from_cell(cell) == text


def test_other_text_is_left_as_it_is():
    assert [as_cell(text) for text in ("'use strict'", "a=1", " b")] == ["'use strict'", "a=1", " b"]


@given(st.text(max_size=8))
def test_a_quoted_feature_is_printable_json(text):
    assert quoted(text).isprintable() and json.loads(quoted(text)) == text


def test_only_the_invisible_character_is_escaped():
    assert visible("好\u3000评 é\xa0") == "好\\u3000评 é\\u00a0" and quoted("好\x7f") == '"好\\u007f"'


def drawn(labels, path):
    with warnings.catch_warnings(action="error"):
        figures.save_png(figures.confusion_figure(np.eye(2, dtype=int), labels, "title"), path)
    return path.read_bytes()


def test_chinese_is_drawn_with_an_installed_font(tmp_path, capsys):
    if not any("CJK" in font for font in font_manager.findSystemFonts()):
        pytest.skip("needs Noto CJK")
    assert drawn(["好评", "x" * 84], tmp_path / "a.png") != drawn(["差评", "x" * 84], tmp_path / "b.png")
    assert not capsys.readouterr().err


def test_without_such_a_font_there_is_one_note(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    figures._note_missing_font.cache_clear()
    for name in ("a.png", "b.png"):
        drawn(["好评", "差评"], tmp_path / name)
    assert capsys.readouterr().err.count("no installed font") == 1
