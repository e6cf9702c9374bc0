"""Lists by the choice score, in a music shop whose customers keep to one instrument."""

import functools
import random
import shutil
import tempfile
from pathlib import Path

import pytest
from planted import reviews_csv, shared_project
from program import ROOT, fire, fire_json, fire_lines
from projects import add, file_bytes, review, write_rows

RANGES = {
    "guitar": ["tuner", "capo", "leather strap", "cable", "stand", "case"],
    "drum": ["stool", "pedal", "brushes", "bag", "key", "rug"],
    "piano": ["bench", "lamp", "cover", "metronome", "book", "polish"],
}
CATALOG = [
    {"item": f"{kind}{n}", "name": f"{kind.title()} {thing}", "category": kind, "price": 10 * n}
    for kind, things in RANGES.items()
    for n, thing in enumerate(things, 1)
] + [{"item": item, "name": "", "category": "", "price": 1} for item in ("rare-1", "rare-2")]
_folder = tempfile.TemporaryDirectory(prefix="fire-lists-")


def event(user, item, kind="purchase", day=1):
    return {"user": user, "item": item, "kind": kind, "time": f"2024-03-{day:02}"}


def events():
    draw = random.Random(1)
    for person in range(240):
        kind = list(RANGES)[person % 3]
        for n in draw.sample(range(1, 7), 3):
            yield event(f"{kind}-fan-{person}", f"{kind}{n}", day=draw.randint(1, 28))
    for person in ("ann", "bo", "cy"):
        yield from (event(person, "rare-1"), event(person, "rare-2"))


@functools.cache
def fitted():
    folder = Path(_folder.name)
    files = ["--events", write_rows(folder / "events.csv", list(events()))]
    files += ["--catalog", write_rows(folder / "catalog.csv", CATALOG)]
    fire("fit", "-o", folder / "shop.fire", *files)
    return folder / "shop.fire"


@pytest.fixture
def shop(tmp_path):
    return Path(shutil.copy(fitted(), tmp_path))


def add_rows(project, flag, *rows):
    fire("add", project, flag, write_rows(project.with_name("more.csv"), rows))


def items(*arguments):
    return [row["item"] for row in fire_lines(*arguments)]


def terms(row, kind):
    return [term for term in row["choice"]["terms"] if term["kind"] == kind]


def total(choice):
    return choice["rest"] + sum(term["contribution"] for term in choice["terms"])


def test_people_get_the_rest_of_their_own_range_and_the_terms_add_up(shop):
    for user, kind in [("guitar-fan-0", "guitar"), ("drum-fan-1", "drum")]:
        rows = fire_lines("recommend", shop, user, "-n", 100)
        scores = [row["choice"]["score"] for row in rows]

        assert [row["rank"] for row in rows] == list(range(1, len(CATALOG) - 3 + 1))
        assert scores == sorted(scores, reverse=True)
        assert [total(row["choice"]) for row in rows] == pytest.approx(scores, abs=1e-6)
        for row in rows[:3]:
            assert row["item"].startswith(kind)
            assert terms(row, "together")[0]["item"].startswith(kind)


def test_a_page_and_a_brief_list_are_parts_of_the_whole(shop):
    whole = fire_lines("recommend", shop, "drum-fan-1")
    keys = ["user", "item", "item_name", "rank", "caption"]

    brief = fire_lines("recommend", shop, "drum-fan-1", "--brief", "-n", 3, "--offset", 2)

    assert brief == [{key: row[key] for key in keys} for row in whole[2:5]]


def test_similar_is_the_list_of_that_one_item(shop):
    rows = fire_lines("similar", shop, "piano1", "-n", 5)

    assert rows == fire_lines("recommend", shop, "--history", "piano1", "-n", 5)
    assert {row["item"] for row in rows} == {f"piano{n}" for n in range(2, 7)}
    assert 'no item "harp"' in fire("similar", shop, "harp", status=None).stderr


def test_a_filter_holds_under_both_orders(shop):
    for order in ("choice", "rating"):
        flags = ["--order", order, "--filter", "category=drum", "--filter", "price<30"]
        assert sorted(items("recommend", shop, "guitar-fan-0", *flags)) == ["drum1", "drum2"]


def test_an_event_counts_at_once_and_only_a_purchase_rules_its_item_out(shop):
    add_rows(shop, "--events", event("new", "piano1"), event("new", "piano2", "view"))

    listed = items("recommend", shop, "new", "-n", 5)

    assert set(listed) == {f"piano{n}" for n in range(2, 7)}
    assert "piano1" not in items("recommend", shop, "new", "--order", "rating", "-n", 100)


def test_a_pair_is_named_only_while_three_people_chose_both(shop):
    (before,) = fire_lines("similar", shop, "rare-1", "-n", 1, "--filter", "price=1")
    assert [(t["item"], t["people"]) for t in terms(before, "together")] == [("rare-1", 3)]

    fire("erase", shop, "--user", "guitar-fan-0")
    assert terms(fire_json("similar", shop, "rare-1", "--filter", "price=1"), "together")

    fire("erase", shop, "--user", "bo")
    after = fire_json("similar", shop, "rare-1", "--filter", "price=1")
    assert not terms(after, "together") and "rare-1" not in after["text"]
    assert total(after["choice"]) == pytest.approx(before["choice"]["score"])


