"""Spoils a good passage as a hasty typist would. Real reviews hold too few slips of each kind."""

import random
import re

# Each nearly always breaks the grammar.
SLIPS = [
    (r"(?<=\w )(?:is|are|was|were|to|of|with) (?=\w)", ""),
    (r"(?<=is |as )an? (?=\w)", ""),
    (r"\b(a|the|is|and|to|it|for|of) ", r"\1 \1 "),
    (r"\b(is|are|was|were|well|nicely|been) (\w{4,})ed\b", r"\1 \2"),
    (r"\b(it|this|that) (\w{3,}[^s])s\b", r"\1 \2"),
    (r"\bis\b", "are"),
    (r"\bare\b", "is"),
    (r"\bhas\b", "have"),
    (r"\bit's\b", "its"),
    (r"\bits\b", "it's"),
    (r"\bthey're\b", "there"),
    (r"\bbuilt\b", "build"),
    (r"\ban\b", "a"),
    (r"\bthan\b", "then"),
    (r"\byour\b", "you"),
    (r"\band\b", "an"),
    (r"(?<=[a-z]{4})'s (?=\w)", "s "),
    (r"\b(on|in|of|to|with|from|has|had) (?:a|the) (?=\w+[^s]$)", r"\1 "),
    (r"\b(a|the|very|with|for) (\w+) (\w+)\b", r"\2 \1 \3"),
    (r", (?=(?:the|it|a|very) )", " "),
    (r"\bthis (\w{3,}[^s]) is\b", r"this \1s is"),
    (r",? and (it|they|the \w+ (?:is|are|was|were))\b", r" \1"),
    (r" (a|the|with|of|to|for|very|is) \w+$", r" \1"),
    (r"\b([a-z]{2,})[a-z]([a-z]{4,})\b", r"\1\2"),
]


def with_a_slip(passage: str) -> str | None:
    """Each kind that fits is as likely, so that the rare ones are learned too."""
    for pattern, fix in random.sample(SLIPS, len(SLIPS)):
        if places := list(re.finditer(pattern, passage)):
            found = random.choice(places)
            return passage[: found.start()] + found.expand(fix) + passage[found.end() :]
    return None
