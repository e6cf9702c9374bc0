// The reviews behind a count, in full, with the passage marked.
import { ask, orProblem, Problem } from "./api.js";
import { el, go, href, link } from "./dom.js";
import { counted, facts, nameOf } from "./format.js";
import { periodFields, periodOf } from "./insights.js";
import * as parts from "./parts.js";

const TONES = { "": "Any", complaint: "Complaint", praise: "Praise" };

/** Offsets count characters, where a string's own count half an emoji. */
function marked({ text, passages }) {
  const characters = [...text];
  const between = (from, to) => characters.slice(from, to).join("");
  const pieces = passages.map((passage, index) => [
    between(passages[index - 1]?.end ?? 0, passage.start),
    el(`mark.${parts.TINTS[passage.tone] ?? "neutral"}`, passage.text),
  ]);
  return [pieces, between(passages.at(-1)?.end ?? 0)];
}

function card(review) {
  const { rating, date, user, item, attributes } = review;
  const colour = rating >= 3.5 ? "up" : rating <= 2.5 ? "down" : "neutral";
  const details = Object.entries(attributes).map(([name, value]) => `${name}: ${value}`);
  return el(
    "li.panel.review",
    el(
      "div.row",
      el("span", el(`span.move.${colour}`, `${Number(rating.toFixed(1))} ★`), " ", link("item", { id: item }, nameOf(review))),
      el("span.detail", facts(date ?? "No date", user ?? "A guest")),
    ),
    review.text ? el("p.text", { dir: "auto" }, marked(review)) : el("p.quiet", "No text."),
    details.length > 0 && el("p.detail", facts(...details)),
  );
}

function searchForm(asked) {
  const option = ([value, words]) => el("option", { value, selected: value === asked.tone }, words);
  const without = (name, value) => {
    const rest = { ...asked, [name]: [asked[name]].flat().filter((one) => one !== value) };
    return el("li", el("a.chip", { href: href("reviews", rest) }, name === "filter" ? value : `${name}: ${value}`, " ×"));
  };
  const limits = ["item", "user", "filter"].map((name) =>
    [asked[name]].flat().filter(Boolean).map((value) => without(name, value)),
  );
  return el(
    "div.panel",
    parts.form(
      (typed) => go("reviews", { ...asked, ...typed, kind: typed.topic === asked.topic && asked.kind }),
      parts.field("Words", el("input", { id: "words", name: "search", type: "search", value: asked.search })),
      parts.field("Topic", el("input", { id: "topic", name: "topic", value: asked.topic })),
      parts.field("Tone", el("select", { id: "review-tone", name: "tone" }, Object.entries(TONES).map(option))),
      periodFields(asked),
      el("button", { id: "search" }, "Search"),
    ),
    el("ul.chips", { "aria-label": "Remove a limit" }, limits),
  );
}

export async function reviewsView(parameters) {
  const named = ["item", "user", "topic", "kind", "tone", "search"].map((name) => [name, parameters.get(name)]);
  const asked = { ...Object.fromEntries(named), filter: parameters.getAll("filter"), ...periodOf(parameters) };
  const offset = parts.offsetOf(parameters);
  const found = await orProblem(ask("reviews", { ...asked, offset, n: parts.PAGE_SIZE }));
  if (found instanceof Problem) return { content: [parts.heading("Reviews"), searchForm(asked), parts.alert(found)] };

  const total = found[0]?.total ?? 0;
  const status = total ? `${counted(total, "review")}, the latest first.` : "No review matches.";
  return {
    content: [
      parts.heading("Reviews", status),
      searchForm(asked),
      el("ol.cards", found.map(card)),
      parts.pager("reviews", asked, offset, offset + found.length < total),
    ],
    status,
  };
}
