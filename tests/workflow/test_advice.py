"""What a sweep recommends and reports, on made-up scores."""

import re
from html.parser import HTMLParser

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hashlang.classifier.scoring.metrics import METRICS
from hashlang.workflow.comparing.differences import Count, Score
from hashlang.workflow.sweeping.choice import Choice, Point
from hashlang.workflow.sweeping.findings import Findings
from hashlang.workflow.sweeping.fits import Description
from hashlang.workflow.sweeping.planning import Trial
from hashlang.workflow.sweeping.report import write_report

MARKUP = "</svg><script>$x^{$</script><img src=x>"
SKEWED = {"rare": (6, 3)}


def point(width, wrong, rows=100, series="words", by="hash", size=None, rare=(50, 50), source="a.csv", **others):
    """Of 100 groups of `rows`, with `wrong` in 10,000 mistaken by every metric but those in `others`."""
    mistakes = dict.fromkeys(METRICS, wrong) | others
    sums = {name: np.full(100, rows * (1 - count / 10_000)) for name, count in mistakes.items()}
    sums["log_loss"] = rows - sums["log_loss"]
    labels = {"common": Count((100 - rare[0]) * rows, 1), MARKUP: Count(rare[0] * rows, rare[1])}
    values = {name: float(own.sum() / (100 * rows)) for name, own in sums.items()}
    score = Score(values, [*map(str, range(100))], np.full(100, rows), sums, labels)
    tokens = [str(at) for at in range(wrong // 100, wrong // 100 + 10)]
    model = Description(
        1000 * (size or width or 10**6), tokens, ["5"], {MARKUP: [(MARKUP, True)]}, {"a": "b and 2 more"}
    )
    by, content = by if width else None, {"corpus": {"source": source}}
    return Point(Trial(series, width, by, by == "hash", {}, [f"hash.width={width}"], content), score, model, 5)


def found(points, metric=None, tolerance=None):
    return Findings(Choice.among(points, METRICS.get(metric), tolerance), {})


def advised(*arguments):
    described = found(*arguments).as_json()
    return described["width"], described["rule"]


@pytest.mark.parametrize("metric", [None, *METRICS])
def test_the_narrowest_that_clearly_loses_little_is_recommended_or_else_the_best(metric):
    wrong = {None: 500, 65536: 490, 4096: 510, 256: 550, 16: 1200}
    assert advised([point(*own) for own in wrong.items()], metric) == (256, "narrowest")
    assert advised([point(*own) for own in wrong.items()], metric, 0.1) == (16, "narrowest")
    # On a few rows every width is within noise, which shows nothing.
    assert advised([point(*own, rows=1) for own in wrong.items()], metric, 0.01) == (65536, "best")
    assert advised([point(None, 100), point(64, 900), point(16, 900)], metric) == (16, "best")
    assert advised([point(64, 500), point(16, 900)], metric) == (64, "best")


def test_a_featurizer_that_is_poor_at_any_width_does_not_win_by_losing_nothing():
    points = [point(width, 3000, series="chars") for width in (16, 4096, None)]
    findings = found([*points, point(16, 2000), point(4096, 520), point(None, 500)])
    assert findings.verdict().startswith("Recommended: width 4096 (words), the narrowest")
    assert [row.change.verdict for _, (row,) in [*findings.tables()][1].blocks] == ["worse", None]


def test_on_skewed_labels_the_default_takes_the_width_that_learns_the_rare_one():
    good = [point(65536, 650, **SKEWED, roc_auc=500), point(None, 650, **SKEWED, roc_auc=480)]
    blind = point(16, 600, rare=(6, 0), roc_auc=4000)
    assert advised([blind, *good])[0] == 65536 and advised([blind, *good], "accuracy")[0] == 16
    assert "skewed" in found([blind, *good], "accuracy").warnings()[0]
    # ROC AUC sees only the order of the answers.
    for rare, wrong, cause in [
        ((6, 0), 600, "it never predicts"),
        ((6, 9), 2000, "its accuracy is 13.50 points below"),
    ]:
        verdict = found([point(16, wrong, rare=rare, roc_auc=480), *good]).verdict()
        assert "Recommended: width 65536" in verdict and f"within 1 point, but {cause}" in verdict


def test_a_narrow_width_does_not_win_by_predicting_a_rare_label_by_accident():
    never = {"rows": 10, "rare": (6, 0)}
    points = [point(1024, 610, rows=10, rare=(6, 1), roc_auc=3550), point(262144, 600, **never, roc_auc=3470)]
    findings = found([*points, point(None, 600, **never, roc_auc=3400)])
    assert "Recommended: width 262144, the width with the best ROC AUC" in findings.verdict()
    assert "larger" not in findings.verdict() and f"never predicts {MARKUP}" in findings.warnings()[0]


def test_a_loss_of_accuracy_behind_an_equal_roc_auc_is_shown_and_named():
    widths = [point(256, 1500, **SKEWED, roc_auc=101), point(1024, 1200, **SKEWED, roc_auc=103)]
    findings = found([*widths, point(None, 1000, **SKEWED, roc_auc=100)])
    verdict = findings.verdict()
    assert "width 1024, the most accurate" in verdict and "But its accuracy is 2.00 points below" in verdict
    assert "Try a width larger than 1024" in verdict and "No width" not in verdict
    assert re.search(r"1024 +hash +98.97 .* 88.00", findings.as_text())


def test_a_tie_between_settings_is_named_and_goes_to_the_better_macro_f1():
    points = [point(width, 300, series="none", **SKEWED, roc_auc=100, macro_f1=1500) for width in (256, 1024, None)]
    balanced = {"series": "balanced", "macro_f1": 700, **SKEWED}
    points += [point(width, 450, roc_auc=auc, **balanced) for width, auc in ((256, 300), (1024, 101), (None, 101))]
    verdict = found(points).verdict()
    assert "Recommended: width 1024 (balanced)" in verdict
    assert "ties with width 1024 (none) in ROC AUC, and has the better macro F1: 93.00 against 85.00" in verdict


def test_it_says_when_hashing_does_not_pay():
    def reason(*others):
        return found([point(4096, 520), *others]).as_json()["reason"]

    assert "pay" not in reason(point(None, 500), point(4096, 400, by="frequency", size=5000))
    assert re.search("With no hashing.*hashing does not pay here.*width=none", reason(point(None, 500, size=4000)))
    assert "hash.width=1024, hash.by=frequency" in reason(point(None, 500), point(1024, 400, by="frequency"))


@st.composite
def sweeps(draw):
    wrong, rows, share = st.integers(300, 620), draw(st.sampled_from([2, 100])), draw(st.sampled_from([6, 50]))
    ways = [(None, None), *((width, by) for width in (16, 256, 4096) for by in ("hash", "frequency"))]
    return [
        point(
            *(width, draw(wrong), rows, series, by, draw(st.integers(1, 9)), (share, draw(st.integers(0, 5)))),
            **{name: draw(wrong) for name in ("roc_auc", "macro_f1")},
        )
        for series in draw(st.sampled_from([["words"], ["words"], ["words", "chars"]]))
        for width, by in ways
    ]


@given(sweeps(), st.sampled_from([None, None, "accuracy", "macro_f1", "roc_auc"]))
def test_the_advice_never_contradicts_the_table(points, metric):
    described = found(points, metric).as_json()
    reason, rows = described["reason"], [row for row in described["runs"] if row["width"]]
    chosen = next(row for row in rows if all(row[key] == described[key] for key in ("width", "featurizer")))
    own = [row for row in described["runs"] + described["alternatives"] if row["featurizer"] == chosen["featurizer"]]
    unhashed, is_alone = next(row for row in own if not row["width"]), len(rows) == 3
    close = [row for row in rows if round(row["low"], 4) >= -0.01]

    def claims(words):
        return words in reason

    assert claims(f"Recommended: width {chosen['width']}") and claims("the narrowest") == described["loses_little"]
    assert claims("the narrowest") + claims("the width with the best") + claims("the most accurate") == 1
    if claims("the width with the best"):
        assert max(round(row["score"], 4) for row in rows if row["width"] == chosen["width"]) == max(
            round(row["score"], 4) for row in rows
        )
    if is_alone:
        assert claims(f"by {100 * round(chosen['difference'], 4):+z.2f} [") and claims("No width ") == (not close)
        if claims("the narrowest"):
            assert chosen in close and claims("no other drawback") == (chosen is not close[0])
        elif close:
            assert re.search("[bB]ut (its accuracy|it never predicts)", reason)
        if claims("would narrow the intervals"):
            assert chosen["verdict"] != "worse"
        if not claims(" with hashing"):
            assert all(round(row["low"], 4) < -0.01 for row in described["alternatives"])
    if drop := re.search(r"But its accuracy is ([\d.]+)", reason):
        assert float(drop[1]) == pytest.approx(100 * (unhashed["accuracy"] - chosen["accuracy"])) and float(drop[1]) > 1
    if claims("It ties"):
        assert any(row["width"] == chosen["width"] and row["macro_f1"] < chosen["macro_f1"] for row in rows)
    better = [row for row in own if row["by"] != "hash" and round(row["score"] - chosen["score"], 4) > 0]
    assert claims("does not pay") == any(row["model_bytes"] <= chosen["model_bytes"] for row in better)


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.links, self.text = [], [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text.append(data.strip())


def test_the_report_stands_alone_and_keeps_the_users_text_as_text_and_their_paths_private(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = str(tmp_path / "secret folder" / "notes.csv")
    points = [point(width, wrong, source=source) for width, wrong in ((16, 1200), (4096, 600), (None, 500))]
    choice = Choice.among([*points, point(16, 3000, series=MARKUP, source=source)], None, None)
    write_report(Findings(choice, {"width-8": MARKUP}), f"sweep -S 'corpus.source={source}' {MARKUP}")
    html = (tmp_path / "build/sweep.html").read_text("utf-8")
    page = Page(html)
    assert page.tags.count("svg") == 2 and not {"script", "img", "link"} & {*page.tags}
    assert all(link.startswith("#") for link in page.links) and "://" not in html
    assert "secret" not in html and "corpus.source=notes.csv" in page.text
    for text in (MARKUP, "dvc exp run -S hash.width=4096", "most frequent", "b and 2 more", "3/10", "9/10"):
        assert text in page.text
