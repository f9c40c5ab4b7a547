"""What a sweep runs, recommends and reports. test_workflow_experiments.py has it run through DVC."""

import shutil
from html.parser import HTMLParser

import numpy as np
import pytest
from imports import ROOT

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.errors import HashlangError
from hashlang.workflow.checks import check_params
from hashlang.workflow.comparing.choosing import Choice, Point
from hashlang.workflow.comparing.findings import Findings
from hashlang.workflow.comparing.planning import plan_runs
from hashlang.workflow.comparing.report import write_report
from hashlang.workflow.comparing.runs import Count, Result, Score, Token
from hashlang.workflow.comparing.sweeping import sweep
from hashlang.workflow.project import set_params

MARKUP = "</svg><script>$x^{$</script><img src=x>"


@pytest.fixture
def plan(tmp_path, monkeypatch):
    shutil.copy(ROOT / "params.yaml", tmp_path)
    set_params(tmp_path, {"corpus.source": "."})
    monkeypatch.chdir(tmp_path)
    return lambda widths=("64",), vary=(), settings=(), full=False: plan_runs(
        widths, vary, settings, full, check_params
    )


def test_the_widths_and_no_hashing_are_crossed_with_every_value(plan):
    plans = plan(["64", "None", "1024", "64"], ["train.model=lightgbm,linear", "featurizers.word_1gram.ngram=1,[1,2]"])
    assert [own.width for own in plans] == [None] * 4 + [1024] * 4 + [64] * 4
    assert plans[-1].free_name({"width-64-model-linear-ngram-1-2"}) == "width-64-model-linear-ngram-1-2-2"
    assert plans[0].free_name(()) == "width-none-model-lightgbm-ngram-1"
    quick = {"++split.validation_share=0.1", "++hash.seeds=[1]", "++train.lightgbm.num_iterations=40"}
    assert quick <= {*plans[0].overrides} and "lightgbm" not in " ".join(plans[-1].overrides)
    assert plan(full=True, settings=["split.validation_share=0.2"])[0].overrides == [
        "split.validation_share=0.2",
        "++hash.width=none",
    ]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"widths": ["1"]}, "width cannot be 1"),
        ({"widths": ["4k"]}, "width cannot be '4k'"),
        ({"widths": ["none"]}, "at least one width"),
        ({"widths": [str(width) for width in range(2, 300)]}, "limit is 200"),
        ({"vary": ["train.model"]}, "two or more"),
        ({"vary": ["=a,b"]}, "two or more"),
        ({"vary": ["train.model=linear,linear"]}, "two or more"),
        ({"vary": ["train.model=linear,,"]}, "Cannot read train.model"),
        ({"vary": ["train.modle=linear,lightgbm"]}, "Did you mean train.model"),
        ({"vary": ["train.model=linear,forest"]}, "With train.model=forest: "),
        ({"vary": ["hash.width=8,16"]}, "sets hash.width itself"),
        ({"vary": ["split.seed=1,2"], "settings": ["split.seed=3"]}, "given twice"),
        ({"vary": ["train.lightgbm.num_leaves=4,8"], "settings": ["train.model=linear"]}, "has no effect"),
        ({"settings": ["hash.seeds=1,2"]}, "Use --vary"),
        ({"settings": ["train.nothing=1"]}, "train.nothing"),
        ({"settings": ["split.validation_share=0"]}, "has none"),
        ({"settings": ["train.lightgbm.num_leaves=0"]}, "num_leaves"),
        ({"settings": ["+train.lightgbm.eta=0.5"]}, "another name for learning_rate"),
        ({"settings": ["+hsah.width=8"]}, "Did you mean hash?"),
        ({"settings": ["+recover.metod=minimum"]}, "Did you mean recover.method?"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(plan, arguments, named):
    with pytest.raises(HashlangError) as refusal:
        plan(**arguments)
    assert named in str(refusal.value) and "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("auc_roc", None, None), "Unknown metric 'auc_roc'"),
        ((None, 2, None), "such as 0.01"),
        ((None, None, 0), "--jobs is 0"),
        ((None, None, None), "git commit"),
    ],
)
def test_so_is_a_bad_flag_or_a_project_without_a_commit(plan, arguments, named):
    with pytest.raises(HashlangError, match=named):
        sweep(plan(), *arguments, "command")


