"""The figures of docs/insights.md: insights.py BUILD CACHE {planted,shuffled,speed} REVIEWS..."""

import json
import math
import os
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean, median, variance
from typing import Any

from measure import THREADS, processor, run

BUILD, CACHE = Path(sys.argv[1]).resolve(), Path(sys.argv[2])
os.environ["FIRE_BUILD"] = str(BUILD)
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "support"))

from projects import read_rows, sql, write_rows  # noqa: E402
from stories import is_found, planted_changes  # noqa: E402

FIRE = BUILD / "fire"
Row = dict[str, Any]


def fit(reviews: Path, name: str) -> Path:
    project = CACHE / f"{name}.fire"
    if not project.exists():
        run(FIRE, "fit", reviews, "-o", project, "--threads", THREADS)
    return project


def changes_in(rows: list[Row], name: str) -> list[Row]:
    project = fit(write_rows(CACHE / f"{name}.csv", rows), name)
    changes: list[Row] = json.loads(run(FIRE, "insights", project, "--json").output)["changes"]
    project.unlink()
    return changes


def real_rows(reviews: Path) -> list[Row]:
    table = CACHE / "exported.csv"
    run(FIRE, "export", fit(reviews, reviews.name), "reviews", "-o", table)
    keys = {"user": "user", "item": "item", "rating": "rating", "text": "text", "date": "time"}
    return [{key: row[column] for key, column in keys.items()} for row in read_rows(table)]


def t_test_months(rows: list[Row]) -> dict[str, str]:
    """The baseline: for each item, the month from which the ratings differ most, if p < 0.01."""
    by_item = defaultdict(list)
    for row in rows:
        if row["date"]:
            by_item[row["item"]].append((row["date"][:7], float(row["rating"])))
    alarms = {}
    for item, reviews in by_item.items():
        ratings, best = [rating for _, rating in sorted(reviews)], 2.58
        months = sorted(month for month, _ in reviews)
        count, total, spread = len(ratings), sum(ratings), variance(ratings * 2)
        before = sum(ratings[:4])
        for cut in range(5, count - 4):
            before += ratings[cut - 1]
            gap = abs(before - cut * total / count)
            error = math.sqrt(spread * cut * (count - cut) / count)
            if months[cut] != months[cut - 1] and gap > best * error:
                alarms[item], best = months[cut], gap / error
    return alarms


def planted(reviews: Path) -> None:
    texts = defaultdict(list)
    for row in real_rows(reviews):
        texts[round(float(row["rating"]))].append(row["text"])
    print(
        "| Changed items | Name the thing | Found | And its topic first | False | t-test | False |"
    )
    for changed, steady, chance in [
        (100, 100, 0.5),
        (30, 270, 0.5),
        (100, 100, 0.3),
        (100, 100, 0),
    ]:
        shop, truth = planted_changes(2, changed, steady, chance, texts)
        changes, alarms = changes_in(shop.rows, "planted"), t_test_months(shop.rows)
        plain = [{"item": item, "date": f"{month}-01"} for item, month in alarms.items()]
        rates = [
            mean(
                is_found(found, item, month, thing * named)
                for item, (month, thing) in truth.items()
            )
            for found, named in [(changes, False), (changes, True), (plain, False)]
        ]
        false = [len({one["item"] for one in found} - truth.keys()) for found in (changes, plain)]
        print(
            f"| {changed} of {changed + steady} | {chance:.0%} | {rates[0]:.0%} | {rates[1]:.0%} "
            f"| {false[0]} | {rates[2]:.0%} | {false[1]} |"
        )


def shuffled(reviews: Path) -> None:
    rows = real_rows(reviews)
    real = json.loads(run(FIRE, "insights", fit(reviews, reviews.name), "--json").output)["changes"]
    dates = [row["date"] for row in rows]
    random.Random(1).shuffle(dates)
    rows = [{**row, "date": date} for row, date in zip(rows, dates, strict=True)]
    counts = [
        len({one["item"] for one in some}) for some in (rows, real, changes_in(rows, "mixed"))
    ]
    print(
        f"{reviews.name}: of {counts[0]} items, {counts[1]} changed; with dates shuffled "
        f"{counts[2]}, and by the t-test {len(t_test_months(rows))}"
    )


def report_cost(work: str, commands: list[list[object]]) -> None:
    costs = [run(FIRE, *command) for command in commands]
    print(
        f"{work}: median {1e3 * median(cost.wall for cost in costs):.0f} ms, "
        f"{1e3 * median(cost.processor for cost in costs):.0f} ms of CPU, "
        f"{max(cost.megabytes for cost in costs):.0f} MB"
    )


def speed(reviews: Path) -> None:
    project = fit(reviews, reviews.name)
    ask: list[object] = ["insights", project, "--json", "--threads", THREADS]
    items = [
        row[0] for row in sql(project, "SELECT item FROM reviews GROUP BY 1 ORDER BY count(*)")
    ]
    print(processor())
    report_cost("The whole shop", [ask] * 3)
    report_cost("An item", [[*ask, "--item", item] for item in items[:: len(items) // 25 + 1]])
    report_cost("The largest item", [[*ask, "--item", items[-1]]] * 9)
    report_cost("Starting the program, which each includes", [["--version"]] * 9)


if __name__ == "__main__":
    for path in sys.argv[4:]:
        {"planted": planted, "shuffled": shuffled, "speed": speed}[sys.argv[3]](Path(path))
