"""An exception for each of the library's kinds of error."""


class FireError(Exception):
    """Anything that the library refuses, or fails at."""


class BadInputError(FireError, ValueError):
    """A wrong argument, option or table; the message says what to change."""


class NotFoundError(FireError, LookupError):
    """The project does not know that user, item or aspect."""


class BusyError(FireError):
    """Another process holds the project; try again later."""


class CancelledError(FireError):
    """Stopped by a budget, or by a batch that is still pending; the same call resumes."""


class InputOutputError(FireError, OSError):
    """The disk or the network failed."""


class NoMemoryError(FireError, MemoryError):
    """The work does not fit in memory."""


class BackendError(FireError):
    """A library or an LLM that FIRE relies on failed."""


class FireWarning(UserWarning):
    """What the command line prints as a note."""
