"""From the text as given to the text that a model sees, and back."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hashlang.detector.model.kernel import KERNEL
from hashlang.detector.results import Reason
from hashlang.text import (
    BINARY_PROBE,
    COLOUR,
    MOST_CONTROL_SHARE,
    as_typed,
    is_binary,
    normalise,
    original_offsets,
)

HEAD_BYTES = 512 * 1024  # no more of an input is ever read
# Cut after normalising, so that line ends, encoding and indent do not move the cut.
HEAD_CHARACTERS = 64_000


class Preparation(NamedTuple):
    """The defaults serve models whose manifest has none."""

    given_characters: int = HEAD_BYTES
    characters: int = HEAD_CHARACTERS
    as_typed: bool = False
    binary_probe: int = BINARY_PROBE
    most_control_share: float = MOST_CONTROL_SHARE

    def prepare(self, given: str) -> str | Reason:
        """The text to score, or why there is none."""
        return self.prepare_many((given,))[0]

    def prepare_many(self, given: Iterable[str]) -> list[str | Reason]:
        if not KERNEL:
            return [self._verdict(normalise(self._head(text))[: self.characters]) for text in given]
        most, characters, is_typed, probe, share = self
        heads = tuple([self._head(text) if "\x1b" in text else text[:most] for text in given])  # for colour codes
        return KERNEL.normalise(heads, characters, is_typed, probe, share, Reason.EMPTY, Reason.BINARY)

    def _verdict(self, text: str) -> str | Reason:
        if not text:
            return Reason.EMPTY
        return Reason.BINARY if is_binary(text, self.binary_probe, self.most_control_share) else text

    def offsets(self, given: str) -> np.ndarray:
        """For each character of the prepared text, uncut, where it stands in `given`."""
        kept = np.ones(min(len(given), self.given_characters) + 1, bool)
        if self.as_typed:
            for code in COLOUR.finditer(given, 0, self.given_characters):
                kept[code.start() : code.end()] = False
        return np.flatnonzero(kept)[original_offsets(self._head(given))]

    def _head(self, given: str) -> str:
        head = given[: self.given_characters]
        return as_typed(head) if self.as_typed else head
