"""Files of translated messages. They are mostly human words, in a format that only their punctuation tells."""

import html
import json
import re

from hashlang.detector.results import NOT_CODE
from pipelines.detector.generating.pool import Made, Pool

_CATALOG_ENTRY = re.compile(r'^msgid "(.+)"\nmsgstr "(.+)"$', re.MULTILINE)


def messages_of(pool: Pool) -> list[tuple[list[str], str]]:
    """The words of each key, and its message."""
    count, entries = pool.draw.randint(3, 14), _CATALOG_ENTRY.findall(pool.stretch(["Gettext Catalog"], 3000))
    if len(entries) < count or pool.draw.random() < 0.6:
        words = pool.text([NOT_CODE]).split() or ["yes"]
        starts = (pool.draw.randrange(len(words)) for _ in range(count))
        entries = [(pool.words(9), " ".join(words[at : at + pool.draw.randint(1, 12)])) for at in starts]
    return [
        (
            re.findall(r"[a-z]{2,}", key.lower())[-pool.draw.randint(1, 3) :] or ["label"],
            message[0].upper() + message[1:],
        )
        for key, message in entries[:count]
    ]


def translations(pool: Pool) -> Made:
    draw, messages = pool.draw, messages_of(pool)
    group, joint = messages[-1][0][0], draw.choice("._-")
    pairs = [(joint.join(words), message) for words, message in messages]
    match draw.choices(["sections", "properties", "constants", "YAML", "JSON", "XML"], [4, 2, 1, 2, 1, 1])[0]:
        case "YAML":
            quote = draw.choice(["", "", '"'])
            return "YAML", "\n".join([f"{group}:", *(f"  {key}: {quote}{text}{quote}" for key, text in pairs)])
        case "JSON":
            return "JSON", json.dumps(dict(pairs), indent=2, ensure_ascii=False)
        case "XML":
            tag = draw.choice(["string", "entry", "message", group])
            lines = [f'  <{tag} name="{key}">{html.escape(text, False)}</{tag}>' for key, text in pairs]
            return "XML", "\n".join(['<?xml version="1.0" encoding="utf-8"?>', f"<{tag}s>", *lines, f"</{tag}s>"])
        case "constants":
            lines = [f'{"_".join([group, *words]).upper()}="{text}"' for words, text in messages]
            return "INI", "\n".join([f"; {pool.words(8)}", *lines])
        case "properties":
            sign = draw.choice(["=", " = "])
            return "INI", "\n".join(f"{group}.{key}{sign}{text}" for key, text in pairs)
    sign, lines = draw.choice(["=", "=", " = "]), []
    for number, (key, text) in enumerate(pairs):
        if not number or draw.random() < 0.12:
            lines += ["", f"[{draw.choice([str.lower, str.title])(draw.choice(messages)[0][0])}]"]
        lines.append(key + sign + text)
    return "INI", "\n".join(lines)
