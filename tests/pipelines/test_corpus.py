"""From a source's files to the detector's training texts and test sets."""

from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hashlang.corpus.snippets import Snippet
from hashlang.errors import HashlangError
from pipelines.detector.gathering.overlap import Overlap
from pipelines.detector.gathering.repeats import without_repeats
from pipelines.detector.gathering.sides import Sides
from pipelines.detector.reading.commands import fill_placeholders
from pipelines.detector.reading.hygiene import checked_language
from pipelines.detector.reading.labels import Labels
from pipelines.detector.reading.linguist import describe_languages, label_table
from pipelines.detector.reading.pages import Run
from pipelines.detector.reading.source import read_source
from pipelines.detector.scoring.example_sets import Example, TreeFile, message_sets, trees_set, wide_set
from pipelines.detector.scoring.scoring import Answer, score_files
from pipelines.detector.scoring.segments import score_segments

LINGUIST = {
    "C": {"type": "programming", "extensions": [".c", ".h"]},
    "C++": {"type": "programming", "extensions": [".cpp", ".h"], "aliases": ["cpp"]},
    "Markdown": {"type": "prose", "extensions": [".md"]},
    "Python": {"type": "programming", "extensions": [".py"], "filenames": ["SConstruct"]},
    "Sage": {"type": "programming", "extensions": [".sage"]},
    "SVG": {"type": "data", "extensions": [".SVG"]},
    "Text": {"type": "prose", "extensions": [".txt"]},
    "XML": {"type": "data", "extensions": [".xml"]},
}
LABELS = {
    "also": {"Python": ["py"], "XML": ["svg"]},
    "dropped": ["sage", "linguist"],
    "endings": {},
    "parents": {"C++": "C"},
    "tags": {"C++": "cpp"},
    "aliases": {"C++": ["cc"]},
}
PAGE = "First call `run()` as [the guide](x.md)\nsays.\n\n"
PAGE += "```py\nfor job in jobs:\n\n    run(job)\n```\n\nThen it is *all* done.\n"


def read(reader, files, names=None):
    labels = Labels(label_table(LINGUIST, LABELS), names or {})
    return read_source("some", reader, {path: text.encode() for path, text in files.items()}, labels)


def test_a_page_gives_its_fences_its_prose_and_itself_and_counts_unknown_tags():
    found = read("fences", {"guide.md": PAGE + "\n~~~{py setup}\ngo()\n~~~\n\n```mystery\n?\n```\n"})
    texts = {(each.label, each.form, each.text) for each in found.snippets}
    assert {("Python", "fence", "go()\n"), ("Text", "prose", "First call run() as the guide says.\n")} <= texts
    assert {each.label for each in found.snippets} == {"Python", "Text", "Markdown"}
    assert found.unknown == {"mystery": 1}


def test_a_file_is_labelled_by_its_name_unless_that_is_ambiguous_or_dropped():
    files = {"a/SConstruct": "x = 1", "B.PY": "y = 2", "c.svg": "<svg/>", "d.h": "int d;", "e.sage": "z = 3"}
    found = read("file name", files)
    assert {each.path: each.label for each in found.snippets} == {
        "a/SConstruct": "Python",
        "B.PY": "Python",
        "c.svg": "XML",
    }
    assert found.unknown == {".h": 1}
    assert [each.label for each in read("file name", {"d.h": "int d;"}, {".h": "C"}).snippets] == ["C"]


def test_a_folder_that_linguist_lacks_is_kept_under_its_label_and_counted():
    found = read("folder 2", {"x/Zkl/a": "one", "x/python/a": "two", "x/Sage/a": "three", "x/C/a": "4"}, {"C": None})
    assert {each.label for each in found.snippets} == {"Zkl", "Python"}
    assert found.unknown == {"zkl": 1}


def test_a_misspelt_reader_is_refused():
    with pytest.raises(HashlangError, match="file name"):
        read("filename", {"a.py": "x = 1"})


def test_a_long_file_is_cut_at_a_line_end():
    (snippet,) = read("file name", {"a.py": "value = 12345\n" * 9000}).snippets
    assert 39_900 < len(snippet.text) <= 40_000 and set(snippet.text.splitlines()) == {"value = 12345"}


@pytest.mark.parametrize(
    ("label", "text", "language"),
    [
        ("JavaScript", '{"a": 1}\n', "JSON"),
        ("JavaScript", "const a = {b: 1};\n", "JavaScript"),
        ("JavaScript", "let a: string = b;\n", None),
        ("TypeScript", "app.listen(3000);\n", None),
        ("TypeScript", "function f(a: User) {}\n", "TypeScript"),
        ("C", "std::cout << 1;\n", "C++"),
        ("C", "#include <stdio.h>\n", "C"),
        ("Shell", "NAME    READY\nweb     1/1\n", None),
        ("Shell", "# install it\nnpm i left-pad\n", "Shell"),
        ("ShellSession", "$ ls\na b\n", "Shell"),
        ("ShellSession", "Compiling foo v1\n", None),
        ("Text", "npm install left-pad\n", None),
        ("Text", "NAME    READY\nweb     1/1\n", "Text"),
        ("INI", "APP_KEY=1\nDEBUG=true\n", "Dotenv"),
        ("SCSS", "a { color: red; }\n", None),
        ("SCSS", "a { color: $red; }\n", "SCSS"),
    ],
)
def test_a_fence_keeps_its_label_only_if_its_text_agrees(label, text, language):
    assert checked_language(label, text, "fence") == language


