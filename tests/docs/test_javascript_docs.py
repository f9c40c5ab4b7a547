"""The figures of docs/javascript.md against the measurements."""

from figures import missing, percent, results, unsaid


def test_the_comparison_with_peers():
    peers = results("js_peers")
    rows = [[percent(share), f"{peers['ms_per_fence'][name]:.2f}"] for name, share in peers["accuracy"].items()]
    assert not missing("docs/javascript.md", rows)


def test_the_parity_with_python():
    assert not unsaid("docs/javascript.md", f"on all {results('js_parity')['same_segments']:,} test inputs")
