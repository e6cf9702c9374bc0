"""`Project.export("tuples")`, in the layouts that other systems train on."""

import pickle
import re
from pathlib import Path

import pandas as pd

from ._tables import FilePath

CornacReview = tuple[str, str, list[tuple[str, str, float]]]


def for_cornac(tuples: pd.DataFrame) -> list[CornacReview]:
    """The `data` of cornac.data.SentimentModality: (user, item, [(aspect, opinion, ±1), ...])."""
    reviews: dict[tuple[str, str], list[tuple[str, str, float]]] = {}
    for row in _usable(tuples).to_dict("records"):
        judgement = row["topic"], row["opinion"].lower(), float(_polarity(row["tone"]))
        reviews.setdefault((row["user"], row["item"]), []).append(judgement)
    return [(user, item, judgements) for (user, item), judgements in reviews.items()]


def write_nete(tuples: pd.DataFrame, folder: FilePath, fold: int = 1) -> None:
    """Writes reviews.pickle, and the project's split as FOLD/train.index and its two fellows.

    A review gives one record, from its first tuple whose feature is in the sentence.
    """
    usable = _usable(tuples).dropna(subset="feature_start")
    usable = usable[usable["part"].isin(["train", "validation", "test"])]
    rows = usable.drop_duplicates("number").sort_values("number").to_dict("records")
    records = [
        {
            "user": row["user"],
            "item": row["item"],
            "rating": row["rating"],
            "template": (
                _tokens(row["feature"])[-1],
                " ".join(_tokens(row["opinion"])),
                " ".join(_tokens(row["sentence"])),
                _polarity(row["tone"]),
            ),
        }
        for row in rows
    ]
    indexes = Path(folder, str(fold))
    indexes.mkdir(parents=True, exist_ok=True)
    Path(folder, "reviews.pickle").write_bytes(pickle.dumps(records, protocol=4))
    for part in ("train", "validation", "test"):
        positions = [str(at) for at, row in enumerate(rows) if row["part"] == part]
        (indexes / f"{part}.index").write_text(" ".join(positions))


def _usable(tuples: pd.DataFrame) -> pd.DataFrame:
    """Both layouts need a user and a side. An opinion may be only implied."""
    return tuples[tuples["user"].notna() & (tuples["tone"] != 0)].fillna({"opinion": ""})


def _polarity(tone: float) -> int:
    return 1 if tone > 0 else -1


def _tokens(text: str) -> list[str]:
    """NETE's text is in lower case, with spaces around its punctuation."""
    return re.findall(r"\w+|[^\w\s]", text.lower())
