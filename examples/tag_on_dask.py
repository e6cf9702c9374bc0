"""Reads reviews on a Dask cluster, for `fire fit --mentions`; see docs/scale.md."""

import argparse

import dask.dataframe as dd
import fire_explain
import pandas as pd
from distributed import Client


def tag(reviews: pd.DataFrame) -> pd.DataFrame:
    """Dask gives each task one thread, and a filter can leave a partition empty."""
    return fire_explain.tag(reviews, threads=1, progress=False) if len(reviews) else pd.DataFrame()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", help="Parquet, where every worker can read it")
    parser.add_argument("mentions", help="the Parquet file to write")
    parser.add_argument("--scheduler", required=True, help="its address, as tcp://HOST:8786")
    parser.add_argument("--workers", type=int, default=1, help="wait for this many to join")
    options = parser.parse_args()

    with Client(options.scheduler) as client:
        client.wait_for_workers(options.workers)
        reviews = dd.read_parquet(options.reviews, split_row_groups=True)
        tasks = client.map(tag, client.compute(reviews.to_delayed()))
        mentions = pd.concat(client.gather(tasks), ignore_index=True)
        workers = {worker for holders in client.who_has(tasks).values() for worker in holders}
    mentions.to_parquet(options.mentions)
    print(f"{len(mentions)} mentions from {len(tasks)} partitions on {len(workers)} workers")


if __name__ == "__main__":
    main()
