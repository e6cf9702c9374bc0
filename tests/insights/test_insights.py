import re
import shutil
import zipfile
from statistics import mean

import pytest
from program import ROOT, fire, fire_json, fire_lines
from projects import add, read_rows, review, sql, write_rows
from stories import Shop, fitted, is_found, planted_changes, story_shop


def insights(project, *flags):
    return fire_json("insights", project, *flags)


def reviews(project, *flags):
    return fire_lines("reviews", project, "-n", 10000, *flags)


def names(answer, key="complaints"):
    return [topic["topic"] for topic in answer[key]]


def test_a_story_with_no_word_of_opinion_comes_first_in_the_reviewers_words(shop):
    answer = insights(shop, "--item", "toffee")
    first = answer["complaints"][0]
    assert (first["topic"], first["bad_reviews"], answer["bad_reviews"]) == ("Skor", 98, 158)
    assert "Skor bar" in first["phrases"]
    assert all("skor" in quote.lower() for quote in first["quotes"]) and first["quotes"]
    assert "98 of the 158 bad reviews" in answer["headlines"][0]
    assert insights(shop)["items"][0]["complaint"]["topic"] == "Skor"


def test_a_fall_shows_with_its_date_and_what_came_with_it(shop):
    fall, lids = insights(shop)["changes"]
    assert (fall["item"], fall["date"][:7], fall["topics"][0]) == ("mocha", "2024-01", "palm oil")
    assert (fall["before"], fall["after"]) == pytest.approx((5.0, 2.3), abs=0.2)
    assert insights(shop, "--item", "mocha")["changes"] == [fall]
    assert insights(shop, "--since", "2024-03")["changes"] == [lids]
    assert (lids["item"], lids["kind"], lids["date"][:7]) == ("mint", "topic", "2024-05")


@pytest.mark.parametrize(
    "scope", [[], ["--item", "toffee"], ["--filter", "brand=alpine", "--since", "2024"]]
)
def test_every_figure_follows_from_the_reviews_that_its_count_leads_to(shop, scope):
    answer, everything = insights(shop, "-n", 3, *scope), reviews(shop, *scope)
    assert answer["reviews"] == len(everything) == sum(m["reviews"] for m in answer["trend"])
    assert answer["bad_reviews"] == len(reviews(shop, *scope, "--tone", "complaint"))
    for key, tone in [("complaints", "complaint"), ("praise", "praise")]:
        for topic in answer[key]:
            listed = reviews(shop, *scope, "--topic", topic["topic"], "--tone", tone)
            ids = {one["id"] for one in listed}
            rest = mean(one["rating"] for one in everything if one["id"] not in ids)
            assert topic["reviews"] == len(listed) == sum(topic["trend"]) == listed[0]["total"]
            assert topic["share"] == pytest.approx(len(listed) / len(everything))
            assert topic["stars"] == pytest.approx(answer["rating"] - rest, abs=1e-6)
            assert topic["interval"][0] < topic["stars"] < topic["interval"][1]
            assert all(one["passages"] for one in listed)
            assert all(any(quote in one["text"] for one in listed) for quote in topic["quotes"])


def test_groups_come_from_the_reviews_columns_and_from_the_catalog(own_shop):
    catalog = [{"item": "mocha", "range": "Coffee"}, {"item": "toffee", "range": "coffee"}]
    fire("add", own_shop, "--catalog", write_rows(own_shop.with_name("catalog.csv"), catalog))
    answer = insights(own_shop, "--by", "Brand")
    assert sorted(answer["attributes"]) == ["brand", "range"]
    for group in answer["groups"]:
        alone = insights(own_shop, "--filter", f"brand={group['value']}")
        assert (group["reviews"], names(group)) == (alone["reviews"], names(alone)[:5])
    groups = insights(own_shop, "--by", "range")["groups"]
    assert [group["reviews"] for group in groups] == [888, 300] and groups[0]["value"] is None


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--by", "colour"], 'attribute "colour"; there are brand'),
        (["--filter", "colour=red"], 'attribute "colour"'),
        (["--filter", "brand"], "expected an attribute"),
        (["--since", "03/04/2024"], "expected a date such as"),
        (["--until", "2024-02-30"], "expected a date such as"),
        (["--since", "2024", "--until", "2023"], "is after"),
        (["--item", "nothing"], 'no item "nothing"'),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(shop, flags, words):
    assert words in fire("insights", shop, *flags, status=2).stderr


def test_a_period_includes_its_last_day_and_may_be_empty(shop):
    dates = [row["date"] for row in story_shop().rows]
    assert insights(shop, "--until", dates[0])["reviews"] == sum(day <= dates[0] for day in dates)
    empty = insights(shop, "--since", "2030")
    assert (empty["reviews"], empty["rating"], empty["complaints"]) == (0, None, [])
    assert "No review matches" in fire("insights", shop, "--since", "2030").stdout


def test_with_no_dates_it_says_so_and_gives_the_rest():
    undated = Shop()
    undated.falling("mocha", "palm oil", 4.8, 1.8, chance=0.8)
    project = fitted([{**row, "date": ""} for row in undated.rows])
    answer = insights(project)
    assert (answer["trend"], answer["changes"], names(answer)[0]) == ([], [], "palm oil")
    assert "no dates" in answer["notes"][0]
    assert "no dates" in fire("insights", project, "--since", "2023", status=2).stderr


