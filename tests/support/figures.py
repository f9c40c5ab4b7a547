"""Holding the docs' figures against the measurements. A failure shows the text as it should read."""

import csv
import json

from imports import ROOT


def read_json(path):
    return json.loads((ROOT / path).read_bytes())


def read_csv(path):
    return list(csv.DictReader((ROOT / path).read_text("utf-8").splitlines()))


def results(name):
    return read_json(f"benchmarks/results/{name}.json")


def percent(share):
    return f"{100 * share:.1f}"


def unsaid(page, *phrases):
    text = " ".join((ROOT / page).read_text("utf-8").split())
    return [phrase for phrase in phrases if phrase not in text]


def missing(page, rows):
    return unsaid(page, *("| " + " | ".join(map(str, row)) + " |" for row in rows))
