"""The training loop of every network."""

import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from examples import COMPLAINT, NONE, PRAISE, Example, batches, stack
from outputs import logits_of, loss_of

WARM_UP = 0.06


@torch.no_grad()
def target_f1(network: nn.Module, examples: list[Example]) -> float:
    """Over the pieces of praised and faulted targets: a rough sign of progress."""
    right = total = 0
    for batch in map(stack, batches(examples, 2000)):
        odds = logits_of(network(batch.pieces)).tags[..., 0, :].softmax(-1)
        odds[..., NONE] /= 2
        said, true = odds.argmax(-1) * (batch.pieces > 0), batch.tags[..., 0, :].argmax(-1)
        for tag in (PRAISE, COMPLAINT):
            right += int(((said == tag) & (true == tag)).sum())
            total += int((said == tag).sum() + (true == tag).sum())
    return 2 * right / total


def run_epochs[Batch](
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    epoch_batches: Callable[[int], list[Batch]],
    loss: Callable[[Batch], Tensor],
    epochs: int,
) -> Iterator[str]:
    """Yields after each epoch, with the network ready to be tested, the start of a report."""
    rates = [group["lr"] for group in optimizer.param_groups]
    for epoch in range(epochs):
        network.train()
        groups = epoch_batches(epoch)
        for step, batch in enumerate(groups):
            done = (epoch + (step + 0.5) / len(groups)) / epochs
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            torch.autograd.backward(loss(batch))
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
        network.eval()
        yield f"epoch {epoch + 1}, {time.process_time():.0f} s of CPU"


def fit(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    epoch_batches: Callable[[int], list[list[Example]]],
    epochs: int,
    dev: list[Example],
) -> None:
    """Trains a tagger."""

    def loss(examples: list[Example]) -> Tensor:
        batch = stack(examples)
        return loss_of(network(batch.pieces), batch)

    for report in run_epochs(network, optimizer, epoch_batches, loss, epochs):
        print(f"{report}: F1 {target_f1(network, dev):.3f} on dev", flush=True)


def stage(path: Path, compute: Callable[[], Any]) -> Any:
    """Computes it only if it is not kept at that path."""
    if not path.exists():
        random.seed(0)
        torch.manual_seed(0)
        torch.save(compute(), path)
    return torch.load(path, weights_only=False)
