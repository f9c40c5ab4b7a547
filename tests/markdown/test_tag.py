import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from imports import ROOT
from in_process import cli as cli
from markdown_samples import (
    GENERATED,
    LEFT_ALONE,
    PAGES,
    UNPAIRED,
    notebook,
    tagged,
)
from ruamel.yaml import YAML
from samples import GO, PROSE

from hashlang.errors import HashlangError
from hashlang.markdown.files import ExactText
from hashlang.markdown.pages import SEARCHED

BEFORE, AFTER = (PAGES["backticks"].replace("@", tag) for tag in ("", "go"))
NOT_CODE = f"```\n{PROSE}```\n"
posix = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and a POSIX shell")


@pytest.fixture
def write(tmp_path):
    def write(name, text=BEFORE):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return write


@given(GENERATED)
def test_only_opening_lines_change_and_a_second_run_changes_nothing(shipped, page):
    result = tagged(page.replace("@", ""), shipped, "text")
    for before, after in zip(page.split("\n"), result.split("\n"), strict=True):
        assert re.fullmatch(re.escape(before).replace("@", r"\w+"), after)
    assert tagged(result, shipped, "text") == result


@pytest.mark.parametrize(
    "code",
    [
        PROSE,
        "Connection closed by remote host.\nRetrying in 5 seconds (attempt 2 of 3)\n",
        f"$ cat main.go\n{GO}",
        f"(env) ~/app % head main.go\n{GO}",
    ],
)
def test_prose_and_a_commands_output_are_not_tagged_as_a_program(shipped, code):
    assert tagged(f"```\n{code}```\n", shipped).startswith(("```\n", "```bash\n"))


@pytest.mark.parametrize(
    "code, tag",
    [("$ git status --short | grep -v vendor\n", "bash"), ("% Preamble\n\\documentclass{article}\n", "tex")],
)
def test_a_prompt_suits_a_shell_and_a_percent_comment_is_no_prompt(shipped, code, tag):
    assert tagged(f"```\n{code}```\n", shipped).startswith(f"```{tag}\n")


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_the_encoding_is_kept(cli, tmp_path, mark, encoding):
    before, after = ((mark + text).replace("\n", "\r\n").encode(encoding) for text in (BEFORE, AFTER))
    (tmp_path / "a.md").write_bytes(before)
    cli("tag", "a.md", "--write")
    assert (tmp_path / "a.md").read_bytes() == after == cli("tag", "-", stdin=before).stdout


def test_markdown_under_other_names_and_notebooks_are_tagged(cli, write):
    names = ["a.qmd", "a.Rmd", "a.mdx", "README", "notes.txt", "CHANGES-1.2", "page.md.j2"]
    pages = [write(name) for name in names]
    book = write("a.ipynb", notebook(("markdown", BEFORE.splitlines(keepends=True)), indent=1))
    cli("tag", *names, book, "--write")
    assert {page.read_text("utf-8") for page in pages} == {AFTER}
    assert book.read_text("utf-8") == notebook(("markdown", AFTER.splitlines(keepends=True)), indent=1)


@posix
def test_write_keeps_mode_and_symlink(cli, tmp_path, write):
    real = write("real")
    real.chmod(0o750)
    (tmp_path / "link.md").symlink_to("real")
    cli("tag", ".", "--write")
    assert (tmp_path / "link.md").is_symlink() and real.read_bytes() == AFTER.encode()
    assert real.stat().st_mode & 0o777 == 0o750


@pytest.mark.parametrize("name", LEFT_ALONE)
def test_a_tag_that_would_run_draw_or_mislead_is_not_written(cli, write, name):
    page = write(name, LEFT_ALONE[name])
    assert "skipped 1" in cli("tag", name, "--write", "--min-confidence", 0).err
    assert page.read_text("utf-8") == LEFT_ALONE[name]


def test_write_keeps_extended_attributes(cli, write):
    page = write("a.md")
    try:
        os.setxattr(page, "user.origin", b"wiki")
    except (AttributeError, OSError):
        pytest.skip("needs extended attributes")
    os.utime(page, (0, 0))
    cli("tag", page, "--write")
    assert page.read_text("utf-8") == AFTER and os.getxattr(page, "user.origin") == b"wiki" and page.stat().st_mtime


