"""Pages and messages that the tests of `tag`, of `fence` and of their twins in JavaScript share."""

import json
import textwrap

from hypothesis import strategies as st
from markdown_it import MarkdownIt
from samples import CPP, GO, PROSE, PYTHON

from hashlang.markdown.pages import fences_of
from hashlang.markdown.tagging import Tagger, with_tags

COMMONMARK = MarkdownIt("commonmark")


def commonmark_fences(text):
    return [token for token in COMMONMARK.parse(text) if token.type == "fence"]


def indented(text, prefix="    "):
    return textwrap.indent(text, prefix, lambda line: True)


FENCE, BARE, TAGGED = (f"```{tag}\n{GO}```\n" for tag in ("@", "", "go"))

PAGES = {
    "backticks": f"Größe\n\n{FENCE}",
    "tildes with trailing spaces": f"~~~@  \n{GO}~~~",
    "a longer fence": f"`````@\n{GO}`````\n",
    "in a list": f"1. ```@\n{indented(GO, '   ')}   ```\n",
    "in a list with tabs": "-\tStep\n\n" + indented(FENCE, "\t"),
    "in a quote": indented(FENCE, "> "),
    "after a form feed": f"a\x0cb\u2028c\n\n{FENCE}",
    "after a byte-order mark": f"\ufeff{FENCE}",
    "already tagged": TAGGED,
    "shown inside another fence": f"````markdown\n{BARE}````\n",
    "shown in a comment of the code": f"```@\n/// ```go\n/// main()\n/// ```\n```\n{FENCE}",
    "indented code": indented(BARE) + FENCE,
    "an admonition": f"!!! note\n\n{indented(FENCE)}",
    "a folded one, without a blank line": f'???+ tip "Hint"\n{indented(FENCE)}',
    "tabs in an admonition in a list": "- Step\n\n"
    + indented("!!! example\n\n" + indented(f'=== "Go"\n\n{indented(FENCE)}')),
    "indented code in an admonition": f"!!! note\n\n{indented(indented(BARE))}",
    "indented code after an admonition": f"!!! note\n    Mind this.\n\nThen:\n\n{indented(BARE)}",
    "a footnote": f"[^1]: See\n\n{indented(FENCE)}",
    "HTML marked as Markdown": f'<div class="grid" markdown>\n{FENCE}</div>\n',
    "components": f'<Tabs>\n  <TabItem value="go">\n{indented(FENCE + FENCE)}  </TabItem>\n</Tabs>\n\n{indented(BARE)}',
    "a component that spans lines": f'<Tab\n  title="Go"\n>\n{indented(FENCE)}</Tab>\n',
    "a component named by initials": f"<FAQItem>\n{indented(FENCE)}</FAQItem>\n",
    "padded code": f"{TAGGED}\nThen\n```@\n\n{GO}\n```\nIt prints:\n```@\n```\n",
    "details": f"<details>\n<summary>Code</summary>\n\n{FENCE}</details>\n",
    "HTML, where it is no fence": f"<div>\n```\nmain()\n```\n</div>\n\n{FENCE}",
    "a comment": f"<!--\n\n{BARE}```\n-->\n{FENCE}",
    "a comment of MDX": f"{{/*\n{BARE}*/}}\n{FENCE}",
    "preformatted HTML": f"<pre>\n\n{BARE}</pre>\n",
    "Liquid's code": f"{{% highlight markdown %}}\n{BARE}{{% endhighlight %}}\n{FENCE}",
    "front matter": f"---\nnote: |\n  ```\n---\n{FENCE}",
    "front matter with a blank line": f"---\n\ntitle: x\nnote: |\n{indented(BARE, '  ')}---\n{FENCE}",
    "front matter after a blank line": f"\ufeff\n---\n\n# About\nnote: >-\n{indented(BARE, '  ')}...\n{FENCE}",
    "TOML front matter": f'+++\n\nnote = """\n{BARE}"""\n+++\n{FENCE}',
    "YAML further down": f"Text\n\n---\nabstract: |\n{indented(BARE, '  ')}---\n{FENCE}",
    "a template literal of MDX": f"<Code code={{`\n{BARE}`}} />\n\n{FENCE}",
    "one in an attribute of its own": f"<Demo\n  source={{md`\n\n~~~\n{GO}~~~\n  `}}\n/>\n\n{FENCE}",
    "one that is exported": f"export const sample = `\n# Title\n\n~~~\n{GO}~~~\n`;\n\n{FENCE}",
    "rules, not front matter": f"---\n\n# Slide\n\n{FENCE}\n---\n",
}

