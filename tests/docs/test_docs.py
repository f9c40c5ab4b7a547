"""The docs' links, and the detector's tables against the measurements."""

import re
from collections import defaultdict

import pytest
from figures import missing, percent, read_csv, read_json, results, unsaid
from imports import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


def test_the_benchmarks_are_of_the_shipped_model():
    shipped, peers = read_json("pipelines/detector/metrics/accuracy.json")["detector"], results("peers")
    assert (peers["accuracy"]["hashlang"] | peers["whole_files"]["hashlang"]).items() <= shipped.items()
    assert set(results("segmenting")["accuracy"]["hashlang"].values()) <= set(shipped.values())
    assert results("js_parity")["model"] == read_json("hashlang/detector/shipped/model.json")["checksum"]


def test_the_comparison_with_peers():
    peers = results("peers")
    rows = [list(map(percent, scores.values())) for scores in peers["accuracy"].values()]
    rows += [[f"{ms:.3f}", f"{peers['times_magika'][name]:.0f}"] for name, ms in peers["ms_per_fence"].items()]
    headlines = []
    for name, scores in peers["whole_files"].items():
        files = [percent(scores[f"{part}_{kind}"]) for part in ("trees", "wide") for kind in ("right", "wrong")]
        snippets = (peers["accuracy"][name][key] for key in ("five", "fences", "fences_answered", "answered_right"))
        rows.append(files)
        headlines.append([*files[:2], *map(percent, snippets), f"{peers['ms_per_fence'][name]:.2f}"])
    assert not missing("docs/benchmarks.md", rows) + missing("README.md", headlines)


def test_the_scores_on_bug_reports():
    scores = read_json("pipelines/detector/metrics/fence.json")
    keys = ("unchanged", "damaged", "code_found", "other_lines_fenced")
    row = [*(percent(scores["test_reports"][key]) for key in keys), percent(scores["test_pages"]["unchanged"])]
    assert not missing("docs/markdown.md", [row]) + missing("README.md", [row])


def test_the_scores_of_segmenting_and_tagging():
    tagging = results("tagging")
    rows = [list(map(percent, scores.values())) for scores in results("segmenting")["accuracy"].values()]
    rows += [[percent(tagging[way][key]) for key in ("tagged", "right")] for way in tagging if "stripped" in way]
    assert not missing("docs/markdown.md", rows)


def test_the_comparison_with_peers_in_javascript():
    peers = results("js_peers")
    rows = [[percent(share), f"{peers['ms_per_fence'][name]:.2f}"] for name, share in peers["accuracy"].items()]
    assert not missing("docs/javascript.md", rows)


def test_the_number_of_languages(shipped):
    assert not unsaid("README.md", f"for {len(set(shipped.languages) - {'Text', 'Other'})} languages")


def test_the_scores_per_language():
    cells = defaultdict(dict)
    for row in read_csv("benchmarks/results/languages.csv"):
        cells[row["language"]][row["set"]] = "{hashlang} / {magika} / {texts}".format(**row)
    rows = [
        [language, *(own.get(name, "-") for name in ("files", "five", "fences"))] for language, own in cells.items()
    ]
    assert not missing("docs/benchmarks.md", rows)


@pytest.mark.parametrize("command", ["explain", "fence"])
def test_the_readmes_example(cli, command):
    pattern = rf"\$ \w+ '([^']*)' \| hashlang {command}\n(.*?)^(?:\$|````)"
    text, shown = re.search(pattern, PAGES[0].read_text("utf-8"), re.S | re.M).groups()
    assert cli(command, stdin=text.replace("\\n", "\n").encode()).out.splitlines() == shown.splitlines()
