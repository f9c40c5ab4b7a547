"""`hashlang.fence` and `hashlang.tag`, and that JavaScript's give the same texts."""

import json
import random
import re

import node
import pytest
from imports import ROOT
from markdown_samples import (
    BARE,
    BLOCKS,
    BODIES,
    CASES,
    CODES,
    FENCED,
    LEFT_ALONE,
    MESSAGE,
    PAGES,
    PIECES,
    PREFIXES,
    TAGGED,
    UNPAIRED,
)
from ruamel.yaml import YAML
from samples import GO, PROSE

import hashlang
from hashlang import HashlangError

MESSAGES = YAML(typ="safe").load((ROOT / "tests/messages.yaml").read_bytes())
# The shipped model gets these wrong. They must not reach training, so they stay until a model happens to mend them.
MISSED = ("error[E0382]", "2. Insert a row", "h2. Acceptance")
TOO_COMPLEX = [unit + MESSAGE + BARE for unit in ("> " * 250, "- " * 250, "\n" * 60_001, "```\n```\n" * 30_001)]
IN_JAVASCRIPT = """
import { readFileSync } from "node:fs";
import { Detector, fence, tag } from "hashlang";
const detector = await Detector.load();
const calls = JSON.parse(readFileSync(0, "utf8"));
const answers = calls.map(([text, options]) => [fence, tag].map((call) => call(text, { ...options, detector })));
console.log(JSON.stringify([...answers, [await fence(calls[0][0]), await tag(calls[0][0])]]));
"""


def text_of(message):
    return "\n".join(part.get("prose", part.get("code")) for part in message["parts"])


def is_fenced_rightly(message, names):
    """Each part of code is one new fence with a fitting tag, and all else is as it was."""
    pattern = []
    for part in message["parts"]:
        if "prose" in part:
            pattern.append(re.escape(part["prose"]))
            continue
        tags = "|".join(re.escape(names.describe(name)["tag"]) if name else "" for name in part["expect"])
        code = part["code"].strip("\n")
        before, _, after = part["code"].partition(code)
        fenced = f"{before} *`{{3,}}(?:{tags})\n{re.escape(code)}\n *`{{3,}}{after}"
        pattern.append(f"(?:{fenced}|{re.escape(part['code'])})" if message.get("may_stay") else fenced)
    return bool(re.fullmatch("\n".join(pattern), hashlang.fence(text_of(message))))


@pytest.mark.parametrize("message", MESSAGES, ids=lambda message: message["kind"])
def test_a_kind_of_message_that_people_post(message, shipped, request):
    is_missed = any(part in text_of(message) for part in MISSED)
    request.applymarker(pytest.mark.xfail(is_missed, reason="a known miss", strict=True))
    assert is_fenced_rightly(message, shipped.names), hashlang.fence(text_of(message))


def test_they_take_a_detector_and_its_options(either_kind):
    assert hashlang.fence(MESSAGE, detector=either_kind) == FENCED
    assert hashlang.tag(BARE, detector=either_kind, min_confidence=0.3) == TAGGED
    assert hashlang.tag(BARE, only="sql", fallback="text") == f"```text\n{GO}```\n"


@pytest.mark.parametrize("function", [hashlang.fence, hashlang.tag])
def test_a_renderer_gets_a_page_back_that_is_too_complex_to_read(function):
    assert all(function(page) == page for page in TOO_COMPLEX)


def test_a_renderer_gets_a_page_back_whose_fences_do_not_pair_up():
    assert [name for name, page in UNPAIRED.items() if hashlang.tag(page, fallback="text") != page] == []


@pytest.mark.parametrize("function", [hashlang.fence, hashlang.tag])
@pytest.mark.parametrize(
    "options", [{"fallback": "a`b"}, {"highlighter": "vim"}, {"only": "klingon"}, {"min_confidence": 7}, {"colour": 1}]
)
def test_a_bad_option_is_refused_also_without_code(function, options):
    with pytest.raises(HashlangError):
        function(PROSE, **options)


def test_javascript_gives_the_same_texts(tmp_path):
    draw = random.Random(0)
    texts = [MESSAGE + BARE, *map(text_of, MESSAGES), *UNPAIRED.values(), *LEFT_ALONE.values(), *TOO_COMPLEX]
    texts += [page.replace("@", "") for page in PAGES.values()]
    texts += [re.sub(r"(?m)^\+.*\n", "", case).replace("a;", "count += step;") for case in CASES.values()]
    for _ in range(150):
        texts.append("".join(draw.choices(BLOCKS + PIECES, k=8)))
        texts.append("".join(draw.choice(PREFIXES) + draw.choice([*BODIES, GO, BARE]) + "\n" for _ in range(6)))
        texts.append("".join(f"```{draw.choice(['', '', 'Java'])}\n{code}```\n\n" for code in draw.choices(CODES, k=4)))
    choices = [{"fallback": "text"}, {"highlighter": "prism"}, {"exclude": ["go"]}, {}]
    calls = [
        (texts[0], {}),
        *((text.replace("\n", draw.choice(["\n", "\r\n"])), draw.choice(choices)) for text in texts),
    ]

    js = node.copy_of_js(tmp_path)
    node.run("node", "scripts/build.js", cwd=js)
    found = json.loads(node.run("node", "--input-type=module", "-e", IN_JAVASCRIPT, cwd=js, stdin=json.dumps(calls)))
    for (text, options), answers in zip([*calls, calls[0]], found, strict=True):
        assert answers == [hashlang.fence(text, **options), hashlang.tag(text, **options)], (text, options)
