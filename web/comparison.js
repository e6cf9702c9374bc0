// Why this item and not that one.
import { choiceWaterfall } from "./choice.js";
import { el, go, link } from "./dom.js";
import { capital, facts, LINKS, nameOf, votes } from "./format.js";
import { field, form, itemMeant, panel, picker, quote } from "./parts.js";
import { waterfall } from "./waterfall.js";

export function comparisonForm(pair, versus) {
  const submit = async (typed) => go("explain", { ...pair, versus: await itemMeant(typed.versus) });
  const box = { id: "versus", name: "versus", value: versus, placeholder: "Name or id" };
  return form(submit, field("Item", picker("items", box)), el("button", { id: "compare" }, "Compare"));
}

export function comparison(answer, pair) {
  const { versus } = answer;
  const step = ({ name, contribution, item, other, link: tie }) => ({
    label: capital(name),
    value: contribution,
    detail: [
      el("span.detail", facts(`here ${votes(item)}`, `there ${votes(other)}`, LINKS[tie])),
      quote(item.quote, "Here"),
      quote(other.quote, "There"),
    ],
  });
  const steps = [
    versus.overall && { label: "The items overall", value: versus.overall },
    ...versus.reasons.map(step),
    versus.rest && { label: "Other aspects", value: versus.rest },
  ];
  const other = link("explain", { ...pair, item: versus.item }, nameOf(versus));
  return panel(
    `Against ${nameOf(versus)}`,
    el("p.sentence", versus.text),
    waterfall({ label: other, value: answer.score - versus.difference }, steps.filter(Boolean), {
      label: nameOf(answer),
      value: answer.score,
    }),
    versus.choice && [
      el("h2", "In the order of a list"),
      choiceWaterfall(
        versus.choice,
        { label: nameOf(versus), value: versus.choice.score },
        { label: nameOf(answer), value: versus.choice.score + versus.choice.difference },
        nameOf(versus),
      ),
    ],
  );
}
