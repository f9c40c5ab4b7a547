"""One interface over every kind of model, which also knows when not to answer."""

import os
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress, islice
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hashlang.columns import values_of
from hashlang.detector.deciding import Deciding
from hashlang.detector.format_1.upgrading import upgrade
from hashlang.detector.loaders import open_model
from hashlang.detector.manifest_rules import check_shared
from hashlang.detector.names import Names
from hashlang.detector.naming import Labels, NameWeigher
from hashlang.detector.preparation import HEAD_BYTES, Preparation
from hashlang.detector.ranking import rank_candidates
from hashlang.detector.results import NOT_CODE, Detection, Explanation, Reason, Segment
from hashlang.detector.segmenting.segmenter import Segmenter
from hashlang.detector.spans import PIECES, UNICODE_PIECES, ranges_as_given, weigh_pieces
from hashlang.errors import HashlangError, unknown_name
from hashlang.manifest import StoredModel, read_manifest
from hashlang.text import decode

SHIPPED = Path(__file__).with_name("shipped")
MAX_SEGMENT_CHARACTERS = 2_000_000
_BATCH, _BATCH_CHARACTERS = 256, 1_000_000
_LONGEST_FILENAME = 4096
_DEFAULT_MIN_CONFIDENCE = 0.5
_OPTIONS = ("only", "exclude", "min_confidence", "top")

Source = str | bytes
Languages = str | Iterable[str] | None
Filename = str | PathLike[str] | None


class _Options(NamedTuple):
    allowed: np.ndarray | None
    min_confidence: float
    top: int


