"""Generated text that is neither code nor prose: keys, digests, numbers and random letters."""

import base64
import random
import string
import textwrap
import uuid
from collections.abc import Callable, Iterator

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import NOT_CODE

NOISE = "noise"


def _letters(draw: random.Random) -> str:
    alphabet = draw.choice([string.ascii_lowercase, "asdfghjkl", "qwertyuiop", string.ascii_letters + string.digits])
    return " ".join("".join(draw.choices(alphabet, k=draw.randint(2, 12))) for _ in range(draw.randint(1, 12)))


def _syllables(draw: random.Random) -> str:
    def word() -> str:
        syllables = (draw.choice("bcdfglmnpqrstv") + draw.choice("aeiou") for _ in range(draw.randint(1, 4)))
        return "".join(syllables) + draw.choice(["", "", "m", "s", "t", "r"])

    return " ".join(word() for _ in range(draw.randint(3, 16))).capitalize() + draw.choice(".,?")


def _base64(draw: random.Random) -> str:
    size = draw.randint(12, 200)
    content = draw.choice([draw.randbytes(size), _syllables(draw).encode()])
    return textwrap.fill(base64.b64encode(content).decode(), draw.choice([64, 76, 1000]))


def _hexadecimal(draw: random.Random) -> str:
    return draw.choice([draw.randbytes(draw.choice([8, 16, 20, 32])).hex(), str(uuid.UUID(bytes=draw.randbytes(16)))])


def _numbers(draw: random.Random) -> str:
    digits = draw.choice([None, None, 2, 5])
    values = (round(draw.lognormvariate(3, 3), digits) for _ in range(draw.randint(1, 10)))
    return draw.choice([" ", "  ", "\t", ", ", ","]).join(map(str, values))


_KINDS: tuple[Callable[[random.Random], str], ...] = (_letters, _syllables, _base64, _hexadecimal, _numbers)


def noise_snippets(count: int) -> Iterator[Snippet]:
    draw = random.Random(0)
    for number in range(count):
        kind = draw.choice(_KINDS)
        text = "".join(kind(draw) + "\n" for _ in range(draw.choice([1, 1, 2, 6])))
        yield Snippet(NOT_CODE, f"{NOISE}/{number}", text, source=NOISE, form="fence")
