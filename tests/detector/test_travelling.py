"""A detector goes to other processes: pickled, through joblib and multiprocessing, and by a fork at any moment."""

import multiprocessing
import os
import pickle
import subprocess
import sys

import joblib
import pytest
from samples import GO, PYTHON, SAVED

from hashlang import Detector
from hashlang.detector.detecting import SHIPPED

FOLDERS = [SHIPPED, *sorted(path.parent for path in SAVED.glob("*/*/model.json"))]

# A thread stops in each of the package's functions and modules that it reaches, and the process forks there.
FORKING = r"""
import os, signal, sys, threading
from hashlang import Detector

def use():
    text = "Why?\n\n```\nx = 1\n```\n\ncat <<END\nEND\n"
    return detector.explain(text.encode("utf-16"), "a.py", only="py"), detector.segment(text)

def fork():
    if not (child := os.fork()):
        signal.alarm(60)
        os._exit(not use())
    statuses.append(os.waitpid(child, 0)[1])

def stop(frame, event, _):
    code = frame.f_code
    is_import, is_ours = code.co_name == "<module>", frame.f_globals["__name__"].startswith("hashlang")
    if event == "call" and (is_import or is_ours and code.co_name[0] != "<") and code not in seen and not any(statuses):
        seen.add(code)
        (other := threading.Thread(target=fork)).start()
        other.join()

detector, seen, statuses = Detector.load(sys.argv[1]), set(), []
sys.setprofile(stop)
use()
sys.setprofile(None)
assert len(statuses) > 20 and not any(statuses), statuses
"""


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: "/".join(folder.parts[-2:]))
def test_a_used_detector_pickles_to_no_more_than_its_model(folder):
    detector = Detector.load(folder)
    before = detector.detect_many([GO] * 120), detector.explain(PYTHON, "a.py"), detector.segment(GO)
    pickled = pickle.dumps(detector)
    assert len(pickled) <= sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    copy = pickle.loads(pickled)
    assert (copy.detect_many([GO] * 120), copy.explain(PYTHON, "a.py"), copy.segment(GO)) == before


def test_a_used_detector_works_in_other_processes(shipped):
    expected = shipped.detect_many([GO, PYTHON])
    assert joblib.Parallel(2)(map(joblib.delayed(shipped.detect), [GO, PYTHON])) == expected
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(shipped.detect, [GO, PYTHON]) == expected


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("kind", ["linear", "ngram_linear"])
def test_a_fork_during_another_threads_first_call_gets_an_answer(kind):
    subprocess.run([sys.executable, "-W", "ignore", "-c", FORKING, SAVED / "format-2" / kind], check=True)
