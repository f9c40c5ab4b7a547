"""Model-written inputs at each boundary of format 1. Their recorded results depend on every byte, so only add."""


def code(size, width=40):
    """Exactly `size` bytes of distinct lines, which normalising leaves alone."""
    lines = (f"v{n * 7919 % 10007}=Fn{n % 89}({n % 13}, 'k{n * n % 211}')".ljust(width - 1, ";") for n in range(size))
    text = ""
    while len(text) < size:
        text += next(lines) + "\n"
    return text[: size - 2] + ";\n"


def banner(size):
    return "# " + "b" * (size - 23) + "\n# the banner's tail\n"


_NOTICE = "Keep this notice with every copy.\n" * 4
_BLOCKS = {"/*": "*/", "<!--": "-->", "(*": "*)", "{-": "-}", "<#": "#>", '"""': '"""'}
_LINE_SIGNS = ("//", "--", "# ", ";", "% ", "! ", "' ", "::", "REM ", "#include", "#[", "rem ")
_SHEBANGS = (
    "#!/bin/lua",
    "#! /usr/bin/python3.11",
    "#!/usr/bin/env -S A=1 node --flag",
    "#!/usr/bin/shared",
    "#!/bin/unknown",
    "#!lua",
    "#!/" + "d" * 248 + "/lua",
    "#!/" + "d" * 249 + "/lua",
)

INPUTS = {
    **{f"{size} bytes": code(size) for size in (4, 699, 700, 701, 800, 801, 4400, 4401, 4800, 4801, 20_000)},
    **{f"lines of {width} bytes": code(3000, width) for width in (99, 100, 101, 102, 500, 3000)},
    **{f"{size} characters": code(size) for size in (63_999, 64_000, 64_001, 70_000)},
    **{f"code at character {at}": "\n" * at + code(60) for at in (512 * 1024 - 60, 512 * 1024 - 30)},
    **{f"banner of {size} bytes": banner(size) + code(60) for size in (99, 100, 101)},
    **{f"{size} bytes after a banner": banner(150) + code(size) for size in (10, 11, 680, 681, 2000)},
    **{f"banner in {start}": f"{start}\n{_NOTICE}{end}\n{code(60)}" for start, end in _BLOCKS.items()},
    **{f"banner behind {sign}": f"{sign} a line of the notice\n" * 6 + code(60) for sign in _LINE_SIGNS},
    **{f"shebang {number}": f"{line}\n{code(60)}" for number, line in enumerate(_SHEBANGS)},
    "one character": "x",
    "line ends": "a = 1\r\nb = 2\rc = 3\n\r\n",
    "byte-order mark": "\ufeffa = 1\n",
    "shared indent": "\n\n\t  if a:  \n\t    b\t\n\n\t  c\n",
    "unshared indent": "\ta\n  b\n",
    "other spaces": "a\u00a0\nb\u2003\nc\x0c\nd\x1c\ne\u200b\n\u3000f\x85\n",
    "letter case and shapes": "Foo_bar FOO_BAR 9lives _x a.B(0) é É\n",
    "wide characters": "名前 = '😀' # größe\n" * 60,
    "a lone surrogate": "a = '\ud83d'\n",
    "terminal colours": "\x1b[32mok\x1b[0m = 1\n",
}
