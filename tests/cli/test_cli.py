import json
import os
import subprocess
import sys

import pytest
from samples import GO, PROSE, PYTHON

import hashlang
from hashlang.cli.arguments import build_parser

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes, terminals and odd file names")


@pytest.fixture(autouse=True)
def files(tmp_path):
    (tmp_path / "src/deep").mkdir(parents=True)
    for name, text in {"src/a": GO, "src/deep/b": PYTHON, "notes": PROSE}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


def on_terminal(*arguments, **environment):
    reader, terminal = os.openpty()
    command = [sys.executable, "-m", "hashlang", *map(str, arguments)]
    subprocess.run(command, stdout=terminal, env=os.environ | {"TERM": "xterm"} | environment, check=True)
    shown = os.read(reader, 65536).decode()
    os.close(terminal)
    os.close(reader)
    return shown


def test_files_folders_and_standard_input_give_the_librarys_json(cli):
    lines = cli("detect", "-r", "--json", "src", "-", "notes", stdin=GO.encode("utf-16")).out.splitlines()
    expected = {os.path.join("src", "a"): GO, os.path.join("src", "deep", "b"): PYTHON, "-": GO, "notes": PROSE}
    assert list(map(json.loads, lines)) == [
        {"path": path} | hashlang.detect(text).to_dict() for path, text in expected.items()
    ]


def test_top_lists_that_many_candidates(cli):
    assert len(json.loads(cli("detect", "src/a", "--top", 7, "--json").out)["candidates"]) == 7
    assert cli("detect", "src/a", "--top", 3).out.count("%") == 4
    assert cli("detect", "notes").out.strip() == "notes: none (prose)"


def test_version_and_languages(cli, shipped):
    assert cli("--version").out.split() == ["hashlang", hashlang.__version__]
    assert tuple(cli("languages").out.splitlines()) == shipped.languages


@pytest.mark.parametrize(
    "command", ["detect", "explain", "languages", "train", "evaluate", "tag", "fence", "label", "serve"]
)
def test_help_gives_an_example(capsys, command):
    with pytest.raises(SystemExit, match="0"):
        build_parser().parse_args([command, "--help"])
    assert f"Example: hashlang {command}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "named"),
    [(["--only", "pyton"], "Did you mean Python"), (["--top", "0"], "whole number"), (["--nope"], "--nope")],
)
def test_wrong_usage_exits_2_with_one_line(cli, arguments, named):
    (line,) = cli("detect", "src/a", *arguments, status=2).err.splitlines()
    assert named in line


@posix_only
def test_each_bad_input_gets_a_line_and_the_others_go_on(cli, tmp_path):
    os.mkfifo(tmp_path / "src/pipe")
    (tmp_path / "src/self").symlink_to("self")
    (tmp_path / "src/deep/up").symlink_to("..")
    result = cli("detect", "-r", "missing", "src", status=1)
    assert [line.split(": ")[1] for line in result.err.splitlines()] == [
        "missing",
        "src/deep/up",
        "src/pipe",
        "src/self",
    ]
    assert [line.split()[1] for line in result.out.splitlines()] == ["Go", "Python"]
    assert "Add -r" in cli("detect", "src", status=1).err


@posix_only
def test_only_the_head_of_an_endless_input_is_read(cli):
    assert "binary" in cli("detect", "/dev/zero").out


@posix_only
def test_a_closed_pipe_is_no_error(tmp_path):
    command = [sys.executable, "-m", "hashlang", "detect", "--json", *[tmp_path / "src/a"] * 2000]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
def test_a_closed_standard_output_gets_one_line(tmp_path):
    command = ["sh", "-c", '"$0" -m hashlang detect src/a >&-', sys.executable]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    (line,) = result.stderr.splitlines()
    assert result.returncode == 1 and "Standard output is closed" in line


@posix_only
def test_explain_is_in_colour_only_on_a_terminal_without_no_color(cli, tmp_path):
    assert "\x1b[30;42m" in on_terminal("explain", tmp_path / "src/a", NO_COLOR="")
    for plain in (on_terminal("explain", tmp_path / "src/a", NO_COLOR="1"), cli("explain", "src/a").out):
        assert "\x1b" not in plain and "for Go: " in plain


@posix_only
def test_control_characters_never_reach_the_terminal(cli, tmp_path):
    path = tmp_path / "a\x1b[2J\x9b\nb"
    path.write_text(GO + "// \x1b]0;title\x07 \u202e\x08\n", encoding="utf-8")
    shown = on_terminal("explain", path, NO_COLOR="") + cli("detect", f"{path}-missing", status=1).err
    assert not [raw for raw in ("\x1b[2J", "\x1b]", "\x07", "\x08", "\x9b", "\u202e") if raw in shown]
    assert r"a\x1b[2J\x9b\nb" in shown


def test_explain_prints_the_librarys_json(cli, shipped):
    assert json.loads(cli("explain", "--json", stdin=GO.encode()).out) == {"path": "-"} | shipped.explain(GO).to_dict()


def test_explain_contrasts_with_a_language_of_the_users_choice(cli):
    assert "for Haskell: " in cli("explain", "src/a", "--against", "HASKELL").out
    assert "is the first candidate" in cli("explain", "src/a", "--against", "golang").err
    assert "Did you mean Haskell" in cli("explain", "src/a", "--against", "haskel", status=2).err