UNPAIRED = {
    "never closed": f"{BARE}```\n{GO}",
    "a forgotten closer": f"```\n{GO}\nText\n\n{TAGGED}",
    "opened inside HTML": 2 * f"<details>\n<summary>A</summary>\n```python\n{PYTHON}```\n</details>\n\n",
    "code that leaves its item": 2 * f"1. Step\n   ```python\n{PYTHON}   ```\n",
    "code that leaves its quote": 2 * f"> ```\n{GO}> ```\n",
    "code that leaves its admonition": 2 * f"!!! note\n    ```\n{GO}    ```\n",
    "opened after text": 2 * f"Run this: ```go\n{GO}```\n\n",
    "opened too far in": 2 * f"Text\n\n    ```go\n{GO}```\n\n",
    "opened after text, with a title": 2 * f'Run this: ```go title="a"\n{GO}```\n\n',
    "two forgotten closers": f"```go\n{GO}\nText\n\n{BARE}\nMore text.\n\n```\n{GO}",
    "nested with markers of one length": f"```markdown\nWrite:\n{BARE}```\n",
    "closed after code": f"```\nmain()```\n\n{BARE}\n```\nmain()```\n\n```\n",
    "closed too far in": f"```\n{GO}     ```\n\n{BARE}\n{BARE}```\n",
}

PREFIXES = ["", "", "", " ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "-   ", "1. ", "2) ", "*     "]

BODIES = [
    "```",
    "```",
    "```",
    "````",
    "~~~",
    "```go",
    "a",
    "b c",
    "",
    "",
    "# h",
    "***",
    "===",
    "<div>",
    "<b>",
    "<!--",
    "-->",
]


def _wrapped(blocks):
    def wrap(template, prefix, inner):
        return template.format(indented("\n".join(inner), prefix))

    wrappers = [
        ("Text\n\n1. Step\n\n{}", "   "),
        ("Text\n\n- Step\n{}", "  "),
        ("{}", "> "),
        ("!!! note\n\n{}", "    "),
        ('=== "Tab"\n\n{}', "    "),
        ("<Tabs>\n{}</Tabs>\n", "    "),
        ("<details>\n\n{}\n</details>\n", ""),
    ]
    return st.builds(
        lambda wrapper, inner: wrap(*wrapper, inner),
        st.sampled_from(wrappers),
        st.lists(blocks, min_size=1, max_size=3),
    )


LEAVES = [
    FENCE,
    TAGGED,
    f"~~~@\n{BARE}~~~\n",
    f"````@\n{TAGGED}````\n",
    "Some `text`.\n",
    "# Title\n",
    f"<!--\n{BARE}-->\n",
]

GENERATED = st.lists(st.recursive(st.sampled_from(LEAVES), _wrapped, max_leaves=6), max_size=4).map("\n".join)


def notebook(*cells, **style):
    listed = [{"cell_type": kind, "metadata": {"source": BARE}, "source": source} for kind, source in cells]
    return json.dumps({"cells": listed, "metadata": {"ratio": 1e-07}, "nbformat": 4, "nbformat_minor": 5}, **style)


QUESTION = "Why does this print nothing when I run it on my laptop?\n"

MESSAGE, FENCED = f"{QUESTION}\n{GO}\n{PROSE}", f"{QUESTION}\n```go\n{GO}```\n\n{PROSE}"

