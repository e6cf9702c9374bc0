import re

from program import ROOT


def test_every_name_in_the_grammar_is_a_rule_or_a_fact_and_every_rule_is_used():
    """A misspelt name would silently switch its line off."""
    folder = ROOT / "src" / "write"
    grammar = re.sub(r"^#.*", "", (folder / "grammar.txt").read_text(), flags=re.MULTILINE)
    code = "".join(path.read_text() for path in folder.glob("grammar*.c"))
    facts = {*re.findall(r'"([a-z-]+)"', code), "neutral"}
    rules = set(re.findall(r"^\[(.*)\]$", grammar, re.MULTILINE))
    used = {name for slot in re.findall(r"\{[?!]?(.*?)\}", grammar) for name in slot.split()}

    assert used - rules - facts == set()
    assert rules - used == {"prediction", "what-if", "comparison"}