def test_what_a_killed_run_left_is_cleared_by_the_next(cli, tmp_path, write):
    pages = [write("a.md"), write(".0123456789ab.partial")]
    dying = "import os, pathlib, hashlang.cli.main as m; pathlib.Path.replace = lambda *_: os._exit(9); m.main()"
    assert subprocess.call([sys.executable, "-c", dying, "tag", "a.md", "--write"], cwd=tmp_path) == 9
    assert len(list(tmp_path.iterdir())) == 3
    cli("tag", ".", "--write")
    assert set(tmp_path.iterdir()) == set(pages) and pages[0].read_text("utf-8") == AFTER


def test_an_edit_made_meanwhile_is_not_overwritten(write):
    page = ExactText.read(path := write("a.md"))
    write("a.md", "Newer")
    with pytest.raises(HashlangError, match="Changed"):
        page.rewrite(path, AFTER)
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"Newer"]


@posix
def test_a_folders_search_stays_in_the_users_own_pages(cli, tmp_path, write):
    own = [write(f"site/{name}") for name in ("a.md", "vendor/acme.md", "env/setup.md", ".github/b.md")]
    folders = ("venv/lib/python3.12/site-packages/x", "any/share", "node_modules/x", "go/vendor/x", "../outside")
    others = [write(f"site/{folder}/README.md") for folder in folders]
    write("site/any/pyvenv.cfg")
    write("site/go/vendor/modules.txt")
    links = {"out": "../outside", "out.md": "../outside/README.md", "x.md": "node_modules/x/README.md", "loop": "."}
    for link, target in links.items():
        (tmp_path / "site" / link).symlink_to(target)
    assert "site/out is passed over" in cli("tag", "site", "--write").err
    assert [page.read_text("utf-8") for page in own + others] == [AFTER] * len(own) + [BEFORE] * len(others)
    cli("tag", "site/out", "--write")
    assert others[-1].read_text("utf-8") == AFTER


@posix
@pytest.mark.parametrize("apply", ["git apply -p0", "patch -p0 --binary"])
def test_the_default_is_a_diff_that_applies_and_check_fails_until_it_is(cli, tmp_path, write, apply):
    names = ["deep/A.MD", "my page.md", 'é "quoted"\t.md']
    ending = "\x0c\r\n" + NOT_CODE.rstrip()
    pages = [write(f"docs/{name}", BEFORE + ending) for name in names]
    result = cli("tag", "./docs")
    assert "Would tag 3 fences" in result.err and "skipped 3 (3 not code)" in result.err
    cli("tag", "docs", "--check", status=1)
    subprocess.run(apply.split(), input=result.stdout, cwd=tmp_path, check=True)
    assert {page.read_bytes() for page in pages} == {(AFTER + ending).encode()}
    assert cli("tag", "docs", "--check").out == ""


def test_a_diff_cannot_steer_a_terminal(cli, write):
    assert "\\x1b[2J" in cli("tag", write("a.md", f"\x1b[2J{BEFORE}")).out


def test_standard_input_can_be_checked_and_comes_back_when_refused(cli):
    assert "+```go" in cli("tag", "-", "--check", stdin=BEFORE.encode(), status=1).out
    broken = UNPAIRED["never closed"]
    assert cli("tag", "-", stdin=broken.encode(), status=1).out == broken
    assert json.loads(cli("tag", "-", stdin=notebook(("markdown", BEFORE)).encode()).out)["cells"][0]["source"] == AFTER
    cli("tag", "-", "a.md", status=2)


def test_min_confidence_moves_the_line(cli, write):
    write("a.md", "```\ncount = count + step;\n```\n")
    assert cli("tag", "a.md").out == ""
    assert "+```" in cli("tag", "a.md", "--min-confidence", 0).out


def test_verbose_lists_each_skipped_fence(cli, write):
    write("a.md", f"```\ncount = count + step;\n```\n{NOT_CODE}```\n```\n")
    unsure, prose, empty, _ = cli("tag", "a.md", "--verbose").err.splitlines()
    assert re.fullmatch(r"a\.md:1: unsure; best guess .+ \(\d+%\)", unsure)
    assert prose.startswith("a.md:4: not code; best guess") and empty == "a.md:7: empty"


def test_what_cannot_be_tagged_safely_is_reported_and_the_rest_is_tagged(cli, tmp_path, write):
    refused = {
        "a.md": BEFORE.encode("utf-16-le"),
        "b.md": UNPAIRED["opened inside HTML"].encode(),
        "c.ipynb": notebook(("markdown", BEFORE))[:-1].encode(),
    }
    for name, data in refused.items():
        (tmp_path / name).write_bytes(data)
    sound = write("d.md")
    errors = cli("tag", ".", "--write", "--fallback", "text", status=1).err
    assert re.search(r"a\.md.*cannot be kept intact.*\n.*b\.md.*do not pair up.*\n.*c\.ipynb.*damaged", errors)
    assert {name: (tmp_path / name).read_bytes() for name in refused} == refused
    assert sound.read_bytes() == AFTER.encode()


