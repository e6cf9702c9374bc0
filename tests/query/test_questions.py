"""explain, recommend and aspects, as users call them, on reviews with planted needs."""

import csv
import functools
import statistics

import pytest
from planted import reviews_csv, shared_project, truth
from program import fire, fire_json, fire_lines


@functools.cache
def reviews():
    with reviews_csv().open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def pairs_file(folder, pairs):
    path = folder / "pairs.csv"
    path.write_text("user,item\n" + "".join(f"{user},{item}\n" for user, item in pairs))
    return path


def many_pairs():
    return [(f"u{user}", f"h{item}") for user in range(1, 14) for item in range(1, 25)]


def quality(item, aspect, **knobs):
    names = [planted["name"] for planted in truth(**knobs)["aspects"]]
    return truth(**knobs)["qualities"][item][names.index(aspect)]


def an_item(aspect, wanted):
    return next(item for item in truth()["qualities"] if quality(item, aspect) == wanted)


@pytest.mark.parametrize("method", ["linked", "paper"])
def test_the_parts_add_up_and_the_quotes_are_verbatim(method, tmp_path):
    pairs = many_pairs()
    answers = fire_lines("explain", shared_project(method), "--pairs", pairs_file(tmp_path, pairs))

    assert [(answer["user"], answer["item"]) for answer in answers] == pairs
    assert sum(bool(answer["reasons"]) for answer in answers) > 0.8 * len(pairs)
    for answer in answers:
        parts = [reason["contribution"] for reason in answer["reasons"]]
        total = answer["baseline"] + sum(answer["overall"].values()) + sum(parts) + answer["rest"]
        assert total == pytest.approx(answer["score"], abs=1e-6)
        assert parts == sorted(parts, key=abs, reverse=True)
        assert len(parts) <= 5
        for side in ("user", "item"):
            own = "\n".join(row["text"] for row in reviews() if row[side] == answer[side])
            assert all((reason[side]["quote"] or "") in own for reason in answer["reasons"])


def test_a_reason_says_what_the_reviews_say(tmp_path):
    answers = fire_lines("explain", shared_project(), "--pairs", pairs_file(tmp_path, many_pairs()))
    for reason in (reason for answer in answers for reason in answer["reasons"]):
        assert abs(reason["contribution"]) >= 0.01
        assert (reason["tone"] == "praise") == (reason["contribution"] > 0)
        balance = reason["item"]["praise"] - reason["item"]["complaints"]
        assert reason["relative"] or balance * reason["contribution"] > 0
        assert (reason["need"] is None) == (reason["user"]["mentions"] == 0)


def test_pairs_give_what_single_calls_give_on_any_number_of_threads(tmp_path):
    call = ("explain", shared_project(), "--pairs", pairs_file(tmp_path, many_pairs()))
    answers = fire_lines(*call, "--threads", 3)
    assert answers == fire_lines(*call, "--threads", 1)
    assert answers[-1] == fire_json("explain", shared_project(), *many_pairs()[-1])


def test_an_unknown_pair_keeps_its_line_and_fails_the_call(tmp_path):
    file = pairs_file(tmp_path, [("u1", "h1"), ("nobody", "nothing"), ("", "h2")])
    first, second, third = fire_lines("explain", shared_project(), "--pairs", file, status=2)
    assert "text" in first
    assert second["error"] == 'the project has no user "nobody" and no item "nothing"'
    assert third["user"] is None


def test_an_unknown_user_or_item_gets_a_labelled_answer():
    stranger = fire_json("explain", shared_project(), "nobody", "h1")
    assert stranger["known"] == {"user": False, "item": True}
    assert stranger["score"] == fire_json("explain", shared_project(), "h1")["score"]
    assert "Unknown user" in fire("explain", shared_project(), "nobody", "h1").stdout

    novelty = fire_json("explain", shared_project(), "u1", "nothing")
    assert (novelty["reasons"], novelty["basis"]) == ([], "overall")
    assert "Unknown item" in fire("explain", shared_project(), "u1", "nothing").stdout


def test_the_terminal_shows_the_sentence_and_each_reason_but_no_escape_code():
    answer = fire_json("explain", shared_project(), "u1", "h1")
    shown = " ".join(fire("explain", shared_project(), "u1", "h1").stdout.split())
    assert answer["text"] in shown
    for reason in answer["reasons"]:
        assert f"{reason['name']} {reason['contribution']:+.2f}" in shown
    assert "\x1b" not in fire("explain", shared_project(), "\x1b[2Jme", "h1").stdout


@pytest.mark.parametrize("order", ["choice", "rating"])
def test_recommendations_are_unseen_and_best_first_and_come_in_pages(order):
    seen = {row["item"] for row in reviews() if row["user"] == "u1"}
    call = ("recommend", shared_project(), "u1", "--order", order)
    best = fire_lines(*call, "-n", 100)
    scores = [answer.get("choice", answer)["score"] for answer in best]

    assert {answer["item"] for answer in best} == set(truth()["qualities"]) - seen
    assert scores == sorted(scores, reverse=True)
    assert fire_lines(*call, "-n", 2, "--offset", 3) == best[3:5]
    rest = fire_lines(*call, "--exclude", best[0]["item"])
    assert rest == [{**answer, "rank": answer["rank"] - 1} for answer in best[1:11]]


