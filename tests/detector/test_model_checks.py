"""A model whose checksums are right and whose content is not gives an answer or one error, and never a crash."""

import copy
import hashlib
import json
import math
import random
import re

import lightgbm
import numpy as np
import pytest
from samples import GO, PYTHON, SAVED

from hashlang import Detector, HashlangError
from hashlang.classifier.learners.lightgbm.trees_text import checked_trees
from hashlang.manifest import StoredModel

FOLDERS = sorted(path.parent.relative_to(SAVED).as_posix() for path in SAVED.glob("*/*/model.json"))
GONE = object()
VALUES = [GONE, None, True, False, 0, 1, -1, 2, 0.5, 10**6, 2**31 - 1, 10**30, 1e308, math.nan, "", "x", "(", "\ud800"]
VALUES += [[], [0], [""], [[]], {}, {"a": 1}, "../model.json", "dense", "linear", "lightgbm", "ngram_linear"]
WORDS = ["", "0", "1", "-1", "3", "-9", "999999", "4294967297", "1e999", "nan", "1e", "x", "é", "\0", "\n", "1 1", "="]
MESSAGE = f"#!/usr/bin/env python\nWhy does this fail?\n\n{PYTHON}\n{GO}\ud800"


def save(folder, manifest, files):
    """As a port would write it, from docs/model-format.md."""
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
    fields = {key: value for key, value in manifest.items() if key != "checksum"}
    is_first = fields.get("format_version") == 1
    blank = json.dumps(fields, sort_keys=True) if is_first else json.dumps(fields | {"checksum": "0" * 64})
    (folder / "model.json").write_bytes(json.dumps(fields | {"checksum": digest(blank.encode())}).encode())
    return folder


def digest(content):
    return hashlib.sha256(content).hexdigest()


def load(name):
    manifest = json.loads((SAVED / name / "model.json").read_bytes())
    return manifest, {file: (SAVED / name / file).read_bytes() for file in manifest["files"]}


def changed(manifest, path, value):
    manifest = parent = copy.deepcopy(manifest)
    for key in path[:-1]:
        parent = parent[key]
    if value is GONE:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    return manifest


def with_file(manifest, files, name, content):
    return changed(manifest, ("files", name), digest(content)), files | {name: content}


def paths(value, path=()):
    """Every key, but only the first of like things."""
    keys = list(value) if isinstance(value, dict) else range(min(len(value), 2)) if isinstance(value, list) else ()
    for key in keys[:1] if path == ("names",) else keys:
        yield (*path, key)
        yield from paths(value[key], (*path, key))


def is_refused(folder):
    try:
        detector = Detector.load(folder)
    except HashlangError as error:
        assert "\n" not in str(error)
        return True
    found = [detector.detect(MESSAGE * 40, "a.py", only=detector.languages[0]), detector.explain(MESSAGE).detection]
    assert all(0 <= each.confidence <= 1 for each in found)
    if "linear" in folder.name:
        assert detector.segment(MESSAGE)
    return False


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FOLDERS)
def test_one_changed_value_of_the_manifest(name, tmp_path):
    (manifest, files), draw = load(name), random.Random(0)
    (folder := tmp_path / name.replace("/", "-")).mkdir()
    assert not is_refused(save(folder, manifest, files))
    changes = [(path, value) for path in paths(manifest) for value in draw.sample(VALUES, 3)]
    refused = [is_refused(save(folder, changed(manifest, *change), {})) for change in changes]
    assert 0.3 < np.mean(refused) < 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", FOLDERS)
def test_one_changed_value_of_a_file(name, tmp_path):
    (manifest, files), draw = load(name), random.Random(0)
    refused = []
    for _ in range(120 if "lightgbm" in name else 20):
        file = draw.choice(sorted(files))
        data = files[file]
        if draw.random() < 0.15:
            content = data[: draw.randrange(len(data))]
        elif file.endswith(".txt"):
            lines = data.split(b"\n")
            words = re.split(rb"([ =:])", lines[at := draw.randrange(draw.choice([min(30, len(lines)), len(lines)]))])
            words[2 * draw.randrange(len(words) // 2 + 1)] = draw.choice(WORDS).encode()
            content = b"\n".join([*lines[:at], b"".join(words), *lines[at + 1 :]])
        else:
            content = data[: (at := draw.randrange(len(data)))] + draw.randbytes(1) + data[at + 1 :]
        refused.append(is_refused(save(tmp_path, *with_file(manifest, files, file, content))))
    assert any(refused) and not all(refused)


@pytest.mark.parametrize(
    ("name", "path", "value", "named"),
    [
        ("format-2/linear", ("columns",), 0, "columns is 0, not 15"),
        ("format-2/linear", ("bias",), [0.0], "bias has 1 of 14 values"),
        ("format-2/linear", ("step",), "0.1", "step is '0.1', not a number"),
        ("format-2/linear", ("windows", "count"), GONE, "lacks windows.count"),
        ("format-2/linear", ("languages", 1), "C", "name one twice"),
        ("format-2/linear", ("names", "C", "tag"), "c\n```", "names.C.tag"),
        ("format-2/linear", ("files",), {"../x": ""}, "not a path inside its folder"),
        ("format-1/linear", ("bits",), 11, "do not fit"),
        ("format-1/linear", ("bias",), [0.0], "bias has 1 of 6 values"),
        ("format-2/lightgbm", ("width",), 64, "not for 3 labels and 64 buckets"),
        ("format-2/lightgbm", ("languages", 2), GONE, "not for 2 labels"),
        ("format-2/ngram_linear", ("languages", 2), GONE, "not for 2 labels"),
        ("format-2/ngram_linear", ("seeds",), [1, 3], "does not list the file seeds/3.txt"),
    ],
)
def test_the_error_names_the_value(name, path, value, named, tmp_path):
    manifest, files = load(name)
    with pytest.raises(HashlangError, match=named):
        Detector.load(save(tmp_path, changed(manifest, path, value), files))


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[: len(text) // 2],
        lambda text: text.replace(b"left_child=2 ", b"left_child=9 ", 1),
        lambda text: text.replace(b"left_child=2 ", b"left_child=0 ", 1),
        lambda text: text.replace(b"split_feature=88", b"split_feature=128", 1),
    ],
)
def test_lightgbm_never_sees_a_damaged_text(damage, capfd):
    stored = StoredModel.load(SAVED / "format-2/lightgbm")
    with pytest.raises(HashlangError, match="LightGBM text is damaged"):
        Detector(stored._replace(files=stored.files | {"seeds/1.txt": damage(stored.files["seeds/1.txt"])}))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "settings",
    [
        {"linear_tree": True},
        {"boosting": "dart", "objective": "multiclassova", "sigmoid": 0.5},
        {"boosting": "rf", "feature_fraction": 0.5, "zero_as_missing": True},
        {"monotone_constraints": [1, -1, 0, 0, 0]},
        {"min_gain_to_split": 1e9},
        {"min_gain_to_split": 1e9, "linear_tree": True},
    ],
    ids=str,
)
def test_what_lightgbm_writes_passes_and_keeps_its_answers(settings):
    rows = np.random.default_rng(0).random((200, 5)).round(1)
    settings = {"objective": "multiclass", "num_class": 3, "num_threads": 1, "verbosity": -1} | settings
    booster = lightgbm.train(settings, lightgbm.Dataset(rows, rows[:, :3].argmax(axis=1)), 3)
    again = lightgbm.Booster(model_str=checked_trees(booster.model_to_string(), 5, 3))
    assert again.predict(rows, num_threads=1) == pytest.approx(booster.predict(rows, num_threads=1), abs=1e-12)
