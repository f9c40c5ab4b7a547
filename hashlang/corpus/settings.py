"""`corpus` in params.yaml: which snippets there are."""

from typing import Annotated, Any

from pydantic import Field

from hashlang.corpus.split import Split
from hashlang.errors import HashlangError
from hashlang.settings import BadKey, Settings, checked_by, one_of
from hashlang.text import find_codec, name_key


def _listed(languages: object) -> list[str]:
    if isinstance(languages, str) and languages.casefold() == "all":
        return []
    if not isinstance(languages, list) or len({name_key(str(name)) for name in languages}) < 2:
        raise HashlangError("Give a list of two or more languages, or all.")
    return [str(name) for name in languages]


def _columns(text: object) -> list[str]:
    names: list[Any] = [] if text is None else text if isinstance(text, list) else [text]
    if text == [] or not all(isinstance(name, str) and name for name in names):
        raise HashlangError("Give a column's name, or a list such as [title, body]. Put a number in quotes.")
    return names


class CorpusSettings(Settings):
    source: str = Field(min_length=1)
    languages: Annotated[Any, checked_by(_listed)] = "all"
    encoding: Annotated[str, checked_by(find_codec)] = "utf-8"
    # For a table: its columns, whether quotes enclose its cells, and which sheet of a workbook it is.
    text: Annotated[Any, checked_by(_columns)] = None  # one name, or a list
    label: str | None = None
    group: str | None = None
    part: str | None = None
    quoting: Annotated[str, one_of("quoting", "csv", "none")] | None = None
    sheet: str | None = None

    @property
    def wanted(self) -> list[str]:
        """Empty for all."""
        return _listed(self.languages)

    @property
    def text_columns(self) -> list[str]:
        """Empty if none is named."""
        return _columns(self.text)


def check_parts(corpus: CorpusSettings, split: Split) -> None:
    """Either key alone would split otherwise than the user thinks."""
    if split.by == "part" and not corpus.part:
        raise BadKey("split.by", "is part, but corpus.part names no column. Name the one that says train or test.")
    if corpus.part and split.by != "part":
        raise BadKey("corpus.part", f"has no effect, as split.by is {split.by}. Set split.by to part, or remove it.")
