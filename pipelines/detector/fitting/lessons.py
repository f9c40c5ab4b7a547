"""Texts whose lines are labelled as prose or code: real posts and pages, and messages put together from parts."""

import random
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import NOT_CODE
from hashlang.detector.segmenting.blocks import find_blocks
from hashlang.detector.segmenting.lines import lines_of
from hashlang.detector.segmenting.settings import Segmenting
from hashlang.training.detector.recipe import Recipe
from hashlang.training.detector.sampling import draw_probabilities
from pipelines.detector.generating.chats import as_pasted
from pipelines.detector.generating.formulas import calculation
from pipelines.detector.generating.replies import reply
from pipelines.detector.reading.pages import without_front_matter
from pipelines.detector.reading.posts import is_short_reply, unfenced

# Lines, each with the logits by which its label speaks for code. Authors leave code unfenced, so theirs count less.
Lesson = list[tuple[str, float]]
SURE, LIKELY, UNKNOWN = 12.0, 4.0, 0.0

_FENCE_HEAD, _FENCE_TAIL = 10, 5  # the middle of a long trace teaches nothing more
_PAGE_LINES = 120
_FILE_LINES = 60
_PASTED_SHARE = 0.06
_UNFENCED_CODE = re.compile("|".join([r"(    |\t)", *Segmenting().outputs]))
_SENTENCE_END = re.compile(r"(?<=[.?!:]) ")
_CODE_SIGNS = re.compile(r"[;{}=<>$]|^\s")
_FILE_SHARE = 0.3  # of the code; messages hold what fences hold
_SHORT = 36
# How often a message has these parts: prose, a short reply, code, code wrapped in HTML, or a source file.
_SHAPES = {"pcp": 12, "pc": 4, "cp": 2, "ppp": 6, "p": 3, "c": 2, "pcpcp": 4, "ppcpp": 2}
_SHAPES |= {"r": 10, "rp": 3, "pr": 3, "rpc": 1, "pcr": 1, "f": 4, "pfp": 1, "pw": 1, "wp": 1}
_WRAPPERS = (
    ("<details>\n", "</details>"),
    ("<details>\n<summary>{}</summary>\n", "</details>"),
    ("<details><summary>{}</summary>\n", "\n</details>"),
    ("<!-- {} -->", ""),
)


def written_messages(folder: Path) -> list[str]:
    """In these files two blank lines part the messages, and fences mark their code."""
    return [each for path in sorted(folder.glob("*.md")) for each in path.read_text("utf-8").strip().split("\n\n\n")]


def lesson_of(text: str, trust: float = LIKELY) -> Lesson:
    """By the text's own fences."""
    lines, fence_of, _ = unfenced(text)
    lesson: Lesson = []
    for fence, group in groupby(zip(lines, fence_of, strict=True), lambda pair: pair[1]):
        own = [line for line, _ in group]
        if fence is None:
            lesson += [(line, UNKNOWN if trust < SURE and _UNFENCED_CODE.match(line) else -trust) for line in own]
        else:
            del own[_FENCE_HEAD:-_FENCE_TAIL]
            lesson += [(line, UNKNOWN if line.startswith(">") and not own[0].strip("> ") else trust) for line in own]
    return lesson


def comment_lesson(comment: str) -> Lesson:
    return lesson_of(comment, SURE if is_short_reply(comment) else LIKELY)


def file_lesson(text: str) -> Lesson:
    """Without the inside of long comments and strings, as that is code whatever it reads like."""
    lines, settings = lines_of(text), Segmenting()
    blocks = find_blocks(lines, [True] * len(lines), settings)
    inside = {at for first, last, _ in blocks for at in range(first + 1, last)}
    comments = {at for at, line in enumerate(lines) if line.content.startswith(tuple(settings.comments))}
    inside |= {at for at in comments if at - 1 in comments}
    kept = (line for at, line in enumerate(lines) if at not in inside)
    return [each for line in kept for each in [("", UNKNOWN)] * line.after_blank + [(line.indent + line.content, SURE)]]


def page_lessons(snippets: Sequence[Snippet]) -> Iterator[Lesson]:
    for snippet in snippets:
        if snippet.label in ("Markdown", "MDX") and snippet.form == "file":
            yield lesson_of(without_front_matter(snippet.text))[:_PAGE_LINES]


class _Pool:
    def __init__(self, snippets: Sequence[Snippet], recipe: Recipe, draw: random.Random) -> None:
        self._snippets, self._draw = snippets, draw
        shares = [_FILE_SHARE if snippet.form == "file" else 1 - _FILE_SHARE for snippet in snippets]
        self._totals = list(accumulate((draw_probabilities(snippets, recipe) * np.array(shares)).tolist()))

    def next(self) -> Snippet:
        return self._draw.choices(self._snippets, cum_weights=self._totals)[0]


