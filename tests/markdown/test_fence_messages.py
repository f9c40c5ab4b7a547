"""`hashlang fence`. Where the rules are under test, a plain stand-in says which lines are code."""

import bisect
import graphlib
import inspect
import json
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from in_process import cli as cli
from markdown_samples import (
    BLOCKS,
    CASES,
    FENCED,
    MESSAGE,
    PIECES,
    QUESTION,
    commonmark_fences,
)
from samples import PROSE, PYTHON

from hashlang.detector.detecting import MAX_SEGMENT_CHARACTERS
from hashlang.detector.highlighters import tag_for
from hashlang.markdown.fencing import fence, fence_message


class Semicolons:
    """Finds the lines that hold one."""

    def stretches(self, text):
        return [(*run.span(), "c") for run in re.finditer(r"^(?:.*;.*\n)+", text, re.MULTILINE)]

    def tag_of(self, code):
        return "log"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", CASES)
def test_fences_go_around_unfenced_code(name, line_end, mark):
    before, after = (
        mark + re.sub(added, "", CASES[name]).replace("\n", line_end) for added in (r"(?m)^\+.*\n", r"(?m)^\+")
    )
    assert fence_message(before, Semicolons()) == after


def test_a_missing_last_line_end_stays_missing():
    assert fence_message("Try\r\na;", Semicolons()) == "Try\r\n```c\r\na;\r\n```"


def only_markers_were_added(before, after):
    remaining = re.split(r"\r\n|\r|\n", before.removeprefix("\ufeff"))[::-1]
    for line in re.split(r"\r\n|\r|\n", after.removeprefix("\ufeff")):
        if remaining and line == remaining[-1]:
            remaining.pop()
        elif not re.fullmatch(r" *`{3,}[\w+#.-]*", line):
            return False
    return not remaining and before.startswith("\ufeff") == after.startswith("\ufeff")


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_only_markers_are_added_and_a_second_run_adds_none(text):
    fenced = fence_message(text, Semicolons())
    assert only_markers_were_added(text, fenced)
    assert fence_message(fenced, Semicolons()) == fenced


@given(st.lists(st.sampled_from(BLOCKS), max_size=6).map("".join), st.sampled_from(["\n", "\r\n"]))
def test_with_the_real_model_existing_fences_stay_and_a_second_run_adds_none(text, line_end):
    text = text.replace("\n", line_end)
    fenced = fence(text)
    assert only_markers_were_added(text, fenced) and fence(fenced) == fenced
    before, after = ({(f.markup, f.info, f.content) for f in commonmark_fences(each)} for each in (text, fenced))
    assert before <= after


@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("", "cp1252")]
)
def test_the_command_keeps_every_byte(cli, mark, encoding):
    before, after = ((mark + text + "Merci, René").replace("\n", "\r\n").encode(encoding) for text in (MESSAGE, FENCED))
    assert cli("fence", stdin=before).stdout == after


def test_a_pages_front_matter_is_no_code(cli, tmp_path):
    matter = "---\ntitle: Help\ntags:\n  - go\n---\n"
    (tmp_path / "a.md").write_bytes((matter + MESSAGE).encode())
    assert cli("fence", "a.md").out == matter + FENCED


def test_a_filled_in_issue_form_keeps_its_structure(cli):
    form = (
        f"# Bug report\n\n{QUESTION}\n<!-- Say below what should have happened. -->\n\n{PROSE}\n"
        f"---\n\n{PROSE}\n* ferry.cfg\n* tides_v2.db\n\n"
    )
    assert cli("fence", stdin=(form + MESSAGE).encode()).out == form + FENCED


def test_a_pages_html_stays_outside_of_the_fence():
    trace = 'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\nKeyError: 3\n'
    log = "2026-03-01 09:14:32,120 ERROR query timed out\n"
    for before, code, after in (("<details>\n\n", trace, "</details>\n"), ("<!-- Logs -->\n<!-- below -->\n", log, "")):
        assert fence(before + code + after) == f"{before}```\n{code}```\n{after}"


@pytest.mark.parametrize("module", [graphlib, bisect, textwrap], ids=lambda module: module.__name__)
def test_a_source_file_gets_one_fence(module):
    source = inspect.getsource(module)
    assert fence(source).splitlines()[1:-1] == source.splitlines()


def test_a_marker_in_a_docstring_does_not_cut_its_file():
    source = f'import os\nimport sys\n\n"""\nferries\n~~~~~~~\n"""\n\n{PYTHON}'
    assert fence(source) == source


def test_json_gives_the_segments(cli, shipped):
    segments = json.loads(cli("fence", "-", "--json", stdin=MESSAGE.encode()).out)
    assert segments == [segment.to_dict() for segment in shipped.segment(MESSAGE)]
    assert [segment["tag"] for segment in segments] == [None, "go", None]


def test_code_without_an_answer_gets_no_tag_or_the_fallback(cli):
    unsure = ("fence", "--only", "sql")
    assert cli(*unsure, stdin=MESSAGE.encode()).out == FENCED.replace("```go", "```")
    assert cli(*unsure, "--fallback", "text", stdin=MESSAGE.encode()).out == FENCED.replace("```go", "```text")


def test_both_commands_spell_tags_as_the_highlighter_does(cli):
    code = '@echo off\nsetlocal\nif not exist "%~dp0build" mkdir "%~dp0build"\nset NAME=%1\ngoto :eof\n'
    wanted = f"```{tag_for('Batchfile', 'prism')}\n{code}```\n"
    assert cli("fence", stdin=code.encode()).out != wanted
    assert cli("fence", "--highlighter", "prism", stdin=code.encode()).out == wanted
    assert cli("tag", "-", "--highlighter", "Prism", stdin=f"```\n{code}```\n".encode()).out == wanted


@pytest.mark.parametrize(
    ("path", "data", "cause"),
    [
        ("missing", b"", "No such file"),
        ("-", b"\x00\x01", "binary"),
        ("-", b"a" * (MAX_SEGMENT_CHARACTERS + 1), "more than"),
        ("-", b"> " * 250 + b"a", "nests"),
    ],
    ids=["missing", "binary", "long", "deep"],
)
def test_bad_input_is_named_and_nothing_is_printed(cli, path, data, cause):
    result = cli("fence", path, stdin=data, status=1)
    assert cause in result.err and result.out == ""
