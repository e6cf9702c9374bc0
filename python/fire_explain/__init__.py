"""FIRE turns reviews into recommendations, each with one sentence that says why.

Keywords are the flags of the command of the same name, with underscores for dashes. Wherever a
command takes a file, a table will do. One answer is a dict, and many are a pandas DataFrame.
"""

from typing import Any

import pandas as pd

from . import tuples
from ._library import VERSION
from ._questions import ask
from ._tables import FilePath, Table, Tables, written_table
from .errors import (
    BackendError,
    BadInputError,
    BusyError,
    CancelledError,
    FireError,
    FireWarning,
    InputOutputError,
    NoMemoryError,
    NotFoundError,
)
from .explanation import Explanation
from .project import Json, Project

__all__ = [
    "BackendError",
    "BadInputError",
    "BusyError",
    "CancelledError",
    "Explanation",
    "FireError",
    "FireWarning",
    "InputOutputError",
    "NoMemoryError",
    "NotFoundError",
    "Project",
    "evaluate",
    "fit",
    "inspect",
    "open",
    "query",
    "shap",
    "tag",
    "tuples",
]
__version__ = VERSION


def query(question: str, /, **arguments: Any) -> Any:
    """Any question of docs/c-api.md that needs no project, with its answer as plain JSON."""
    return ask(None, question, arguments)


def open(path: FilePath, *, encoder: FilePath | None = None, threads: int | None = None) -> Project:
    """Opens a project that has been fitted."""
    return Project(path, encoder, threads)


def fit(reviews: Tables | None, output: FilePath, **options: Any) -> Project:
    """Fits the project at `output`, and opens it. With no reviews, it uses the stored ones."""
    if options.get("dry_run"):
        raise BadInputError('a dry run gives no project; use query("fit", dry_run=True, ...)')
    query("fit", files=reviews, output=output, **options)
    return Project(output, options.get("encoder"), options.get("threads"))


def inspect(reviews: Tables | None = None, **options: Any) -> Json:
    """How the reviews would be read."""
    report: Json = query("inspect", files=reviews, **options)
    return report


def tag(reviews: Tables, **options: Any) -> pd.DataFrame:
    """What each review judges, and in what tone. `fit` takes the result as `mentions`."""
    return written_table(lambda path: query("tag", files=reviews, output=path, **options))


def evaluate(**options: Any) -> Json:
    """Scores `outputs` that bring their own references, or sums up each `filled_sheet`."""
    report: Json = query("evaluate", **options)
    return report


def shap(booster: FilePath, rows: Table, **options: Any) -> pd.DataFrame:
    """Exact SHAP values of any XGBoost model."""
    return pd.DataFrame(query("shap", booster=booster, rows=rows, **options))
