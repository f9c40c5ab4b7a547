"""`segment` with the shipped model, on model-written messages."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import CORPUS, CPP, GO, PROSE, PYTHON, SAVED

import hashlang
from hashlang import Detector, HashlangError
from hashlang.detector.detecting import MAX_SEGMENT_CHARACTERS

QUESTION = "Could someone tell me why this never prints anything?\n"
SQL = "SELECT name, COUNT(*) FROM loans\nWHERE due < CURRENT_DATE\nGROUP BY name;\n"
JAVA = "public class Shelf {\n    public static void main(String[] args) {\n        show(args[0].trim());\n    }\n}\n"
JAVASCRIPT = "const titles = await fetchTitles();\nconsole.log(titles.map((title) => title.name));\n"
RUST = 'fn main() {\n    let mut total: u32 = "3";\n    println!("{}", total);\n}\n'
OUTPUTS = {
    "Python": (
        PYTHON,
        'Traceback (most recent call last):\n  File "sizes.py", line 4, in sizes\n'
        "    for name in os.listdir(folder):\nFileNotFoundError: [Errno 2] No such file or directory: 'x'\n",
    ),
    "Java": (
        JAVA,
        'Exception in thread "main" java.lang.ArrayIndexOutOfBoundsException: 0\n\tat Shelf.main(Shelf.java:3)\n',
    ),
    "Go": (GO, "panic: assignment to entry in nil map\n\ngoroutine 1 [running]:\nmain.main()\n\t/src/a.go:7 +0x2c\n"),
    "JavaScript": (
        JAVASCRIPT,
        "TypeError: Cannot read properties of undefined (reading 'map')\n    at main (/srv/app.js:2:20)\n",
    ),
    "Rust": (RUST, 'error[E0308]: mismatched types\n --> src/main.rs:2:26\n  |\n2 |     let mut total: u32 = "3";\n'),
    "SQL": (SQL, "2026-03-01 09:14:02,118 INFO connected to db\n2026-03-01 09:14:32,120 ERROR query timed out\n"),
}
PIECES = [
    GO,
    PYTHON,
    PROSE,
    *OUTPUTS["Python"],
    "\n",
    "\r\n",
    "\r",
    "  ",
    "\ufeff",
    "😀",
    "\ud800",
    "```\n",
    '"""',
    "(",
    "\0",
]


def parts(text, detector=hashlang):
    return [(part.kind, part.language, text[part.start : part.end]) for part in detector.segment(text)]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(("language", "code"), [("Go", GO), ("Python", PYTHON), ("C++", CPP), ("SQL", SQL)])
def test_code_between_two_paragraphs(language, code, gap):
    expected = [("prose", None, QUESTION), ("code", language, code), ("prose", None, PROSE)]
    assert parts(gap.join([QUESTION, code, PROSE])) == expected


@pytest.mark.parametrize(
    ("before", "after"), [("Hello again,\n", "Thank you all!\n"), ("this is what we run\n", "any tips?\n")]
)
def test_short_lines_around_code_are_prose(before, after):
    assert parts(f"{before}\n{GO}\n{after}") == [("prose", None, before), ("code", "Go", GO), ("prose", None, after)]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("language", OUTPUTS)
def test_a_trace_or_log_is_not_merged_into_the_code_before_it(language, gap):
    code, output = OUTPUTS[language]
    assert parts(code + gap + output) == [("code", language, code), ("code", None, output)]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "markup",
    [
        "| Flag | Default |\n|---|---:|\n| `--retries` | 3 |\n| `--timeout` | null |\n",
        ":::warning\nThe cache is emptied on every start.\n:::\n",
        '{{< callout type="info" >}}\n',
    ],
)
def test_markdowns_own_blocks_are_prose(markup, gap):
    text = gap.join([QUESTION, markup, PROSE])
    assert parts(text) == [("prose", None, text)]


def test_a_table_that_a_database_printed_stays_whole():
    rule = "+----+--------+\n"
    table = f"{rule}| id | size   |\n{rule}" + "".join(f"|  {row} | {row}04096 |\n" for row in range(1, 10)) + rule
    assert [(kind, text) for kind, _, text in parts(f"{QUESTION}\n{table}")] == [("prose", QUESTION), ("code", table)]


def test_code_after_a_trace_is_code_again():
    code, output = OUTPUTS["Python"]
    assert parts(f"{output}\n{code}") == [("code", None, output), ("code", "Python", code)]


@pytest.mark.parametrize("pair", [(PYTHON, SQL), (GO, JAVASCRIPT), (SQL, JAVA)])
def test_two_languages_in_a_row_are_two_segments(pair):
    assert parts("\n".join(pair)) == [("code", hashlang.detect(code).language, code) for code in pair]


def test_comments_docstrings_and_blank_lines_stay_inside_their_code():
    code = (
        f'def sizes(folder):\n    """\n    {PROSE}\n    {OUTPUTS["Python"][1]}    """\n\n    # {PROSE}    return []\n'
    )
    assert [(kind, text) for kind, _, text in parts(f"{QUESTION}\n{code}")] == [("prose", QUESTION), ("code", code)]


def test_an_odd_line_does_not_cut_a_long_file_but_a_question_before_it_stays_prose():
    file = f"{PYTHON}\n" * 15 + "Helpers\n\n" + f"{PYTHON}\n" * 14 + PYTHON
    assert parts(file) == [("code", "Python", file)]
    assert parts(f"{QUESTION}\n{file}")[0] == ("prose", None, QUESTION)


@pytest.mark.parametrize("reply", ["@name", "got it - thanks", "#812", "checked 9e1b7c0", "cc @some-one @org/team"])
def test_a_short_reply_is_prose_also_above_a_sentence(reply):
    for text in (reply, f"{reply}\n\n{PROSE}"):
        assert parts(text) == [("prose", None, text)]


def test_a_source_file_is_one_segment_and_so_is_prose():
    files = {path: path.read_text("utf-8") for path in CORPUS.glob("Task/*/*/*")}
    assert not [path for path, text in files.items() if [part[0] for part in parts(text)] != ["code"]]
    assert [part[0] for part in parts(f"{QUESTION}\n{PROSE}{PROSE}\n{QUESTION}")] == ["prose"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=12).map("".join))
def test_segments_are_whole_lines_never_overlap_and_cover_all_that_is_not_blank(text):
    segments = hashlang.segment(text)
    edges = [0, *(edge for segment in segments for edge in (segment.start, segment.end)), len(text)]
    assert edges == sorted(edges)
    assert not "".join(text[start:end] for start, end in list(pairwise(edges))[::2]).strip()
    assert all(at in (0, len(text)) or text[at - 1] in "\r\n" and text[at - 1 : at + 1] != "\r\n" for at in edges)


def test_how_a_message_is_saved_changes_nothing():
    text = f"{QUESTION}\n{GO}\n{PROSE}"
    saved = "\ufeff" + text.replace("\n", "\r\n")
    assert [(*part[:2], part[2].lstrip("\ufeff").replace("\r", "")) for part in parts(saved)] == parts(text)


def test_a_text_past_the_limit_is_refused_not_cut():
    assert hashlang.segment("x" * MAX_SEGMENT_CHARACTERS)[-1].end == MAX_SEGMENT_CHARACTERS
    with pytest.raises(HashlangError, match="2,000,000"):
        hashlang.segment("x" * (MAX_SEGMENT_CHARACTERS + 1))


def test_a_released_model_names_the_code_that_the_shipped_one_finds():
    released = Detector.load(SAVED / "format-1/linear")
    assert parts(QUESTION + GO, released) == [("prose", None, QUESTION), ("code", "Go", GO)]
