"""Heavy programs that tests need: those skip without them, except where CI requires them."""

import os
from importlib import import_module

import pytest


def needs(module):
    return import_module(module) if os.environ.get("HASHLANG_REQUIRE_READERS") else pytest.importorskip(module)
