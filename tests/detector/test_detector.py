import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from imports import ROOT
from ruamel.yaml import YAML
from samples import CORPUS, CPP, GO, PROSE, SAVED

import hashlang
from hashlang import HashlangError, Reason

PROGRAMS = [path.read_text("utf-8") for path in sorted(CORPUS.glob("Task/*/*/*"))]
ANY_SOURCE = st.text(st.characters(exclude_categories=())) | st.binary() | st.sampled_from(PROGRAMS)
SAVED_AS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "blank lines": lambda text: f"\n{text}\n \n\n",
    "no final line end": str.rstrip,
    "indented": lambda text: textwrap.indent(text, " " * 8),
    "indented by a tab": lambda text: textwrap.indent(text, "\t"),
}


def test_it_knows_250_languages_with_the_common_ones_and_all_of_the_first_release(shipped):
    assert len(set(shipped.languages) - {"Text", "Other"}) >= 250
    released = YAML(typ="safe").load((SAVED / "params-0.1.0.yaml").read_bytes())["detector"]["data"]["languages"]
    assert {language for group in released.values() for language in group} <= set(shipped.languages)
    assert set(YAML(typ="safe").load((ROOT / "pipelines/detector/sources/common-languages.yaml").read_bytes())) <= set(
        shipped.languages
    )


def test_a_detection_has_ordered_candidates_and_a_tag():
    found = hashlang.detect(CPP)
    assert (found.language, found.tag, found.reason) == ("C++", "cpp", "ok")
    assert found.candidates[0] == ("C++", found.confidence)
    assert sorted(found.candidates, key=lambda each: -each.probability) == list(found.candidates)
    assert sum(each.probability for each in hashlang.detect(CPP, top=1000).candidates) == pytest.approx(1)


@pytest.mark.parametrize(
    ("source", "reason"), [(" \n", "empty"), (b"\x7fELF\0\0", "binary"), (PROSE, "prose"), ("a = b + 1\n", "unsure")]
)
def test_no_answer_comes_with_its_reason(source, reason):
    found = hashlang.detect(source)
    assert (found.language, found.tag, found.reason) == (None, None, reason)


@pytest.mark.parametrize("form", SAVED_AS)
def test_how_a_text_is_saved_changes_nothing(either_kind, form):
    texts = [*PROGRAMS[::8], "".join(PROGRAMS) * 2]
    assert either_kind.detect_many(map(SAVED_AS[form], texts)) == either_kind.detect_many(texts)


@pytest.mark.parametrize(
    ("line", "language"),
    [("/bin/sh", "Shell"), ("/usr/bin/python3.12", "Python"), ("/usr/bin/env -S perl -w", "Perl")],
)
def test_a_shebang_settles_a_doubtful_text(line, language):
    assert hashlang.detect(f"#!{line}\nn=2\n").language == language


NOTICE = ["Copyright the authors of the harbour project.", "Ask them before you copy it or pass it on."] * 4


@pytest.mark.parametrize(
    ("opening", "each_line", "closing", "code", "language"),
    [
        ("/*\n", " * ", " */\n", "nav a:hover { color: #222; text-decoration: none; }\n", "CSS"),
        ("", "// ", "\n", "val sizes = listOf(1, 2).map { it * 2 }\n", "Kotlin"),
        ("", "# ", "", "FROM debian:12\nCOPY . /app\nRUN make\n", "Dockerfile"),
        ("<!--\n", "  ", "-->\n", '<ul class="menu"><li><a href="/">Home</a></li></ul>\n', "HTML"),
    ],
)
def test_a_banner_does_not_drown_short_code(shipped, opening, each_line, closing, code, language):
    banner = opening + "".join(f"{each_line}{line}\n" for line in NOTICE) + closing
    explanation = shipped.explain(banner + code)
    assert explanation.detection.language == language
    assert "Copyright" not in {span.text for span in explanation.spans}


@given(ANY_SOURCE)
def test_nothing_makes_it_raise(either_kind, source):
    found = either_kind.detect(source)
    assert (found.language is None) == (found.reason != Reason.OK)
    assert 0 <= found.confidence <= 1
    assert either_kind.explain(source).detection == found


@given(st.lists(ANY_SOURCE, max_size=8))
def test_a_batch_is_a_loop(shipped, sources):
    assert shipped.detect_many(iter(sources)) == [shipped.detect(source) for source in sources]


def test_threads_agree_with_one_thread(either_kind):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(either_kind.detect, PROGRAMS * 2)) == either_kind.detect_many(PROGRAMS * 2)


def test_only_and_exclude_take_aliases_in_any_case(shipped):
    assert shipped.detect(CPP, only=["CPP", "py"]) == shipped.detect(CPP, only=["C++", "Python"])
    assert "Go" not in dict(shipped.detect(GO, exclude="GOLANG").candidates)


def test_only_settles_doubt(shipped):
    doubtful = "if (total > limit) {\n    return false;\n}\n"
    assert shipped.detect(doubtful).language is None
    assert shipped.detect(doubtful, only=["java", "python"]).language == "Java"


@pytest.mark.parametrize("options", [{"only": "ruby"}, {"only": ["ruby", "sql"]}, {"exclude": ["go", "text"]}])
@pytest.mark.parametrize("text", [PROSE, GO])
def test_only_and_exclude_never_invent_confidence(shipped, text, options):
    assert shipped.detect(text, **options).language is None


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"only": "pyton"}, "Did you mean Python"),
        ({"only": []}, "no language"),
        ({"min_confidence": 80}, "0 to 1"),
        ({"exlude": "go"}, "Did you mean exclude"),
        ({"top": 0}, "at least one"),
    ],
)
def test_bad_options_are_named(options, named):
    with pytest.raises(HashlangError, match=named):
        hashlang.detect(GO, **options)


def test_detecting_loads_no_extra():
    code = "import sys, hashlang; hashlang.detect('x'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "numpy" in loaded
    assert not {"dvc", "lightgbm", "pandas", "scipy", "numba", "fastapi", "dask", "yaml"} & set(loaded)
