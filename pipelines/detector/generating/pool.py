"""Random parts of the training texts."""

import random
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import NOT_CODE
from hashlang.training.detector.sampling import cut_window

Made = tuple[str, str]  # a language and a text, which is empty if the attempt failed


class Pool:
    def __init__(self, snippets: Sequence[Snippet], seed: int, own_syntax: Mapping[str, str]) -> None:
        self._own_syntax = own_syntax
        self.draw = random.Random(f"generating {seed}")
        texts: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        paths: dict[str, set[str]] = defaultdict(set)
        for snippet in snippets:
            if snippet.label != NOT_CODE or snippet.form == "prose":
                texts[snippet.label][snippet.source].append(snippet.text)
            if "/" in snippet.path:
                paths[snippet.source].add(snippet.path)
        self._texts = {language: list(by_source.values()) for language, by_source in texts.items()}
        self._paths = [sorted(own) for own in paths.values()] or [["src/main"]]

    def has(self, language: str) -> bool:
        return language in self._texts

    def shows(self, language: str, text: str) -> bool:
        """Whether the text has the syntax that sets a host or dialect apart."""
        return bool(re.search(self._own_syntax.get(language, ""), text, re.MULTILINE))

    def text(self, languages: Sequence[str]) -> str:
        """Nothing if the pool lacks the language that is drawn. Small sources get more than their share."""
        sources = self._texts.get(self.draw.choice(languages), [[""]])
        return self.draw.choice(self.draw.choices(sources, [len(own) ** 0.5 for own in sources])[0])

    def stretch(self, languages: Sequence[str], size: int) -> str:
        return cut_window(self.text(languages).encode(), self.draw.random(), size, True).decode()

    def words(self, most: int) -> str:
        return " ".join(self.stretch([NOT_CODE], 40).split()[: self.draw.randint(1, most)])

    def paths(self, count: int) -> list[str]:
        """Of files that lie near each other in one source."""
        own = self.draw.choice(self._paths)
        first = self.draw.randrange(len(own))
        near = own[max(first - 5 * count, 0) : first + 5 * count]
        return sorted(self.draw.sample(near, min(count, len(near))))
