"""The columns that are read, and those that are added."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

import pyarrow as pa

from hashlang.errors import HashlangError
from hashlang.tables.table import Table

_ADDED_TYPES = {"language": pa.string(), "reason": pa.string()}  # the others are numbers
_SPARK_SCHEMA = b"org.apache.spark.sql.parquet.row.metadata"
_SPARK_TYPES = {pa.string(): "string", pa.float64(): "double"}


def check_text_column(field: pa.Field, flag: str) -> None:
    kind = field.type.value_type if pa.types.is_dictionary(field.type) else field.type
    if not re.fullmatch(r"null|(large_)?(string|binary)(_view)?", str(kind)):
        raise HashlangError(f"The column {field.name!r} holds {kind}, not text. Choose another {flag}.")


def labelled_schema(table: Table, schema: pa.Schema, prefix: str, added: Sequence[str]) -> pa.Schema:
    taken = {name.casefold() for name in schema.names}
    for name in added:
        if (prefix + name).casefold() in taken:
            raise HashlangError(f"The input already has a column {prefix + name!r}. Add a --prefix, such as detected_.")
        schema = schema.append(pa.field(prefix + name, _ADDED_TYPES.get(name, pa.float64())))
    # Spark, Avro and Iceberg trust their own copy of the schema, and would not show the new columns.
    kept = {key: value for key, value in (schema.metadata or {}).items() if not key.endswith(b".schema")}
    if kept.pop(_SPARK_SCHEMA, None):
        with suppress(ValueError, TypeError, KeyError):
            kept[_SPARK_SCHEMA] = _extended_for_spark(table, schema)
    return schema.with_metadata(kept)


def _extended_for_spark(table: Table, schema: pa.Schema) -> bytes:
    """Spark's copy tells its vectors from structs. Where files differ in it, it is better dropped."""
    (stated,) = {shard.file.schema.metadata[_SPARK_SCHEMA] for shard in table.shards}
    known = {field["name"]: field for field in json.loads(stated)["fields"]}
    fields = [
        known.get(field.name)
        or {"name": field.name, "type": _SPARK_TYPES[field.type], "nullable": True, "metadata": {}}
        for field in schema
    ]
    return json.dumps({"type": "struct", "fields": fields}).encode()
