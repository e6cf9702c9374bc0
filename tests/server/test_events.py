"""Events and catalog items that are posted."""

import pytest


def test_posted_events_and_items_are_known_at_once_and_can_be_erased(own_server):
    events = [{"user": 17, "item": "h1"}, {"user": 17, "item": "h2", "kind": "view"}]
    item = {"item": "annex", "name": "Zanzibar Annex", "Price": 60, "tags": ["sea", "spa"]}

    first, again = (own_server.post("/v1/events", events).json()["events"] for _ in range(2))
    changed = own_server.post("/v1/catalog", [item]).json()["catalog"]

    assert (first["added"], again["added"], again["known"]) == (2, 0, 2)
    assert changed == {"changed": 1, "unchanged": 0}
    assert own_server.get("/v1/items", q="zanzi").json() == [
        {"item": "annex", "item_name": "Zanzibar Annex", "reviews": 0, "rating": None}
    ]
    assert own_server.get("/v1/users/17").json()["reviews"] == 0
    assert own_server.delete("/v1/users/17").json()["events"] == 2
    assert own_server.get("/v1/project").json()["events"] == 0


def test_an_event_of_no_one_person_is_counted_and_left_out(server):
    counts = server.post("/v1/events", [{"user": "Anonymous", "item": "h1"}]).json()["events"]

    assert (counts["added"], counts["no_user"]) == (0, 1)


def test_null_removes_an_attribute_and_the_reviews_name_returns(own_server):
    own_server.post("/v1/catalog", [{"item": "h1", "name": "Renamed"}])
    assert own_server.get("/v1/items", q="renamed").json()[0]["item"] == "h1"

    own_server.post("/v1/catalog", [{"item": "h1", "name": None}])

    assert own_server.get("/v1/items", q="renamed").json() == []
    assert own_server.get("/v1/items/h1").json()["item_name"] == "Harbour Inn"


@pytest.mark.parametrize(
    ("route", "bad", "words"),
    [
        ("events", {"item": "h1"}, "user"),
        ("events", {"user": "u1", "item": "h1", "kind": "refund"}, "kind"),
        ("events", {"user": "u1", "item": "h1", "time": "01/02/2024"}, "event 2: time is"),
        ("catalog", {"name": "No id"}, "item"),
        ("catalog", {"item": "h1", "size": {"cm": 3}}, "size"),
    ],
)
def test_one_bad_object_refuses_them_all(server, route, bad, words):
    good = {"user": "u1", "item": "h1"}

    assert words in server.post(f"/v1/{route}", [good, bad]).problem(400)
    assert server.get("/v1/project").json()[route] == 0


@pytest.mark.parametrize("route", ["events", "catalog"])
def test_a_request_cannot_name_a_file(server, route, tmp_path):
    path = tmp_path / "private.csv"
    path.write_text("user,item\nu1,h1\n")

    for body in (str(path), [str(path)]):
        server.post(f"/v1/{route}", body).problem(400)
