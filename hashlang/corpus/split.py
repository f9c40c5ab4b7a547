"""Setting snippets aside for testing and validation: at random with every language on both sides, or as a user says."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import Annotated, Self

import numpy as np
from pydantic import Field, model_validator

from hashlang.corpus.snippets import Snippet, shuffle_key
from hashlang.errors import HashlangError
from hashlang.settings import BadKey, Settings, one_of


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
        """Mark the test and validation sets. `bulky` tasks are the last to be taken for either.

        A language that cannot be split is left out, unless it is `required`.
        """
        if self.by == "part":
            _check_own_split(snippets, required)
            if any(each.validation for each in snippets):
                return list(snippets)
            units_of = self._units_of((each for each in snippets if not each.held_out), ())
            test, tasks = set(), len({each.task for each in snippets})
        else:
            units_of = self._units_of(snippets, required)
            test = self._choose_test(units_of, bulky)
            units_of = self._on_both_sides(units_of, test, required)
            tasks = len(set().union(*units_of.values()))
        validation = self._choose_validation(units_of, test, tasks, bulky) if self.validation_share else set()

        def marked(snippet: Snippet) -> Snippet:
            if (unit := self._unit(snippet)) in test:
                return snippet._replace(held_out=True)
            return snippet._replace(validation=True) if unit in validation and not snippet.held_out else snippet

        return [marked(snippet) for snippet in snippets if snippet.label in units_of]

    def _unit(self, snippet: Snippet) -> str:
        return snippet.text if self.by == "snippet" else snippet.task

    def _units_of(self, snippets: Iterable[Snippet], required: Collection[str]) -> dict[str, set[str]]:
        units_of = defaultdict(set, {language: set[str]() for language in required})
        for snippet in snippets:
            units_of[snippet.label].add(self._unit(snippet))
        return units_of

    def _shuffled(self, units: Collection[str], bulky: Collection[str], salt: str = "") -> Iterator[str]:
        # In an array, millions of keys take a third of the memory.
        keys = np.fromiter((bytes([unit in bulky]) + shuffle_key(self.seed, salt + unit) for unit in units), "S16")
        return map(list(units).__getitem__, keys.argsort())

    def _choose_test(self, units_of: dict[str, set[str]], bulky: Collection[str]) -> set[str]:
        test: set[str] = set()
        decided: set[str] = set()
        # Languages share tasks, so the rarest chooses first, while it still has a choice.
        for language in sorted(units_of, key=lambda name: (len(units_of[name]), name)):
            own = units_of[language]
            quota = min(max(round(self.test_share * len(own)), 1), len(own) - 1)
            test.update(islice(self._shuffled(own - decided, bulky), max(quota - len(own & test), 0)))
            decided |= own
        return test

    def _on_both_sides(
        self, units_of: dict[str, set[str]], test: set[str], required: Collection[str]
    ) -> dict[str, set[str]]:
        usable = {language: own for language, own in units_of.items() if 0 < len(own & test) < len(own)}
        if lacking := sorted(set(required) - usable.keys()):
            raise HashlangError(
                f"{lacking[0]} has too few {self.by}s to split ({len(units_of[lacking[0]])} usable): training "
                f"and testing each need one. Add {self.by}s, or leave the language out."
            )
        if len(usable) < 2:
            raise HashlangError(f"Only {len(usable)} language(s) have the two {self.by}s that a split needs. Add more.")
        return usable

    def _choose_validation(
        self, units_of: dict[str, set[str]], test: set[str], tasks: int, bulky: Collection[str]
    ) -> set[str]:
        """Chosen after the test side, which therefore never moves. Every language keeps something to train on."""
        languages_of: dict[str, tuple[str, ...]] = {}
        for language, own in units_of.items():
            alone = (language,)  # one for all, which saves much memory on millions of rows
            for unit in own - test:
                languages_of[unit] = languages_of[unit] + alone if unit in languages_of else alone
        left = Counter(language for languages in languages_of.values() for language in languages)
        quota = max(round(self.validation_share * tasks), 1)
        chosen: set[str] = set()
        # In an order of its own, or the validation tasks would be those that another test share holds out next.
        for unit in self._shuffled(languages_of, bulky, "validation\0"):
            if len(chosen) < quota and all(left[language] > 1 for language in languages_of[unit]):
                chosen.add(unit)
                left.subtract(languages_of[unit])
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
