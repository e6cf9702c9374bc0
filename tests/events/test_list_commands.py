"""The command line of lists: for many users, in brief, and as the terminal draws them."""

import re

import pytest
from planted import own_project, shared_project
from program import fire, fire_json, fire_lines
from projects import read_rows, write_rows

BRIEF = ["user", "item", "item_name", "rank", "caption"]


def test_everyones_list_is_the_one_that_each_would_get_alone_at_any_thread_count():
    everyone = ["recommend", shared_project(), "--all-users", "-n", 2]

    entries = fire_lines(*everyone, "--threads", 3)

    assert [entry["user"] for entry in entries[::2]] == sorted(f"u{n + 1}" for n in range(150))
    assert entries[-2:] == fire_lines("recommend", shared_project(), "u99", "-n", 2)
    assert fire_lines(*everyone, "--brief", "--threads", 1) == [
        {key: entry[key] for key in BRIEF} for entry in entries
    ]


def test_all_users_includes_people_who_have_only_events(tmp_path):
    project, table = own_project(tmp_path), tmp_path / "lists.csv"
    bought = write_rows(tmp_path / "orders.csv", [{"user": "=quiet", "item": "h1"}])
    fire("add", project, "--events", bought)

    done = fire("recommend", project, "--all-users", "--brief", "-n", 3, "-o", table)

    rows = read_rows(table)
    assert done.stdout == f"Wrote 453 rows for 151 users to {table}.\n"
    assert "listing" in done.stderr
    assert list(rows[0]) == BRIEF
    assert [(row["user"], row["rank"]) for row in rows[:2]] == [("'=quiet", "1"), ("'=quiet", "2")]
    assert "h1" not in [row["item"] for row in rows[:3]]


@pytest.mark.parametrize("extension", ["csv", "jsonl", "parquet"])
def test_the_users_of_a_file_get_their_lists_in_its_order(tmp_path, extension):
    table = tmp_path / f"lists.{extension}"
    listed = "Customer ID,name\nu7,Ann\nnobody-known,Bob\nu2,Cy\nu7,Ann\n"

    written = fire_json(
        "recommend", shared_project(), "--users", "-", "-n", 1, "-o", table, input=listed
    )

    assert (written["users"], written["rows"]) == (3, 3)
    read_back = fire_lines("explain", shared_project(), "--pairs", table)
    assert [row["user"] for row in read_back] == ["u7", "nobody-known", "u2"]
    assert read_back[0]["item"] == fire_lines("recommend", shared_project(), "u7")[0]["item"]


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["u1", "--all-users"], "give only one of"),
        (["-o", "lists.csv"], "-o needs a USER"),
        (["--all-users", "-o", "lists.txt"], "cannot tell the format"),
        (["--all-users", "-o", "shop.fire"], "is a project"),
        (["--all-users", "--filter", "colour=red", "-o", "lists.csv"], "colour"),
        (["--users", "missing.csv"], "missing.csv"),
    ],
)
def test_a_wrong_call_says_why_and_writes_nothing(tmp_path, flags, words):
    project = own_project(tmp_path)

    assert words in fire("recommend", project, *flags, status=2, cwd=tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["shop.fire"]


def test_the_bars_under_an_entry_add_up_to_its_choice_score():
    question = ["similar", shared_project(), "h1", "-n", 1]

    shown, entry = fire(*question).stdout, fire_json(*question)

    bars = [float(number) for number in re.findall(r"([+-]\d+\.\d\d) [ █]+│", shown)]
    assert shown.startswith(f" 1. {entry['item_name']} ({entry['item']})")
    assert sum(bars) == pytest.approx(entry["choice"]["score"], abs=0.03)
    assert len(bars) >= 2
