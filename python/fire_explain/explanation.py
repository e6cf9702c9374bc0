"""An explanation, which a notebook draws as a waterfall."""

from collections.abc import Sequence
from html import escape
from itertools import accumulate, pairwise
from typing import Any

Step = tuple[str, float]

LEAST_SPAN = 0.25  # Steps of a thousandth must not be stretched to look large.
RISE, FALL, TOTAL = "#2e8b57", "#c8553d", "#888"


class Explanation(dict[str, Any]):
    """The JSON of docs/explanations.md. To draw a row of a list, pass it to this class."""

    def _repr_html_(self) -> str:
        charts = [self._rating_waterfall()] if "baseline" in self else []
        if isinstance(self.get("choice"), dict):
            charts.append(self._choice_waterfall())
        text = escape(self.get("text") or self.get("caption") or "")
        # The classes keep a notebook from reading prices as formulas.
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{text}</p>{"".join(charts)}</div>'

    def _rating_waterfall(self) -> str:
        steps = [
            ("the user overall", self["overall"]["user"]),
            ("the item overall", self["overall"]["item"]),
            *((reason["name"], reason["contribution"]) for reason in self["reasons"]),
            ("other aspects", self["rest"]),
        ]
        return _waterfall(self["baseline"], steps, "score")

    def _choice_waterfall(self) -> str:
        steps = [(_term_label(term), term["contribution"]) for term in self["choice"]["terms"]]
        return _waterfall(0, [*steps, ("the rest", self["choice"]["rest"])], "choice score")


def _term_label(term: dict[str, Any]) -> str:
    subject = term.get("trait") or term.get("item_name") or term.get("item")
    return f"{term['kind']}: {subject}" if subject else str(term["kind"])


def _waterfall(start: float, steps: Sequence[Step], end: str) -> str:
    totals = list(accumulate((value for _, value in steps), initial=start))
    least, span = min(totals), max(max(totals) - min(totals), LEAST_SPAN)

    def row(label: str, before: float, after: float, colour: str, figure: str) -> str:
        left, width = (min(before, after) - least) / span, abs(after - before) / span
        bar = f"margin-left:{left:.1%};width:{width:.1%};min-width:2px;background:{colour}"
        return (
            f'<tr><th scope="row">{escape(label)}</th>'
            f'<td style="width:20em"><div style="height:1em;{bar}"></div></td>'
            f"<td>{figure}</td></tr>"
        )

    rows = [row("baseline", start, start, TOTAL, f"{start:.2f}")]
    for (label, value), (before, after) in zip(steps, pairwise(totals), strict=True):
        if value:
            rows.append(row(label, before, after, RISE if value > 0 else FALL, f"{value:+.2f}"))
    rows.append(row(end, totals[-1], totals[-1], TOTAL, f"{totals[-1]:.2f}"))
    return f"<table>{''.join(rows)}</table>"
