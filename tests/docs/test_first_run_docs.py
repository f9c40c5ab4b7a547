"""The cost of a first run in the docs, against the measurement."""

from figures import results, unsaid


def test_the_processor_seconds():
    figures = ("{workflow} processor seconds", "{ratio} times", "the {scikit_learn} of")
    assert not unsaid("docs/workflow.md", *(each.format(**results("first_run")) for each in figures))
