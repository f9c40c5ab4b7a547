"""The interval of a difference, and how `compare` shows it."""

import json

import numpy as np
import pytest
from markdown_it import MarkdownIt
from scipy.special import expit, softmax

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.workflow.comparing.comparison import Comparison
from hashlang.workflow.comparing.differences import Count, Score, change, default_metric, paired_margin
from hashlang.workflow.comparing.runs import Result, Run
from hashlang.workflow.sweeping.rows import deal

# Tasks, their mean size, how often the models disagree, how far that leans to one, and how much tasks differ in it.
CORPORA = [
    (189, 16, 0.05, 0.4, 1),
    (76, 16, 0.05, 0, 1),
    (76, 16, 0.01, 1, 1),
    (10, 6, 0.15, 0.7, 1),
    (4, 6, 0.2, 0.5, 1),
    (500, 1, 0.02, 1, 0),
    (200, 1, 0.01, 9, 0),
]
# Tasks, their mean size, the labels' shares, the two models' skill, and how much of their noise is their own.
LABELLED_CORPORA = [
    (1000, 1, [0.5, 0.5], (1, 1.4), 0.6),
    (76, 8, [0.25] * 4, (1.5, 1.7), 0.5),
    (10, 6, [1 / 3] * 3, (2, 2.5), 0.7),
    (500, 1, [0.94, 0.06], (0.3, 2), 1),
    (200, 1, [0.94, 0.06], (2, 2.5), 0.5),
    (400, 1, [0.7, 0.27, 0.03], (2, 3), 0.5),
    (200, 1, [0.5, 0.5], (4, 4.5), 0.3),
]
ACCURACY = METRICS["accuracy"]


def draw(random, tasks, size, disagreement, lean, variety):
    sizes = random.geometric(1 / size, tasks)
    disputed = random.binomial(sizes, disagreement)
    won = random.binomial(disputed, expit(lean + variety * random.normal(size=tasks)))
    return 2 * won - disputed, sizes


def covers(truth, gains, sizes, step=None):
    return abs(gains.sum() / sizes.sum() - truth) <= paired_margin(gains, sizes, step)


def assert_coverage(coverage):
    assert min(coverage) >= 0.92 and np.mean(coverage) >= 0.95, coverage
    # At the size of a real corpus it must not get there by being wide.
    assert np.mean(coverage[:2]) <= 0.975, coverage


def test_the_interval_covers_the_truth_as_often_as_it_says():
    random, coverage = np.random.default_rng(0), []
    for tasks, *kind in CORPORA:
        gains, sizes = draw(random, 200_000, *kind)
        coverage.append(np.mean([covers(gains.sum() / sizes.sum(), *draw(random, tasks, *kind)) for _ in range(1000)]))
    assert_coverage(coverage)


def draw_answers(random, metric, tasks, size, shares, skills, own):
    """The arguments of `paired_margin` for two models, each of which finds some tasks easier than others."""
    task = np.repeat(np.arange(tasks), random.geometric(1 / size, tasks))
    actual = random.choice(len(shares), len(task), p=shares)
    common, values = random.normal(size=(len(task), len(shares))), []
    for skill in skills:
        signal = np.eye(len(shares))[actual] * (skill + own * random.normal(size=tasks)[task, None] / 2)
        logits = skill * (signal + common + own * random.normal(size=common.shape)) + np.log(shares)
        values.append(np.bincount(task, metric.by_snippet(actual, softmax(logits, axis=1))))
    return values[1] - values[0], np.bincount(task), metric.step(np.unique_counts(actual).counts)


