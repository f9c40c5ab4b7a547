"""Lets CI run the tests that were skipped for want of an extra, once it has installed that."""

from pathlib import Path


def pytest_addoption(parser):
    parser.addoption("--list-skipped", type=Path, metavar="FILE", help="write the skipped tests, for `pytest @FILE`")


def pytest_terminal_summary(terminalreporter, config):
    if path := config.getoption("--list-skipped"):
        # Without its parameters, a test's name is always one line.
        names = {report.nodeid.partition("[")[0] for report in terminalreporter.stats.get("skipped", ())}
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")
