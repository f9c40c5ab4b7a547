"""Fit the detector's sparse 8-bit weights, on all texts or without those for validation."""

import json
import random
from pathlib import Path

from scipy.sparse import csr_matrix, save_npz

from hashlang.corpus.snippets import load_snippets
from hashlang.detector.results import OTHER
from hashlang.files.atomic import replacing
from hashlang.training.detector.softmax import fit_weights
from pipelines.detector.fitting.recipe import read_recipe
from pipelines.detector.generating.chats import as_pasted
from pipelines.detector.generating.mixing import mixed_snippets


def main(snippets: Path, names: Path, part: str, output: Path) -> None:
    recipe = read_recipe()
    training = [snippet for snippet in load_snippets(snippets) if part == "all" or not snippet.held_out]
    training += list(mixed_snippets(training, recipe))
    draw = random.Random(recipe.seed)

    def sometimes_pasted(example: bytes) -> bytes:
        return as_pasted(example.decode(errors="ignore"), draw).encode() if draw.random() < recipe.pasted else example

    weights = fit_weights(training, [*json.loads(names.read_bytes()), OTHER], recipe, sometimes_pasted)
    with replacing(output) as stream:
        save_npz(stream, csr_matrix(weights), compressed=False)
