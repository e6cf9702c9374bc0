"""Events and a catalog in a project: fitted, added, refitted, exported and erased."""

import functools
import shutil
import tempfile
from pathlib import Path

import pytest
from planted import reviews_csv
from program import fire, fire_json, fire_lines
from projects import exported, file_bytes, read_rows, review, write_rows

FEW = {"reviews": 300, "users": 50, "items": 12}
CATALOG = [
    {"item": "h1", "name": "The First", "price": "80", "tags": "['sea', 'spa']"},
    {"item": "h2", "name": "", "price": "120", "tags": "sea|golf"},
    {"item": "unsold", "name": "Zanzibar Annex", "price": "60", "tags": ""},
]
_folder = tempfile.TemporaryDirectory(prefix="fire-events-")


def event(user, item, time="", kind=""):
    return {"user": user, "item": item, "time": time, "kind": kind}


EVENTS = [
    event("u1", "h1", "2024-03-01T00:00:00Z", "view"),
    event("quiet-shopper", "h2", "2024-03-02T00:00:00Z", "cart"),
    event("quiet-shopper", "unreviewed"),
]


def files(folder, events=EVENTS, catalog=CATALOG):
    flags = ["--events", write_rows(folder / "events.csv", events)] if events else []
    return flags + (["--catalog", write_rows(folder / "catalog.csv", catalog)] if catalog else [])


@functools.cache
def fitted():
    folder = Path(_folder.name)
    summary = fire_json("fit", reviews_csv(**FEW), "-o", folder / "shop.fire", *files(folder))
    return folder / "shop.fire", summary


@pytest.fixture
def project(tmp_path):
    return Path(shutil.copy(fitted()[0], tmp_path))


def pairs(project):
    return [(row["user"], row["item"], row["origin"]) for row in exported(project, "events")]


def catalog(project):
    return {row.pop("item"): row for row in exported(project, "catalog")}


def test_a_fit_counts_and_keeps_them(project):
    summary = fitted()[1]

    assert [summary[key] for key in ("events", "catalog", "users", "items")] == [3, 3, 51, 14]
    assert exported(project, "events") == [
        {**row, "kind": row["kind"] or "purchase", "origin": "file"}
        for row in sorted(EVENTS, key=lambda row: row["user"])
    ]
    assert catalog(project)["h1"] == {
        "name": "The First",
        "description": "",
        "price": "80",
        "tags": '["sea", "spa"]',
    }
    assert catalog(project)["h2"]["tags"] == '["sea", "golf"]'


def test_who_and_what_has_no_review_is_known_and_the_catalog_names_items(project):
    unreviewed = fire_json("explain", project, "quiet-shopper", "unsold")

    assert (unreviewed["known"]["user"], unreviewed["known"]["item"]) == (True, True)
    assert (unreviewed["item_name"], unreviewed["item_rating"]) == ("Zanzibar Annex", None)
    assert fire_json("explain", project, "h1")["item_name"] == "The First"
    assert fire_json("explain", project, "h2")["item_name"] == "Old Mill Hotel"


@pytest.mark.parametrize("extension", ["jsonl", "parquet"])
def test_what_is_exported_reads_back_the_same(project, extension):
    for table in ("events", "catalog"):
        fire("export", project, table, "-o", project.with_name(f"{table}.{extension}"))

    added = fire_json(
        "add",
        project,
        *("--events", project.with_name(f"events.{extension}")),
        *("--catalog", project.with_name(f"catalog.{extension}")),
    )

    assert added["events"] == {"added": 0, "known": 3, "erased_before": 0}
    assert added["catalog"] == {"changed": 0, "unchanged": 3}


def test_an_addition_changes_only_the_attributes_that_it_has(project, tmp_path):
    changes = [
        {"item": "h1", "Price": "95", "name": ""},
        {"item": "new", "Price": "", "name": "New"},
    ]

    added = fire_json("add", project, *files(tmp_path, [event("late", "h3")], changes))

    assert (added["added"], added["events"]["added"], added["catalog"]["changed"]) == (0, 1, 2)
    assert (catalog(project)["h1"]["name"], catalog(project)["h1"]["price"]) == ("The First", "95")
    assert fire_json("explain", project, "late", "new")["known"] == {"user": True, "item": True}


def test_one_bad_file_adds_nothing_of_the_others(project, tmp_path):
    reviews = write_rows(tmp_path / "reviews.csv", [review("late", "h3")])
    before = project.read_bytes()

    fire("add", project, reviews, *files(tmp_path, [event("late", "h3", kind="?")]), status=2)

    assert project.read_bytes() == before


