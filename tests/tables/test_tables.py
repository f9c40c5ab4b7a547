"""Every row and value arrives as it was, or the file is refused by name."""

import bz2
import csv
import gzip
import io
import json
import lzma
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from samples import GO, PYTHON
from workbooks import workbook

from hashlang import HashlangError
from hashlang.tables import json_rows
from hashlang.tables.batches import common_layout, read_shard
from hashlang.tables.finding import find_files
from hashlang.tables.limits import MAX_ROW_CHARACTERS, MAX_WIDE_ROW_CHARACTERS
from hashlang.tables.table import open_table, text_rows

COMPRESSORS = {
    "gz": gzip.compress,
    "zst": lambda data: pa.compress(data, "zstd", asbytes=True),
    "bz2": bz2.compress,
    "xz": lzma.compress,
}
reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def batches(files, report=print, **options):
    write(files)
    table = open_table(find_files(["."], report), ["code"], report, **options)
    layout = common_layout(table, report)
    return (batch for shard in table.shards for batch in read_shard(shard, layout))


def read(files, report=print, **options):
    """The rows as they come back from Parquet, which has to be able to hold them."""
    stored = [pq.read_table(io.BytesIO(parquet(batch))) for batch in batches(files, report, **options)]
    return [row for batch in stored for row in batch.to_pylist()]


def read_columns(sources, columns, report):
    return text_rows(open_table(find_files(sources, report), columns, report))


def parquet(table, schema=None, **options):
    pq.write_table(pa.table(table, schema=schema), stream := io.BytesIO(), **options)
    return stream.getvalue()


def lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def separated(rows, **options):
    csv.writer(stream := io.StringIO(), **options).writerows(rows)
    return stream.getvalue()


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_csv_cells_stay_as_typed(separator, encoding):
    rows = [["007", GO], ["NA", PYTHON * 3000], ["1.0", ""], ["é", GO.replace("\n", "\r\n")]]
    content = separated([["id", "code"], *rows], delimiter=separator).encode(encoding)
    assert [list(row.values()) for row in read({"a.CSV": content})] == rows


def test_a_spreadsheets_hint_blank_lines_and_unnamed_columns_are_read():
    rows = read({"a.csv": "sep=;\r\nid;code;;\r\n1;x;;note\r\n  \r\n"})
    assert rows == [{"id": "1", "code": "x", "column_3": "", "column_4": "note"}]


@pytest.mark.parametrize("titles", ["Snippets\n", "Code,\n", "Report\nExported,today\n\n", '"Two\nlines",\n,\n'])
def test_title_rows_are_left_out_with_a_note(titles):
    assert read({"a.csv": titles + "id,code\n1,code\n"}, (notes := []).append) == [{"id": "1", "code": "code"}]
    assert f"header of a.csv is on line {titles.count(chr(10)) + 1}" in notes[0]


@pytest.mark.parametrize(
    ("content", "quoting", "cells"),
    [
        (
            '1\t" comment\n2\tset nu\n3\tlet a = "\n4\t"use strict"\n',
            "none",
            ['" comment', "set nu", 'let a = "', '"use strict"'],
        ),
        ('1\t"use strict";\n2\tsay "hi"\n', None, ['"use strict";', 'say "hi"']),
        ('1\t" never closed\n2\tx\n', None, ['" never closed', "x"]),
        ('1\t"say ""hi"""\n', None, ['say "hi"']),
        ('1\t"a"\n2\t"two\nlines"\n', None, ["a", "two\nlines"]),
        ('1\t"use strict"\n', "csv", ["use strict"]),
    ],
)
def test_quotes_between_tabs(content, quoting, cells):
    assert [row["code"] for row in read({"a.tsv": "id\tcode\n" + content}, quoting=quoting)] == cells


@reusing_the_folder
@given(st.lists(st.text('a"\t\n ,', max_size=6), max_size=4))
def test_quoted_tabs_are_read_rightly_or_refused(cells):
    try:
        rows = read({"a.tsv": separated([["id", "code"], *(["1", cell] for cell in cells)], delimiter="\t")})
    except HashlangError as error:
        assert "--quoting csv" in str(error)
    else:
        assert [row["code"] for row in rows] == cells


