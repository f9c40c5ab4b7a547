"""From a checked body to a reply, within what the server's own options allow."""

from collections.abc import Iterable
from typing import Any

from hashlang.detector.detecting import Detector
from hashlang.errors import HashlangError
from hashlang.markdown.fencing import fence
from hashlang.markdown.tagging import tag
from hashlang.web.bodies import Batch, Comparison, Message, Options, Snippet

MAX_BATCH_CANDIDATES = 100_000
_TEXTS_AT_ONCE = 32  # which bounds the detector's memory when all of them are long


class Answers:
    def __init__(self, detector: Detector, options: dict[str, Any]) -> None:
        detector.check_options(**options)
        self._detector, self._defaults = detector, options
        only, exclude = options.get("only"), options.get("exclude")
        allowed = set(detector.languages) if only is None else self._resolve(only)
        self._ruled_out = set(detector.languages) - (allowed - self._resolve(exclude))
        self.allowed = [name for name in detector.languages if name not in self._ruled_out] if self._ruled_out else None

    def detect(self, body: Snippet) -> dict[str, Any]:
        return self._detector.detect(body.text, **self._options(body, "filename")).to_dict()

    def explain(self, body: Comparison) -> dict[str, Any]:
        return self._detector.explain(body.text, **self._options(body, "filename", "against")).to_dict()

    def segment(self, body: Message) -> dict[str, Any]:
        return {"segments": [each.to_dict() for each in self._detector.segment(body.text, **self._options(body))]}

    def fence(self, body: Message) -> dict[str, Any]:
        options: dict[str, Any] = self._options(body) | {"detector": self._detector}
        options.pop("top", None)
        return {"text": fence(tag(body.text, **options), **options)}

    def batch(self, body: Batch) -> dict[str, Any]:
        detector, texts, options = self._detector, body.texts, self._options(body)
        if len(texts) * min(body.top or 1, len(detector.languages)) > MAX_BATCH_CANDIDATES:
            raise HashlangError(
                f"The reply would list over {MAX_BATCH_CANDIDATES:,} candidates. Lower top, or send fewer texts."
            )
        names = [None] * len(texts) if body.filenames is None else body.filenames
        if len(names) != len(texts):
            raise HashlangError(
                f'"texts" has {len(texts)} entries and "filenames" has {len(names)}. '
                "Give null for a text without a name."
            )
        parts = (slice(start, start + _TEXTS_AT_ONCE) for start in range(0, len(texts), _TEXTS_AT_ONCE))
        found = [each for part in parts for each in detector.detect_many(texts[part], names[part], **options)]
        return {"detections": [detection.to_dict() for detection in found]}

    def _options(self, body: Options, *more: str) -> dict[str, Any]:
        given = {key: value for key in (*Options.model_fields, *more) if (value := getattr(body, key)) is not None}
        if "only" in given or "exclude" in given:
            self._detector.check_options(only=body.only, exclude=body.exclude)
            given["exclude"] = self._ruled_out | self._resolve(body.exclude)
            wanted = self._resolve(body.only) or set(self._detector.languages)
            if self.allowed and wanted <= given["exclude"]:
                raise HashlangError(
                    f"only and exclude leave none of this server's {self._detector.names.noun}s. "
                    "/api/health lists them as languages_restricted."
                )
        return self._defaults | given

    def _resolve(self, names: str | Iterable[str] | None) -> set[str]:
        listed = [names] if isinstance(names, str) else names or ()
        return {language for name in listed if (language := self._detector.names.find(name.strip()))}
