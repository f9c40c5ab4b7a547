"""A detector like the shipped one, for a user's own labels."""

from collections.abc import Callable, Sequence

from hashlang.corpus.snippets import Snippet
from hashlang.detector.detecting import shipped_names
from hashlang.detector.model.sparse import store_sparse
from hashlang.detector.names import Names
from hashlang.manifest import StoredModel, threshold_for
from hashlang.text import as_typed
from hashlang.training.detector.calibrating import calibrate
from hashlang.training.detector.calibration_settings import Calibration
from hashlang.training.detector.recipe import Recipe
from hashlang.training.detector.softmax import fit_weights

_BYTES_PER_WINDOW = 20
_LEAST_WINDOWS, _MOST_WINDOWS = 30_000, 2_000_000
_MOST_WEIGHT_BITS = 26  # while fitting, each weight takes eight bytes
_CALIBRATION_CELLS = 4_000_000


def fit_detector(snippets: Sequence[Snippet], report: Callable[[str], None]) -> StoredModel:
    """Fit on the snippets that are not held out, and calibrate on those that are."""
    languages = sorted({snippet.label for snippet in snippets})
    snippets = [snippet._replace(text=as_typed(snippet.text) or "\n", source="", form="file") for snippet in snippets]
    training = [snippet for snippet in snippets if not snippet.held_out]
    windows = sum(len(snippet.text) for snippet in training) // _BYTES_PER_WINDOW
    recipe = Recipe(
        bits=max(min(Recipe().bits, _MOST_WEIGHT_BITS - len(languages).bit_length()), 12),
        windows=min(max(windows, _LEAST_WINDOWS), _MOST_WINDOWS),
        step=0.1,
    )
    report(f"Training on {recipe.windows:,} windows.")
    weights = fit_weights(training, languages, recipe)
    report("Calibrating.")
    wanted = Calibration(examples=min(Calibration().examples, max(_CALIBRATION_CELLS // len(languages), 100)))
    settings, _ = calibrate(weights, languages, snippets, recipe, wanted)
    settings["min_confidence"] = threshold_for(languages, settings["min_confidence"])
    # A label that is a known language takes over its tag, aliases, shebangs and files' names.
    names = Names(languages, shipped_names())
    return store_sparse(weights, languages, settings | {"names": {label: names.describe(label) for label in languages}})
