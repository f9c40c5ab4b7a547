"""A `SeededModel` as a saved model. Checksums show that one is whole, and the checks here that it makes sense."""

from collections.abc import Mapping
from typing import Any

from hashlang.classifier.hashing import Hashing
from hashlang.classifier.learners import LEARNERS, Learner, model_of
from hashlang.classifier.seeded import SeededModel
from hashlang.classifier.tokenizing.featurizer import OWN, Featurizer
from hashlang.classifier.tokenizing.tokenizers import Cut
from hashlang.errors import HashlangError
from hashlang.manifest import StoredModel, threshold_for
from hashlang.murmur import MAX_WIDTH
from hashlang.rules import OBJECT, TEXT, ListOf, Maybe, Value, check_keys, invalid, whole

_FORMAT = 4
_KIND_OF = {"linear": "ngram_linear"}  # the kind `linear` is the detector


def _kind(learner: str, is_hashed: bool) -> str:
    return _KIND_OF.get(learner, learner) + ("" if is_hashed else "_unhashed")


KINDS = {_kind(learner, is_hashed): learner for learner in LEARNERS for is_hashed in (True, False)}


def _are_distinct_texts(value: object) -> bool:
    return isinstance(value, list) and {str} == set(map(type, value)) and len(set(value)) == len(value)


_DISTINCT = Value("a list of distinct texts", _are_distinct_texts)
_HASHED = {"width": whole(2, MAX_WIDTH), "features": Maybe(Value("absent", lambda _: False))}
_UNHASHED = {"width": Maybe(whole(2, MAX_WIDTH)), "features": _DISTINCT}
_SHARED = {
    "languages": _DISTINCT,
    "seeds": ListOf(whole(0, 2**32 - 1), least=1),
    "featurizer": OBJECT,
    "class_weight": Maybe(Value("balanced, or weights", lambda value: value == "balanced" or isinstance(value, dict))),
    "text_columns": Maybe(ListOf(TEXT)),
}


def store(model: SeededModel) -> StoredModel:
    """The manifest and files that `model` is saved as."""
    optional = {
        "width": model.hashing.width,  # beside `features`, it is how many of the most frequent were asked for
        "class_weight": model.learner.class_weight,
        "text_columns": list(model.text_columns),
        "features": model.features,
    }
    manifest = {
        "kind": _kind(model.learner.name, model.features is None),
        "languages": model.classes,
        "featurizer": model.featurizer.to_dict(),
        "seeds": list(model.fitted),
        "min_confidence": threshold_for(model.classes),
        model.learner.name: dict(model.learner.settings),
        **{key: value for key, value in optional.items() if value},
    }
    files = {_seed_file(seed): fitted.to_text().encode() for seed, fitted in model.fitted.items()}
    return StoredModel(manifest, files, _FORMAT)


def restore(stored: StoredModel, tokenizer: Cut | None = None) -> SeededModel:
    """A model of one of `KINDS`, in any format. `tokenizer` is the user's function, if it was trained with one."""
    saved, name = stored.settings, KINDS[stored.settings["kind"]]
    check_keys(saved, (_HASHED if saved["kind"] == _kind(name, True) else _UNHASHED) | _SHARED | {name: Maybe(OBJECT)})
    features, featurizer = saved.get("features"), _featurizer(saved["featurizer"], tokenizer)
    by = "frequency" if features and "width" in saved else "hash"
    hashing, learner = Hashing(saved.get("width"), saved["seeds"], by), Learner(name, saved.get(name, {}))
    read, shape = model_of(name).from_text, (len(features or ()) or saved["width"], len(saved["languages"]))
    fitted = {seed: read(stored.file(_seed_file(seed)).decode(errors="replace"), *shape) for seed in saved["seeds"]}
    learner, columns = learner._replace(class_weight=saved.get("class_weight")), saved.get("text_columns", ())
    return SeededModel(featurizer, hashing, learner, saved["languages"], fitted, features, columns)


def _seed_file(seed: int) -> str:
    return f"seeds/{seed}.txt"


def _featurizer(saved: Mapping[str, Any], own: Cut | None) -> Featurizer:
    name = str(saved.get("tokenizer"))
    if name.startswith(OWN) and not own:  # a model is data, so code that it names is never imported
        raise HashlangError(
            f"The model was trained with your own tokenizer {name.removeprefix(OWN)!r}, which it does not hold. "
            "Import that function, and call HashedClassifier.load(folder, tokenizer=function)."
        )
    if own and not name.startswith(OWN):
        raise HashlangError(f"The model was trained with the built-in tokenizer {name!r}. Load it without another.")
    try:
        return Featurizer(**{**saved, "tokenizer": own} if own else saved)
    except (TypeError, HashlangError) as error:
        raise invalid("featurizer", f"is not one that this hashlang knows ({error})") from error
