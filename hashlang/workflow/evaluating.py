"""What the stage `evaluate` calls: scoring one featurizer's seeds and their average on the snippets set aside."""

import json
import sys
from pathlib import Path

from hashlang.classifier.counts import Bags
from hashlang.classifier.dataset import Dataset, Vocabulary
from hashlang.classifier.scoring import curves, mistakes
from hashlang.classifier.scoring.scores import Answers
from hashlang.classifier.storing import store
from hashlang.corpus.snippets import Snippet, read_snippets
from hashlang.csv_files import quoted, write_csv
from hashlang.figures import confusion_figure, save_png
from hashlang.files.atomic import write_json
from hashlang.workflow.fitting import load_seeds
from hashlang.workflow.params import settings


def evaluate(snippets: Path, tokens: Path, name: str, folder: Path, losses: Path, metrics: Path) -> None:
    dataset, vocabulary = Dataset.load(tokens), Vocabulary.load(tokens)
    model = load_seeds(folder / "seeds", name, dataset, vocabulary)
    model.text_columns = settings().corpus.text_columns
    languages, seeds = model.classes, list(model.fitted)
    set_aside = [snippet for snippet in read_snippets(snippets) if snippet.held_out or snippet.validation]

    def answer(part: list[Snippet], counts: Bags) -> Answers:
        return Answers(part, languages, model.by_seed(counts, vocabulary))

    test = answer([snippet for snippet in set_aside if snippet.held_out], dataset.test.counts)
    scores, tasks, predicted = test.scores(seeds), test.task_rows("test"), test.predicted_rows("test")
    if part := [snippet for snippet in set_aside if snippet.validation]:
        validation = answer(part, dataset.validation.counts)
        scores["validation_accuracy"] = validation.right.mean()
        tasks += validation.task_rows("validation")
        predicted += validation.predicted_rows("validation")
    loss = curves.mean_curves([json.loads((losses / f"{seed}.json").read_bytes()) for seed in seeds])
    title = f"{name}, seeds averaged"

    write_json(metrics / "accuracy" / f"{name}.json", {name: {key: round(value, 4) for key, value in scores.items()}})
    write_csv(metrics / "languages" / f"{name}.csv", test.language_rows())
    write_csv(metrics / "confusion" / f"{name}.csv", test.pair_rows())
    write_csv(metrics / "mistakes" / f"{name}.csv", mistakes.mistake_rows(test, model), mistakes.COLUMNS)
    write_csv(metrics / "tasks" / f"{name}.csv", tasks)
    write_csv(metrics / "predicted" / f"{name}.csv", predicted)
    write_csv(metrics / "loss" / f"{name}.csv", curves.curve_rows(loss), curves.COLUMNS)
    save_png(curves.curves_figure(loss, title), metrics / "loss" / f"{name}.png")
    save_png(confusion_figure(test.confusions, languages, title), metrics / "confusion" / f"{name}.png")
    store(model).save_manifest(folder)
    if never := test.never_predicted():
        remedy = "Try train.class_weight: balanced, or a larger hash.width."
        print(f"warning: {name} never predicts {', '.join(map(quoted, never[:5]))}. {remedy}", file=sys.stderr)
