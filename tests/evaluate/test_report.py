import functools
import json
import math
import re
from html.parser import HTMLParser

import pytest
from planted import own_project, reviews_csv, shared_project
from program import fire, fire_json
from projects import add, exported, read_rows, review, write_rows

# The placebo needs more test rows than the usual small shop has.
LARGER = {"reviews": 3000, "users": 150, "items": 40}

GUESSES = ["praise", "usual", "guess"]


@functools.cache
def report(**knobs):
    quick = ["--no-refits"] if "method" in knobs else []
    return fire_json("evaluate", shared_project(**knobs), *quick)


def test_the_report_has_every_system_and_the_promised_measures():
    systems = report()["systems"]
    assert set(systems) == {
        "fire",
        "majority",
        "bias",
        "mf",
        "placebo",
        "popular",
        "knn",
        "ease",
        "trait_placebo",
        "by_rating",
        "retrieval",
        "random_sentence",
    }
    for measure in [
        "weighted_f1", "macro_f1", "log_loss", "rmse", "usr", "usr_masked", "top_opening",
        "need_alignment", "feature_alignment", "claim_truth", "bleu1", "bleu4", "rouge1", "rouge2",
        "rougeL", "ndcg", "hit_rate", "stability", "fmr",
    ]:  # fmt: skip
        assert isinstance(systems["fire"][measure], float), measure


def test_a_measure_that_was_not_taken_is_null_with_its_reason():
    assert report()["systems"]["fire"]["tone_agreement"] is None
    assert "--tone-model" in report()["missing"]["tone_agreement"]
    assert report()["judge"] == "proxy"


