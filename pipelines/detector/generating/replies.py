"""Short replies in a thread. Their mentions, numbers and hashes look like code, and each community has its own."""

import random
import re
from collections.abc import Sequence

# Small letters in braces stand for a name, a number or a hash.
_SIGNS = {
    "@{w}": 12,
    "@{w}{w}": 5,
    "@{w}-{w}": 4,
    "@{W}{W}": 3,
    "@{w}{n}": 3,
    "@{w}_{w}": 1,
    "@{w}/{w}": 1,
    "@{w}:": 2,
    "@{w},": 2,
    "<@U{H}>": 1,
    "<#C{H}|{w}>": 1,
    "#{n}": 10,
    "#{n}.": 3,
    "(#{n})": 1,
    "{w}/{w}#{n}": 2,
    "!{n}": 1,
    "{U}-{n}": 2,
    "{h}": 10,
    "{h}.": 2,
    "{h}..{h}": 1,
    "v{d}.{d}.{d}": 2,
    "{d}.{d}": 1,
    "{U}": 4,
    "/{w}": 2,
    ":{w}:": 2,
    ":{w}_{w}:": 1,
    "https://{w}.com/{w}/{w}/{n}": 2,
    "{w}.{w}": 1,
    "{w} -> {w}": 1,
    "{w} - {w}": 1,
    **dict.fromkeys(("+1", "-", "--", "->", "&", "/", "...", "?", "!", ":)", ";)", ":D", "^", "👍", "🎉"), 1),
}


def _sign(draw: random.Random, words: Sequence[str]) -> str:
    def filled(slot: re.Match[str]) -> str:
        word, digest = draw.choice(words), draw.randbytes(20).hex()
        return {
            "w": word,
            "W": word.title(),
            "U": word[:4].upper(),
            "n": str(int(10 ** draw.uniform(0.5, 5))),
            "d": str(draw.randrange(13)),
            "h": digest[: draw.choice([7, 7, 8, 10, 12, 40, 40, 40])],
            "H": digest[:8].upper(),
        }[slot[1]]

    return re.sub(r"\{(\w)\}", filled, draw.choices(list(_SIGNS), list(_SIGNS.values()))[0])


def reply(draw: random.Random, remark: str, words: Sequence[str]) -> str:
    """A few signs, alone or among the first words of `remark`. Their names are made of `words`."""
    parts = remark.split()[: draw.choice([0, 0, 1, 1, 2, 3, 5, 8])]
    for _ in range(draw.choice([1, 1, 1, 2, 3])):
        parts.insert(draw.choice([0, len(parts), draw.randint(0, len(parts))]), _sign(draw, words))
    line = " ".join(parts)
    return line.lower() if draw.random() < 0.3 else line
