"""The figures of the classifier, the method and the study in the docs, against the measurements."""

import pytest
from figures import missing, percent, read_csv, read_json, results, unsaid


def test_the_accuracies():
    rows = []
    for name, lui in {"char_1gram": 87.5, "char_2gram": 93.8, "word_1gram": 93.3, "word_2gram": 91.5}.items():
        scores = read_json(f"metrics/accuracy/{name}.json")[name]
        rows.append([name, lui, *(percent(scores[key]) for key in ("mean_seed_accuracy", "accuracy"))])
    assert not missing("docs/method.md", rows)


@pytest.mark.parametrize("name", ["char_2gram", "word_1gram"])
def test_the_ten_best_features_by_the_geometric_mean(name):
    rows = sorted(read_csv(f"metrics/importance/{name}.csv"), key=lambda row: -float(row["geometric_mean"]))
    assert not missing("docs/method.md", [[name, "hashlang", " ".join(f"`{row['feature']}`" for row in rows[:10])]])


def test_the_recovery_table():
    by_width = {row.pop("width"): row for row in read_csv("pipelines/study/metrics/recovery_curves.csv")}
    widths = ["64", "256", "1024", "4098", "16384"]
    rows = [[method, *(by_width[width][method] for width in widths)] for method in by_width["64"]]
    assert not missing("docs/study.md", rows)


def test_the_default_classifier_and_its_peers():
    measured = results("classifier")
    rows = [
        [name, *(percent(each["accuracy"]) for each in row.values()), percent(row["hashlang"]["mean_confidence"])]
        for name, row in measured["tables"].items()
    ]
    rows += [["Mean", *map(percent, measured["mean"].values())]]
    rows += [[name, f"{each['seconds']:.1f}", percent(each["accuracy"])] for name, each in measured["emoji"].items()]
    assert not missing("docs/classifier.md", rows)
    assert not unsaid("docs/classifier.md", f"{measured['prediction_ms']} ms")


def test_the_large_tables():
    rows = [
        [size, sum(each["seconds"] for each in stages.values()), max(each["peak_mb"] for each in stages.values())]
        for size, stages in results("large_table").items()
    ]
    assert not missing("docs/classifier.md", rows)
