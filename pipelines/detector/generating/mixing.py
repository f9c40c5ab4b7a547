"""All kinds of generated texts, in their proportions."""

from collections.abc import Iterator, Sequence

from hashlang.corpus.snippets import Snippet
from hashlang.detector.results import NOT_CODE
from hashlang.text import normalise
from pipelines.detector.generating import dialects, hosts, listings, tables, translations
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
}


def mixed_snippets(snippets: Sequence[Snippet], count: int, seed: int) -> Iterator[Snippet]:
    """At most `count`, made of parts of `snippets`."""
    pool = Pool(snippets, seed)
    for number, make in enumerate(pool.draw.choices(list(_SHARES), list(_SHARES.values()), k=count)):
        language, text = make(pool)
        if (language == NOT_CODE or pool.has(language)) and (text := normalise(text)):
            form = "prose" if make is hosts.sentence else "fence"
            yield Snippet(language, f"{SOURCE}/{number}", text, source=SOURCE, form=form)
