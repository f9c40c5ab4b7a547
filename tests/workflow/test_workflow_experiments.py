"""Experiments, sweeps, sharing and the lock check, through DVC."""

import json
import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from imports import ROOT
from project import ONE_MODEL, Project
from samples import PYTHON

from hashlang.errors import HashlangError
from hashlang.workflow.comparing.comparison import compare
from hashlang.workflow.comparing.revisions import experiments
from scripts import check_lock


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


def test_the_walk_through_in_the_docs(one_model):
    page = (ROOT / "docs/experiments.md").read_text("utf-8")
    commands = [shlex.split(line, comments=True) for line in re.search(r"```sh\n(.*?)```", page, re.S)[1].splitlines()]
    swept, compared, shown, *_ = (one_model.run(*command).stdout for command in commands)

    assert "Recommended: width-1024, the best on validation" in swept and "width-none" in swept
    assert " test " not in swept and Path("build/sweep.png").read_bytes().startswith(b"\x89PNG")
    assert "width-64 (baseline): hash.width=64" in compared and "width-1024: hash.width=1024" in compared
    assert max(map(len, (swept + compared).splitlines())) <= 100
    assert "hash.width" in shown and max(len(line.split()) for line in shown.splitlines()) < 25
    plots = Path("dvc_plots/index.html").read_text("utf-8")
    assert '"field": "validation"' in plots and '"field": "training"' in plots
    assert one_model.run("git", "status", "--short").stdout == ""

    shutil.rmtree("models")
    one_model.dvc("checkout")
    assert one_model.json("models/word_1gram/model.json")["width"] == 1024
    assert one_model.repro() == set()

    shutil.rmtree("data")
    shutil.rmtree(".dvc/cache")
    recorded = one_model.json("metrics/accuracy/word_1gram.json")["word_1gram"]
    assert re.search(rf"test +{100 * recorded['accuracy']:.2f} .*\] +\w+", compare(["HEAD~", "HEAD"]).as_text())
    by_loss = compare(["width-64:word_1gram", "HEAD"], "log_loss").as_json()["runs"][1]["results"][1]
    assert by_loss["score"] == pytest.approx(recorded["log_loss"], abs=1e-4) and by_loss["low"] < by_loss["high"]
    assert "dvc exp list" in one_model.refusal("scripts.compare", "HEAD", "width-65")
    one_model.set({"hash.width": 8})
    assert "not run: word_1gram of workspace, as hash.width changed" in compare(["HEAD", "workspace"]).as_text()


def test_an_experiment_in_the_workspace_gives_a_readable_diff_and_fails_a_pull_request(one_model):
    one_model.dvc("exp", "run", "-S", "hash.width=4")
    one_model.commit()
    result = one_model.module("scripts.compare", "HEAD~", "HEAD", "--markdown", "--fail-if-worse", check=False)
    assert result.returncode == 1 and "| worse |" in result.stdout and "worse than that of HEAD~" in result.stderr
    assert json.loads(one_model.module("scripts.compare", "HEAD", "HEAD~", "--json", "--fail-if-worse").stdout)[
        "passed"
    ]
    diff = one_model.dvc("metrics", "diff", "HEAD~", "HEAD")
    assert "word_1gram.ensemble_accuracy" in diff and len(diff.splitlines()) < 15


def test_an_experiment_with_a_mistake_fails_before_anything_runs(one_model):
    result = one_model.module("dvc", "exp", "run", "-S", "hash.width=4", "-S", "+hsah.width=8", check=False)
    assert result.returncode and "Did you mean hash?" in result.stderr
    assert re.findall("Running stage '(.*)'", result.stdout) == ["check"]


