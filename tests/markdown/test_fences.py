"""Where `tag` sees fences, and which pages it refuses."""

import json
import textwrap

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from in_process import cli as cli
from markdown_it import MarkdownIt
from samples import GO, PYTHON

from hashlang.errors import HashlangError
from hashlang.markdown.blocks import MAX_LINES
from hashlang.markdown.dialects import MAX_DEPTH
from hashlang.markdown.fences import MAX_FENCES, find_fences
from hashlang.markdown.pages import fences_of
from hashlang.markdown.pairing import Unpaired

COMMONMARK = MarkdownIt("commonmark")


def commonmark_fences(text):
    return [token for token in COMMONMARK.parse(text) if token.type == "fence"]


def indented(text, prefix="    "):
    return textwrap.indent(text, prefix, lambda line: True)


def marked(text, name="page.md"):
    """With @ after the marker of each untagged fence."""
    for fence in reversed(fences_of(text, name)):
        text = text if fence.info else f"{text[: fence.end_of_marker]}@{text[fence.end_of_marker :]}"
    return text


FENCE, BARE, TAGGED = (f"```{tag}\n{GO}```\n" for tag in ("@", "", "go"))
PAGES = {
    "backticks": f"Größe\n\n{FENCE}",
    "tildes with trailing spaces": f"~~~@  \n{GO}~~~",
    "a longer fence": f"`````@\n{GO}`````\n",
    "in a list": f"1. ```@\n{indented(GO, '   ')}   ```\n",
    "in a list with tabs": "-\tStep\n\n" + indented(FENCE, "\t"),
    "in a quote": indented(FENCE, "> "),
    "after a form feed": f"a\x0cb\u2028c\n\n{FENCE}",
    "after a byte-order mark": f"\ufeff{FENCE}",
    "already tagged": TAGGED,
    "shown inside another fence": f"````markdown\n{BARE}````\n",
    "shown in a comment of the code": f"```@\n/// ```go\n/// main()\n/// ```\n```\n{FENCE}",
    "indented code": indented(BARE) + FENCE,
    "an admonition": f"!!! note\n\n{indented(FENCE)}",
    "a folded one, without a blank line": f'???+ tip "Hint"\n{indented(FENCE)}',
    "tabs in an admonition in a list": "- Step\n\n"
    + indented("!!! example\n\n" + indented(f'=== "Go"\n\n{indented(FENCE)}')),
    "indented code in an admonition": f"!!! note\n\n{indented(indented(BARE))}",
    "indented code after an admonition": f"!!! note\n    Mind this.\n\nThen:\n\n{indented(BARE)}",
    "a footnote": f"[^1]: See\n\n{indented(FENCE)}",
    "HTML marked as Markdown": f'<div class="grid" markdown>\n{FENCE}</div>\n',
    "components": f'<Tabs>\n  <TabItem value="go">\n{indented(FENCE + FENCE)}  </TabItem>\n</Tabs>\n\n{indented(BARE)}',
    "a component that spans lines": f'<Tab\n  title="Go"\n>\n{indented(FENCE)}</Tab>\n',
    "a component named by initials": f"<FAQItem>\n{indented(FENCE)}</FAQItem>\n",
    "padded code": f"{TAGGED}\nThen\n```@\n\n{GO}\n```\nIt prints:\n```@\n```\n",
    "details": f"<details>\n<summary>Code</summary>\n\n{FENCE}</details>\n",
    "HTML, where it is no fence": f"<div>\n```\nmain()\n```\n</div>\n\n{FENCE}",
    "a comment": f"<!--\n\n{BARE}```\n-->\n{FENCE}",
    "a comment of MDX": f"{{/*\n{BARE}*/}}\n{FENCE}",
    "preformatted HTML": f"<pre>\n\n{BARE}</pre>\n",
    "Liquid's code": f"{{% highlight markdown %}}\n{BARE}{{% endhighlight %}}\n{FENCE}",
    "front matter": f"---\nnote: |\n  ```\n---\n{FENCE}",
    "front matter with a blank line": f"---\n\ntitle: x\nnote: |\n{indented(BARE, '  ')}---\n{FENCE}",
    "front matter after a blank line": f"\ufeff\n---\n\n# About\nnote: >-\n{indented(BARE, '  ')}...\n{FENCE}",
    "TOML front matter": f'+++\n\nnote = """\n{BARE}"""\n+++\n{FENCE}',
    "YAML further down": f"Text\n\n---\nabstract: |\n{indented(BARE, '  ')}---\n{FENCE}",
    "a template literal of MDX": f"<Code code={{`\n{BARE}`}} />\n\n{FENCE}",
    "one in an attribute of its own": f"<Demo\n  source={{md`\n\n~~~\n{GO}~~~\n  `}}\n/>\n\n{FENCE}",
    "one that is exported": f"export const sample = `\n# Title\n\n~~~\n{GO}~~~\n`;\n\n{FENCE}",
    "rules, not front matter": f"---\n\n# Slide\n\n{FENCE}\n---\n",
}
UNPAIRED = {
    "never closed": f"{BARE}```\n{GO}",
    "a forgotten closer": f"```\n{GO}\nText\n\n{TAGGED}",
    "opened inside HTML": 2 * f"<details>\n<summary>A</summary>\n```python\n{PYTHON}```\n</details>\n\n",
    "code that leaves its item": 2 * f"1. Step\n   ```python\n{PYTHON}   ```\n",
    "code that leaves its quote": 2 * f"> ```\n{GO}> ```\n",
    "code that leaves its admonition": 2 * f"!!! note\n    ```\n{GO}    ```\n",
    "opened after text": 2 * f"Run this: ```go\n{GO}```\n\n",
    "opened too far in": 2 * f"Text\n\n    ```go\n{GO}```\n\n",
    "opened after text, with a title": 2 * f'Run this: ```go title="a"\n{GO}```\n\n',
    "two forgotten closers": f"```go\n{GO}\nText\n\n{BARE}\nMore text.\n\n```\n{GO}",
    "nested with markers of one length": f"```markdown\nWrite:\n{BARE}```\n",
    "closed after code": f"```\nmain()```\n\n{BARE}\n```\nmain()```\n\n```\n",
    "closed too far in": f"```\n{GO}     ```\n\n{BARE}\n{BARE}```\n",
}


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
    [("\n" * MAX_LINES + BARE, MAX_LINES), ("- " * 101 + "a\n" + BARE, MAX_DEPTH), ("```\n```\n" * 50_001, MAX_FENCES)],
    ids=["lines", "depth", "fences"],
)
def test_a_page_past_a_limit_is_refused_with_the_limit(page, limit):
    with pytest.raises(HashlangError, match=f"more than {limit:,}"):
        fences_of(page)


