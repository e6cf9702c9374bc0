"""Tables and other values, on their way to the library and back.

A table arrives as an Arrow C stream and is handed over as a Parquet file, so it is read by the same
code as a file on the command line, with the same columns, checks and messages.
"""

import datetime
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, Self, runtime_checkable

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from .errors import BadInputError


@runtime_checkable
class ArrowStream(Protocol):
    """A table or a column of pandas, Polars, DuckDB or PyArrow, among others."""

    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


FilePath = str | os.PathLike[str]
Table = FilePath | ArrowStream
Tables = Table | Iterable[Table]


def is_table(value: object) -> bool:
    """A path or a table, as against a list or a column of values."""
    is_column = isinstance(value, pa.ChunkedArray) or hasattr(type(value), "dtype")
    return isinstance(value, str | os.PathLike | ArrowStream) and not is_column


class Inputs:
    """The arguments of one call, and the files that stand for its tables until it ends."""

    def __init__(self) -> None:
        self._folder: TemporaryDirectory[str] | None = None
        self._tables: Counter[str] = Counter()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._folder:
            self._folder.cleanup()

    def to_json(self, name: str, value: Any) -> Any:
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if isinstance(value, ArrowStream):
            return (
                self._save(name, value) if is_table(value) else self.to_json(name, _values(value))
            )
        if isinstance(value, Mapping):
            return {key: self.to_json(key, member) for key, member in value.items()}
        if pd.api.types.is_list_like(value):
            return [self.to_json(name, element) for element in value]
        if value is not None and pd.isna(value):
            return ""  # Unlike null, an empty id never widens an erasure.
        if isinstance(value, datetime.date):
            return value.isoformat()
        return value.item() if hasattr(value, "item") else value  # NumPy's numbers.

    def _save(self, argument: str, stream: ArrowStream) -> str:
        name = {"files": "reviews", "file": "table"}.get(argument, argument)
        self._tables[name] += 1
        number = f" {self._tables[name]}" if self._tables[name] > 1 else ""
        self._folder = self._folder or TemporaryDirectory(prefix="fire-")
        path = os.path.join(self._folder.name, name + number)
        try:
            table = pa.RecordBatchReader.from_stream(stream).read_all()
            pq.write_table(_for_parquet(table), path)
        except pa.ArrowException as problem:
            raise BadInputError(f"{name}: {'; '.join(map(str, problem.args))}") from problem
        return path

    def by_name(self, message: str) -> str:
        """With each table called by its argument's name, and not by its file's."""
        return message.replace(self._folder.name + os.sep, "") if self._folder else message


def _values(column: Any) -> list[Any]:
    values: list[Any] = column.to_pylist() if isinstance(column, pa.ChunkedArray) else list(column)
    return values


def _for_parquet(table: pa.Table) -> pa.Table:
    """pandas exports even an index that has no name, as one has after filtering; and Polars's
    categories are of a type that the Parquet writer lacks."""
    fields = [
        field.with_type(pa.dictionary(field.type.index_type, pa.large_string()))
        if pa.types.is_dictionary(field.type) and field.type.value_type == pa.string_view()
        else field
        for field in table.schema
    ]
    kept = [c for c, field in enumerate(fields) if not field.name.startswith("__index_level_")]
    return table.cast(pa.schema(fields)).select(kept)


def written_table(write: Callable[[Path], object]) -> pd.DataFrame:
    """What `write` puts in a Parquet file."""
    with TemporaryDirectory(prefix="fire-") as folder:
        path = Path(folder, "table.parquet")
        write(path)
        return pd.read_parquet(path)
