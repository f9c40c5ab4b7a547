"""The detector and the options that a command's flags ask for."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from hashlang.cli.arguments import UsageError
from hashlang.cli.terminal import note
from hashlang.detector.detecting import SHIPPED, Detector
from hashlang.errors import HashlangError
from hashlang.manifest import StoredModel


def read_model(flags: Namespace) -> StoredModel:
    return StoredModel.load(SHIPPED if flags.model is None else Path(flags.model))


def load_detector(flags: Namespace, stored: StoredModel | None = None) -> tuple[Detector, dict[str, Any]]:
    detector = Detector(stored or read_model(flags))
    options = {"only": flags.only, "exclude": flags.exclude, "min_confidence": flags.min_confidence}
    try:
        detector.check_options(**options)
    except HashlangError as error:
        raise UsageError(str(error)) from error
    if detector.of_code and not detector.rejects_prose:
        note("note: this model was trained without prose, so it cannot reject it.")
    return detector, options
