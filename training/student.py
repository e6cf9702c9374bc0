"""The net that ships: residual convolutions over a vector for each word piece."""

import random
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

import outputs
import written
from examples import (
    COMPLAINT,
    PRAISE,
    Example,
    batches,
    by_length,
    cut,
    example_of,
    sentences_of,
    tokenizer,
)
from loop import fit
from swaps import NounSwapper
from teacher import Teacher

WIDTH = 96
DILATIONS = [1, 2, 4, 8, 1, 2]
BATCH_PIECES = 1500
SHARE_CUT_UP = 0.25  # Into sentences, or every short text that it met would hold an opinion.
# Added to the teacher's log odds of a complaint and taken from those of praise. So the student
# learns from ratings, and needs none when it reads.
RATING_SHIFT = {1: 0.7, 2: 0.6, 3: 0.3, 4: 0.0, 5: -0.1}


@dataclass(frozen=True)
class Phase:
    epochs: int
    rate: float
    written: int  # Reviews, fresh each epoch.
    share_kept: float  # Each epoch, of the real reviews that hold no complaint.


BROAD = Phase(epochs=12, rate=3e-3, written=6000, share_kept=1)
HARD = Phase(epochs=5, rate=1.5e-3, written=13000, share_kept=0.4)


class Student(nn.Module):
    """Its vectors are a function of frozen features, so it reads pieces that it never met."""

    def __init__(
        self, features: Tensor, dilations: list[int] = DILATIONS, width: int = outputs.WIDTH
    ) -> None:
        super().__init__()
        self.features = features
        self.dilations = dilations
        self.embed = nn.Sequential(nn.Dropout(0.15), nn.Linear(features.shape[1], WIDTH))
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in dilations)
        self.head = nn.Linear(WIDTH, width)

    def forward(self, pieces: Tensor) -> Tensor:
        distinct, places = pieces.unique(return_inverse=True)
        states = functional.embedding(places, self.embed(self.features[distinct]))
        present = (pieces > 0)[..., None]
        for layer, reach in zip(self.layers, self.dilations, strict=True):
            kept = functional.dropout(torch.ones_like(states[:, :1]), 0.1, self.training)
            middle = states * present * kept
            padded = functional.pad(middle, (0, 0, reach, reach))
            taps = [padded[:, : -2 * reach], middle, padded[:, 2 * reach :]]
            states = states + layer(torch.cat(taps, -1)).relu()
        rows: Tensor = self.head(states)
        return rows


@torch.no_grad()
def piece_features(teacher: Teacher) -> Tensor:
    """The encoder's embedding of each piece, and the teacher's reading of the piece alone."""
    embeddings = teacher.encoder.embeddings.word_embeddings.weight
    alone = torch.tensor([tokenizer().cls_token_id, 0, tokenizer().sep_token_id])
    alone = alone.repeat(len(embeddings), 1)
    alone[:, 1] = torch.arange(len(embeddings))
    readings = torch.cat([teacher.states(some)[:, 1] for some in alone.split(300)])
    return torch.cat([(x - x.mean(0)) / x.std(0).mean() for x in (embeddings, readings)], 1) / 2


@torch.no_grad()
def taught(teacher: Teacher, reviews: list[tuple[int, list[str]]]) -> list[Example]:
    """Unlabelled reviews, with the teacher's probabilities for labels."""
    pieces = [cut(words)[0] for _, words in reviews]
    examples = []
    for group in by_length([len(one) for one in pieces], 800):
        logits = outputs.logits_of(teacher(pad_sequence([pieces[i] for i in group], True)))
        for row, i in enumerate(group):
            end = len(pieces[i])
            tags = logits.tags[row, :end]
            tags[..., COMPLAINT] += RATING_SHIFT[reviews[i][0]]
            tags[..., PRAISE] -= RATING_SHIFT[reviews[i][0]]
            begins = logits.begins[row, :end].sigmoid()
            links = logits.links[row, :end, :end].sigmoid().half()
            examples.append(Example(pieces[i], tags.softmax(-1), begins, links))
    return examples


def complains(example: Example) -> bool:
    return bool((example.tags[..., COMPLAINT] > 0.6).any())


def train_student(
    student: Student, phase: Phase, real: list[Example], targets: list[str], dev: list[Example]
) -> Student:
    swap = NounSwapper(real)

    def epoch_batches(_: int) -> list[list[Example]]:
        examples = [example_of(text) for text in written.reviews(phase.written, targets)]
        kept = [one for one in real if random.random() < phase.share_kept or complains(one)]
        for example in map(swap, kept):
            examples += sentences_of(example) if random.random() < SHARE_CUT_UP else [example]
        return batches(examples, BATCH_PIECES)

    optimizer = torch.optim.AdamW(student.parameters(), phase.rate, weight_decay=0.05, fused=True)
    fit(student, optimizer, epoch_batches, phase.epochs, dev)
    return student