class Messages:
    """Prose and code in turn, as people post them."""

    def __init__(
        self,
        snippets: Sequence[Snippet],
        written: Sequence[str],
        reports: Sequence[Lesson],
        names: Mapping[str, Any],
        recipe: Recipe,
    ) -> None:
        self._draw = draw = random.Random(recipe.seed)
        prose = [each for each in snippets if each.form == "prose"]
        code = [
            each
            for each in snippets
            if names.get(each.label, {}).get("type") != "prose" or (each.label, each.form) == (NOT_CODE, "fence")
        ]
        short_code = [each for each in code if each.form == "fence" and each.text.count("\n") < 3]
        chat = [each for each in prose if len(each.text) < _SHORT]
        commands = [each for each in short_code if each.label in ("Shell", "PowerShell")]
        self._prose, self._chat = (_Pool(own or prose, recipe, draw) for own in (prose, chat))
        self._code = [_Pool(own or code, recipe, draw) for own in (code, short_code, commands)]
        programs = [each for each in code if names.get(each.label, {}).get("type") == "programming"]
        self._files = _Pool([each for each in programs if each.form == "file"] or code, recipe, draw)
        self._words = sorted({word for each in prose for word in re.findall(r"\b[a-z]{2,9}\b", each.text[:200])})
        self._written = [lesson_of(message, SURE) for message in written]
        # What reporters say right beside their code, each wording once.
        pairs = (pair for report in reports for pair in pairwise(each for each in report if each[0].strip()))
        beside = (min(pair, key=lambda each: each[1])[0] for pair in pairs if pair[0][1] * pair[1][1] < 0)
        self._remarks = sorted({line for line in beside if len(line) < 2 * _SHORT and not _CODE_SIGNS.search(line)})

    def lessons(self, lines: int) -> Iterator[Lesson]:
        draw = self._draw
        parts = {"p": self._some_prose, "r": self._some_reply, "c": self._some_code, "f": self._some_file}
        parts["w"] = self._some_wrapped_code
        while lines > 0:
            lesson: Lesson = []
            spacing = draw.choice([0, 0.5, 0.9, 1])
            for part in draw.choices(list(_SHAPES), list(_SHAPES.values()))[0]:
                lesson += [("", UNKNOWN)] * (draw.random() < spacing)
                lesson += self._sometimes_pasted(parts[part]())
            lines -= len(lesson)
            yield lesson

    def _sometimes_pasted(self, lesson: Lesson) -> Lesson:
        if self._draw.random() >= _PASTED_SHARE:
            return lesson
        pasted = as_pasted("\n".join(line for line, _ in lesson), self._draw).split("\n")
        return list(zip(pasted, (label for _, label in lesson), strict=False))

    def _some_file(self) -> Lesson:
        """Its head or its end, where code meets prose or nothing."""
        lesson = file_lesson(self._files.next().text)
        return lesson[:_FILE_LINES] if self._draw.random() < 0.6 else lesson[-_FILE_LINES:]

    def _some_reply(self) -> Lesson:
        remark = self._draw.choice([self._prose, self._chat]).next().text
        return [(reply(self._draw, remark, self._words), -SURE)]

    def _some_wrapped_code(self) -> Lesson:
        title = " ".join(self._draw.choices(self._words, k=self._draw.randint(1, 4)))
        before, after = (
            [(line, -SURE) for line in part.format(title).split("\n")] for part in self._draw.choice(_WRAPPERS)
        )
        return before + self._some_code() + after

    def _some_code(self) -> Lesson:
        draw = self._draw
        snippet = draw.choices(self._code, [76, 12, 12])[0].next()
        lines = snippet.text.split("\n")
        size = draw.randint(3, 20)
        start = draw.randrange(len(lines)) if len(lines) > size and draw.random() < 0.6 else 0
        code = textwrap.dedent("\n".join(lines[max(start - 3, 0) :][:size])).strip("\n")
        return [(line, SURE) for line in code.split("\n")]

    def _some_prose(self) -> Lesson:
        draw = self._draw
        shares = {"written": 5 * bool(self._written), "remark": 5 * bool(self._remarks), "maths": 2, "chat": 3}
        kind = draw.choices([*shares, "paragraph"], [*shares.values(), 15])[0]
        if kind == "remark":
            return [(draw.choice(self._remarks), -LIKELY)]
        if kind == "written":
            return self._varied(draw.choice(self._written))
        text = (self._chat if kind == "chat" else self._prose).next().text
        paragraph = draw.choice([part for part in text.split("\n\n") if part.strip()])
        lines = self._as_people_type(paragraph) + (calculation(draw) if kind == "maths" else [])
        return [(line, -SURE) for line in lines]

    def _varied(self, lesson: Lesson) -> Lesson:
        """Part of it or all, with other digits and letters, so that its shape is learnt and not its words."""
        draw = self._draw
        start = draw.randrange(len(lesson)) if draw.random() < 0.4 else 0
        swapped = str.maketrans("123456789", "".join(draw.sample("123456789", 9)))
        letters = dict(zip("xynkt", draw.sample("xyzntkmpr", 5), strict=True)) if draw.random() < 0.5 else {}
        return [
            (re.sub(r"(?<![A-Za-z'])[xynkt]\b", lambda x: letters.get(x[0], x[0]), line.translate(swapped)), label)
            if label < 0
            else (line, label)
            for line, label in lesson[start:]
        ]

    def _as_people_type(self, paragraph: str) -> list[str]:
        """Whole, wrapped, a sentence or a few words, and sometimes in a hurry."""
        draw, line = self._draw, " ".join(paragraph.split())
        form = draw.choices(["whole", "wrapped", "sentence", "words"], [8, 3, 7, 1])[0]
        if form == "sentence":
            line = draw.choice(_SENTENCE_END.split(line))
        elif form == "words":
            line = " ".join(line.split()[: draw.randint(2, 5)]) + draw.choice([":", "?", "!", ".", ""])
        if draw.random() < 0.08:
            line = line.lower().rstrip(".")
        line = draw.choices(["", "  ", "> ", "- ", "* ", f"{draw.randint(1, 5)}. "], [90, 1, 3, 1, 1, 3])[0] + line
        return textwrap.wrap(line[:400], draw.randint(50, 100)) if form == "wrapped" else [line]
