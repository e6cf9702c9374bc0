import math
import statistics
from collections import Counter

import pytest
from planted import own_project
from program import fire, fire_json
from projects import exported, write_rows


@pytest.fixture(scope="module")
def folds(tmp_path_factory):
    """Three projects, each with its test rows."""
    projects = [own_project(tmp_path_factory.mktemp("fold")) for _ in range(3)]
    for number, project in enumerate(projects, 1):
        fire("fit", "-o", project, "--fold", f"{number}/3")
    return {p: [row for row in exported(p, "reviews") if row["part"] == "test"] for p in projects}


def test_each_review_is_tested_in_exactly_one_fold(folds):
    tested = Counter(row["number"] for rows in folds.values() for row in rows)
    assert len(tested) == 1500 and set(tested.values()) == {1}
    assert [len(rows) for rows in folds.values()] == pytest.approx([500] * 3, abs=5)


def test_figures_are_means_over_folds_with_a_corrected_interval(folds, tmp_path):
    for number, rows in enumerate(folds.values(), 1):
        guesses = [{"user": row["user"], "item": row["item"], "rating": 3} for row in rows]
        write_rows(tmp_path / f"{number}.csv", guesses)

    report = fire_json("evaluate", *folds, "--outputs", f"three={tmp_path}/{{fold}}.csv")

    three, each = report["systems"]["three"], [fold["systems"] for fold in report["folds"]]
    errors = [math.dist([float(r["rating"]) for r in rows], [3] * len(rows)) / len(rows) ** 0.5
              for rows in folds.values()]  # fmt: skip
    assert three["rmse"] == pytest.approx(statistics.mean(errors))
    assert three["deviations"]["rmse"] == pytest.approx(statistics.stdev(errors))
    gaps = [systems["fire"]["rmse"] - systems["three"]["rmse"] for systems in each]
    overlap = report["rows"]["test"] / report["rows"]["train"]
    reach = 4.303 * statistics.stdev(gaps) * math.sqrt(1 / 3 + overlap)
    assert three["differences"]["rmse"]["high"] == pytest.approx(
        statistics.mean(gaps) + reach, abs=1e-5
    )


def test_one_file_of_outputs_cannot_serve_several_folds(folds):
    assert "{fold}" in fire("evaluate", *folds, "--outputs", "a.csv", status=2).stderr


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--fold=6/5"], "expected K/N"),
        (["--fold=2"], "expected K/N"),
        (["--fold=1/5", "--split=time"], "does not go with"),
    ],
)
def test_a_wrong_fold_is_refused(tmp_path, flags, words):
    assert words in fire("fit", "-o", own_project(tmp_path), *flags, status=2).stderr
