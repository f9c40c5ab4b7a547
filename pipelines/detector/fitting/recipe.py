"""`detector.train`, whose keys may name groups of languages."""

from typing import TypeVar

from hashlang.training.detector.recipe import Recipe
from hashlang.workflow.stage import read_params, read_section

Value = TypeVar("Value")


def by_language(values: dict[str, Value]) -> dict[str, Value]:
    """A key is a group of `detector.data.languages`, or one language, which goes before its group."""
    groups = read_params("detector", "data", "languages")
    return {language: values[name] for name in groups.keys() & values.keys() for language in groups[name]} | values


def read_recipe() -> Recipe:
    recipe = read_section(Recipe, "detector", "train")
    return recipe.model_copy(
        update={"language_weights": by_language(recipe.language_weights), "own_syntax": by_language(recipe.own_syntax)}
    )
