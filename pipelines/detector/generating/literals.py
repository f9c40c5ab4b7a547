"""Programs that are nothing but data: settings, tables of constants and translated messages."""

import json
import random
import re
from typing import Any, NamedTuple

from pipelines.detector.generating.pool import Made, Pool
from pipelines.detector.generating.translations import messages_of


class Syntax(NamedTuple):
    statements: tuple[str, ...]  # NAME and name stand for a name, and @ for the value
    keys: tuple[str, ...]  # name stands for the key as a word, and @ for it as a string
    constants: tuple[str, str, str] = ("true", "false", "null")
    mapping: str = "{}"
    sequence: str = "[]"


_JAVASCRIPT = (
    *("const name = @;", "var name = @;", "let name = @", "export const NAME = @;", "export default @;"),
    *("module.exports = @;", "window.name = @;", "name.name = @;", "name.name('name', @);", "define(@);"),
    "(function () {\nname.name['name'] = @;\n})();",
)
_SYNTAX = {
    "JavaScript": Syntax(_JAVASCRIPT, ("name: ", "name: ", "@: ")),
    "TypeScript": Syntax(
        ("export const name: Record<string, unknown> = @;", "export const NAME = @ as const;"), ("name: ",)
    ),
    "Python": Syntax(("NAME = @", "NAME = @", "name = @"), ("@: ",), ("True", "False", "None")),
    "PHP": Syntax(("<?php\n\nreturn @;", "$name = @;"), ("@ => ",), mapping="[]"),
    "Ruby": Syntax(("NAME = @.freeze",), ("@ => ", "name: "), ("true", "false", "nil")),
    "Lua": Syntax(("return @", "local name = @"), ("name = ", "[@] = "), ("true", "false", "nil"), sequence="{}"),
}
_MOST_ENTRIES = 12


def _word(text: str) -> str:
    return "_".join(re.findall(r"[A-Za-z]+", text)[:3]) or "value"


def _literal(data: Any, syntax: Syntax, draw: random.Random) -> str:
    quote, key_form, comma = draw.choice("\"'"), draw.choice(syntax.keys), draw.choice([",", ""])
    step = draw.choice(["  ", "    ", "    ", "\t"])

    def written(value: Any, indent: str) -> str:
        if isinstance(value, dict):
            keys = (key_form.replace("name", _word(key)).replace("@", written(key, "")) for key in value)
            entries, (opening, closing) = list(zip(keys, value.values(), strict=True)), tuple(syntax.mapping)
        elif isinstance(value, list):
            entries, (opening, closing) = [("", each) for each in value], tuple(syntax.sequence)
        elif isinstance(value, str):
            return quote + json.dumps(value[:120], ensure_ascii=False)[1:-1] + quote
        else:
            return dict(zip(("True", "False", "None"), syntax.constants, strict=True)).get(str(value), str(value))
        lines = [indent + step + key + written(each, indent + step) for key, each in entries[:_MOST_ENTRIES]]
        return f"{opening}\n" + ",\n".join(lines) + f"{comma}\n{indent}{closing}" if lines else opening + closing

    return written(data, "")


def _data(pool: Pool) -> Any:
    if pool.draw.random() < 0.3:
        return {"_".join(words): message for words, message in messages_of(pool)}
    try:
        return json.loads(pool.text(["JSON"]))
    except ValueError:
        return None


def assignment(pool: Pool) -> Made:
    draw = pool.draw
    (language,) = draw.choices(list(_SYNTAX), [5, 1, 5, 1, 1, 1])
    syntax, data = _SYNTAX[language], _data(pool)
    if not data or not isinstance(data, dict | list):
        return language, ""

    def named(slot: re.Match[str]) -> str:
        word = _word(pool.words(2))
        return word.upper() if slot[0] == "NAME" else word.lower()

    statement = re.sub("name|NAME", named, draw.choice(syntax.statements))
    return language, statement.replace("@", _literal(data, syntax, draw))
