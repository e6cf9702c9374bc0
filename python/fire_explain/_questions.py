"""Puts a question to the library.

The call runs in a thread of its own. Python handles a signal only between its own instructions, and
ctypes discards whatever a callback raises, so otherwise Ctrl-C would be late or lost. This way
progress functions and warnings run in the caller's thread too.
"""

import inspect
import json
import queue
import threading
import warnings
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from . import _library
from ._progress import Progress, ProgressFn, shown, silent
from ._tables import Inputs
from .errors import FireError, FireWarning

_Report = tuple[str | None, int, int, str | None]


def _warn(message: str) -> None:
    """At the line outside this package that asked."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, FireWarning, stacklevel=level)


class _Call:
    def __init__(self, handle: _library.Handle | None, name: str, arguments: str) -> None:
        self._stopping = threading.Event()
        self._reports: queue.SimpleQueue[_Report | None] = queue.SimpleQueue()
        worker = ThreadPoolExecutor(1)
        self.answer = worker.submit(_library.query, handle, name, arguments, self._listen)
        self.answer.add_done_callback(lambda _: self._reports.put(None))
        worker.shutdown(wait=False)

    def _listen(self, stage: str | None, done: int, total: int, note: str | None) -> bool:
        self._reports.put((stage, done, total, note))
        return not self._stopping.is_set()

    def _relay(self, show: ProgressFn, inputs: Inputs) -> None:
        while not (self.answer.done() and self._reports.empty()):
            match self._reports.get():
                case str(stage), done, total, _:
                    show(stage, done, total)
                case None, _, _, str(note):
                    _warn(inputs.by_name(note))

    def wait(self, show: ProgressFn, inputs: Inputs) -> bytes:
        try:
            self._relay(show, inputs)
        except BaseException:
            self._stopping.set()
            self._relay(silent, inputs)  # It may say what it waits for. A second Ctrl-C leaves.
            raise
        return self.answer.result()


def ask(handle: _library.Handle | None, name: str, arguments: Mapping[str, Any]) -> Any:
    """An argument that is None is left out, and `progress` is ours."""
    given = {key: value for key, value in arguments.items() if value is not None}
    progress: Progress = given.pop("progress", True)
    with Inputs() as inputs, shown(progress) as show:
        text = json.dumps({key: inputs.to_json(key, value) for key, value in given.items()})
        try:
            return json.loads(_Call(handle, name, text).wait(show, inputs))
        except FireError as error:
            raise type(error)(inputs.by_name(str(error))) from None
