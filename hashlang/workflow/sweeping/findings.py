"""What a sweep found, as tables, text and JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hashlang.workflow.comparing.differences import Change
from hashlang.workflow.comparing.table import Row, Table, number, shown, shown_settings, units, wrapped
from hashlang.workflow.sweeping import advice
from hashlang.workflow.sweeping.choice import ACCURACY, Choice, Point
from hashlang.workflow.sweeping.rows import FOLDS

REPORT, PLOT = Path("build/sweep.html"), Path("build/sweep.png")


def described_failures(failures: Mapping[str, str]) -> str:
    """Each cause once, after the fits that it stopped."""
    names = {cause: ", ".join(name for name in failures if failures[name] == cause) for cause in failures.values()}
    return "\n".join(f"{shown(own)} failed: {shown(cause)}" for cause, own in names.items())


@dataclass(frozen=True)
class Findings:
    choice: Choice
    failures: Mapping[str, str]  # the causes, by trial

    def _row(self, point: Point, change: Change, **names: str) -> Row:
        choice = self.choice
        recovered = "" if (found := choice.recovered(point)) is None else f"{found}/{len(choice.truth(point))}"
        return Row(names, point.score, change, point.model.size, recovered, point is choice.recommended)

    def tables(self) -> Iterator[Table]:
        """Each width against no hashing, and then any other featurizers and settings against the recommended."""
        choice, chosen = self.choice, self.choice.recommended

        def row(point: Point) -> Row:
            return self._row(point, choice.cost(point), width=str(point.trial.width or "none"), by=point.trial.by or "")

        blocks = [
            (f"{name}, against no hashing", [*map(row, sorted(points, key=lambda own: not own.trial.is_main))])
            for name, points in choice.series.items()
        ]
        yield Table(choice.metric, "recovered", blocks)
        if len(choice.rivals) > 1:
            blocks = [
                (
                    f"{own.trial.series}, " + ("recommended" if own is chosen else "against the recommended"),
                    [row(own)._replace(change=choice.against(own, chosen))],
                )
                for own in choice.rivals
            ]
            yield Table(choice.metric, "recovered", blocks)

    def legend(self) -> Iterator[str]:
        choice, chosen = self.choice, self.choice.recommended
        metric, rows = choice.metric, f"{chosen.score.counts.sum():,}"
        yield units(metric) + " The labels are skewed, so it is the default." * (
            choice.is_guarded and metric is not ACCURACY
        )
        scored = {0: f"the {rows} validation rows", 1: f"{rows} rows held out from training"}
        yield f"Scores are on {scored.get(chosen.folds, f'{rows} training rows, in {chosen.folds} folds')}."
        yield f"A model that ignores the text scores {number(metric, metric.uninformed(chosen.score.counts))}."
        yield "frequency: keeps only the most frequent features. noise: the interval includes 0."
        yield "recovered: best tokens in common with the unhashed model."

    def verdict(self) -> str:
        chosen = self.choice.recommended
        more_rows = "More rows" if chosen.folds > 1 else f"Scoring more rows, with --folds {FOLDS},"
        sentences = list(advice.reasons(self.choice, f"{more_rows} would narrow the intervals."))
        if shortcuts := shown_settings(chosen.trial.shortcuts):
            sentences.append(
                f"To save time, the fits had {shortcuts}. The command keeps your settings, as does --full."
            )
        return " ".join(sentences)

    def better_ways(self) -> list[str]:
        return [advice.better_way(self.choice, point) for point in self.choice.better_ways]

    def warnings(self) -> list[str]:
        return list(advice.warnings(self.choice))

    def as_text(self) -> str:
        paragraphs = [
            *(table.as_text() for table in self.tables()),
            wrapped([*self.legend(), *(f"warning: {warning}" for warning in self.warnings())]),
            f"Report: {REPORT.as_posix()}. Plot: {PLOT.as_posix()}",
            wrapped([self.verdict(), *self.better_ways()]),
            f"To adopt {self.choice.recommended.trial.title}:\n{self.choice.recommended.trial.command}",
        ]
        return "\n\n".join(paragraphs)

    def as_json(self) -> dict[str, Any]:
        choice, chosen = self.choice, self.choice.recommended

        def described(point: Point) -> dict[str, Any]:
            trial = point.trial
            return {
                "name": trial.name,
                "width": trial.width,
                "by": trial.by,
                "featurizer": trial.featurizer,
                "varied": trial.varied,
                **self._row(point, choice.cost(point)).as_json(choice.metric),
                "macro_f1": point.score.values["macro_f1"],
                "majority": float(choice.metric.uninformed(point.score.counts)),
                "recovered": choice.recovered(point),
                "recovered_by_frequency": choice.control(point),
                "best_tokens": len(choice.truth(point)),
                "command": trial.command,
            }

        return {
            "recommended": chosen.trial.name,
            "width": chosen.trial.width,
            "featurizer": chosen.trial.featurizer,
            "command": chosen.trial.command,
            "loses_little": choice.loses_little(chosen),
            "rule": choice.rule,
            "reason": " ".join([self.verdict(), *self.better_ways()]),
            "as_small_and_better": [point.trial.name for point in choice.better_ways],
            "metric": choice.metric.name,
            "tolerance": choice.tolerance,
            "folds": chosen.folds,
            "scored_rows": int(chosen.score.counts.sum()),
            "shortcuts": chosen.trial.shortcuts,
            "runs": [described(point) for point in choice.points if point.trial.is_main],
            "alternatives": [described(point) for point in choice.points if not point.trial.is_main],
            "failed": self.failures,
            "warnings": self.warnings(),
            "report": REPORT.as_posix(),
        }
