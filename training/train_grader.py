"""Rebuilds the grader's weights. Each stage is kept in WORK, and is skipped if it is there."""

import argparse
import math
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

import dmaste
from examples import by_length, tokenizer
from export import export
from loop import run_epochs, stage
from passages import GRADES, distinct_passages, graded_among, written_passages, written_reviews
from slips import with_a_slip
from student import Student, piece_features
from teacher import Teacher

WEIGHTS = Path(__file__).parent.parent / "src/aspects/excerpts/model/grader.bin"
DILATIONS = [1, 2, 4, 1, 2]
WIDTH = 2 * len(GRADES)
TEACHER_EPOCHS, TEACHER_RATE, TEACHER_BATCH = 2, 2.5e-4, 900
STUDENT_EPOCHS, STUDENT_RATE, STUDENT_BATCH = 14, 4e-3, 3000
SHARE_TAUGHT = 0.3  # Each epoch, of the passages that the teacher finds plainly unfit.
SHARE_SPOILED = 0.3  # Each epoch, of the fit ones.
UNFIT, SPECIFIC = 0, [GRADES.index("S"), GRADES.index("E")]

Lesson = tuple[str, Tensor]  # A passage, and the probability of each grade.
Batch = tuple[Tensor, Tensor]


def logits_of(network: nn.Module, pieces: Tensor) -> Tensor:
    """Half of a piece's scores are averaged, and of the rest the largest counts: one slip is enough
    to spoil a passage. src/aspects/excerpts/grader.c does the same."""
    with torch.autocast("cpu", torch.bfloat16, enabled=isinstance(network, Teacher)):
        averaged, largest = network(pieces).float().chunk(2, -1)
    present = (pieces > 0)[..., None]
    means: Tensor = (averaged * present).sum(1) / present.sum(1)
    return means + largest.masked_fill(~present, -torch.inf).amax(1)


def groups_of(passages: list[str], size: int) -> list[tuple[list[int], Tensor]]:
    pieces = [torch.tensor(one) for one in tokenizer()(passages)["input_ids"]]
    groups = by_length([len(one) for one in pieces], size)
    return [(group, pad_sequence([pieces[i] for i in group], True)) for group in groups]


@torch.no_grad()
def predict(network: nn.Module, passages: list[str]) -> Tensor:
    odds = torch.zeros(len(passages), len(GRADES))
    for group, pieces in groups_of(passages, STUDENT_BATCH):
        odds[group] = logits_of(network, pieces).softmax(-1)
    return odds


def lessons_of(graded: dict[str, int]) -> list[Lesson]:
    certain = torch.eye(len(GRADES))
    return [(passage, certain[grade]) for passage, grade in graded.items()]


def batches_of(lessons: list[Lesson], size: int) -> list[Batch]:
    fit = [passage for passage, odds in lessons if odds[UNFIT] < 0.5]
    spoiled = map(with_a_slip, random.sample(fit, int(SHARE_SPOILED * len(fit))))
    passages, odds = zip(*lessons, *lessons_of({one: UNFIT for one in spoiled if one}), strict=True)
    groups = groups_of(list(passages), size)
    random.shuffle(groups)
    return [(pieces, torch.stack([odds[i] for i in group])) for group, pieces in groups]


def naive_bayes(lessons: list[Lesson], passages: list[str]) -> Tensor:
    """The baseline: each word's log odds of being in a specific passage, summed."""
    counts = [Counter[str](), Counter[str]()]
    for passage, odds in lessons:
        counts[int(odds[SPECIFIC].sum())].update(set(passage.split()))
    balance = (counts[0].total() + 1) / (counts[1].total() + 1)

    def log_odds(word: str) -> float:
        return math.log((balance * counts[1][word] + 2) / (counts[0][word] + 2))

    return torch.tensor([sum(map(log_odds, set(passage.split()))) for passage in passages])


def quality(scores: Tensor, graded: dict[str, int]) -> str:
    order = scores.argsort(descending=True)
    hits = torch.tensor([grade in SPECIFIC for grade in graded.values()])[order]
    precision = hits.cumsum(0) / torch.arange(1, len(hits) + 1)
    return (
        f"{precision[-1]:.0%} are specific, and {precision[len(hits) // 20]:.0%} of the top"
        f" twentieth; average precision {precision[hits].mean():.3f}"
    )


def train[Network: nn.Module](
    network: Network,
    optimizer: torch.optim.Optimizer,
    epoch_batches: Callable[[int], list[Batch]],
    epochs: int,
) -> Network:
    def loss(batch: Batch) -> Tensor:
        return functional.cross_entropy(logits_of(network, batch[0]), batch[1])

    for report in run_epochs(network, optimizer, epoch_batches, loss, epochs):
        print(report, flush=True)
    return network


def train_teacher(graded: list[Lesson]) -> Teacher:
    teacher = Teacher(WIDTH)
    optimizer = teacher.optimizer(TEACHER_RATE)
    return train(teacher, optimizer, lambda _: batches_of(graded, TEACHER_BATCH), TEACHER_EPOCHS)


def train_student(features: Tensor, graded: list[Lesson], taught: list[Lesson]) -> Student:
    def epoch_batches(_: int) -> list[Batch]:
        kept = [one for one in taught if one[1][UNFIT] < 0.9 or random.random() < SHARE_TAUGHT]
        return batches_of(graded + kept, STUDENT_BATCH)

    student = Student(features, DILATIONS, WIDTH)
    optimizer = torch.optim.AdamW(student.parameters(), STUDENT_RATE, weight_decay=0.05, fused=True)
    return train(student, optimizer, epoch_batches, STUDENT_EPOCHS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dmaste", type=Path, help="the folder of DMASTE's files")
    parser.add_argument("work", type=Path, help="a folder for checkpoints")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)

    held_out = distinct_passages(dmaste.unseen_reviews(args.dmaste))
    invented = distinct_passages(written_reviews())
    real = distinct_passages(dmaste.training_reviews(args.dmaste))
    passages = sorted({*real, *invented} - {*held_out})
    graded = lessons_of(graded_among(passages) | written_passages())
    other_trades = lessons_of(graded_among(invented) | written_passages())

    teacher = stage(args.work / "teacher.pt", lambda: train_teacher(graded))
    features = stage(args.work / "features.pt", lambda: piece_features(teacher))
    odds = stage(args.work / "taught.pt", lambda: predict(teacher, passages))
    taught = list(zip(passages, odds, strict=True))
    student = stage(
        args.work / "student.pt", lambda: train_student(features, graded + other_trades, taught)
    )
    export(student, WEIGHTS)
    unseen = graded_among(held_out)
    print(f"Of {len(unseen)} passages from unseen domains:")
    for name, network in [("teacher", teacher), ("grader", student)]:
        print(f"  {name}: {quality(predict(network, list(unseen))[:, SPECIFIC].sum(1), unseen)}")
    print(f"  naive Bayes: {quality(naive_bayes(graded, list(unseen)), unseen)}")


if __name__ == "__main__":
    main()