def test_placeholders_are_filled():
    tool, option, target, first, second = fill_placeholders("rm {{[-r|--all]}} {{path/to/file}} {{a1 a2 ...}}").split()
    assert option in ("-r", "--all") and "path/to" not in target and (tool, first, second) == ("rm", "a1", "a2")


def test_a_description_has_the_endings_of_merged_languages_and_only_a_listed_parent():
    described = describe_languages(["XML", "C", "C++"], LINGUIST, LABELS)
    assert described["XML"]["extensions"] == [".svg", ".xml"]
    assert (described["C++"]["parent"], described["C++"]["aliases"]) == ("C", ["cc", "cpp"])
    assert describe_languages(["C++"], LINGUIST, LABELS)["C++"]["parent"] is None
    with pytest.raises(HashlangError, match="SVG"):
        describe_languages(["SVG"], LINGUIST, LABELS)


def test_lines_of_a_test_source_leave_training_whatever_their_spacing():
    copied = "total = price * quantity + shipping_for(destination, weight, insured=True)\n"
    own = "".join(f"value_{number} = compute({number})\n" for number in range(8))
    overlap = Overlap([f"# a test file\n{copied}", "ls -l\n"])
    assert overlap.remove(own) == own
    assert overlap.remove(copied.replace(" ", "  ") + own) == own
    assert overlap.remove("ls  -l\n") == ""


def test_a_text_under_several_labels_takes_the_most_common_or_none():
    labelled = [("C", "a"), ("D", "a "), ("D", "a"), ("C", "b"), ("D", "b")]
    assert [each.label for each in without_repeats((Snippet(name, "", text) for name, text in labelled), "own")] == [
        "D"
    ]


def texts_of(counts, language="C"):
    return [
        Snippet(language, f"{source}/{number}", "x" * 600, source=source)
        for source, count in counts.items()
        for number in range(count)
    ]


def test_two_pins_of_one_repository_are_held_out_together():
    texts = texts_of({"main": 85, "docs": 7, "code": 8})
    sides = Sides(texts, {"main": "a", "docs": "b", "code": "b"}, 0.15)
    assert [sides.is_validation("C", each.task) for each in texts] == [each.source != "main" for each in texts]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.dictionaries(st.sampled_from("abcdef"), st.integers(2, 60), min_size=1))
def test_every_language_is_on_both_sides_and_keeps_its_main_source(counts):
    texts = texts_of(counts)
    sides = Sides(texts, {name: name for name in counts}, 0.15)
    trained = [each for each in texts if not sides.is_validation("C", each.task)]
    assert len(texts) / 2 <= len(trained) < len(texts)
    assert max(counts, key=counts.get) not in sides.held_repositories.get("C", ())


def test_a_language_of_one_task_is_refused():
    with pytest.raises(HashlangError, match="C has texts of one task only"):
        Sides(texts_of({"a": 1}), {"a": "a"}, 0.15)


def test_trees_take_a_limited_number_of_distinct_files_of_a_fair_size():
    def source(name, count):
        return [(f"{name}/{number}.scss", f"{name}{number}".encode().ljust(200)) for number in range(count)]

    endings = {".scss": ["SCSS", "CSS"]}
    assert len(trees_set([source("a", 30)], endings)) == 20
    assert len(trees_set([source(name, 30) for name in "abc"], endings)) == 50
    assert len(trees_set([source("a", 3), source("a", 3), [("s.scss", b"a{}"), ("b.x", b" " * 300)]], endings)) == 3


def test_votes_take_linguists_names():
    voted = [Example(vote, "") for vote in ("PL/pgSQL", "Coq", "Zig")]
    assert [file.language for file in wide_set(voted)] == ["SQL", "Rocq Prover", "Zig"]


def test_no_answer_is_neither_right_nor_wrong():
    files = [TreeFile("SCSS", "", "a.scss", "CSS")] * 3 + [TreeFile("C", "", "a.c", None)]
    answers = [Answer("C", given) for given in ("SCSS", "CSS", "Less", None)]
    assert score_files({"some": files}, {"some": answers}, ["some"]) == {"some_right": 0.5, "some_wrong": 0.25}


def test_a_message_is_plain_text_and_knows_its_code_lines():
    (message,) = message_sets([PAGE], {"py": "Python"})["messages"]
    lines = message.text.split("\n")
    assert lines[slice(*message.code_lines)] == ["for job in jobs:", "", "    run(job)"]
    assert (lines[0], lines[-2]) == ("First call run() as the guide says.", "Then it is all done.")


def test_segments_are_scored_by_the_lines_that_are_not_blank():
    code, prose = Run("C", "Aa", "x;\n  y;", "Bb").message(True), Run(None, "Aa", "Bb", "Cc").message(False)

    def part(start, end, language):
        return [SimpleNamespace(start=start, end=end, kind="code", language=language)]

    found = [part(4, 12, "C"), part(4, 12, "D"), part(4, 7, "C"), [], [], part(0, 3, None)]
    assert score_segments([code] * 4 + [prose] * 2, found) == {
        "lines": 13 / 16,
        "messages": 0.5,
        "with_language": 0.25,
        "prose_left_alone": 0.5,
    }
