"""Refuse mistakes in params.yaml, and clear away what dropped seeds and featurizers left behind."""

from pathlib import Path

from hashlang import workflow


def main(checked: Path, hash_by: Path) -> None:
    workflow.check_settings()
    workflow.keep_out_of_git(workflow.settings().source)
    workflow.clear_leftovers()
    # Always the same bytes: the other stages wait for this file, and never rerun because of it.
    workflow.write_text(checked, "The settings are in order.\n")
    # DVC cannot track a key that params.yaml may leave out, so `hash` tracks this file.
    workflow.write_text(hash_by, f"{workflow.settings().hash.by}\n")


if __name__ == "__main__":
    workflow.run(main)
