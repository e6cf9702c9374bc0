"""An open project, with a method for each command. Keywords are the command's flags."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self, overload

import pandas as pd

from ._library import Handle
from ._questions import ask
from ._tables import FilePath, Table, Tables, is_table, written_table
from .errors import BadInputError
from .explanation import Explanation

Id = str | int
Json = dict[str, Any]


class Project:
    """Threads may share one. Each call sees what any process had finished when it began."""

    def __init__(
        self, path: FilePath, encoder: FilePath | None = None, threads: int | None = None
    ) -> None:
        self.path = Path(path).absolute()
        self._settings = encoder, threads
        given = {"encoder": encoder, "threads": threads}
        options = {name: str(value) for name, value in given.items() if value is not None}
        self._handle: Handle | None = Handle(os.fspath(self.path), options)

    def close(self) -> None:
        """Calls that are under way finish first."""
        self._handle = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process, such as a Dask worker, opens the file for itself."""
        return Project, (self.path, *self._settings)

    def __repr__(self) -> str:
        return f"fire_explain.open({str(self.path)!r})"

    def query(self, question: str, /, **arguments: Any) -> Any:
        """Any question of docs/c-api.md, with its answer as plain JSON."""
        handle = self._handle
        if handle is None:
            raise BadInputError(f"{self.path} is closed")
        return ask(handle, question, arguments)

    def _one(self, question: str, /, **arguments: Any) -> Json:
        answer: Json = self.query(question, **arguments)
        return answer

    def _many(self, question: str, /, **arguments: Any) -> pd.DataFrame:
        """With `output`, the answer is one row, which says what was written."""
        answer = self.query(question, **arguments)
        return pd.DataFrame(answer if isinstance(answer, list) else [answer])

    # Answers

    @overload
    def explain(self, *, pairs: Table, **options: Any) -> pd.DataFrame: ...

    @overload
    def explain(
        self, user: Id | None = None, item: Id | None = None, **options: Any
    ) -> Explanation: ...

    def explain(
        self, user: Id | None = None, item: Id | None = None, **options: Any
    ) -> Explanation | pd.DataFrame:
        """What a user will think of an item, and why. One id alone is an item's."""
        if (pairs := options.pop("pairs", None)) is not None:
            return self._many("pairs", file=pairs, user=user, item=item, **options)
        if item is None:
            user, item = None, user
        return Explanation(self.query("explain", user=user, item=item, **options))

    def recommend(
        self,
        user: Id | None = None,
        *,
        users: Table | Iterable[Id] | None = None,
        all_users: bool = False,
        items: Table | Iterable[Id] | None = None,
        **options: Any,
    ) -> pd.DataFrame:
        """The best items, a row each: for `user`, for `users`, or with `all_users` for everyone."""
        if (user is not None) + (users is not None) + all_users > 1:
            raise BadInputError("give only one of user, users and all_users")
        options["file" if is_table(items) else "items"] = items
        options["users_file" if is_table(users) else "users"] = users
        many = all_users or users is not None
        return self._many("lists" if many else "recommend", user=user, **options)

    def similar(self, item: Id, **options: Any) -> pd.DataFrame:
        """What people who chose this item would choose."""
        return self._many("similar", item=item, **options)

    def insights(self, **options: Any) -> Json:
        """Complaints, praise and changes, for an item, a group or the whole shop."""
        return self._one("insights", **options)

    def reviews(self, **options: Any) -> pd.DataFrame:
        """The reviews behind a count."""
        return self._many("reviews", **options)

    def aspects(self, **options: Any) -> pd.DataFrame:
        """All of them, or those in one `user`'s or one `item`'s profile."""
        return self._many("aspects", **options)

    def summary(self) -> Json:
        """What the last fit found, and what the project holds now."""
        return self._one("project")

    def evaluate(self, **options: Any) -> Json:
        """The report of docs/evaluation.md. `folds` has the paths of more projects."""
        return self._one("evaluate", **options)

    @overload
    def export(self, table: str, output: None = None, **options: Any) -> pd.DataFrame: ...

    @overload
    def export(self, table: str, output: FilePath, **options: Any) -> Json: ...

    def export(
        self, table: str, output: FilePath | None = None, **options: Any
    ) -> pd.DataFrame | Json:
        """A table, such as "reviews", "tuples" or "predictions"; with `output`, into that file."""
        if output is None:
            return written_table(lambda path: self.export(table, path, **options))
        return self._one("export", table=table, output=output, **options)

    # Changes

    def add(self, reviews: Tables | list[Mapping[str, Any]] | None = None, **options: Any) -> Json:
        """Adds reviews, `events` or a `catalog`, without a refit. A review may be a dict."""
        as_dicts = isinstance(reviews, list) and all(isinstance(one, Mapping) for one in reviews)
        options["reviews" if as_dicts else "files"] = reviews
        return self._one("add", **options)

    def erase(self, **which: Any) -> Json:
        """Erases a `user`, an `item` or a `review`, from the file's very bytes."""
        return self._one("erase", **which)

    def correct(
        self, action: str | None = None, aspect: Id | None = None, to: Id | None = None, **more: Any
    ) -> Any:
        """Renames, merges, hides or shows an aspect, or undoes a `number`; else lists them."""
        return self.query("correct", action=action, aspect=aspect, to=to, **more)
