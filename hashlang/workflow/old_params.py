"""Move the sections `study` and `detector` of an earlier release's params.yaml to their own projects."""

import re
from itertools import count
from pathlib import Path
from typing import Any

from hashlang.errors import HashlangError
from hashlang.files.atomic import write_text
from hashlang.workflow.stage import read_params
from hashlang.workflow.yaml_files import dumped, editing

_SECTION_TITLE = re.compile(r"\n*# ---- The (collision study|shipped detector) .*----\n")


def _upgrade_study(study: Any) -> None:
    if not Path(study["corpus"]["source"]).is_absolute():
        study["corpus"]["source"] = f"../../{study['corpus']['source']}"
    # The study's linear model is the workflow's. Only `codes` uses scikit-learn's, for its penalties.
    study["codes"]["sgd"], study["models"]["linear"] = study["models"]["linear"], {}


def _upgrade_detector(detector: Any) -> None:
    if detector["calibrate"].pop("always_listed", None):
        print("Dropped detector.calibrate.always_listed: a language is listed if validation finds it.")


_UPGRADES = {"study": _upgrade_study, "detector": _upgrade_detector}


def _write_keeping_the_old(path: Path, text: str) -> None:
    if path.exists() and path.read_bytes() != text.encode():
        names = (path.with_name(f"params.replaced-{number}.yaml") for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
        print(f"Kept the earlier {path.as_posix()} as {kept.name}.")
    write_text(path, text)


def upgrade_params() -> None:
    """Move the sections that 0.2.0 kept in the root's params.yaml to their own projects."""
    sections = [name for name in _UPGRADES if name in (read_params() or ())]
    if not sections:
        print("params.yaml needs no upgrade.")
        return
    root = Path("params.yaml")
    with editing(root) as params:
        texts = {}
        for name in sections:
            if section := params.pop(name):
                try:
                    _UPGRADES[name](section)
                except (KeyError, TypeError, AttributeError) as error:
                    raise HashlangError(f"The section {name} is incomplete ({error}). Restore or remove it.") from error
                texts[Path("pipelines", name, "params.yaml")] = _SECTION_TITLE.sub("\n", dumped({name: section}))
        # The root's file changes last, so that an interruption loses nothing.
        for path, content in texts.items():
            _write_keeping_the_old(path, content.rstrip() + "\n")
            print(f"Moved the section {path.parent.name} to {path.as_posix()}.")
    write_text(root, _SECTION_TITLE.sub("\n", root.read_text("utf-8")).rstrip() + "\n")
