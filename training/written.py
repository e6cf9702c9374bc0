"""Short reviews put together from the model-written text in written/."""

import random
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from examples import COMPLAINT, NEUTRAL, OTHER_PRODUCT, PRAISE, WISH, Label, Text

FOLDER = Path(__file__).parent / "written"
OPINIONS = Path(__file__).parent.parent / "src/text/english/opinions.txt"
TAG_OF = {"+": PRAISE, "-": COMPLAINT, "=": NEUTRAL, "o": OTHER_PRODUCT, "w": WISH}
SHARE_OF_PATTERNS = 0.85
SHARE_OF_ANY_WORDS = (
    0.4  # Patterns filled from the long lists make less sense, and teach more words.
)


@dataclass(frozen=True)
class Part:
    names: list[str]
    good: list[str]
    bad: list[str]


@cache
def lines_of(name: str) -> list[str]:
    lines = (FOLDER / name).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


@cache
def kinds() -> list[list[Part]]:
    found: list[list[Part]] = []
    for line in lines_of("parts.txt"):
        if line.startswith("["):
            found.append([])
        else:
            found[-1].append(Part(*(column.split() for column in line.split(":"))))
    return found


@cache
def slot_lists() -> dict[str, list[str]]:
    entries = "\n".join(lines_of("slots.txt")).replace("\n    ", "/").splitlines()
    return {name: fillers.split("/") for name, fillers in (e.split(": ") for e in entries)}


@cache
def things() -> list[str]:
    return [name for parts in kinds() for part in parts for name in part.names]


@cache
def adjectives(sign: str) -> list[str]:
    """Those that FIRE's own list gives a plain tone."""
    sections = re.findall(r"^\[(.*)]\n([^[#]*)", OPINIONS.read_text(), re.MULTILINE)
    wanted = rf"adjective (generic )?\{sign}1(\.5)?"
    return [
        word for head, words in sections if re.fullmatch(wanted, head) for word in words.split()
    ]


def any_parts(targets: list[str]) -> list[Part]:
    return [Part(names, adjectives("+"), adjectives("-")) for names in (things(), targets)]


def fill(pattern: str, parts: list[Part]) -> str:
    slots = slot_lists() | {"item": parts[0].names, "thing": things(), "thing2": things()}
    for suffix, part in zip(["", "2"], random.sample(parts, 2), strict=True):
        name = random.choice(part.names)
        plural = name.endswith("s") and not name.endswith("ss")
        slots |= {
            f"part{suffix}": [name],
            f"good{suffix}": part.good,
            f"bad{suffix}": part.bad,
            f"is{suffix}": ["are", "were"] if plural else ["is", "was"],
        }
    chosen = re.sub(r"\((.*?)\)", lambda m: random.choice(m[1].split("/")), pattern)
    while slot := re.search(r"\$([a-z]\w*)", chosen):
        chosen = chosen[: slot.start()] + random.choice(slots[slot[1]]) + chosen[slot.end() :]
    return chosen.replace("_", " ")


def append(text: Text, sentence: str) -> None:
    for segment in sentence.split("|"):
        targets, opinions = [], []
        for target, mark, opinion, plain in re.findall(r"\[(.*?)]|{(.)(.*?)}|([^[{]+)", segment):
            start = len(text.words)
            text.words += (target + opinion + plain).split()
            if target:
                targets.append(range(start, len(text.words)))
            elif mark:
                opinions.append((range(start, len(text.words)), TAG_OF[mark]))
        text.labels += [Label(t, o, tag) for t in targets or [range(0)] for o, tag in opinions]


def review(targets: list[str]) -> Text:
    text, parts = Text([]), random.choice(kinds())
    if targets and random.random() < SHARE_OF_ANY_WORDS:
        parts = any_parts(targets)
    for _ in range(random.choice([1, 1, 2, 3, 4])):
        if text.words and text.words[-1][-1] not in ".!?":
            text.words.append(".")
        if random.random() < SHARE_OF_PATTERNS:
            append(text, fill(random.choice(lines_of("patterns.txt")), parts))
        else:
            append(text, random.choice(lines_of("sentences.txt")))
    return text


def reviews(count: int, targets: list[str]) -> list[Text]:
    """`targets` are more things to judge."""
    return [review(targets) for _ in range(count)]