def test_a_fallback_cannot_break_the_page(cli):
    assert "one plain word" in cli("tag", "a.md", "--fallback", "a`b", status=2).err


def test_markdownlint_passes_after_a_fallback(cli, tmp_path, write):
    linter = shutil.which("markdownlint-cli2", path=ROOT / "js/node_modules/.bin")
    if not (linter and shutil.which("node") or os.environ.get("HASHLANG_REQUIRE_NODE")):
        pytest.skip("needs Node and markdownlint: run `npm ci` in js/")
    write(".markdownlint.json", '{"default": false, "MD040": true}')
    # markdownlint knows only CommonMark, and so sees other fences on these pages than their own dialect does.
    dialects = {"Liquid's code", "a comment of MDX", "HTML marked as Markdown", "YAML further down"}
    dialects |= {"front matter after a blank line", *(name for name in PAGES if name.startswith(("one ", "a templ")))}
    for number, name in enumerate(sorted(PAGES.keys() - dialects)):
        write(f"{number}.md", PAGES[name].replace("@", "") + f"\n\n{NOT_CODE}~~~\n~~~\n")

    def lint():
        return subprocess.run([linter, "*.md"], cwd=tmp_path, capture_output=True, text=True)

    assert "MD040" in lint().stderr
    cli("tag", ".", "--write", "--fallback", "text")
    assert (result := lint()).returncode == 0, result.stderr


@pytest.mark.parametrize(("name", "status", "text"), [("hashlang-tag", 0, AFTER), ("hashlang-tag-check", 1, BEFORE)])
def test_the_pre_commit_hooks_take_every_kind_and_name_of_page(cli, write, name, status, text):
    (hook,) = (
        each for each in YAML(typ="safe").load((ROOT / ".pre-commit-hooks.yaml").read_bytes()) if each["id"] == name
    )
    assert "types" not in hook and not re.search(hook["files"], "a.rst")
    assert all(re.search(hook["files"], f"docs/a{ending}") for ending in (*SEARCHED, ".Rmd"))
    pages = [write(name) for name in ("-x.md", "a.mdx", "--write.md", "-v.md")]
    cli(*hook["entry"].split()[1:], "--min-confidence", "0.8", *(page.name for page in pages), status=status)
    assert {page.read_text("utf-8") for page in pages} == {text}


def without_a_reader(folder, *arguments):
    """The exit status with both streams in a pipe that is already closed."""
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        return subprocess.call([sys.executable, "-m", "hashlang", *arguments], cwd=folder, stdout=pipe, stderr=pipe)


@posix
def test_a_closed_pipe_changes_neither_the_exit_status_nor_the_work(tmp_path, write):
    pages = [write(name, BEFORE + NOT_CODE) for name in ("a.md", "b.md")]
    assert without_a_reader(tmp_path, "tag", ".", "--check") == 1
    assert without_a_reader(tmp_path, "tag", ".") == 0
    assert without_a_reader(tmp_path, "detect", "a.md") == 0
    assert without_a_reader(tmp_path, "detect", "missing", *["a.md"] * 600) == 1
    assert without_a_reader(tmp_path, "tag", ".", "--write", "--verbose") == 0
    assert {page.read_text("utf-8") for page in pages} == {AFTER + NOT_CODE}


@posix
@pytest.mark.parametrize(
    ("command", "status", "output"),
    [
        ("detect a.md >&-", 1, "hashlang: Standard output is closed.*\n"),
        ("tag a.md >&-", 1, "hashlang: Standard output is closed.*\n"),
        ("tag a.md --write >&-", 0, "Tagged 1 fence.*\n"),
        ("tag - <&-", 2, "hashlang: No input.*\n"),
        ("detect missing 2>&-", 1, ""),
    ],
)
def test_a_closed_stream_is_one_line_at_most(tmp_path, write, command, status, output):
    write("a.md")
    shell = ["sh", "-c", f'"$0" -m hashlang {command}', sys.executable]
    result = subprocess.run(shell, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == status and re.fullmatch(output, result.stdout + result.stderr)
