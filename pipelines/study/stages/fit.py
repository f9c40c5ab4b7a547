"""Train one learner at one width, once for each seed in the list that `seeds_key` names."""

from pathlib import Path

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.hashing import as_width
from hashlang.workflow.stage import read_params
from pipelines.study.trials import run_trial, save_trials

# Without hashing a seed only shuffles the columns: the first gives the truth, and the second a control.
_SHUFFLES = (0, 1)


def main(tokens: Path, learner: str, width: str, seeds_key: str, output: Path) -> None:
    data, settings = (Dataset.load(tokens), Vocabulary.load(tokens)), read_params("study", "models", learner) or {}
    buckets = as_width(int(width) if width.isdecimal() else width)
    seeds = read_params("study", *seeds_key.split(".")) if buckets else _SHUFFLES
    save_trials(output, {seed: run_trial(*data, learner, settings, seed, buckets) for seed in seeds})
