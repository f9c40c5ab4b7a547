"""One schema for a whole table, and each shard as Arrow batches of bounded size, with every value as it was."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

import pyarrow as pa

from hashlang.errors import HashlangError
from hashlang.tables.finding import Report
from hashlang.tables.json_shapes import Shape
from hashlang.tables.limits import BATCH_ROWS, batched
from hashlang.tables.parquet import ParquetFile
from hashlang.tables.table import Shard, Table, as_text

_BATCH_CELLS = 1_000_000
_TYPE_OF_KINDS = {
    frozenset(kinds.split()): kind
    for kind, spellings in {
        pa.null(): [""],
        pa.bool_(): ["bool"],
        pa.string(): ["str"],
        pa.int64(): ["int", "int long"],
        pa.float64(): ["float", "nan", "float nan", "int float", "int nan", "int float nan"],
    }.items()
    for kinds in spellings
}


class Layout(NamedTuple):
    schema: pa.Schema
    conversions: dict[str, Callable[[Any], Any]]  # how the values of JSON columns without one type become text


def common_layout(table: Table, report: Report) -> Layout:
    if table.format == "JSON":
        return _json_layout(table, report)
    if table.format == "Parquet":
        return Layout(_parquet_schema(table), {})
    return Layout(pa.schema((name, pa.string()) for name in table.columns), {})


def read_shard(shard: Shard, layout: Layout, groups: range | None = None) -> Iterator[pa.Table]:
    """All of a shard, or some of Parquet's row `groups`."""
    if isinstance(shard.file, ParquetFile):
        return _conformed(shard, layout.schema, groups)
    return _from_rows(shard, *layout)


