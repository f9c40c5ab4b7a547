"""The figures on a user's corpus and on `hashlang train`, against the measurements."""

from figures import missing, percent, results, unsaid

from hashlang.corpus.cleaning import MAX_CHARACTERS, MAX_TEXTS


def test_the_splits():
    rows = [
        [name, *(percent(own[key]) for key in ("near_copies", "unconfirmed", "test_share")), own["moved"]]
        for name, own in results("splits").items()
    ]
    assert not missing("docs/corpus.md", rows)


def test_the_limits():
    assert not unsaid("docs/corpus.md", f"{MAX_CHARACTERS // 10**6} million characters or {MAX_TEXTS // 10**6} million")
