"""Only affected work reruns."""

import json
import signal
import subprocess
import sys

from project import ONE_MODEL, Project, stages_in
from samples import PYTHON

from hashlang import Detector
from hashlang.corpus.snippets import load_snippets

FEATURIZERS = ("word_1gram", "char_1gram")


def stages(names, featurizers=FEATURIZERS, seeds=(1, 2)):
    return {
        f"{name}@{featurizer}-{seed}" if name in ("hash", "train") else f"{name}@{featurizer}"
        for name in names.split()
        for featurizer in featurizers
        for seed in seeds
    }


def test_the_workflow_learns_and_its_model_predicts(finished_project):
    assert finished_project.json("metrics/accuracy/word_1gram.json")["word_1gram"]["ensemble_accuracy"] > 0.8
    assert Detector.load(finished_project.root / "models/word_1gram").detect(PYTHON).candidates[0].language == "Python"
    assert (finished_project.root / "metrics/confusion/word_1gram.png").read_bytes().startswith(b"\x89PNG")
    collisions = finished_project.json("metrics/collisions/word_1gram.json")["word_1gram"]
    assert 0 < collisions["buckets"] <= 512 < collisions["features"]


def test_a_new_width_reruns_from_hash_and_going_back_trains_nothing(project):
    before = project.outputs()
    project.set({"hash.width": 16})
    result = project.module("dvc", "repro")
    assert stages_in(result.stdout) == stages("hash train recover evaluate")
    assert "width 16 is too narrow to name the tokens of word_1gram" in result.stderr
    project.set({"hash.width": 512})
    assert not project.repro() & stages("hash train")
    assert project.outputs() == before


def test_one_featurizer_leaves_the_other_alone(project):
    project.set({"featurizers.char_1gram.ngram": 2})
    assert project.repro() == stages("tokenize hash train recover evaluate", ["char_1gram"])


def test_a_dropped_featurizers_metrics_go_and_a_users_files_stay(project):
    (project.root / "metrics/accuracy/notes.json").write_bytes(b"{}")
    project.append("metrics/mistakes/char_1gram.csv")
    project.set({"featurizers": ONE_MODEL["featurizers"]})
    assert project.repro() == set()
    left = {path.as_posix() for path in project.outputs() if path.parts[0] == "metrics" and path.stem != "word_1gram"}
    assert left == {"metrics/corpus.json", "metrics/accuracy/notes.json", "metrics/mistakes/char_1gram.csv"}


def test_another_seed_trains_only_that_seed_and_dropping_it_restores_the_models(project):
    before = project.outputs()
    project.set({"hash.seeds": [1, 2, 4]})
    assert project.repro() == stages("hash train recover evaluate", seeds=[4])
    project.set({"hash.seeds": [1, 2]})
    assert not project.repro() & stages("hash train")
    assert {path: data for path, data in project.outputs().items() if "-4" not in path.name} == before
    project.module("scripts.check_lock")


def test_another_method_reruns_only_recover_and_every_run_has_the_geometric_mean(project):
    by_default = project.csv("metrics/importance/word_1gram.csv")
    project.set({"recover.method": "geometric_mean", "recover.top": 1000})
    assert stages_in(project.module("scripts.repro").stdout) == stages("recover")
    scores = {row["feature"]: row["score"] for row in project.csv("metrics/importance/word_1gram.csv")}
    assert all(row["geometric_mean"] == scores[row["feature"]] for row in by_default)
    assert any(row["geometric_mean"] != row["score"] for row in by_default)


def test_an_edit_stales_only_the_stages_whose_output_it_can_change(project):
    for path in ("hashlang/web/app.py", "hashlang/errors.py"):
        project.append(path)
    assert project.stale() == set()
    project.append("hashlang/classifier/tokenizing/tokenizers.py")
    assert project.stale() == stages("tokenize recover evaluate")


def test_a_change_in_the_users_folder_reruns_what_it_affects(project):
    (project.root / "examples/corpus/Task/gcd/Python/empty.py").touch()
    assert project.repro() == {"clone", "extract"}
    (project.root / "examples/corpus/Task/gcd/Python/sizes.py").write_text(PYTHON, encoding="utf-8")
    assert stages("tokenize") <= project.repro("tokenize")


def test_a_corpus_with_crlf_comes_out_of_git_as_it_went_in(new_project, tmp_path):
    (new_project.root / "notes.csv").write_bytes(b"text,label\r\na,b\r\n")
    new_project.commit()
    new_project.run("git", "-c", "core.autocrlf=true", "clone", "-q", ".", str(tmp_path / "second"))
    for name in ("notes.csv", "stages/hash.py"):
        assert (tmp_path / "second" / name).read_bytes() == (new_project.root / name).read_bytes()