def test_planted_changes_are_found_and_vanish_when_the_dates_are_shuffled():
    planted, truth = planted_changes(seed=1, changed=20, steady=5)
    changes = insights(fitted(planted.rows))["changes"]
    assert sum(is_found(changes, item, *story) for item, story in truth.items()) >= 18
    assert {change["item"] for change in changes} <= truth.keys()
    planted.shuffle_dates()
    assert insights(fitted(planted.rows))["changes"] == []


def test_a_change_follows_additions_and_erasures(own_shop):
    late = [
        review(f"late{day}", "plain0", "It has dextrose now.", 1, date=f"2025-02-{day:02}")
        for day in range(1, 13)
    ]
    add(own_shop, *late)
    (change,) = insights(own_shop, "--item", "plain0")["changes"]
    assert (change["date"], change["topics"][0]) == ("2025-02-01", "dextrose")
    fire("erase", own_shop, "--user", "late1")
    (change,) = insights(own_shop, "--item", "plain0")["changes"]
    assert change["reviews_after"] == 11
    fire("erase", own_shop, "--item", "plain0")
    assert sql(own_shop, "SELECT * FROM changes WHERE item = 'plain0'") == []


def test_corrections_take_effect_at_once(own_shop):
    before = insights(own_shop, "-n", 100)["complaints"]
    first, second, third = [topic for topic in before if topic["kind"] == "aspect"][:3]
    fire("correct", own_shop, "merge", second["topic"], first["topic"])
    fire("correct", own_shop, "rename", first["topic"], "both")
    fire("correct", own_shop, "hide", third["topic"])
    after = {topic["topic"]: topic for topic in insights(own_shop, "-n", 100)["complaints"]}
    assert not after.keys() & {first["topic"], second["topic"], third["topic"]}
    assert not [name for name in after if third["topic"] in name]
    assert after["both"]["reviews"] > max(first["reviews"], second["reviews"])
    assert after["both"]["reviews"] == len(reviews(own_shop, "--topic", "both", "--tone", "fault"))


def test_the_report_keeps_text_as_text_and_names_no_reviewer(own_shop):
    markup = "<u id=x>=1+1</u>"
    signed = [
        review(name, markup, f"It has gravel in it & grit, says {name.lower()} here.", 1)
        for name in ["Zorblat", "Quixley", "Vendrik"]
    ]
    add(own_shop, *signed, *(review(f"n{n}", markup, "It has gravel & grit.", 1) for n in range(5)))
    page = own_shop.with_name("report.html")
    fire("insights", own_shop, "--item", markup, "--html", page)
    html = page.read_text()
    assert "&lt;u id=x&gt;" in html and "<u " not in html and "gravel &amp; grit" in html
    assert not re.search("zorblat|quixley|vendrik|<script", html, re.IGNORECASE)
    assert "not an .html" in fire("insights", own_shop, "--html", own_shop, status=2).stderr


def test_tables_are_exported(shop, tmp_path):
    answer = insights(shop, "-o", tmp_path / "topics.csv")
    rows = read_rows(tmp_path / "topics.csv")
    assert [row["topic"] for row in rows] == names(answer) + names(answer, "praise")
    fire("reviews", shop, "--topic", "skor", "--tone", "complaint", "-o", tmp_path / "bad.csv")
    assert len(read_rows(tmp_path / "bad.csv")) == 98
    fire("insights", shop, "--by", "brand", "-o", tmp_path / "all.xlsx")
    workbook = zipfile.ZipFile(tmp_path / "all.xlsx").read("xl/workbook.xml").decode()
    sheets = re.findall('sheet name="(.*?)"', workbook)
    assert sheets == ["Topics", "Changes", "Months", "Items", "Groups"]


@pytest.mark.parametrize("method", ["linked", "paper"])
def test_a_project_of_format_1_answers_and_stays_as_it_is(tmp_path, method):
    project = tmp_path / shutil.copy(ROOT / f"tests/project/format1/{method}.fire", tmp_path)
    before = project.read_bytes()
    first = insights(project, "--item", "h1")["praise"][0]
    scope = ["--item", "h1", "--topic", first["topic"], "--tone", "praise"]
    assert len(reviews(project, *scope)) == first["reviews"]
    found = reviews(project, "--search", "breakfast")
    assert found and project.read_bytes() == before
    add(project, review("u1", "h99", "Nothing to say."))
    assert reviews(project, "--search", "breakfast") == found


def test_the_terminal_gives_the_story_the_fall_and_the_groups(shop):
    text = fire("insights", shop, "--by", "brand").stdout
    assert all(words in text for words in ["“Skor”", "fell from 5.0 to 2.", "Borealis", "2024-12"])


def test_a_trait_takes_the_place_of_an_aspect_that_is_mostly_named_with_no_opinion(own_shop):
    fire("correct", own_shop, "rename", "price", "Skor")
    first = insights(own_shop, "--item", "toffee")["complaints"][0]
    assert (first["topic"], first["kind"], first["bad_reviews"]) == ("Skor", "trait", 98)
    asked = ["--item", "toffee", "--topic", "skor", "--tone", "complaint"]
    assert len(reviews(own_shop, *asked)) == first["reviews"]
    assert 0 < len(reviews(own_shop, *asked, "--kind", "aspect")) < first["reviews"]
