"""Texts with labels, for bench/extraction.py."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Json = dict[str, Any]

SIGNS = {"positive": 1, "negative": -1, "POS": 1, "NEG": -1}


@dataclass(frozen=True)
class Label:
    target: str | None
    category: str  # An entity and its attribute: "rooms cleanliness".
    sign: int
    opinion: str = ""


@dataclass
class Sentence:
    text: str
    labels: list[Label]
    kind: str = ""
    mentions: list[Json] = field(default_factory=list)

    def label_of(self, mention: Json) -> Label | None:
        """The label whose words the mention quotes; of several, the one that it names."""

        def fit(label: Label) -> int:
            quote, target = words_of(mention["quote"]), words_of(label.target or "")
            named = words_of(f"{mention['topic']} {mention['feature'] or ''}")
            opinion = words_of(label.opinion)
            return sum(bool(a & b) for a in (quote, named) for b in (target, opinion))

        best = max(self.labels, key=fit, default=None)
        return best if best and (fit(best) or len(self.labels) == 1) else None


def words_of(text: str) -> set[str]:
    words = "".join(letter if letter.isalpha() else " " for letter in text.lower()).split()
    return {word for word in words if len(word) > 1} - {"the", "and", "of", "to", "in", "very"}


def label(target: str, category: str, polarity: str, opinion: str = "") -> Label:
    named = None if target == "NULL" else target
    return Label(named, category.lower().replace("#", " "), SIGNS.get(polarity, 0), opinion)


def as_typed(tokens: str) -> str:
    return re.sub(r" ?' ?(t|s|ve|re|d|ll|m)\b", r"'\1", re.sub(r" ([.,!?])", r"\1", tokens))


def read_oats(path: Path) -> Iterator[Sentence]:
    for line in path.read_text().splitlines():
        text, labels = line.split("####")
        yield Sentence(as_typed(text), [label(*fields) for fields in ast.literal_eval(labels)])


def read_semeval(path: Path) -> Iterator[Sentence]:
    for sentence in ElementTree.parse(path).iter("sentence"):
        opinions = [opinion.attrib for opinion in sentence.iter("Opinion")]
        labels = [label(one["target"], one["category"], one["polarity"]) for one in opinions]
        yield Sentence(sentence.findtext("text", ""), labels)


def read_dmaste(paths: list[Path]) -> Iterator[Sentence]:
    for line in (line for path in paths for line in path.read_text().splitlines()):
        text, triplets, _ = line.split("####")
        words = text.split()
        labels = [
            label("NULL" if ends == [-1] else " ".join(words[ends[0] : ends[-1] + 1]), "", tone)
            for ends, _, tone in ast.literal_eval(triplets)
        ]
        yield Sentence(as_typed(text), labels)


def read_hard(path: Path) -> Iterator[Sentence]:
    """A label with no sign names a wrong target."""
    for line in path.read_text().splitlines():
        if line.startswith("["):
            kind = line.strip("[]")
        elif line and not line.startswith("#"):
            text, marks = line.split(" |")
            signs = {"+": 1, "-": -1, "!": 0}
            labels = [Label(mark[1:] or None, "", signs[mark[0]]) for mark in marks.split()]
            yield Sentence(text, labels, kind)
