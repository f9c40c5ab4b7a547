"""Giving near copies one task, so that no model is scored on what it has all but seen."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hashlang.corpus.rows import Report
from hashlang.corpus.similarity import alike, connected, template_of
from hashlang.corpus.snippets import Snippet

_LABELS_NAMED = 10
_FEWEST_OF_A_TEMPLATE = 10


class NearCopies(NamedTuple):
    texts: int = 0  # that have a near copy
    groups: int = 0
    bulky: frozenset[str] = frozenset()  # tasks that now hold over a fifth of a label's: too much to go unlearnt

    def describe(self, unit: str) -> str:
        groups = f"{self.groups:,} group{'s' * (self.groups != 1)}"
        return f"Near copies: {self.texts:,} {unit}s in {groups}, each kept on one side of the split"


def join_near_copies(snippets: list[Snippet], report: Report) -> NearCopies:
    """Changes `snippets` in place. Tasks that near copies connect form a family, which takes the first of their names.

    A family with most of a label could not be split. Its texts fill in one template, so they are compared again
    without what they have in common, and if that does not part them, each keeps its own task.
    """
    if not snippets:
        return NearCopies()
    texts = [each.text for each in snippets]
    tasks, labels = _numbered(each.task for each in snippets), _numbered(each.label for each in snippets)
    copies = alike(texts)
    family = _families(copies, tasks)
    if len(large := _templated(family, tasks, labels)):
        template = np.concatenate([template_of([texts[at] for at in np.flatnonzero(family == each)]) for each in large])
        members = np.flatnonzero(np.isin(family, large)).astype(np.int32)
        copies[members] = members[alike([texts[at] for at in members], template)] + len(texts)
        family = _families(copies, tasks)
        members_left = np.flatnonzero(np.isin(family, _templated(family, tasks, labels)))
        copies[members_left] = members_left + 2 * len(texts)
        family = _families(copies, tasks)
        names = sorted({snippets[at].label for at in members})
        report(
            f"note: most texts of {', '.join(names[:_LABELS_NAMED])}{' and more' * (len(names) > _LABELS_NAMED)} fill "
            "in one template, which is on both sides of the split. The scores hold only for texts of that template."
        )

    first_task: dict[int, str] = {}
    for at in sorted(np.flatnonzero(np.bincount(family)[family] > 1), key=lambda at: snippets[at].task):
        snippets[at] = snippets[at]._replace(task=first_task.setdefault(family[at], snippets[at].task))
    sizes = np.bincount(copies)
    joining, held, total = _holdings(family, tasks, labels)
    bulky = frozenset(first_task[each] for each in joining[held > total / 5])
    return NearCopies(int(sizes[sizes > 1].sum()), int((sizes > 1).sum()), bulky)


def _numbered(names: Iterable[str]) -> np.ndarray:
    numbers: dict[str, int] = {}
    return np.fromiter((numbers.setdefault(name, len(numbers)) for name in names), np.int32)


def _families(copies: np.ndarray, tasks: np.ndarray) -> np.ndarray:
    return connected(tasks, len(tasks) + copies, len(tasks) + copies.max() + 1)[tasks]


def _templated(family: np.ndarray, tasks: np.ndarray, labels: np.ndarray) -> np.ndarray:
    joining, held, total = _holdings(family, tasks, labels)
    return np.unique(joining[(held == total) | (held > total / 2) & (held >= _FEWEST_OF_A_TEMPLATE)])


def _holdings(family: np.ndarray, tasks: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Wherever a family joins several of one label's tasks: the family, how many those are, and how many there are."""
    count = labels.max() + np.int64(1)
    once = np.unique(tasks * count + labels, return_index=True)[1]
    pairs, held = np.unique(family[once] * count + labels[once], return_counts=True)
    pairs, held = pairs[held > 1], held[held > 1]
    return pairs // count, held, np.bincount(labels[once])[pairs % count]
