"""Models that a release wrote keep their answers. The files in saved/ are never written again."""

import json
import shutil

import pytest
from in_process import cli as cli
from samples import PYTHON, SAVED

from hashlang import Detector, HashlangError

KINDS = [(1, "linear"), (1, "lightgbm"), (2, "linear"), (2, "lightgbm"), (2, "ngram_linear")]
KINDS += [(2, "lightgbm_unhashed"), (2, "ngram_linear_unhashed")]


@pytest.mark.parametrize(("version", "kind"), KINDS)
def test_each_format_gives_the_probabilities_that_it_gave_when_written(version, kind):
    folder = SAVED / f"format-{version}"
    detector = Detector.load(folder / kind)
    for text, expected in json.loads((folder / "answers.json").read_bytes())[kind].items():
        assert dict(detector.detect(text, top=100).candidates) == pytest.approx(expected, abs=1e-6)


@pytest.fixture(params=KINDS, ids=str)
def copied(request, tmp_path):
    version, kind = request.param
    return shutil.copytree(SAVED / f"format-{version}" / kind, tmp_path / "a copy")


def payload(folder):
    return folder / next(iter(json.loads((folder / "model.json").read_bytes())["files"]))


def test_a_copy_loads_also_after_a_windows_checkout(copied):
    before = Detector.load(copied).detect(PYTHON)
    for path in (copied / "model.json", *copied.rglob("*.txt")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert Detector.load(copied).detect(PYTHON) == before
    assert before.candidates[0].language == "Python"


@pytest.mark.parametrize(
    "damage", [lambda data: data[: len(data) // 2], lambda data: data.replace(b"\x02", b"1") + b"7"]
)
@pytest.mark.parametrize("target", [payload, lambda folder: folder / "model.json"])
def test_a_damaged_file_is_refused(copied, target, damage):
    path = target(copied)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(HashlangError, match=f"{path.name} is damaged"):
        Detector.load(copied)


@pytest.mark.parametrize(
    ("change", "named"), [({"format_version": 99}, "Upgrade hashlang"), ({"languages": ["A", "B"]}, "altered")]
)
def test_a_newer_or_altered_manifest_is_refused_in_one_line(cli, copied, change, named):
    manifest = copied / "model.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_bytes()) | change), encoding="utf-8")
    (line,) = cli("detect", "--model", copied, __file__, status=1).err.splitlines()
    assert named in line


def test_a_missing_file_is_named(copied):
    payload(copied).unlink()
    with pytest.raises(HashlangError, match="Cannot read the model's file"):
        Detector.load(copied)


def test_a_model_without_prose_says_so(cli):
    copied = SAVED / "format-1/linear"
    assert not Detector.load(copied).rejects_prose
    assert "cannot reject" in cli("detect", "--model", copied, __file__).err
