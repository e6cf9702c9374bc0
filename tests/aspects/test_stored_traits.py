"""Traits in a project, as reviews come and go."""

import shutil
from pathlib import Path

from planted import own_project, reviews_csv
from program import ROOT, fire, fire_lines
from projects import add, file_bytes, read_rows, review, sql, write_rows

GARDEN = "We loved the herb garden at dusk."


def traits(project, item):
    return {row["trait"]: row for row in fire_lines("aspects", project, "--item", item, "--traits")}


def test_a_trait_comes_with_its_third_person_and_goes_with_them(tmp_path):
    project = own_project(tmp_path)
    add(project, review("a", "h1", GARDEN), review("b", "h1", GARDEN))
    assert "herb garden" not in traits(project, "h1")

    add(project, review("c", "h1", GARDEN))
    assert traits(project, "h1")["herb garden"] == {
        "trait": "herb garden",
        "reviews": 3,
        "tone": "praise",
        "quote": "We loved the herb garden at dusk",
    }
    assert "3 reviews, praised" in fire("aspects", project, "--item", "h1").stdout
    assert all("aspect" in row for row in fire_lines("aspects", project, "--item", "h1"))

    fire("erase", project, "--user", "b")
    assert "herb garden" not in traits(project, "h1")


def test_an_edit_or_an_erasure_takes_its_quote_away(tmp_path):
    project = own_project(tmp_path)
    texts = {user: f"We loved the herb garden in {user} weather." for user in ("hot", "wet")}
    others = [review(user, "new", "Great herb garden.") for user in "abc"]
    add(project, *others, *(review(user, "new", text) for user, text in texts.items()))
    first = traits(project, "new")["herb garden"]["quote"].split()[-2]
    (second,) = set(texts) - {first}

    add(project, review(first, "new"))
    assert traits(project, "new")["herb garden"]["quote"] + "." == texts[second]

    fire("erase", project, "--user", second)
    assert traits(project, "new")["herb garden"]["reviews"] == 3
    assert f"{second} weather".encode() not in file_bytes(project)


def test_a_fit_and_a_refresh_read_the_same_latest_reviews(tmp_path):
    old = [review("", "big", "We loved the marble sauna.", date="2020-01-01")] * 50
    new = [review(f"n{n}", "big", GARDEN, date="2024-01-01") for n in range(2000)]
    planted = [
        review(row["user"], row["item"], row["text"], row["rating"], date="2022-01-01")
        for row in read_rows(reviews_csv())
    ]
    project = tmp_path / "shop.fire"
    fire("fit", write_rows(tmp_path / "all.csv", [*new, *old, *planted]), "-o", project)
    fitted = sql(project, "SELECT bytes FROM traits WHERE item = 'big'")
    assert list(traits(project, "big")) == ["herb garden"]

    add(project, review("late", "big", "Fine.", date="2025-01-01"))
    assert sql(project, "SELECT unread FROM traits WHERE item = 'big'") == [(1,)]
    fire("erase", project, "--user", "late")
    assert sql(project, "SELECT bytes FROM traits WHERE item = 'big'") == fitted

    add(project, *(review(f"m{n}", "big", "Fine.", date="2025-01-01") for n in range(20)))
    assert traits(project, "big")["herb garden"]["reviews"] == 1980


def test_a_story_with_no_word_of_opinion_is_a_fault(tmp_path):
    project = own_project(tmp_path)
    told = [
        "They no longer put Skor bars in it.",
        "Bring back the Skor bar!",
        "I loved the Skor bars. Now it has generic toffee.",
        "What happened to the Skor Bar?",
        "Since they dropped Skor bars I buy another one.",
    ]
    add(
        project,
        *(review(f"fan{n}", "crunch", "Delicious, I buy it every week.") for n in range(25)),
        *(review(f"critic{n}", "crunch", told[n % 5], 1 + n % 2) for n in range(15)),
    )

    story = traits(project, "crunch")["Skor bars"]

    assert (story["tone"], story["reviews"]) == ("fault", 15)


def test_a_project_of_format_1_has_no_traits_until_it_is_fitted_again(tmp_path):
    project = Path(shutil.copy(ROOT / "tests/project/format1/linked.fire", tmp_path))
    add(project, *(review(user, "new", GARDEN) for user in "abc"))
    assert traits(project, "new") == {}

    fire("fit", "-o", project)
    assert "herb garden" in traits(project, "new")


def test_traits_need_an_item(tmp_path):
    assert "--item" in fire("aspects", tmp_path / "none.fire", "--traits", status=2).stderr
