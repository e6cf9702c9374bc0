"""Ids, edits and attributes, from a file through additions and erasures to a refit."""

import shutil

import pytest
from program import ROOT, fire, fire_json
from projects import add, exported, file_bytes, review, write_rows
from serving import Server

SECRET = "The xylobath was plinky."


def row(id, name, item, text, date="2024-03-01", brand="Acme", rating=4):
    return {
        "review_id": id, "reviewer_name": name, "item": item, "item_name": f"The {item}",
        "rating": rating, "text": text, "date": date, "brand": brand,
    }  # fmt: skip


ROWS = [
    *(
        row(f"r{n}", "Ada", f"h{n % 2}", f"The bed {n} was soft.", rating=1 + n % 5)
        for n in range(12)
    ),
    row("guest", "", "lone", SECRET, brand="Zqbrand"),
    row("", "", "h0", "Fine."),
    row("", "", "h0", "Fine."),
]


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ids")
    fire("fit", write_rows(folder / "reviews.csv", ROWS), "-o", folder / "shop.fire")
    return folder


@pytest.fixture
def project(fitted, tmp_path):
    return shutil.copytree(fitted, tmp_path / "copy") / "shop.fire"


def by_id(project):
    rows = exported(project, "reviews")
    assert len({row["id"] for row in rows}) == len(rows)
    return {row["id"]: row for row in rows}


def refit(project):
    fire("fit", project.with_name("reviews.csv"), "-o", project)


def test_every_review_has_an_id_that_survives_an_export_and_its_fit(project, tmp_path):
    before = by_id(project)
    fire("fit", project.with_name("exported-reviews.csv"), "-o", tmp_path / "copy.fire")

    assert len(before) == len(ROWS)
    assert before["guest"]["brand"] == "Zqbrand"
    assert by_id(tmp_path / "copy.fire") == before


def test_an_edit_keeps_what_it_does_not_repeat_and_outlasts_a_refit(project):
    added = add(project, {"review_id": "guest", "item": "lone", "rating": 1, "text": "Broken."})
    assert (added["added"], added["replaced"]) == (1, 1)
    assert fire_json("explain", project, "lone")["item_name"] == "The lone"

    refit(project)

    edited = by_id(project)["guest"]
    assert (edited["text"], edited["brand"], edited["time"][:10]) == (
        "Broken.", "Zqbrand", "2024-03-01",
    )  # fmt: skip


def test_an_older_edit_is_left_out(project):
    before = by_id(project)
    assert add(project, row("r1", "Ada", "h1", "Old words.", "2023-01-01"))["outdated"] == 1
    assert by_id(project) == before

    add(project, review("u1", "h1", "New words.", date="2024-05-01"))
    assert add(project, review("u1", "h1", "Old words.", date="2024-04-01"))["added"] == 0
    assert [row["text"] for row in by_id(project).values() if row["user"] == "u1"] == ["New words."]


def test_a_name_replaces_nothing_but_names_its_reviews_in_an_erasure(project):
    assert add(project, row("", "Ada", "h1", "Another Ada."))["replaced"] == 0
    assert add(project, review("Ada", "h1", "And a third."))["replaced"] == 0
    assert fire_json("erase", project, "--user", "Ada")["erased"] == 14


def test_a_guests_review_is_erased_by_its_id_for_good(project):
    assert fire_json("erase", project, "--review", "guest")["erased"] == 1
    assert b"xylobath" not in file_bytes(project) and b"Zqbrand" not in file_bytes(project)

    assert add(project, row("guest", "", "lone", "Reworded."))["erased_before"] == 1
    refit(project)

    assert len(by_id(project)) == len(ROWS) - 1
    assert "erased before" in fire("erase", project, "--review", "guest", status=2).stderr


def test_erasing_one_of_two_like_reviews_leaves_the_other(project):
    first, second = [id for id, row in by_id(project).items() if row["text"] == "Fine."]
    fire("erase", project, "--review", first)
    refit(project)
    assert [id for id, row in by_id(project).items() if row["text"] == "Fine."] == [second]


def test_an_id_that_two_sources_share_needs_its_item(project):
    add(project, row("r1", "Bo", "other", "From another site."))
    assert "name the item" in fire("erase", project, "--review", "r1", status=2).stderr
    assert fire_json("erase", project, "--review", "r1", "--item", "other")["erased"] == 1
    assert by_id(project)["r1"]["item"] == "h1"


def test_daily_files_that_count_their_rows_from_one_lose_nothing(project):
    for day in ["Monday", "Tuesday"]:
        rows = [{"id": n, "item": "h0", "rating": 5, "text": f"{day} {n}"} for n in (1, 2, 3)]
        assert add(project, *rows)["replaced"] == 0
    assert len(by_id(project)) == len(ROWS) + 6


def test_a_posted_review_can_be_repeated_edited_moved_and_erased(project):
    body = {
        "id": 77,
        "item": "h0",
        "rating": 2,
        "text": "Damp.",
        "time": "2024-06-01T09:15:00+02:00",
    }
    with Server(project) as server:
        server.post("/v1/reviews", [{**body, "attributes": {"room": "suite"}}]).json()
        assert server.post("/v1/reviews", [body]).json()["replaced"] == 1
        assert server.post("/v1/reviews", [{**body, "time": "2024-05-01"}]).json()["outdated"] == 1
        server.post("/v1/reviews", [{**body, "item": "h1"}]).json()

        moved = by_id(project)["77"]
        assert (moved["item"], moved["time"], moved["room"]) == (
            "h1",
            "2024-06-01T07:15:00Z",
            "suite",
        )
        assert server.delete("/v1/reviews/77").json()["erased"] == 1
        assert server.get("/v1/project").json()["reviews"] == len(ROWS)


def test_a_project_of_format_1_has_ids_to_edit_and_erase_by(tmp_path):
    project = tmp_path / "old.fire"
    shutil.copy(ROOT / "tests" / "project" / "format1" / "linked.fire", project)
    first, second, *others = by_id(project).values()

    add(project, {"review_id": first["id"], "item": first["item"], "rating": 1, "text": "Edited."})
    fire("erase", project, "--review", second["id"])

    after = by_id(project)
    assert after.pop(first["id"])["user"] == first["user"]
    assert list(after.values()) == others
