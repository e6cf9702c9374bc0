"""Asking for less: a choice of keys, and a page of users."""

import json

import pytest
from program import ROOT

COMPONENTS = json.loads((ROOT / "server/openapi.json").read_text())["components"]


@pytest.mark.parametrize(
    ("path", "query"),
    [
        ("/v1/explain", {"user": "u1", "item": "h1"}),
        ("/v1/recommend", {"n": 3}),
        ("/v1/items", {}),
        ("/v1/items/h1", {}),
    ],
)
def test_fields_keep_just_those_keys(server, path, query):
    def chosen(answer):
        if isinstance(answer, list):
            return list(map(chosen, answer))
        return {key: answer[key] for key in ("item", "reviews")}

    wanted = chosen(server.get(path, **query).json())
    assert server.get(path, **query, fields="item,reviews").json() == wanted
    assert server.get(path, **query, fields=["reviews", "item"]).json() == wanted


def test_an_unknown_pair_keeps_its_error(server):
    pairs = [{"item": "h1"}, {"item": "nothing"}]
    known, unknown = server.post("/v1/explain?fields=text", pairs).json()
    assert list(known) == ["text"] and "nothing" in unknown["error"]


def test_a_misspelt_field_is_told_the_right_ones(server):
    assert '"text"' in server.get("/v1/explain", item="h1", fields="item,txet").problem(400)
    assert server.get("/v1/explain", item="h1", fields="").problem(400)


@pytest.mark.parametrize("kind", ["explanation", "item", "user"])
def test_every_documented_key_can_be_chosen(kind):
    names = COMPONENTS["parameters"][f"{kind}_fields"]["schema"]["items"]["enum"]
    assert set(names) >= set(COMPONENTS["schemas"][kind.title()]["properties"])


def test_pages_of_users_make_up_the_whole_list(server):
    whole = server.get("/v1/users", q="u1", n=1000).json()
    offsets = range(0, len(whole) + 7, 7)
    pages = [server.get("/v1/users", q="u1", n=7, offset=offset).json() for offset in offsets]
    assert len(whole) > 7 and [user for page in pages for user in page] == whole
