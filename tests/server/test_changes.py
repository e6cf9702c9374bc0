"""Reviews that come and go while the server runs. CI also runs these under ThreadSanitizer."""

import contextlib
import http.client
import itertools
import json
import random
import threading
from concurrent.futures import ThreadPoolExecutor

from planted import reviews_csv
from program import fire, fire_json
from serving import Server

COMPLAINT = "The breakfast was stale and awful."


def review(user, item="h1", rating=1, text=COMPLAINT):
    return {"user": user, "item": item, "rating": rating, "text": text}


def bytes_of(project):
    return b"".join(path.read_bytes() for path in project.parent.glob(project.name + "*"))


def complaints(server, item):
    return sum(aspect["complaints"] for aspect in server.get(f"/v1/items/{item}").json()["aspects"])


def test_a_new_review_changes_the_next_explanation(own_server):
    before, faults = own_server.get("/v1/explain", item="h1").json(), complaints(own_server, "h1")
    assert own_server.post("/v1/reviews", [review("new")]).json()["added"] == 1

    after = own_server.get("/v1/explain", item="h1").json()
    assert after["reviews"]["item"] == before["reviews"]["item"] + 1
    assert after["score"] < before["score"]
    assert complaints(own_server, "h1") > faults
    assert own_server.logged() == ""


def test_a_review_replaces_its_users_earlier_one_but_no_strangers(own_server):
    own_server.post("/v1/reviews", [review(17.0, 42), review(None, 42.0)]).json()
    again = own_server.post("/v1/reviews", [review("17", "42", 4), review(None, 42, 4)]).json()
    item = own_server.get("/v1/items/42").json()
    assert (again["added"], again["replaced"], item["reviews"], item["rating"]) == (2, 1, 3, 3)


def test_what_the_command_line_changes_is_seen_at_once(own_server, project, tmp_path):
    (tmp_path / "new.csv").write_text(f"user,item,rating,text\nnew,novel,2,{COMPLAINT}\n")
    assert own_server.get("/v1/items", q="novel").json() == []
    fire("add", project, tmp_path / "new.csv")
    assert own_server.get("/v1/items", q="novel").json()[0]["rating"] == 2
    fire("erase", project, "--user", "new")
    assert own_server.get("/v1/items", q="novel").json() == []


def test_an_erased_person_is_gone_from_the_files_bytes(own_server, project):
    text = "The breakfast was stale, said my quokka."
    own_server.post("/v1/reviews", [review("zebulon", item, 1, text) for item in "ab"]).json()
    assert b"zebulon" in bytes_of(project) and b"quokka" in bytes_of(project)

    erasure = own_server.delete("/v1/users/zebulon").json()
    assert erasure["erased"] == 2 and "fit" in erasure["note"]
    assert b"zebulon" not in bytes_of(project) and b"quokka" not in bytes_of(project)
    assert own_server.get("/v1/users/zebulon").problem(404)
    assert own_server.delete("/v1/users/zebulon").problem(404)


def test_an_item_or_one_review_can_be_erased_alone(own_server):
    own_server.post("/v1/reviews", [review(user, item) for user in "xy" for item in "ab"]).json()
    assert own_server.delete("/v1/users/x/reviews/a").json()["erased"] == 1
    assert own_server.delete("/v1/items/b").json()["erased"] == 2
    assert own_server.get("/v1/users/x").problem(404)
    assert own_server.get("/v1/users/y").json()["reviews"] == 1


def test_erasing_a_nameless_users_review_does_not_erase_the_item(own_server):
    before = own_server.get("/v1/project").json()
    for user in ("Anonymous", "%20", ""):
        assert own_server.delete(f"/v1/users/{user}/reviews/h1").problem(404)
    assert own_server.get("/v1/project").json() == before