@pytest.mark.parametrize("metric", METRICS.values(), ids=METRICS)
def test_so_does_each_metrics_also_on_skewed_labels(metric):
    random, coverage = np.random.default_rng(0), []
    for tasks, size, *kind in LABELLED_CORPORA:
        gains, sizes, _ = draw_answers(random, metric, 100_000 // size, size, *kind)
        draws = (draw_answers(random, metric, tasks, size, *kind) for _ in range(300))
        coverage.append(np.mean([covers(gains.sum() / sizes.sum(), *own) for own in draws]))
    assert_coverage(coverage)


def draw_texts(random, chances, groups, size, shares):
    """Counts of words. The rows of a group have one label, and share half of their words."""
    group = np.repeat(np.arange(groups), size)
    labels = random.choice(len(shares), groups, p=shares)
    return random.poisson(chances[labels])[group] + random.poisson(chances[labels[group]]), labels[group], group


def naive_bayes(counts, labels, others, width):
    """Fitted on the words folded into `width` buckets, it gives its probabilities on `others`."""
    buckets, members = np.eye(width)[np.arange(counts.shape[1]) % width], np.eye(labels.max() + 1)[labels]
    totals = members.T @ counts @ buckets + 1
    weights = buckets @ np.log(totals / totals.sum(axis=1, keepdims=True)).T
    return softmax(others @ weights + np.log(members.mean(axis=0)), axis=1)


@pytest.mark.parametrize(
    ("groups", "size", "shares", "width", "name"),
    [
        (400, 1, [1 / 3] * 3, 12, "accuracy"),
        (100, 4, [0.5, 0.5], 36, "accuracy"),
        (400, 1, [0.85, 0.15], 24, "roc_auc"),
    ],
)
def test_and_with_folds_whose_models_share_their_training_rows(groups, size, shares, width, name):
    """The truth is the mean difference, on new rows, between the models that were really fitted."""
    random, metric, covered = np.random.default_rng(0), METRICS[name], []
    chances = random.lognormal(-2, 0.5, (len(shares), 48))
    new, new_labels, _ = draw_texts(random, chances, 2000, 1, shares)
    for seed in range(120):
        counts, labels, group = draw_texts(random, chances, groups, size, shares)
        folds, values, truths = deal(group.astype(str).tolist(), labels.tolist(), 3, seed), [], []
        for own in (48, width):
            answers, on_new = np.zeros((len(labels), len(shares))), []
            for scored in np.eye(3, dtype=bool)[folds].T:
                both = naive_bayes(counts[~scored], labels[~scored], np.r_[new, counts[scored]], own)
                answers[scored] = both[len(new) :]
                on_new.append(metric.by_snippet(new_labels, both[: len(new)]).mean())
            values.append(np.bincount(group, metric.by_snippet(labels, answers)))
            truths.append(np.mean(on_new))
        step = metric.step(np.bincount(labels))
        covered.append(covers(truths[1] - truths[0], values[1] - values[0], np.bincount(group), step))
    assert np.mean(covered) >= 0.9


def test_a_gain_within_one_task_is_noise_and_the_same_gain_across_tasks_is_not():
    assert paired_margin([20] + [0] * 39, [20] * 40) > 20 / 800 > paired_margin([1, 0] * 20, [20] * 40)


def score(right, tasks="task", labels=None, metrics=METRICS):
    names = [f"{tasks}{number}" for number in range(len(right))]
    values, sums = dict.fromkeys(metrics, np.mean(right) / 10), dict.fromkeys(metrics, np.array(right))
    return Score(values, names, np.full(len(right), 10), sums, labels or {})


def run(name, right, tasks="task", featurizer="words", labels=None, **settings):
    result = Result({"test": score(right, tasks, labels)}, 123_456_789, ["a", "b", name])
    return Run(name, {"same": 1} | settings, {featurizer: result})


def test_the_table_gives_each_verdict_and_only_the_settings_that_differ():
    runs = [
        run("first", [5] * 30, width=1),
        run("up", [7] * 30, width=2),
        run("down", [3] * 30, width=1),
        run("level", [4, 6] * 15, width=1),
        run("elsewhere", [9] * 30, tasks="other", width=1),
    ]
    table = Comparison(runs, ACCURACY).as_text()
    rows = [line.split() for line in table.splitlines() if line.startswith("words")]
    assert [row[-3] for row in rows[1:]] == ["better", "worse", "noise", "unpaired"]
    assert rows[1][2:4] == ["70.00", "+20.00"] and rows[1][-2:] == ["123,457", "2/3"]
    assert "up: width=2" in table and "same" not in table

    described = json.loads(json.dumps(Comparison(runs, ACCURACY).as_json()))
    assert described["runs"][1]["settings"] == {"width": 2} and not described["passed"]
    up = described["runs"][1]["results"][0]
    assert up["verdict"] == "better" and up["low"] < up["difference"] == pytest.approx(0.2)


def test_only_a_worse_or_stale_result_fails_and_a_higher_loss_is_worse():
    first, up, level = run("first", [5] * 30), run("up", [7] * 30), run("level", [4, 6] * 15)
    stale = Run("stale", {}, {"words": Result(not_run="hash.width changed")})
    assert not Comparison([first, up, level], ACCURACY).failure
    assert "worse" in Comparison([first, up], METRICS["log_loss"]).failure
    for runs in ([first, stale], [stale, first]):
        comparison = Comparison(runs, ACCURACY)
        assert comparison.verdicts == {None, "not run"} and "out of date" in comparison.failure
        assert "not run: words of stale, as hash.width changed." in comparison.as_text()
    assert change(ACCURACY, score([9]), score([1])).verdict == "noise"


def test_a_lower_score_on_other_snippets_fails_unless_it_is_allowed():
    first, lower, level = run("first", [5] * 30), run("lower", [4] * 30, "other"), run("level", [5] * 30, "other")
    assert "--allow-unpaired" in Comparison([first, lower], ACCURACY).failure
    assert not Comparison([first, lower], ACCURACY, True).failure and not Comparison([first, level], ACCURACY).failure


def test_a_worse_model_does_not_pass_under_another_name_or_without_a_test_set():
    first, renamed = run("first", [5] * 30), run("renamed", [3] * 30, featurizer="other")
    assert "worse" in Comparison([first, renamed], ACCURACY).failure
    two = Run("two", {}, dict.fromkeys("ab", first.results["words"]))
    for runs in ([two, renamed], [first, Run("all rows", {}, {"words": Result()})]):
        assert "no score to compare" in Comparison(runs, ACCURACY).failure and Comparison(runs, ACCURACY).as_text()


@pytest.mark.parametrize(
    ("counts", "expected"),
    [([52, 48], "accuracy"), ([40, 25, 35], "accuracy"), ([70, 30], "roc_auc"), ([48, 48, 4], "roc_auc")],
)
def test_the_default_metric_suits_the_labels_and_what_the_runs_recorded(counts, expected):
    own = score([5], labels={f"L{at}": Count(count, 1) for at, count in enumerate(counts)})
    assert default_metric([own]).name == expected
    assert default_metric([own, score([5], metrics=["accuracy"])]) is ACCURACY


def test_the_table_stays_within_100_columns():
    first = run("a" * 150, [10, 0], featurizer="f" * 80, languages=["Some language"] * 40, pattern="\x1b[2J")
    table = Comparison([first, run("b", [0, 10], featurizer="f" * 80)], ACCURACY).as_text()
    assert max(map(len, table.splitlines())) <= 100 and "\x1b" not in table


def test_markdown_has_the_table_and_keeps_the_users_text_as_text():
    text = "`<img src=x> | [a](b) @someone\n# c"
    labels = {"common": Count(290, 300), text: Count(10, 0)}
    runs = [run("main", [5] * 30, labels=labels), run("*b*", [3] * 30, featurizer="a|b", labels=labels, pattern=text)]
    tokens = MarkdownIt().enable("table").parse(Comparison(runs, ACCURACY).as_markdown())
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "code_inline"}
    plain = " ".join(child.content for child in inline if child.type == "text")
    assert "-20.00" in plain and "worse" in plain and "never predicts" in plain and "skewed" in plain
    assert "someone" not in plain and "a|b" in [child.content for child in inline]
    assert [token.type for token in tokens].count("table_open") == 2
