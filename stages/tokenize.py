"""Count one featurizer's n-grams in every snippet."""

from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import model_validator

from hashlang.classifier.tokenizing.counting import tokenize
from hashlang.classifier.tokenizing.tokenizers import (
    TOKENIZERS,
    Featurizer,
    check_pattern,
    check_sizes,
    check_tokenizer,
)
from hashlang.corpus.snippets import read_snippets
from hashlang.settings import BadKey, Settings, checked_by
from hashlang.workflow.stage import read_section, run


class FeaturizerSettings(Settings):
    tokenizer: Annotated[str, checked_by(check_tokenizer)]
    ngram: Annotated[Any, checked_by(check_sizes)]
    lowercase: bool = False
    pattern: Annotated[str, checked_by(check_pattern)] | None = None

    @model_validator(mode="after")
    def _has_one_pattern(self) -> Self:
        if not (TOKENIZERS[self.tokenizer].pattern or self.pattern):
            raise BadKey("pattern", "is missing. This tokenizer needs an expression that matches one token.")
        if TOKENIZERS[self.tokenizer].pattern and self.pattern:
            raise BadKey("pattern", f"has no effect on the {self.tokenizer} tokenizer. Remove it, or choose regex.")
        return self

    def build(self) -> Featurizer:
        return Featurizer(**self.model_dump())


def main(snippets: Path, name: str, output: Path) -> None:
    featurizer = read_section(FeaturizerSettings, "featurizers", name).build()
    tokens, vocabulary = tokenize(read_snippets(snippets), featurizer)
    tokens.save(output, vocabulary)


if __name__ == "__main__":
    run(main)
