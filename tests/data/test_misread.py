"""Invented files in the shapes of real ones that are easy to misread."""

import json
from pathlib import Path

import pytest
from program import fire, fire_json

FOLDER = Path(__file__).with_name("misread")
CASES = json.loads((FOLDER / "expected.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_each_file_gives_its_counts_or_a_refusal_that_names_the_cause(case):
    arguments = ["inspect", FOLDER / case["file"], *case["flags"]]
    if "refuse" in case:
        assert case["refuse"] in fire(*arguments, status=2).stderr
        return
    report = fire_json(*arguments)
    for key in ["reviews", "items", "sentiments"]:
        assert report[key] == case[key]
    assert report["columns"].items() >= case.get("columns", {}).items()
