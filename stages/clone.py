"""Bundle the corpus: a pinned commit, or a user's folder or table."""

from pathlib import Path

from hashlang.corpus.cloning import bundle_corpus
from hashlang.workflow.stage import read_params, run


def main(output: Path) -> None:
    bundle_corpus(Path(read_params("corpus", "source")), output)


if __name__ == "__main__":
    run(main)
