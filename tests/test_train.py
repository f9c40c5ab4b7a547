import re
import shutil

import pytest
from samples import CORPUS, GO, PYTHON

from hashlang import Detector

LABELS = {"Go": "our dialect", "Python": "Schlängelchen", "Lua": "lua"}


@pytest.fixture
def folder(tmp_path):
    for language, label in LABELS.items():
        (tmp_path / "samples" / label).mkdir(parents=True)
        for path in CORPUS.glob(f"Task/*/{language}/*"):
            shutil.copy(path, tmp_path / "samples" / label)
    (tmp_path / "samples/lua/picture").write_bytes(b"\x89PNG\0\0")
    return tmp_path / "samples"


@pytest.mark.parametrize("kind", ["linear", "lightgbm"])
def test_it_learns_any_labels(cli, folder, tmp_path, kind):
    result = cli("train", folder, "--output", "model", "--kind", kind)
    assert float(re.search(r"accuracy: ([\d.]+)%", result.out)[1]) > 80
    assert ("Top tokens:" in result.out) == (kind == "lightgbm")
    assert "1 binary" in result.err
    detector = Detector.load(tmp_path / "model")
    assert [found.language for found in detector.detect_many([GO, PYTHON])] == ["our dialect", "Schlängelchen"]
    assert detector.detect(GO).tag == "our-dialect"


def test_a_language_with_one_file_is_named_and_nothing_is_written(cli, folder, tmp_path):
    (folder / "Zig").mkdir()
    (folder / "Zig/only").write_bytes(b"const a = 1;")
    assert "Zig has too few" in cli("train", folder, "--output", "model", status=1).err
    assert list(tmp_path.iterdir()) == [folder]


def test_it_never_replaces_what_is_not_a_model(cli, folder):
    assert "not just a model" in cli("train", folder, "--output", folder, status=1).err
    assert (folder / "lua/picture").exists()
