"""How a file's name weighs in beside its content."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hashlang.detector.deciding import without_doubt
from hashlang.detector.names import Names

Labels = tuple[int, ...]


class LongStrings(NamedTuple):
    """A file may be mostly a page or a query in a string. Then what stands before that string tells its language."""

    signs: Sequence[str] = (": |", ": >", "= `", "(`", ", `", "return `", '"""', "'''", "<<", 'R"', 'r#"', '@"', "[[")
    name_logit: float = 100.0  # what the file's name then adds besides


class Naming(NamedTuple):
    """The defaults were chosen on validation files."""

    relatives: bool = True  # the name's language takes its relatives' probability
    remainder: float = 0.02  # what is left of doubt that is spread over other languages
    sure: float = 0.95  # below this, the text's opening gets a look of its own
    # An ending's usual language. The others that Linguist gives it must show in the content.
    usual: Mapping[str, str] = {
        **{".cs": "C#", ".php": "PHP", ".rs": "Rust", ".ts": "TypeScript", ".tsx": "TypeScript"},
        **dict.fromkeys((".mdx", ".qmd", ".rmd"), "Markdown"),
    }
    # Documents and templates, which may be mostly in any other language, and the signs with which that begins.
    hosts: Sequence[str] = (
        *("AsciiDoc", "Gettext Catalog", "Markdown", "Org", "Pod", "Wikitext", "reStructuredText"),
        *("Astro", "Blade", "EJS", "HTML", "HTML+ERB", "Handlebars", "Jinja", "Svelte", "Twig", "Vue"),
    )
    host_signs: Sequence[str] = (
        *("```", "~~~", "\n\n    ", "\n\n\t", "::\n", ".. code", "---\n", "#+", 'msgid "'),
        *("{{", "{%", "<%", "<script", "<style", "<pre", "<code"),
    )


# For a manifest without `naming`: the name only multiplies its languages' odds.
_PLAIN = Naming(relatives=False, remainder=1.0, sure=0.0, usual={}, hosts=(), host_signs=())


class NameWeigher:
    def __init__(self, names: Names, settings: Mapping[str, Any], name_logit: float) -> None:
        self._names, self._name_logit = names, name_logit
        self._naming = Naming(**settings["naming"]) if "naming" in settings else _PLAIN
        self._long_strings = LongStrings(**settings.get("long_strings", {"signs": ()}))
        label_of = {language: label for label, language in enumerate(settings["languages"])}
        self._hosts = {label_of.get(language) for language in self._naming.hosts}
        self._usual = {end: (label_of[name],) for end, name in self._naming.usual.items() if name in label_of}
        self._roots = names.roots() if self._naming.relatives else list(label_of.values())
        self._families: dict[int, list[int]] = {}
        for label, root in enumerate(self._roots):
            self._families.setdefault(root, []).append(label)

    def labels_of(self, path: str) -> Labels:
        """The languages that the file's name speaks for."""
        matched, labels = self._names.of_file(path)
        return self._usual.get(matched, labels)

    def weigh(
        self, texts: list[str], probabilities: np.ndarray, labels: Labels, score: Callable[[list[str]], np.ndarray]
    ) -> np.ndarray:
        """The probabilities of texts whose names speak for `labels`. `score` gives those of any text's content."""
        named = self._favour(probabilities, labels)
        for row, best in enumerate(named.argmax(axis=1).tolist()):
            if best in labels and named[row, best] >= self._naming.sure:
                continue
            opening = self._opening(texts[row], labels, best)
            if opening and self._favour(score([opening]), labels).argmax() in labels:
                named[row] = self._favour(probabilities[row : row + 1], labels, self._long_strings.name_logit)[0]
        return named

    def _favour(self, probabilities: np.ndarray, labels: Labels, extra: float = 0.0) -> np.ndarray:
        weights, odds = without_doubt(probabilities, self._naming.remainder), np.exp(self._name_logit + extra)
        rows = np.arange(len(weights))
        for root in {self._roots[label] for label in labels}:
            # The likeliest of the name's languages in a family speaks for all of that family.
            members = np.array([label for label in labels if self._roots[label] == root])
            leaders = members[probabilities[:, members].argmax(axis=1)]
            weights[rows, leaders] = probabilities[:, self._families[root]].sum(axis=1) * odds
        return weights / weights.sum(axis=1, keepdims=True)

    def _opening(self, text: str, labels: Labels, best: int) -> str | None:
        """Up to and with the first sign that another language may begin there."""
        if self._hosts.issuperset(labels):
            before, sign = _up_to_first(self._naming.host_signs, text)
            if sign:
                return f"{before}{sign}\n"
        if best not in labels and self._names.is_programming(best):
            return None
        before, sign = _up_to_first(self._long_strings.signs, text)
        return f"{before}{sign}\n" if before else None


def _up_to_first(signs: Sequence[str], text: str) -> tuple[str, str]:
    start, sign = min(((start, sign) for sign in signs if (start := text.find(sign)) >= 0), default=(0, ""))
    return text[:start], sign
