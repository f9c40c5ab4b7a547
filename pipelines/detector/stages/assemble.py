"""Join the languages' and the lines' weights, and write the models."""

import json
from pathlib import Path

from scipy.sparse import hstack, load_npz

from hashlang.detector.deciding import Deciding
from hashlang.detector.model.sparse import store_sparse
from hashlang.detector.naming import LongStrings, Naming
from hashlang.detector.segmenting.settings import Segmenting
from hashlang.files.folders import replacing_folder
from pipelines.detector.fitting.line_settings import read_segmenting

_FORMAT = 4
_NAME_LOGIT = 7.0  # on validation files, more would begin to believe wrong names


def main(data: Path, output: Path, without_validation: Path) -> None:
    wanted, calibration = read_segmenting(), json.loads((data / "calibration.json").read_bytes())
    gain = wanted.step / calibration["settings"]["step"]
    segmenting = Segmenting(line_gain=gain, min_confidence=wanted.min_confidence)
    settings = calibration["settings"] | {"segmenting": segmenting._asdict(), "long_strings": LongStrings()._asdict()}
    settings |= {"deciding": Deciding(name_logit=_NAME_LOGIT)._asdict(), "naming": Naming()._asdict()}
    lines = load_npz(data / "line_weights.npz")
    for folder, part in ((without_validation, "without_validation"), (output, "all")):
        languages = load_npz(data / "weights" / f"{part}.npz")[:, calibration["columns"]]
        model = store_sparse(hstack([languages, lines], "csr").toarray(), calibration["languages"], settings)
        with replacing_folder(folder) as partial:
            model._replace(version=_FORMAT).save(partial)
