"""Where the workflow's corpus comes from, and how bad sources are refused."""

import csv
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
import yaml
from project import ONE_MODEL, Project
from samples import CORPUS
from templated import copies

from hashlang import Detector, HashlangError
from hashlang.corpus.bundle import read_bundle, write_bundle
from hashlang.corpus.cloning import bundle_corpus
from hashlang.corpus.extracting import extract_corpus
from hashlang.corpus.pinned.pins import digest_of
from hashlang.corpus.settings import CorpusSettings
from hashlang.corpus.snippets import load_snippets
from hashlang.corpus.split import Split

FILES = {"Task/add/C/add.c": b"int a;\r\n", "Task/add/Go/ädd.go": b"var a int\n"}
BUNDLE = Path("corpus.zip")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("HASHLANG_MIRROR", raising=False)


def extract(source, split=None, **corpus):
    """The counts, with only the reasons that occur, and the snippets."""
    bundle_corpus(Path(source), BUNDLE)
    counts = extract_corpus(BUNDLE, Path("s.jsonl"), CorpusSettings(source=source, **corpus), Split(**split or {}))
    return counts | {"dropped": +counts["dropped"]}, load_snippets(Path("s.jsonl"))


def write_table(rows, name="a.csv", encoding="utf-8", **dialect):
    with open(name, "w", encoding=encoding, newline="") as table:
        csv.writer(table, **dialect).writerows(rows)
    return str(name)


def write_folder(files, folder="corpus"):
    for name, content in files.items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(content)
    return str(folder)


@pytest.fixture
def clone(tmp_path):
    """Bundles a pin of a local repository that has moved on since the pinned commit."""
    upstream = Project(tmp_path / "upstream")
    write_folder(FILES | {"README": b"left out", ".gitattributes": b"Task export-ignore\n"}, upstream.root)
    upstream.run("git", "init", "-q")
    upstream.run("git", "config", "core.autocrlf", "false")
    upstream.commit()
    commit = upstream.run("git", "rev-parse", "HEAD").stdout.strip()
    (tmp_path / "mirror").mkdir()
    with tarfile.open(tmp_path / "mirror" / f"small-{commit[:12]}.tar.xz", "w:xz") as archive:
        archive.add(upstream.root / "Task", "Task")
    (upstream.root / "Task/add/C/later.c").write_bytes(b"int b;\n")
    upstream.commit()

    def bundle(**changes):
        fields = {"url": upstream.root.as_uri(), "commit": commit, "include": ["/Task/"], "digest": digest_of(FILES)}
        Path("pin.yaml").write_text(yaml.safe_dump(fields | changes), encoding="utf-8")
        bundle_corpus(Path("pin.yaml"), BUNDLE)
        return BUNDLE.read_bytes()

    return bundle


def test_git_and_the_mirror_give_the_same_pinned_files(clone, tmp_path, monkeypatch):
    from_git = clone()
    assert dict(read_bundle(BUNDLE)) == FILES
    monkeypatch.setenv("HASHLANG_MIRROR", str(tmp_path / "mirror"))
    assert clone(url=(tmp_path / "gone").as_uri()) == from_git


def test_a_bad_pin_or_mirror_is_refused_and_nothing_is_written(clone, tmp_path, monkeypatch):
    with pytest.raises(HashlangError, match="HASHLANG_MIRROR"):
        clone(url=(tmp_path / "gone").as_uri())
    with pytest.raises(HashlangError, match="not the pinned ffff"):
        clone(digest="f" * 64)
    (archive,) = (tmp_path / "mirror").iterdir()
    archive.write_bytes(archive.read_bytes()[:200])
    monkeypatch.setenv("HASHLANG_MIRROR", str(archive.parent))
    with pytest.raises(HashlangError, match="is damaged"):
        clone()
    assert not BUNDLE.exists()


def test_the_first_stages_import_nothing_heavy():
    code = "import sys, stages.clone, stages.extract; print({'pyarrow', 'scipy', 'dvc', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=CORPUS.parents[1]).strip() == b"set()"


def test_languages_match_in_any_case_and_a_near_miss_gets_a_suggestion():
    with pytest.raises(HashlangError, match="Did you mean Python"):
        extract(str(CORPUS), languages=["pyhton", "go"])
    assert extract(str(CORPUS), languages=["PYTHON", "go"])[0]["languages"] == 2


