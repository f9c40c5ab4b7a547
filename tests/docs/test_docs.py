"""The detector's figures in the docs against the measurements."""

from collections import defaultdict

from figures import missing, percent, read_csv, read_json, results, unsaid

ACCURACY = read_json("pipelines/detector/metrics/accuracy.json")["detector"]


def test_the_benchmarks_are_of_the_shipped_model():
    peers = results("peers")
    assert (peers["accuracy"]["hashlang"] | peers["whole_files"]["hashlang"]).items() <= ACCURACY.items()
    assert set(results("segmenting")["accuracy"]["hashlang"].values()) <= set(ACCURACY.values())
    assert results("js_parity")["model"] == read_json("hashlang/detector/shipped/model.json")["checksum"]


def test_the_comparison_with_peers():
    peers = results("peers")
    rows = [
        list(map(percent, scores.values())) for part in ("accuracy", "whole_files") for scores in peers[part].values()
    ]
    rows += [[f"{ms:.3f}", f"{peers['times_magika'][name]:.0f}"] for name, ms in peers["ms_per_fence"].items()]
    assert not missing("docs/benchmarks.md", rows)


def test_the_scores_by_path():
    right, wrong = (percent(ACCURACY[f"trees_with_names_{kind}"]) for kind in ("right", "wrong"))
    assert not unsaid("docs/benchmarks.md", f"correct on {right} and wrong on {wrong}")


def test_the_scores_of_fence():
    scores = read_json("pipelines/detector/metrics/fence.json")
    reports = [scores["test_reports"][key] for key in ("unchanged", "damaged", "code_found", "other_lines_fenced")]
    whole = [*scores["test_comments"].values(), scores["test_source_files"]["cut"], results("source_files")["cut"]]
    rows = [*reports, scores["test_pages"]["unchanged"]], whole
    assert not missing("docs/markdown.md", [map(percent, row) for row in rows])


def test_the_scores_of_segmenting_and_tagging():
    tagging = results("tagging")
    rows = [list(map(percent, scores.values())) for scores in results("segmenting")["accuracy"].values()]
    rows += [[percent(tagging[way][key]) for key in ("tagged", "right")] for way in tagging if "stripped" in way]
    assert not missing("docs/markdown.md", rows)


def test_the_time_on_straining_pages():
    tag, fence = (max(seconds[name] for seconds in results("tagging_cost").values()) for name in ("tag", "fence"))
    assert not unsaid("docs/markdown.md", f"`tag` took {tag:.1f} processor seconds and `fence` {fence:.1f}")


def test_the_scores_per_language():
    cells = defaultdict(dict)
    for row in read_csv("benchmarks/results/languages.csv"):
        cells[row["language"]][row["set"]] = "{hashlang}/{magika}/{texts}".format(**row)
    rows = [
        [language, *(own.get(name, "-") for name in ("files", "five", "fences"))] for language, own in cells.items()
    ]
    assert not missing("docs/benchmarks.md", rows)
