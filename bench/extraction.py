"""Scores the tagger, and the rules that it replaced; docs/extraction.md has the method."""

import argparse
import csv
import json
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from labelled import Json, Sentence, read_dmaste, read_hard, read_oats, read_semeval

SOURCE_DOMAINS = ["beauty", "electronics", "fashion", "home"]
UNSEEN_DOMAINS = ["book", "grocery", "pet", "toy"]


def find_mentions(program: Path, reviews: Path | None, sentences: list[Sentence]) -> None:
    """Adds each sentence to a fit of `reviews`, so that it teaches nothing; or only tags it."""
    with tempfile.TemporaryDirectory() as folder:
        project, added, found = (Path(folder, name) for name in ("p.fire", "s.csv", "m.jsonl"))
        with added.open("w", newline="") as file:
            rows = [(f"sentence{s}", "labelled", 3, one.text) for s, one in enumerate(sentences)]
            csv.writer(file).writerows([("user", "item", "rating", "text"), *rows])
        commands: list[list[str | Path]] = [["tag", added, "-o", found]]
        if reviews:
            commands = [
                ["fit", reviews, "-o", project],
                ["add", project, added],
                ["export", project, "mentions", "-o", found],
            ]
        for command in commands:
            done = subprocess.run([program, *command], capture_output=True, text=True)
            if done.returncode:
                raise SystemExit(done.stderr)
        for sentence in sentences:
            sentence.mentions = []
        for mention in map(json.loads, found.read_text().splitlines()):
            if mention["item"] == "labelled":
                sentences[int(mention["user"].removeprefix("sentence"))].mentions.append(mention)


def stems(phrase: str | None) -> list[str]:
    words = re.findall(r"\w+", (phrase or "").lower())
    return [re.sub(r"(ies|ing|ed|es|s|e|y)$", "", word) for word in words]


def target_of(mention: Json) -> str | None:
    """Its last stem. The rules kept no target, so theirs is the noun that they quote."""
    if "target" in mention:
        return next(reversed(stems(mention["target"])), None)
    nouns = stems(mention["topic"])[-1:] + stems(mention["feature"])[-1:]
    return next((noun for noun in nouns if noun in stems(mention["quote"])), None)


def sign_of(mention: Json) -> int:
    return 1 if mention["tone"] > 0 else -1


def target_scores(sentences: list[Sentence]) -> dict[str, str]:
    true = {
        (s, stems(label.target)[-1], label.sign)
        for s, one in enumerate(sentences)
        for label in one.labels
        if label.sign and stems(label.target)
    }
    found = {
        (s, target, sign_of(mention))
        for s, one in enumerate(sentences)
        for mention in one.mentions
        if (target := target_of(mention))
    }
    right = len(true & found)
    return {
        "Precision": f"{right / len(found):.3f}",
        "Recall": f"{right / len(true):.3f}",
        "F1": f"{2 * right / (len(found) + len(true)):.3f}",
        "Complaints found": share([one in found for one in true if one[2] < 0]),
        "Complaints right": share([one in true for one in found if one[2] < 0]),
    }


def is_read_right(sentence: Sentence) -> bool:
    def signs_of(target: str | None) -> set[int]:
        return {
            sign_of(mention)
            for mention in sentence.mentions
            if not target or {target_of(mention), *stems(mention["topic"])} & set(stems(target))
        }

    return signs_of(None) <= {label.sign for label in sentence.labels} and all(
        signs_of(label.target) == {label.sign} - {0} for label in sentence.labels
    )


def hard_scores(sentences: list[Sentence]) -> dict[str, str]:
    kinds = defaultdict(list)
    for sentence in sentences:
        kinds[sentence.kind].append(is_read_right(sentence))
    kinds["All"] = [is_read_right(sentence) for sentence in sentences]
    return {kind: f"{sum(right)} of {len(right)}" for kind, right in kinds.items()}


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes) / len(outcomes):.1%} of {len(outcomes):,}"


def purity(members: list[tuple[int, str]]) -> str:
    """The share of mentions that have the commonest label of their aspect."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for aspect, name in members:
        counts[aspect][name] += 1
    agreed = sum(max(names.values()) for names in counts.values())
    return f"{agreed / len(members):.2f} in {len(counts)} aspects"


def aspect_scores(sentences: list[Sentence]) -> dict[str, str]:
    explicit = [one for one in sentences if any(label.target for label in one.labels)]
    pairs = [(m, label) for one in sentences for m in one.mentions if (label := one.label_of(m))]
    placed = [(m["aspect"], label.category) for m, label in pairs if m["aspect"] is not None]
    return {
        "Sentences with a target that get a mention": share([bool(s.mentions) for s in explicit]),
        "... and one that is in an aspect": share(
            [any(m["aspect"] is not None for m in one.mentions) for one in explicit]
        ),
        "Sentences with no label that get one": share(
            [bool(one.mentions) for one in sentences if not one.labels]
        ),
        "Purity by category": purity(placed),
        "Purity by entity": purity([(aspect, name.split()[0]) for aspect, name in placed]),
        **{
            f"Tone right, of {polarity} cases": share(
                [m["tone"] * sign > 0 for m, label in pairs if label.sign == sign]
            )
            for polarity, sign in [("positive", 1), ("negative", -1)]
        },
    }


def print_table(title: str, columns: dict[str, dict[str, str]]) -> None:
    print(f"| {title} |", " | ".join(columns), "|\n|---|" + "--:|" * len(columns))
    for row in next(iter(columns.values())):
        print(f"| {row} |", " | ".join(column[row] for column in columns.values()), "|")
    print()


def report(programs: dict[str, Path], data: Path) -> None:
    folder = data / "aspects"
    unseen = list(read_dmaste([folder / f"dmaste/{name}-dev.txt" for name in UNSEEN_DOMAINS]))
    hard = list(read_hard(Path(__file__).with_name("hard_sentences.txt")))
    hotels = list(read_oats(folder / "oats-hotels-dev.txt"))
    restaurants = list(read_semeval(folder / "semeval16-restaurants-train.xml"))

    tables: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
    for name, program in programs.items():
        find_mentions(program, data / "reviews/hotels.csv.gz", unseen + hard + hotels + restaurants)
        tables["DMASTE, unseen domains"][name] = target_scores(unseen)
        tables["Hard sentences"][name] = hard_scores(hard)
        for title, sentences in [("Hotels", hotels), ("Restaurants", restaurants)]:
            tables[title][name] = target_scores(sentences) | aspect_scores(sentences)
    for title, columns in tables.items():
        print_table(title, columns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--rules", type=Path, help="the last program that had the rules")
    parser.add_argument(
        "--dev", action="store_true", help="score only the sets that may guide work"
    )
    options = parser.parse_args()

    program = options.build / "fire"
    if options.dev:
        paths = [options.data / f"aspects/dmaste/{name}-dev.txt" for name in SOURCE_DOMAINS]
        sentences = list(read_dmaste(paths))
        find_mentions(program, None, sentences)
        print_table("DMASTE, source domains", {"tagger": target_scores(sentences)})
    else:
        rules = {"rules": options.rules} if options.rules else {}
        report(rules | {"tagger": program}, options.data)


if __name__ == "__main__":
    main()
