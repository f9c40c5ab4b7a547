"""Turn the corpus into labelled snippets, and split them."""

from pathlib import Path

from hashlang import workflow


def main(bundle: Path, output: Path, metrics: Path) -> None:
    settings = workflow.settings()
    counts = workflow.extract_corpus(bundle, output, settings.corpus, settings.split)
    workflow.write_json(metrics, {"corpus": counts})


if __name__ == "__main__":
    workflow.run(main)
