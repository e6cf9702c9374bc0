"""The paper's method, from the same mentions to attributions for every test row: ours against the
paper's stack in Python. Usage: paper.py BUILD CACHE REVIEWS"""

import json
import shutil
import sys
import time
from pathlib import Path
from typing import Any

import faiss
import numpy as np
import pandas as pd
import shap
import torch
import xgboost
from measure import ENCODER, THREADS, compare, run
from sentence_transformers import SentenceTransformer

RUNS = 3

# The paper's best settings for TripAdvisor, stopped early on both sides.
CLUSTERS, ITERATIONS, STARTS = 52, 100, 5
ROUNDS, PATIENCE = 1000, 20
TREES = {
    "eta": 0.05,
    "max_depth": 16,
    "min_child_weight": 10,
    "colsample_bytree": 0.65,
    "min_split_loss": 0.7,
}
SETTINGS = {
    **TREES,
    "aspects": CLUSTERS,
    "cluster_iterations": ITERATIONS,
    "rounds": ROUNDS,
    "patience": PATIENCE,
    "threads": THREADS,
}


class Peer:
    """It gets our saving too: a phrase is embedded once."""

    def __init__(self, folder: Path) -> None:
        self.reviews = pd.read_csv(folder / "reviews.csv", index_col="number")
        self.mentions = pd.read_csv(folder / "mentions.csv")
        self.training = self.reviews[self.reviews.part == "train"]
        self.encoder = SentenceTransformer(ENCODER, device="cpu")

    def cluster(self, phrases: Any) -> Any:
        counts = phrases.value_counts()
        points = self.encoder.encode(list(counts.index), batch_size=128)
        kmeans = faiss.Kmeans(points.shape[1], CLUSTERS, niter=ITERATIONS, nredo=STARTS)
        kmeans.train(points, weights=counts.to_numpy(np.float32))
        return phrases.map(pd.Series(kmeans.assign(points)[1], counts.index))

    def columns(self, side: str, owner: str) -> Any:
        mentions = self.mentions[self.mentions.number.isin(self.training.index)]
        votes = mentions.assign(cluster=self.cluster(mentions[side]))
        votes = votes.drop_duplicates(["number", "cluster"]).join(self.training.rating, on="number")
        totals = votes.groupby([owner, "cluster"]).rating.agg(["count", "sum"]).unstack()
        return totals.reindex(self.reviews[owner]).fillna(0).to_numpy(np.float32)

    def attribute(self) -> str:
        start = time.perf_counter()
        rows = np.hstack([self.columns("need", "user"), self.columns("feature", "item")])
        clustered = time.perf_counter()

        labels = (self.reviews.rating > 2.5).to_numpy(int) + (self.reviews.rating >= 3.5).to_numpy()
        train, valid, test = (self.reviews.part == part for part in ("train", "validation", "test"))
        weights = train.sum() / (3 * np.bincount(labels[train]))
        model = xgboost.XGBClassifier(
            n_estimators=ROUNDS, early_stopping_rounds=PATIENCE, n_jobs=THREADS, **TREES
        ).fit(
            rows[train],
            labels[train],
            sample_weight=weights[labels[train]],
            eval_set=[(rows[valid], labels[valid])],
            verbose=False,
        )
        trained = time.perf_counter()

        shap.TreeExplainer(model).shap_values(rows[test], check_additivity=False)
        return (
            f"clusters {clustered - start:.1f} s, training {trained - clustered:.1f} s, "
            f"SHAP {time.perf_counter() - trained:.1f} s; {model.best_iteration + 1} rounds"
        )


def prepare(fire: str, folder: Path, reviews: str) -> None:
    """Extracts the mentions, which a refit of this project then reuses."""
    folder.mkdir(exist_ok=True)
    project = folder / "extracted.fire"
    run(fire, "fit", reviews, "-o", project, "--rounds", 1, "--json")
    for table in ("reviews", "mentions"):
        run(fire, "export", project, table, "-o", folder / f"{table}.csv")
    table = pd.read_csv(folder / "reviews.csv", dtype=str)
    table[table.part == "test"][["user", "item"]].to_csv(folder / "pairs.csv", index=False)


def by_fire(fire: str, folder: Path) -> float:
    """Two whole processes, which also store the model and write each row's sentence."""
    project = shutil.copy(folder / "extracted.fire", folder / "paper.fire")
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in SETTINGS.items()]
    fit = run(fire, "fit", "-o", project, "--method=paper", *flags, "--json")
    assert "mentions" in json.loads(fit.output)["reused"]
    pairs = folder / "pairs.csv"
    explain = run(fire, "explain", project, "--pairs", pairs, "--json", "--threads", THREADS)
    print(f"Ours: fit {fit.wall:.1f} s, explain {explain.wall:.1f} s", flush=True)
    return float(fit.wall + explain.wall)


def main(build: str, cache: str, reviews: str, runs: str = str(RUNS)) -> None:
    fire, folder = f"{build}/fire", Path(cache) / "paper"
    prepare(fire, folder, reviews)
    faiss.omp_set_num_threads(THREADS)
    torch.set_num_threads(THREADS)
    peer = Peer(folder)

    ours, theirs = [], []
    for _ in range(int(runs)):
        ours.append(by_fire(fire, folder))
        start = time.perf_counter()
        print(f"Theirs: {peer.attribute()}", flush=True)
        theirs.append(time.perf_counter() - start)
    compare("The paper's method", ours, "Python", theirs)


if __name__ == "__main__":
    main(*sys.argv[1:])
