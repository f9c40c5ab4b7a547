"""Seven public tables of labelled texts, and `emoji` for timing. `benchmarks/pins/` says where each comes from."""

import csv
import hashlib
import io
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from hashlang.corpus.pinned.fetch import fetch
from hashlang.corpus.pinned.pins import Pin

SEVEN = ("banking", "news", "sms", "emotion", "chinese", "thai", "hindi")
_MOST_DRAWN = 8000

Rows = Iterable[tuple[str, str]]  # of a text and its label


class Part(NamedTuple):
    texts: list[str]
    labels: list[str]


class Table(NamedTuple):
    training: Part
    test: Part


def load(name: str) -> Table:
    """One of `SEVEN`, or `emoji`."""
    pin, read = _TABLES[name]
    files = fetch(Pin.load(Path(__file__).with_name("pins") / f"{pin}.yaml"), os.environ.get("HASHLANG_MIRROR"))
    return read({path.removeprefix("datasets/"): content.decode("utf-8-sig") for path, content in files.items()})


def write_csv(path: Path, *parts: Part) -> None:
    """With the columns `text` and `label`."""
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([("text", "label"), *(row for part in parts for row in zip(*part, strict=True))])


def _part(rows: Rows) -> Part:
    return Part(*map(list, zip(*((text, label) for text, label in rows if text.strip()), strict=True)))


def _drawn(rows: Rows) -> Table:
    """The first distinct texts in the order of their SHA-256. Every fifth is for testing."""
    distinct = dict(zip(*_part(rows), strict=True)).items()
    drawn = sorted(distinct, key=lambda row: hashlib.sha256(row[0].encode()).digest())[:_MOST_DRAWN]
    return Table(_part(row for at, row in enumerate(drawn) if at % 5), _part(drawn[::5]))


def _lines(text: str) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


def _columns(content: str, text: str, label: str, delimiter: str = ",") -> Rows:
    return [(row[text], row[label]) for row in csv.DictReader(io.StringIO(content, newline=""), delimiter=delimiter)]


def _banking(files: dict[str, str]) -> Table:
    return Table(
        *(_part(_columns(files[f"banking_data/{part}.csv"], "text", "category")) for part in ("train", "test"))
    )


def _news(files: dict[str, str]) -> Table:
    rows = csv.reader(io.StringIO(files["data/ag_news_csv/test.csv"], newline=""))
    return _drawn((f"{title} {body}", label) for label, title, body in rows)


def _sms(files: dict[str, str]) -> Table:
    return _drawn((text, label) for label, _, text in (line.partition("\t") for line in _lines(files["data/sms.tsv"])))


def _tweets(task: str) -> Callable[[dict[str, str]], Table]:
    def read(files: dict[str, str]) -> Table:
        def part(name: str) -> Part:
            texts, labels = (_lines(files[f"{task}/{name}_{column}.txt"]) for column in ("text", "labels"))
            return _part(zip(texts, labels, strict=True))

        return Table(part("train"), part("test"))

    return read


def _chinese(files: dict[str, str]) -> Table:
    return _drawn(_columns(files["waimai_10k/waimai_10k.csv"], "review", "label"))


def _thai(files: dict[str, str]) -> Table:
    return _drawn((line, label) for label in ("neg", "neu", "pos") for line in _lines(files[f"{label}.txt"]))


def _hindi(files: dict[str, str]) -> Table:
    training, dev, test = (
        _columns(files[f"data/annotated/hin_Deva/{part}.tsv"], "text", "category", "\t")
        for part in ("train", "dev", "test")
    )
    return Table(_part(training), _part([*dev, *test]))


_TABLES = {
    "banking": ("banking77", _banking),
    "news": ("ag_news", _news),
    "sms": ("sms_spam", _sms),
    "emotion": ("tweeteval", _tweets("emotion")),
    "chinese": ("waimai", _chinese),
    "thai": ("wisesight", _thai),
    "hindi": ("sib200", _hindi),
    "emoji": ("tweeteval", _tweets("emoji")),
}
