"""What a list costs at 10,000 and 100,000 items, and brief lists for all users beside implicit's.
Usage: list_speed.py BUILD CACHE [PROJECT...]

The shops are those of events.py. Any further projects are timed too.
"""

import sys
import time
from pathlib import Path

import pandas as pd
from als import fit_als, interactions
from events import write_catalog, write_events
from measure import THREADS, run

ITEMS = [10_000, 100_000]
USERS, EVENTS_PER_ITEM = 15_000, 20


def fit_shop(fire: str, events: Path, items: int) -> Path:
    project, catalog = events.with_suffix(".fire"), events.with_suffix(".items.csv")
    if not project.exists():
        write_events(events, items * EVENTS_PER_ITEM, items)
        write_catalog(catalog, items)
        files = ["--events", events, "--catalog", catalog]
        cost = run(fire, "fit", *files, "-o", project, "--threads", THREADS, "--json")
        print(f"Fit of {items:,} items: {cost.processor:.0f} s, {cost.megabytes:.0f} MB")
    return project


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
        print(run(f"{build}/bench/lists", project).output, end="")
        compare_batches(f"{build}/fire", events, project)
    print(run(f"{build}/bench/lists", *projects).output, end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