def test_odd_files_are_read_or_counted_and_a_lone_task_is_refused_by_name(capsys):
    odd = {
        "Python/empty": b"",
        "Python/picture": b"\x89PNG\0\0",
        "Python/latin": "# Größe\nprint(1)".encode("cp1252"),
        "Python/wide": "print(22)\r\n".encode("utf-16"),
        "Python/narrow": b"print(22)\n",
        "Python/both": b"x",
        "Go/both": b"x",
        "Zig/only": b"const a = 1;",
        "notes": b"no language",
    }
    write_folder(odd, f"{shutil.copytree(CORPUS, 'corpus')}/Task/gcd")
    assert extract("corpus")[0]["dropped"] == {
        "empty": 1,
        "binary": 1,
        "wrong_encoding": 1,
        "repeat": 1,
        "several_languages": 2,
        "too_few_tasks": 1,
        "outside_layout": 1,
    }
    assert "such as Task/gcd/Python/latin" in capsys.readouterr().err
    with pytest.raises(HashlangError, match="Zig has too few tasks"):
        extract("corpus", languages=["Go", "Zig"])


def test_a_folder_in_another_encoding_is_refused_until_it_is_named():
    texts = {f"{'аб'[at % 2]}/{at}": text for at, text in enumerate(copies(20, 1, script="cyrillic"))}
    write_folder({name: text.encode("utf-16" if name == "а/0" else "cp1251") for name, text in texts.items()})
    with pytest.raises(HashlangError, match=r"19 of 20 files cannot be read as utf-8.*corpus\.encoding=cp1252"):
        extract("corpus")
    assert {each.path: each.text.strip() for each in extract("corpus", encoding="cp1251")[1]} == texts


def test_a_small_label_in_another_encoding_is_not_just_dropped():
    write_folder({f"{'ab'[at % 2]}/{at}": b"%d" % at for at in range(60)} | {"c/1": b"\xe41", "c/2": b"\xe42"})
    with pytest.raises(HashlangError, match="2 of 62 files"):
        extract("corpus")


