"""Which texts are for validation: whole repositories where a language has several, and else some of its tasks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import OTHER
from hashlang.errors import HashlangError
from pipelines.detector.reading.source import random_order

_MOST_COUNTED = 4000  # characters of one text, so that a few long files do not decide a share
_FEWEST_TEXTS = 3  # on each side: fewer would say little about a language
_FEWEST_CHARACTERS = 1500
_OVERSHOOTS = (1.5, 3)  # how far past the share repositories may go, if no smaller ones serve


def _size(snippets: Iterable[Snippet]) -> int:
    return sum(min(len(snippet.text), _MOST_COUNTED) for snippet in snippets)


def _choose(sizes: Mapping[str, int], aim: float, most: float) -> set[str]:
    """One order serves all languages, so that a repository tends to be held out as a whole."""
    chosen, total = set(), 0
    for name in sorted(sizes, key=random_order):
        if total < aim and total + sizes[name] <= most:
            chosen.add(name)
            total += sizes[name]
    return chosen


class Sides:
    """`repositories` gives each pinned source's address. Other sources are never held out whole."""

    def __init__(self, snippets: Iterable[Snippet], repositories: Mapping[str, str], share: float) -> None:
        self._repositories, self._share = repositories, share
        self.held_repositories: dict[str, set[str]] = {}
        self._held_tasks: dict[str, set[str]] = {}
        by_language = defaultdict(list)
        for snippet in snippets:
            by_language[snippet.label].append(snippet)
        for language, own in by_language.items():
            if language != OTHER and (held := self._by_repository(own)):
                self.held_repositories[language] = held
            else:
                self._held_tasks[language] = self._by_task(language, own)

    def is_validation(self, language: str, task: str) -> bool:
        if language in self.held_repositories:
            return self._repositories.get(task.partition("/")[0]) in self.held_repositories[language]
        return _unit(language, task) in self._held_tasks.get(language, ())

    def _by_repository(self, own: Sequence[Snippet]) -> set[str]:
        groups = defaultdict(list)
        for snippet in own:
            groups[self._repositories.get(snippet.source, "")].append(snippet)
        sizes = {name: _size(group) for name, group in groups.items()}
        main, aim = max(sizes, key=sizes.__getitem__), self._share * sum(sizes.values())
        candidates = {name: size for name, size in sizes.items() if name not in (main, "")}
        for overshoot in _OVERSHOOTS:
            chosen = _choose(candidates, aim, overshoot * aim)
            held = [snippet for name in chosen for snippet in groups[name]]
            if min(len(held), len(own) - len(held)) >= _FEWEST_TEXTS and _size(held) >= _FEWEST_CHARACTERS:
                return chosen
        return set()

    def _by_task(self, language: str, own: Sequence[Snippet]) -> set[str]:
        sizes: Counter[str] = Counter()
        for snippet in own:
            sizes[_unit(language, snippet.task)] += _size([snippet])
        if len(sizes) < 2 and language != OTHER:
            raise HashlangError(
                f"{language} has texts of one task only, and training and validation each need one. "
                "Add a source or samples for it, or remove it from detector.data.languages."
            )
        aim = self._share * sizes.total()
        return _choose(sizes, aim, 2 * aim) or {min(sizes, key=sizes.__getitem__)}


def _unit(language: str, task: str) -> str:
    """Other is split by its real labels: validation should show how a language fares that was never seen."""
    return task.partition("/")[0] if language == OTHER else task
