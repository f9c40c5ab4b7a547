"""The npm package beside VS Code's detector, highlight.js and flourite, on a fixed sample of the test fences."""

import json
from hashlib import sha256
from statistics import fmean

from benchmarks.js_running import JS, npm, run
from benchmarks.measuring import TEST_SETS, report
from hashlang import Detector
from hashlang.detector.highlighters import tag_for
from pipelines.detector.cloned import PROJECT, parse_yaml
from pipelines.detector.scoring.scoring import load_sets

SAMPLE = 400  # the slow peers would need several minutes for all
_COMMON = parse_yaml((PROJECT / "sources/common-languages.yaml").read_bytes())
# Where highlight.js answers with another name than the one it is asked by, or has several grammars.
_HIGHLIGHT_JS = {
    "Assembly": ["armasm", "avrasm", "mipsasm"],
    "Batchfile": ["dos"],
    "Clojure": ["clojure-repl"],
    "Erlang": ["erlang-repl"],
    "Groovy": ["gradle"],
    "HTML": ["xml"],
    "INI": ["properties"],
    "JavaScript": ["node-repl"],
    "Julia": ["julia-repl"],
    "Objective-C": ["objectivec"],
    "PHP": ["php-template"],
    "Pascal": ["delphi"],
    "Python": ["python-repl"],
    "SQL": ["pgsql"],
    "Shell": ["shell"],
    "TOML": ["ini"],
    "TeX": ["latex"],
}


def main() -> None:
    npm("run", "build")
    versions = json.loads(npm("ls", "--json", cwd=JS / "benchmarks"))["dependencies"]
    fences = sorted(load_sets(TEST_SETS)["fences"], key=lambda fence: sha256(fence.text.encode()).digest())[:SAMPLE]
    results = json.loads(run("node", "benchmarks/peers.js", stdin=json.dumps([text for _, text in fences])))
    names = Detector.load().names
    is_right = {
        "hashlang": lambda label, language: label == language,
        "vscode": lambda label, language: label == _COMMON[language]["guesslang"],
        "highlight.js": lambda label, language: (
            label in [tag_for(language, "highlight.js"), *_HIGHLIGHT_JS.get(language, [])]
        ),
        "flourite": lambda label, language: names.find(label) == language,
    }
    accuracy = {
        name: fmean(
            bool(label) and is_right[name](label, language)
            for label, (language, _) in zip(result["labels"], fences, strict=True)
        )
        for name, result in results.items()
    }
    figures = {
        "versions": {"node": run("node", "--version").strip()}
        | {name: own["version"] for name, own in versions.items()},
        "fences": len(fences),
        "accuracy": accuracy,
        "ms_per_fence": {name: round(result["ms"], 4) for name, result in results.items()},
        "times_hashlang": {
            name: round(result["ms"] / results["hashlang"]["ms"], 1) for name, result in results.items()
        },
    }
    report("js_peers", figures)


if __name__ == "__main__":
    main()
