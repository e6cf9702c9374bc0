"""Are the reasons true? Runs the whole product on planted reviews; docs/truth.md has the method."""

import argparse
import csv
import json
import random
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import mean
from typing import Any

Json = dict[str, Any]

DOMAINS = ["hotels", "restaurants", "headphones", "courses"]
SEEDS = [11, 12, 13]
PAIRS = 1000
STRANGERS = 24
TRUE = "true"


class Trial:
    """Planted reviews, a project fitted to them, and which planted aspect each of its own is."""

    def __init__(self, build: Path, folder: Path, plan: list[str], method: str = "linked") -> None:
        self.program = build / "fire"
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        self.project = self.folder / "planted.fire"
        reviews, truth = self.folder / "reviews.csv", self.folder / "truth.json"
        subprocess.run([build / "bench" / "plant", reviews, "--truth", truth, *plan], check=True)
        with reviews.open(newline="") as file:
            self.rows = list(csv.DictReader(file))
        self.truth: Json = json.loads(truth.read_text())
        self.fire("fit", reviews, "-o", self.project, "--method", method)
        self.meanings = self.identify_aspects()

    def fire(self, *arguments: str | Path) -> list[Json]:
        done = subprocess.run([self.program, *arguments, "--json"], capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def identify_aspects(self) -> dict[int, int | None]:
        """An aspect is a planted one if most of its mentions quote that one's clauses."""
        clauses = defaultdict(list)
        for row, start, end, aspect in self.truth["judgements"]:
            clauses[self.rows[row]["user"], self.rows[row]["item"]].append((start, end, aspect))
        texts = {(row["user"], row["item"]): row["text"] for row in self.rows}

        path = self.folder / "mentions.jsonl"
        self.fire("export", self.project, "mentions", "-o", path)
        votes: dict[int, Counter[int | None]] = defaultdict(Counter)
        for mention in map(json.loads, path.read_text().splitlines()):
            pair = mention["user"], mention["item"]
            quoted = clause_quoted(clauses[pair], texts[pair], mention["quote"])
            for aspect in {mention["aspect"], mention.get("need_aspect")} - {None}:
                votes[aspect][quoted] += 1
        return {aspect: majority(counts) for aspect, counts in votes.items()}

    def explain(self, pairs: Iterable[tuple[str, str]], *flags: str) -> list[Json]:
        path = self.folder / "pairs.csv"
        path.write_text("user,item\n" + "".join(f"{user},{item}\n" for user, item in pairs))
        return self.fire("explain", self.project, "--pairs", path, *flags)

    def items(self) -> list[str]:
        return sorted({row["item"] for row in self.rows})

    def unseen_pairs(self) -> list[tuple[str, str]]:
        seen = {(row["user"], row["item"]) for row in self.rows}
        items = self.items()
        pairs = [(u, i) for u in self.truth["needs"] for i in items if (u, i) not in seen]
        return random.Random(0).sample(pairs, PAIRS)

    def has_a_reason(self, item: str, needs: list[int]) -> bool:
        return any(self.truth["qualities"][item][need] for need in needs)

    def judge(self, explanation: Json, needs: Iterable[int], claims: list[Json]) -> str:
        """TRUE, or what is wrong with the first of the claims."""
        if not claims:
            return "no reason"
        aspect = self.meanings.get(claims[0]["aspect"])
        if aspect is None:
            return "not one planted aspect"
        if aspect not in needs:
            return "not a need"
        quality = self.truth["qualities"][explanation["item"]][aspect]
        if quality == 0:
            return "item is average at it"
        return TRUE if quality in signs_of(explanation, claims[0]) else "wrong sign"


def clause_quoted(clauses: list[tuple[int, int, int]], text: str, quote: str) -> int | None:
    first = text.find(quote)
    overlaps = [(min(end, first + len(quote)) - max(start, first), a) for start, end, a in clauses]
    overlap, aspect = max(overlaps, default=(0, 0))
    return aspect if overlap > 0 else None


def majority(counts: Counter[int | None]) -> int | None:
    commonest, count = counts.most_common(1)[0]
    return commonest if 2 * count > counts.total() else None


def signs_of(explanation: Json, reason: Json) -> set[int]:
    """The paper's contributions are to the predicted class; for neutral, either sign will do."""
    if explanation["method"] == "linked":
        return {1 if reason["tone"] == "praise" else -1}
    sign = 1 if reason["contribution"] > 0 else -1
    return {"positive": {sign}, "negative": {-sign}, "neutral": {1, -1}}[explanation["sentiment"]]


def from_history(trial: Trial) -> Counter[str]:
    needs = trial.truth["needs"]
    return Counter(
        trial.judge(answer, needs[answer["user"]], answer["reasons"])
        for answer in trial.explain(trial.unseen_pairs())
        if trial.has_a_reason(answer["item"], needs[answer["user"]])
    )


def bases(trial: Trial) -> Counter[str]:
    return Counter(answer["basis"] for answer in trial.explain(trial.unseen_pairs()))


def strangers(trial: Trial) -> Iterable[tuple[list[int], str]]:
    """Two needs each, and how they type them."""
    draw, aspects = random.Random(0), trial.truth["aspects"]
    for _ in range(STRANGERS):
        needs = draw.sample(range(len(aspects)), 2)
        yield needs, ", ".join(draw.choice(aspects[need]["need"]) for need in needs)


def from_stated_needs(trial: Trial) -> Counter[str]:
    return Counter(
        trial.judge(answer, needs, answer["reasons"])
        for needs, typed in strangers(trial)
        for answer in trial.explain((("", item) for item in trial.items()), "--needs", typed)
        if trial.has_a_reason(answer["item"], needs)
    )


def needs_met(trial: Trial) -> Counter[str]:
    """Of the needs at each of a stranger's first five recommendations."""
    return Counter(
        ["bad", "average", "good"][trial.truth["qualities"][answer["item"]][need] + 1]
        for needs, typed in strangers(trial)
        for answer in trial.fire("recommend", trial.project, "-n", "5", "--needs", typed)
        for need in needs
    )


def of_items_alone(trial: Trial) -> Counter[str]:
    aspects = range(len(trial.truth["aspects"]))
    return Counter(
        trial.judge(answer, aspects, answer["reasons"] + answer["evidence"])
        for answer in trial.explain(("", item) for item in trial.items())
    )


Measure = tuple[str, Callable[[Trial], Counter[str]], str]  # A title, and which outcome it counts.

CASES: dict[str, tuple[str, str, list[Measure]]] = {
    "linked": ("", "linked", [("True top reason, from a history", from_history, TRUE)]),
    "paper": ("", "paper", [("The same, by the paper's method", from_history, TRUE)]),
    "no-effect": ("--effect=0", "linked", [("`personal` with no effect", bases, "personal")]),
    "stated": (
        "--users=6000",
        "linked",
        [
            ("True top reason, from stated needs", from_stated_needs, TRUE),
            ("Stated needs that the best five meet", needs_met, "good"),
        ],
    ),
    "small": (
        "--reviews=300 --users=300 --items=20 --five-stars",
        "linked",
        [("Small shop: true first claim", of_items_alone, TRUE)],
    ),
}


def run_case(case: str, domain: str, options: argparse.Namespace) -> dict[str, float]:
    plan, method, measures = CASES[case]
    outcomes: dict[str, list[Counter[str]]] = defaultdict(list)
    for seed in options.seeds:
        with tempfile.TemporaryDirectory() as folder:
            flags = [f"--domain={domain}", f"--seed={seed}", *plan.split()]
            trial = Trial(options.build, Path(folder), flags, method)
            for title, measure, _ in measures:
                outcomes[title].append(measure(trial))
                print(f"{case}, {domain}, seed {seed}: {dict(outcomes[title][-1].most_common())}")
    return {
        title: mean(counts[wanted] / counts.total() for counts in outcomes[title])
        for title, _, wanted in measures
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--domains", nargs="+", choices=DOMAINS, default=DOMAINS)
    parser.add_argument("--seeds", nargs="+", type=int, default=SEEDS)
    options = parser.parse_args()

    table = defaultdict(list)
    for case in options.cases:
        for domain in options.domains:
            for title, share in run_case(case, domain, options).items():
                table[title].append(f"{share:.0%}")
    print("\n| |", " | ".join(options.domains), "|\n|---|" + "--:|" * len(options.domains))
    for title, shares in table.items():
        print(f"| {title} |", " | ".join(shares), "|")


if __name__ == "__main__":
    main()
