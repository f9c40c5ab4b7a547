"""The model that the stage `train` has fitted, one seed at a time."""

from pathlib import Path

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.seeded import SeededModel, assemble
from hashlang.workflow.params import settings


def load_seeds(folder: Path, name: str, tokens: Dataset, vocabulary: Vocabulary) -> SeededModel:
    """The model of the featurizer `name`, from the folder with a file for each seed."""
    hashing = settings().hash
    texts = {seed: (folder / f"{seed}.txt").read_bytes().decode() for seed in hashing.seeds}
    return assemble(tokens, vocabulary, settings().featurizer(name), hashing, settings().train, texts)
