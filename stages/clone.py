"""Bundle the corpus: a pinned commit, or a user's folder or table."""

from pathlib import Path

from hashlang import workflow


def main(output: Path) -> None:
    workflow.bundle_corpus(workflow.watch(workflow.settings().source), output)


if __name__ == "__main__":
    workflow.run(main)