class Detector:
    """A model that names the language of a text, or gives no answer. Make one with `Detector.load`.

    It never changes, so threads can share it, and processes can be sent it.

    Attributes:
        languages: The model's labels.
        min_confidence: The probability below which it gives no answer by default.
        rejects_prose: Whether it has a label for text that is not code.
        of_code: Whether most labels are known languages, and not topics or the like.
        expects_filenames: Whether it was tuned for files' names, as the shipped model is. Only then do the
            commands and the page pass them on unasked.
    """

    # No method takes a lock or imports a module: a process that forks meanwhile would wait on that for ever.

    def __init__(self, stored: StoredModel) -> None:
        check_shared(stored)
        self._stored = stored
        if stored.version == 1:
            stored = stored._replace(settings=upgrade(stored.settings, shipped_names()))
        self._model = open_model(stored)
        self.languages: tuple[str, ...] = tuple(stored.settings["languages"])
        self.min_confidence: float = stored.settings.get("min_confidence", _DEFAULT_MIN_CONFIDENCE)
        folded = [language.casefold() for language in self.languages]
        self.rejects_prose: bool = NOT_CODE.casefold() in folded
        self._prose = folded.index(NOT_CODE.casefold()) if self.rejects_prose else None
        self._unknown = stored.settings.get("unknown")
        self._reading = Preparation(**stored.settings.get("reading", {}))
        self._deciding = Deciding(**stored.settings.get("deciding", {}))
        self._pieces = UNICODE_PIECES if stored.settings.get("unicode_pieces") else PIECES
        self.names = Names(self.languages, stored.settings.get("names") or shipped_names())
        self.of_code: bool = self.names.noun == "language"
        self.expects_filenames: bool = "long_strings" in stored.settings
        self._weigher = NameWeigher(self.names, stored.settings, self._deciding.name_logit)
        self._tag_of = dict(zip(self.languages, self.names.tags, strict=True))
        self._segmenter = Segmenter(self._model, stored) if "segmenting" in stored.settings else None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._stored,)

    @classmethod
    def load(cls, path: str | PathLike[str] | None = None) -> "Detector":
        """Open a model.

        Args:
            path: A folder that the workflow or `hashlang train` wrote. Without it, the shipped model.

        Raises:
            HashlangError: The model is missing, damaged or of a newer format.
        """
        return cls(StoredModel.load(SHIPPED if path is None else Path(path)))

    def detect(
        self,
        source: Source,
        filename: Filename = None,
        *,
        only: Languages = None,
        exclude: Languages = None,
        min_confidence: float | None = None,
        top: int = 5,
        **unknown: Any,
    ) -> Detection:
        """Name the language of one text.

        Args:
            source: The text, or a file's bytes. Only the first 512 KB are read.
            filename: The file's name or path. It weighs in, but clear content overrules it.
            only: The languages to consider, by name or alias in any letter case.
            exclude: The languages to rule out.
            min_confidence: The probability below which there is no answer. By default the model's own.
            top: How many candidates to list.

        Returns:
            The answer, whose `language` is `None` if there is none.

        Raises:
            HashlangError: An option or a language is unknown, or a value is out of range.
        """
        options = self._options(only, exclude, min_confidence, top, **unknown)
        text = self._reading.prepare(head_of(source))
        if isinstance(text, Reason):
            return _unread(text)
        return self._decide(self._probabilities([text], [filename]), options)[0]

    def detect_many(
        self, sources: Iterable[Source | None], filenames: Iterable[Filename] | None = None, **options: Any
    ) -> list[Detection]:
        """The same as `detect` on each source, only faster.

        Args:
            sources: Any iterable, or a column of Arrow, pandas or Polars. A null counts as an empty text.
            filenames: As many names, with nulls for texts that have none.
            **options: Those of `detect`.
        """
        texts = values_of(sources, "sources")
        return self._detect_many(texts, self._options(**options), filenames)

    def explain(
        self, source: Source, filename: Filename = None, *, against: str | None = None, **options: Any
    ) -> Explanation:
        """Detect, and tell how much each piece of the text speaks for the first candidate against a rival.

        Args:
            source: The text, or a file's bytes.
            filename: The file's name or path.
            against: The rival. By default the second candidate.
            **options: Those of `detect`.
        """
        checked, given = self._options(**options), head_of(source)
        chosen = [] if against is None else self.names.labels([against])
        text = self._reading.prepare(given)
        if isinstance(text, Reason):
            return Explanation(_unread(text), None, ())
        probabilities = self._probabilities([text], [filename])
        detection = self._decide(probabilities, checked)[0]
        answer = self.languages.index(detection.candidates[0].language)
        # An allowed rival goes before a likelier one that is ruled out.
        rivals = probabilities[0].copy()
        if checked.allowed is not None and checked.allowed.sum() > checked.allowed[answer]:
            rivals[~checked.allowed] = -1
        rivals[chosen] = 2
        rivals[answer] = -2
        rival = int(rivals.argmax())

        offsets = self._reading.offsets(given)
        pieces = np.array([piece.span() for piece in self._pieces.finditer(text)]).reshape(-1, 2)
        spans = weigh_pieces(given, offsets, pieces, *self._model.evidence(text, answer, rival)) if pieces.size else ()
        parts = self._model.parts_read(text).tolist() if hasattr(self._model, "parts_read") else [(0, len(text))]
        return Explanation(detection, self.languages[rival], spans, ranges_as_given(parts, offsets, len(given)))

    def segment(self, source: Source, **options: Any) -> list[Segment]:
        """Cut a text into runs of whole lines, each prose or code, and name the code's languages.

        Args:
            source: A text of at most 2,000,000 characters, or its bytes.
            **options: Those of `detect`.
        """
        checked = self._options(**options)
        # No character takes more than four bytes, so what is cut off here is refused below.
        text = _as_text(source, MAX_SEGMENT_CHARACTERS + 1, 4 * MAX_SEGMENT_CHARACTERS + 8)
        if len(text) > MAX_SEGMENT_CHARACTERS:
            raise HashlangError(f"The text has over {MAX_SEGMENT_CHARACTERS:,} characters. Segment it in parts.")
        if options.get("min_confidence") is None and self._segmenter:
            checked = checked._replace(min_confidence=self._segmenter.settings.min_confidence)
        # A model that was not trained for segmenting only names the code that the shipped one finds.
        segmenter = self._segmenter or shipped()._segmenter
        assert segmenter
        runs = segmenter.runs(text)
        found = iter(self._detect_many((text[slice(*run.content)] for run in runs if run.is_code), checked))
        segments = []
        for run in runs:
            if run.is_code:
                code = next(found)
                segments.append(Segment(run.start, run.end, "code", code.language, code.tag, code.confidence))
            else:
                segments.append(Segment(run.start, run.end, "prose", None, None, run.confidence))
        return segments

    def check_options(self, **options: Any) -> None:
        """Refuse options that `detect` would refuse, before any text is at hand.

        Raises:
            HashlangError: An option, a language or a value is unknown or out of range.
        """
        self._options(**options)

    def _options(
        self,
        only: Languages = None,
        exclude: Languages = None,
        min_confidence: float | None = None,
        top: int = 5,
        **unknown: Any,
    ) -> _Options:
        for name in unknown:
            raise unknown_name("option", name, _OPTIONS)
        if min_confidence is not None and not (isinstance(min_confidence, Real) and 0 <= min_confidence <= 1):
            raise HashlangError(f"The minimum confidence is {min_confidence!r}. Give a number from 0 to 1.")
        if not isinstance(top, int | Integral) or top < 1:
            raise HashlangError(f"top is {top!r}. Ask for a whole number of candidates, at least one.")
        allowed = None
        if only is not None or exclude is not None:
            allowed = np.full(len(self.languages), only is None)
            allowed[self.names.labels(() if only is None else only)] = True
            allowed[self.names.labels(() if exclude is None or exclude == "" else exclude)] = False
            if not allowed.any():
                raise HashlangError(f"only and exclude leave no {self.names.noun}. Allow at least one.")
        return _Options(allowed, self.min_confidence if min_confidence is None else min_confidence, top)

    def _probabilities(self, texts: list[str], filenames: Iterable[Filename]) -> np.ndarray:
        probabilities = self._model.probabilities(texts)
        rows_of: dict[Labels, list[int]] = {}
        for row, filename in enumerate(filenames):
            if filename is None:
                continue
            if not isinstance(filename, str | bytes | PathLike):
                raise HashlangError(f"filename is {filename!r}. Give a file's name or path.")
            if labels := self._weigher.labels_of(os.fsdecode(filename)[-_LONGEST_FILENAME:]):
                rows_of.setdefault(labels, []).append(row)
        for labels, rows in rows_of.items():
            named = [texts[row] for row in rows]
            probabilities[rows] = self._weigher.weigh(named, probabilities[rows], labels, self._model.probabilities)
        return probabilities

    def _detect_many(
        self, sources: Iterator[Source | None], options: _Options, filenames: Iterable[Filename] | None = None
    ) -> list[Detection]:
        names = None if filenames is None else values_of(filenames, "filenames")
        detections: list[Detection] = []
        while True:
            prepared = self._reading.prepare_many(_batch_of_heads(sources))
            own_names = [] if names is None else list(islice(names, len(prepared) or 1))
            if names is not None and len(own_names) != len(prepared):
                raise HashlangError("sources and filenames differ in length. Give None for a source without a name.")
            if not prepared:
                return detections
            is_read = [type(text) is str for text in prepared]
            texts = list(compress(prepared, is_read))
            found = self._decide(self._probabilities(texts, compress(own_names, is_read)), options) if texts else []
            decided = iter(found)
            detections += [_unread(text) if type(text) is Reason else next(decided) for text in prepared]

    def _decide(self, probabilities: np.ndarray, options: _Options) -> list[Detection]:
        if options.allowed is not None:
            probabilities = self._deciding.restrict(probabilities, options.allowed, self._prose)
        detections = []
        for candidates in rank_candidates(probabilities, self.languages, options.top):
            best, confidence = candidates[0]
            if self._prose is not None and best == self.languages[self._prose]:
                reason = Reason.PROSE if confidence >= self._deciding.surely_prose else Reason.UNSURE
                detections.append(Detection(None, confidence, candidates, reason, None))
            elif confidence < options.min_confidence or best == self._unknown:
                detections.append(Detection(None, confidence, candidates, Reason.UNSURE, None))
            else:
                detections.append(Detection(best, confidence, candidates, Reason.OK, self._tag_of[best]))
        return detections


