"""What a sweep found, as tables, text and JSON."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hashlang.workflow.comparing import table
from hashlang.workflow.comparing.choosing import Choice, Point
from hashlang.workflow.comparing.differences import Change
from hashlang.workflow.comparing.table import Block

REPORT, PLOT = Path("build/sweep.html"), Path("build/sweep.png")


def described_failures(failures: Mapping[str, str]) -> str:
    """Each cause once, after the experiments that it stopped."""
    causes = dict.fromkeys(failures.values())
    names = {cause: ", ".join(name for name in failures if failures[name] == cause) for cause in causes}
    return "\n".join(f"{names[cause]} failed: {table.shown(cause)}" for cause in causes)


@dataclass(frozen=True)
class Findings:
    choice: Choice
    settings: Mapping[str, Any]  # of the recommended experiment, by dotted key
    failures: Mapping[str, str]  # the causes, by experiment
    command: str

    @property
    def header(self) -> list[str]:
        return ["experiment", *table.score_header(self.choice.metric), "recovered"]

    def _row(self, point: Point, change: Change) -> list[str]:
        choice = self.choice
        recovered = "" if (found := choice.recovered(point)) is None else f"{found}/{len(choice.truth(point))}"
        cells = table.score_cells(choice.metric, choice.value(point), change, point.result.size)
        return [point.experiment, *cells, recovered]

    def costs(self) -> list[Block]:
        return [
            Block(f"{name}, against no hashing", [self._row(point, self.choice.cost(point)) for point in points])
            for name, points in self.choice.series.items()
        ]

    def rivals(self) -> tuple[list[str], list[Block]]:
        """The header and, unless there is only one, the featurizers and settings against the recommended."""
        choice, chosen = self.choice, self.choice.recommended
        rows = [[own.featurizer, *self._row(own, choice.against(own, chosen))[:-1]] for own in choice.rivals]
        title = f"At width {chosen.width}, against {chosen.series}"
        return ["featurizer", *self.header[:-1]], [Block(title, rows)] if rows else []

    def legend(self) -> Iterator[str]:
        choice, chosen = self.choice, self.choice.recommended
        metric = choice.metric
        why = " The labels are skewed, so it is the default." if choice.is_guarded and metric.name != "accuracy" else ""
        yield f"{table.units(metric)}{why}"
        yield (
            f"Scores are on {chosen.score.counts.sum():,} validation snippets, where a model that knows only the "
            f"majority label scores {table.number(metric, choice.uninformed(chosen))}."
        )
        yield "recovered: how many of the unhashed model's best tokens are among as many of this model's."

    def as_text(self) -> str:
        lines = table.text_table(self.header, self.costs())
        if (rivals := self.rivals())[1]:
            lines += ["", *table.text_table(*rivals)]
        notes = [*self.legend(), *(f"warning: {warning}" for warning in self.choice.warnings())]
        ending = [self.choice.verdict(), f"Report: {REPORT.as_posix()}. Plot: {PLOT.as_posix()}"]
        return "\n".join([*lines, "", *table.wrapped(notes), "", *table.wrapped(ending)])

    def as_json(self) -> dict[str, Any]:
        choice, chosen = self.choice, self.choice.recommended

        def described(point: Point) -> dict[str, Any]:
            return {
                "name": point.experiment,
                "width": point.width,
                "featurizer": point.featurizer,
                "varied": point.varied,
                "score": choice.value(point),
                **choice.cost(point)._asdict(),
                "majority": choice.uninformed(point),
                "never_predicted": point.score.never_predicted,
                "model_bytes": point.result.size,
                "recovered": choice.recovered(point),
                "recovered_by_frequency": choice.control(point),
                "best_tokens": len(choice.truth(point)),
            }

        return {
            "recommended": chosen.experiment,
            "featurizer": chosen.featurizer,
            "loses_little": choice.loses_little(chosen),
            "reason": choice.verdict(),
            "metric": choice.metric.name,
            "tolerance": choice.tolerance,
            "runs": [described(point) for point in choice.points],
            "failed": self.failures,
            "warnings": list(choice.warnings()),
            "report": REPORT.as_posix(),
            "command": self.command,
        }
