"""detect's use of names, --ignore, --gitignore and --summary."""

import json
import os
import random
import subprocess

import pytest
from samples import GO, PROSE, PYTHON
from topics import save_topic_model

from hashlang.cli.gitignore import Gitignore
from hashlang.cli.inputs import Inputs, is_version_control
from hashlang.detector.detecting import HEAD_BYTES
from hashlang.files.walking import walk

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, shell scripts and odd file names")


@pytest.fixture(autouse=True)
def own_git_config(tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return home


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())


def git(folder, *arguments):
    return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, encoding="utf-8").stdout


def objects(result):
    return [json.loads(line) for line in result.out.splitlines()]


def kept(folder):
    ignores = Gitignore().ignores
    paths = walk(
        folder, skip=lambda path, is_folder: path.endswith(".git") or ignores(path, is_folder), on_problem=None
    )
    return {os.path.relpath(path, folder).replace(os.sep, "/") for path in paths if not path.endswith(".gitignore")}


def test_a_tree_gets_each_files_own_answer_in_order(cli, shipped, tmp_path):
    texts = {f"{number:03}": [GO, PYTHON, "", PROSE][number % 4] * (number % 3 + 1) for number in range(300)}
    write(tmp_path / "src", texts)
    found = [
        (os.path.basename(each["path"]), each["language"]) for each in objects(cli("detect", "-r", "--json", "src"))
    ]
    assert found == [(name, shipped.detect(text).language) for name, text in texts.items()]


@pytest.mark.parametrize("command", ["detect", "explain"])
def test_names_weigh_in_unless_turned_off(cli, shipped, tmp_path, command):
    text = "total = count + 1\n"
    write(tmp_path, {"src/sum.rb": text})
    plain, named = shipped.detect(text), shipped.detect(text, "sum.rb")
    assert plain.confidence != named.confidence
    file, piped = objects(cli(command, "-r", "--json", "src", "-", stdin=text.encode()))
    assert (file["confidence"], piped["confidence"]) == pytest.approx((named.confidence, plain.confidence))
    (unnamed,) = objects(cli(command, "--json", "--no-use-names", "src/sum.rb"))
    assert unnamed["confidence"] == pytest.approx(plain.confidence)


def test_a_model_of_topics_gets_no_names_and_no_word_of_code(cli, tmp_path):
    write(tmp_path, {"a.go": "total = count + 1\n", "a": "total = count + 1\n"})
    model = ("--model", save_topic_model(tmp_path / "topics"), "--min-confidence", "0")
    named, plain = objects(result := cli("detect", "--json", *model, "a.go", "a"))
    assert named["candidates"] == plain["candidates"] and not result.err
    assert objects(cli("detect", "--json", "--use-names", *model, "a.go"))[0]["candidates"] != plain["candidates"]
    assert cli("detect", "--summary", *model, "a").out.startswith("label ")
    assert "Unknown label 'sport'" in cli("explain", *model, "--against", "sport", "a", status=2).err


@pytest.mark.parametrize(
    ("patterns", "passed_over"),
    [
        (["vendor"], "vendor/x/b.md src/vendor/c.md"),
        (["vendor/*"], "vendor/x/b.md"),
        (["./app/vendor/"], "vendor/x/b.md"),
        (["{}/app/src/**"], "src/d.min.md src/vendor/c.md"),
        (["*.min.md", "a.md"], "a.md src/d.min.md"),
        (["*.md", "!a.md"], "vendor/x/b.md src/vendor/c.md src/d.min.md"),
    ],
)
def test_ignore_takes_gits_patterns_from_the_working_and_the_named_folder(tmp_path, monkeypatch, patterns, passed_over):
    names = {"a.md", "vendor/x/b.md", "src/vendor/c.md", "src/d.min.md"}
    write(tmp_path / "app", dict.fromkeys(names, ""))
    monkeypatch.chdir(tmp_path)
    inputs = Inputs([each.format(tmp_path.as_posix()) for each in patterns])
    for given in ("app", str(tmp_path / "app")):
        found = {os.path.relpath(path, "app").replace(os.sep, "/") for path in inputs.files(given, is_version_control)}
        assert names - found == set(passed_over.split())