@pytest.mark.parametrize(
    ("encoding", "content", "text"),
    [
        ("latin-1", b"\xe9", "é"),
        ("latin1", b"\x81", "\x81"),
        ("Windows-1252", b"\x80", "€"),
        ("utf-8-sig", "é".encode(), "é"),
        ("cp932", b"\x87\x40", "①"),
        ("shift_jis", b"\x82\xa0", "あ"),
        ("iso-2022-kr", "한".encode("iso-2022-kr"), "한"),
    ],
)
def test_encodings(encoding, content, text):
    assert read({"a.csv": b"code\n" + content}, encoding=encoding) == [{"code": text}]


@pytest.mark.parametrize("encoding", ["nonsense", "base64", "replacement", "é"])
def test_what_is_no_encoding_is_refused(encoding):
    with pytest.raises(HashlangError, match="Unknown encoding"):
        read({"a.csv": "code\nx"}, encoding=encoding)


@pytest.mark.parametrize("ending", COMPRESSORS)
def test_compressed_shards_are_read_to_their_end_or_refused(ending):
    packed = COMPRESSORS[ending](lines({"code": "b"}).encode())
    files = {"a.jsonl": lines({"code": "a"}), f"b.jsonl.{ending}": packed * 2}
    assert [row["code"] for row in read(files)] == ["a", "b", "b"]
    with pytest.raises(HashlangError, match=f"b.jsonl.{ending}.*cut short"):
        read({f"b.jsonl.{ending}": packed + packed[:-5]})


@pytest.mark.parametrize("ending", ["gz", "bz2", "xz"])
def test_padding_between_streams_hides_no_rows(ending):
    packed = COMPRESSORS[ending](lines(*[{"code": "b" * 50}] * 2000).encode())
    assert len(read({f"a.jsonl.{ending}": packed + bytes(70_000) + packed + bytes(4)})) == 4000


@pytest.mark.parametrize("ending", COMPRESSORS)
def test_damage_where_a_stream_begins_is_refused(ending):
    packed = COMPRESSORS[ending](lines({"code": "b"}).encode())
    with pytest.raises(HashlangError, match="damaged"):
        read({f"a.jsonl.{ending}": packed + b"?" + packed[1:]})


def test_zstd_with_the_longest_window_is_read():
    row = lines({"code": "x"}).encode()
    # As `zstd --long=31` writes from a pipe: a window of 2 GiB, and here one last block that is stored as it is.
    frame = b"\x28\xb5\x2f\xfd\x00" + bytes([(31 - 10) << 3]) + (len(row) << 3 | 1).to_bytes(3, "little") + row
    assert read({"a.jsonl.zst": frame}) == [{"code": "x"}]


def test_excels_unicode_text_is_read_unless_it_lies_beside_other_tables():
    content = separated([["id", "code"], ["é,1", GO]], delimiter="\t").encode("utf-16")
    assert read({"a.txt": content}) == [{"id": "é,1", "code": GO}]
    others = {"a.csv": "code\nx", "a.xlsx": workbook(["code"], ["x"]), "~$a.xlsx": "a lock"}
    assert read(others, (notes := []).append) == [{"code": "x"}]
    assert [note.split()[2] for note in notes] == ["a.txt:", "a.xlsx:", "~$a.xlsx:"]


@pytest.mark.parametrize("given", ["t", "t/data/k=1", "t/*/*/*.parquet", "t/data/k=1/a.parquet"])
@pytest.mark.parametrize(
    ("log", "kind"),
    [
        ("_delta_log/0.json", "Delta Lake"),
        (".hoodie/hoodie.properties", "Hudi"),
        ("metadata/v1.metadata.json", "Iceberg"),
    ],
)
def test_a_table_whose_log_names_its_live_files_is_refused(given, log, kind):
    write({"t/data/k=1/a.parquet": parquet({"code": ["deleted"]}), f"t/{log}": "{}"})
    with pytest.raises(HashlangError, match=f"t is a table of {kind}"):
        find_files([given], print)


