// The terms of a choice score, which orders a list.
import { el, link } from "./dom.js";
import { capital, direction, facts, nameOf, number, signed } from "./format.js";
import { waterfall } from "./waterfall.js";

const [CHIPS_SHOWN, STEPS_SHOWN] = [3, 8];
const LEAST_SHOWN = 0.005;
const KINDS = {
  together: "chosen together",
  trait: "described alike",
  popular: "popular",
  trending: "trending",
  rating: "predicted rating",
};
const ACTIONS = { carted: "put in the cart", given: "in the history" };

const labelOf = (term) => term.need ?? term.trait ?? KINDS[term.kind];

function meaningOf(term, other) {
  const { kind, item, action, people, need, matched, contribution } = term;
  if (item) {
    const past = link("item", { id: item }, nameOf(term));
    return [kind === "together" ? "with " : "like ", past, ` · ${facts(ACTIONS[action] ?? action, people && `${people} people chose both`)}`];
  }
  if (need) return facts("a stated need", matched && matched !== need && `met by “${matched}”`);
  if (kind === "rating") return `${contribution > 0 ? "above" : "below"} that of ${other}`;
  const compared = `chosen ${contribution > 0 ? "more" : "less"} than ${other}${kind === "trending" ? ", lately" : ""}`;
  return facts(compared, people && `by ${number(people)} people`);
}

function largest(terms, most) {
  const size = ({ contribution }) => Math.abs(contribution);
  return terms.filter((term) => size(term) >= LEAST_SHOWN).toSorted((a, b) => size(b) - size(a)).slice(0, most);
}

/** `start` and `end` are as for a waterfall, and the terms compare an item with `other`. */
export function choiceWaterfall({ terms, rest }, start, end, other = "a typical item") {
  const shown = new Set(largest(terms, STEPS_SHOWN));
  const steps = terms.filter((term) => shown.has(term)).map((term) => ({
    label: capital(labelOf(term)),
    value: term.contribution,
    detail: el("span.detail", meaningOf(term, other)),
  }));
  const others = terms.filter((term) => !shown.has(term)).reduce((sum, term) => sum + term.contribution, rest);
  if (Math.abs(others) >= LEAST_SHOWN) steps.push({ label: "Smaller terms", value: others });
  return waterfall(start, steps, end);
}

export function choiceChips({ terms }) {
  const chip = (term) => {
    const past = term.item && `${term.kind === "together" ? " with" : ", like"} ${nameOf(term)}`;
    return el(`li.chip.${direction(term.contribution)}`, labelOf(term), past, " ", el("b", signed(term.contribution)));
  };
  return largest(terms, CHIPS_SHOWN).map(chip);
}
