"""Alternating least squares, by the implicit library."""

import pandas as pd
from implicit.als import AlternatingLeastSquares
from measure import THREADS
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits


def interactions(rows: pd.DataFrame) -> tuple[csr_matrix, pd.Index, pd.Index]:
    """A 1 for each user's items, and the ids of the rows and the columns."""
    pairs = rows[["user", "item"]].drop_duplicates()
    (user, users), (item, items) = pd.factorize(pairs["user"]), pd.factorize(pairs["item"])
    return csr_matrix(([1.0] * len(pairs), (user, item)), dtype="float32"), users, items


def fit_als(
    matrix: csr_matrix, factors: int = 64, ridge: float = 3.0, confidence: float = 8.0
) -> AlternatingLeastSquares:
    with threadpool_limits(1, "blas"):  # As implicit asks: it has threads of its own.
        model = AlternatingLeastSquares(
            factors, ridge, confidence, num_threads=THREADS, random_state=1
        )
        model.fit(matrix, show_progress=False)
    return model
