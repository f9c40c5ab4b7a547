"""Bundle the corpus: a pinned commit, or a user's folder or table."""

from pathlib import Path

from hashlang import workflow


def main(output: Path) -> None:
    source = workflow.watch(workflow.settings().source)
    workflow.keep_out_of_git(source)
    workflow.bundle_corpus(source, output)


if __name__ == "__main__":
    workflow.run(main)
