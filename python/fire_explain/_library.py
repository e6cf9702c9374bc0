"""The calls of fire.h. ctypes releases the GIL for each."""

import ctypes
import os
import weakref
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from ctypes import CFUNCTYPE, POINTER, c_bool, c_char_p, c_int, c_size_t, c_void_p
from pathlib import Path
from typing import Any

from . import errors

# What the library tells its progress function: a stage, done, total and a note. False cancels.
Listener = Callable[[str | None, int, int, str | None], bool]

_ProgressFn = CFUNCTYPE(c_bool, c_void_p, c_char_p, c_size_t, c_size_t, c_char_p)
_ErrorOut = POINTER(c_void_p)

# The type of each function's result, then those of its arguments.
_SIGNATURES: dict[str, list[Any]] = {
    "fire_version": [c_char_p],
    "fire_error_get_kind": [c_int, c_void_p],
    "fire_error_get_message": [c_char_p, c_void_p],
    "fire_error_free": [None, c_void_p],
    "fire_options_new": [c_void_p],
    "fire_options_free": [None, c_void_p],
    "fire_options_set": [c_bool, c_void_p, c_char_p, c_char_p, _ErrorOut],
    "fire_options_set_progress": [None, c_void_p, _ProgressFn, c_void_p],
    "fire_result_get_json": [c_char_p, c_void_p],
    "fire_result_free": [None, c_void_p],
    "fire_open": [c_void_p, c_char_p, c_void_p, _ErrorOut],
    "fire_close": [None, c_void_p],
    "fire_query_with": [c_void_p, c_void_p, c_char_p, c_char_p, c_void_p, _ErrorOut],
}

_ERRORS: dict[int, type[errors.FireError]] = {
    1: errors.BadInputError,
    2: errors.NotFoundError,
    3: errors.BusyError,
    4: errors.CancelledError,
    5: errors.InputOutputError,
    6: errors.NoMemoryError,
    7: errors.BackendError,
}


def _load() -> ctypes.CDLL:
    library = ctypes.CDLL(str(Path(__file__).parent / "_native" / "lib" / "libfire.so.0"))
    for name, (result, *arguments) in _SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


_c = _load()
VERSION: str = _c.fire_version().decode()


def _checked(function: Callable[..., Any], *arguments: object) -> Any:
    error = c_void_p()
    if result := function(*arguments, ctypes.byref(error)):
        return result
    kind, message = _c.fire_error_get_kind(error), _c.fire_error_get_message(error)
    _c.fire_error_free(error)
    raise _ERRORS.get(kind, errors.FireError)(_text(message))


def _text(value: bytes | None) -> str | None:
    return None if value is None else value.decode(errors="replace")


def _c_string(text: str) -> bytes:
    if "\0" in text:
        raise errors.BadInputError(f"{text!r} holds a NUL character")
    return os.fsencode(text)


@contextmanager
def _options(values: Mapping[str, str]) -> Iterator[int]:
    options = _c.fire_options_new()
    try:
        for name, value in values.items():
            _checked(_c.fire_options_set, options, _c_string(name), _c_string(value))
        yield options
    finally:
        _c.fire_options_free(options)


class Handle:
    """An open project. It closes when the last reference goes, so never under a running call."""

    def __init__(self, path: str, options: Mapping[str, str]) -> None:
        self.options = options
        with _options(options) as set_options:
            self.pointer: int = _checked(_c.fire_open, _c_string(path), set_options)
        weakref.finalize(self, _c.fire_close, self.pointer)


def query(handle: Handle | None, name: str, arguments: str, listener: Listener) -> bytes:
    """JSON in, and JSON out."""

    @_ProgressFn  # type: ignore[untyped-decorator]
    def progress(_: object, stage: bytes | None, done: int, total: int, note: bytes | None) -> bool:
        return listener(_text(stage), done, total, _text(note))

    with _options(handle.options if handle else {}) as options:
        _c.fire_options_set_progress(options, progress, None)
        project = handle.pointer if handle else None
        result = _checked(_c.fire_query_with, project, _c_string(name), arguments.encode(), options)
    try:
        answer: bytes = _c.fire_result_get_json(result)
        return answer
    finally:
        _c.fire_result_free(result)
