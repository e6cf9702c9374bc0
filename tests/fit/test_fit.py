import shutil

import pytest
from planted import own_project, reviews_csv, shared_project
from program import fire, fire_json
from projects import add, answers, exported, learned, read_rows, review, sql, write_rows


def test_a_fit_reports_its_rows_and_the_share_of_items_that_it_explains(tmp_path):
    project = own_project(tmp_path)

    summary = fire_json("fit", "-o", project)

    assert (summary["reviews"], summary["users"], summary["items"]) == (1500, 150, 24)
    assert sum(summary["rows"].values()) == 1500
    assert summary["explained"] > 0.9
    assert "% of the items" in fire("fit", "-o", project).stdout
    assert [path.name for path in tmp_path.iterdir()] == ["shop.fire"]


@pytest.mark.parametrize("method", ["linked", "paper"])
def test_neither_test_rows_nor_threads_change_what_is_learned(tmp_path, method):
    original = shutil.copy(shared_project(method=method), tmp_path / "original.fire")
    tested = {(r["user"], r["item"]) for r in exported(original, "reviews") if r["part"] == "test"}
    rows = read_rows(reviews_csv())
    for number, row in enumerate(rows):
        if (row["user"], row["item"]) in tested:
            row["text"] = f"The llama was very smelly. A very lovely gondola, number {number}."
            row["rating"] = 6 - int(row["rating"])
    changed = tmp_path / "changed.fire"
    reviews = write_rows(tmp_path / "changed.csv", rows)

    fire("fit", reviews, "-o", changed, "--method", method, "--threads", 3)

    assert len(tested) > 100
    assert len(learned(changed)) == 9
    # The ranker is built from every choice. `evaluate` builds its own, without the test rows.
    for name in learned(changed).keys() - {"signals", "blend"}:
        assert learned(changed)[name] == learned(original)[name], name


def test_a_refit_redoes_only_what_follows_a_change_and_equals_a_fresh_fit_on_one_thread(tmp_path):
    project = own_project(tmp_path)

    def reused(*options):
        return fire_json("fit", "-o", project, *options)["reused"]

    assert reused("--max-depth", 2) == ["extractor", "mentions", "aspects"]
    assert reused("--aspects", 9) == ["extractor", "mentions"]
    assert reused() == ["extractor", "mentions", "aspects", "model"]

    fresh = tmp_path / "fresh.fire"
    fire("fit", reviews_csv(), "-o", fresh, "--max-depth", 2, "--aspects", 9, "--threads", 1)
    assert learned(project) == learned(fresh)
    assert answers(project) == answers(fresh)


def test_files_replace_earlier_files_and_added_reviews_stay(tmp_path):
    project = own_project(tmp_path)
    rows = read_rows(reviews_csv())[:400]
    first, second = ((row["user"], row["item"]) for row in rows[:2])
    numbers = {(r["user"], r["item"]): r["number"] for r in exported(project, "reviews")}
    add(project, review("newcomer", "h1"), review(*first, "On second thoughts, a noisy room."))

    summary = fire_json("fit", write_rows(tmp_path / "fewer.csv", rows), "-o", project)

    after = {(row["user"], row["item"]): row for row in exported(project, "reviews")}
    assert summary["reviews"] == len(after) == 401
    assert after["newcomer", "h1"]["origin"] == "added"
    assert after[first]["text"] == "On second thoughts, a noisy room."
    assert after[second]["number"] == numbers[second]
    assert sql(project, "SELECT count(*) FROM reviews") == [(401,)]


HEADER = "user,item,rating,text\n"
ALL_FIVES = "".join(f"u{n},h{n % 4},5,A lovely room {n}\n" for n in range(60))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("user,item,text\nu1,h1,A fine room\n", "rating"),
        ("", "empty"),
        (HEADER + "u1,h1,5,A fine room\nu2,h1,1,A bad room\n", "few"),
        (HEADER + ALL_FIVES, "same"),
    ],
    ids=["missing column", "empty file", "too few", "one rating"],
)
def test_bad_input_gets_one_message_and_changes_nothing(tmp_path, content, words):
    project = own_project(tmp_path)
    before = project.read_bytes()
    (tmp_path / "bad.csv").write_text(content)

    for output in [project, tmp_path / "new.fire"]:
        done = fire("fit", tmp_path / "bad.csv", "-o", output, status=2)
        (message,) = (line for line in done.stderr.splitlines() if line.startswith("fire: "))
        assert words in message

    assert project.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.csv", "shop.fire"]


def test_a_fit_needs_a_project_and_something_to_read(tmp_path):
    assert "-o shop.fire" in fire("fit", reviews_csv(), status=2).stderr
    assert "name the files" in fire("fit", "-o", tmp_path / "new.fire", status=2).stderr
    missing = tmp_path / "no such folder" / "new.fire"
    assert "No such file" in fire("fit", reviews_csv(), "-o", missing, status=2).stderr


def test_any_file_name_will_do(tmp_path):
    name = "file:it's 100% ?mode=memory#é"
    own_project(tmp_path).rename(tmp_path / name)

    fire("fit", "-o", name, cwd=tmp_path)

    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert answers(tmp_path / name) == answers(shared_project())


@pytest.mark.parametrize("name", ["booster.json", "booster.ubj"])
def test_an_exported_booster_can_be_taken_back(tmp_path, name):
    project = own_project(tmp_path, method="paper")
    fire("export", project, "booster", "-o", tmp_path / name)
    before = answers(project)

    fire("fit", "-o", project, "--rounds", 1, "--booster", tmp_path / name)

    assert answers(project) == before


def test_a_malformed_booster_or_one_for_other_columns_is_refused(tmp_path):
    project = own_project(tmp_path)
    other, broken = tmp_path / "other.json", tmp_path / "broken.json"
    fire("export", shared_project(method="paper"), "booster", "-o", other)
    broken.write_bytes(other.read_bytes()[:500])

    assert "columns" in fire("fit", "-o", project, "--booster", other, status=2).stderr
    assert "broken.json" in fire("fit", "-o", project, "--booster", broken, status=2).stderr
    assert answers(project) == answers(shared_project())