def test_ignore_holds_for_named_files_and_for_tag(cli, tmp_path):
    page = f"```\n{GO}```\n"
    write(tmp_path, {"a.md": page, "vendor/b.md": page})
    assert [each["path"] for each in objects(cli("detect", "--json", "--ignore", "vendor", "a.md", "vendor/b.md"))] == [
        "a.md"
    ]
    cli("tag", "--write", "--ignore", "vendor", ".", "vendor/b.md")
    assert [(tmp_path / name).read_text("utf-8") == page for name in ("a.md", "vendor/b.md")] == [False, True]
    assert ".gitignore" in cli("detect", "--ignore", "!", "a.md", status=2).err


def test_data_and_prose_count_in_no_share(cli, tmp_path):
    write(tmp_path, {"a.go": GO, "b.json": json.dumps(dict.fromkeys(map(str, range(500)))), "c.md": f"# Hi\n\n{PROSE}"})
    rows = [line.split() for line in cli("detect", "-r", "--summary", ".").out.splitlines()[1:]]
    expected = [("Go", "100.0%"), ("total", "100.0%"), ("JSON", "data"), ("Markdown", "prose")]
    assert [(row[0], row[-1]) for row in rows] == expected


def test_the_summary_counts_whole_files(cli, tmp_path):
    long = GO * (HEAD_BYTES // len(GO) + 100)
    write(tmp_path / "src", {"a": PYTHON, "b": long, "c/d": GO, "e": "", "f": PROSE * 3})
    assert objects(cli("detect", "-r", "--summary", "--json", "src", "missing", status=1)) == [
        {"language": "Go", "files": 2, "bytes": len(long + GO), "type": "programming"},
        {"language": "Python", "files": 1, "bytes": len(PYTHON), "type": "programming"},
        {"language": None, "files": 2, "bytes": len(PROSE) * 3},
    ]
    rows = [line.split() for line in cli("detect", "-r", "--summary", "src").out.splitlines()]
    assert [row[0] for row in rows] == ["language", "Go", "Python", "total", "none"]
    assert rows[-2] == ["total", "3", f"{len(long + GO + PYTHON):,}", "100.0%"]
    assert "size is unknown" in cli("detect", "--summary", stdin=long.encode(), status=1).err


def test_binary_files_count_in_no_share(cli, tmp_path):
    write(tmp_path, {"a": GO, "logo.png": "\0" * 5000})
    rows = [line.split() for line in cli("detect", "-r", "--summary", ".").out.splitlines()[1:]]
    assert [(row[0], row[-1]) for row in rows] == [("Go", "100.0%"), ("total", "100.0%"), ("binary", "-")]
    last = objects(cli("detect", "-r", "--summary", "--json", "."))[-1]
    assert last == {"language": None, "files": 1, "bytes": 5000, "binary": True}


def test_tag_prints_one_word_per_input_for_a_highlighter(cli, tmp_path):
    write(tmp_path, {"a": GO, "b": PROSE, "c": '@echo off\nsetlocal\nset NAME=%1\nif "%NAME%"=="" goto :eof\n'})
    assert cli("detect", "--tag", "a", "b", "c", "--highlighter", "prism").out == "go\ntext\nbatch\n"
    assert cli("detect", "--tag", stdin=GO.encode()).out == "go\n"
    cli("detect", "--tag", "--json", "a", status=2)
    cli("detect", "--highlighter", "prism", "a", status=2)


def test_ignored_files_are_read_by_default_and_when_named(cli, tmp_path):
    write(tmp_path, {".gitignore": "*.gen\n", "a.gen": GO, "b.gen": GO, "c": GO})

    def names(*arguments):
        return [os.path.basename(each["path"]) for each in objects(cli(*arguments, "-r", "--json"))]

    assert names("detect", ".") == [".gitignore", "a.gen", "b.gen", "c"]
    assert names("detect", ".", "b.gen", "--gitignore") == [".gitignore", "c", "b.gen"]
    assert names("explain", ".", "--gitignore") == [".gitignore", "c"]


@pytest.mark.parametrize("in_repository", [True, False])
def test_nested_rules_negation_and_those_of_folders_above(tmp_path, in_repository):
    rules = {".gitignore": "\ufeff*.log\r\n/src/top\r\nbuild/\r\n!build/a\r\n", "src/deep/.gitignore": "!keep.log\n"}
    names = ["top", "é.log", "é", "build/a", "deep/top", "deep/keep.log", "deep/other.log", "deep/build"]
    write(tmp_path, rules | {f"src/{name}": "" for name in names})
    if in_repository:
        git(tmp_path, "init")
    assert kept(tmp_path / "src") == {"é", "deep/top", "deep/keep.log", "deep/build"}
    write(tmp_path / "src/build", {"inner/.gitignore": "b\n", "inner/b": "", "inner/c": ""})
    assert kept(tmp_path / "src/build") == {"a", "inner/c"}
    assert kept(tmp_path / "src/build/inner") == {"c"}


def test_tracked_files_other_lists_of_rules_and_inner_repositories(tmp_path, own_git_config, monkeypatch):
    names = ["tracked.log", "new.log", "private", "global", "inner/a.log", "inner/b", "fake/c.log", "fake/d"]
    write(tmp_path, dict.fromkeys(names, "") | {".gitignore": "*.log\n", "inner/.gitignore": "b\n"})
    (tmp_path / "fake/.git").mkdir()
    git(tmp_path, "init")
    git(tmp_path / "inner", "init")
    git(tmp_path, "add", "--force", "tracked.log")
    write(tmp_path, {".git/info/exclude": "private\n"})
    write(own_git_config, {"git/ignore": "global\n"})
    monkeypatch.setenv("GIT_INDEX_FILE", "as-in-a-hook")
    assert kept(tmp_path) == {"tracked.log", "inner/a.log", "fake/d"}


@pytest.mark.parametrize("seed", range(20))
def test_what_is_kept_is_what_git_would_add(tmp_path, seed):
    choose = random.Random(seed).choice
    folders = ["", "a/", "b/", "a/a/", "a/b/", "b/a/", "a/b/a/"]
    patterns = ["*", "*/", "a", "b/", "/a", "a/*", "a/**", "**/b", "*.x", "f.?", "[fg].y", "b/**/g.x", ".gitignore"]
    write(tmp_path, {choose(folders) + choose(["f.x", "g.x", "f.y", "g.y"]): "" for _ in range(20)})
    git(tmp_path, "init", "--template=")
    git(tmp_path, "add", choose(sorted(str(path) for path in tmp_path.rglob("[fg].[xy]"))))
    for _ in range(3):
        rules = "".join(f"{choose(['', '', '!'])}{choose(patterns)}\n" for _ in range(2))
        write(tmp_path, {f"{choose(folders)}.gitignore": rules})
    listed = git(tmp_path, "ls-files", "--cached", "--others", "--exclude-standard").split()
    expected = {path for path in listed if not path.endswith(".gitignore")}
    assert kept(tmp_path) == expected
    if subprocess.run(["git", "check-ignore", "-q", "--no-index", "a"], cwd=tmp_path).returncode:
        assert kept(tmp_path / "a") == {path[2:] for path in expected if path.startswith("a/")}


@posix_only
def test_a_linked_folder_has_its_own_rules(tmp_path):
    write(tmp_path, {"other/.gitignore": "a\n", "other/a": "", "other/b": "", "src/a": ""})
    (tmp_path / "src/link").symlink_to("../other")
    assert kept(tmp_path / "src") == {"a", "link/b"}


@posix_only
def test_a_repositorys_config_runs_no_program(tmp_path):
    write(tmp_path, {"src/a": "", "src/b": "", ".gitignore": "b\n"})
    git(tmp_path, "init")
    git(tmp_path, "add", "src/a")
    marker = tmp_path / ".git/ran"
    git(tmp_path, "config", "core.fsmonitor", f"touch '{marker}' #")
    assert kept(tmp_path) == {"src/a"} and kept(tmp_path / "src") == {"a"}
    assert not marker.exists()
    git(tmp_path, "ls-files", "--others")
    assert marker.exists(), "plain git must run it, or this test shows nothing"


def test_a_damaged_repository_and_a_missing_git_are_named(cli, tmp_path, monkeypatch):
    git(tmp_path, "init")
    write(tmp_path, {"a": GO, ".git/index": "damaged"})
    assert "git cannot say" in cli("detect", "-r", "--gitignore", ".", status=1).err
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "needs git" in cli("detect", "-r", "--gitignore", ".", status=1).err
