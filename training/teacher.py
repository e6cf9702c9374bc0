"""The teacher: all of MiniLM, fine-tuned. It is too slow to ship, so it labels text instead."""

import torch
from torch import Tensor, nn
from transformers import AutoModel

import outputs
import written
from examples import ENCODER, Example, batches, example_of
from loop import fit

EPOCHS = 3
BATCH_PIECES = 600
WRITTEN_REVIEWS = 2000  # Fresh ones each epoch.
TOP_RATE, RATE_DECAY, HEAD_RATE = 3e-4, 0.8, 2e-3


class Teacher(nn.Module):
    def __init__(self, width: int = outputs.WIDTH) -> None:
        super().__init__()
        # Dropout in every layer would cost a third of the time on a CPU.
        self.encoder = AutoModel.from_pretrained(
            ENCODER, hidden_dropout_prob=0, attention_probs_dropout_prob=0, add_pooling_layer=False
        )
        self.encoder.embeddings.requires_grad_(False)
        self.head = nn.Sequential(nn.Dropout(0.1), nn.Linear(384, width))

    def states(self, pieces: Tensor) -> Tensor:
        states: Tensor = self.encoder(pieces, attention_mask=pieces > 0).last_hidden_state
        return states

    def forward(self, pieces: Tensor) -> Tensor:
        rows: Tensor = self.head(self.states(pieces))
        return rows

    def optimizer(self, top_rate: float = TOP_RATE) -> torch.optim.Optimizer:
        groups = [{"params": self.head.parameters(), "lr": HEAD_RATE}] + [
            {"params": layer.parameters(), "lr": top_rate * RATE_DECAY**depth}
            for depth, layer in enumerate(reversed(self.encoder.encoder.layer))
        ]
        return torch.optim.AdamW(groups, fused=True)


def train_teacher(labelled: list[Example], dev: list[Example]) -> Teacher:
    teacher = Teacher()

    def epoch_batches(_: int) -> list[list[Example]]:
        fresh = [example_of(text) for text in written.reviews(WRITTEN_REVIEWS, [])]
        return batches(labelled + fresh, BATCH_PIECES)

    fit(teacher, teacher.optimizer(), epoch_batches, EPOCHS, dev)
    return teacher
