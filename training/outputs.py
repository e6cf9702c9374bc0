"""What both networks give for each word piece, and how it is scored against an example.

A link's logit is the product of the opinion's query and the target's key, less the distance between
them. Each piece says how much it adds to distances, so a full stop can count for more than "very".
src/extract/builtin/triplets.c reads the same row.
"""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from examples import NONE, TAGS, Example

KEY = 12
SIZES = [2 * TAGS, 2, KEY, KEY, KEY, 1]
WIDTH = sum(SIZES)
SPAN_WEIGHTS = torch.tensor([1.5, 1.0])  # Targets are shorter than opinions, and matter more.


@dataclass
class Logits:
    tags: Tensor
    begins: Tensor
    links: Tensor


def logits_of(rows: Tensor) -> Logits:
    tags, begins, backward, forward, key, step = rows.split(SIZES, -1)
    place = functional.softplus(step - 2).cumsum(-2)
    products = (backward @ key.mT).tril() + (forward @ key.mT).triu(1)
    return Logits(tags.unflatten(-1, (2, TAGS)), begins, products - (place - place.mT).abs())


def loss_of(rows: Tensor, batch: Example) -> Tensor:
    logits = logits_of(rows)
    inside = batch.tags[..., NONE + 1 :].sum(-1)
    pairs = inside[:, :, None, 1] * inside[:, None, :, 0]
    pairs = pairs / inside[..., 0].sum(-1).clamp(min=1).sqrt()[:, None, None]
    binary = functional.binary_cross_entropy_with_logits
    tags = -((batch.tags * logits.tags.log_softmax(-1)).sum(-1) * SPAN_WEIGHTS).sum()
    begins = binary(logits.begins, batch.begins, inside, reduction="sum")
    links = binary(logits.links, batch.links, pairs, reduction="sum")
    return (tags + 0.5 * begins + 0.5 * links) / batch.pieces.count_nonzero()
