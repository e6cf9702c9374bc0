"""Invented exports in the layouts that shops' platforms and scrapers write."""

import json

import pytest
from program import fire, fire_json
from projects import write_rows

NAMES = ["Ada", "Bo", "Ada", "Cy", "Bo", "Ada", "Di", "Cy", "Eli", "Bo", "Fay", "Di"]
STARS = [5, 2, 4, 3, 1, 5, 4, 1, 5, 3, 5, 4]
SENTIMENTS = {"negative": 3, "neutral": 2, "positive": 7}
REVIEWS = [
    {"author": name, "rating": stars, "text": f"The bed, number {n}, was soft."}
    for n, (name, stars) in enumerate(zip(NAMES, STARS, strict=True))
]
HALVES = {"B01": REVIEWS[:6], "B02": REVIEWS[6:]}


def with_columns(folder, without=(), **columns):
    """The reviews as CSV, with more columns, each a function of the row's number."""
    rows = [
        {key: value for key, value in review.items() if key not in without}
        | {name: value(n) for name, value in columns.items()}
        for n, review in enumerate(REVIEWS)
    ]
    return write_rows(folder / "reviews.csv", rows)


@pytest.mark.parametrize("column", ["User", "Customer", "nickname", "First Name"])
def test_people_who_share_a_name_keep_their_reviews(tmp_path, column):
    report = fire_json("inspect", with_columns(tmp_path, ["author"], **{column: NAMES.__getitem__}))
    assert (report["reviews"], report["users"]) == (12, 6)


@pytest.mark.parametrize("shared", ["0", "import@example.com"])
def test_an_id_that_every_guest_has_replaces_nothing(tmp_path, shared):
    done = fire("inspect", with_columns(tmp_path, user_id=lambda _: shared), "--json")
    assert json.loads(done.stdout)["reviews"] == 12
    assert "several people" in done.stderr


@pytest.mark.parametrize(
    ("column", "shown", "hidden"),
    [("Review Status", "Published", "Rejected"), ("isApproved", "true", "false"), ("spam", 0, 1)],
)
def test_rows_that_the_shop_hides_are_skipped_unless_asked_for(tmp_path, column, shown, hidden):
    path = with_columns(tmp_path, **{column: lambda n: shown if n else hidden})
    assert fire_json("inspect", path)["skipped"] == {"unpublished": 1}
    assert fire_json("inspect", path, "--keep-unpublished")["reviews"] == 12
    assert fire_json("inspect", path, "--where", f"{column}={hidden}")["reviews"] == 1


def test_an_items_average_is_not_taken_for_the_rating_in_silence(tmp_path):
    columns = {"place": lambda n: n % 2, "rating": lambda n: [4.4, 4.1][n % 2]}
    assert "averages" in fire("inspect", with_columns(tmp_path, **columns)).stderr
    path = with_columns(tmp_path, **columns, stars_given=STARS.__getitem__)
    assert fire_json("inspect", path)["sentiments"] == SENTIMENTS


@pytest.mark.parametrize(
    ("columns", "flags", "note"),
    [
        ({"date": lambda _: "a week ago"}, [], '12 of 12 dates in "date" cannot be read'),
        ({"words": lambda n: n}, ["--text-column", "words"], "has numbers, not words"),
        ({"label": lambda _: ""}, ["--item-name-column", "label"], '"label", is empty'),
        ({"review_id": lambda _: "8.8E+12"}, [], "a spreadsheet rounded"),
    ],
)
def test_a_chosen_column_that_cannot_be_read_gets_a_note(tmp_path, columns, flags, note):
    assert note in fire("inspect", with_columns(tmp_path, **columns), *flags).stderr


def test_ids_that_pandas_made_floats_and_dates_that_are_years_are_read_as_meant(tmp_path):
    path = with_columns(tmp_path, item=lambda _: "3.0", date=lambda _: 2021)
    assert "Ada on 3: 5 of 5, 2021-01-01" in fire("inspect", path).stdout


def test_categories_are_kept_as_attributes_and_personal_details_are_not(tmp_path):
    path = with_columns(
        tmp_path,
        travellerType=lambda n: ["Solo", "Family"][n % 2],
        helpfulVotes=lambda n: n % 2,
        phone=lambda _: "unlisted",
        contact_point=lambda n: f"a{n % 2}@example.com",
        booked_as=lambda n: f"Person {chr(65 + n)}",
    )
    assert fire_json("inspect", path)["files"][0]["attributes"] == ["travellerType"]
    assert fire_json("inspect", path, "--attribute-column", "none")["files"][0]["attributes"] == []


@pytest.mark.parametrize(
    ("document", "items"),
    [
        (HALVES, 2),
        ({key: {"name": key, "rating": 4.2, "reviews": half} for key, half in HALVES.items()}, 2),
        ({f"-Nx{n}": review for n, review in enumerate(REVIEWS)}, 1),
        ({"Limit": 12, "Results": REVIEWS, "Errors": []}, 1),
        ({"hits": {"hits": [{"_score": 1, "_source": review} for review in REVIEWS]}}, 1),
        ({"data": {"product": {"id": 1, "reviews": {"edges": [{"node": r} for r in REVIEWS]}}}}, 1),
        ([{"result": {"place_id": key, "reviews": half}} for key, half in HALVES.items()], 2),
        ([{**review, "replies": REVIEWS[:1], "other_reviews": []} for review in REVIEWS], 1),
    ],
)
def test_reviews_are_found_wherever_json_keeps_them(tmp_path, document, items):
    path = tmp_path / "reviews.json"
    path.write_text(json.dumps(document, indent=1))
    report = fire_json("inspect", path)
    assert (report["sentiments"], report["items"]) == (SENTIMENTS, items)


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("item,rating,text\na;5;Soft, quiet\n", "by commas, but rows by semicolons"),
        ('item\trating\ttext\n"a","5","Soft"\n', "by tabs, but rows by commas"),
        ("Ding;Note;Meinung\na,5,Gut\nb,4,Gut\n", "by semicolons, but rows by commas"),
        ('"item,rating,text"\n"a,5,Soft"\n', "one cell"),
        ('item,rating,text;;\n"a,5,""Soft""";;\n', "one cell"),
        ('{"rating": {"0": 5, "1": 4}, "text": {"0": "a", "1": "b"}}', 'orient="records"'),
    ],
)
def test_a_file_that_was_saved_wrongly_is_refused_with_the_cause(tmp_path, contents, words):
    (tmp_path / "reviews").write_text(contents)
    assert words in fire("inspect", tmp_path / "reviews", status=2).stderr


def test_a_spreadsheets_last_row_of_totals_is_no_review_and_no_item(tmp_path):
    (tmp_path / "t.csv").write_text("sku,rating,text\np1,5,Soft\nTotal,4,Firm\nAverage,4.5,\n")
    assert fire_json("inspect", tmp_path / "t.csv")["reviews"] == 2
    shown = fire("inspect", "--catalog", tmp_path / "t.csv").stderr
    assert "t.csv:4: the row sums up others" in shown
