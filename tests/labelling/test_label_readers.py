"""Other tools open finished output as a folder, and fail on unfinished output."""

import os
from contextlib import chdir
from pathlib import Path

import fsspec
import pandas as pd
import pyarrow.parquet as pq
import pytest
from label_runs import interrupted, label, write_shards
from readers import needs
from samples import GO, PYTHON

EXPECTED = list(zip(range(6), ["Go", "Python"] * 3, strict=True))


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    """Finished output, one of whose parts has no rows, and a copy of what an interrupted run leaves in a store."""
    with chdir(root := tmp_path_factory.mktemp("readers")):
        write_shards()
        pq.write_table(pq.read_table("in").slice(0, 0), "in/001b.parquet")
        label("in")
        interrupted("in", "--output", "memory://readers/unfinished")
        fsspec.filesystem("memory").get("/readers/unfinished", "unfinished", recursive=True)
        assert len(os.listdir("unfinished")) == 3
    return str(root / "out"), str(root / "unfinished")


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        settings = {
            "spark.ui.enabled": "false",
            "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("warehouse")),
            "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
        }
        session = needs("pyspark.sql").SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
        yield session
        session.stop()


def with_pandas(request):
    return lambda folder: list(pd.read_parquet(folder)[["id", "language"]].itertuples(index=False, name=None))


def with_polars(request):
    polars = needs("polars")
    return lambda folder: polars.read_parquet(folder).select("id", "language").rows()


def with_duckdb(request):
    connection = needs("duckdb").connect(config={"autoinstall_known_extensions": False})
    return lambda folder: connection.read_parquet(folder).select("id, language").fetchall()


def with_spark(request):
    session = request.getfixturevalue("spark")
    return lambda folder: sorted(map(tuple, session.read.parquet(folder).select("id", "language").collect()))


def with_datasets(request):
    cache = str(request.getfixturevalue("tmp_path"))
    for name, value in {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": cache}.items():
        request.getfixturevalue("monkeypatch").setenv(name, value)
    datasets = needs("datasets")

    def read(folder):
        found = datasets.load_dataset(folder, split="train", cache_dir=cache)
        assert datasets.load_dataset("parquet", data_dir=folder, split="train", cache_dir=cache)[:] == found[:]
        return [(row["id"], row["language"]) for row in found]

    return read


@pytest.mark.parametrize("reader", [with_pandas, with_polars, with_duckdb, with_spark, with_datasets])
def test_a_reader_opens_finished_output_and_no_other(reader, folders, request):
    read, (finished, unfinished) = reader(request), folders
    assert read(finished) == EXPECTED
    with pytest.raises(Exception, match="(?i)UNFINISHED|PAR1|magic bytes|generating the dataset"):
        read(unfinished)


def test_spark_sees_the_new_columns_and_its_own_types(spark, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = f"values ('{GO}', 'a'), ('{PYTHON}', 'b') as rows(code, team)"
    query = f"select code, team, timestamp'2020-01-02 03:04:05' as at, interval 3 month as term from {rows}"
    (given := spark.sql(query)).write.partitionBy("team").parquet(str(Path("in").absolute()))
    label("in", "--add", "reason")
    found = spark.read.parquet(str(Path("out").absolute()))
    assert sorted(found.dtypes) == sorted(
        [*given.dtypes, ("language", "string"), ("confidence", "double"), ("reason", "string")]
    )
    assert sorted(map(tuple, found.select("team", "language").collect())) == [("a", "Go"), ("b", "Python")]
