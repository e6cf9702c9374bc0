"""Adding and erasing."""

import contextlib
import sqlite3

from llm_server import LlmServer
from planted import own_project, reviews_csv, shared_project
from program import fire, fire_json, fire_lines
from projects import add, answers, exported, file_bytes, read_rows, review, sql, write_rows


def counts(project, user, item):
    return fire_json("explain", project, user, item)["reviews"]


def test_an_added_review_changes_the_next_explanation(tmp_path):
    project = own_project(tmp_path)

    added = add(project, review("007", "new", item_name="New Inn"), review("7", "new"))

    explanation = fire_json("explain", project, "007", "new")
    assert added == {"added": 2, "replaced": 0, "erased_before": 0}
    assert explanation["reviews"] == {"user": 1, "item": 2}
    assert explanation["item_name"] == "New Inn"
    assert fire_lines("aspects", project, "--item", "new")[0]["praise"] == 2


def test_a_review_replaces_its_users_earlier_one_but_an_anonymous_one_never_does(tmp_path):
    project = own_project(tmp_path)
    first = read_rows(reviews_csv())[0]
    user, item = first["user"], first["item"]
    before = counts(project, user, item)

    assert add(project, review(user, item), review("", item))["replaced"] == 1
    assert add(project, review("", item))["replaced"] == 0

    assert counts(project, user, item) == {"user": before["user"], "item": before["item"] + 2}


def test_a_remembered_scale_is_announced_and_can_be_forgotten(tmp_path):
    project = own_project(tmp_path)
    fire("fit", "-o", project, "--scale", "1-9")
    five = write_rows(tmp_path / "five.csv", [review("u1", "new", rating=5)])

    assert "as in the last fit: --scale 1-9" in fire("add", project, five).stderr
    assert fire_json("explain", project, "new")["item_rating"] == 3
    fire("add", project, five, "--forget", "scale")
    assert fire_json("explain", project, "new")["item_rating"] == 5

    fire("fit", "-o", project, "--forget", "scael", status=2)


def test_erasing_what_was_added_restores_every_profile(tmp_path):
    project = own_project(tmp_path)
    profiles = "SELECT kind, owner, name, totals FROM profiles ORDER BY kind, owner"
    add(
        project,
        *(review("visitor 1", f"h{item}") for item in range(1, 25)),
        review("visitor 1", "new"),
    )
    assert answers(project) != answers(shared_project())

    assert fire_json("erase", project, "--user", "visitor 1")["erased"] == 25

    assert sql(project, profiles) == sql(shared_project(), profiles)


def with_a_secret(folder):
    """Reviews in which one person has words of their own, often enough to be learned from."""
    rows = [
        review("zq-secret-user", f"h{n}", "The xylobath was very plinky. A very zesty breakfast!")
        for n in range(1, 25)
    ]
    rows[0]["text"] += " Sincerely, Quillfeather. " * 2000  # Long enough to overflow a page.
    others = [
        review(r["user"], r["item"], r["text"], r["rating"]) for r in read_rows(reviews_csv())
    ]
    return write_rows(folder / "secret.csv", others[:300] + rows + others[300:600])


SECRETS = [b"zq-secret-user", b"xylobath", b"plinky", b"zesty breakfast", b"Quillfeather"]


def secrets_in(project):
    return [secret for secret in SECRETS if secret.lower() in file_bytes(project).lower()]


def test_an_erased_users_id_and_words_leave_the_file_and_its_log(tmp_path):
    project, reviews = tmp_path / "shop.fire", with_a_secret(tmp_path)
    fire("fit", reviews, "-o", project)
    sql(project, "INSERT INTO answers VALUES ('a', 'u1', 'h2', 0, 'They call it plinky')")
    sql(project, "INSERT INTO answers VALUES ('b', 'zq-secret-user', 'h99', 1, 'xylobath')")
    sql(project, "INSERT INTO answers VALUES ('c', 'u1', 'h2', 1, 'paid for')")
    assert secrets_in(project) == SECRETS

    # Like a server's, this connection keeps the log from being removed.
    with contextlib.closing(sqlite3.connect(project)) as server:
        server.execute("SELECT * FROM project").fetchall()
        erased = fire("erase", project, "--user", "zq-secret-user").stdout
        assert secrets_in(project) == []

    assert "24" in erased
    assert "next fit" in erased
    assert sql(project, "SELECT key FROM answers") == [("c",)]
    assert not fire_json("explain", project, "zq-secret-user", "h1")["known"]["user"]
    assert fire_json("add", project, reviews)["erased_before"] == 24
    assert secrets_in(project) == []


