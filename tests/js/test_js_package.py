"""The npm package as users get it: packed, installed elsewhere, and run in Node, a browser, a worker and Vite."""

import json
import random
import re
import subprocess

import pytest
from browsing import hosting
from node import JS, copy_of_js, run
from playwright.sync_api import expect
from samples import CORPUS, CPP, GO, PROSE, PYTHON, SAVED

import hashlang
from benchmarks.js_comparing import compare

pytest_plugins = ["pages"]

DETECT_GO = f"(await Detector.load()).detect({json.dumps(GO)}).language"
MANUAL = JS.parent / "docs/javascript.md"
VITE = JS / "node_modules/vite/bin/vite.js"
ODD_PIECES = [
    *(
        GO,
        PYTHON,
        CPP,
        PROSE,
        "#!/usr/bin/env python3\n",
        "```\n",
        '"""',
        "/*",
        "*/",
        "// a\n",
        "# b\n",
        "<<EOF",
        "EOF",
    ),
    *(
        "\n",
        "\n\n",
        "\r\n",
        "\r",
        "  ",
        "\t",
        "\ufeff",
        "\xa0",
        "\x85",
        "\x1c",
        "\u2028",
        "\u3000",
        "\x1b[1;31m",
        "\x1b",
    ),
    *("😀", "e\u0301", "漢字", "\ud83d.", "\x1b[m\udce9", "(", ")", "$ ", "x" * 300),
]


@pytest.fixture(scope="module")
def packed(tmp_path_factory):
    js = copy_of_js(tmp_path_factory.mktemp("clone"))
    run("npm", "pack", cwd=js)
    return next(js.glob("*.tgz"))


@pytest.fixture(scope="module")
def app(packed, tmp_path_factory):
    """A project that has installed the package, and whose page detects on its own thread and in a worker."""
    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text('{"type": "module"}', "utf-8")
    run("npm", "install", "--offline", packed, cwd=folder)
    for page, package in {"index": "hashlang", "plain": "./node_modules/hashlang/dist/index.js"}.items():
        detect = f'import {{ Detector }} from "{package}";\nconst detect = async () => {DETECT_GO};\n'
        files = {
            f"{page}.html": f'<body><script type="module" src="{page}.js"></script>',
            f"{page}-worker.js": f"{detect}detect().then(postMessage);",
            f"{page}.js": f"""{detect}
                const worker = new Worker(new URL("./{page}-worker.js", import.meta.url), {{ type: "module" }});
                worker.onmessage = async ({{ data }}) => document.body.append(`${{data}} and ${{await detect()}}`);""",
        }
        for name, content in files.items():
            (folder / name).write_text(content, "utf-8")
    return folder


@pytest.fixture
def shows_go(browser):
    def check(address):
        with browser.new_page() as page:
            page.goto(address)
            expect(page.locator("body")).to_have_text("Go and Go", timeout=60_000)

    return check


def test_the_packages_own_tests():
    assert re.search(r"fail 0", run("npm", "test"))


def test_the_package_is_small_and_stands_alone(packed, app):
    package = json.loads((app / "node_modules/hashlang/package.json").read_bytes())
    assert packed.stat().st_size <= 4_200_000
    assert package["version"] == hashlang.__version__ and "dependencies" not in package
    assert not [lock for lock in JS.glob("*/package-lock.json") if '"resolved"' in lock.read_text("utf-8")]
    assert '"resolved"' not in (JS / "package-lock.json").read_text("utf-8")


def test_it_runs_in_node_with_its_types(app):
    program = f'import {{ Detector }} from "hashlang";\nconst language: string | null = {DETECT_GO};\n'
    misuse = "// @ts-expect-error\nif (!language) (await Detector.load()).detect(1);\n"
    (app / "typed.ts").write_text(f"{program}{misuse}console.log(language);", "utf-8")
    run("node", JS / "node_modules/typescript/bin/tsc", "--strict", "--module", "nodenext", "typed.ts", cwd=app)
    assert run("node", "typed.js", cwd=app) == "Go\n"