@pytest.mark.parametrize("knobs", [{}, {"method": "paper"}], ids=str)
def test_the_figures_are_those_of_the_exported_predictions(tmp_path, knobs):
    fire("export", shared_project(**knobs), "predictions", "-o", tmp_path / "rows.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "rows.jsonl").read_text().splitlines()]
    rows = [row for row in rows if row["part"] == "test"]
    ours = report(**knobs)["systems"]["fire"]

    assert len(rows) == report(**knobs)["rows"]["test"]
    for truth, counts in ours["confusion"].items():
        for label, count in counts.items():
            assert count == sum((row["truth"], row["sentiment"]) == (truth, label) for row in rows)
    surprise = -sum(math.log(row[row["truth"]]) for row in rows) / len(rows)
    assert ours["log_loss"] == pytest.approx(surprise, abs=1e-5)
    assert ours["usr"] == pytest.approx(len({row["text"] for row in rows}) / len(rows))


@pytest.mark.quality
def test_a_difference_is_paired_and_so_tighter_than_either_figure():
    ours, bias = (report(**LARGER)["systems"][name] for name in ("fire", "bias"))
    gap, alone = bias["differences"]["log_loss"], bias["intervals"]["log_loss"]
    assert gap["value"] == pytest.approx(ours["log_loss"] - bias["log_loss"], abs=1e-6)
    assert gap["low"] < gap["value"] < gap["high"]
    assert gap["high"] - gap["low"] < alone["high"] - alone["low"]


@pytest.mark.quality
def test_each_baseline_knows_more_than_the_one_before():
    systems = report(**LARGER)["systems"]
    assert systems["fire"]["rmse"] < systems["bias"]["rmse"] < systems["majority"]["rmse"]


@pytest.mark.quality
def test_factorisation_learns_tastes_that_biases_cannot(tmp_path):
    """Half of the users like the even items and half the odd, so every bias is zero."""
    rows = [
        review(f"u{user}", f"h{item}", f"The pool was fine, visit {item}.", 4 + (user + item) % 2)
        for user in range(40)
        for item in range(20)
    ]
    fire("fit", write_rows(tmp_path / "tastes.csv", rows), "-o", tmp_path / "tastes.fire")
    systems = fire_json("evaluate", tmp_path / "tastes.fire", "--no-refits")["systems"]
    assert systems["mf"]["rmse"] < 0.5 * systems["bias"]["rmse"]


@pytest.mark.quality
def test_planted_reasons_are_found_true_and_weighty():
    found = report(**LARGER)
    ours = found["systems"]["fire"]
    assert found["verdict"]["aspects_help"] is True
    assert ours["claim_truth"] > max(ours[f"claim_{guess}"] for guess in GUESSES)
    assert ours["deletion"] > 2 * ours["deletion_other"]
    assert ours["pair_order"] > found["systems"]["popular"]["pair_order"]


@pytest.mark.quality
def test_the_placebo_says_that_aspects_add_nothing_when_nothing_was_planted():
    verdict = report(**LARGER, effect=0)["verdict"]
    assert verdict["aspects_help"] is False
    assert any("add no accuracy" in finding["text"] for finding in verdict["findings"])


def test_claims_that_a_guess_would_get_right_too_earn_no_trust(tmp_path):
    rows = [
        review(
            f"u{user}", f"h{item}", f"The pool was wonderful. Visit {user}.", 3 + (user * item) % 3
        )
        for user in range(40)
        for item in range(15)
    ]
    fire("fit", write_rows(tmp_path / "praise.csv", rows), "-o", tmp_path / "praise.fire")

    found = fire_json("evaluate", tmp_path / "praise.fire", "--no-refits")

    ours = found["systems"]["fire"]
    assert (ours["claim_truth"], ours["claim_praise"], ours["claim_lead"]) == (1, 1, 0)
    assert "not clearly more than with a simple guess" in found["verdict"]["headline"]
    assert ours["deletion"] is None and found["samples"]["deletion"] == 0


def test_training_only_pairs_are_those_that_are_evaluated_and_others_get_a_note(tmp_path):
    project = own_project(tmp_path)
    rows = [row for row in exported(project, "predictions") if row["part"] == "test"]
    pairs = write_rows(
        tmp_path / "pairs.csv", [{"user": r["user"], "item": r["item"]} for r in rows]
    )
    asking = ["explain", project, "--pairs", pairs, "--json"]

    honest, leaky = fire(*asking, "--training-only"), fire(*asking)

    scores = [json.loads(line)["score"] for line in honest.stdout.splitlines()]
    assert scores == pytest.approx([float(row["score"]) for row in rows], abs=1e-5)
    assert leaky.stdout != honest.stdout
    assert "--training-only" in leaky.stderr and "note" not in honest.stderr
    alone = fire_json("explain", project, rows[0]["user"], rows[0]["item"], "--training-only")
    assert alone["score"] == scores[0]
    write_rows(pairs, [{"user": "stranger", "item": "h1"}])
    assert "note" not in fire(*asking).stderr


def test_the_report_does_not_depend_on_threads():
    assert fire_json("evaluate", shared_project(), "--threads", 3) == report()


def test_reviews_added_since_the_fit_do_not_change_the_report(tmp_path):
    project = own_project(tmp_path)
    add(project, review("newcomer", "h1", rating=1), review("u1", "h999"))
    after = fire_json("evaluate", project, "--no-refits")["systems"]
    for system, measure in [("fire", "log_loss"), ("fire", "ndcg"), ("bias", "rmse")]:
        assert after[system][measure] == report()["systems"][system][measure]


def project_without_users(path):
    rows = read_rows(reviews_csv())
    rows = [{key: row[key] for key in ("item", "rating", "text")} for row in rows]
    fire("fit", write_rows(path.with_suffix(".csv"), rows), "-o", path)
    return path


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_a_shop_with_no_users_gets_a_page_that_stands_alone_and_keeps_names_as_text(tmp_path):
    name = "<script>alert('x')</script> &lt; Inn"
    project = project_without_users(tmp_path / "<img src=x>.fire")
    heaviest = fire_json("evaluate", project, "--no-refits")["aspects"][0]["aspect"]
    fire("correct", project, "rename", heaviest, name)

    found = fire_json("evaluate", project, "--html", tmp_path / "report.html")

    page = Page(tmp_path / "report.html")
    assert "svg" in page.tags and not page.tags & {"script", "img", "link"}
    assert not page.attributes & {"src", "href"}
    assert name in page.text and found["verdict"]["headline"] in page.text
    assert "ndcg" in found["missing"]


def test_the_terminal_shows_the_verdict_and_the_figures_within_100_columns():
    text = fire("evaluate", shared_project(), "--no-refits").stdout
    assert report()["verdict"]["findings"][0]["text"] in " ".join(text.split())
    assert "placebo: --no-refits skipped it" in text
    assert re.search(rf"Biases alone +{report()['systems']['bias']['weighted_f1']:.3f}", text)
    assert max(map(len, text.splitlines())) <= 100


@pytest.mark.parametrize("flag", ["--html", "--csv", "--latex"])
def test_a_report_never_replaces_another_kind_of_file(tmp_path, flag):
    project = own_project(tmp_path)
    assert "would replace" in fire("evaluate", project, flag, project, status=2).stderr
    assert project.read_bytes() == shared_project().read_bytes()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--dry-run"], "needs --llm"),
        (["--writer", "llm"], "needs --llm"),
        (["--tone-model", "nowhere"], "model.onnx"),
        (["--html", "nowhere/report.html"], "no folder"),
        (["--csv", "figures.txt"], "expected a .csv file"),
    ],
)
def test_a_wrong_call_is_refused(arguments, words):
    assert words in fire("evaluate", shared_project(), *arguments, status=2).stderr
