"""Compare commits and experiments with the first of them. `--help` lists the options."""

from hashlang import workflow

if __name__ == "__main__":
    workflow.compare()
