"""Labelled texts as word pieces, and batches of them."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
LONGEST = 160  # In word pieces. The teacher's cost grows faster than the length.

# What is said of a target, or by an opinion. src/extract/builtin/triplets.h has the same order.
NONE, PRAISE, COMPLAINT, NEUTRAL, OTHER_PRODUCT, WISH = range(6)
TAGS = 6


@dataclass(frozen=True)
class Label:
    target: range  # Of words. Either may be empty.
    opinion: range
    tag: int


@dataclass
class Text:
    words: list[str]
    labels: list[Label] = field(default_factory=list)


@dataclass
class Example:
    """What a network should say of each piece. Of the last two axes, 0 is targets, 1 opinions."""

    pieces: Tensor  # [length]
    tags: Tensor  # [length, 2, TAGS], as probabilities
    begins: Tensor  # [length, 2]: whether a span begins here, if the piece is in one
    links: Tensor  # [length, length]: whether an opinion's piece is about a target's


@cache
def tokenizer() -> Any:
    return AutoTokenizer.from_pretrained(ENCODER)


def cut(words: list[str]) -> tuple[Tensor, Tensor]:
    """The pieces, between an opening and a closing one, and the word of each or -1."""
    cuts = tokenizer()(words, is_split_into_words=True, truncation=True, max_length=LONGEST)
    owners = [-1 if word is None else word for word in cuts.word_ids()]
    return torch.tensor(cuts["input_ids"]), torch.tensor(owners)


def example_of(text: Text) -> Example:
    pieces, owners = cut(text.words)
    length = len(pieces)
    tags, begins = torch.zeros(length, 2, TAGS), torch.zeros(length, 2)
    links = torch.zeros(length, length, dtype=torch.bool)
    for label in text.labels:
        spans = [(owners >= s.start) & (owners < s.stop) for s in (label.target, label.opinion)]
        for role, inside in enumerate(spans):
            tags[inside, role, label.tag] += 1
            begins[inside.nonzero()[:1], role] = 1
        links |= spans[1][:, None] & spans[0]
    tags[..., NONE] = tags.sum(-1) == 0
    return Example(pieces, tags / tags.sum(-1, keepdim=True), begins, links)


def excerpt(example: Example, first: int, end: int) -> Example:
    kept = torch.tensor([0, *range(first, end), -1])
    return Example(
        example.pieces[kept], example.tags[kept], example.begins[kept], example.links[kept][:, kept]
    )


def sentences_of(example: Example) -> list[Example]:
    """Some lose their full stops, as titles do."""
    stop, closing = tokenizer().convert_tokens_to_ids("."), len(example.pieces) - 1
    ends = [*(example.pieces == stop).nonzero()[:, 0].add(1).tolist(), closing]
    return [
        excerpt(
            example, first, end - (int(example.pieces[end - 1]) == stop and random.random() < 0.4)
        )
        for first, end in pairwise([1, *ends])
        if end - first > 1
    ]


def stack(examples: list[Example]) -> Example:
    """Padding is piece 0, and has no tag."""
    length = max(len(one.pieces) for one in examples)
    links = torch.zeros(len(examples), length, length)
    for row, one in zip(links, examples, strict=True):
        row[: len(one.pieces), : len(one.pieces)] = one.links
    return Example(
        pad_sequence([one.pieces for one in examples], batch_first=True),
        pad_sequence([one.tags for one in examples], batch_first=True),
        pad_sequence([one.begins for one in examples], batch_first=True),
        links,
    )


def by_length(lengths: list[int], pieces: int) -> Iterator[list[int]]:
    """Groups of indices with about so many pieces each, and little padding."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda i: lengths[i] + 2 * random.random()):
        group.append(index)
        if len(group) * lengths[index] >= pieces:
            yield group
            group = []
    if group:
        yield group


def batches(examples: list[Example], pieces: int) -> list[list[Example]]:
    lengths = [len(one.pieces) for one in examples]
    groups = [[examples[i] for i in group] for group in by_length(lengths, pieces)]
    random.shuffle(groups)
    return groups
