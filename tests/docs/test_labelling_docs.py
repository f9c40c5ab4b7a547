"""docs/labelling.md gives the figures that its benchmarks measured."""

import json

from imports import ROOT

PAGE = " ".join((ROOT / "docs/labelling.md").read_text("utf-8").split())


def results(name):
    return json.loads((ROOT / f"benchmarks/results/{name}.json").read_bytes())


def test_the_costs():
    for cost in results("labelling").values():
        assert f"| {cost['workers']} | {cost['seconds']:.1f} | {cost['client_mb'] + cost['worker_mb']} |" in PAGE
        assert max(cost["client_mb"], cost["worker_mb"]) < 600


def test_the_scaling():
    scaling = results("labelling_scaling")
    assert all(f"{own['clock']:.1f}" in PAGE for own in scaling["seconds"].values())
    assert f"{scaling['rows_per_core_second']:,} rows" in PAGE


def test_the_kills():
    for counts in results("labelling_kills").values():
        assert (counts["kills"], counts["wrong_outputs"], counts.get("parts_redone", 0)) == (20, 0, 0)
