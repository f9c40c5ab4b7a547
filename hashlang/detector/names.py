"""What a model's languages are called: their aliases, their Markdown tags and their files' names."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hashlang.errors import unknown_name
from hashlang.text import name_key


class Names:
    def __init__(self, languages: Sequence[str], described: Mapping[str, Mapping[str, Any]]) -> None:
        """`described` has Linguist's languages. A label such as `py` or `PYTHON` takes its language's description."""
        linguist_name = _by_alias(described)
        self._own = {label: described.get(linguist_name.get(label.casefold(), ""), {}) for label in languages}
        # A tag is written into users' Markdown, so it is one plain word whatever the label was.
        self.tags = [own.get("tag") or re.sub(r"[^\w+#.-]+", "-", label.lower()) for label, own in self._own.items()]
        self.aliases = [own.get("aliases", []) for own in self._own.values()]
        self._languages = list(languages)
        label_of = {linguist_name.get(label.casefold()): label for label in languages}
        self._by_alias = {alias: label_of[name] for alias, name in linguist_name.items() if name in label_of}
        self._by_alias |= {name_key(label): label for label in languages}
        # One topic may be called Go. Every label gets a tag, but only a known language has files.
        known = sum(bool(own.get("extensions") or own.get("filenames")) for own in self._own.values())
        self.noun = "language" if 2 * known > len(languages) else "label"
        self._by_file = [self._labels_by(key) for key in ("filenames", "extensions")]

    def find(self, name: str) -> str | None:
        """The language that is called `name` or has it as an alias, in any letter case."""
        return name if name in self._own else self._by_alias.get(name_key(name))

    def labels(self, names: str | Iterable[str]) -> list[int]:
        """The positions of languages given by name or alias."""
        labels = []
        for name in names if isinstance(names, Iterable) and not isinstance(names, str) else [names]:
            if (language := self.find(str(name))) is None:
                raise unknown_name(self.noun, name, self._languages, "`hashlang languages` lists the known ones.")
            labels.append(self._languages.index(language))
        return labels

    def describe(self, language: str) -> dict[str, Any]:
        """Its tag, aliases, Linguist's type, the parent of a dialect, interpreters, endings and files' names."""
        own = self._own[language]
        return {
            "tag": self.tags[self._languages.index(language)],
            "aliases": sorted(alias for alias, label in self._by_alias.items() if label == language),
            "type": own.get("type", "programming"),
            "parent": self.find(own.get("parent") or ""),
            **{key: own.get(key, []) for key in ("interpreters", "extensions", "filenames")},
        }

    def is_programming(self, label: int) -> bool:
        return self._own[self._languages[label]].get("type", "programming") == "programming"

    def roots(self) -> list[int]:
        """For each language, the position of the one that it is a dialect of, or else its own."""
        label_of = {language: label for label, language in enumerate(self._languages)}
        parents = (self.find(own.get("parent") or "") for own in self._own.values())
        return [label if parent is None else label_of[parent] for label, parent in enumerate(parents)]

    def of_file(self, path: str) -> tuple[str, tuple[int, ...]]:
        """The file's whole name, or else its longest known ending, or else its last, and the labels that have it."""
        name = path[max(path.rfind("/"), path.rfind("\\")) + 1 :].lower()
        by_name, by_ending = self._by_file
        matched, labels, dot = name, by_name.get(name), name.find(".")
        while not labels and dot >= 0:
            matched, dot = name[dot:], name.find(".", dot + 1)
            labels = by_ending.get(matched)
        return matched, labels or ()

    def _labels_by(self, key: str) -> dict[str, tuple[int, ...]]:
        table: dict[str, tuple[int, ...]] = {}
        for label, own in enumerate(self._own.values()):
            for name in {name.lower() for name in own.get(key, ())}:
                table[name] = (*table.get(name, ()), label)
        return table


def _by_alias(described: Mapping[str, Mapping[str, Any]]) -> dict[str, str]:
    names = {alias: name for name, fields in described.items() for alias in fields["aliases"]}
    names |= {spelling: name for name in described for spelling in (name, name.replace(" ", "-"))}
    return {alias.casefold(): name for alias, name in names.items()}
