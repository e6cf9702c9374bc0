"""`fire tag`, and `fit --mentions`."""

import csv
import json

import pytest
from planted import reviews_csv, shared_project
from program import fire, fire_json

REVIEWS = """user,item,rating,text
ann,inn,5,"We went to the café on Monday. The coffee was delicious, and the cups were huge."
bob,inn,1,The shower was awful.
"""


def rows_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def exported(project, table):
    path = project.with_name(f"{project.stem}-{table}.jsonl")
    fire("export", project, table, "-o", path)
    return rows_of(path)


@pytest.fixture
def reviews(tmp_path):
    """Enough for a fit, with ann's and bob's among them."""
    path = tmp_path / "reviews.csv"
    path.write_text(REVIEWS + "".join(f"u{n},i{n % 5},{n % 5 + 1},Stayed.\n" for n in range(60)))
    return path


def test_offsets_count_characters_of_the_review(reviews, tmp_path):
    output = tmp_path / "mentions.jsonl"

    written = fire_json("tag", reviews, "-o", output)

    rows = rows_of(output)
    assert (written["reviews"], written["rows"]) == (62, len(rows))
    text = next(csv.DictReader(REVIEWS.splitlines()))["text"]
    first = rows[0]
    assert (first["user"], first["target"], first["opinion"]) == ("ann", "coffee", "delicious")
    for span in ("quote", "target", "opinion"):
        assert text[first[f"{span}_start"] : first[f"{span}_end"]] == first[span]


def test_the_tags_of_any_partitions_give_the_project_of_a_plain_fit(tmp_path):
    header, *rows = csv.reader(reviews_csv().open(newline=""))
    flags = []
    for part, suffix in enumerate(["csv", "jsonl", "parquet"]):
        with (tmp_path / "part.csv").open("w", newline="") as file:
            csv.writer(file).writerows([header, *rows[part::3][::-1], rows[0]])
        fire("tag", tmp_path / "part.csv", "-o", tmp_path / f"tags.{suffix}")
        flags += ["--mentions", tmp_path / f"tags.{suffix}"]

    fire("fit", reviews_csv(), "-o", tmp_path / "tagged.fire", *flags)

    for table in ("mentions", "predictions"):
        assert exported(tmp_path / "tagged.fire", table) == exported(shared_project(), table)


def test_another_tools_mentions_need_only_a_user_an_item_a_topic_and_a_tone(reviews, tmp_path):
    given, project = tmp_path / "given.csv", tmp_path / "shop.fire"
    given.write_text(
        "User,Item,Target,Tone,Quote\nann,inn,Cups,positive,\nbob,inn,plumbing,-0.5,the SHOWER\n"
        "cy,inn,bed,1,\n"
    )
    (tmp_path / "new.csv").write_text("user,item,rating,text\ndee,inn,5,The pool was lovely.\n")

    done = fire("fit", reviews, "-o", project, "--mentions", given)
    fire("add", project, tmp_path / "new.csv")

    assert "1 of the 3 rows of --mentions belong to none" in done.stderr
    wanted = [("cups", True, "cups"), ("plumbing", False, "The shower")]
    wanted.append(("pool", True, "The pool was lovely"))
    for _ in range(2):
        found = exported(project, "mentions")
        assert [(row["topic"], row["tone"] > 0, row["quote"]) for row in found] == wanted
        fire("fit", "-o", project, "--mentions", given)
    assert "--mentions" in fire("fit", "-o", project, status=2).stderr


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("user,item,topic\nann,inn,bed\n", "needs the columns user, item, topic and tone"),
        ("user,item,topic,tone\nann,inn,bed,5\n", 'given.csv:2: tone is "5"'),
        ("user,item,topic,tone\nann,inn,,1\n", "given.csv:2: the topic is empty"),
        ("user,item,topic,tone\ncy,inn,bed,1\n", "none of the 1 rows"),
        ("user,item,topic,tone\n" + "".join(f"ann,inn,t{n},1\n" for n in range(301)), "than 300"),
    ],
    ids=["columns", "tone", "topic", "strays", "limit"],
)
def test_a_bad_table_of_mentions_is_refused_with_its_cause(table, message, reviews, tmp_path):
    given = tmp_path / "given.csv"
    given.write_text(table)
    done = fire("fit", reviews, "-o", tmp_path / "shop.fire", "--mentions", given, status=2)
    assert message in done.stderr


def test_tags_never_replace_the_reviews(reviews):
    before = reviews.read_text()
    assert "holds the reviews" in fire("tag", reviews, "-o", reviews, status=2).stderr
    assert reviews.read_text() == before
