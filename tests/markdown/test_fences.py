"""Where `tag` sees fences, and which pages it refuses."""

import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from in_process import cli as cli
from markdown_it import MarkdownIt
from markdown_samples import (
    BARE,
    BODIES,
    FENCE,
    GENERATED,
    PAGES,
    PREFIXES,
    TAGGED,
    UNPAIRED,
    commonmark_fences,
    indented,
    notebook,
)
from samples import PYTHON

from hashlang.errors import HashlangError
from hashlang.markdown.blocks import MAX_STEPS, Kind, read_page
from hashlang.markdown.dialects import MAX_DEPTH
from hashlang.markdown.fences import MAX_FENCES, find_fences
from hashlang.markdown.pages import fences_of
from hashlang.markdown.pairing import Unpaired


def marked(text, name="page.md"):
    """With @ after the marker of each untagged fence."""
    for fence in reversed(fences_of(text, name)):
        text = text if fence.info else f"{text[: fence.end_of_marker]}@{text[fence.end_of_marker :]}"
    return text


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("name", PAGES)
def test_only_sure_openings_are_found(name, line_end):
    page = PAGES[name].replace("\n", line_end)
    assert marked(page.replace("@", "")) == page


@pytest.mark.parametrize(
    "page", [f"<CodeGroup>\n{TAGGED}{TAGGED}</CodeGroup>\n", f"<div>\n{indented(FENCE * 2)}</div>"]
)
def test_mdx_has_no_html_blocks_and_no_indented_code(page):
    assert marked(page.replace("@", ""), "page.mdx") == page


def test_yaml_inside_a_fence_is_code():
    code = "---\nscript: |\n  make\n---\n"
    assert [fence.code for fence in find_fences(f"```\n{code}```\n")] == [code]


@pytest.mark.parametrize("name", UNPAIRED)
def test_a_page_whose_fences_do_not_pair_up_is_refused_by_line(name):
    with pytest.raises(Unpaired, match=r"do not pair up.*line \d"):
        find_fences(UNPAIRED[name])


@pytest.mark.parametrize("name", ["a.rst", "a.adoc", "a.org", "a.HTML", "a.py", "a.tex", "a.rst.in", "a.md.diff"])
def test_other_markup_is_refused_by_its_ending(cli, tmp_path, name):
    (tmp_path / name).write_text(BARE, "utf-8")
    assert "not Markdown" in cli("tag", name, "--write", status=1).err
    assert (tmp_path / name).read_text("utf-8") == BARE


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("name", ["README", "notes.txt", "-", "wrongly.md"])
def test_a_headings_underline_is_no_fence_under_any_name(name, gap):
    with pytest.raises(HashlangError, match="not Markdown"):
        fences_of(f"Usage\n~~~~~\n{gap}{PYTHON}\nNotes\n~~~~~\n", name)


def test_a_script_without_an_ending_is_refused():
    with pytest.raises(HashlangError, match="not Markdown"):
        fences_of(f"#!/bin/sh\ncat <<'END'\n{BARE}END\n", "release")


@pytest.mark.parametrize(
    ("page", "limit"),
    [
        ("\n" * MAX_STEPS + BARE, MAX_STEPS),
        (("> " * 9 + "a\n") * 10_000 + BARE, MAX_STEPS),
        ("- " * 101 + "a\n" + BARE, MAX_DEPTH),
        ("```\n```\n" * 50_001, MAX_FENCES),
    ],
    ids=["lines", "markers", "depth", "fences"],
)
def test_a_page_past_a_limit_is_refused_with_the_limit(page, limit):
    with pytest.raises(HashlangError, match=f"more than {limit:,}"):
        fences_of(page)


LINES = st.builds(
    lambda prefixes, body: "".join(prefixes) + body,
    st.lists(st.sampled_from(PREFIXES), max_size=2),
    st.sampled_from(BODIES),
)


