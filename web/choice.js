// The terms of a choice score, which orders a list.
import { el, link } from "./dom.js";
import { capital, counted, direction, facts, nameOf, signed } from "./format.js";
import { waterfall } from "./waterfall.js";

const CHIPS_SHOWN = 4;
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

function meaningOf(term) {
  const { kind, item, action, people, need, matched, contribution } = term;
  if (item) {
    const past = link("item", { id: item }, nameOf(term));
    return [kind === "together" ? "with " : "like ", past, ` · ${facts(ACTIONS[action] ?? action, people && `${people} people chose both`)}`];
  }
  if (need) return facts("a stated need", matched && matched !== need && `met by “${matched}”`);
  if (kind === "rating") return `${contribution > 0 ? "above" : "below"} that of a typical item`;
  const compared = `chosen ${contribution > 0 ? "more" : "less"} than a typical item${kind === "trending" ? ", lately" : ""}`;
  return facts(compared, people && `${counted(people, "time")}`);
}

const isShown = ({ contribution }) => Math.abs(contribution) >= LEAST_SHOWN;

/** `start` and `end` are as for a waterfall. */
export function choiceWaterfall({ terms, rest }, start, end) {
  const steps = terms.filter(isShown).map((term) => ({
    label: capital(labelOf(term)),
    value: term.contribution,
    detail: el("span.detail", meaningOf(term)),
  }));
  const others = terms.filter((term) => !isShown(term)).reduce((sum, term) => sum + term.contribution, rest);
  if (isShown({ contribution: others })) steps.push({ label: "Smaller terms", value: others });
  return waterfall(start, steps, end);
}

export function choiceChips({ terms }) {
  const largest = terms.filter(isShown).toSorted((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  const chip = (term) => {
    const past = term.item && `${term.kind === "together" ? " with" : ", like"} ${nameOf(term)}`;
    return el(`li.chip.${direction(term.contribution)}`, labelOf(term), past, " ", el("b", signed(term.contribution)));
  };
  return largest.slice(0, CHIPS_SHOWN).map(chip);
}