def point(width, wrong, size=100, featurizer="words", rare=(50, 50), **others):
    """Of 100 tasks, with `wrong` in 10,000 snippets mistaken by every metric but those in `others`."""
    mistakes = dict.fromkeys(METRICS, wrong) | others
    sums = {name: np.full(100, size * (1 - count / 10_000)) for name, count in mistakes.items()}
    sums["log_loss"] = size - sums["log_loss"]
    labels = {"common": Count((100 - rare[0]) * size, 1), MARKUP: Count(rare[0] * size, rare[1])}
    values = {name: own.sum() / (100 * size) for name, own in sums.items()}
    score = Score(values, [*map(str, range(100))], np.full(100, size), sums, labels)
    tokens = [f'"{at}"' for at in range(wrong // 100, wrong // 100 + 10)]
    by_label = {MARKUP: [Token(MARKUP, ambiguous=True)]}
    result = Result({"validation": score}, 1000, tokens, ['"5"', '"the"'], by_label)
    return Point(f"width-{width}-{featurizer}", width, featurizer, {"pattern": MARKUP}, result)


def recommended(points, metric=None, tolerance=None):
    choice = Choice.among(points, METRICS.get(metric), tolerance)
    return choice.recommended.experiment.removeprefix("width-"), choice.loses_little(choice.recommended)


@pytest.mark.parametrize("metric", [None, *METRICS])
def test_the_narrowest_that_is_shown_to_lose_little_is_recommended_or_else_the_best(metric):
    wrong = {None: 500, 65536: 490, 4096: 510, 256: 550, 16: 1200}
    assert recommended([point(*own) for own in wrong.items()], metric) == ("256-words", True)
    assert recommended([point(*own) for own in wrong.items()], metric, 0.1) == ("16-words", True)
    # On a few snippets every width is within noise, which shows nothing.
    assert recommended([point(*own, size=1) for own in wrong.items()], metric, 0.01) == ("65536-words", False)
    assert recommended([point(None, 100), point(64, 900), point(16, 900)], metric) == ("16-words", False)
    assert recommended([point(64, 500), point(16, 900)], metric) == ("64-words", False)


def test_a_featurizer_that_is_poor_at_any_width_does_not_win_by_losing_nothing():
    points = [point(width, 3000, featurizer="chars") for width in (16, 4096, None)]
    points += [point(16, 2000), point(4096, 520), point(None, 500)]
    assert recommended(points) == ("4096-words", True)
    findings = Findings(Choice.among(points, None, None), {}, {}, "")
    assert [row[0::5] for row in findings.rivals()[1][0].rows] == [["chars", "worse"], ["words", ""]]
    assert "Recommended: width-4096-words with words" in findings.as_text()


def test_on_skewed_labels_the_default_takes_the_width_that_learns_the_rare_one():
    blind = point(16, 600, rare=(6, 0), roc_auc=4000)
    points = [blind, point(65536, 650, rare=(6, 3), roc_auc=500), point(None, 650, rare=(6, 3), roc_auc=480)]
    assert recommended(points) == ("65536-words", True) and recommended(points, "accuracy") == ("16-words", True)
    assert [*Choice.among(points, None, None).warnings()] == [f"words of width-16-words never predicts {MARKUP}."]
    assert "skewed" in next(Choice.among(points, METRICS["accuracy"], None).warnings())
    # ROC AUC sees only the order of the answers.
    for poor in (point(16, 600, rare=(6, 0), roc_auc=480), point(16, 2000, rare=(6, 9), roc_auc=480)):
        assert recommended([poor, *points[1:]]) == ("65536-words", True)
    assert recommended([point(16, 600, rare=(6, 0), roc_auc=499), points[1]]) == ("65536-words", False)


def test_validation_with_one_label_chooses_nothing():
    with pytest.raises(HashlangError, match="fewer than two labels"):
        recommended([point(16, 600, rare=(0, 0))])


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.links, self.text = [], [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text.append(data)


def test_the_report_stands_alone_and_keeps_the_users_text_as_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    choice = Choice.among([point(16, 1200), point(4096, 600), point(None, 500)], None, None)
    findings = Findings(choice, {"corpus.source": MARKUP}, {"width-8": MARKUP}, f"python -m scripts.sweep {MARKUP}")
    write_report(findings)
    source = (tmp_path / "build/sweep.html").read_text("utf-8")
    page = Page(source)
    assert page.tags.count("svg") == 2 and not {"script", "img", "link"} & {*page.tags}
    assert all(link.startswith("#") for link in page.links) and "://" not in source
    for text in (MARKUP, findings.command, "no hashing", "majority label", "frequency control", "3/10", "9/10"):
        assert text in page.text
    described = findings.as_json()["runs"][0]
    assert (described["recovered"], described["recovered_by_frequency"], described["majority"]) == (3, 1, 0.5)
