"""What the stage `evaluate` calls: scoring one featurizer's model on the snippets set aside."""

import json
import sys
from pathlib import Path

import numpy as np

from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.scoring import curves, mistakes
from hashlang.classifier.scoring.metrics import METRICS
from hashlang.classifier.scoring.scores import Answers, Groups
from hashlang.classifier.storing import store
from hashlang.corpus.snippets import read_snippets
from hashlang.csv_files import quoted, write_csv
from hashlang.figures import confusion_figure, save_png
from hashlang.files.atomic import write_json
from hashlang.workflow.fitting import load_seeds
from hashlang.workflow.params import settings


def evaluate(snippets: Path, tokens: Path, name: str, folder: Path, losses: Path, metrics: Path) -> None:
    """Score a featurizer's model on the test and validation sets, and write its manifest.

    Args:
        snippets: The output of the stage `extract`.
        tokens: The output of the stage `tokenize`.
        name: The featurizer.
        folder: The model's folder, which holds `seeds/` and gets `model.json`.
        losses: The folder with each seed's loss by round.
        metrics: The folder for the scores and plots.
    """
    dataset, vocabulary = Dataset.load(tokens), Vocabulary.load(tokens)
    model = load_seeds(folder / "seeds", name, dataset, vocabulary)
    model.text_columns = settings().corpus.text_columns
    set_aside = [snippet for snippet in read_snippets(snippets) if snippet.held_out or snippet.validation]
    held_out = [snippet for snippet in set_aside if snippet.held_out]
    # In one call, which hashes the vocabulary once per seed.
    by_seed = model.by_seed(dataset.counts.between(dataset.ends[0], len(dataset.labels)), vocabulary)
    on_validation, on_test = np.split(by_seed, [len(dataset.validation.labels)], axis=1)

    test = Answers(model.classes, dataset.test.labels, on_test.mean(axis=0))
    seed_accuracies = (on_test.argmax(axis=2) == test.actual).mean(axis=1)
    scores = {
        **test.scores(),
        "ensemble_accuracy": test.scores()["accuracy"],  # the one key whose meaning is the same in every release
        "majority_accuracy": METRICS["accuracy"].uninformed(np.bincount(test.actual)),
        "mean_seed_accuracy": seed_accuracies.mean(),
        **{f"seed_{seed}": accuracy for seed, accuracy in zip(model.fitted, seed_accuracies, strict=True)},
    }
    tasks, predicted = test.task_rows("test", Groups.of(held_out)), test.predicted_rows("test")
    if part := [snippet for snippet in set_aside if snippet.validation]:
        validation = Answers(model.classes, dataset.validation.labels, on_validation.mean(axis=0))
        scores["validation_accuracy"] = validation.scores()["accuracy"]
        tasks += validation.task_rows("validation", Groups.of(part))
        predicted += validation.predicted_rows("validation")
    loss = curves.mean_curves([json.loads((losses / f"{seed}.json").read_bytes()) for seed in model.fitted])

    write_json(metrics / "accuracy" / f"{name}.json", {name: {key: round(value, 4) for key, value in scores.items()}})
    write_csv(metrics / "languages" / f"{name}.csv", test.label_rows())
    write_csv(metrics / "confusion" / f"{name}.csv", test.pair_rows())
    write_csv(metrics / "mistakes" / f"{name}.csv", mistakes.mistake_rows(test, held_out, model), mistakes.COLUMNS)
    write_csv(metrics / "tasks" / f"{name}.csv", tasks)
    write_csv(metrics / "predicted" / f"{name}.csv", predicted)
    write_csv(metrics / "loss" / f"{name}.csv", curves.curve_rows(loss), curves.COLUMNS)
    save_png(curves.curves_figure(loss, f"{name}, mean over the seeds"), metrics / "loss" / f"{name}.png")
    save_png(confusion_figure(test.confusions, model.classes, name), metrics / "confusion" / f"{name}.png")
    store(model).save_manifest(folder)
    if never := test.never_predicted():
        remedy = "Try train.class_weight: balanced, or a larger hash.width."
        print(f"warning: {name} never predicts {', '.join(map(quoted, never[:5]))}. {remedy}", file=sys.stderr)
