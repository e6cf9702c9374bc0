import tempfile

import duckdb
import fire_explain
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from planted import own_project, reviews_csv, shared_project
from program import fire_json


class OnlyAStream:
    def __init__(self, table):
        self.table = table

    def __arrow_c_stream__(self, requested_schema=None):
        return self.table.__arrow_c_stream__(requested_schema)


TABLES = {
    "pandas": pd.read_csv,
    "pandas, indexed": lambda path: pd.read_csv(path, index_col="user", dtype={"item": "category"}),
    "polars": lambda path: pl.read_csv(path, schema_overrides={"item": pl.Categorical}),
    "duckdb": lambda path: duckdb.read_csv(str(path)),
    "any stream": lambda path: OnlyAStream(pl.read_csv(path)),
    "two parts": lambda path: [pl.read_csv(path)[:700], pd.read_csv(path)[700:]],
}


@pytest.mark.parametrize("read", TABLES.values(), ids=TABLES)
def test_any_table_reads_as_its_file_does(read):
    ours, theirs = (
        fire_explain.inspect(source, samples=1500)
        for source in (read(reviews_csv()), reviews_csv())
    )
    assert len(ours["samples"]) == 1500 and ours["samples"] == theirs["samples"]


def test_a_fit_of_a_table_answers_as_a_fit_of_its_file(reviews, tmp_path):
    project = fire_explain.fit(reviews, tmp_path / "shop.fire")
    assert project.explain("u1", "h1") == fire_json("explain", shared_project(), "u1", "h1")


def test_dates_and_numeric_ids_with_gaps_survive(reviews):
    table = reviews[:3].assign(user=[7, None, 9], date=pd.to_datetime(["2024-03-01"] * 3, utc=True))
    samples = fire_explain.inspect(table, samples=3)["samples"]
    assert [sample["user"] for sample in samples] == ["7", None, "9"]
    assert samples[0]["time"] == pd.Timestamp("2024-03-01").timestamp()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rating": "good"}, '^reviews:1: rating is "good"'),
        ({"user": [1, "ann"] * 750}, "^reviews: .* column user"),
    ],
)
def test_a_bad_table_is_called_by_its_name_and_leaves_no_file(
    reviews, change, words, tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(fire_explain.BadInputError, match=words):
        fire_explain.inspect(reviews.assign(**change))
    assert not list(tmp_path.iterdir())


def test_answers_go_on_to_polars_and_duckdb(shop):
    best = shop.recommend("u1", count=3)
    assert pl.DataFrame(OnlyAStream(best))["item"].to_list() == list(best["item"])
    assert duckdb.sql("SELECT max(rank) FROM best").fetchall() == [(3,)]


@pytest.mark.parametrize(
    "items",
    [
        ["h2", "h1"],
        {"h2", "h1"},
        pd.Series(["h2", "h1"]),
        pl.Series(["h2", "h1"]),
        pa.chunked_array([["h2", "h1"]]),
        pd.DataFrame({"item": ["h2", "h1"]}),
    ],
    ids=lambda items: type(items).__module__,
)
def test_ids_may_be_a_list_a_column_or_a_table(shop, items):
    assert sorted(shop.recommend("u1", items=items)["item"]) == ["h1", "h2"]


def test_a_missing_id_never_widens_an_erasure(tmp_path):
    project = fire_explain.open(own_project(tmp_path))
    with pytest.raises(fire_explain.FireError):
        project.erase(user="u1", item=float("nan"))
    assert project.summary()["reviews"] == 1500