# A line that starts with + is one that fencing adds.
CASES = {
    "between prose": "Try\n+```c\na;\nb;\n+```\nThanks\n",
    "backticks in the code": 'Try\n+`````c\na = "````";\n+`````\n',
    "beside a fence": "```\na;\n```\n+```c\nb;\n+```\n~~~~ js\nc;\n```\nd;\n~~~~\n",
    "a fence in a quote": "> ```\n> a;\n> ```\n",
    "a fence in an item": "- ```\n  a;\n  ```\n",
    "a fence deep in a list": "1. Step\n   - Part\n\n     ```\n     a;\n     ```\n",
    "a fence in an admonition": "!!! note\n\n    ```\n    a;\n    ```\n",
    "code in an item": "1. Step\n\n+   ```c\n   a;\n+   ```\n\n   Then\n",
    "an unclosed fence": "+```c\na;\n+```\nSee\n```\nb;\n",
    "a fence as chats allow it": "Look: ```\na;\n```\n",
    "a fence in a docstring": "+````c\ndef f():;\n    ```;\n+````\n",
    "a fence in a comment": "+````c\n/**;\n * ```js;\n * a;\n */;\n+````\n",
    "code that ends inside backticks": "a;\n``b;\nc\n``\n",
    "inline code": "Run\n`a;`\n",
    "a heading": "# Steps;\nRun it.\n",
    "a list": "I tried:\n- one;\n  * two;\n3. three;\n",
    "a hidden comment": "<!-- Say why;\nand how; -->\n",
    "code under a comment": "+```c\n# Steps;\na;\n+```\n",
    "code between hidden comments": "<!-- a; -->\n<!--\nb;-->\n+```log\nc;\n+```\n<!-- d; -->\n",
    "markup with its own comments": "+```c\n<!-- a; -->\n<b>;\n<!-- c; -->\n+```\n",
    "code above the page's closing tags": "<details><div>\n\n+```log\na;\n+```\n</DIV>;\n</details>;\n",
    "code that closes what it opens": "<div>\n\n+```c\na;\n<div>;\n</div>;\n+```\n",
    "code in an item, after a tab": "1. Step\n\n+   ```c\n\ta;\n+   ```\n2. Then\n",
    "a table with fewer cells in a row": "a; | b\n:-- | -:\nc; \\| d\n",
    "a list of mappings": "+```c\n- run: a;\n- run: b;\n+```\n",
    "a diff": "+```c\n- a;\n + b;\n+```\n",
    "a table": "| a; | b |\n|---|---|\n| c; | d |\n",
    "a quote": "> a;\n> b;\n",
    "Python's prompt": "+```c\n>>> a;\n+```\n",
    "indented code": "Try\n\n+```c\n    a;\n+```\n",
    "indented code, by one who knows fences": "```\na\n```\n\n    b;\n",
    "HTML in a message": "Why?\n+```c\n<div style='a;'>\n+```\n",
    "a page's own HTML and imports": "import A from 'a';\n\n## Title\n\n<div style='a;'>\n",
    "a mistyped fence": "``c\na;\n``\n",
    "the end of a mistyped fence": "``c\na;``\nb;\n",
    "a fence of the other accent": "Why?\n´´´c\na;\n\nb;\n´´´\n",
    "inside HTML, where a marker is only text": "<details>\n<summary>Log</summary>\na;\n</details>\n",
    "after HTML and a blank line": "<details>\n\n+```c\na;\n+```\n</details>\n",
    "a heading in code, by one who knows fences": "```\na\n```\nb;\n# Steps;\nc;\n",
    "a link in code, by one who knows fences": "```\na\n```\nb;\n[see](x);\n",
    "front matter": "---\na: b;\n---\n\n+```c\nc;\n+```\n",
    "nothing": "",
}

PIECES = [
    "a;",
    "Text",
    "\n",
    "\n",
    "\n",
    "\r\n",
    "```",
    "`",
    "~~~",
    "- ",
    "> ",
    "  ",
    "\t",
    "\ufeff",
    "😀",
    "\udce9",
    "\x0c",
]

BLOCKS = [
    PROSE,
    QUESTION,
    "Output:\n",
    "\n",
    GO,
    PYTHON,
    f"```\n{PYTHON}```\n",
    f"~~~text\n{PROSE}~~~\n",
    'x = "```"\n',
]

LEFT_ALONE = {
    "jupytext.md": f"---\njupyter:\n  jupytext:\n    formats: ipynb,md\n---\n\n```\n{PYTHON}```\n",
    "regions.md": f"<!-- #region -->\n```\n{PYTHON}```\n<!-- #endregion -->\n",
    "book.livemd": "```\ndefmodule Ferry do\n  def stops(route), do: route |> Enum.map(& &1.name)\nend\n```\n",
    "diagram.md": "```\nsequenceDiagram\n    participant A as App\n    A->>Store: save\n    Store-->>A: done\n```\n",
    "paths.md": "```\nbuild/\ndist/\nnode_modules/\ncoverage/\n```\n",
}


def tagged(page, detector, fallback=None, **options):
    return with_tags(page, Tagger(detector, **options).choose(fences_of(page)), fallback)


C_OR_CPP = "int count = 0;\nfor (int i = 0; i < size; i++) {\n    count += values[i];\n}\n"

JAVA = """import java.util.List;

public class Main {
    public static void main(String[] args) {
        System.out.println(List.of());
    }
}
"""

CODES = [
    GO,
    JAVA,
    CPP,
    PYTHON,
    C_OR_CPP,
    PROSE,
    "x = 1\n",
    "print(total)\n",
    "return sizes.size();\n",
    "run(a, b)\n",
    "",
]
