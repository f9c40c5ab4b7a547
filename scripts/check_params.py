"""Refuse a params.yaml that holds a mistake, as the workflow's first stage does."""

from hashlang import workflow

if __name__ == "__main__":
    workflow.run(workflow.check_settings)
