"""Drawing random windows and bags from labelled texts."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from hashlang.corpus.snippets import Snippet
from hashlang.detector.model.bags import Windows
from hashlang.detector.model.buckets import MAX_BATCH_WINDOWS, PAD, window_buckets
from hashlang.text import normalise
from hashlang.training.detector.recipe import Recipe

UNCUT = "uncut"  # the form of a snippet that is only learnt as a whole
_DRAWS_AT_ONCE = 1 << 16
_BATCH_BYTES = 16_000
_LONGEST_LINE = 700
_WINDOWS = Windows()


def draw_probabilities(snippets: Sequence[Snippet], recipe: Recipe) -> np.ndarray:
    sizes = np.array([len(snippet.text) for snippet in snippets]) ** recipe.length_power
    groups = [(snippet.label, snippet.source) for snippet in snippets]
    group_size: Counter[tuple[str, str]] = Counter()
    for group, size in zip(groups, sizes.tolist(), strict=True):
        group_size[group] += size
    group_mass = {
        group: recipe.source_weights.get(group[1], 1) * size**recipe.source_power for group, size in group_size.items()
    }
    language_mass: Counter[str] = Counter()
    for (language, _), mass in group_mass.items():
        language_mass[language] += mass
    boost = {
        language: recipe.language_weights.get(language, 1) * mass ** (recipe.language_power / recipe.source_power - 1)
        for language, mass in language_mass.items()
    }
    weights = sizes * [boost[group[0]] * group_mass[group] / group_size[group] for group in groups]
    return weights / weights.sum()


def cut_window(text: bytes, place: float, size: int, dedent: bool) -> bytes:
    """Whole lines of about `size` bytes, from `place` between 0 and 1."""
    # The range reaches past the start, because the head of a text is what people paste most.
    start = max(int(place * (len(text) + size // 2)) - size, 0)
    start = text.rfind(b"\n", max(start - _LONGEST_LINE, 0), start) + 1 or (start if start > _LONGEST_LINE else 0)
    end = text.find(b"\n", start + size, start + size + _LONGEST_LINE) + 1 or start + size + _LONGEST_LINE
    window = text[start:end]
    return normalise(window.decode(errors="ignore")).encode() if dedent else window


def window_with(syntax: re.Pattern[bytes] | None, text: bytes, place: float, size: int, dedent: bool) -> bytes:
    """The window at `place`, or the next one that shows `syntax`: a page's style sheet must not be learnt as HTML."""
    window = cut_window(text, place, size, dedent)
    if syntax is None or syntax.search(window):
        return window
    found = syntax.search(text, int(place * len(text))) or syntax.search(text)
    return cut_window(text, (found.start() + size / 2) / (len(text) + size // 2), size, dedent) if found else window


def draw_examples(
    snippets: Sequence[Snippet], probabilities: np.ndarray, count: int, recipe: Recipe, seed: int
) -> Iterator[tuple[bytes, int]]:
    """Windows and bags, each with the number of the snippet that it came from."""
    random = np.random.default_rng(seed)
    texts = [snippet.text.encode() for snippet in snippets]
    syntax = {language: re.compile(pattern.encode(), re.MULTILINE) for language, pattern in recipe.own_syntax.items()}
    for done in range(0, count, _DRAWS_AT_ONCE):
        draws = min(_DRAWS_AT_ONCE, count - done)
        chosen = random.choice(len(texts), draws, p=probabilities)
        sizes = np.exp(random.uniform(np.log(recipe.shortest), np.log(recipe.longest), draws)).astype(int)
        is_bag, dedent = (random.random(draws) < share for share in (recipe.bag_share, recipe.dedented_share))
        columns = (chosen, random.random(draws), sizes, is_bag, dedent)
        for number, place, size, whole, dedented in zip(*(column.tolist() for column in columns), strict=True):
            text, own = texts[number], syntax.get(snippets[number].label)
            whole = whole or snippets[number].form == UNCUT
            yield _WINDOWS.bag(text) if whole else window_with(own, text, place, size, dedented), number


def hashed_batches(
    examples: Iterable[tuple[bytes, int]], bits: int
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """Buckets, their bounds per example, and the examples' numbers."""
    batch: list[tuple[bytes, int]] = []
    size = 0

    def hashed() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        buckets, bounds = window_buckets([bag for bag, _ in batch], bits)
        return buckets, np.array(bounds), np.array([number for _, number in batch])

    for example in examples:
        batch.append(example)
        size += len(example[0]) + len(PAD)
        if size > _BATCH_BYTES or len(batch) == 4 * MAX_BATCH_WINDOWS:
            yield hashed()
            batch, size = [], 0
    if batch:
        yield hashed()
