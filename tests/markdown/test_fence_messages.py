"""`hashlang fence`. Where the rules are under test, a plain stand-in says which lines are code."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from in_process import cli as cli
from samples import GO, PROSE, PYTHON
from test_fences import commonmark_fences

from hashlang.detector.detecting import MAX_SEGMENT_CHARACTERS
from hashlang.detector.highlighters import tag_for
from hashlang.markdown.fencing import fence_message

QUESTION = "Why does this print nothing when I run it on my laptop?\n"
MESSAGE, FENCED = f"{QUESTION}\n{GO}\n{PROSE}", f"{QUESTION}\n```go\n{GO}```\n\n{PROSE}"


def lines_with_semicolons(text):
    return [(*run.span(), "c") for run in re.finditer(r"^(?:.*;.*\n)+", text, re.MULTILINE)]


# A line that starts with + is one that fencing adds.
CASES = {
    "between prose": "Try\n+```c\na;\nb;\n+```\nThanks\n",
    "backticks in the code": 'Try\n+`````c\na = "````";\n+`````\n',
    "beside a fence": "```\na;\n```\n+```c\nb;\n+```\n~~~~ js\nc;\n```\nd;\n~~~~\n",
    "a fence in a quote": "> ```\n> a;\n> ```\n",
    "a fence in an item": "- ```\n  a;\n  ```\n",
    "a fence deep in a list": "1. Step\n   - Part\n\n     ```\n     a;\n     ```\n",
    "a fence in an admonition": "!!! note\n\n    ```\n    a;\n    ```\n",
    "code in an item": "1. Step\n\n+   ```c\n   a;\n+   ```\n\n   Then\n",
    "an unclosed fence": "+```c\na;\n+```\nSee\n```\nb;\n",
    "a fence as chats allow it": "Look: ```\na;\n```\n",
    "a fence in a docstring": "+````c\ndef f():;\n    ```;\n+````\n",
    "a fence in a comment": "+````c\n/**;\n * ```js;\n * a;\n */;\n+````\n",
    "inline code": "Run\n`a;`\n",
    "a heading": "# Steps;\nRun it.\n",
    "a list": "I tried:\n- one;\n  * two;\n3. three;\n",
    "a hidden comment": "<!-- Say why;\nand how; -->\n",
    "code under a comment": "+```c\n# Steps;\na;\n+```\n",
    "code between hidden comments": "+```c\n<!-- a; -->\nb;\n<!-- c; -->\n+```\n",
    "a list of mappings": "+```c\n- run: a;\n- run: b;\n+```\n",
    "a diff": "+```c\n- a;\n + b;\n+```\n",
    "a table": "| a; | b |\n|---|---|\n| c; | d |\n",
    "a quote": "> a;\n> b;\n",
    "Python's prompt": "+```c\n>>> a;\n+```\n",
    "indented code": "Try\n\n+```c\n    a;\n+```\n",
    "indented code, by one who knows fences": "```\na\n```\n\n    b;\n",
    "HTML in a message": "Why?\n+```c\n<div style='a;'>\n+```\n",
    "a page's own HTML and imports": "import A from 'a';\n\n## Title\n\n<div style='a;'>\n",
    "a mistyped fence": "``c\na;\n``\n",
    "a fence of the other accent": "Why?\n´´´c\na;\n\nb;\n´´´\n",
    "inside HTML, where a marker is only text": "<details>\n<summary>Log</summary>\na;\n</details>\n",
    "after HTML and a blank line": "<details>\n\n+```c\na;\n+```\n</details>\n",
    "a heading in code, by one who knows fences": "```\na\n```\nb;\n# Steps;\nc;\n",
    "a link in code, by one who knows fences": "```\na\n```\nb;\n[see](x);\n",
    "front matter": "---\na: b;\n---\n\n+```c\nc;\n+```\n",
    "nothing": "",
}


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", CASES)
def test_fences_go_around_unfenced_code(name, line_end, mark):
    before, after = (
        mark + re.sub(added, "", CASES[name]).replace("\n", line_end) for added in (r"(?m)^\+.*\n", r"(?m)^\+")
    )
    assert fence_message(before, lines_with_semicolons) == after


def test_a_missing_last_line_end_stays_missing():
    assert fence_message("Try\r\na;", lines_with_semicolons) == "Try\r\n```c\r\na;\r\n```"


def only_markers_were_added(before, after):
    remaining = re.split(r"\r\n|\r|\n", before.removeprefix("\ufeff"))[::-1]
    for line in re.split(r"\r\n|\r|\n", after.removeprefix("\ufeff")):
        if remaining and line == remaining[-1]:
            remaining.pop()
        elif not re.fullmatch(r" *`{3,}[\w+#.-]*", line):
            return False
    return not remaining and before.startswith("\ufeff") == after.startswith("\ufeff")


PIECES = [
    "a;",
    "Text",
    "\n",
    "\n",
    "\n",
    "\r\n",
    "```",
    "`",
    "~~~",
    "- ",
    "> ",
    "  ",
    "\t",
    "\ufeff",
    "😀",
    "\udce9",
    "\x0c",
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_only_markers_are_added_and_a_second_run_adds_none(text):
    fenced = fence_message(text, lines_with_semicolons)
    assert only_markers_were_added(text, fenced)
    assert fence_message(fenced, lines_with_semicolons) == fenced


BLOCKS = [
    PROSE,
    QUESTION,
    "Output:\n",
    "\n",
    GO,
    PYTHON,
    f"```\n{PYTHON}```\n",
    f"~~~text\n{PROSE}~~~\n",
    'x = "```"\n',
]


@given(st.lists(st.sampled_from(BLOCKS), max_size=6).map("".join), st.sampled_from(["\n", "\r\n"]))
def test_with_the_real_model_existing_fences_stay_and_a_second_run_adds_none(shipped, text, line_end):
    def find_code(text):
        return [(each.start, each.end, each.tag or "") for each in shipped.segment(text) if each.kind == "code"]

    text = text.replace("\n", line_end)
    fenced = fence_message(text, find_code)
    assert only_markers_were_added(text, fenced) and fence_message(fenced, find_code) == fenced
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
    ],
    ids=["missing", "binary", "long"],
)
def test_bad_input_is_named_and_nothing_is_printed(cli, path, data, cause):
    result = cli("fence", path, stdin=data, status=1)
    assert cause in result.err and result.out == ""