def test_parquet_is_read_whether_or_not_its_name_tells_the_truth():
    content = parquet({"code": ["x"]})
    assert read({"a.parquet.gzip": content, "b.parquet.gz": gzip.compress(content)}) == [{"code": "x"}] * 2


def test_linked_folders_are_read_and_whatever_is_skipped_is_named(tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "b.csv").write_bytes(b"CODE\nlinked")
    Path("linked").symlink_to(outside)
    Path("loop").symlink_to(".")
    Path("same.csv").symlink_to("a.csv")
    skipped = {"_a.csv": "code\nno", ".old/a.csv": "code\nno", "notes.txt": "", "empty.csv": ""}
    assert read({"a.csv": "code\nplain", **skipped}, (notes := []).append) == [{"code": "plain"}, {"code": "linked"}]
    assert all(name in "".join(notes) for name in ("_a.csv", ".old", "notes.txt", "empty.csv", "loop", "same.csv"))
    assert [row.cells for row in read_columns(["_a.csv"], ["code"], print)] == [("no",)]


@pytest.mark.parametrize(
    ("name", "content"), [("a.parquet", parquet({"code": ["x"]})), ("a.json", '{"code": "x"}'), ("a.csv", "code\nx")]
)
def test_partitions_stay_text(name, content):
    values = {"007": "007", "7": "7", "__HIVE_DEFAULT_PARTITION__": None, "a%2Fb": "a/b"}
    files = {f"_id={value}/{name}": content for value in values}
    assert read(files) == [{"code": "x", "_id": value} for value in values.values()]
    assert [row.cells for row in read_columns(["."], ["_ID", "code"], print)] == [(v, "x") for v in values.values()]


def test_binary_cells_are_read_as_utf_8_or_refused():
    write({"a.parquet": parquet({"code": ["é".encode(), "é".encode("cp1252")]})})
    rows = read_columns(["."], ["code"], print)
    assert next(rows).cells == ("é",)
    with pytest.raises(HashlangError, match="a.parquet, row 2.*UTF-8"):
        next(rows)


def test_parquet_shards_may_differ_in_columns_packing_and_letter_case():
    required = pa.schema([("code", pa.string()), pa.field("y", pa.int64(), nullable=False)])
    files = {
        "y=2020/a.parquet": parquet({"code": ["a"], "y": [2020]}, required),
        "y=2021/a.parquet": parquet({"Code": pa.array(["b"]).dictionary_encode()}),
        "z.parquet": parquet({"code": pa.array(["c"], pa.large_string())}),
    }
    assert read(files) == [{"code": "a", "y": 2020}, {"code": "b", "y": 2021}, {"code": "c", "y": None}]


def test_a_decimal_beside_a_float_is_no_clash():
    rows = read(two_types({"a": Decimal("0.1"), "b": 1}, {"a": Decimal("10.25"), "b": 0.5}))
    assert [row["n"] for row in rows] == [{"a": Decimal("0.1"), "b": 1}, {"a": Decimal("10.25"), "b": 0.5}]


def test_old_timestamps_keep_far_dates_and_nanoseconds():
    far, options = datetime(9999, 12, 31), {"use_deprecated_int96_timestamps": True, "store_schema": False}
    rows = read({"a.parquet": parquet({"code": ["x"], "to": [far], "inner": [{"all": [far]}]}, **options)})
    assert rows == [{"code": "x", "to": far, "inner": {"all": [far]}}]
    fine = pa.array([1_600_000_000_000_000_001], pa.timestamp("ns"))
    assert next(batches({"a.parquet": parquet({"code": ["x"], "at": fine}, **options)}))["at"].chunk(0) == fine