def test_an_erased_item_leaves_the_lists_and_the_file(shop):
    fire("erase", shop, "--item", "rare-2")

    assert "rare-2" not in items("similar", shop, "rare-1", "-n", 100)
    assert b"rare-2" not in file_bytes(shop)


def test_a_new_item_is_linked_both_ways_by_its_text(shop):
    add_rows(shop, "--catalog", {"item": "new", "name": "Brown leather strap"})

    (nearest,) = fire_lines("similar", shop, "new", "-n", 1)
    rows = fire_lines("similar", shop, "guitar3", "-n", 100)

    assert nearest["item"] == "guitar3"
    (new,) = (row for row in rows if row["item"] == "new")
    assert terms(new, "trait")[0]["trait"] == "leather strap"
    assert items("recommend", shop, "--needs", "brown strap", "-n", 1) == ["new"]


@pytest.mark.parametrize(
    ("need", "item", "matched"),
    [
        ("a cheap tuner", "guitar1", "tuner"),
        ("drum pedals", "drum2", "pedal"),
        ("carpet", "drum6", "rug"),
    ],
)
def test_a_need_leads_the_order_by_words_or_by_meaning(shop, need, item, matched):
    (first,) = fire_lines("recommend", shop, "piano-fan-2", "--needs", need, "-n", 1)

    assert first["item"] == item and not first["needs"]["unmatched"]
    assert matched in [term["matched"] for term in terms(first, "need")]


def test_needs_are_cut_at_and_but_a_fixed_pair_is_one(shop):
    (first,) = fire_lines("recommend", shop, "--needs", "Fit and Finish and a pony", "-n", 1)

    assert first["needs"]["unmatched"] == ["Fit and Finish", "a pony"]
    assert not terms(first, "need")


@pytest.mark.parametrize("order", ["choice", "rating"])
@pytest.mark.parametrize("needs", [[], ["--needs", "quiet, good breakfast"]])
def test_the_best_few_are_the_first_of_all(order, needs):
    question = ["recommend", shared_project(), "u1", "--brief", "--order", order, *needs]
    everything = items(*question, "-n", 1000)

    assert len(everything) > 10
    assert items(*question, "-n", 3, "--offset", 2) == everything[2:5]


def test_versus_says_why_one_is_above_another():
    project = shared_project()
    first, *_, last = fire_lines("recommend", project, "u1")

    answer = fire_json("explain", project, "u1", first["item"], "--versus", last["item"])

    lead = answer["versus"]["choice"]
    assert answer["choice"] == first["choice"]
    assert lead["score"] == pytest.approx(last["choice"]["score"])
    assert total(lead) == pytest.approx(first["choice"]["score"] - lead["score"], abs=1e-6)
    assert "choice" not in fire_json("explain", project, "u1", first["item"])


def test_a_review_that_min_reviews_dropped_still_rules_its_item_out(tmp_path):
    project, more = (
        tmp_path / "shop.fire",
        write_rows(tmp_path / "more.csv", [review("once", "h1")]),
    )
    fire(
        "fit", reviews_csv(reviews=300, users=50, items=12), more, "-o", project, "--min-reviews", 2
    )

    for order in ("choice", "rating"):
        listed = items("recommend", project, "once", "-n", 100, "--order", order)
        assert len(listed) == 11 and "h1" not in listed


def test_later_reviews_move_the_rating_term(tmp_path):
    project = Path(shutil.copy(shared_project(), tmp_path))
    (before,) = fire_lines("recommend", project, "-n", 1)

    add(project, *(review(f"new{n}", before["item"], "It was dirty.", 1) for n in range(200)))

    after = fire_json("explain", project, before["item"], "--order", "choice")
    assert terms(after, "rating")[0]["contribution"] < 0
    assert after["choice"]["score"] < before["choice"]["score"]


def test_a_project_of_format_1_keeps_its_order_until_it_is_given_another(tmp_path):
    project = Path(shutil.copy(ROOT / "tests" / "project" / "format1" / "linked.fire", tmp_path))

    def by_choice():
        return "choice" in fire_json("recommend", project, "-n", 1)

    assert not by_choice()
    assert "--order choice" in fire("similar", project, "h1", status=2).stderr
    assert "--order choice" in fire("fit", "-o", project).stderr and not by_choice()
    fire("fit", "-o", project, "--order", "choice")
    fire("fit", "-o", project)
    assert by_choice()


def test_the_paper_s_method_keeps_the_order_of_ratings():
    assert "choice" not in fire_json("recommend", shared_project("paper"), "u1", "-n", 1)


def test_events_alone_are_evaluated_as_lists(shop):
    report = fire_json("evaluate", shop)

    ours, popular = report["systems"]["fire"], report["systems"]["popular"]
    assert set(report["systems"]) == {"fire", "popular", "knn", "ease", "trait_placebo"}
    assert ours["ndcg"] > 1.5 * popular["ndcg"] and ours["overlap"] < popular["overlap"]
    assert "NDCG@10" in fire("evaluate", shop).stdout
