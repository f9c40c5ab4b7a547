"""What a manifest must hold for segmenting."""

import re
from typing import Any

from hashlang.detector.results import NOT_CODE
from hashlang.detector.segmenting.settings import LINE_COLUMNS, Segmenting, lacking_in
from hashlang.manifest import StoredModel
from hashlang.rules import SHARE, SIGN, ListOf, check, invalid, number, whole


def line_columns(stored: StoredModel) -> int:
    """How many columns of weights follow those of the labels."""
    return 0 if "segmenting" not in stored.settings else len(LINE_COLUMNS) if stored.version > 2 else 1


def check_segmenting(stored: StoredModel) -> None:
    settings = stored.settings
    absent = lacking_in(stored.version)
    rules = {key: _like(default) for key, default in Segmenting._field_defaults.items() if key not in absent}
    check(settings["segmenting"], rules | {"min_confidence": SHARE, "most_per_line": number(0, 100)}, "segmenting")
    for key in ("outputs", "markups"):
        try:
            re.compile("|".join(settings["segmenting"][key]))
        except (re.error, OverflowError, RecursionError) as error:
            raise invalid(f"segmenting.{key}", f"are no regular expressions ({error})") from error
    is_prose = {settings["names"].get(name, {}).get("type") == "prose" for name in settings["languages"]}
    if NOT_CODE not in settings["languages"] or len(is_prose) < 2:
        raise invalid("segmenting", f"needs the label {NOT_CODE}, a label of the type prose, and one of another")


def _like(default: Any) -> Any:
    if isinstance(default, tuple):
        return ListOf(SIGN if isinstance(default[0], str) else (SIGN, SIGN))
    return whole(1) if isinstance(default, int) else number()
