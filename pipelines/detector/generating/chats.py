"""What a chat, an editor or a pager does to a text on its way to the detector."""

import html
import random
import re

_TYPOGRAPHY = {"--": "—", "<<": "«", ">>": "»", "...": "…"}
_QUOTES = ("“”‘’", "“”‘’", "“”‘’", "””’’", "„“‚‘", "«»‘’")
_NUMBER_FORMS = ("{:6}\t", "{}\t", "{}. ", "{} ", "{}  ", "{:3} ", "{}: ", "{:3} | ")


def _with_entities(text: str, draw: random.Random) -> str:
    escaped = html.escape(text, quote=draw.random() < 0.3)
    return escaped.replace("&#x27;", "&#39;") if draw.random() < 0.7 else escaped


def _with_curly_quotes(text: str, draw: random.Random) -> str:
    quotes = draw.choice(_QUOTES)
    before_opening = draw.choice([r"\s(\[{", r"\s(\[{=:,"])  # editors differ in where they see a quotation begin
    for straight, opening, closing in zip("\"'", quotes[::2], quotes[1::2], strict=True):
        text = re.sub(f"(?<![^{before_opening}]){straight}", opening, text).replace(straight, closing)
    return text


def _with_dashes(text: str, draw: random.Random) -> str:
    for typed, shown in (_TYPOGRAPHY | {"--": draw.choice("——–")}).items():
        text = text.replace(typed, shown)
    return _with_curly_quotes(text, draw) if draw.random() < 0.3 else text


def _with_line_numbers(text: str, draw: random.Random) -> str:
    lines, form, first = text.splitlines(True), draw.choice(_NUMBER_FORMS), draw.choice([1, draw.randint(1, 300)])
    return "".join(form.format(at) + line for at, line in enumerate(lines, first)) if len(lines) > 2 else text


_SHARES = {_with_entities: 3, _with_curly_quotes: 3, _with_dashes: 3, _with_line_numbers: 2}


def as_pasted(text: str, draw: random.Random) -> str:
    """With HTML entities, curly quotes, dashes or line numbers, as far as the text has a place for them."""
    (change,) = draw.choices(list(_SHARES), list(_SHARES.values()))
    return change(text, draw)
