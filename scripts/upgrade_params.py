"""Move the sections `study` and `detector` of an earlier release's params.yaml to their own projects."""

from hashlang import workflow

if __name__ == "__main__":
    workflow.run(workflow.upgrade_params)
