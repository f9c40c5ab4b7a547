"""The times of whole runs in the docs, against the measurements."""

from figures import missing, results


def test_the_times():
    assert not missing("docs/workflow.md", [list(each.values()) for each in results("rebuild").values()])
