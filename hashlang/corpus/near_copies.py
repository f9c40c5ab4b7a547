"""Giving repeats and near copies one task, so that no model is scored on what it has all but seen.

Texts, tasks and labels are known here by the place of the first snippet that has them.
"""

from collections.abc import Iterable
from math import isqrt
from typing import NamedTuple

import numpy as np

from hashlang.corpus.groups import grouped
from hashlang.corpus.labels import some_of
from hashlang.corpus.rows import Report
from hashlang.corpus.similarity import alike, template_of
from hashlang.corpus.snippets import Snippet

_MANY = 10


class NearCopies(NamedTuple):
    texts: int = 0  # distinct ones that have a near copy
    groups: int = 0
    bulky: frozenset[str] = frozenset()  # tasks whose copies are over a fifth of a label: too much to go unlearnt

    def describe(self) -> str:
        groups = f"{self.groups:,} group{'s' * (self.groups != 1)}"
        return f"Near copies: {self.texts:,} texts in {groups}, each kept on one side of the split"


def join_near_copies(snippets: list[Snippet], report: Report) -> NearCopies:
    """Changes `snippets` in place. Tasks that near copies connect form a family, which takes the first one's name.

    A family with most of a label could not be split. Its texts fill in one template, so they are compared again
    without what they have in common, and if that does not part them, each keeps its own task.
    """
    if not snippets:
        return NearCopies()
    places, same = np.arange(len(snippets)), _firsts(each.text for each in snippets)
    tasks, labels = _firsts(each.task for each in snippets), _firsts(each.label for each in snippets)
    distinct, copies = np.flatnonzero(same == places), places.copy()

    def texts_at(members: np.ndarray) -> list[str]:
        return [snippets[at].text for at in members.tolist()]

    def families() -> np.ndarray:
        return grouped(len(tasks), np.column_stack([tasks[copies[same]], tasks]))[tasks]

    def in_templates(family: np.ndarray) -> np.ndarray:
        joining, held, total = _holdings(family, tasks, labels)
        return distinct[np.isin(family[distinct], joining[(held == total) | (held > total / 2) & (held >= _MANY)])]

    copies[distinct] = distinct[alike(texts_at(distinct))]
    if len(members := in_templates(family := families())):
        templates = [template_of(texts_at(members[family[members] == each])) for each in np.unique(family[members])]
        copies[members] = members[alike(texts_at(members), np.concatenate(templates))]
        unparted = in_templates(families())
        copies[unparted] = unparted
        family = families()
        report(
            f"note: most texts of {some_of({snippets[at].label for at in members})} fill in one template, which is "
            "on both sides of the split. The scores hold only for texts of that template."
        )

    _rename(snippets, tasks, family)
    sizes = np.bincount(copies[distinct])
    joining, held, total = _holdings(copies[same], places, labels)
    bulky = frozenset(snippets[at].task for at in joining[(held > total / 5) & (held >= _MANY)])
    return NearCopies(int(sizes[sizes > 1].sum()), int((sizes > 1).sum()), bulky)


def join_repeats(snippets: list[Snippet]) -> None:
    """Likewise for a user's own groups that share a text, but only so many that "thanks" does not join them all."""
    tasks, same = _firsts(each.task for each in snippets), _firsts(each.text for each in snippets)
    most = isqrt(len(np.unique(tasks)))
    family = grouped(len(tasks), np.column_stack([tasks[same], tasks]), lambda _, __, size: size <= most)[tasks]
    _rename(snippets, tasks, family)


def _firsts(names: Iterable[str]) -> np.ndarray:
    first: dict[str, int] = {}
    return np.fromiter((first.setdefault(name, at) for at, name in enumerate(names)), np.int64)


def _rename(snippets: list[Snippet], tasks: np.ndarray, family: np.ndarray) -> None:
    for at in np.flatnonzero(family != tasks).tolist():
        snippets[at] = snippets[at]._replace(task=snippets[family[at]].task)


def _holdings(whole: np.ndarray, parts: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Wherever a whole holds several of one label's parts: the whole, how many those are, and how many there are."""
    count = len(labels)
    once = np.unique(parts * count + labels, return_index=True)[1]
    pairs, held = np.unique(whole[once] * count + labels[once], return_counts=True)
    pairs, held = pairs[held > 1], held[held > 1]
    return pairs // count, held, np.bincount(labels[once])[pairs % count]
