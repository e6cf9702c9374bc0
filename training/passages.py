"""Passages of reviews, cut much as src/aspects/excerpts/passages.c cuts them, and their grades."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

GRADED = Path(__file__).parent / "graded"
GRADES = "XGSEDC"  # graded/README.md defines them, and grader.h has the same order.
FEWEST_WORDS, MOST_WORDS = 4, 22
JOINS = "and|but|so|because|which|although|though"
BREAK = re.compile(rf"(?:\s*(?:[,;:()]|\s-+\s|\b(?:{JOINS})\b))+\s*", re.IGNORECASE)
STARTS = "the|a|it|they|this|these|you|not|no|very|even|just|great|perfect|especially|that|as|if|my"
HYPHEN = re.compile(rf" - (?!(?:{JOINS}|{STARTS})\b)(?=[a-z])")
CLEAN = re.compile(r"[A-Za-z0-9 ,'&/%-]+")


def as_typed(text: str) -> str:
    """DMASTE has spaces around every mark."""
    text = re.sub(r" (n't|nt|'(?:s|ve|m|d|ll|re)|[,;:%)])(?!\w)", r"\1", text)
    return HYPHEN.sub("-", text.replace("( ", "("))


def passages_of(review: str) -> Iterator[str]:
    """Each run of a sentence's clauses."""
    for sentence in re.split(r"\s*[.!?]+(?:\s+|$)", as_typed(review.strip())):
        breaks = list(BREAK.finditer(sentence))
        first = breaks[0].end() if breaks and breaks[0].start() == 0 else 0
        for start in sorted({first, *(found.end() for found in breaks)}):
            for end in [*(found.start() for found in breaks), len(sentence)]:
                passage = sentence[start:end]
                if FEWEST_WORDS <= len(passage.split()) <= MOST_WORDS and CLEAN.fullmatch(passage):
                    yield passage.lower()


def distinct_passages(reviews: list[str]) -> list[str]:
    return sorted({passage for review in reviews for passage in passages_of(review)})


def key_of(passage: str) -> str:
    return hashlib.sha256(passage.encode()).hexdigest()[:10]


def read_grades(path: Path) -> dict[str, int]:
    return {line[2:]: GRADES.index(line[0]) for line in path.read_text().splitlines()}


def graded_among(passages: list[str]) -> dict[str, int]:
    grades = read_grades(GRADED / "grades.txt")
    return {passage: grades[key] for passage in passages if (key := key_of(passage)) in grades}


def written_passages() -> dict[str, int]:
    paths = sorted(GRADED.glob("passages/*.txt"))
    return {passage: grade for path in paths for passage, grade in read_grades(path).items()}


def written_reviews() -> list[str]:
    return (GRADED / "reviews.txt").read_text().splitlines()
