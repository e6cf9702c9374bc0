import os
import re

from planted import own_project, reviews_csv
from program import fire, fire_json, fire_lines


def test_the_demo_says_that_it_is_synthetic_shows_three_pairs_and_leaves_nothing(tmp_path):
    done = fire("demo", cwd=tmp_path, env={"TMPDIR": str(tmp_path)})

    assert "synthetic" in done.stderr + done.stdout
    headings = [line for line in done.stdout.splitlines() if line.isalpha()]
    assert headings == ["Liked", "Disliked", "Mixed"]
    assert done.stdout.count(" cares about the ") == 6
    assert os.listdir(tmp_path) == []

    tastes = re.findall(r"seeks out a ([\w ]+), .* and (\d) of these 3", done.stdout)
    assert tastes == [("rooftop pool", "3"), ("jazz bar", "3")]


def test_given_a_file_it_fits_that_and_keeps_the_project_if_asked(tmp_path):
    project = tmp_path / "own.fire"

    liked, disliked, mixed = fire_lines("demo", reviews_csv(domain="courses"), "-o", project)

    assert (liked["sentiment"], liked["reasons"][0]["tone"]) == ("positive", "praise")
    assert (disliked["sentiment"], disliked["reasons"][0]["tone"]) == ("negative", "fault")
    assert {reason["tone"] for reason in mixed["reasons"]} == {"praise", "fault"}
    assert fire_json("explain", project, liked["user"], liked["item"]) == liked


def test_a_shop_with_no_users_and_nothing_to_dislike_is_told_so(tmp_path):
    lines = reviews_csv(reviews=300, users=300, items=20, five_stars=True).read_text().splitlines()
    anonymous = tmp_path / "anonymous.csv"
    anonymous.write_text("\n".join(line.split(",", 1)[1] for line in lines))

    done = fire("demo", anonymous)

    liked, rest = done.stdout.split("Disliked")
    assert "positive" in liked
    assert rest.lstrip().startswith("None of the pairs")
    assert "synthetic" not in done.stderr + done.stdout


def test_a_missing_file_is_a_wrong_call_and_leaves_nothing(tmp_path):
    done = fire("demo", "missing.csv", status=2, cwd=tmp_path, env={"TMPDIR": str(tmp_path)})
    assert "missing.csv" in done.stderr
    assert os.listdir(tmp_path) == []


def test_synthetic_reviews_never_replace_those_of_a_project(tmp_path):
    project = own_project(tmp_path)
    before = project.read_bytes()
    assert "exists" in fire("demo", "-o", project, status=2).stderr
    assert project.read_bytes() == before
