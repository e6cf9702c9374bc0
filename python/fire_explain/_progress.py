"""Progress, as a bar on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tqdm import tqdm

# Takes a stage, how much of it is done, and the total, which is 0 if unknown.
ProgressFn = Callable[[str, int, int], object]
Progress = bool | ProgressFn

QUIET_SECONDS = 1  # A call that ends sooner shows nothing.


class Meter:
    def __init__(self) -> None:
        self._start = time.monotonic()
        self._stage = ""
        self._bar: tqdm[Any] | None = None

    def show(self, stage: str, done: int, total: int) -> None:
        if time.monotonic() - self._start < QUIET_SECONDS:
            return
        if self._bar is None or stage != self._stage:
            self.clear()
            self._stage = stage
            self._bar = tqdm(desc=stage, total=total or None, initial=done, unit="", leave=False)
        self._bar.total = total or None
        self._bar.update(done - self._bar.n)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.close()


def silent(stage: str, done: int, total: int) -> None:
    pass


@contextmanager
def shown(progress: Progress) -> Iterator[ProgressFn]:
    """True is the bar, and False is nothing."""
    meter = Meter()
    try:
        yield progress if callable(progress) else meter.show if progress else silent
    finally:
        meter.clear()
