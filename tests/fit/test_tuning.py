import re

from planted import reviews_csv
from program import fire
from projects import read_rows, write_rows

# Few reviews, rounds and clusters keep the trials quick.
SMALL = {"reviews": 500, "users": 25, "items": 30}
FIXED = ["--rounds", 10, "--aspects", 12]


def fit(project, *arguments, reviews=None):
    return fire("fit", reviews or reviews_csv(**SMALL), "-o", project, *arguments).stderr


def booster(project):
    fire("export", project, "booster", "-o", project.with_suffix(".json"))
    return project.with_suffix(".json").read_bytes()


def result(said):
    return re.search(r"tuning: after .*", said)[0]


def test_tuning_beats_a_poor_setting_and_its_flags_give_the_same_model(tmp_path):
    fit(tmp_path / "tuned.fire", "--method", "paper", "--min-child-weight", 1000, *FIXED)
    said = result(fit(tmp_path / "tuned.fire", "--tune", 3, *FIXED))
    after, before, flags = re.search(r"F1 is ([\d.]+), from ([\d.]+), with (.*)", said).groups()
    assert float(after) > float(before)
    assert "--eta" in flags and "--rounds" not in flags and "--aspects" not in flags

    fit(tmp_path / "plain.fire", "--method", "paper", *FIXED, *flags.split())
    fire("fit", "-o", tmp_path / "tuned.fire")  # Which remembers the winners.
    assert booster(tmp_path / "tuned.fire") == booster(tmp_path / "plain.fire")


def test_a_search_resumes_from_its_saved_trials(tmp_path):
    project = tmp_path / "shop.fire"
    assert "after 1 trial " in fit(project, "--tune", 9, "--tune-time", 0, *FIXED)
    assert "after 3 trials" in fit(project, "--tune", 3, *FIXED)
    assert "after 3 trials" in fit(project, "--tune", 9, "--tune-time", 0, *FIXED)


def test_tuning_never_sees_the_test_rows(tmp_path):
    results = set()
    for name, change in {"plain": {}, "spoilt": {"rating": 1, "text": "Awful bed."}}.items():
        parts = [{"split": "test", **change}, {"split": "validation"}] + [{"split": "train"}] * 8
        rows = [row | parts[n % 10] for n, row in enumerate(read_rows(reviews_csv(**SMALL)))]
        reviews = write_rows(tmp_path / f"{name}.csv", rows)
        results.add(result(fit(tmp_path / f"{name}.fire", "--tune", 2, *FIXED, reviews=reviews)))
    assert len(results) == 1


def test_a_preset_is_its_flags_and_names_each_departure(tmp_path):
    rows = read_rows(reviews_csv(**SMALL))[:410]  # The last user has too few for the filter.
    dense = [row | {"user": n // 20, "item": n % 20} for n, row in enumerate(rows)]
    reviews = write_rows(tmp_path / "dense.csv", dense)
    said = fit(tmp_path / "preset.fire", "--preset", "paper-yelp", "--rounds", 5, reviews=reviews)
    assert "--rounds is 5 and not 1900" in said and "gpt-4.1-mini" in said

    flags = """--method paper --min-reviews 20 --rounds 5 --patience 0 --eta 0.05 --max-depth 19
        --min-child-weight 9 --colsample-bytree 0.55 --min-split-loss 0.95 --aspects 90
        --cluster-iterations 50"""
    fit(tmp_path / "plain.fire", *flags.split(), reviews=reviews)
    assert booster(tmp_path / "preset.fire") == booster(tmp_path / "plain.fire")
