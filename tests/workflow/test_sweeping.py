"""What a sweep fits, and where. It needs no git here; test_workflow_experiments.py holds it against the stages."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from imports import ROOT
from skewed import write_skewed_table

from hashlang import workflow
from hashlang.workflow.sweeping import command, fits, scoring
from hashlang.workflow.sweeping.planning import plan_trials
from hashlang.workflow.sweeping.rows import deal
from hashlang.workflow.sweeping.workers import workers
from hashlang.workflow.yaml_files import set_params

TABLE = Path("private/notes.csv")
WORDS = {"featurizers": {"words": {"tokenizer": "word", "ngram": 1}}, "hash.seeds": [1]}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "größe").mkdir()
    monkeypatch.chdir(folder)
    shutil.copy(ROOT / "params.yaml", folder)
    set_params(folder, write_skewed_table(TABLE, ("train", "train", "train", "test"), 800) | WORDS)
    return folder


@pytest.fixture
def sweep(folder, capsys, monkeypatch):
    """In this process, and without the plots. It gives the JSON, with the progress."""
    monkeypatch.setattr(command, "write_report", lambda *_: None)

    def run(*words):
        workflow.sweep([*words, "--jobs", "1", "--json"])
        out, err = capsys.readouterr()
        return json.loads(out) | {"progress": err}

    return run


def test_the_widths_are_crossed_with_every_value_and_the_command_sets_nothing_else(folder):
    vary = ["train.model=lightgbm,linear", "params.yaml:featurizers.words.lowercase=true,false"]
    trials = plan_trials(["64", "None", "1024", "64"], vary, ["params.yaml:split.seed=1"], False)
    ways = [(None, None), (1024, "hash"), (1024, "frequency"), (64, "hash"), (64, "frequency")]
    assert [(trial.width, trial.by) for trial in trials] == ways * 4
    assert trials[-2].name == "width-64-model-linear-lowercase-False" and trials[-1].params.hash.by == "frequency"
    assert trials[1].command == (
        "dvc exp run -S split.seed=1 -S train.model=lightgbm -S ++featurizers.words.lowercase=True -S hash.width=1024"
    )
    assert trials[0].shortcuts == {"num_iterations": 40} and not trials[-1].shortcuts
    both = plan_trials(["64"], ["hash.by=hash,frequency"], [], False)
    assert [trial.is_candidate for trial in both] == [False, True, True]


def test_shortcuts_know_lightgbms_aliases_and_yield_to_the_user(folder):
    set_params(folder, {"train.model": "lightgbm", "train.lightgbm": {"n_estimators": 90}})
    assert plan_trials(["64"], [], [], False)[0].shortcuts == {"n_estimators": 40, "max_bin": 15}
    assert plan_trials(["64"], [], ["train.lightgbm.n_estimators=70"], False)[0].shortcuts == {"max_bin": 15}
    assert not plan_trials(["64"], [], [], True)[0].shortcuts


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("1", "width cannot be 1"),
        ("4k", "width cannot be '4k'"),
        ("none", "at least one width"),
        ("64 --vary split.seed=range(0,1000000000)", "limit is 200"),
        ("64 --vary train.model", "two or more"),
        ("64 --vary =a,b", "two or more"),
        ("64 --vary train.model=linear,linear", "two or more"),
        ("64 --vary split.seed=interval(0,1)", "two or more"),
        ("64 --vary train.model=glob(*)", "two or more"),
        ("64 --vary train.model=linear,,", "Cannot read train.model"),
        ("64 --vary train.modle=linear,lightgbm", "Did you mean train.model"),
        ("64 --vary train.model=linear,forest", "With train.model=forest: "),
        ("64 --vary hash.by=hash,luck", "With hash.by=luck: "),
        ("64 --vary corpus.text=text,body", "body"),
        ("64 --vary hash.width=8,16", "sets hash.width itself"),
        ("64 --vary split.seed=1,2 -S split.seed=3", "given twice"),
        ("64 --vary train.lightgbm.num_leaves=4,8", "has no effect"),
        ("64 -S hash.seeds=1,2", "Use --vary"),
        ("64 -S train.nothing=1", "train.nothing"),
        ("64 -S other.yaml:split.seed=1", "only params.yaml"),
        ("64 -S +hsah.width=8", "Did you mean hash?"),
        ("64 --metric auc_roc", "Unknown metric 'auc_roc'"),
        ("64 --tolerance 2", "such as 0.01"),
        ("64 --jobs 0", "--jobs is 0"),
        ("64 --folds 0", "--folds is 0"),
        ("64 --scheduler=", "--scheduler is empty"),
        ("64 --scheduler tcp://127.0.0.1:port", "Check --scheduler"),
    ],
)
def test_a_mistake_is_named_before_any_fit(folder, words, named):
    with pytest.raises(SystemExit) as refusal:
        workflow.sweep(words.split())
    assert named in refusal.value.code and "\n" not in refusal.value.code and not [*folder.rglob("*.npz")]


@given(st.lists(st.tuples(st.sampled_from("abcdefghijkl"), st.sampled_from("xyz")), min_size=1), st.integers(2, 5))
def test_folds_keep_groups_together_and_leave_every_label_something_to_learn_from(rows, count):
    groups, labels = zip(*rows, strict=True)
    folds = deal(groups, labels, count, 0)
    assert len({*zip(groups, folds, strict=True)}) == len({*groups}) and folds.max() < count
    assert all({*np.array(labels)[folds != fold]} == {*labels} for fold in range(count))


def test_folds_spread_a_rare_label_evenly():
    folds = deal([*map(str, range(100))], ["rare"] * 10 + ["common"] * 90, 5, 0)
    assert np.bincount(folds[:10]).tolist() == [2] * 5


def test_it_scores_all_training_rows_unless_told_otherwise_and_never_the_test_rows(sweep):
    found = sweep("16", "65536")
    assert (found["width"], found["metric"], found["folds"], found["scored_rows"]) == (65536, "roc_auc", 3, 600)
    assert found["command"] == "dvc exp run -S hash.width=65536"
    narrow, wide, unhashed = found["runs"]
    assert (narrow["verdict"], narrow["never_predicted"], unhashed["name"]) == ("worse", ["-1"], "width-none")
    assert [row["name"] for row in found["alternatives"]] == ["frequency-16", "frequency-65536"]
    assert found["alternatives"][1]["score"] == unhashed["score"] and narrow["score"] < 0.9
    assert 118 <= sweep("16", "--folds", "1")["scored_rows"] <= 122

    write_skewed_table(TABLE, ("train", "train", "validation", "test"), 800)
    assert [sweep("16", *words)["scored_rows"] for words in ((), ("--folds", "2"))] == [200, 400]


def test_a_fit_is_reused_only_for_the_corpus_that_it_saw(sweep, folder, monkeypatch):
    original, tokenize = TABLE.read_bytes(), scoring.tokenize

    def after_an_edit(*arguments):
        TABLE.write_bytes(original.replace(b"sign", b"w1"))
        return tokenize(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(scoring, "tokenize", after_an_edit)
        first = sweep("4096", "--folds", "1")
    edited = sweep("4096", "--folds", "1")
    assert "2 fits to run" in edited["progress"] and edited["runs"][0]["score"] < first["runs"][0]["score"]
    TABLE.write_bytes(original)
    again = sweep("4096", "64", "--folds", "1")
    assert "2 fits to run, and 2 are known" in again["progress"] and again["runs"][1:] == first["runs"]
    assert sorted(os.listdir(folder)) == ["build", "params.yaml", "private"] and not [*folder.rglob("*.jsonl")]


def test_a_failed_fit_is_named_and_the_others_are_reported(sweep, monkeypatch, capsys):
    def train(tokens, vocabulary, featurizer, hashing, learner, real=fits.train):
        if hashing.width == 32:
            raise MemoryError("no room")
        return real(tokens, vocabulary, featurizer, hashing, learner)

    monkeypatch.setattr(fits, "train", train)
    with pytest.raises(SystemExit, match="error: width-32, frequency-32 failed: MemoryError: no room"):
        sweep("32", "64", "--folds", "1")
    assert json.loads(capsys.readouterr().out)["width"] == 64


def test_a_fit_that_kills_its_process_stops_no_other(tmp_path):
    with workers(None, 2, tmp_path) as run:
        outcomes = {key: (result, cause) for key, result, cause in run({"fatal": os._exit, "harmless": abs}, -3)}
    assert outcomes["harmless"] == (3, None) and "worker died" in outcomes["fatal"][1]


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C to a process group")
def test_ctrl_c_loses_no_finished_fit(sweep):
    widths = [str(width) for width in range(100, 106)]
    words = [sys.executable, "-m", "scripts.sweep", *widths, "--jobs", "2"]
    options = {"env": os.environ | {"PYTHONPATH": str(ROOT)}, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(words, start_new_session=True, **options) as first:
        finished = int(next(line for line in first.stderr if line.startswith("["))[1:].partition("/")[0])
        os.killpg(first.pid, signal.SIGINT)
        assert first.stderr.read().splitlines()[-1].startswith("Stopped") and first.wait() == 130
    assert finished <= int(re.search(r"(\d+) are known", sweep(*widths)["progress"])[1])


def test_a_cluster_without_the_project_gives_the_same_results_although_a_worker_is_killed(sweep, tmp_path):
    distributed = pytest.importorskip("distributed")
    words = ["16", "4096"]
    expected = sweep(*words)
    shutil.rmtree("build")

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    with distributed.LocalCluster(n_workers=0, **local) as cluster, distributed.Client(cluster) as client:
        worker = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--no-nanny"]
        worker += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--host", "127.0.0.1", "--nthreads", "1"]
        options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(ROOT), "PATH": ""}, "stderr": subprocess.DEVNULL}
        processes = [subprocess.Popen(worker, **options) for _ in range(2)]
        try:
            client.wait_for_workers(2)
            keep = scoring._keep

            def keep_and_kill(*arguments):
                processes[0].kill()
                keep(*arguments)

            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(scoring, "_keep", keep_and_kill)
                found = sweep(*words, "--scheduler", cluster.scheduler_address)
            assert not any(client.run(eval, "'dvc' in __import__('sys').modules").values())
        finally:
            for process in processes:
                process.kill()
                process.wait()
    assert found | {"progress": ""} == expected | {"progress": ""}
