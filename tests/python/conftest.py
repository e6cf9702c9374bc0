"""These test the installed package; .ci/checks/python.sh builds the wheel and runs them."""

from importlib.util import find_spec

import pytest
from planted import reviews_csv, shared_project

collect_ignore_glob = [] if find_spec("fire_explain") else ["test_*.py"]


@pytest.fixture
def reviews():
    import pandas

    return pandas.read_csv(reviews_csv())


@pytest.fixture
def shop():
    """Not to be changed."""
    import fire_explain

    with fire_explain.open(shared_project()) as project:
        yield project
