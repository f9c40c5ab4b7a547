"""What `tag` makes of a page's other fences, and what `--audit` makes of its tags."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from in_process import cli as cli
from markdown_samples import (
    C_OR_CPP,
    CODES,
    JAVA,
    tagged,
)
from samples import CPP, GO, PROSE, PYTHON

from hashlang.detector.highlighters import tag_for
from hashlang.detector.results import Candidate
from hashlang.markdown.auditing import Auditor
from hashlang.markdown.context import PageContext, Weighing
from hashlang.markdown.pages import fences_of
from hashlang.markdown.tagging import Skipped, Tagger

JAVA_OR_CPP = "int count = 0;\nfor (int i = 0; i < values.size(); i++) {\n    count += i;\n}\n"
JSON = '{\n  "name": "ferry",\n  "stops": ["north", "south"],\n  "daily": true\n}\n'
TYPESCRIPT = "export interface Stop {\n  name: string;\n  open?: boolean;\n}\nexport type Route = Readonly<Stop[]>;\n"
SHELL = "sudo apt-get install -y git curl\ncd ~/projects && ls -la | grep ferry\n"


def fence(code, tag=""):
    return f"```{tag}\n{code}```\n\n"


def last_choice(detector, page, **options):
    return Tagger(detector, **options).choose(fences_of(page))[-1]


@pytest.mark.parametrize(
    ("code", "old_tag", "tag"), [(JAVA, "", "java"), (JAVA, "Java{1,3}", "java"), (CPP, "", "cpp"), (CPP, "c++", "cpp")]
)
@pytest.mark.parametrize(("doubtful", "options"), [(JAVA_OR_CPP, {}), (C_OR_CPP, {"min_confidence": 0.8})])
def test_other_fences_settle_a_doubtful_one_whether_tagged_or_not(shipped, doubtful, options, code, old_tag, tag):
    assert last_choice(shipped, fence(doubtful), **options).skipped == Skipped.UNSURE
    others = "".join(fence(f"{code}// {number}\n", old_tag) for number in range(3))
    assert last_choice(shipped, others + fence(doubtful), **options).tag == tag


def test_copies_of_a_fence_are_no_context(shipped):
    assert last_choice(shipped, fence(C_OR_CPP) * 20).guess == last_choice(shipped, fence(C_OR_CPP)).guess


@pytest.mark.parametrize(("code", "tag"), [(GO, "go"), (JSON, "json"), (SHELL, "bash"), (PROSE, None)])
def test_clear_code_shell_data_and_prose_are_not_swayed(shipped, code, tag):
    others = "".join(fence(f"x = {number}\n", "python") for number in range(30))
    assert last_choice(shipped, others + fence(code)).tag == tag


def test_probability_moves_only_among_programming_languages():
    guesses = [Candidate("Shell", 0.4), Candidate("Ruby", 0.3), Candidate("Python", 0.2), Candidate("Text", 0.1)]

    def best(*known):
        context = PageContext([guesses], ["Text", "Python", "Ruby", "Shell"], {"Ruby", "Python"}, Weighing())
        return context.best_guesses([0], known)[0]

    assert best() == best("Shell", "Text") == ("Shell", 0.4)
    assert best("Python", "Shell") == ("Python", pytest.approx(0.5 * 0.2 * 21 / (0.2 * 21 + 0.3)))


def test_context_does_not_bring_back_an_excluded_language(shipped):
    assert last_choice(shipped, fence(JAVA, "java") + fence(C_OR_CPP), exclude="java", min_confidence=0).tag != "java"


@given(st.lists(st.sampled_from(CODES), max_size=8), st.floats(0, 1), st.sampled_from([None, "shiki"]))
def test_no_tag_is_less_sure_than_asked_and_a_second_run_adds_none(shipped, codes, least, highlighter):
    page, options = "".join(map(fence, codes)), {"min_confidence": least, "highlighter": highlighter}
    assert all(
        each.guess.probability >= least for each in Tagger(shipped, **options).choose(fences_of(page)) if each.tag
    )
    once = tagged(page, shipped, **options)
    assert tagged(once, shipped, **options) == once


def test_a_language_without_a_grammar_gets_no_tag(shipped):
    language = next(name for name in shipped.languages if tag_for(name, "shiki") and not tag_for(name, "prism"))
    page, options = fence(GO), {"only": [language], "min_confidence": 0}
    assert last_choice(shipped, page, highlighter="shiki", **options).tag == tag_for(language, "shiki")
    assert last_choice(shipped, page, highlighter="prism", **options)[1:3] == (None, Skipped.NO_GRAMMAR)


@pytest.mark.parametrize(
    ("tag", "code", "kind", "better"),
    [
        ("python", GO, "wrong", "go"),
        ("JS title='a'", PYTHON, "wrong", "python"),
        ("js", f"# Sizes by name\n{PYTHON}", "wrong", "python"),
        ("python", "const stops = routes.map((route) => route.stops);\nconsole.log(stops);\n", "wrong", "javascript"),
        ("ruby", JAVA, "wrong", "java"),
        ("pyhton", PYTHON, "misspelt", "python"),
        ("typscript", TYPESCRIPT, "misspelt", "typescript"),
        ("jsno", JSON, "misspelt", "json"),
        ("bahs", SHELL, "misspelt", "bash"),
    ],
)
def test_a_wrong_or_misspelt_tag_is_a_finding(shipped, tag, code, kind, better):
    assert [each[1:3] for each in Auditor(shipped).findings(fences_of(fence(code, tag)))] == [(kind, better)]


@pytest.mark.parametrize(
    ("tag", "code"),
    [
        *(
            (tag, GO)
            for tag in ("", "golang", "GO", "text", "plaintext", "diff", "markdown", "mermaid-like", "{code-block}")
        ),
        *((tag, JSON) for tag in ("js", "yaml", "jsonc", "json5")),
        ("js", TYPESCRIPT),
        ("c", CPP),
        ("jython", PYTHON),
        ("console", PYTHON),
        ("bash", f"cat > a.py <<'END'\n{PYTHON}END\n"),
        ("bash", f"$ cat Main.java\n{JAVA}"),
        ("go", C_OR_CPP[:14] + "\n"),
        ("bash", f"python3 -c '\n{PYTHON}{PYTHON}'\n"),
        ("bash", f"uv run --with numpy python -c '\n{PYTHON}{PYTHON}'\n"),
        ("python", f'SOURCE = """\n{JAVA}{JAVA}"""\n'),
        ("js", f"const source = `\n{PYTHON}{PYTHON}`;\n"),
        ("yaml", f"name: sizes\nscript: |\n{textwrap.indent(PYTHON * 2, '  ')}"),
        ("plaintext", PROSE),
    ],
)
def test_a_dialect_a_wrapper_or_an_unknown_tag_is_no_finding(shipped, tag, code):
    assert not list(Auditor(shipped).findings(fences_of(fence(code, tag))))


def test_audit_names_file_and_line_and_changes_nothing(cli, tmp_path):
    page = (fence(GO) + fence(GO, "python")).encode()
    (tmp_path / "a.md").write_bytes(page)
    assert cli("tag", "a.md", "--audit").out.startswith("a.md:12: python looks wrong, as the code is go")
    cli("tag", "a.md", "--audit", "--check", status=1)
    cli("tag", "a.md", "--audit", "--write", status=2)
    assert (tmp_path / "a.md").read_bytes() == page


@pytest.mark.parametrize("start", ["DATABASES = ", "settings['db'] = ", "const config = ", "config := "])
def test_a_literal_that_is_assigned_is_not_tagged_as_json(shipped, start):
    assert last_choice(shipped, fence(JSON)).tag == "json"
    assert last_choice(shipped, fence(start + JSON)).tag != "json"
