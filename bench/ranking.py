"""The lists' quality on each review file under both splits, beside tuned peers and implicit's ALS.
Usage: ranking.py BUILD CACHE FILE...

Projects and reports are kept in the cache, so an interrupted run resumes.
"""

import itertools
import json
import math
import subprocess
import sys
import time
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import pandas as pd
from als import fit_als, interactions
from measure import THREADS, run

ALS_SETTINGS = list(itertools.product([16, 64], [3.0, 30.0], [1.0, 8.0]))
SYSTEMS = ["fire", "trait_placebo", "popular", "knn", "ease", "als"]
PEERS = ["popular", "knn", "ease"]


def fit(fire: str, file: Path, project: Path, split: str) -> tuple[float, float]:
    """The seconds of the whole fit, and of its ranking, by when the stages are announced."""
    project.unlink(missing_ok=True)
    command = [fire, "fit", str(file), "-o", str(project), "--split", split, f"--threads={THREADS}"]
    start = time.perf_counter()
    began: dict[str, float] = {}
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        for line in process.stderr or []:
            began.setdefault(line.split(":")[0].strip(), time.perf_counter())
    if process.returncode:
        raise SystemExit(f"the fit of {file} failed")
    return time.perf_counter() - start, began["saving reviews"] - began["learning choices"]


def als_lists(known: pd.DataFrame, setting: tuple[int, float, float]) -> tuple[pd.DataFrame, float]:
    """Ten for each user, and the seconds of the fit."""
    matrix, users, items = interactions(known)
    start = time.perf_counter()
    model = fit_als(matrix, *setting)
    seconds = time.perf_counter() - start
    best, _ = model.recommend(range(len(users)), matrix, N=10)
    ranks = list(range(1, 11)) * len(users)
    lists = pd.DataFrame({"user": users.repeat(10), "item": items[best.ravel()], "rank": ranks})
    return lists, seconds


def total_ndcg(lists: pd.DataFrame, held: pd.DataFrame) -> float:
    discount = {rank: 1 / math.log2(rank + 1) for rank in range(1, 11)}
    ideal = dict(zip(discount, itertools.accumulate(discount.values()), strict=True))
    hits = lists.merge(held, on=["user", "item"])
    liked = hits.user.map(held.groupby("user").size()).clip(upper=10)
    return float((hits["rank"].map(discount) / liked.map(ideal)).sum())


def write_als(fire: str, project: Path, output: Path) -> float:
    """Tunes on the validation rows, and writes the lists of a fit that has those too."""
    run(fire, "export", project, "reviews", "-o", output)
    rows = pd.read_csv(output, dtype={"user": str, "item": str}).dropna(subset="user")
    train, validation = rows[rows.part == "train"], rows[rows.part == "validation"]
    liked = validation[(validation.rating >= 3.5) & validation.item.isin(train.item)]
    best = max(ALS_SETTINGS, key=lambda setting: total_ndcg(als_lists(train, setting)[0], liked))
    lists, seconds = als_lists(pd.concat([train, validation]), best)
    lists.to_csv(output, index=False)
    return seconds


def report_of(fire: str, cache: Path, file: Path, split: str) -> dict[str, Any]:
    project = cache / f"{file.name.split('.')[0]}-{split}.fire"
    saved, lists = project.with_suffix(".json"), project.with_suffix(".als.csv")
    if not saved.exists():
        seconds = [*fit(fire, file, project, split), write_als(fire, project, lists)]
        # A comparison with outputs leaves the placebo out.
        alone = json.loads(run(fire, "evaluate", project, "--json").output)
        beside = json.loads(
            run(fire, "evaluate", project, f"--outputs=als={lists}", "--json").output
        )
        systems = {**alone["systems"], "als": beside["systems"]["als"]}
        saved.write_text(json.dumps({"systems": systems, "seconds": seconds}))
    report: dict[str, Any] = json.loads(saved.read_text())
    return report


def main(build: str, cache: str, *files: str) -> None:
    print("| Set | Split |", " | ".join(SYSTEMS), "| Ratio | Fit, s | Ranking, s | ALS, s |")
    ratios = []
    for file, split in itertools.product(map(Path, files), ["random", "time"]):
        report = report_of(f"{build}/fire", Path(cache), file, split)
        ndcg = {system: report["systems"][system]["ndcg"] for system in SYSTEMS}
        ratios.append(ndcg["fire"] / max(ndcg[peer] for peer in PEERS))
        cells = [f"{value:.3f}" for value in ndcg.values()] + [f"{ratios[-1]:.2f}"]
        cells += [f"{seconds:.1f}" for seconds in report["seconds"]]
        print(f"| {file.name.split('.')[0]} | {split} |", " | ".join(cells), "|", flush=True)
    print(f"Geometric mean of the ratios: {geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
