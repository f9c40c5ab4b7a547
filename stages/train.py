"""Train one model on one seed's buckets."""

from pathlib import Path

from hashlang import workflow


def main(hashed: Path, model: Path, losses: Path) -> None:
    workflow.fit(workflow.Dataset.load(hashed), workflow.settings().train).save(model, losses)


if __name__ == "__main__":
    workflow.run(main)
