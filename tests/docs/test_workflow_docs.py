"""The figures of the workflow and the study in the docs, against the measurements."""

import json

import pytest
from figures import missing, percent, read_csv, read_json, results, unsaid


def test_the_accuracies():
    rows = []
    for name, lui in {"char_1gram": 87.5, "char_2gram": 93.8, "word_1gram": 93.3, "word_2gram": 91.5}.items():
        scores = read_json(f"metrics/accuracy/{name}.json")[name]
        rows.append([name, lui, *(percent(scores[key]) for key in ("accuracy", "ensemble_accuracy", "macro_f1"))])
    assert not missing("docs/method.md", rows)


@pytest.mark.parametrize("name", ["char_2gram", "word_1gram"])
def test_the_ten_best_features_by_the_geometric_mean(name):
    rows = sorted(read_csv(f"metrics/importance/{name}.csv"), key=lambda row: -float(row["geometric_mean"]))
    assert not missing("docs/method.md", [[name, "hashlang", " ".join(f"`{row['feature']}`" for row in rows[:10])]])


@pytest.mark.parametrize("language", ["Go", "Java", "Lua", "Perl"])
def test_the_readmes_tokens(language):
    rows = [row for row in read_csv("metrics/language_tokens/word_1gram.csv") if row["language"] == language]
    assert not missing("README.md", [[language, " ".join(f"`{json.loads(row['feature'])}`" for row in rows[:5])]])


def test_the_recovery_table():
    by_width = {row.pop("width"): row for row in read_csv("pipelines/study/metrics/recovery_curves.csv")}
    widths = ["64", "256", "1024", "4098", "16384"]
    rows = [[method, *(by_width[width][method] for width in widths)] for method in by_width["64"]]
    assert not missing("docs/study.md", rows)
    headlines = ("finds {frequency_fit} of the true best 100", "over seeds finds {geometric_mean} ")
    assert not unsaid("README.md", *(each.format(**by_width["1024"]) for each in headlines))


def test_the_linear_learner_and_its_peers():
    rows = [[percent(each["accuracy"]), each["seconds"]] for each in results("linear")["test"].values()]
    assert not missing("docs/method.md", rows)


def test_the_costs():
    rebuild, tables = results("rebuild"), results("large_table").values()
    rows = [[rebuild["seconds"][way], f"{ratio:.2f}"] for way, ratio in rebuild["over_fits"].items()]
    for stages in tables:
        rows.append(
            [sum(each["seconds"] for each in stages.values()), max(each["peak_mb"] for each in stages.values())]
        )
    assert not missing("docs/workflow.md", rows)
    assert not unsaid("docs/experiments.md", "{seconds:.0f} seconds".format(**results("sweep")))