def write_skewed_table(path):
    """One of thirty words gives the rare label away, among many more that a narrow width mixes up with them."""
    generator, lines = random.Random(0), ["text,label,part"]
    for row in range(1500):
        is_rare = generator.random() < 0.06
        words = [f"w{generator.randrange(400)}" for _ in range(15)] + [f"sign{generator.randrange(3)}"] * is_rare
        lines.append(f"{' '.join(words)},{-1 if is_rare else 'ok'},{('train', 'train', 'validation', 'test')[row % 4]}")
    path.parent.mkdir()
    path.write_text("\n".join(lines), "utf-8")
    corpus = {"source": path.as_posix(), "text": "text", "label": "label", "part": "part"}
    return {"corpus": corpus, "split.by": "part", "train.model": "linear"}


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C to a process group")
def test_a_sweep_of_an_untracked_table_with_a_rare_label_resumes_after_ctrl_c(one_model):
    one_model.set(write_skewed_table(Path("private/notes.csv")))
    status = one_model.run("git", "status", "--short").stdout
    command = [sys.executable, "-m", "scripts.sweep", "16", "65536", "--json"]
    options = {"env": one_model.environment, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    with subprocess.Popen([*command, "--jobs", "1"], **options) as first:
        assert next(line for line in first.stderr if line.startswith("[")).startswith("[1/3] width-none: done")
        os.killpg(first.pid, signal.SIGINT)
        assert "Traceback" not in first.stderr.read() and first.wait() == 130
    finished = experiments()
    assert len(finished) < 3 and not re.search("Queued|Running", one_model.dvc("queue", "status"))

    second = one_model.run(*command)
    assert f"{len(finished)} of 3 experiments have already run" in second.stderr and {*finished} < {*experiments()}
    found = json.loads(second.stdout)
    assert (found["recommended"], found["metric"], found["failed"]) == ("width-65536", "roc_auc", {})
    narrow, wide, unhashed = found["runs"]
    assert (narrow["never_predicted"], wide["never_predicted"], unhashed["name"]) == (["-1"], [], "width-none")
    assert narrow["verdict"] == "worse" and narrow["recovered"] < wide["recovered"]
    assert "<code>sign0</code>" in Path(found["report"]).read_text("utf-8")

    assert one_model.run("git", "status", "--short").stdout == status and os.listdir("private") == ["notes.csv"]
    assert "notes.csv" not in one_model.run("git", "rev-list", "--objects", "--all").stdout
    compared = compare(["width-16", "width-65536"])
    assert compared.verdicts == {None, "better"} and "width-16 never predicts -1" in compared.as_text()


def test_a_sweep_names_what_failed_and_leaves_other_queued_experiments_to_run(one_model):
    one_model.dvc("exp", "run", "--queue", "--name", "width-4", "-S", "hash.width=4")
    one_model.set(write_skewed_table(Path("private/notes.csv")))
    edit("private/notes.csv", ",validation", ",holdout")
    status = one_model.run("git", "status", "--short").stdout
    result = one_model.module("scripts.sweep", "4", "--jobs", "1", check=False)
    assert result.returncode == 1 and re.search("error: width-none, width-4-2 failed: .*holdout", result.stderr)
    diff = json.loads(one_model.dvc("metrics", "diff", "HEAD", "width-4", "--json"))
    assert diff["metrics/accuracy/word_1gram.json"]["word_1gram.accuracy"]["diff"] < -0.1
    assert one_model.run("git", "status", "--short").stdout == status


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
        assert named in " ".join(check_lock.problems())
        one_model.commit()
        one_model.run("git", "checkout", "-q", "HEAD~")
        before, after = compare(["HEAD", "HEAD@{1}"]).runs
        assert not before.results["word_1gram"].not_run and named in after.results["word_1gram"].not_run

    # What the scores do not depend on leaves them standing.
    one_model.set({"recover.top": 5})
    assert not compare(["HEAD", "workspace"]).failure
    result = one_model.module("scripts.check_lock", check=False)
    assert result.returncode == 1 and "recover@word_1gram: recover changed" in result.stderr

    # So does a file of the corpus that git lacks, while it is on disk.
    one_model.run("git", "rm", "-q", "--cached", snippet)
    one_model.run("git", "commit", "-qm", "A step")
    assert not compare(["HEAD~", "HEAD"]).failure
    one_model.append(snippet)
    assert compare(["HEAD~", "HEAD"]).failure

    # Of a corpus that is wholly outside git, the disk speaks only for what is checked out.
    one_model.run("git", "rm", "-qr", "--cached", "examples")
    one_model.run("git", "commit", "-qm", "A step")
    assert [bool(run.results["word_1gram"].not_run) for run in compare(["HEAD", "HEAD"]).runs] == [False, True]
    shutil.rmtree("examples")
    assert not compare(["HEAD", "HEAD"]).failure


def test_a_run_that_stopped_half_way_is_noticed(one_model):
    one_model.set({"split.seed": 5})
    one_model.repro("extract")
    assert "data/snippets.jsonl changed" in " ".join(check_lock.problems())
    assert "data/snippets.jsonl changed" in compare(["HEAD", "workspace"]).as_text()


def test_a_run_of_the_last_release_is_compared_by_accuracy(one_model):
    """It kept only whether each task's snippets were right."""
    tasks, lock = Path("metrics/tasks/word_1gram.csv"), Path("dvc.lock")
    before = check_lock.hash_on_disk(tasks)
    tasks.write_bytes(re.sub(rb"(?m)^((?:[^,\n]*,){3}[^,\n]*).*", rb"\1", tasks.read_bytes()))
    edit(lock, before, check_lock.hash_on_disk(tasks))
    assert compare(["workspace", "HEAD"]).verdicts == {None, "noise"}
    with pytest.raises(HashlangError, match="workspace did not record roc_auc"):
        compare(["workspace", "HEAD"], "roc_auc")


def test_the_lock_check_covers_the_projects_in_pipelines_and_the_shipped_model(one_model):
    detector = one_model.inside("pipelines/detector")
    shutil.copytree(".dvc", detector.root / ".dvc", ignore=shutil.ignore_patterns("cache", "tmp"))
    (detector.root / ".gitignore").write_text("/models/\n/made\n", "utf-8")
    command = "mkdir -p models/detector && echo weights > models/detector/a && echo made > made"
    stage = {"cmd": command, "deps": ["../../stages"], "outs": ["models/detector", {"made": {"cache": False}}]}
    (detector.root / "dvc.yaml").write_text(json.dumps({"stages": {"make": stage}}), "utf-8")
    shutil.copy(".dvcignore", detector.root)
    detector.repro()
    assert "make ship" in " ".join(check_lock.problems())
    shutil.rmtree("hashlang/detector/shipped")
    shutil.move(detector.root / "models/detector", "hashlang/detector/shipped")

    detector.append("made")
    assert list(check_lock.problems()) == ["pipelines/detector/dvc.yaml:make: made is not what the stage wrote"]
    (detector.root / "made").unlink()  # as wherever the pipeline has not run
    assert not list(check_lock.problems())
    one_model.append("stages/__init__.py")
    assert list(check_lock.problems()) == ["pipelines/detector/dvc.yaml:make: ../../stages changed"]
