"""`pytest -p quick`: the first case of each test, few generated examples, and no second interpreter.

A test is skipped at the moment it would start one, as for DVC, Spark or a browser. So a new test needs no mark.
"""

import os
import re
import sys

import pytest
from hypothesis import settings

_INTERPRETER = re.compile(r"python[\d.]*|hashlang|dvc|java|spark-submit|node|npm|firefox.*|bash|make")
_ONE_FOR_JAVASCRIPT = "test_js_package.py::test_the_package_is_small"  # as tests/js has none that runs without Node


def pytest_collection():
    settings.register_profile("quick", settings.default, max_examples=10)
    settings.load_profile("quick")
    os.environ["HASHLANG_QUICK"] = "1"
    sys.addaudithook(_skip_at_an_interpreter)


def pytest_collection_modifyitems(config, items):
    first = {}
    for item in items:
        first.setdefault(item.nodeid.partition("[")[0], item)
    config.hook.pytest_deselected(items=list(set(items) - set(first.values())))
    items[:] = first.values()


def _skip_at_an_interpreter(event, arguments):
    test = os.environ.get("PYTEST_CURRENT_TEST") if event == "subprocess.Popen" else None
    if test and _ONE_FOR_JAVASCRIPT not in test:
        program = os.path.basename(os.fsdecode(arguments[0]))
        if _INTERPRETER.fullmatch(program):
            pytest.skip(f"starts {program}")