def test_a_phrase_that_only_erased_reviews_used_leaves_the_aspects_and_the_llms_answers(tmp_path):
    project = tmp_path / "shop.fire"
    rows = [review(f"u{n}", f"h{n % 3}", "The staff were rude.", 1) for n in range(20)]
    rows += [review(f"v{n}", "spa", "The sauna was excellent.") for n in range(20)]
    reviews = write_rows(tmp_path / "reviews.csv", rows)
    with LlmServer() as server:
        fire("fit", reviews, "-o", project, "--llm", "mock", "--extractor=builtin", env=server.env)
    fire("correct", project, "hide", "sauna overall")

    fire("erase", project, "--item", "spa")

    assert b"sauna" not in file_bytes(project)
    assert "staff overall" in fire("aspects", project, "--json").stdout


def test_an_old_export_brings_back_no_erased_user_item_or_review(tmp_path):
    project = own_project(tmp_path)
    rows = [review(r["user"], r["item"], r["text"], r["rating"]) for r in read_rows(reviews_csv())]
    one = next(row for row in rows if row["user"] != "u1" and row["item"] != "h3")
    fire("erase", project, "--user", "u1")
    fire("erase", project, "--item", "h3")
    fire("erase", project, "--user", one["user"], "--item", one["item"])
    one["text"] = "An earlier wording, which the project never held."
    kept = [row for row in rows if row["user"] != "u1" and row["item"] != "h3" and row != one]
    dated = [{**row, "date": "2020-01-01"} for row in rows]
    dated.append(review("u1", "new", "Written after the erasure.", date="2099-01-01"))

    done = fire("fit", write_rows(tmp_path / "old.csv", dated), "-o", project)

    assert f"left out {len(rows) - len(kept)} reviews" in done.stderr
    texts = [row["text"] for row in exported(project, "reviews")]
    assert texts == [*(row["text"] for row in kept), "Written after the erasure."]


def test_an_item_or_one_review_can_be_erased(tmp_path):
    project = own_project(tmp_path)
    pairs = {(row["user"], row["item"]) for row in read_rows(reviews_csv())}
    one = min(pair for pair in pairs if pair[1] != "h3")
    left = {pair for pair in pairs if pair[1] != "h3" and pair != one}

    assert fire_json("erase", project, "--user", one[0], "--item", one[1])["erased"] == 1
    assert fire_json("erase", project, "--item", "h3")["erased"] == len(pairs) - len(left) - 1

    assert {(row["user"], row["item"]) for row in exported(project, "reviews")} == left
    assert "h3" not in [row["item"] for row in fire_lines("recommend", project, "-n", 100)]
    assert fire_json("add", project, reviews_csv())["added"] == len(left)


def test_someone_who_was_erased_can_write_again(tmp_path):
    project = own_project(tmp_path)
    fire("erase", project, "--user", "u1")

    assert add(project, review("u1", "h1", "I am back, and the bed was soft."))["added"] == 1
    assert counts(project, "u1", "h1")["user"] == 1


def test_an_erasure_that_names_nobody_erases_nothing(tmp_path):
    project = own_project(tmp_path)

    assert "nobody" in fire("erase", project, "--user", "nobody", status=2).stderr
    assert "--user" in fire("erase", project, status=2).stderr
    for anonymous in ["", "Anonymous"]:
        done = fire("erase", project, "--user", anonymous, "--item", "h1", status=2)
        assert "not one person" in done.stderr
    assert project.read_bytes() == shared_project().read_bytes()


def test_erasing_again_finishes_an_erasure_that_was_cut_short(tmp_path):
    project = own_project(tmp_path)
    add(project, review("zq-secret-user", "h1"))
    fire("erase", project, "--user", "zq-secret-user")
    with contextlib.closing(sqlite3.connect(project)) as database:
        database.executescript(
            "PRAGMA secure_delete = OFF; UPDATE project SET scrubbed = 0;"
            f"INSERT INTO answers VALUES ('a', NULL, NULL, 1, '{'Quillfeather ' * 2000}');"
            "DELETE FROM answers"
        )
    assert secrets_in(project)

    assert "now finished" in fire("erase", project, "--user", "zq-secret-user").stdout

    assert secrets_in(project) == []
    assert "erased before" in fire("erase", project, "--user", "zq-secret-user", status=2).stderr
