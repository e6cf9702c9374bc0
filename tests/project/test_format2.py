"""Projects of format 1 beside what format 2 added, and a project that was written in format 2.

Every release must open that one whole. Never write it again: mend the reader. It was fitted to
synthetic reviews with ids and attributes, events and a catalog, then added to and erased from.
"""

import json
import shutil
from pathlib import Path

import pytest
from program import fire, fire_lines
from projects import add, review, sql, write_rows

FOLDER = Path(__file__).with_name("format2")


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
