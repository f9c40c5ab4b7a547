"""What a file's name adds to its content."""

import pytest
from samples import CPP, GO, PYTHON

from hashlang import Detector
from hashlang.detector.detecting import SHIPPED
from hashlang.detector.naming import Naming
from hashlang.manifest import StoredModel

CONFIG = "const nextConfig = {\n  reactStrictMode: true,\n};\n\nmodule.exports = nextConfig;\n"
PAGE = f"# Go\n\nThis prints the total.\n\n```go\n{GO * 5}```\n"
TRANSLATIONS = """<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="de">
<context>
    <name>Window</name>
    <message>
        <source>Open</source>
        <translation>Öffnen</translation>
    </message>
</context>
</TS>
"""
CASES = [
    ("a = b + 1\n", "src/sum.RB", "Ruby"),
    ("a = b + 1\n", "src\\sum.lua", "Lua"),
    (CPP, "sizes.h", "C++"),
    ("@interface Shelf : NSObject\n@property (nonatomic) NSArray *titles;\n@end\n", "shelf.h", "Objective-C"),
    ("function y = twice(x)\n% Doubles x.\ny = x .* 2;\ndisp(y);\nend\n", "twice.m", "MATLAB"),
    (GO * 3, "misnamed.py", "Go"),
    # Relatives
    (CONFIG, "next.config.ts", "TypeScript"),
    (CONFIG, "next.config.js", "JavaScript"),
    ("a {\n  color: red;\n  margin: 0 auto;\n}\n", "links.scss", "SCSS"),
    (PYTHON, "sizes.pyx", "Cython"),
    # An ending's rare language has to show.
    ('/// <reference lib="es2015" />\n/// <reference lib="dom" />\n', "lib.d.ts", "TypeScript"),
    (TRANSLATIONS, "app_de.ts", "XML"),
    # Documents and templates
    (PAGE, "go.md", "Markdown"),
    (PAGE, "go.mdx", "Markdown"),
    (f"```python\n{PYTHON}```\n", "sizes.md", "Markdown"),
    (
        "Sizes\n=====\n\nFor example::\n\n" + "".join(f"    {line}\n" for line in PYTHON.splitlines() * 5),
        "a.rst",
        "reStructuredText",
    ),
    ("apiVersion: v1\nkind: Service\nmetadata:\n  name: {{ name }}\nspec:\n  type: NodePort\n", "web.yml.j2", "Jinja"),
    (GO * 3, "misnamed.md", "Go"),
]


@pytest.fixture(scope="module")
def shipped():
    stored = StoredModel.load(SHIPPED)
    return Detector(stored._replace(settings={"naming": Naming()._asdict()} | stored.settings))


@pytest.mark.parametrize(("text", "filename", "language"), CASES, ids=[name for _, name, _ in CASES])
def test_a_name_settles_doubt_and_clear_content_overrules_it(shipped, text, filename, language):
    assert shipped.detect(text, filename).language == language


def test_a_header_gets_one_of_its_languages(shipped):
    guard = "#ifndef SIZES_H\n#define SIZES_H\n\nint total(int count);\n\n#endif\n"
    assert shipped.detect(guard, "sizes.h").language in ("C", "C++")


def test_a_batch_gives_each_file_its_own_answer(shipped):
    texts, names, languages = zip(*CASES * 2, strict=True)
    assert tuple(each.language for each in shipped.detect_many(texts, names)) == languages


def test_a_relative_that_the_name_displaced_can_still_be_asked_for(shipped):
    assert shipped.detect(CONFIG, "next.config.ts", only=["js", "go"]).candidates[0].language == "JavaScript"


def test_an_unknown_ending_changes_nothing(shipped):
    assert shipped.detect(PYTHON, "sizes.qwerty") == shipped.detect(PYTHON)
