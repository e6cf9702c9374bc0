"""Fits and evaluates both methods on each review file, and prints the table of docs/results.md.

Reports are kept in the work folder, so an interrupted run resumes; empty it to measure again.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

Report = dict[str, Any]

# What to call a system, which method's report has it, and its key there.
SYSTEMS = [
    ("**linked**", "linked", "fire"),
    ("paper's method", "paper", "fire"),
    ("commonest class", "linked", "majority"),
    ("biases alone", "linked", "bias"),
    ("factorisation", "linked", "mf"),
    ("most popular", "linked", "popular"),
    ("retrieval", "linked", "retrieval"),
]


class Measure(NamedTuple):
    title: str
    key: str
    published: str = ""  # The paper's own figures, on TripAdvisor, Amazon and Yelp.
    signed: bool = False  # Starred where its interval excludes zero.


MEASURES = [
    Measure("Weighted F1", "weighted_f1", ".73 / .72 / .65"),
    Measure("Log loss", "log_loss"),
    Measure("Pair order", "pair_order"),
    Measure("Cite an aspect", "with_aspect"),
    Measure("Claims that agree", "claim_truth"),
    Measure("Always praise, on those claims", "claim_praise"),
    Measure("Lead over the best guess", "claim_lead", signed=True),
    Measure("Claims that agree, by the classifier", "claim_truth_outside"),
    Measure("Lead, by the classifier", "claim_lead_outside", signed=True),
    Measure("Claims of a fault that agree", "fault_truth"),
    Measure("Deletion: reasons less others", "deletion_gain", signed=True),
    Measure("S_u, by proxy", "need_alignment", ".56 / .57 / .50"),
    Measure("S_i, by proxy", "feature_alignment", ".24 / .50 / .26"),
    Measure("Has a link", "has_link"),
    Measure("Stability", "stability"),
    Measure("Tone, if positive", "tone_positive"),
    Measure("Tone, if negative", "tone_negative"),
    Measure("USR", "usr", ".99 / .91 / .95"),
    Measure("USR, masked", "usr_masked"),
    Measure("Top opening", "top_opening"),
]


def set_name(file: Path) -> str:
    return file.name.split(".")[0]


def evaluate(given: argparse.Namespace, project: Path, *flags: str | Path) -> bytes:
    return subprocess.check_output([given.fire, "evaluate", project, "--json", *flags])


def measure_linked(given: argparse.Namespace, file: Path, project: Path) -> bytes:
    subprocess.run([given.fire, "fit", file, "-o", project], check=True, stdout=sys.stderr)
    return evaluate(given, project, "--tone-model", given.tone_model)


def measure_efm(given: argparse.Namespace, file: Path, project: Path) -> bytes:
    lists, script = project.with_suffix(".efm.csv"), Path(__file__).with_name("efm.py")
    subprocess.run([sys.executable, script, project, lists], check=True, stdout=sys.stderr)
    return evaluate(given, project, f"--outputs=efm={lists}")


def measure_paper(given: argparse.Namespace, file: Path, project: Path) -> bytes:
    """In a copy of the project, so that the reviews are read once. It skips the slow measures."""
    copy = Path(shutil.copy(project, project.with_suffix(".paper.fire")))
    subprocess.run([given.fire, "fit", "-o", copy, "--method=paper"], check=True, stdout=sys.stderr)
    return evaluate(given, copy, "--no-refits")


def reports_of(given: argparse.Namespace, file: Path) -> dict[str, Report]:
    reports, project = {}, given.work / f"{set_name(file)}.fire"
    for run, measure in [
        ("linked", measure_linked),
        ("efm", measure_efm),
        ("paper", measure_paper),
    ]:
        saved = project.with_suffix(f".{run}.json")
        if not saved.exists():
            saved.write_bytes(measure(given, file, project))
        reports[run] = json.loads(saved.read_text())
    return reports


def starred(value: float, interval: dict[str, float], digits: int) -> str:
    clear = interval["low"] > 0 or interval["high"] < 0
    return f"{value:+.{digits}f}".replace("0.", ".", 1) + ("\\*" if clear else "")


def cell_of(figures: Report, measure: Measure) -> str:
    value = figures.get(measure.key)
    if value is None:
        return ""
    if measure.signed:
        return starred(value, figures["intervals"][measure.key], 3)
    return f"{value:.3f}".removeprefix("0")


def placebo_cost(report: Report) -> str:
    difference = report["systems"]["placebo"]["differences"]["log_loss"]
    return starred(-difference["value"], difference, 4)


def print_table(sets: dict[str, dict[str, Report]]) -> None:
    print(f"| Measure | System | {' | '.join(sets)} | In the paper |")
    print(f"|---|---|{'--:|' * len(sets)}---|")
    for measure in MEASURES:
        title = measure.title
        for label, method, system in SYSTEMS:
            cells = [
                cell_of(each[method]["systems"].get(system, {}), measure) for each in sets.values()
            ]
            published = measure.published if method == "paper" else ""
            if any(cells):
                print(f"| {title} | {label} | {' | '.join(cells)} | {published} |")
                title = ""
    cells = [placebo_cost(each["linked"]) for each in sets.values()]
    print(f"| Placebo's extra log loss | **linked** | {' | '.join(cells)} | |")
    efm = [each["efm"]["systems"]["efm"] for each in sets.values()]
    cells = [cell_of(figures, Measure("", "ndcg")) for figures in efm]
    print(f"| NDCG@10 | Cornac's EFM | {' | '.join(cells)} | |")
    leads = [figures["differences"]["ndcg"] for figures in efm]
    cells = [starred(lead["value"], lead, 3) for lead in leads]
    print(f"| Lead over EFM | **linked** | {' | '.join(cells)} | |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--fire", type=Path, required=True)
    parser.add_argument("--tone-model", type=Path, required=True)
    parser.add_argument("--work", type=Path, required=True)
    given = parser.parse_args()

    given.work.mkdir(parents=True, exist_ok=True)
    print_table({set_name(file): reports_of(given, file) for file in given.files})


if __name__ == "__main__":
    main()
