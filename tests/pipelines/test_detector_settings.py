"""The check of the detector's params.yaml, and the pins that it lists."""

import pytest
from imports import ROOT
from ruamel.yaml import YAML

from hashlang.errors import HashlangError
from hashlang.settings import validate
from pipelines.detector.cloned import POSTS, PROJECT
from pipelines.detector.reading.readers import reader_named
from pipelines.detector.settings import Params
from pipelines.detector.stages.clone import load_pin


def section(path=PROJECT / "params.yaml"):
    return YAML(typ="safe").load(path.read_bytes())["detector"]


def test_every_listed_source_names_its_reader_and_is_credited(monkeypatch):
    monkeypatch.chdir(PROJECT)
    credits = (ROOT / "docs/data.md").read_text(encoding="utf-8")
    for use, names in section()["sources"].items():
        for pin in (load_pin(name, use) for name in names):
            assert pin.reader in ("fences", "votes", *POSTS) or reader_named(pin.reader)
            assert f"({pin.url})" in credits


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_released_settings_pass_and_their_languages_are_still_trained(release):
    released = section(ROOT / f"tests/saved/params-{release}.yaml")
    released["calibrate"].pop("always_listed", None)  # as scripts.upgrade_params does
    before, now = (validate(Params, {"detector": each}).detector for each in (released, section()))
    assert set().union(*before.data.languages.values()) <= set().union(*now.data.languages.values())
    assert {*before.sources.train, *before.sources.test} <= {*now.sources.train, *now.sources.test}


@pytest.mark.parametrize(
    ("key", "change", "named"),
    [
        ("sources", {"train": ["linguist", "grpc"]}, "grpc is listed twice"),
        ("sources", {"train": ["rosetta"]}, "lacks linguist"),
        ("data", {"validation_share": 15}, "detector.data.validation_share"),
        ("data", {"noize": 1}, "Did you mean detector.data.noise"),
        ("data", {"languages": {"a": ["C"], "b": ["C"]}}, "C is listed twice"),
        ("train", {"source_weights": {"writen": 2}}, "source_weights.written"),
        ("train", {"own_syntax": {"Svelt": "<"}}, "own_syntax.Svelte"),
        ("calibrate", {"language_odds": {"obscur": 2}}, "language_odds.obscure"),
    ],
)
def test_bad_settings_are_refused(key, change, named):
    params = section()
    params[key] |= change
    with pytest.raises(HashlangError, match=named):
        validate(Params, {"detector": params})


@pytest.mark.parametrize(
    ("name", "use", "named"),
    [("rossetta", "train", "rossetta has no pin"), ("grpc", "train", "grpc.yaml is a test source")],
)
def test_a_source_needs_a_pin_for_its_use(name, use, named, monkeypatch):
    monkeypatch.chdir(PROJECT)
    with pytest.raises(HashlangError, match=named):
        load_pin(name, use)
