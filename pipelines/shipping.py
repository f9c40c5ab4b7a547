"""Copying the model that pipelines/detector made into the package."""

from hashlang.detector.detecting import SHIPPED
from hashlang.files.folders import replacing_folder
from hashlang.manifest import StoredModel
from pipelines.detector.cloned import PROJECT


def ship() -> None:
    stored = StoredModel.load(PROJECT / "models" / "detector")
    with replacing_folder(SHIPPED) as partial:
        stored.save(partial)
    print("Copied pipelines/detector/models/detector to hashlang/detector/shipped.")
