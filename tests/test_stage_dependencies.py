import re

import pytest
import yaml
from imports import ROOT, imported_files

STAGES = {
    f"{path.parent.name}:{name}": stage.get("do", stage)
    for path in (ROOT / "dvc.yaml", *ROOT.glob("pipelines/*/dvc.yaml"))
    for name, stage in yaml.safe_load(path.read_bytes())["stages"].items()
}


@pytest.mark.parametrize("name", sorted(STAGES))
def test_a_stage_depends_on_exactly_the_files_that_it_imports(name):
    module = re.match(r"python -m (\S+)", STAGES[name]["cmd"])[1]
    assert {path for path in STAGES[name]["deps"] if path.endswith(".py")} == imported_files(module)