def test_side_by_side_with_other_threads_and_after_a_kill_the_outputs_are_the_same(new_project, finished_project):
    assert stages_in(new_project.module("scripts.repro", "hash@word_1gram-1").stdout) == {
        *("clone", "extract", "tokenize@word_1gram", "hash@word_1gram-1")
    }
    seeds = new_project.root / "models/word_1gram/seeds"
    # The kernel ends the process at the 1000th byte of a file, so it has no chance to tidy up.
    dying = (
        "import resource, runpy, signal; signal.signal(signal.SIGXFSZ, signal.SIG_DFL);"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000));"
        "runpy.run_module('stages.train', run_name='__main__')"
    )
    arguments = ["data/hashed/word_1gram-1.npz", seeds / "1.txt", "data/losses/word_1gram/1.json"]
    killed = subprocess.run([sys.executable, "-B", "-c", dying, *arguments], cwd=new_project.root, capture_output=True)
    assert killed.returncode == -signal.SIGXFSZ
    assert [(path.suffix, path.stat().st_size) for path in seeds.iterdir()] == [(".partial", 1000)]
    new_project.environment |= {"HASHLANG_THREADS": "3", "OMP_WAIT_POLICY": "passive"}
    new_project.module("scripts.repro", "--jobs", "3")
    assert new_project.outputs() == finished_project.outputs()
    assert new_project.stale() == set()


def test_side_by_side_a_failed_stage_fails_the_run_and_starts_no_other(project):
    project.set({"featurizers.char_1gram": {"tokenizer": "regex", "pattern": "nowhere", "ngram": 1}})
    result = project.module("scripts.repro", check=False)
    assert result.returncode == 1 and "finds no n-gram" in result.stderr
    assert stages_in(result.stdout) <= stages("tokenize hash train", ["char_1gram"])


def test_mistakes_come_most_confident_first_with_tokens_of_their_file(finished_project):
    mistakes = finished_project.csv("metrics/mistakes/char_1gram.csv")
    pairs = finished_project.csv("metrics/confusion/char_1gram.csv")
    assert 0 < len(mistakes) == min(sum(pair["actual"] != pair["predicted"] for pair in pairs), 20)
    confidences = [float(row["confidence"]) for row in mistakes]
    assert confidences == sorted(confidences, reverse=True)
    for row in mistakes:
        path = finished_project.root / "examples/corpus" / row["path"]
        assert path.parent.name == row["actual"] != row["predicted"]
        assert json.JSONDecoder().raw_decode(row["tokens"])[0] in path.read_text("utf-8")


def test_early_stopping_watches_validation_tasks_and_leaves_the_test_side_alone(project, finished_project):
    stopping = {"num_iterations": 500, "learning_rate": 0.5, "min_data_in_leaf": 5, "early_stopping_round": 3}
    project.set(ONE_MODEL | {"split.validation_share": 0.2, "train.lightgbm": stopping})
    project.repro("evaluate")
    before, after = (load_snippets(each.root / "data/snippets.jsonl") for each in (finished_project, project))
    assert [snippet.held_out for snippet in before] == [snippet.held_out for snippet in after]
    curve = [float(row["validation"]) for row in project.csv("metrics/loss/word_1gram.csv")]
    trees = (project.root / "models/word_1gram/seeds/1.txt").read_text("utf-8").count("\nTree=")
    assert len(curve) < 100 and trees / 6 == len(curve) - 3 == curve.index(min(curve)) + 1


def test_a_linear_model_with_new_settings_reruns_exactly_and_needs_only_the_base_install(project):
    featurizer = {"tokenizer": "regex", "pattern": r"([A-Za-z])+|\S", "ngram": [1, 2], "lowercase": True}
    learner = {"train.model": "linear", "train.class_weight": "balanced", "train.linear": {"idf": True}}
    project.set({"featurizers": {"mine": featurizer}, "hash": {"width": "none", "seeds": [1]}} | learner)
    assert "train.lightgbm has no effect" in project.module("dvc", "repro").stderr
    before, twin = project.outputs(), Project(project.root)
    twin.environment |= {"HASHLANG_THREADS": "3", "OMP_NUM_THREADS": "3", "OPENBLAS_NUM_THREADS": "3"}
    again = stages("tokenize hash train recover evaluate", ["mine"], [1])
    assert twin.repro("--force", "--single-item", *sorted(again)) == again
    assert twin.outputs() == before

    assert project.json("metrics/accuracy/mine.json")["mine"]["accuracy"] > 0.8
    assert len(set(project.json("metrics/collisions/mine.json")["mine"].values())) == 1
    tokens = {(row["language"], json.loads(row["feature"])) for row in twin.csv("metrics/language_tokens/mine.csv")}
    assert {("Python", "def"), ("Lua", "end"), ("Go", "func")} <= tokens
    program = (
        "import sys; sys.modules.update(dict.fromkeys('scipy lightgbm sklearn pandas pydantic ruamel'.split()));"
        "import hashlang; print(hashlang.Detector.load('models/mine').explain(sys.argv[1]).detection.candidates[0])"
    )
    assert "Python" in twin.run(sys.executable, "-c", program, PYTHON).stdout


def test_one_seed_with_the_geometric_mean_gets_a_warning(project):
    project.set({"hash.seeds": [1], "recover.method": "geometric_mean"})
    arguments = ("data/tokens/word_1gram.npz", "models/word_1gram/seeds", "word_1gram", "metrics")
    warnings = project.module("stages.recover", *arguments).stderr
    assert "one seed, the geometric mean" in warnings and "frequency_fit" in warnings
