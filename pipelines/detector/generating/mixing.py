"""All kinds of generated texts, in their proportions."""

from collections.abc import Iterator, Sequence

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import NOT_CODE
from hashlang.text import normalise
from hashlang.training.detector.recipe import Recipe
from hashlang.training.detector.sampling import UNCUT
from pipelines.detector.generating import dialects, files, hosts, listings, literals, tables, translations
from pipelines.detector.generating.pool import Pool

SOURCE = "mixed"
_SHARES = {
    hosts.diff: 2,
    hosts.json_records: 2,
    hosts.page: 2,
    hosts.long_string: 4,
    hosts.yaml_blocks: 1,
    hosts.sentence: 3,
    listings.path_list: 4,
    listings.file_tree: 1,
    translations.translations: 2,
    tables.table: 1,
    dialects.style_sheet: 2,
    literals.assignment: 6,
    files.commented: 3,
    files.minified: 1,
    files.guide: 1,
}
# A stretch from the middle of these would be in another language.
_FORMS = {hosts.sentence: "prose", **dict.fromkeys((literals.assignment, files.commented, files.guide), UNCUT)}


def mixed_snippets(snippets: Sequence[Snippet], recipe: Recipe) -> Iterator[Snippet]:
    """At most `recipe.mixed`, made of parts of `snippets`."""
    pool = Pool(snippets, recipe.seed, recipe.own_syntax)
    for number, make in enumerate(pool.draw.choices(list(_SHARES), list(_SHARES.values()), k=recipe.mixed)):
        language, text = make(pool)
        if (language == NOT_CODE or pool.has(language)) and (text := normalise(text)):
            yield Snippet(language, f"{SOURCE}/{number}", text, source=SOURCE, form=_FORMS.get(make, "fence"))
