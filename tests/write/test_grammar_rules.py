import re

from program import ROOT

FOLDER = ROOT / "src" / "write"


def test_every_name_in_the_grammar_is_a_rule_or_a_fact_and_every_rule_is_used():
    """A misspelt name would silently switch its line off."""
    text = "".join(path.read_text() for path in (FOLDER / "grammar").iterdir())
    grammar = re.sub(r"^#.*", "", text, flags=re.MULTILINE)
    code = (FOLDER / "grammar_facts.c").read_text()
    kinds = re.findall(r'"([a-z]+)"', (ROOT / "src" / "rank" / "terms.c").read_text())
    facts = {*re.findall(r'"([a-z-]+)"', code), "positive", "neutral", "negative"}
    facts |= {f"by-{kind}" for kind in kinds}
    rules = set(re.findall(r"^\[(.*)\]$", grammar, re.MULTILINE))
    used = {name for slot in re.findall(r"\{[?!]?(.*?)\}", grammar) for name in slot.split()}

    assert used - rules - facts == set()
    assert rules & facts <= {"what-if"}
    assert rules - used == {"sentence", "paper", "caption", "what-if", "comparison"}
