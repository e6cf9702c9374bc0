// The parts of an answer of /v1/insights, for the overview and for an item.
// A `scope` is the parameters that chose the reviews, so each count can lead to its own.
import { ask } from "./api.js";
import { el, href, link } from "./dom.js";
import { counted, direction, nameOf, number, percent, signed } from "./format.js";
import { alert, field, folded, panel, quote, TINTS } from "./parts.js";
import { sortableTable } from "./table.js";
import { ratingChart, shareChart } from "./trend.js";

export const TOPICS_ASKED = 30;
const QUOTES_SHOWN = 2;

export const periodOf = (parameters) => ({ since: parameters.get("since"), until: parameters.get("until") });

export function periodFields({ since, until }) {
  const box = (name, value) =>
    el("input", { id: name, name, value, placeholder: "YYYY-MM", pattern: String.raw`\d{4}(-\d\d?){0,2}` });
  return [field("Since", box("since", since)), field("Until", box("until", until))];
}

export const extent = (answer, scope) => [
  link("reviews", scope, answer.extent),
  answer.bad_reviews > 0 && [" · ", link("reviews", { ...scope, tone: "complaint" }, counted(answer.bad_reviews, "bad review"))],
];

export const findings = ({ headlines, notes }) => [
  notes.map((note) => el("p.note", note)),
  headlines.length > 0 && panel("In short", el("ul.headlines", headlines.map((text) => el("li.sentence", text)))),
];

export function downloads(parameters) {
  const save = (format) => async ({ target }) => {
    try {
      const { media_type: type, base64 } = await ask("insights/report", { ...parameters, format });
      const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      const url = URL.createObjectURL(new Blob([bytes], { type }));
      el("a", { href: url, download: `insights.${format}` }).click();
      URL.revokeObjectURL(url);
    } catch (problem) {
      target.parentNode.after(alert(problem));
    }
  };
  return el(
    "div.actions",
    el("button.link", { type: "button", onclick: save("html") }, "Save as a report"),
    el("button.link", { type: "button", onclick: save("xlsx") }, "Save the tables"),
  );
}

export function trendPanel({ trend, changes, item }, scope) {
  const reviewsHref = (period) => href("reviews", { ...scope, ...period });
  return trend.length > 1 && panel("The rating over time", ratingChart(trend, item ? changes : [], reviewsHref));
}

function changeEntry(change, named) {
  const { item, before, after, date, shifts } = change;
  const period = { item, since: date, until: change.to };
  const shift = ({ topic, kind, tone, came, reviews_before: earlier, reviews_after: later }) => {
    const dayBefore = new Date(Date.parse(date) - 1).toISOString().slice(0, 10);
    const when = came ? period : { item, since: change.from, until: dayBefore };
    const words = `${topic}: ${came ? `${number(later)} since` : `${number(earlier)} before`}`;
    return el("li", el(`a.chip.${TINTS[tone] ?? "plain"}`, { href: href("reviews", { ...when, topic, kind, tone }) }, words));
  };
  const colour = change.kind === "rating" ? direction(after - before) : "neutral";
  return el(
    "li.change",
    el(`span.move.${colour}`, `${before.toFixed(1)} → ${after.toFixed(1)}`),
    el(
      "div.body",
      el("p", named && [el("b", link("item", { id: item }, nameOf(change))), el("br")], change.text),
      el(
        "ul.chips",
        el("li", el("a.chip", { href: href("reviews", period) }, `${counted(change.reviews_after, "review")} since`)),
        shifts.map(shift),
      ),
    ),
  );
}

export function changesPanel({ changes, trend, item }) {
  const entries = changes.map((change) => changeEntry(change, !item));
  const content = entries.length ? folded(entries, 4) : el("p.quiet", "No change stands out from chance.");
  return trend.length > 0 && panel("What changed", content);
}

function topicWords({ topic, kind, phrases, quotes }) {
  return [
    el("span.label.topic", { dir: "auto" }, topic),
    kind === "aspect" && el("a.edit", { href: href("aspects", { edit: topic }), "aria-label": `Edit ${topic}` }, "edit"),
    el("span.detail", phrases.filter((phrase) => !topic.includes(phrase)).join(", ")),
    quotes.slice(0, QUOTES_SHOWN).map((words) => quote(words)),
  ];
}

function topicsPanel(title, tone, topics, trend, scope) {
  const most = Math.max(...topics.map(({ reviews }) => reviews));
  const count = ({ topic, kind, reviews, share }) => [
    el("b", link("reviews", { ...scope, topic, kind, tone }, number(reviews))),
    el("span.quiet", ` (${percent(share)})`),
    el("div.balance", { "--fill": reviews / most }, el("span", { "--part": 1 })),
  ];
  const stars = ({ stars: effect, interval }) => [
    el("b", signed(effect)),
    interval && el("span.detail", interval.map(signed).join(" to ")),
  ];
  const columns = [
    { title: "Topic", cell: topicWords, key: ({ topic }) => topic },
    { title: "Reviews", cell: count, key: ({ reviews }) => reviews, descending: true },
    { title: "Stars", cell: stars, key: (topic) => topic.stars, descending: tone === "praise" },
    trend.length > 1 && { title: "Over time", kind: "minor", cell: (topic) => shareChart(trend, topic) },
  ];
  const table = sortableTable(columns.filter(Boolean), topics, { kind: "topics", most: 6 });
  return topics.length > 0 && el(`section.panel.${tone === "praise" ? "up" : "down"}`, el("h2", title), table);
}

export const topicsPanels = ({ complaints, praise, trend }, scope) => [
  topicsPanel("What people complain about", "complaint", complaints, trend, scope),
  topicsPanel("What people praise", "praise", praise, trend, scope),
  complaints.length + praise.length > 0 &&
    el("p.detail", "“Stars” is how far the rating lies from what it is without those reviews, with its 95% interval. It describes, and proves no cause."),
];
