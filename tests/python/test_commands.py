"""Each call gives what the command of its name prints."""

import re

import fire_explain
import pandas as pd
import pytest
from planted import own_project, shared_project
from program import fire, fire_json, fire_lines


def test_every_command_but_the_demo_and_the_server_is_a_call():
    commands = set(re.findall(r"^  ([a-z]+)  ", fire("--help").stdout, re.MULTILINE))
    assert commands - {*dir(fire_explain), *dir(fire_explain.Project)} == {"demo", "serve"}


@pytest.mark.parametrize(
    ("typed", "arguments", "keywords"),
    [
        ("recommend u1 -n 3 --order rating", ["u1"], {"count": 3, "order": "rating"}),
        ("recommend --history h1 --history h2", [], {"history": ["h1", "h2"]}),
        ("recommend --all-users -n 1 --brief", [], {"all_users": True, "count": 1, "brief": True}),
        ("similar h1 -n 2", ["h1"], {"count": 2}),
        ("reviews --item h1 --tone praise", [], {"item": "h1", "tone": "praise"}),
        ("aspects --user u1", [], {"user": "u1"}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_many_answers_are_the_commands_lines(shop, typed, arguments, keywords):
    command, *flags = typed.split()
    lines = fire_lines(command, shared_project(), *flags)
    assert lines
    pd.testing.assert_frame_equal(
        getattr(shop, command)(*arguments, **keywords), pd.DataFrame(lines)
    )


def test_insights_are_the_commands(shop):
    assert shop.insights(item="h1") == fire_json("insights", shared_project(), "--item", "h1")


@pytest.mark.parametrize(
    "users", [["u2", "u1"], pd.DataFrame({"user": ["u2", "u1"]})], ids=["list", "table"]
)
def test_users_may_be_a_list_or_a_table(shop, users):
    assert list(shop.recommend(users=users, count=1)["user"]) == ["u2", "u1"]
    assert shop.recommend(users=[]).empty


def test_events_and_a_catalog_may_be_tables(tmp_path):
    project = fire_explain.open(own_project(tmp_path))
    project.add(
        events=pd.DataFrame({"user": ["ann"], "item": ["h1"]}),
        catalog=pd.DataFrame({"item": ["h1", "h2", "h3"], "price": [10, 40, 90]}),
    )
    assert list(project.recommend("ann", filter="price<50")["item"]) == ["h2"]
