"""What a list costs at 10,000 and 100,000 items, and brief lists for all users beside implicit's.
Usage: list_speed.py BUILD CACHE [PROJECT...]

The shops have the events of events.py, or else planted reviews, whose ratings follow each person's
interests. Any further projects are timed too.
"""

import json
import sys
import time
from pathlib import Path

import pandas as pd
from als import fit_als, interactions
from events import write_catalog, write_events
from measure import THREADS, run

ITEMS = [10_000, 100_000]
USERS, EVENTS_PER_ITEM = 15_000, 20
REVIEWS_PER_ITEM, WORDS = 6, 20

USUAL = [{}, {"brief": True}]
FILTERED = [{"filter": "price<100"}, {"filter": "brand=brand7"}]
OTHERS = [{"needs": "quiet, good breakfast"}, {"order": "rating"}]


def fit_shop(fire: str, events: Path, items: int) -> Path:
    project, catalog = events.with_suffix(".fire"), events.with_suffix(".items.csv")
    if not project.exists():
        write_events(events, items * EVENTS_PER_ITEM, items)
        write_catalog(catalog, items)
        files = ["--events", events, "--catalog", catalog]
        cost = run(fire, "fit", *files, "-o", project, "--threads", THREADS, "--json")
        print(f"Fit of {items:,} items: {cost.processor:.0f} s, {cost.megabytes:.0f} MB")
    return project


def fit_reviews(build: str, reviews: Path, items: int) -> Path:
    project = reviews.with_suffix(".fire")
    if not project.exists():
        plan = [f"--items={items}", f"--reviews={items * REVIEWS_PER_ITEM}", f"--words={WORDS}"]
        run(f"{build}/bench/plant", reviews, *plan)
        run(f"{build}/fire", "fit", reviews, "-o", project, "--threads", THREADS, "--json")
        reviews.unlink()
    return project


def time_lists(build: str, project: Path, *arguments: object) -> None:
    print(run(f"{build}/bench/lists", project, *map(json.dumps, arguments)).output, end="")


def compare_batches(fire: str, events: Path, project: Path) -> None:
    """Ours is the whole command, which loads the project and writes a file; theirs is one call."""
    matrix, users, _ = interactions(pd.read_csv(events))
    model = fit_als(matrix)
    wanted = events.with_suffix(".users.csv")
    pd.DataFrame({"user": users[:USERS]}).to_csv(wanted, index=False)
    flags = ["--users", wanted, "--brief", "-o", events.with_suffix(".lists.csv")]
    ours = run(fire, "recommend", project, *flags, "--threads", THREADS)

    wall, processor = time.perf_counter(), time.process_time()
    model.recommend(range(USERS), matrix[:USERS], N=10)
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(
        f"  Brief lists for {USERS:,} users: {ours.wall:.1f} s, implicit {wall:.1f} s; "
        f"of processor time, {ours.processor:.1f} s and {processor:.1f} s",
        flush=True,
    )


def main(build: str, cache: str, *projects: str) -> None:
    for items in ITEMS:
        events = Path(cache) / f"shop-{items}.csv"
        project = fit_shop(f"{build}/fire", events, items)
        time_lists(build, project, *USUAL, *FILTERED)
        compare_batches(f"{build}/fire", events, project)
        reviews = Path(cache) / f"reviews-{items}.csv"
        time_lists(build, fit_reviews(build, reviews, items), *USUAL, *OTHERS)
    for path in projects:
        time_lists(build, Path(path), *USUAL)


if __name__ == "__main__":
    main(*sys.argv[1:])