@pytest.mark.parametrize("packing", ["dictionary", "typed", "list", "delta"])
def test_a_cell_that_repeats_does_not_swell_a_batch(packing):
    cells = pa.DictionaryArray.from_arrays(pa.array([None] * 100 + [0] * 500, pa.int32()), ["x" * 100_000])
    delta = {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"} if packing == "delta" else {}
    column = pa.ListArray.from_arrays(range(601), cells) if packing == "list" else cells
    table = {"code": cells.dictionary_decode() if delta else column}
    sizes = [len(each) for each in batches({"a.parquet": parquet(table, store_schema=packing == "typed", **delta)})]
    assert sum(sizes) == 600 and max(sizes) < 300


def test_a_batch_holds_only_its_own_share_of_many_categories():
    cells = [None, *(f"cell number {number}" for number in range(30_000))]
    found = [batch["code"] for batch in batches({"a.parquet": parquet({"code": pa.array(cells).dictionary_encode()})})]
    assert [cell for column in found for cell in column.to_pylist()] == cells
    assert sum(len(chunk.dictionary) for column in found for chunk in column.chunks) == 30_000


def test_a_late_json_key_is_kept():
    many = lines(*({"code": "", "n": number} for number in range(10_001)))
    rows = read({"a.jsonl": many, "b.jsonl": lines({"Code": GO, "late": {"deep": [1]}, "mixed": 1}, {"mixed": "one"})})
    assert [row["n"] for row in rows] == [*range(10_001), None, None]
    assert rows[-2:] == [
        {"code": GO, "n": None, "late": {"deep": [1]}, "mixed": "1"},
        {"code": None, "n": None, "late": None, "mixed": '"one"'},
    ]


def test_other_values_among_texts_leave_the_texts_alone():
    rows = read({"a.jsonl": lines({"code": GO}, {"code": float("nan")}, {"CODE": 42}, {"code": {"a": "é"}})})
    assert rows == [{"code": text} for text in (GO, None, "42", '{"a": "é"}')]


def same(one, other):
    """Equal, where true is not 1 and an absent key is null."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(same(one.get(key), other.get(key)) for key in one.keys() | other.keys())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(same, one, other))
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def assert_json_survives(values, content):
    notes = []
    found = [row["m"] for row in read({"a.json": content}, notes.append)]
    assert same([value and json.loads(value) for value in found] if notes else found, values)


@pytest.mark.parametrize("values", [[{"a": True}, {"a": 1.5}], [[1.5, False]], [2**53 + 1, 0.5], [2**64], [{}], [[]]])
def test_json_values_that_no_type_fits_are_kept(values):
    assert_json_survives(values, lines(*({"code": "x", "m": value} for value in values)))


SCALARS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3)
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("ab"), inner)
)


@reusing_the_folder
@given(st.lists(VALUES, min_size=1, max_size=3), st.integers(1, 30), st.sampled_from(["lines", None, 2]))
def test_json_survives_wherever_the_window_ends(monkeypatch, values, window, layout):
    monkeypatch.setattr(json_rows, "_CHUNK_CHARACTERS", window)
    rows = [{"code": "x", "m": value} for value in values]
    assert_json_survives(values, lines(*rows) if layout == "lines" else json.dumps(rows, indent=layout))


def test_json_is_read_by_hand_because_pyarrow_changes_values():
    rows = [{"code": "2020-01-01", "n": 2**53 + 1}, {"code": "2020-01-02", "n": 0.5}]
    theirs = pyarrow.json.read_json(io.BytesIO(lines(*rows).encode())).to_pylist()[0]
    assert theirs == {"code": datetime(2020, 1, 1), "n": 2**53}
    assert read({"a.jsonl": lines(*rows)})[0] == {"code": "2020-01-01", "n": str(2**53 + 1)}


def test_an_object_whose_keys_are_data_is_kept_as_json():
    rows = read({"a.jsonl": lines(*({"code": "x", "m": {str(number): 1}} for number in range(300)))})
    assert rows[-1]["m"] == '{"299": 1}'


def with_a_changed_page():
    options = {"compression": "none", "write_statistics": False, "write_page_checksum": True}
    return parquet({"code": ["original"]}, **options).replace(b"original", b"modified")


def two_types(one, other):
    return {name: parquet({"code": ["x"], "n": [value]}) for name, value in (("a.parquet", one), ("b.parquet", other))}


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"a.csv": "id,body\n1,code\n"}, "no column 'code' in a.csv. The columns are: id, body"),
        ({"a.csv": "id,code\n1,x\n", "c.csv": "3,print(3)\n4,print(4)\n"}, "c.csv.*add a header"),
        ({"a.csv": "id,code\n1,x,y\n"}, "a.csv, line 2: 3 cells"),
        ({"a.csv": "id,code,label\n2,import os\nimport sys,Python\n"}, "a.csv, line 2: 2 cells under 3"),
        ({"a.parquet": with_a_changed_page()}, "a.parquet.*checksum"),
        ({"a.csv": "code,code\n"}, "two columns"),
        ({"a.csv": "code\nGröße\n".encode("cp1252")}, "--encoding"),
        ({"a.csv": ""}, "table is empty"),
        ({"a.csv": "code\nx", "b.json": "{}"}, r"mixes CSV \(a.csv\) and JSON \(b.json\)"),
        ({"a.tsv": 'id\tcode\n1\t" vim comment\n2\tset nu\n3\tlet a = "\n'}, "a.tsv, line 2.*--quoting none"),
        ({"a.tsv": 'id\tcode\n4\t"use strict"\n'}, "--quoting none"),
        ({"a.jsonl": '{"code": "x"}\n{"code": \n'}, "a.jsonl, line 2"),
        ({"a.jsonl": '{"code": "a", "\\ud83d": 1}'}, "a.jsonl, line 1.*surrogate"),
        ({"a.jsonl": '{"code": "a", "code": "b"}'}, "'code' twice"),
        ({"a.jsonl": '{"code": ' + "[" * 100_000}, "a.jsonl, line 1"),
        ({"a.json": '[{"code": "x"},\n{"code": "y"}'}, "a.json, line 2"),
        ({"a.json": '["x"]'}, "not an object"),
        ({"a.json": json.dumps(dict.fromkeys(range(10_001)))}, "more than 10,000 columns"),
        ({"a.parquet": "PAR1"}, "a.parquet.*damaged"),
        ({"a.parquet": parquet({"code": pa.array([b"\xff"]).view(pa.string())})}, "a.parquet.*UTF8"),
        (two_types(1, "one"), "'n' is string in b.parquet"),
        (two_types(2**53 + 1, 0.5), "'n' of a.parquet"),
        (two_types(Decimal("0.1"), 0.5), "'n' is double in b.parquet"),
        (two_types({"a": Decimal("0.1")}, {"a": 0.5}), "'n' is struct<a: double> in b.parquet"),
        (two_types([{"a": [0.5]}], [{"a": [Decimal("0.1")]}]), "'n' is list<.*decimal.* in b.parquet"),
        (two_types({"a": 2**53 + 1}, {"a": 0.5}), "'n' of a.parquet"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(files, named):
    with pytest.raises(HashlangError, match=named):
        read(files)


@pytest.mark.parametrize(
    ("name", "start", "repeated", "times", "end"),
    [
        ("a.csv", "code\n", "x", MAX_ROW_CHARACTERS, ""),
        ("a.csv", 'code\n"', "é" * 999 + "\n", MAX_WIDE_ROW_CHARACTERS // 1000, '"'),
        ("a.json", '{"code": "', "x", MAX_ROW_CHARACTERS, ""),
        ("a.json", '{"code": "\\u20ac', "x", MAX_WIDE_ROW_CHARACTERS, '"}'),
    ],
    ids=["line", "wide cell", "endless string", "wide string"],
)
def test_a_row_past_the_limit_is_refused(name, start, repeated, times, end):
    with pytest.raises(HashlangError, match=f"{name}.*characters or more"):
        read({name: start + repeated * times + end})
