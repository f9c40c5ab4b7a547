"""Karp-Rabin hashing of a stream against one mmh3 call per n-gram."""

import io
import random

import mmh3

from benchmarks.measuring import fastest_in_turns, report
from hashlang import hash_ngrams

_DATA = random.Random(0).randbytes(4_000_000)


def compare(n: int) -> dict[str, float]:
    seconds = fastest_in_turns(
        {
            "karp_rabin": lambda: list(hash_ngrams(io.BytesIO(_DATA), n)),
            "mmh3": lambda: [mmh3.hash(_DATA[at : at + n]) for at in range(len(_DATA) - n + 1)],
        },
        rounds=3,
    )
    speeds = {f"{name}_mb_per_second": round(len(_DATA) / 1e6 / total, 1) for name, total in seconds.items()}
    return speeds | {"times_faster": round(seconds["mmh3"] / seconds["karp_rabin"], 1)}


if __name__ == "__main__":
    report("hashing", {f"{n}-grams": compare(n) for n in (2, 4, 8)})
