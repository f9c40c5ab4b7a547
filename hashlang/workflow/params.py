"""The sections of params.yaml. Each imports its class when it is read, so that a stage loads only its own.

The stage `check` has refused any mistake in them.
"""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hashlang.errors import HashlangError, unknown_name
from hashlang.workflow.stage import read_params, read_section

if TYPE_CHECKING:
    from hashlang.classifier.hashing import Hashing
    from hashlang.classifier.learners import Learner
    from hashlang.classifier.tokenizing.featurizer import Featurizer
    from hashlang.corpus.settings import CorpusSettings
    from hashlang.corpus.split import Split

OWN_TOKENIZERS = Path("stages/tokenizers.py")
IMPLIED_LEARNER = "lightgbm"  # if `train` names none


class Recovering(NamedTuple):
    """`recover` in params.yaml."""

    method: str | None = None  # the one that the study finds best
    importance: str | None = None  # the learner's first
    top: int = 100


class Sections:
    """The settings in params.yaml. A section is read when it is asked for."""

    @property
    def source(self) -> Path:
        """`corpus.source` alone, so that the rest of that section reruns no download."""
        return Path(read_params("corpus", "source"))

    @property
    def corpus(self) -> "CorpusSettings":
        """Where the texts and their labels are."""
        from hashlang.corpus.settings import CorpusSettings

        return read_section(CorpusSettings, "corpus")

    @property
    def split(self) -> "Split":
        """How they are divided into training, validation and test sets."""
        from hashlang.corpus.split import Split

        return read_section(Split, "split")

    def featurizer(self, name: str) -> "Featurizer":
        """One entry of `featurizers`."""
        return featurizer_of(read_params("featurizers", name))

    @property
    def hash(self) -> "Hashing":
        """`width`, `seeds` and `by`."""
        from hashlang.classifier.hashing import Hashing

        return Hashing(**read_params("hash"))

    @property
    def train(self) -> "Learner":
        """The chosen learner's `name` and `settings`, and `class_weight`."""
        return learner_of(read_params("train"))

    @property
    def recover(self) -> Recovering:
        """`method`, `importance` and `top`."""
        return Recovering(**read_params("recover"))

    def own(self, key: str) -> Any:
        """A setting of your own stage, from the section `own`."""
        return read_params("own", key)


def settings() -> Sections:
    """The settings in params.yaml."""
    return Sections()


def featurizer_of(section: dict[str, Any]) -> "Featurizer":
    from hashlang.classifier.tokenizing.featurizer import Featurizer

    return Featurizer(**section | {"tokenizer": tokenizer_named(section["tokenizer"])})


def tokenizer_named(name: str) -> Any:
    """A built-in tokenizer's name as it is, and for any other the function of that name in the project."""
    from hashlang.classifier.tokenizing.tokenizers import TOKENIZERS

    if name in TOKENIZERS:
        return name
    own = vars(import_module(".".join(OWN_TOKENIZERS.with_suffix("").parts))) if OWN_TOKENIZERS.exists() else {}
    if not callable(own.get(name)):
        error = unknown_name("tokenizer", name, [*TOKENIZERS, *(key for key in own if callable(own[key]))])
        raise HashlangError(f"{error} Your own is a function in {OWN_TOKENIZERS.as_posix()}.")
    return own[name]


def learner_of(section: dict[str, Any]) -> "Learner":
    from hashlang.classifier.learners import Learner

    name, is_balanced = section.get("model", IMPLIED_LEARNER), section.get("class_weight") == "balanced"
    return Learner(name, section.get(name) or {}, "balanced" if is_balanced else None)
