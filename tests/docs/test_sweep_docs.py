"""The sweep's figures in the docs, against the measurements."""

from figures import missing, results, unsaid

PAGE = "docs/experiments.md"


def test_the_speed():
    assert not unsaid(
        PAGE, "{seconds} processor seconds, where 0.3.0 took {other_seconds} ".format(**results("sweep_speed"))
    )


def test_the_advice_and_the_example():
    advice = results("sweep_advice")
    example = advice.pop("example")
    assert not unsaid(PAGE, " ".join(" ".join(example[: example.index("")]).split()), example[-1])
    for name, own in advice.items():
        change = "{:+.2f} [{:+.2f}, {:+.2f}]".format(*(100 * own[key] for key in ("difference", "low", "high")))
        cells = (name, own["width"], own["metric"], change, own["model_bytes"] // 1000, own["interval_over_a_tenths"])
        assert not missing(PAGE, [cells])


def test_the_workers():
    assert not unsaid(PAGE, "{one} seconds with one worker takes {two} with two".format(**results("sweep_workers")))


def test_the_memory_and_the_kills():
    assert not unsaid(PAGE, "{table_mb} MB, the largest worker holds {worker_mb} MB".format(**results("sweep_memory")))
    assert results("sweep_kills") == {"kills": 20, "changed": 0}
