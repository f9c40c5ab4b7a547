"""Run the workflow on the bundled corpus in a new project, and show what came out."""

import csv
import json
import shutil
from pathlib import Path

from joblib import cpu_count

from hashlang import Detector, workflow

_FOLDER = Path("build/demo")
_SNIPPET = 'for name in sorted(ages):\n    print(f"{name}: {ages[name]}")\n'
_TOKENS_SHOWN = 10


def main() -> None:
    shutil.rmtree(_FOLDER, ignore_errors=True)
    workflow.create_project(_FOLDER, {})
    workflow.reproduce(_FOLDER, [], cpu_count())

    names = sorted(path.stem for path in (_FOLDER / "metrics" / "accuracy").iterdir())
    print("\nHeld-out accuracy on the small corpus")
    for name in names:
        scores = json.loads((_FOLDER / "metrics" / "accuracy" / f"{name}.json").read_bytes())[name]
        print(f"  {name}  {scores['accuracy']:.1%}")
    print("\nMost important tokens, recovered from the hashed models")
    for name in names:
        with (_FOLDER / "metrics" / "importance" / f"{name}.csv").open(encoding="utf-8", newline="") as table:
            features = [json.dumps(json.loads(row["feature"])) for row in csv.DictReader(table)]
        print(f"  {name} ", *features[:_TOKENS_SHOWN])
    name = "char_2gram" if "char_2gram" in names else names[0]
    best = Detector.load(_FOLDER / "models" / name).detect(_SNIPPET).candidates[0]
    print(f"\nA prediction by build/demo/models/{name}\n\n{_SNIPPET}\n  -> {best.language} ({best.probability:.0%})")


if __name__ == "__main__":
    workflow.run(main)