def _from_rows(shard: Shard, schema: pa.Schema, conversions: Mapping[str, Callable[[Any], Any]]) -> Iterator[pa.Table]:
    for batch in batched(shard.rows(), min(BATCH_ROWS, _BATCH_CELLS // len(_leaves(pa.struct(schema))) + 1)):
        for name, convert in conversions.items():
            for row in batch:
                if row.get(name) is not None:
                    row[name] = convert(row[name])
        converted = pa.Table.from_pylist(batch, schema)
        batch.clear()
        yield converted


def _leaves(kind: pa.DataType, path: tuple[str, ...] = ()) -> list[tuple[tuple[str, ...], pa.DataType]]:
    """The types at the bottom of lists, maps and structs, each with the fields' names that lead to it."""
    inner = [
        (own.type, (*path, own.name) if pa.types.is_struct(kind) else path)
        for own in map(kind.field, range(kind.num_fields))
    ]
    return [leaf for each in inner for leaf in _leaves(*each)] or [(path, kind)]


def _json_layout(table: Table, report: Report) -> Layout:
    shapes: dict[str, Shape] = defaultdict(Shape)
    for shard in table.shards:
        for name, shape in shard.file.shapes.items():
            shapes[shard.spelling[name]].merge(shape)
        for name in shard.partition:
            shapes[name].kinds.add("str")
    types = {name: _arrow_type(shapes[name]) for name in table.columns}
    mixed = [name for name in table.columns if types[name] is None]
    texts = [
        name
        for name in table.columns
        if shapes[name].kinds == {"str", "nan"}
        or (name in table.wanted and (shapes[name].kinds == {"nan"} or {"str"} < shapes[name].kinds))
    ]
    if texts:
        report(f"note: among texts, NaN becomes null and any other value its JSON, in: {', '.join(texts)}")
    if as_json := [name for name in mixed if name not in texts]:
        if unfit := [name for name in as_json if name in table.wanted]:
            raise HashlangError(f"The column {unfit[0]!r} holds other values, not text. Choose another.")
        report(f"note: kept as JSON text, for lack of one type that fits all rows: {', '.join(as_json)}")
    conversions: dict[str, Callable[[Any], Any]] = dict.fromkeys(as_json, json.dumps) | dict.fromkeys(texts, as_text)
    return Layout(pa.schema((name, pa.string() if name in conversions else types[name]) for name in types), conversions)


def _arrow_type(shape: Shape) -> pa.DataType | None:
    """A type that Parquet can hold and that changes no value, or None."""
    parts = {key: _arrow_type(part) for key, part in shape.parts.items()}
    if any(part is None for part in parts.values()):
        return None
    if shape.kinds == {"list"}:
        return pa.list_(parts[None])
    if shape.kinds == {"dict"} and parts:
        return pa.struct(parts)
    return _TYPE_OF_KINDS.get(frozenset(shape.kinds))


def _parquet_schema(table: Table) -> pa.Schema:
    fields: dict[str, pa.Field] = {}
    for shard in table.shards:
        for own in shard.file.schema:
            field = own.with_name(name := shard.spelling[own.name])
            if (common := _common_field(fields.setdefault(name, field), field)) is None:
                raise HashlangError(
                    f"The column {name!r} is {field.type} in {shard.file.path}, which clashes with "
                    f"{fields[name].type} in the files before it. Give them to separate runs."
                )
            fields[name] = common
    everywhere = set.intersection(*({shard.spelling[name] for name in shard.file.columns} for shard in table.shards))
    whole = [fields.get(name, pa.field(name, pa.string())) for name in table.columns]
    nullable = [field if field.name in everywhere else field.with_nullable(True) for field in whole]
    return pa.schema(nullable, _metadata(table.shards, fields))


def _metadata(shards: list[Shard], fields: Mapping[str, pa.Field]) -> dict[bytes, bytes]:
    """The first shard's. pandas casts a column to the type noted there, so that must hold the other shards' values."""
    metadata = dict((first := shards[0].file.schema).metadata or {})
    with suppress(KeyError, ValueError, TypeError):
        noted = json.loads(metadata.pop(b"pandas"))
        notes = filter(None, (shard.file.schema.pandas_metadata for shard in shards))
        dtypes = {(column["field_name"], column["numpy_type"]) for note in notes for column in note["columns"]}
        variety = Counter(name for name, _ in dtypes)
        for column in (column for column in noted["columns"] if column["field_name"] in first.names):
            kind = fields[shards[0].spelling[name := column["field_name"]]].type
            if variety[name] > 1 or kind != first.field(name).type:
                nullable = str(kind).title().replace("Uint", "UInt") if pa.types.is_integer(kind) else "object"
                column.update(pandas_type="object", numpy_type=nullable, metadata=None)
        metadata[b"pandas"] = json.dumps(noted).encode()
    return metadata


def _common_field(known: pa.Field, new: pa.Field) -> pa.Field | None:
    if known.type == new.type:
        return known.with_nullable(known.nullable or new.nullable)
    pair = [f.with_type(f.type.value_type) if pa.types.is_dictionary(f.type) else f for f in (known, new)]
    try:
        common = pa.unify_schemas([pa.schema([field]) for field in pair], promote_options="permissive").field(0)
    except pa.ArrowException:
        return None
    floats = {path for path, kind in _leaves(common.type) if pa.types.is_floating(kind)}
    rounds = any(path in floats and pa.types.is_decimal(kind) for field in pair for path, kind in _leaves(field.type))
    return None if rounds else common


def _conformed(shard: Shard, schema: pa.Schema, groups: range | None) -> Iterator[pa.Table]:
    own_name = {shard.spelling[name]: name for name in shard.file.columns}

    def column(batch: pa.Table, field: pa.Field) -> Any:
        if field.name in own_name:
            values = batch[own_name[field.name]]
        elif (value := shard.partition.get(field.name)) is not None:
            values = pa.repeat(value, len(batch))
        else:
            values = pa.nulls(len(batch), field.type)
        try:
            return values if values.type == field.type else values.cast(field.type)
        except pa.ArrowException as error:
            raise HashlangError(
                f"The column {field.name!r} of {shard.file.path} clashes with other files' {field.type}: {error}."
            ) from error

    for batch in shard.file.batches(groups=groups):
        yield pa.table([column(batch, field) for field in schema], schema=schema)