def test_a_refit_keeps_them_and_new_files_replace_all_but_what_was_added(project, tmp_path):
    live_items = [{"item": "new", "name": "New"}, {"item": "unsold", "name": "Renamed"}]
    fire("add", project, *files(tmp_path, [event("late", "h3")], live_items))
    before = pairs(project), catalog(project)

    fire("fit", "-o", project)
    assert (pairs(project), catalog(project)) == before

    summary = fire_json("fit", "-o", project, *files(tmp_path, [event("u2", "h4")], CATALOG[:1]))
    assert pairs(project) == [("late", "h3", "added"), ("u2", "h4", "file")]
    assert list(catalog(project)) == ["h1", "new"]
    assert [summary[key] for key in ("events", "catalog", "users", "items")] == [2, 2, 51, 13]


def test_an_erased_persons_events_leave_the_file_and_do_not_come_back(project, tmp_path):
    erasure = fire_json("erase", project, "--user", "quiet-shopper")

    assert (erasure["erased"], erasure["events"]) == (0, 2)
    assert b"quiet-shopper" not in file_bytes(project)
    assert b"unreviewed" not in file_bytes(project)
    assert "left out 2 events" in fire("fit", "-o", project, *files(tmp_path)).stderr
    assert fire_json("add", project, *files(tmp_path))["events"]["erased_before"] == 2
    assert b"quiet-shopper" not in file_bytes(project)

    later = [event("quiet-shopper", "h2", "2099-01-01"), event("quiet-shopper", "h5")]
    assert fire_json("add", project, *files(tmp_path, later, None))["events"]["added"] == 2


def test_an_erased_item_leaves_the_catalog_and_an_erased_pair_only_its_events(project, tmp_path):
    fire("erase", project, "--item", "unsold")
    fire("erase", project, "--user", "quiet-shopper", "--item", "h2")
    fire("fit", "-o", project, *files(tmp_path))

    assert b"Zanzibar" not in file_bytes(project)
    assert list(catalog(project)) == ["h1", "h2"]
    assert [pair[:2] for pair in pairs(project)] == [("quiet-shopper", "unreviewed"), ("u1", "h1")]


def test_ids_that_match_nothing_are_pointed_out(tmp_path):
    other_ids = files(tmp_path, [event("u1", "sku-1")], [{"item": "sku-1"}])

    warnings = fire("fit", reviews_csv(**FEW), "-o", tmp_path / "shop.fire", *other_ids).stderr

    assert "no item of the events is in the reviews" in warnings
    assert "no item of the catalog is in the reviews" in warnings


def test_events_alone_are_fitted_and_it_says_what_it_cannot_explain(tmp_path):
    project = tmp_path / "shop.fire"
    bought = [event(row["user"], row["item"]) for row in read_rows(reviews_csv(**FEW))]

    said = fire("fit", "-o", project, *files(tmp_path, bought, None)).stdout

    assert "no reviews" in said
    assert fire_json("explain", project, "u1", "h1")["known"]["ratings"] is False
    assert len(fire_lines("recommend", project, "u1", "-n", 3)) == 3
    assert "stars" not in fire("recommend", project, "u1").stdout
    fire("add", project, write_rows(tmp_path / "first.csv", [review("u1", "h1")]))
    assert fire_json("fit", "-o", project)["reviews"] == 1


def test_ratings_without_text_are_fitted_and_it_says_what_it_cannot_explain(tmp_path):
    project = tmp_path / "shop.fire"
    keys = ("user", "item", "rating")
    ratings = [{key: row[key] for key in keys} for row in read_rows(reviews_csv(**FEW))]

    said = fire("fit", write_rows(tmp_path / "ratings.csv", ratings), "-o", project).stdout

    assert "no text" in said
    assert len({fire_json("explain", project, "u1", item)["score"] for item in ("h1", "h2")}) == 2


def test_a_split_by_time_holds_out_the_latest_reviews(tmp_path):
    project = tmp_path / "shop.fire"
    rows = read_rows(reviews_csv(**FEW))
    dated = [{**row, "time": 1_600_000_000 + 86400 * (7 * n % 300)} for n, row in enumerate(rows)]

    fire("fit", write_rows(tmp_path / "dated.csv", dated), "-o", project, "--split", "time")

    parts = [row["part"] for row in sorted(exported(project, "reviews"), key=lambda r: r["time"])]
    assert parts == ["train"] * 240 + ["validation"] * 30 + ["test"] * 30
