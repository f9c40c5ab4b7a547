"""Experiments, sweeps, sharing and the lock check, through DVC."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
from imports import ROOT
from project import ONE_MODEL, Project
from samples import PYTHON
from skewed import write_skewed_table

from hashlang.errors import HashlangError
from hashlang.workflow.comparing.comparison import Comparison
from hashlang.workflow.locks import hash_on_disk, lock_problems
from pipelines.locks import problems as problems_of_pipelines


@pytest.fixture(scope="module")
def committed(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("one") / "project")
    project.set(ONE_MODEL)
    project.repro()
    project.commit()
    return project


@pytest.fixture
def one_model(committed, tmp_path, monkeypatch):
    project = committed.copy(tmp_path / "project")
    monkeypatch.chdir(project.root)
    return project


def edit(path, old, new):
    content = Path(path).read_bytes()
    assert old.encode() in content
    Path(path).write_bytes(content.replace(old.encode(), new.encode(), 1))


def commands_of(page, containing):
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)
    block = next(block for block in blocks if containing in block)
    return [words for line in block.splitlines() if (words := shlex.split(line, comments=True))]


def test_a_sweep_touches_nothing_and_scores_the_model_that_its_command_makes(one_model):
    one_model.set(write_skewed_table(Path("private/notes.csv")) | {"hash.seeds": [1, 2]})

    def state():
        files = (path for path in Path().rglob("*") if path.is_file() and not {"build", "__pycache__"} & {*path.parts})
        return {path: path.stat().st_mtime_ns for path in files}

    before, settings = state(), Path("params.yaml").read_text("utf-8")
    found = json.loads(one_model.module("scripts.sweep", "16", "65536", "--json", "--jobs", "1").stdout)
    assert state() == before and Path("build/sweep.png").read_bytes().startswith(b"\x89PNG")
    assert "<code>sign0</code>" in Path(found["report"]).read_text("utf-8")

    one_model.run(*shlex.split(found["command"]))
    assert Path("params.yaml").read_text("utf-8").split() == settings.replace("width: 512", "width: 65536").split()
    assert "notes.csv" not in one_model.run("git", "rev-list", "--objects", "--all").stdout
    swept, staged = found["runs"][1], Comparison.of(["workspace"]).as_json()["runs"][0]["results"][0]
    for key in ("score", "accuracy", "model_bytes"):
        assert swept[key] == pytest.approx(staged[key], abs=1e-4), key


def test_dvcs_own_queue_and_then_compare_as_in_the_docs(one_model):
    *_, compared = (one_model.run(*words).stdout for words in commands_of("docs/experiments.md", "--queue"))
    assert "(baseline): hash.width=none" in compared and len(re.findall(r"test .*\] +(noise|worse)", compared)) == 2
    assert max(map(len, compared.splitlines())) <= 100
    assert "dvc exp list" in one_model.refusal("scripts.compare", "HEAD", "width-65")
    one_model.set({"hash.width": 8})
    assert "not run: word_1gram of workspace, as hash.width changed" in Comparison.of(["HEAD", "workspace"]).as_text()


def test_a_worse_model_gives_a_readable_diff_and_fails_the_pull_request_recipe(one_model, tmp_path, monkeypatch):
    one_model.run("git", "branch", "-M", "main")
    one_model.run("git", "switch", "-qc", "change")
    one_model.dvc("exp", "run", "-S", "hash.width=4", "-S", "hash.seeds=[1,2]")
    one_model.commit()
    diff = one_model.dvc("metrics", "diff", "HEAD~", "HEAD")
    assert "word_1gram.accuracy" in diff and len(diff.splitlines()) < 15

    scores = one_model.json("metrics/accuracy/word_1gram.json")["word_1gram"]
    pairs = one_model.csv("metrics/confusion/word_1gram.csv")
    assert scores["accuracy"] == round(sum(pair["actual"] == pair["predicted"] for pair in pairs) / len(pairs), 4)
    assert scores["mean_seed_accuracy"] == pytest.approx((scores["seed_1"] + scores["seed_2"]) / 2, abs=1e-4)

    one_model.run("git", "clone", "-q", "--depth=1", "--branch=change", one_model.root.as_uri(), "../größe")
    clone = Project(tmp_path / "größe")
    monkeypatch.chdir(clone.root)
    fetch, check = commands_of("docs/experiments.md", "--fail-if-worse")
    with pytest.raises(HashlangError, match=re.escape(shlex.join(fetch))):
        Comparison.of(["origin/main", "HEAD"])
    clone.run(*fetch)
    result = clone.run(*check[: check.index(">>")], check=False)
    assert result.returncode == 1 and "worse than that of origin/main" in result.stderr
    assert re.search(rf"\| +{100 * scores['accuracy']:.2f} \|.*\| worse", result.stdout)


def test_an_experiment_with_a_mistake_fails_before_anything_runs(one_model):
    result = one_model.module("dvc", "exp", "run", "-S", "hash.width=4", "-S", "+hsah.width=8", check=False)
    assert result.returncode and "Did you mean hash?" in result.stderr
    assert re.findall("Running stage '(.*)'", result.stdout) == ["check"]


def test_a_second_clone_pulls_and_predicts_without_training(one_model, tmp_path, cli):
    one_model.dvc("remote", "add", "--default", "team", str(tmp_path / "remote"))
    one_model.commit()
    one_model.dvc("push", "dvc.yaml")
    one_model.run("git", "clone", "-q", ".", str(tmp_path / "second"))
    second = Project(tmp_path / "second")
    second.module("scripts.check_lock")
    second.dvc("pull", "dvc.yaml")
    (second.root / "snippet").write_text(PYTHON, encoding="utf-8")
    answer = cli("detect", "--json", "--model", "second/models/word_1gram", "second/snippet").out
    assert json.loads(answer)["candidates"][0]["language"] == "Python"
    assert second.repro() == set()


def test_an_edit_without_a_rerun_is_noticed_in_the_workspace_and_in_its_commit(one_model):
    snippet = min(Path("examples/corpus").glob("*/*/*/*.py"))
    edits = {
        "hashlang/classifier/hashing.py changed": lambda: one_model.append("hashlang/classifier/hashing.py"),
        "examples/corpus changed": snippet.unlink,
        "hash.width changed": lambda: one_model.set({"hash.width": 513}),
        "is not in the lock": lambda: one_model.set({"hash.seeds": [1, 9]}),
        "not what the stage wrote": lambda: edit("metrics/corpus.json", '"files"', '"edited"'),
        "the command of extract changed": lambda: edit("dvc.yaml", "-m stages.extract", "-O -m stages.extract"),
    }
    for named, change in edits.items():
        change()
        assert named in " ".join(lock_problems())
        one_model.commit()
        one_model.run("git", "checkout", "-q", "HEAD~")
        before, after = Comparison.of(["HEAD", "HEAD@{1}"]).runs
        assert not before.results["word_1gram"].not_run and named in after.results["word_1gram"].not_run

    # What the scores do not depend on leaves them standing.
    one_model.set({"recover.top": 5})
    assert not Comparison.of(["HEAD", "workspace"]).failure
    result = one_model.module("scripts.check_lock", check=False)
    assert result.returncode == 1 and "recover@word_1gram: recover changed" in result.stderr

    # So does a file of the corpus that git lacks, while it is on disk.
    one_model.run("git", "rm", "-q", "--cached", snippet)
    one_model.run("git", "commit", "-qm", "A step")
    assert not Comparison.of(["HEAD~", "HEAD"]).failure
    one_model.append(snippet)
    assert Comparison.of(["HEAD~", "HEAD"]).failure

    # Of a corpus that is wholly outside git, the disk speaks only for what is checked out.
    one_model.run("git", "rm", "-qr", "--cached", "examples")
    one_model.run("git", "commit", "-qm", "A step")
    assert [bool(run.results["word_1gram"].not_run) for run in Comparison.of(["HEAD", "HEAD"]).runs] == [False, True]
    shutil.rmtree("examples")
    assert not Comparison.of(["HEAD", "HEAD"]).failure


def test_a_run_that_stopped_half_way_is_noticed(one_model):
    one_model.set({"split.seed": 5})
    one_model.repro("extract")
    assert "data/snippets.jsonl changed" in " ".join(lock_problems())
    assert "data/snippets.jsonl changed" in Comparison.of(["HEAD", "workspace"]).as_text()


def rewrite_as_locked(path, pattern, replacement):
    path, before = Path(path), hash_on_disk(Path(path))
    path.write_bytes(re.sub(pattern, replacement, path.read_bytes()))
    edit("dvc.lock", before, hash_on_disk(path))


def test_runs_of_earlier_releases_are_paired_only_with_scores_of_the_same_meaning(one_model):
    scores = "metrics/accuracy/word_1gram.json"
    # 0.2.0 kept only whether each task's snippets were right. With one seed, that is the saved model's accuracy.
    rewrite_as_locked(scores, rb'"mean_seed_accuracy": [\d.]+,', b"")
    rewrite_as_locked("metrics/tasks/word_1gram.csv", rb"(?m)^((?:[^,\n]*,){3}[^,\n]*).*", rb"\1")
    assert Comparison.of(["workspace", "HEAD"]).verdicts == {None, "noise"}
    with pytest.raises(HashlangError, match="workspace did not record roc_auc"):
        Comparison.of(["workspace", "HEAD"], "roc_auc")

    # With several, it is their mean.
    rewrite_as_locked(scores, rb'"ensemble_accuracy": [\d.]+', b'"ensemble_accuracy": 0.1234, "seed_2": 0.5')
    mixed = Comparison.of(["HEAD", "workspace"])
    assert mixed.verdicts == {None, "unpaired"} and "12.34" in mixed.as_text() and "--allow-unpaired" in mixed.failure
    both = Comparison.of(["workspace", "workspace"])
    assert both.verdicts == {None, "noise"} and "means over the seeds" in both.as_text()


def test_the_lock_check_covers_the_projects_in_pipelines_and_the_shipped_model(one_model):
    detector = one_model.inside("pipelines/detector")
    shutil.copytree(".dvc", detector.root / ".dvc", ignore=shutil.ignore_patterns("cache", "tmp"))
    (detector.root / ".gitignore").write_text("/models/\n/made\n", "utf-8")
    command = "mkdir -p models/detector && echo weights > models/detector/a && echo made > made"
    stage = {"cmd": command, "deps": ["../../stages"], "outs": ["models/detector", {"made": {"cache": False}}]}
    (detector.root / "dvc.yaml").write_text(json.dumps({"stages": {"make": stage}}), "utf-8")
    shutil.copy(".dvcignore", detector.root)
    for name in ("locks", "digests", "imports"):
        shutil.copy(ROOT / f"pipelines/{name}.py", "pipelines")
    detector.repro()
    assert "make ship" in one_model.module("scripts.check_lock", check=False).stderr
    shutil.rmtree("hashlang/detector/shipped")
    shutil.move(detector.root / "models/detector", "hashlang/detector/shipped")

    detector.append("made")
    assert list(problems_of_pipelines()) == ["pipelines/detector/dvc.yaml:make: made is not what the stage wrote"]
    (detector.root / "made").unlink()  # as wherever the pipeline has not run
    assert not list(problems_of_pipelines())
    one_model.append("stages/__init__.py")
    assert list(problems_of_pipelines()) == ["pipelines/detector/dvc.yaml:make: ../../stages changed"]