def test_the_documented_remark_pipeline_tags_a_page(app):
    (app / "node_modules/remark").symlink_to(JS / "node_modules/remark")
    (app / "tagging.ts").write_text(
        re.search(r"(?s)import \{ remark \}.*?(?=```)", MANUAL.read_text("utf-8"))[0], "utf-8"
    )
    run("node", JS / "node_modules/typescript/bin/tsc", "--strict", "--module", "nodenext", "tagging.ts", cwd=app)
    assert run("node", "tagging.js", cwd=app).startswith("```sql\nSELECT")


def test_it_is_required_with_its_types(app):
    program = f"""import hashlang = require("hashlang");
        // @ts-expect-error
        const misuse = () => hashlang.Detector.load(1);
        hashlang.Detector.load().then((detector) => console.log(detector.detect({json.dumps(GO)}).language));"""
    (app / "required.cts").write_text(program, "utf-8")
    run("node", JS / "node_modules/typescript/bin/tsc", "--strict", "--module", "node16", "required.cts", cwd=app)
    assert run("node", "required.cjs", cwd=app) == "Go\n"


@pytest.mark.parametrize(
    ("opening", "form"),
    [
        ('import { Detector } from "hashlang"', "cjs"),
        ('const { Detector } = require("hashlang")', "cjs"),
        ('import { Detector } from "hashlang"', "esm"),
    ],
)
def test_an_esbuild_bundle_names_the_remedies_and_they_work(app, tmp_path, opening, form):
    documented = re.search(r"(?s)import manifest from.*?const files = .*?;", MANUAL.read_text("utf-8"))[0]
    program = f"""{opening};
        {documented}
        const use = (detector) => detector.detect({json.dumps(GO)}).language;
        const attempt = (source) => Detector.load(source).then(use, String);
        Promise.all([undefined, "node_modules/hashlang/model", files].map(attempt))
          .then((results) => console.log(results.join("\\n")));"""
    bundle = tmp_path / ("bundle.cjs" if form == "cjs" else "bundle.mjs")
    flags = ["--bundle", "--platform=node", "--target=node20", f"--format={form}"]
    run(JS / "node_modules/.bin/esbuild", *flags, f"--outfile={bundle}", cwd=app, stdin=program)
    unaided, *aided = run("node", bundle, cwd=app).splitlines()
    assert re.match("HashlangError: .*Mark hashlang as external", unaided) and aided == ["Go", "Go"]
    assert ("linkify" in bundle.read_text("utf-8")) == ("require" in opening), "markdown-it is left out where it can be"


def test_it_runs_in_a_browser_without_a_bundler_or_https(app, shows_go):
    with hosting(app) as host:
        shows_go(f"{host.address.replace('127.0.0.1', 'plain.test')}/plain.html")


def test_it_runs_when_built_by_vite(app, shows_go):
    assert "externalized" not in run("node", VITE, "build", cwd=app)
    with hosting(app / "dist") as host:
        shows_go(host.address)


def test_it_runs_in_vites_dev_server(app, shows_go):
    command = ["node", VITE, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, cwd=app, stdout=subprocess.PIPE, encoding="utf-8") as vite:
        try:
            uncoloured = (re.sub(r"\x1b\[\d+m", "", line) for line in vite.stdout)
            shows_go(next(found[0] for line in uncoloured if (found := re.search(r"http://\S+", line))))
        finally:
            vite.terminate()


@pytest.mark.parametrize("model", [None, SAVED / "format-2/linear"], ids=["shipped", "small"])
def test_it_answers_as_python_does(packed, model):
    choose = random.Random(1)
    texts = ["".join(choose.choices(ODD_PIECES, k=choose.choice([1, 3, 10, 60]))) for _ in range(300)]
    texts += [path.read_text("utf-8") for path in sorted(CORPUS.glob("Task/f*/*/*"))]
    texts.append("😀" + GO * 7000)  # past both cuts
    options = [{}, {}, {"only": ["go", "Python"]}, {"exclude": "Go", "top": 1}, {"min_confidence": 0.99}]
    options += [{"filename": "src\\Main.test.PY"}, {"against": "c"}]
    options += [{"filename": name} for name in ("a.h", "a.d.ts", "a.mdx", "a.scss")]
    calls = [{"text": text, "options": choose.choice(options)} for text in texts]
    for call, difference in zip(calls, compare(calls, packed.parent, model), strict=True):
        assert all(difference[:3]) and max(difference[3:]) < 1e-5, (difference, ascii(call)[:2000])
