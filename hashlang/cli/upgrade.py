"""hashlang upgrade"""

from argparse import Namespace
from pathlib import Path

from hashlang.cli.terminal import complain, printable
from hashlang.errors import needs_extra


def run(flags: Namespace) -> int:
    with needs_extra("workflow", "hashlang upgrade"):
        from hashlang.workflow.upgrading import upgrade_project

    upgrade = upgrade_project(Path(flags.folder))
    for verb, names in (("Wrote", upgrade.written), ("Removed", upgrade.removed)):
        if names:
            print(printable(f"{verb} {', '.join(names)}."))
    for name in upgrade.to_merge:
        complain(f"Kept {name}, as you edited it. Make your changes again in {name}.new, and move that over {name}.")
    for name in upgrade.to_port:
        complain(f"Kept your {name}, which imports hashlang.experiment. That is gone: use hashlang.workflow.")
    if upgrade.to_merge or upgrade.to_port:
        print("When that is done, run `hashlang upgrade` once more.")
        return 1
    changed = upgrade.written or upgrade.removed
    print("The project is up to date." + (" Run `python -m scripts.repro`, and commit." if changed else ""))
    return 0
