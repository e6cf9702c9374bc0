"""Fits events alone, with a catalog, up to 10 million events of 200,000 items.
Usage: events.py BUILD CACHE [MOST]"""

import random
import sys
from pathlib import Path

from measure import THREADS, run

SIZES = [1_000_000, 3_000_000, 10_000_000]
EVENTS_PER_USER, EVENTS_PER_ITEM, ITEMS_PER_GROUP = 10, 50, 100
KINDS = ["view"] * 6 + ["cart"] * 2 + ["purchase"] * 2
START, SECONDS = 1_600_000_000, 2 * 365 * 86400


def write_events(path: Path, size: int, items: int) -> None:
    """In the order of time. People mostly keep to one group of items; low numbers are popular."""
    draw = random.Random(1).random
    users = size // EVENTS_PER_USER
    groups = items // ITEMS_PER_GROUP
    with path.open("w") as file:
        file.write("user,item,time,kind\n")
        for row in range(size):
            user = int(users * draw() ** 1.5)
            if draw() < 0.7:
                item = user % groups + groups * int(ITEMS_PER_GROUP * draw() ** 2)
            else:
                item = int(items * draw() ** 3)
            kind = KINDS[int(len(KINDS) * draw())]
            file.write(f"u{user},p{item},{START + row * SECONDS // size},{kind}\n")


def write_catalog(path: Path, items: int) -> None:
    rows = (f"p{n},Product {n},brand{n % 997},{5 + n % 200}\n" for n in range(items))
    path.write_text("item,name,brand,price\n" + "".join(rows))


def main(build: str, cache: str, most: str = "inf") -> None:
    events, catalog, project = (Path(cache) / n for n in ("events.csv", "items.csv", "events.fire"))
    for size in (size for size in SIZES if size <= float(most)):
        write_events(events, size, size // EVENTS_PER_ITEM)
        write_catalog(catalog, size // EVENTS_PER_ITEM)
        project.unlink(missing_ok=True)
        files = ["--events", events, "--catalog", catalog]
        cost = run(f"{build}/fire", "fit", *files, "-o", project, "--threads", THREADS, "--json")
        print(
            f"Fit of {size:,} events of {size // EVENTS_PER_ITEM:,} items: {cost.wall:.0f} s, "
            f"{cost.processor:.0f} s of processor time, {cost.megabytes:.0f} MB of memory, "
            f"a file of {project.stat().st_size / 1e6:.0f} MB",
            flush=True,
        )
    events.unlink()


if __name__ == "__main__":
    main(*sys.argv[1:])
