"""Choose the languages to list and fit the probabilities, with the weights that never saw the validation texts."""

import json
from pathlib import Path

from scipy.sparse import load_npz

from hashlang.corpus.snippets import load_snippets
from hashlang.csv_files import write_csv
from hashlang.detector.detecting import Detector
from hashlang.detector.model.sparse import store_sparse
from hashlang.detector.names import Names
from hashlang.detector.results import NOT_CODE, OTHER
from hashlang.files.atomic import write_json
from hashlang.training.detector.calibrating import calibrate
from hashlang.training.detector.calibration_settings import Calibration
from hashlang.workflow.stage import read_section
from pipelines.detector.fitting.recall import recalls
from pipelines.detector.fitting.recipe import by_language, read_recipe


def main(data: Path, metrics: Path) -> None:
    described, snippets = json.loads((data / "names.json").read_bytes()), load_snippets(data / "snippets.jsonl")
    recipe, asked = read_recipe(), read_section(Calibration, "detector", "calibrate")
    wanted = asked.model_copy(update={"language_odds": by_language(asked.language_odds)})
    weights = load_npz(data / "weights" / "without_validation.npz")
    trained = languages = [*described, OTHER]

    # A language that validation does not find joins the unlisted ones, and the rest is calibrated again.
    while True:
        columns, listed = [trained.index(language) for language in languages], set(languages)
        snippets = [each if each.label in listed else each._replace(label=OTHER) for each in snippets]
        unseen = weights[:, columns].toarray()
        settings, scores = calibrate(unseen, languages, snippets, recipe, wanted)
        names = Names(languages, described)
        settings |= {"unknown": OTHER, "names": {name: names.describe(name) for name in languages if name != OTHER}}
        detector = Detector(store_sparse(unseen, languages, settings))
        found = list(recalls(detector, [snippet for snippet in snippets if snippet.held_out]))
        not_found = {each.language for each in found if each.answered < wanted.least_recall}
        if not (lost := not_found - {NOT_CODE, OTHER, *wanted.released}):
            break
        languages = [language for language in languages if language not in lost]

    write_json(data / "calibration.json", {"languages": languages, "columns": columns, "settings": settings})
    scores |= {"min_confidence": settings["min_confidence"], "languages_not_found": len(trained) - len(languages)}
    write_json(metrics / "validation.json", {"detector_validation": {key: round(scores[key], 4) for key in scores}})
    write_csv(metrics / "recall.csv", (each._asdict() for each in found if each.language not in (NOT_CODE, OTHER)))
