"""Projects of format 1 beside what format 2 added, and a project that was written in format 2.

Every release must open that one whole. Never write it again: mend the reader. It was fitted to
synthetic reviews with ids and attributes, events and a catalog, then added to and erased from.
"""

import json
import shutil
from pathlib import Path

import pytest
from program import fire, fire_json, fire_lines
from projects import add, exported, review, sql, write_rows

FOLDER = Path(__file__).with_name("format2")


@pytest.fixture
def project(tmp_path):
    return Path(shutil.copy(FOLDER / "shop.fire", tmp_path))


def observe(project):
    """What depends on the file alone, and not on how a release words or chooses its reasons."""

    def pick(rows, *keys):
        return [[row[key] for key in keys] for row in rows]

    def sample(table, *keys):
        rows = pick(exported(project, table), *keys)
        return [len(rows), *rows[:: len(rows) // 3], rows[-1]]

    questions = [["u1"], ["only shops"], ["--history", "h3"], ["u2", "--filter", "price<90"]]
    entries = [e for asked in questions for e in fire_lines("recommend", project, *asked, "-n", 3)]
    changes = fire_json("insights", project)["changes"]
    return {
        "aspects": pick(fire_lines("aspects", project), "name", "mentions", "citable"),
        "traits": pick(fire_json("explain", project, "h1")["traits"], "trait", "reviews", "tone"),
        "changes": pick(changes, "item", "date"),
        "search": pick(fire_lines("reviews", project, "--search", "jazz", "-n", 3), "id"),
        "reviews": sample("reviews", "id", "user", "item", "rating", "text", "time", "channel"),
        "mentions": sample("mentions", "aspect", "topic", "feature", "quote"),
        "events": sample("events", "user", "item", "time", "kind", "origin"),
        "catalog": sample("catalog", "item", "name", "price", "tags"),
        "lists": pick(entries, "item", "item_name"),
        "numbers": [number for e in entries for number in (e["score"], e["choice"]["score"])],
    }


def test_it_gives_the_answers_that_it_gave_when_written(project):
    expected = json.loads((FOLDER / "shop.json").read_text())

    observed = observe(project)

    assert sql(project, "PRAGMA user_version") == [(2,)]
    assert observed.pop("numbers") == pytest.approx(expected.pop("numbers"), abs=1e-4)
    assert observed == expected


def test_it_remembers_its_erasures_and_a_refit_keeps_all_that_it_holds(project, tmp_path):
    tables = ["events", "catalog"]
    before = [exported(project, table) for table in tables]
    erased = write_rows(tmp_path / "orders.csv", [{"user": "erased person", "item": "h1"}])

    assert fire_json("add", project, "--events", erased)["events"]["erased_before"] == 1
    assert add(project, review("u3", "h1", id="erased-review"))["erased_before"] == 1
    assert fire_json("fit", "-o", project)["order"] == "choice"
    assert [exported(project, table) for table in tables] == before


@pytest.fixture
def old_project(tmp_path):
    return Path(shutil.copy(FOLDER.with_name("format1") / "linked.fire", tmp_path))


def listed(project, *flags):
    return fire_lines("recommend", project, "u1", "-n", 5, *flags)


def is_by_rating(entries):
    scores = [entry["score"] for entry in entries]
    return scores == sorted(scores, reverse=True) and not any("choice" in e for e in entries)


def test_a_project_of_format_1_gives_the_lists_that_its_own_release_gave(old_project):
    expected = json.loads((FOLDER.with_name("format1") / "lists.json").read_text())

    for question, entries in expected.items():
        found = fire_lines("recommend", old_project, *question.split())
        assert {e["item"]: e["score"] for e in found} == pytest.approx(dict(entries), abs=1e-5)
        assert [e["item"] for e in found] == [item for item, _ in entries]
    assert sql(old_project, "PRAGMA user_version") == [(1,)]


def test_it_keeps_its_order_through_changes_and_refits_until_it_is_given_another(old_project):
    add(old_project, review("newcomer", "h1"))
    assert is_by_rating(listed(old_project))

    for _ in range(2):
        assert "--order choice" in fire("fit", "-o", old_project).stderr
        assert is_by_rating(listed(old_project))

    fire("fit", "-o", old_project, "--order", "choice")
    fire("fit", "-o", old_project)
    assert all("choice" in entry for entry in listed(old_project))
    assert is_by_rating(listed(old_project, "--order", "rating"))


def test_it_takes_events_and_a_catalog_without_a_refit(old_project, tmp_path):
    best = listed(old_project)[0]["item"]
    bought = write_rows(tmp_path / "orders.csv", [{"user": "u1", "item": best}])
    catalog = write_rows(tmp_path / "items.csv", [{"item": "new", "name": "New Inn", "price": 9}])

    fire("add", old_project, "--events", bought, "--catalog", catalog)

    assert best not in [entry["item"] for entry in listed(old_project)]
    assert [entry["item_name"] for entry in listed(old_project, "--filter", "price<10")] == [
        "New Inn"
    ]
