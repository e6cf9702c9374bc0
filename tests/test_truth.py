"""Cells of docs/truth.md, each the mean over that page's own seeds, against a floor."""

from argparse import Namespace
from runpy import run_path
from statistics import mean

import pytest
from planted import reviews_csv, shared_project
from program import BUILD, ROOT, fire_lines

BENCHMARK = run_path(ROOT / "bench" / "truth.py")

pytestmark = pytest.mark.quality


def share(case, domain):
    """The case's first measure."""
    shares = BENCHMARK["run_case"](case, domain, Namespace(build=BUILD, seeds=BENCHMARK["SEEDS"]))
    return next(iter(shares.values()))


@pytest.mark.parametrize(("case", "domain"), [("linked", "courses"), ("stated", "headphones")])
def test_the_top_reason_is_a_planted_need_with_the_right_sign(case, domain):
    assert share(case, domain) >= 0.85


def test_needs_that_do_not_move_ratings_earn_no_personal_basis():
    assert share("no-effect", "restaurants") <= 0.10


def test_most_items_of_a_small_shop_get_a_true_claim():
    """Over every domain, since one has only 60 claims. Praise at random is true 55% of the time."""
    assert mean(share("small", domain) for domain in BENCHMARK["DOMAINS"]) >= 0.75


def test_the_papers_method_does_not_cite_the_item_as_a_whole():
    clusters = fire_lines("aspects", shared_project("paper"))
    citable = {phrase: one["citable"] for one in clusters for phrase in one["phrases"]}
    assert not citable["a good experience"] and citable["a fair price"]


def test_each_seed_plants_other_reviews():
    assert reviews_csv(seed=1).read_text() != reviews_csv(seed=2).read_text()
