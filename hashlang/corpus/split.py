"""Setting snippets aside for testing and validation: at random with labels on both sides, or as a user says."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from hashlang.corpus.labels import some_of
from hashlang.corpus.snippets import Snippet, shuffle_key
from hashlang.errors import HashlangError
from hashlang.settings import BadKey, Settings, one_of

# Validation has an order of its own, or its tasks would be those that another test share holds out next.
_VALIDATION_SALT = "validation\0"


class Split(Settings):
    """`split` in params.yaml."""

    by: Annotated[str, one_of("unit", "task", "snippet", "part")] = "task"
    test_share: float = Field(default=0.25, gt=0, lt=1)
    validation_share: float = Field(default=0.0, ge=0, lt=1)  # of all tasks, taken from those for training
    seed: int = 0

    @model_validator(mode="after")
    def _leaves_training_data(self) -> Self:
        if self.by != "part" and self.test_share + self.validation_share >= 1:
            raise BadKey("validation_share", "and the test share leave nothing to train on. Lower one of them.")
        return self

    @property
    def may_validate(self) -> bool:
        """Whether a user's own split has validation rows shows only once it is read."""
        return self.by == "part" or self.validation_share > 0

    def apply(
        self, snippets: Sequence[Snippet], required: Collection[str] = (), bulky: Collection[str] = ()
    ) -> list[Snippet]:
        """Mark the test and validation sets, each with its share of every label. `bulky` tasks are taken last.

        A label that cannot be split is left out, unless it is `required`.
        """
        units_of = self._units_of(snippets, required)
        test = self._choose_test(units_of, bulky)
        units_of = self._on_both_sides(units_of, test, required)
        tasks = len(set().union(*units_of.values()))
        validation = self._choose_validation(units_of, test, tasks, bulky) if self.validation_share else set()
        return [self._marked(snippet, test, validation) for snippet in snippets if snippet.label in units_of]

    def apply_to_table(
        self, snippets: Sequence[Snippet], required: Collection[str] = (), bulky: Collection[str] = ()
    ) -> list[Snippet]:
        """Keep every row. A task's name alone decides its side, so old rows stay where they are as a table grows.

        Only a table so small that this leaves nothing to score is split by shares of its labels.
        """
        if self.by == "part":
            return self._complete_own_split(snippets, required)
        units_of = self._units_of(snippets, required)
        if lacking := sorted(label for label, own in units_of.items() if not own):
            raise HashlangError(f"The label {lacking[0]} has no usable row. Leave it out of corpus.languages.")
        test = self._draw(units_of, self.test_share, bulky)
        if sum(not own.isdisjoint(test) for own in units_of.values()) < 2:
            test = self._sparing_training(units_of, self._choose_test(units_of, bulky))
            self._on_both_sides(units_of, test, ())
        validation: set[str] = set()
        if self.validation_share:
            left = {label: own - test for label, own in units_of.items()}
            validation = self._draw(left, self.validation_share / (1 - self.test_share), bulky, _VALIDATION_SALT)
            validation = validation or self._choose_validation(units_of, test, 1, bulky)
        return [self._marked(snippet, test, validation) for snippet in snippets]

    def note_flaws(self, snippets: Sequence[Snippet], has_groups: bool, report: Callable[[str], None]) -> None:
        """Report what limits the scores. A user's own groups and parts are never overruled."""
        if unscored := {each.label for each in snippets} - {each.label for each in snippets if each.held_out}:
            report(f"note: with nothing in the test set, these labels are learnt but not scored: {some_of(unscored)}")
        trained = [each for each in snippets if not (each.held_out or each.validation)]
        units, texts = set(map(self._unit, trained)), {each.text for each in trained}
        if leaks := sum(self._unit(each) in units or each.text in texts for each in snippets) - len(trained):
            relation = "share a text or a group with" if has_groups else "are near copies of"
            report(f"note: {leaks:,} test or validation rows {relation} training rows, which flatters the scores.")

    def _complete_own_split(self, snippets: Sequence[Snippet], required: Collection[str]) -> list[Snippet]:
        _check_own_split(snippets, required)
        if not self.validation_share or any(each.validation for each in snippets):
            return list(snippets)
        units_of = self._units_of((each for each in snippets if not each.held_out), ())
        validation = self._choose_validation(units_of, set(), len({each.task for each in snippets}), ())
        return [self._marked(snippet, set(), validation) for snippet in snippets]

    def _marked(self, snippet: Snippet, test: set[str], validation: set[str]) -> Snippet:
        if (unit := self._unit(snippet)) in test:
            return snippet._replace(held_out=True)
        return snippet._replace(validation=True) if unit in validation and not snippet.held_out else snippet

    def _unit(self, snippet: Snippet) -> str:
        return snippet.text if self.by == "snippet" else snippet.task

    def _units_of(self, snippets: Iterable[Snippet], required: Collection[str]) -> dict[str, set[str]]:
        units_of = defaultdict(set, {label: set[str]() for label in required})
        for snippet in snippets:
            units_of[snippet.label].add(self._unit(snippet))
        return units_of

    def _shuffled(self, units: Collection[str], bulky: Collection[str], salt: str = "") -> Iterator[str]:
        # In an array, millions of keys take a third of the memory.
        keys = np.fromiter((bytes([unit in bulky]) + shuffle_key(self.seed, salt + unit) for unit in units), "S16")
        return map(list(units).__getitem__, keys.argsort())

    def _draw(self, units_of: dict[str, set[str]], share: float, bulky: Collection[str], salt: str = "") -> set[str]:
        bound = min(int(share * 2**64), 2**64 - 1).to_bytes(8)
        units = (unit for own in units_of.values() for unit in own if unit not in bulky)
        return self._sparing_training(units_of, {unit for unit in units if shuffle_key(self.seed, salt + unit) < bound})

    def _sparing_training(self, units_of: dict[str, set[str]], chosen: set[str]) -> set[str]:
        """Every label keeps something to train on."""
        return chosen - {next(self._shuffled(own, ())) for own in units_of.values() if own <= chosen}

    def _choose_test(self, units_of: dict[str, set[str]], bulky: Collection[str]) -> set[str]:
        test: set[str] = set()
        decided: set[str] = set()
        # Labels share tasks, so the rarest chooses first, while it still has a choice.
        for label in sorted(units_of, key=lambda name: (len(units_of[name]), name)):
            own = units_of[label]
            quota = min(max(round(self.test_share * len(own)), 1), len(own) - 1)
            test.update(islice(self._shuffled(own - decided, bulky), max(quota - len(own & test), 0)))
            decided |= own
        return test

    def _on_both_sides(
        self, units_of: dict[str, set[str]], test: set[str], required: Collection[str]
    ) -> dict[str, set[str]]:
        usable = {label: own for label, own in units_of.items() if 0 < len(own & test) < len(own)}
        if lacking := sorted(set(required) - usable.keys()):
            raise HashlangError(
                f"{lacking[0]} has too few {self.by}s to split ({len(units_of[lacking[0]])} usable): training "
                f"and testing each need one. Add {self.by}s, or leave the label out."
            )
        if len(usable) < 2:
            raise HashlangError(f"Only {len(usable)} label(s) have the two {self.by}s that a split needs. Add more.")
        return usable

    def _choose_validation(
        self, units_of: dict[str, set[str]], test: set[str], tasks: int, bulky: Collection[str]
    ) -> set[str]:
        """Chosen after the test side, which therefore never moves. Every label keeps something to train on."""
        labels_of: dict[str, tuple[str, ...]] = {}
        for label, own in units_of.items():
            alone = (label,)  # one for all, which saves much memory on millions of rows
            for unit in own - test:
                labels_of[unit] = labels_of[unit] + alone if unit in labels_of else alone
        left = Counter(label for labels in labels_of.values() for label in labels)
        quota = max(round(self.validation_share * tasks), 1)
        chosen: set[str] = set()
        for unit in self._shuffled(labels_of, bulky, _VALIDATION_SALT):
            if len(chosen) < quota and all(left[label] > 1 for label in labels_of[unit]):
                chosen.add(unit)
                left.subtract(labels_of[unit])
        if not chosen:
            unit = "snippet" if self.by == "snippet" else "task"
            raise HashlangError(
                f"Training needs every {unit} that is not held out, so none is left for validation. "
                f"Add {unit}s, or ask for no validation share."
            )
        return chosen


def _check_own_split(snippets: Sequence[Snippet], required: Collection[str]) -> None:
    trained = {each.label for each in snippets if not (each.held_out or each.validation)}
    for part, found in (("train", trained), ("test", any(each.held_out for each in snippets))):
        if not found:
            raise HashlangError(f"No usable row has the part {part}. Check corpus.part, or set split.by to task.")
    if lacking := sorted({*required, *(each.label for each in snippets)} - trained):
        raise HashlangError(
            f"The label {lacking[0]} has no usable row of the part train, so it cannot be learnt. "
            "Add some, or leave it out of corpus.languages."
        )
    if len(trained) < 2:
        raise HashlangError("Only one label has usable rows, and training needs two. Check the label column.")
