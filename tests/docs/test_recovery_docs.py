"""The recovery pages' tables against the measurements."""

from figures import missing, results

PAGE = "docs/recovery.md"
WIDTHS = ("256", "1024", "16384")


def test_the_comparison_with_eli5():
    corpora = results("word_recovery").values()
    methods = ("hashlang", "eli5", "covariance", "ridge")
    assert not missing(PAGE, ([each[name][width] for each in corpora for width in WIDTHS] for name in methods))
    for corpus in corpora:
        assert all(corpus["hashlang"][width] >= corpus["eli5"][width] for width in WIDTHS)
        assert corpus["hashlang"]["1024"] >= 1.1 * corpus["eli5"]["1024"]


def test_the_errors_of_flagged_words():
    def cell(kind, width):
        corpora = results("word_recovery").values()
        return " of ".join(f"{sum(corpus[name][width] for corpus in corpora):.1f}" for name in (f"{kind}_wrong", kind))

    assert not missing(PAGE, ([cell(kind, width) for width in WIDTHS] for kind in ("flagged", "unflagged")))


def test_the_speeds():
    assert not missing(PAGE, (row.values() for name in ("word_speed", "recovery") for row in results(name).values()))


def test_whole_words_and_the_ways_to_divide_a_bucket():
    subwords, words = (results("word_subwords")[kind].values() for kind in ("subwords", "words"))

    def row(method):
        means = (sum(table[width][method] for table in subwords) / len(subwords) for width in ("4096", "262144"))
        return [f"{share:.1f}" for share in (*means, *(corpus["4096"][method] for corpus in words))]

    assert not missing(PAGE, map(row, next(iter(words))["4096"]))
    assert float(row("rank_words")[0]) >= 82 and float(row("rank_words")[1]) >= 97


def test_fasttext_as_published():
    for name, table in results("word_fasttext").items():
        shared = ["{mean} ({least})".format_map(table[kind]) for kind in ("quantized", "pruned")]
        assert not missing("docs/frameworks.md", [[f"`{name}`", *shared, table["best_word_costs_most"]]])


def test_the_other_frameworks():
    for methods in results("word_frameworks").values():
        columns = [methods["hashlang"].keys(), *(found.values() for found in methods.values())]
        assert not missing("docs/frameworks.md", [[" / ".join(map(str, column)) for column in columns]])
