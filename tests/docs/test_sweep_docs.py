"""The sweep's figures in the docs, against the measurements."""

from figures import results, unsaid

PAGE = "docs/experiments.md"


def test_the_speed():
    assert not unsaid(
        PAGE, "{seconds} processor seconds, where 0.3.0 took {other_seconds} ".format(**results("sweep_speed"))
    )
