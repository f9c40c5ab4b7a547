"""A choice in words: the rule that decided, and what else the user should know."""

from collections.abc import Iterator

from hashlang.workflow.comparing.differences import skew_warnings
from hashlang.workflow.comparing.table import kilobytes, number, shown_labels, shown_settings, stated
from hashlang.workflow.sweeping.choice import MACRO_F1, Choice, Point, best_of, rank


def reasons(choice: Choice, more_rows: str) -> Iterator[str]:
    """Sentences that name the recommended width, and why. `more_rows` says how to narrow the intervals."""
    chosen, metric, is_decided = choice.recommended, choice.metric, choice.rule == "narrowest"
    reference = _titled(choice, choice.reference, "the unhashed model") if choice.reference else ""
    within = f"clearly within {_tolerance(choice)}"
    # Those that the interval alone would have preferred.
    earlier = [own for own in choice.candidates if not is_decided or (own.trial.width or 0) < (chosen.trial.width or 0)]
    ruled_out = [point for point in earlier if choice.is_close(point) and choice.objection(point)]
    way = _way(choice)
    rules = {
        "narrowest": f"the narrowest{way} that is {within} of {reference}"
        + (" and has no other drawback" if ruled_out else ""),
        "best": f"the width with the best {metric.title}{way}",
        "accuracy": f"the most accurate of those with about the best {metric.title}{way}",
    }
    yield f"Recommended: {_titled(choice, chosen)}, {rules[choice.rule]}."
    if not choice.reference:
        yield "There is no unhashed model to compare it with, as that fit failed."
        return
    change = choice.against(chosen, choice.reference)
    yield f"Its {metric.title} differs from that of {reference} by {stated(metric, change)}."
    yield from _tie(choice)
    objection = choice.objection(chosen)
    if objection:
        yield f"But {objection}."
    if ruled_out and chosen not in ruled_out:
        point = ruled_out[-1]
        yield f"At {_titled(choice, point)}, {metric.title} is {within}, but {choice.objection(point)}."
    if not is_decided:
        if not ruled_out:
            yield f"No width{way} is {within} of {reference}."
        is_shown = objection or change.verdict == "worse"
        yield f"Try a width larger than {choice.candidates[-1].trial.width}." if is_shown else more_rows


def better_way(choice: Choice, point: Point) -> str:
    chosen = choice.recommended
    way = "hashing" if chosen.trial.by == "hash" else "keeping the most frequent features"
    return (
        f"With {point.trial.title}, the model is as small ({kilobytes(point.model.size)} kB against "
        f"{kilobytes(chosen.model.size)}) and scores better, by "
        f"{stated(choice.metric, choice.against(point, chosen))}, so {way} does not pay here. "
        f"To take that instead, set {shown_settings(point.trial.hashing)}."
    )


def warnings(choice: Choice) -> Iterator[str]:
    chosen = choice.recommended
    yield from skew_warnings(choice.metric, [chosen.score])
    if absent := [label for label, count in chosen.score.labels.items() if not count.snippets]:
        yield f"no scored row has the label {shown_labels(absent)}."
    for point in filter(None, (chosen, choice.unhashed(chosen))):
        if never := point.score.never_predicted:
            remedy = "train.class_weight: balanced is the usual remedy"
            yield f"with {_titled(choice, point)}, the model never predicts {shown_labels(never)}; {remedy}."
    if any(point.score.groups != chosen.score.groups for point in choice.points):
        yield "the settings are scored on different rows, so differences between them have no interval."


def _way(choice: Choice) -> str:
    """Words that keep a claim true, where the rows of the other hash.by would belie it."""
    chosen, others = choice.recommended, (point for point in choice.points if not point.trial.is_main)
    if not any(choice.is_close(own) or rank(own, choice.metric) < rank(chosen, choice.metric) for own in others):
        return ""
    return " with hashing" if chosen.trial.by == "hash" else " by frequency"


def _tie(choice: Choice) -> Iterator[str]:
    chosen = choice.recommended
    beaten = [own for own in choice.rivals if choice.ties(own, chosen) and rank(own, MACRO_F1) > rank(chosen, MACRO_F1)]
    if beaten and choice.metric is not MACRO_F1:
        rival = best_of(beaten, choice.metric)
        own, other = (number(MACRO_F1, point.score.values["macro_f1"]) for point in (chosen, rival))
        yield (
            f"It ties with {_titled(choice, rival)} in {choice.metric.title}, "
            f"and has the better macro F1: {own} against {other}."
        )


def _titled(choice: Choice, point: Point, title: str = "") -> str:
    return (title or point.trial.title) + (f" ({point.trial.series})" if len(choice.series) > 1 else "")


def _tolerance(choice: Choice) -> str:
    if choice.metric.is_loss:
        return f"{choice.tolerance:g}"
    return "1 point" if (points := f"{100 * choice.tolerance:g}") == "1" else f"{points} points"