@settings(max_examples=500)
@given(st.lists(LINES, max_size=8), st.sampled_from(PREFIXES))
def test_a_page_is_refused_or_read_as_markdown_it_reads_it(lines, prefix):
    page = "\n".join(lines) + "\n" + indented("```\nx\n```\n", prefix if prefix.isspace() else "")
    try:
        fences = find_fences(page)
    except Unpaired:
        return
    assert [(fence.line, fence.info) for fence in fences] == [
        (each.map[0] + 1, each.info) for each in commonmark_fences(page)
    ]


@given(GENERATED, st.sampled_from(["\n", "\r\n"]), st.sampled_from(["page.md", "page.mdx"]))
def test_every_opening_of_a_generated_page_is_found_and_nothing_else(page, line_end, name):
    page = page.replace("\n", line_end)
    assert marked(page.replace("@", ""), name) == page


@settings(max_examples=300)
@given(GENERATED, st.data())
def test_with_one_marker_lost_no_closing_line_is_taken_for_an_opening(page, data):
    lines = page.replace("~~~@", "~~~x").replace("````@", "````x").splitlines(keepends=True)
    assume(markers := [at for at, line in enumerate(lines) if line.lstrip("> ") in ("```@\n", "```go\n", "```\n")])
    del lines[data.draw(st.sampled_from(markers))]
    try:
        fences = find_fences("".join(lines).replace("@", ""))
    except Unpaired:
        return
    assert all("@" in lines[fence.line - 1] for fence in fences if not fence.info)


@pytest.mark.parametrize("style", [{"indent": 1, "ensure_ascii": False}, {"separators": (",", ":")}])
@pytest.mark.parametrize("split", [str, list, lambda text: text.splitlines(keepends=True)])
def test_a_notebooks_markdown_cells_are_found_however_it_is_written(style, split):
    source = f'Größe 😀 "a": \\ \n\n{FENCE}{TAGGED}{FENCE}'
    before, after = (
        "\ufeff" + notebook(("code", BARE), ("markdown", split(text)), ("raw", BARE), ("markdown", []), **style)
        for text in (source.replace("@", ""), source)
    )
    found = marked(before, "a.ipynb")
    assert found.replace("@", "") == before
    sources = [["".join(cell["source"]) for cell in json.loads(text[1:])["cells"]] for text in (found, after)]
    assert sources[0] == sources[1]


def test_a_notebooks_fence_has_its_line_in_the_file():
    text = notebook(("markdown", ["Text\n", *BARE.splitlines(keepends=True)]), indent=1)
    assert text.splitlines()[fences_of(text, "a.ipynb")[0].line - 1].strip() == r'"```\n",'


@pytest.mark.parametrize(
    "text",
    ["", "[]", "[" * 100_000, notebook(("markdown", BARE))[:-9], notebook(("markdown", [BARE, 7])), '{"cells": [1]}'],
    ids=["empty", "a list", "deep", "cut", "a number as source", "a number as cell"],
)
def test_a_damaged_notebook_is_refused(text):
    with pytest.raises(HashlangError, match="damaged notebook"):
        fences_of(text, "a.ipynb")


def test_a_notebooks_unpaired_fence_is_named_by_cell():
    with pytest.raises(Unpaired, match="line 1 of cell 2"):
        fences_of(notebook(("markdown", BARE), ("markdown", "```\nmain()")), "a.ipynb")


ROWS = ["a | b", "|a|b|", "|a\\|b|", "|a|", "a", "-|-", "|:-|-:|", "|-|", "- | -", ":-", "-||-", "", "# h", "***"]


@settings(max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(["", "", "", " ", "    ", "> "]), st.sampled_from(ROWS)), max_size=6))
def test_a_table_has_the_lines_that_markdown_it_gives_it(rows):
    assume(len({prefix == "> " for prefix, _ in rows}) == 1)
    page = "".join(f"{prefix}{row}\n" for prefix, row in rows)
    tables = {(block.first, block.end) for block in read_page(page).blocks if block and block.kind == Kind.TABLE}
    tokens = MarkdownIt("commonmark").enable("table").parse(page)
    assert tables == {tuple(token.map) for token in tokens if token.type == "table_open"}


def test_a_long_page_may_have_more_lines():
    assert len(read_page("```\n" + "a line of a log file that goes on and on\n" * MAX_STEPS + "```\n").fences()) == 1
