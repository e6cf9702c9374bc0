"""The training loop of both networks."""

import time
from collections.abc import Callable

import torch
from torch import nn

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


def fit(
    network: nn.Module,
    optimizer: torch.optim.Optimizer,
    epoch_batches: Callable[[int], list[list[Example]]],
    epochs: int,
    dev: list[Example],
) -> None:
    rates = [group["lr"] for group in optimizer.param_groups]
    for epoch in range(epochs):
        network.train()
        groups = epoch_batches(epoch)
        for step, batch in enumerate(map(stack, groups)):
            done = (epoch + (step + 0.5) / len(groups)) / epochs
            for group, rate in zip(optimizer.param_groups, rates, strict=True):
                group["lr"] = rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
            torch.autograd.backward(loss_of(network(batch.pieces), batch))
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
        network.eval()
        f1, seconds = target_f1(network, dev), time.process_time()
        print(f"epoch {epoch + 1}: F1 {f1:.3f} on dev, {seconds:.0f} s of CPU", flush=True)
