"""DMASTE (Xu et al. 2023). Its book, grocery, pet and toy reviews are for testing alone."""

import ast
import gzip
import random
import re
from pathlib import Path

from examples import COMPLAINT, NEUTRAL, PRAISE, Label, Text

SOURCE_DOMAINS = ["beauty", "electronics", "fashion", "home"]
TEST_DOMAINS = ["book", "grocery", "pet", "toy"]
TAG_OF = {"POS": PRAISE, "NEG": COMPLAINT, "NEU": NEUTRAL}
MOST_OF_A_RATING = 4000  # Two reviews in three have five stars, and teach little of complaints.


def span(ends: list[int]) -> range:
    return range(0) if ends == [-1] else range(ends[0], ends[-1] + 1)


def parse(line: str) -> Text:
    words, triples, _ = line.split("####")
    labels = [Label(span(t), span(o), TAG_OF[tone]) for t, o, tone in ast.literal_eval(triples)]
    return Text(words.split(), labels)


def labelled(folder: Path, *parts: str) -> list[Text]:
    paths = [folder / f"{domain}-{part}.txt" for domain in SOURCE_DOMAINS for part in parts]
    return [parse(line) for path in paths for line in path.read_text().splitlines()]


def targets(texts: list[Text]) -> list[str]:
    """Those that follow "the", and so are nouns."""
    named = {
        " ".join(text.words[label.target.start : label.target.stop]).lower()
        for text in texts
        for label in text.labels
        if 0 < len(label.target) <= 2 and text.words[label.target.start - 1].lower() == "the"
    }
    return sorted(name for name in named if name.replace(" ", "").isalpha())


def unlabelled(folder: Path) -> list[tuple[int, list[str]]]:
    """Ratings and words. The file's "do n't" is joined again, as people type it."""
    by_rating: dict[int, list[list[str]]] = {}
    with gzip.open(folder / "unlabelled.txt.gz", "rt") as file:
        for line in file:
            rating, text = line.split("####", 1)
            text = re.sub(r" (n't)\b", r"\1", text).replace("``", '"').replace("''", '"')
            by_rating.setdefault(int(rating), []).append(text.split())
    return [
        (rating, words)
        for rating, texts in by_rating.items()
        for words in random.sample(texts, min(len(texts), MOST_OF_A_RATING))
    ]


def training_reviews(folder: Path) -> list[str]:
    """The unlabelled ones, and those of beauty, which they lack."""
    with gzip.open(folder / "unlabelled.txt.gz", "rt") as file:
        reviews = [line.split("####", 1)[1] for line in file]
    return reviews + reviews_in([folder / "beauty-train.txt", folder / "beauty-test.txt"])


def unseen_reviews(folder: Path) -> list[str]:
    return reviews_in([folder / f"{domain}-dev.txt" for domain in TEST_DOMAINS])


def reviews_in(paths: list[Path]) -> list[str]:
    return [line.split("####")[0] for path in paths for line in path.read_text().splitlines()]
