import csv
from collections import Counter
from statistics import linear_regression, mean

import pytest
from planted import reviews_csv, truth


def rows_of(**knobs):
    with reviews_csv(**knobs).open(newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(("effect", "least", "most"), [(0.7, 0.5, 0.8), (0, -0.08, 0.08)])
def test_ratings_follow_the_items_quality_at_the_users_needs_by_the_effect(effect, least, most):
    rows, planted = rows_of(effect=effect), truth(effect=effect)
    fits = [
        sum(planted["qualities"][row["item"]][need] for need in planted["needs"][row["user"]])
        for row in rows
    ]
    assert least < linear_regression(fits, [int(row["rating"]) for row in rows]).slope < most


@pytest.mark.parametrize("domain", ["hotels", "restaurants", "headphones", "courses"])
def test_people_write_mostly_but_not_only_about_their_needs(domain):
    rows, planted = rows_of(domain=domain), truth(domain=domain)
    needed = [
        aspect in planted["needs"][rows[row]["user"]] for row, _, _, aspect in planted["judgements"]
    ]
    assert 0.4 < mean(needed) < 0.6  # Two aspects of twelve would be 0.17.
    assert all(
        0 <= start < end < len(rows[row]["text"]) for row, start, end, _ in planted["judgements"]
    )
    assert len({row["text"] for row in rows}) > 0.99 * len(rows)


def test_nobody_reviews_an_item_twice():
    rows = rows_of(reviews=100, users=10, items=10)
    assert len({(row["user"], row["item"]) for row in rows}) == 100


def test_a_small_shop_has_one_review_a_customer_and_nine_in_ten_with_five_stars():
    rows = rows_of(reviews=300, users=300, items=20, five_stars=True)
    assert len({row["user"] for row in rows}) == 300
    assert 0.85 < Counter(row["rating"] for row in rows)["5"] / 300 < 0.95


@pytest.mark.parametrize("words", [20, 60, 150])
def test_reviews_are_about_as_long_as_asked(words):
    length = mean(len(row["text"].split()) for row in rows_of(words=words))
    assert length == pytest.approx(words, rel=0.2)
