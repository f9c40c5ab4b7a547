"""What a manifest must hold for the detector. Checksums show that a model is whole, not that it makes sense."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from hashlang.detector.model.buckets import PAD
from hashlang.detector.model.weights import MOST_BITS
from hashlang.detector.segmenting.manifest_rules import check_segmenting, line_columns
from hashlang.manifest import StoredModel
from hashlang.rules import (
    FLAG,
    SHARE,
    SIGN,
    TEXT,
    ByName,
    ListOf,
    Maybe,
    Value,
    check_keys,
    invalid,
    matching,
    number,
    whole,
)

_MOST_BAG_BYTES = 60_000  # without the kernel, no more can be hashed at once
_TEXTS = Value("a list of texts", lambda value: isinstance(value, list) and {str} >= set(map(type, value)))
_DESCRIPTION = {
    "tag": matching(r"[^\s`]+", "one word"),
    "aliases": _TEXTS,
    "type": Maybe(TEXT),
    "parent": Maybe(Value("a text or null", lambda value: value is None or isinstance(value, str))),
    "extension": Maybe(TEXT),
    **dict.fromkeys(("interpreters", "extensions", "filenames"), Maybe(_TEXTS)),
}
# The workflow's kinds and format 1 may leave these out.
_SHARED = {
    "names": ByName(_DESCRIPTION),
    "min_confidence": SHARE,
    "reading": {
        "given_characters": whole(1),
        "characters": whole(1),
        "as_typed": FLAG,
        "binary_probe": whole(0),
        "most_control_share": SHARE,
    },
    "deciding": {"surely_prose": SHARE, "ruled_out_remainder": SHARE, "name_logit": number(0, 100)},
}
_LONG_STRINGS = {"signs": ListOf(SIGN), "name_logit": number(0, 100)}
_NAMING = {
    "relatives": FLAG,
    "remainder": number(1e-6, 1),
    "sure": SHARE,
    "usual": ByName(TEXT),
    "hosts": ListOf(TEXT),
    "host_signs": ListOf(SIGN),
}
_WINDOWS = {
    "whole_bytes": whole(1, _MOST_BAG_BYTES),
    "count": whole(2, 1000),
    "size": whole(1),
    **dict.fromkeys(("line_slack", "shortest_banner", "shortest_code"), whole(0)),
    "block_comments": ListOf((SIGN, SIGN)),
    "line_comments": ListOf(SIGN),
    "lone_signs": ListOf(SIGN),
}


def check_shared(stored: StoredModel) -> None:
    """What every kind has, in every format."""
    settings = stored.settings
    check_keys(settings, {"kind": TEXT, "languages": ListOf(TEXT, least=2)})
    languages = settings["languages"]
    if len(set(languages)) < len(languages):
        raise invalid("languages", "name one twice")
    rules = _SHARED | {"unknown": Value("one of its languages", languages.__contains__)}
    check_keys(settings, {key: Maybe(rule) for key, rule in rules.items()})
    check_keys(settings, {"long_strings": _LONG_STRINGS if stored.version == 3 else Maybe(_LONG_STRINGS)})
    check_keys(settings, {"naming": Maybe(_NAMING)})
    if "segmenting" in settings and (settings["kind"] != "linear" or stored.version == 1):
        raise invalid("manifest", "has segmenting, which its kind cannot do")


def check_linear(stored: StoredModel) -> None:
    """The table of weights is checked against `bits` where it is read."""
    settings, labels = stored.settings, len(stored.settings["languages"])
    columns = labels + line_columns(stored)
    rules = {
        "bits": whole(1, MOST_BITS),
        "columns": whole(columns, columns),
        "bias": (number(),) * labels,
        "step": number(1e-6),
        "sharpness": ListOf((number(0), number(1e-6)), least=1),
        "shebang": {"logit": number(0), "characters": whole(0)},
        "windows": _WINDOWS,
    }
    check_keys(settings, rules)
    for key in sorted(_SHARED.keys() - settings.keys()):
        raise invalid("manifest", f"lacks {key}")
    if not settings["reading"]["as_typed"]:  # or half a character would reach the encoder
        raise invalid("reading.as_typed", "is false, not true")
    if any(first[0] >= second[0] for first, second in pairwise(settings["sharpness"])):
        raise invalid("sharpness", "has sizes that do not rise")
    _check_windows(settings["windows"])
    if "segmenting" in settings:
        check_segmenting(stored)


def _check_windows(windows: Mapping[str, Any]) -> None:
    if windows["size"] > windows["whole_bytes"]:
        raise invalid("windows.size", "is larger than windows.whole_bytes")
    if windows["count"] * (windows["size"] + 2 * windows["line_slack"] + len(PAD)) > _MOST_BAG_BYTES:
        raise invalid("windows", f"add up to more than {_MOST_BAG_BYTES:,} bytes")
