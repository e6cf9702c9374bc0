"""Reading and training on two real Dask workers."""

import csv
import math
import socket
import subprocess
import sys
from pathlib import Path
from statistics import fmean

import fire_explain
import pandas as pd
import pytest
from planted import reviews_csv
from program import ROOT, fire


@pytest.fixture(scope="module")
def scheduler():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    address, dask = f"tcp://127.0.0.1:{port}", Path(sys.executable).with_name("dask")
    local = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    worker = [dask, "worker", address, "--nthreads=1", "--no-nanny", *local]
    commands = [[dask, "scheduler", f"--port={port}", *local], worker, worker]
    processes = [subprocess.Popen(command) for command in commands]
    yield address
    for process in processes:
        process.kill()
        process.wait()


def run_example(name, scheduler, *arguments):
    command = [sys.executable, ROOT / "examples" / name, *arguments]
    flags = ["--scheduler", scheduler, "--workers=2"]
    return subprocess.check_output([*command, *flags], text=True, timeout=300)


def test_mentions_from_two_workers_give_the_project_of_a_local_fit(
    scheduler, reviews, shop, tmp_path
):
    shuffled, mentions = tmp_path / "reviews.parquet", tmp_path / "mentions.parquet"
    reviews.sample(frac=1, random_state=1).to_parquet(shuffled, row_group_size=200)

    said = run_example("tag_on_dask.py", scheduler, shuffled, mentions)
    project = fire_explain.fit(reviews, tmp_path / "shop.fire", mentions=mentions)

    assert said == f"{len(shop.export('tuples'))} mentions from 8 partitions on 2 workers\n"
    for table in ("tuples", "predictions"):
        pd.testing.assert_frame_equal(project.export(table), shop.export(table))


def train_on_dask(scheduler, project, rounds):
    columns, booster = project.with_name("columns.parquet"), project.with_name("booster.ubj")
    fire("export", project, "columns", "-o", columns)
    run_example("train_on_dask.py", scheduler, columns, booster, rounds)
    return booster


def log_loss(project):
    path = project.with_name("predictions.csv")
    fire("export", project, "predictions", "-o", path)
    with path.open(newline="") as file:
        return fmean(-math.log(float(row[row["truth"]])) for row in csv.DictReader(file))


# The paper's deep trees are slow, and the first of them gain the most.
@pytest.mark.parametrize(
    ("method", "rounds"), [("linked", "--rounds=300"), ("paper", "--rounds=30")]
)
def test_trees_from_two_workers_match_a_local_fit(method, rounds, scheduler, tmp_path):
    project = tmp_path / "shop.fire"
    fire("fit", reviews_csv(reviews=6000, users=600), "-o", project, "--method", method, rounds)
    local = log_loss(project)
    booster = train_on_dask(scheduler, project, rounds)
    fire("fit", "-o", project, "--rounds=1")
    untrained = log_loss(project)

    fire("fit", "-o", project, "--booster", booster)

    distributed = log_loss(project)
    print(f"log loss: {local:.4f} local, {distributed:.4f} on Dask, {untrained:.4f} after a round")
    assert abs(distributed - local) < 0.2 * (untrained - local)
    refusal = fire("fit", "-o", project, "--booster", booster, "--split-seed=2", status=2)
    assert "columns" in refusal.stderr
