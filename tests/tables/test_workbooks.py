"""A workbook's cells arrive as they were typed."""

from datetime import date, datetime, time
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from label_runs import label
from samples import GO
from workbooks import edited, workbook, zipped

HEADER = ["id", "code"]


@pytest.fixture(autouse=True)
def in_an_empty_folder_with_a_loaded_model(tmp_path, monkeypatch, shipped):
    monkeypatch.setattr("hashlang.cli.label.load_detector", lambda flags, stored: (shipped, {}))
    monkeypatch.chdir(tmp_path)


def read(content, *flags, name="a.xlsx"):
    """The rows without the added columns, and the notes."""
    Path(name).write_bytes(content)
    notes = label(name, "--overwrite", *flags).err
    return [list(row.values())[:-2] for row in pq.read_table("out").to_pylist()], notes


def refusal(content, *flags, name="a.xlsx"):
    Path(name).write_bytes(content)
    (line,) = label(name, *flags, status=1).err.splitlines()
    return line


def test_cells_become_text():
    given = [["007", GO], [7, 'say "a"_x000D_\nb', True], [], [1.5], [datetime(2020, 1, 2), "=begin"], ["#N/A", "é😀"]]
    rows, notes = read(workbook(["Snippets"], [], ["id", "Code"], *given, [time(12), " padded "]))
    assert rows == [
        ["007", GO, ""],
        ["7", 'say "a"\r\nb', "TRUE"],
        ["1.5", "", ""],
        ["2020-01-02", "=begin", ""],
        ["#N/A", "é😀", ""],
        ["12:00:00", " padded ", ""],
    ]
    assert "on line 3" in notes


def test_a_table_may_begin_anywhere_and_misstate_its_size():
    content = workbook({"B3": "id", "C3": "code", "B4": 1, "C4": "a", "D5": "=last"})
    assert read(edited(content, {'"B3:D5"': '"A1"'}))[0] == [["", "1", "a", ""], ["", "", "", "=last"]]


def test_text_that_looks_like_an_escape_stays_as_typed():
    main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    strings = f'<sst xmlns="{main}"><si><t>First_x005F_x0020_Name tag_x005F_x005F_y a_x000D_b</t></si></sst>'
    replacements = {
        't="inlineStr"><is><t>shared</t></is>': 't="s"><v>0</v>',
        "</Types>": f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>',
    }
    content = edited(workbook(["code"], ["shared"]), replacements, {"xl/sharedStrings.xml": strings})
    assert read(content)[0] == [["First_x0020_Name tag_x005F_y a\rb"]]


@pytest.mark.parametrize(
    ("stored", "is_stale", "text"), [("0", True, "=begin"), ("", False, "=begin"), ("0", False, "0"), ("5", True, "5")]
)
def test_a_formula_gives_its_value_only_if_it_was_computed(stored, is_stale, text):
    replacements = {"<v />": f"<v>{stored}</v>", 'fullCalcOnLoad="1"': f'fullCalcOnLoad="{is_stale:d}"'}
    assert read(edited(workbook(HEADER, [1, "=begin"]), replacements))[0] == [["1", text]]


@pytest.mark.parametrize(
    ("stored", "text"), [("7.0", "7"), ("1.2345678E7", "12345678"), ("1.23456789012345E16", "12345678901234500")]
)
def test_whole_numbers_as_java_writes_them(stored, text):
    assert read(edited(workbook(HEADER, [7, "x"]), {"<v>7</v>": f"<v>{stored}</v>"}))[0] == [[text, "x"]]


def test_values_outside_excels_calendar_survive():
    given = [[20200102, "x"], [date(1850, 1, 2), "x"], [datetime(1850, 1, 2, 3, 4), "x"], [-2.5, "x"]]
    rows, _ = read(workbook(HEADER, *given, formats={"A2": "yyyy-mm-dd", "A5": "0.00"}))
    assert [row[0] for row in rows] == ["20200102", "1850-01-02", "1850-01-02 03:04:00", "-2.5"]


def test_a_merged_value_counts_for_every_cell_that_it_covers():
    given = [["alice", "a", "Go"], [None, "b"], ["bob", "c"], ["tall", "d", "C"], [], [None, "e"]]
    merged = ["A1:C1", "A3:A4", "C3:C4", "B5:C5", "A6:A7", "B6:B7", "C6:C7"]
    rows, _ = read(workbook(["Report"], ["group", "code", "label"], *given, merged=merged))
    assert rows == [["alice", "a", "Go"], ["alice", "b", "Go"], ["bob", "c", "c"], ["tall", "d", "C"], ["", "e", ""]]


def test_the_sheet_that_has_the_columns_is_read_unless_one_is_named():
    content = workbook(["About this file"], blank=[], Rows=[HEADER, [1, "new"]], Old=[HEADER, [0, "old"]])
    rows, notes = read(content)
    assert rows == [["1", "new"]] and "only 'Rows' is read" in notes and "--sheet" in notes
    assert read(content, "--sheet", "old")[0] == [["0", "old"]]
    hidden = edited(content, {'sheetId="3" state="visible"': 'sheetId="3" state="hidden"'})
    assert (read(hidden)[0], read(hidden, "--sheet", "Rows")[0]) == ([["0", "old"]], [["1", "new"]])


def test_what_cannot_be_read_is_named():
    content = workbook(["About this file"], Rows=[HEADER, [1, "x"]])
    assert "Sheet, Rows. Choose one with --sheet" in refusal(content, "--column", "body")
    assert "Did you mean Rows?" in refusal(content, "--sheet", "row")
    assert "no column 'code'" in refusal(content, "--sheet", "Sheet")
    assert "is no workbook, so it has no sheet" in refusal(b"code\nx", "--sheet", "Rows", name="a.csv")
    assert "or is no workbook" in refusal(b"id,code") and "or is no workbook" in refusal(content[:-100])
    assert "table is empty" in refusal(workbook())


@pytest.mark.parametrize("stray", ["BXY100001", "ALL90000"])
def test_a_stray_cell_is_named_before_it_costs_time_or_memory(stray):
    assert f"empty cells before {stray}" in refusal(workbook(HEADER, [1, "x"], {stray: "x"}))


def test_an_open_document_is_read_and_its_merged_cells_are_noted():
    def cell(text, attributes=""):
        return f'<table:table-cell office:value-type="string" {attributes}><text:p>{text}</text:p></table:table-cell>'

    rows = [cell("id") + cell("code"), cell(1, 'table:number-rows-spanned="2"') + cell("a")]
    rows.append("<table:covered-table-cell/>" + cell("b"))
    table = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    parts = {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "<manifest/>"}
    content = zipped(parts | {"content.xml": f'<table:table table:name="Rows">{table}</table:table>'})
    rows, notes = read(content, name="a.ods")
    assert rows == [["1", "a"], ["", "b"]] and "merged cells" in notes
