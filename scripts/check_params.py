"""Refuse a params.yaml that holds a mistake, as the workflow's first stage does."""

from hashlang.workflow.stage import run
from stages.check import check_file

if __name__ == "__main__":
    run(check_file)
