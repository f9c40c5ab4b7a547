"""Score several widths against no hashing, and recommend one. `--help` lists the options."""

from hashlang import workflow

if __name__ == "__main__":
    workflow.sweep()
