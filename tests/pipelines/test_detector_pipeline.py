"""The detector's whole pipeline through real DVC, trained on model-written samples and tested on the example corpus."""

import json
import re
import shutil

import pytest
from imports import ROOT
from project import Project, stages_in
from samples import CORPUS, GO, PROSE, PYTHON

from hashlang import Detector
from hashlang.corpus.pinned.pins import digest_of
from hashlang.corpus.snippets import load_snippets

ENDINGS = {"Go": ".go", "Java": ".java", "Python": ".py"}
LINGUIST = {name: {"type": "programming", "extensions": [ending]} for name, ending in ENDINGS.items()}
LINGUIST |= {"Ruby": {"type": "programming"}, "C": {"type": "programming"}, "Text": {"type": "prose"}}
LABELS = {"also": {}, "dropped": ["linguist"], "endings": {}, "parents": {}, "tags": {}, "aliases": {}}
PROGRAMS = [(path.parent.name, path.read_text("utf-8")) for name in ENDINGS for path in CORPUS.glob(f"Task/*/{name}/*")]
COPIED = "".join(f"shared_value_{number} = compute_something({number})\n" for number in range(12))
HERE = "pipelines/detector"
SMALL = {
    "detector.data": {"validation_share": 0.25, "noise": 50, "languages": {"everyday": list(ENDINGS)}},
    "detector.train": {"bits": 14, "windows": 20000, "refit_windows": 4000, "weights_kept": 20000, "mixed": 100},
    "detector.calibrate": {"precision": 0.9, "examples": 1000},
    "detector.segment": {"lines": 10000, "cases": 50},
}


def thread(*bodies):
    comments = [{"event": "commented", "body": body} for body in bodies]
    return json.dumps({"events": [*comments, {"event": "reviewed", "body": PYTHON}]})


def sources():
    """Each one's use, reader and files."""
    numbered = {f"{number}{ENDINGS[name]}": (name, text) for number, (name, text) in enumerate(sorted(PROGRAMS))}
    votes = {"files": {path: {"annotations": {"vote": name}} for path, (name, _) in numbered.items()}}
    voted = {f"data/{path}": text for path, (_, text) in numbered.items()}
    page = "".join(f"{PROSE}\n```{name.lower()}\n{text}```\n\n" for name, text in numbered.values())
    linguist = {"lib/linguist/languages.yml": json.dumps(LINGUIST), "samples/C/a.c": "int main(void);\n"}
    small = {f"{n}.py": "".join(f"def small_{n}{k}(self):\n    return None\n" for k in range(20)) for n in range(3)}
    return {
        "linguist": ("train", "folder 2", linguist),
        "small": ("train", "file name", small | {"copy.py": COPIED, "a.odd": "?"}),
        "threads": ("train", "comments", {f"{n}.json": thread(f"thanks @user{n}", PROSE * n) for n in range(1, 20)}),
        "replies": ("test", "comments", {"1.json": thread("thanks", f"{PROSE}\n{GO}", "thanks", None)}),
        "tree": ("test", "file name", {"original.py": COPIED}),
        "pages": ("test", "fences", {"page.md": page + f"{PROSE}\n" * 3}),
        "votes": ("test", "votes", voted | {"data/dataset.yml": json.dumps(votes)}),
    }


def add_pin(project, name, upstream, use, reader, texts):
    files = {path: text.encode() for path, text in texts.items()}
    for path, content in files.items():
        (upstream.root / path).parent.mkdir(parents=True, exist_ok=True)
        (upstream.root / path).write_bytes(content)
    upstream.run("git", "init", "-q")
    upstream.commit()
    commit = upstream.run("git", "rev-parse", "HEAD").stdout.strip()
    pin = {"url": upstream.root.as_uri(), "commit": commit, "include": ["*"], "digest": digest_of(files)}
    pin |= {"use": use, "reader": reader}
    (project.root / f"sources/pins/{name}.yaml").write_text("".join(f"{key}: {json.dumps(pin[key])}\n" for key in pin))


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("detector")
    checkout = Project(folder / "checkout")
    left_out = ("shipped", "static", "study", "pins", "written", "data", "models", "metrics", "dvc.lock", "tmp")
    for name in ("hashlang", "pipelines", "sources"):
        shutil.copytree(ROOT / name, checkout.root / name, ignore=shutil.ignore_patterns(*left_out))
    checkout.run("git", "init", "-q")
    project = checkout.inside(HERE)
    for name in ("pins", "written"):
        (project.root / "sources" / name).mkdir()
    for name in ("go", "java", "python", "ruby", "chat", "logs"):
        shutil.copy(ROOT / HERE / f"sources/written/{name}.md", project.root / "sources/written")
    (project.root / "sources/labels.yaml").write_text(json.dumps(LABELS))
    by_use = {"train": [], "test": []}
    for name, (use, reader, texts) in sources().items():
        add_pin(project, name, Project(folder / name), use, reader, texts)
        by_use[use].append(name)
    project.set(SMALL | {"detector.sources": by_use})
    project.repro()
    return checkout