PREFIXES = ["", "", "", " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "-   ", "1. ", "2) ", "*     "]
BODIES = [
    "```",
    "```",
    "```",
    "````",
    "~~~",
    "```go",
    "a",
    "b c",
    "",
    "",
    "# h",
    "***",
    "===",
    "<div>",
    "<b>",
    "<!--",
    "-->",
]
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


def _wrapped(blocks):
    def wrap(template, prefix, inner):
        return template.format(indented("\n".join(inner), prefix))

    wrappers = [
        ("Text\n\n1. Step\n\n{}", "   "),
        ("Text\n\n- Step\n{}", "  "),
        ("{}", "> "),
        ("!!! note\n\n{}", "    "),
        ('=== "Tab"\n\n{}', "    "),
        ("<Tabs>\n{}</Tabs>\n", "    "),
        ("<details>\n\n{}\n</details>\n", ""),
    ]
    return st.builds(
        lambda wrapper, inner: wrap(*wrapper, inner),
        st.sampled_from(wrappers),
        st.lists(blocks, min_size=1, max_size=3),
    )


LEAVES = [
    FENCE,
    TAGGED,
    f"~~~@\n{BARE}~~~\n",
    f"````@\n{TAGGED}````\n",
    "Some `text`.\n",
    "# Title\n",
    f"<!--\n{BARE}-->\n",
]
GENERATED = st.lists(st.recursive(st.sampled_from(LEAVES), _wrapped, max_leaves=6), max_size=4).map("\n".join)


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


def notebook(*cells, **style):
    listed = [{"cell_type": kind, "metadata": {"source": BARE}, "source": source} for kind, source in cells]
    return json.dumps({"cells": listed, "metadata": {"ratio": 1e-07}, "nbformat": 4, "nbformat_minor": 5}, **style)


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