def _batch_of_heads(sources: Iterator[Source | None]) -> list[str]:
    heads, size = [], 0
    for source in islice(sources, _BATCH):
        heads.append(head := "" if source is None else head_of(source))
        if (size := size + len(head)) > _BATCH_CHARACTERS:
            break
    return heads


def head_of(source: Source) -> str:
    """The part of `source` that is looked at, as the text that an explanation's spans refer to."""
    return _as_text(source, HEAD_BYTES, HEAD_BYTES)


def _as_text(source: Source, most_characters: int, most_bytes: int) -> str:
    if isinstance(source, str):
        return source[:most_characters]
    if isinstance(source, bytes | bytearray | memoryview):
        return decode(bytes(source[:most_bytes]))
    raise TypeError(f"Expected the text as str or bytes, not {type(source).__name__}.")


def _unread(reason: Reason) -> Detection:
    return Detection(None, 0.0, (), reason, None)


def shipped_names() -> dict[str, Any]:
    """Linguist's description of each language that the shipped model lists."""
    return read_manifest(SHIPPED)["names"]


@cache
def shipped() -> Detector:
    return Detector.load()


def detect(source: Source, filename: Filename = None, **options: Any) -> Detection:
    """Name the language of one text with the shipped model. The arguments are those of `Detector.detect`.

    >>> detect("fn main() { let mut total: u32 = 0; }").language
    'Rust'
    """
    return shipped().detect(source, filename, **options)


def segment(source: Source, **options: Any) -> list[Segment]:
    """Cut a text into prose and code with the shipped model. The arguments are those of `Detector.segment`."""
    return shipped().segment(source, **options)