@pytest.fixture
def project(checkout):
    return checkout.inside(HERE)


@pytest.fixture
def changed(checkout, tmp_path):
    return checkout.copy(tmp_path / "changed").inside(HERE)


def test_the_corpus_is_split_by_repository_and_free_of_test_texts(project):
    snippets = load_snippets(project.root / "data/snippets.jsonl")
    python = {(each.source, each.held_out) for each in snippets if each.label == "Python"}
    assert python == {("written", False), ("small", True)}
    assert not [each for each in snippets if "shared_value" in each.text]
    assert "C/linguist/samples/C/a.c" in [each.task for each in snippets if each.label == "Other"]
    assert {each.label for each in snippets if each.form == "prose"} == {"Text"}
    assert list(project.json("data/names.json")) == [*ENDINGS, "Text"]
    assert project.json("metrics/corpus.json")["detector_corpus"]["unknown_labels"]["small"] == 1
    assert project.json("data/test_sets.json")["trees"] == [["Python", COPIED, "original.py", None]]


def test_the_model_names_code_finds_it_in_a_message_and_leaves_prose(project):
    detector = Detector.load(project.root / "models/detector")
    assert [found.language for found in detector.detect_many([GO, PYTHON, PROSE])] == ["Go", "Python", None]
    # So small a model may take `package main` for words.
    first, *_, last = detector.segment(f"{PROSE}\n{GO}")
    assert first.kind == "prose" and first.end >= len(PROSE)
    assert last.language == "Go" and last.end - last.start > len(GO) / 2


def test_the_scores_are_those_of_the_saved_model(project):
    found = Detector.load(project.root / "models/detector").detect_many(text for _, text in PROGRAMS)
    first = [each.candidates[0].language == name for (name, _), each in zip(PROGRAMS, found, strict=True)]
    answered = [each.language == name for (name, _), each in zip(PROGRAMS, found, strict=True) if each.language]
    scores = project.json("metrics/accuracy.json")["detector"]
    assert scores["files"] == pytest.approx(sum(first) / len(PROGRAMS), abs=1e-4) and scores["files"] > 0.9
    assert scores["wide_right"] == pytest.approx(sum(answered) / len(PROGRAMS), abs=1e-4)
    assert scores["wide_wrong"] == pytest.approx(answered.count(False) / len(PROGRAMS), abs=1e-4)


def test_fence_is_scored_on_the_distinct_comments_of_the_test_threads(project):
    assert project.json("metrics/fence.json")["test_comments"] == {"changed": 0.5, "short_replies_changed": 0}


def test_each_listed_language_has_its_recall_from_weights_that_never_saw_those_texts(project):
    recall = project.csv("metrics/recall.csv")
    assert [row["language"] for row in recall] == list(ENDINGS)
    assert all(int(row["texts"]) and float(row["first"]) > 0.5 for row in recall)
    files = [project.json(f"models/{name}/model.json")["files"] for name in ("detector", "detector_without_validation")]
    assert files[0]["weights.bin"] != files[1]["weights.bin"]


def test_asking_for_less_precision_lowers_the_threshold_and_refits_no_language(project, changed):
    changed.set({"detector.calibrate.precision": 0.6})
    assert changed.repro("calibrate") == {"calibrate"}
    before, after = (each.json("data/calibration.json")["settings"] for each in (project, changed))
    assert after["min_confidence"] < before["min_confidence"] and after["bias"] == before["bias"]


def test_a_changed_source_is_fetched_alone_and_a_changed_reading_fetches_nothing(changed, tmp_path):
    assert changed.stale() == {"code"}  # which always runs
    add_pin(changed, "small", Project(tmp_path / "small"), "train", "file name", {"a.odd": "print(1)\n"})
    changed.append("sources/pins/small.yaml", "names: {.odd: Python}\n")
    changed.append("sources/pins/linguist.yaml", "names: {C: Go}\n")
    output = changed.dvc("repro", "read")
    assert stages_in(output) == {"clone", "read"} and re.findall(r"Fetching (\w+)", output) == ["small"]
    assert len(list(changed.root.glob("data/cloned/train/small-*.zip"))) == 1
    firsts = [changed.json(f"data/texts/{name}.json")[0][0][0] for name in ("small", "linguist")]
    assert firsts == ["Python", "Go"]


def test_a_test_sources_repository_cannot_be_trained_on(changed):
    pins = changed.root / "sources/pins"
    (pins / "small.yaml").write_text((pins / "tree.yaml").read_text().replace('use: "test"', "use: train"))
    result = changed.run("python", "../stage.py", "clone", check=False)
    assert result.returncode == 1 and "small is from the repository of a test source" in result.stderr
