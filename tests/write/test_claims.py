"""What sentences and captions claim, through the program."""

import re

import pytest
from planted import shared_project
from program import fire_json, fire_lines
from projects import write_rows

ITEMS = [f"h{number}" for number in range(1, 13)]


def explain_all(project, folder, users, items):
    pairs = [{"user": user, "item": item} for user in users for item in items]
    return fire_lines("explain", project, "--pairs", write_rows(folder / "pairs.csv", pairs))


def test_the_aspect_that_moves_the_score_most_is_the_first_reason():
    for item in ITEMS:
        aspects = [
            a for a in fire_lines("aspects", shared_project(), "--item", item) if a["citable"]
        ]
        largest = max(aspects, key=lambda aspect: abs(aspect["contribution"]))
        assert fire_json("explain", shared_project(), item)["reasons"][0]["name"] == largest["name"]


def test_you_is_said_only_where_the_user_moves_the_score(tmp_path):
    users = ["", "stranger", *(f"u{number}" for number in range(20))]
    answers = explain_all(shared_project(), tmp_path, users, ITEMS)

    personal = [answer for answer in answers if re.search(r"(?i)\byour?\b", answer["text"])]

    assert personal and {answer["basis"] for answer in personal} == {"personal"}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Breakfast is praised everywhere, but less at "lesser". At "once", one guest complains."""
    folder = tmp_path_factory.mktemp("claims")
    good, bad = "The breakfast was delicious.", "The breakfast was terrible."
    reviews = [(f"h{n % 20}", 5, good) for n in range(400)]
    reviews += [("lesser", 5, good)] * 21 + [("lesser", 2, bad)] * 9
    reviews += [(f"poor{n % 4}", 2, bad) for n in range(40)]
    reviews += [("once", 5, "Fine.")] * 6 + [("once", 2, bad)]
    rows = [
        {"user": f"u{n}", "item": item, "rating": rating, "text": text}
        for n, (item, rating, text) in enumerate(reviews)
    ]
    fire_json("fit", write_rows(folder / "reviews.csv", rows), "-o", folder / "shop.fire")
    return folder / "shop.fire"


def test_praise_that_falls_short_is_a_relative_fault(shop):
    answer = fire_json("explain", shop, "lesser")
    top = answer["reasons"][0]
    assert (top["name"], top["tone"], top["relative"]) == ("breakfast", "fault", True)
    assert "less praise than most" in answer["text"]


def test_one_complaint_is_no_reason(shop):
    answer = fire_json("explain", shop, "once")
    assert answer["reasons"] == answer["evidence"] == [] and "breakfast" not in answer["text"]


def test_a_small_cause_that_divides_its_reviewers_is_no_reason_and_nor_is_a_smaller_one():
    project = shared_project(reviews=300, users=300, items=20, five_stars=True, seed=11)
    divided = []
    for item in ITEMS:
        aspects = fire_lines("aspects", project, "--item", item)
        top = max(aspects, key=lambda aspect: abs(aspect["contribution"]))
        if 0.01 < -top["contribution"] < 0.05 and not top["tone"] and top["complaints"] > 1:
            divided.append(fire_json("explain", project, item))

    assert divided and all(answer["evidence"] and not answer["reasons"] for answer in divided)


def test_a_caption_needs_something_good_and_sure(shop):
    captions = {
        item: fire_json("explain", shop, item)["caption"] for item in ("h1", "poor1", "once")
    }
    assert "breakfast" in captions.pop("h1")
    assert set(captions.values()) == {None}