def test_a_shortlist_is_reranked_whole(tmp_path):
    (tmp_path / "items.txt").write_text("h3\nh1\nbrand-new\nh3\n")
    ranked = fire_lines("recommend", shared_project(), "u1", "--items", tmp_path / "items.txt")
    assert sorted(answer["item"] for answer in ranked) == ["brand-new", "h1", "h3"]


@pytest.mark.parametrize("knobs", [{}, {"users": 1500}, {"users": 1500, "effect": 0}], ids=str)
def test_stated_needs_move_the_ranking(knobs):
    def breakfast(*flags):
        best = fire_lines("recommend", shared_project(**knobs), "-n", 8, *flags)
        return statistics.mean(quality(answer["item"], "breakfast", **knobs) for answer in best)

    assert breakfast("--needs", "good breakfast") > breakfast()


def test_stated_needs_say_how_they_were_taken():
    needs = ("--needs", "quiet and a good breakfast; a pony")
    answer = fire_json("explain", shared_project(), an_item("breakfast", 1), *needs)
    assert [match["phrase"] for match in answer["needs"]["matched"]] == [
        "quiet",
        "a good breakfast",
    ]
    assert answer["needs"]["unmatched"] == ["a pony"]
    assert "stated" in [reason["link"] for reason in answer["reasons"]]
    assert answer["basis"] == "personal"


def test_needs_that_move_no_rating_stay_out_of_the_score():
    project = shared_project(users=1500, effect=0)
    answer = fire_json("explain", project, "h1", "--needs", "breakfast")
    assert answer["score"] == fire_json("explain", project, "h1")["score"]
    assert (answer["needs"]["in_score"], answer["needs"]["order"]) == (False, "needs")


def test_versus_names_the_difference_and_adds_up():
    good, bad = an_item("breakfast", 1), an_item("breakfast", -1)
    answer = fire_json("explain", shared_project(), good, "--versus", bad, "--needs", "breakfast")
    versus = answer["versus"]
    parts = [reason["contribution"] for reason in versus["reasons"]]

    assert versus["difference"] == pytest.approx(answer["score"] - versus["score"], abs=1e-6)
    assert versus["overall"] + sum(parts) + versus["rest"] == pytest.approx(versus["difference"])
    assert (versus["reasons"][0]["link"], parts[0] > 0) == ("stated", True)


def test_a_what_if_rescores_and_a_muted_aspect_is_not_cited():
    call = ("explain", shared_project(), an_item("breakfast", -1), "--needs", "breakfast")
    fixed = fire_json(*call, "--what-if", "breakfast=good")
    muted = fire_json(*call, "--what-if", "breakfast=mute")
    aspect = muted["what_if"]["changes"][0]["aspect"]

    assert fixed["score"] > muted["score"] > fire_json(*call)["score"]
    assert fixed["what_if"]["before"] == fire_json(*call)["score"]
    assert [reason["aspect"] for reason in fixed["reasons"] if reason.get("supposed")] == [aspect]
    assert aspect not in [cited["aspect"] for cited in muted["reasons"] + muted["evidence"]]


def test_an_items_profile_prices_its_faults():
    profile = fire_lines("aspects", shared_project(), "--item", an_item("breakfast", -1))
    faults = [aspect for aspect in profile if aspect["tone"] == "fault"]
    assert any(fault["if_fixed"] > 0 and fault["faulted"]["quote"] for fault in faults)
    assert all(aspect["if_fixed"] is None for aspect in profile if aspect not in faults)


def test_a_users_profile_accounts_for_all_their_mentions():
    profile = fire_lines("aspects", shared_project(), "--user", "u1")
    assert sum(aspect["share"] for aspect in profile) == pytest.approx(1)
    assert profile[0]["share"] > profile[0]["usual_share"]


@pytest.mark.parametrize(
    ("method", "call", "message"),
    [
        ("linked", "explain nobody nothing", 'no user "nobody" and no item "nothing"'),
        ("linked", "explain", "give either [USER] ITEM or --pairs FILE"),
        ("linked", "explain h1 --versus nothing", 'no item "nothing"'),
        ("linked", "explain h1 --what-if breakfast", "expected ASPECT=TONE"),
        ("linked", "explain h1 --what-if breakfast=nan", "expected -1 to 1"),
        ("linked", "explain h1 --what-if 9999=good", '"9999" is no aspect'),
        ("linked", "explain h1 --needs " + "x" * 1001, "1001 bytes, expected at most 1000"),
        ("linked", "explain " + "x" * 1001, "1001 bytes, expected at most 1000"),
        ("linked", "aspects --user nobody", 'no user "nobody"'),
        ("paper", "explain h1 --what-if breakfast=good", "can only mute"),
        ("paper", "explain h1 --versus h2", "fit with --method linked"),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_question_gets_a_message(method, call, message):
    command, *rest = call.split()
    assert message in fire(command, shared_project(method), *rest, status=2).stderr
