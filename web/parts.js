// Pieces that several views share.
import { ask } from "./api.js";
import { el, link } from "./dom.js";
import { capital, counted, percent } from "./format.js";

const TYPING_PAUSE_MS = 120;

export const PAGE_SIZE = 10;
export const TINTS = { praise: "up", fault: "down", complaint: "down" };
export const VERDICTS = { praise: "praised", fault: "faulted" };

export const heading = (title, ...subtitle) =>
  el("div.heading", el("h1", { tabindex: -1, dir: "auto" }, title), el("p.quiet", subtitle));

export const panel = (title, ...content) => el("section.panel", el("h2", title), content);

/** A list whose tail opens on request. */
export const folded = (entries, shown = 6) => [
  el("ul.entries", entries.slice(0, shown)),
  entries.length > shown &&
    el("details", el("summary", `${entries.length - shown} more`), el("ul.entries", entries.slice(shown))),
];

export const alert = (problem) => el("p.alert", { role: "alert" }, `${capital(problem.message)}.`);

export const quote = (words, speaker) =>
  words && el("blockquote", speaker && el("span.speaker", speaker), el("q", { dir: "auto" }, words));

export const field = (label, ...control) => el("label.field", el("span", label), control);

/** Conditions are typed in one box, with semicolons between them. */
export const filterField = (conditions, attribute = "category") =>
  field("Only where", el("input", { id: "filter", name: "filter", value: conditions.join("; "), placeholder: `${attribute}=…` }));

export const conditionsOf = (typed = "") => typed.split(";").map((condition) => condition.trim());

/** `submit` gets the fields by name, trimmed. */
export function form(submit, ...content) {
  const onsubmit = (event) => {
    event.preventDefault();
    const entries = [...new FormData(event.target)].map(([name, text]) => [name, text.trim()]);
    submit(Object.fromEntries(entries));
  };
  return el("form", { onsubmit, autocomplete: "off" }, content);
}

/** A text box that offers users or items as one types. */
export function picker(kind, properties) {
  const list = el("datalist", { id: `${properties.id}-choices` });
  const option = (found) =>
    el("option", {
      value: found.user ?? found.item,
      label: found.item_name ?? counted(found.reviews, "review"),
    });
  let timer;
  const offer = ({ target }) => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const found = await ask(kind, { q: target.value, n: PAGE_SIZE }).catch(() => []);
      list.replaceChildren(...found.map(option));
    }, TYPING_PAUSE_MS);
  };
  return [el("input", { ...properties, list: list.id, onfocus: offer, oninput: offer }), list];
}

/** The id of the item that a name or an id most likely means. */
export async function itemMeant(typed) {
  const [found] = typed ? await ask("items", { q: typed, n: 1 }).catch(() => []) : [];
  return found?.item ?? typed;
}

/** The paper's score is a margin, which means little alone; its probability is shown instead. */
export function scoreBadge({ method, score, sentiment, probabilities, known }) {
  if (known.ratings === false) return null;
  const figure = method === "paper" ? percent(probabilities[sentiment]) : score.toFixed(2);
  return el(`div.score.${sentiment}`, el("strong", figure), el("span", sentiment));
}

/** Praise against complaints, as one bar. `fill` is how much of its track it takes. */
export const balance = ({ praise, complaints }, fill = 1) =>
  el(
    "div.balance",
    { "aria-hidden": true, "--fill": fill },
    el("span.up", { "--part": praise }),
    el("span.down", { "--part": complaints }),
  );

export function needsNote(needs) {
  if (!needs) return null;
  const taken = needs.matched.map(({ phrase, name }) =>
    el("li.chip", el("q", phrase), " taken as ", el("b", name)),
  );
  const missed = needs.unmatched.map((phrase) =>
    el("li.chip.missed", el("q", phrase), " matches no aspect"),
  );
  const caveat = needs.in_score
    ? needs.order === "needs" && "Needs count for more in the order than in the score."
    : needs.matched.length > 0 && "In these reviews, needs set the order but do not move the score.";
  return el(
    "div.needs",
    el("ul.chips", taken, missed),
    caveat && el("p.quiet", caveat),
  );
}

export const offsetOf = (parameters) => Math.max(0, parseInt(parameters.get("offset"), 10) || 0);

/** Views ask for one more than they show, to learn whether there is a next page. */
export function pager(view, parameters, offset, more) {
  const page = (from, words) => link(view, { ...parameters, offset: Math.max(0, from) }, words);
  return el(
    "div.pager",
    offset > 0 && page(offset - PAGE_SIZE, "← Previous"),
    more && page(offset + PAGE_SIZE, "Next →"),
  );
}
