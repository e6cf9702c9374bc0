"""Writes the lists of Cornac's EFM (Zhang et al., 2014), trained on a project's own tuples.

Like FIRE's peers, it is tuned on the validation rows and then trained again with them. Score the
result with `fire evaluate PROJECT --outputs efm=LISTS`.
"""

import argparse
import itertools
from collections.abc import Iterable
from typing import Any

import cornac
import fire_explain
import numpy as np
import pandas as pd

LENGTH = 10
FEWEST_USES = 20  # Rarer topics would be most of the columns, and hold next to nothing.
TUNING_USERS = 1000

# The weight of the aspects against the predicted rating, and how many of a user's count.
SETTINGS = list(itertools.product([0, 0.5, 0.85, 1], [5, 15, 50]))


def train(reviews: pd.DataFrame, tuples: pd.DataFrame, parts: list[str]) -> Any:
    ratings = list(reviews[reviews["part"].isin(parts)][["user", "item", "rating"]].values)
    tuples = tuples[tuples["part"].isin(parts)]
    common = tuples[tuples.groupby("topic")["topic"].transform("size") >= FEWEST_USES]
    sentiment = cornac.data.SentimentModality(data=fire_explain.tuples.for_cornac(common))
    split = cornac.eval_methods.BaseMethod.from_splits(ratings, ratings[:1], sentiment=sentiment)
    return cornac.models.EFM(seed=1).fit(split.train_set)


def liked_items(reviews: pd.DataFrame, part: str, efm: Any) -> dict[str, set[str]]:
    liked = reviews[(reviews["part"] == part) & (reviews["rating"] >= 3.5)]
    known = liked[liked["user"].isin(efm.uid_map) & liked["item"].isin(efm.iid_map)]
    return {str(user): set(rows["item"]) for user, rows in known.groupby("user")}


def lists_of(efm: Any, users: Iterable[str]) -> dict[str, list[str]]:
    ids, seen = np.array(efm.item_ids), efm.train_set.csr_matrix
    lists = {}
    for user in users:
        ranked, _ = efm.rank(efm.uid_map[user])
        lists[user] = list(ids[ranked[~np.isin(ranked, seen[efm.uid_map[user]].indices)][:LENGTH]])
    return lists


def total_ndcg(efm: Any, setting: tuple[float, int], liked: dict[str, set[str]]) -> float:
    efm.alpha, efm.num_most_cared_aspects = setting
    gains = 1 / np.log2(np.arange(LENGTH) + 2)
    return sum(
        float(gains[: len(items)] @ [item in liked[user] for item in items])
        / float(gains[: len(liked[user])].sum())
        for user, items in lists_of(efm, itertools.islice(liked, TUNING_USERS)).items()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("project")
    parser.add_argument("lists", help="the CSV file to write")
    given = parser.parse_args()
    with fire_explain.open(given.project) as project:
        reviews, tuples = project.export("reviews").dropna(subset="user"), project.export("tuples")

    trial = train(reviews, tuples, ["train"])
    liked = liked_items(reviews, "validation", trial)
    best = max(SETTINGS, key=lambda setting: total_ndcg(trial, setting, liked))

    efm = train(reviews, tuples, ["train", "validation"])
    efm.alpha, efm.num_most_cared_aspects = best
    tested = set(reviews[reviews["part"] == "test"]["user"]) & set(efm.uid_map)
    rows = [
        (user, item, rank)
        for user, items in lists_of(efm, sorted(tested)).items()
        for rank, item in enumerate(items, 1)
    ]
    pd.DataFrame(rows, columns=["user", "item", "rank"]).to_csv(given.lists, index=False)
    print(f"EFM: alpha {best[0]}, {best[1]} aspects")


if __name__ == "__main__":
    main()
