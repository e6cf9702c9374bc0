"""Synthetic reviews, and projects fitted to them. Each is made once in a run, and then shared."""

import functools
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from program import BUILD, fire

SMALL = {"reviews": 1500, "users": 150, "items": 24}

_folder = tempfile.TemporaryDirectory(prefix="fire-planted-")


@functools.cache
def reviews_csv(**knobs):
    """Reviews of hotels h1.. by users u1... The knobs are bench/plant's, as in five_stars=True."""
    path = Path(tempfile.mkdtemp(dir=_folder.name)) / "reviews.csv"
    flags = [
        f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
        for name, value in {**SMALL, **knobs}.items()
    ]
    truth_path = path.with_name("truth.json")
    subprocess.run([BUILD / "bench" / "plant", path, "--truth", truth_path, *flags], check=True)
    return path


def truth(**knobs):
    """What was planted in those reviews, as src/data/planted.h describes it."""
    return json.loads(reviews_csv(**knobs).with_name("truth.json").read_text())


@functools.cache
def shared_project(method="linked", **knobs):
    """A project that tests may read, but not change."""
    reviews = reviews_csv(**knobs)
    path = Path(tempfile.mkdtemp(dir=_folder.name)) / "shop.fire"
    fire("fit", reviews, "-o", path, "--method", method)
    return path


def own_project(folder, **options):
    """A copy of the shared project, as shop.fire in `folder`, for a test that changes it."""
    return Path(shutil.copy(shared_project(**options), folder))