@contextlib.contextmanager
def repeating(*tasks):
    """Calls each task with 0, 1, 2... on a thread of its own, until the block ends."""
    stop = threading.Event()

    def repeat(task):
        for turn in itertools.takewhile(lambda _: not stop.wait(0.02), range(20_000)):
            task(turn)

    with ThreadPoolExecutor(len(tasks)) as pool:
        running = [pool.submit(repeat, task) for task in tasks]
        try:
            yield
        finally:
            stop.set()
        for task in running:
            task.result()


def test_a_refit_amid_reads_and_writes_fails_no_request_and_loses_no_review(own_server, project):
    server, added, generations = own_server, [], set()

    def explain(turn):
        answer = server.get("/v1/explain", user=f"u{turn % 150 + 1}", item="h1").json()
        parts = [*answer["overall"].values(), *(r["contribution"] for r in answer["reasons"])]
        assert abs(answer["baseline"] + sum(parts) + answer["rest"] - answer["score"]) < 1e-4

    def browse(_):
        assert server.get("/v1/recommend", user="u1", needs="peace and quiet", n=2).json()
        assert server.get("/v1/items", q="h1").json() and server.get("/v1/items/h2").json()
        assert server.get("/metrics").status == 200
        generations.add(server.get("/v1/project").json()["generation"])

    def add(turn):
        server.post("/v1/reviews", [review(f"kept-{turn}")]).json()
        added.append(f"kept-{turn}")

    def add_and_erase(turn):
        server.post("/v1/reviews", [review(f"gone-{turn}", "h2")]).json()
        server.delete(f"/v1/users/gone-{turn}").json()

    browse(0)
    with repeating(explain, explain, browse, browse, add, add_and_erase):
        fire("fit", reviews_csv(), "-o", project, "--seed", 2, "--threads", 1)
        browse(0)

    assert len(generations) == 2 and added
    assert server.get("/v1/project").json()["reviews"] == 1500 + len(added)
    assert server.get("/v1/users", q="gone-").json() == []


def test_kill_9_during_writes_loses_no_acknowledged_review(project):
    chance, acknowledged = random.Random(1), []

    def write(server, name, enough, target):
        with contextlib.suppress(OSError, http.client.HTTPException):
            for user in (f"{name}-{turn}" for turn in range(300)):
                server.post("/v1/reviews", [review(user, "h1"), review(user, "h2")]).json()
                acknowledged.append(user)
                if len(acknowledged) >= target:
                    enough.set()

    for life in range(3):
        enough, target = threading.Event(), len(acknowledged) + chance.randint(3, 30)
        with Server(project) as server, ThreadPoolExecutor() as pool:
            writers = [pool.submit(write, server, f"w{life}{w}", enough, target) for w in range(3)]
            assert enough.wait(60)
            server.kill()
            for writer in writers:
                writer.result()

    with Server(project) as server:
        kept = {u["user"]: u["reviews"] for u in server.get("/v1/users", q="w", n=1000).json()}
    assert kept.keys() >= set(acknowledged)
    assert set(kept.values()) == {2}  # Nor is half of a batch kept.


def rounded(answer):
    """The server may be another build than the program, whose floats differ in the last digit."""
    return json.loads(json.dumps(answer), parse_float=lambda number: round(float(number), 5))


def test_a_cached_caption_or_quote_never_outlasts_a_change(own_server, project):
    def served():
        return own_server.get("/v1/explain", item="twice").json()

    def reviewed(text, rating):
        reviews = [
            {"user": f"u{n}", "item": "twice", "rating": rating, "text": text} for n in range(1, 9)
        ]
        own_server.post("/v1/reviews", reviews).json()
        assert (
            rounded(served())
            == rounded(served())
            == rounded(fire_json("explain", project, "twice"))
        )
        return served()

    praised = reviewed("The breakfast was delicious.", 5)
    faulted = reviewed("The breakfast was awful.", 1)
    assert praised["caption"] and "delicious" in json.dumps(praised)
    assert not faulted["caption"] and "delicious" not in json.dumps(faulted)