@pytest.mark.parametrize("form", ["table", "folder"])
def test_near_copies_stay_on_one_side(form, capsys):
    rows = [(text, "ab"[at // 4 % 2]) for at, text in enumerate(copies())]
    files = {f"{label}/{at}": text.encode() for at, (text, label) in enumerate(rows)}
    source = write_table([("text", "label"), *rows]) if form == "table" else write_folder(files)
    counts, snippets = extract(source, {"validation_share": 0.2})
    original = {text: at // 4 for at, (text, _) in enumerate(rows)}
    assert len({(original[each.text.strip()], each.held_out, each.validation) for each in snippets}) == 60
    assert (counts["near_copies"], counts["tasks"], counts["test"]) == (240, 60, 64)
    assert "in 60 groups" in capsys.readouterr().err


def test_tasks_that_the_layout_names_are_not_joined():
    texts = enumerate(copies(texts=10))
    write_bundle(BUNDLE, ((f"Task/{at}/{'ab'[at // 20]}/x", text.encode()) for at, text in texts))
    assert extract_corpus(BUNDLE, Path("s.jsonl"), CorpusSettings(source="pin.yaml"), Split())["tasks"] == 40


def test_a_folder_of_shards_needs_no_named_column():
    Path("shards").mkdir()
    for label in "aé":
        rows = [("text", "label"), *((f"{label}{at}", label) for at in range(4))]
        write_table(rows, f"shards/{label}.csv", "cp1252")
    assert {each.label for each in extract("shards", encoding="cp1252")[1]} == {"a", "é"}


def with_parts(parts):
    rows = [(text, "ab"[at % 2], part) for at, (text, part) in enumerate(zip(copies(99, 1), parts, strict=False))]
    return write_table([("text", "label", "Set"), *rows, ("", "", "")])


def sides(snippets):
    return ["test" if each.held_out else "validation" if each.validation else "train" for each in snippets]


def test_a_users_own_split_is_kept_with_its_validation_rows():
    parts = ["train", "Train ", "train", "train", "TEST", "validation", "test"]
    counts, snippets = extract(with_parts(parts), {"by": "part", "validation_share": 0.3}, part="set")
    assert sides(snippets) == [part.strip().lower() for part in parts]
    assert (counts["train"], counts["validation"], counts["test"]) == (4, 1, 2)


def test_without_validation_rows_a_share_is_taken_from_the_training_rows():
    found = sides(
        extract(with_parts(["test"] * 5 + ["train"] * 15), {"by": "part", "validation_share": 0.2}, part="set")[1]
    )
    assert found[:5] == ["test"] * 5 and sorted(found[5:]) == ["train"] * 11 + ["validation"] * 4


def test_near_copies_across_a_users_own_split_are_counted(capsys):
    rows = [(text, "ab"[at // 4 % 2], "train" if at % 4 else "test") for at, text in enumerate(copies(texts=10))]
    assert extract(write_table([("text", "label", "set"), *rows]), {"by": "part"}, part="set")[0]["test"] == 10
    assert "10 test or validation rows are near copies of training rows" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("parts", "by", "column", "named"),
    [
        (["train", "train", "dev"], "part", "set", "a.csv, row 3: corpus.part is 'dev'. Give every row train, valid"),
        (["train", "train", "test", ""], "part", "set", "row 4: corpus.part is ''"),
        (["train", "train", "validation"], "part", "set", "No usable row has the part test"),
        (["train", "test", "test"], "part", "set", "The label b has no usable row of the part train"),
        (["train"], "part", "fold", "no column 'fold'"),
        (["train"], "part", None, "split.by is part, but corpus.part names no column"),
        (["train"], "task", "set", "corpus.part has no effect, as split.by is task"),
    ],
)
def test_a_bad_split_of_ones_own_names_the_cause(parts, by, column, named):
    with pytest.raises(HashlangError, match=named):
        extract(with_parts(parts), {"by": by}, part=column)


def test_clone_and_dvc_see_the_same_files_of_a_folder(new_project, tmp_path):
    def bundled():
        return dict(read_bundle(new_project.root / "data/corpus.zip"))

    corpus = new_project.root / "examples/corpus/Task/gcd"
    (corpus / "Python/draft.py").write_bytes(b"print(1)\n")
    (tmp_path / "linked.py").write_bytes(b"print(2)\n")
    (corpus / "Python/linked.py").symlink_to(tmp_path / "linked.py")
    (corpus / "Ruby").symlink_to(corpus / "Lua")
    assert "Ruby is a link to a folder" in new_project.refusal("stages.clone", "data/corpus.zip")

    new_project.append(".dvcignore", "draft.py\nRuby\n")
    new_project.repro("clone")
    assert not [name for name in bundled() if "draft" in name or "Ruby" in name]
    (tmp_path / "linked.py").write_bytes(b"print(33)\n")
    new_project.repro("clone")
    assert bundled()["Task/gcd/Python/linked.py"] == b"print(33)\n"


def write_notes(name):
    """A table as a spreadsheet saves it, with two topics and eight authors."""
    words = {"Garden": "plant the roses and water the seeds", "Kitchen": "boil the pasta and chop the onions"}
    rows = [[f"{words[topic]}, day {day}", topic, f"author {day % 8}"] for topic in words for day in range(24)]
    rows += [["", "Garden", "x"], [" ", "", ""], ["no topic", "", "x"], rows[0], ["weed the bed", " garden", ""]]
    return write_table([["Body", "Topic", "Author"], *rows], name, "utf-8-sig", delimiter=";")


def test_a_table_trains_with_its_groups_kept_apart_and_its_gaps_counted(new_project):
    write_notes(new_project.root / "my notes.csv")
    corpus = {"source": "my notes.csv", "text": "body", "label": "topic", "group": "author"}
    new_project.set(ONE_MODEL | {"corpus": corpus})
    new_project.repro("evaluate@word_1gram")
    counts = new_project.json("metrics/corpus.json")["corpus"]
    assert (counts["rows"], counts["snippets"], counts["tasks"]) == (53, 49, 9)
    assert {reason: n for reason, n in counts["dropped"].items() if n} == {"no_text": 2, "no_label": 1, "repeat": 1}
    snippets = load_snippets(new_project.root / "data/snippets.jsonl")
    assert snippets[0].path == "my notes.csv:1"
    assert len({(snippet.task, snippet.held_out) for snippet in snippets}) == 9
    detector = Detector.load(new_project.root / "models/word_1gram")
    assert (detector.detect("boil the pasta and chop").language, detector.min_confidence) == ("Kitchen", 0)


def test_a_missing_column_or_label_lists_what_the_table_has():
    with pytest.raises(HashlangError, match="in my notes.csv. The columns are: Body, Topic, Author"):
        extract(write_notes("my notes.csv"), text="content", label="topic")
    with pytest.raises(
        HashlangError, match="Garden, Kitchen. To use every label of the table, set corpus.languages to"
    ):
        extract("my notes.csv", text="body", label="topic", languages=["C", "Go"])
