// The owner's view of the whole shop or of a part of it, with the worst first.
import { ask, orProblem, Problem } from "./api.js";
import { el, go, link } from "./dom.js";
import { monthName, monthOf, nameOf, number, percent } from "./format.js";
import * as insights from "./insights.js";
import { alert, conditionsOf, field, filterField, form, heading, panel } from "./parts.js";
import { sortableTable } from "./table.js";

function scopeForm(scope, by, attributes) {
  const option = (name) => el("option", { value: name, selected: name === by }, name || "Nothing");
  const names = [...new Set(["", ...attributes, by ?? ""])];
  return el(
    "div.panel",
    form(
      (asked) => go("overview", { ...asked, filter: conditionsOf(asked.filter) }),
      (attributes.length > 0 || scope.filter.length > 0) && filterField(scope.filter, attributes[0]),
      names.length > 1 && field("Compare by", el("select", { id: "by", name: "by" }, names.map(option))),
      insights.periodFields(scope),
      el("button", { id: "show" }, "Show"),
    ),
  );
}

/** The columns that items and groups share. `scopeOf` gives a row's reviews, or null. */
function recordColumns(scopeOf, complaintOf) {
  const reviews = (row, more, ...words) => (scopeOf(row) ? link("reviews", { ...scopeOf(row), ...more }, words) : words);
  const rating = (row) => [
    el("b", (row.lately ?? row).rating.toFixed(1)),
    row.lately && el("span.detail", `since ${monthName(monthOf(row.lately.since), "short")}; ${row.rating.toFixed(1)} overall`),
  ];
  const complaint = (row) => {
    const { topic, kind, reviews: count } = complaintOf(row) ?? {};
    return topic && reviews(row, { topic, kind, tone: "complaint" }, `${topic} (${number(count)})`);
  };
  return [
    { title: "Reviews", cell: (row) => reviews(row, {}, number(row.reviews)), key: (row) => row.reviews, descending: true },
    { title: "Rating", cell: rating, key: (row) => (row.lately ?? row).rating },
    { title: "Main complaint", kind: "words", cell: complaint, key: (row) => complaintOf(row)?.topic ?? "" },
  ];
}

function itemsPanel({ items }, scope) {
  const { since, until } = scope;
  const columns = [
    { title: "Item", cell: (row) => link("item", { id: row.item, since, until }, nameOf(row)), key: nameOf },
    ...recordColumns(({ item }) => ({ ...scope, item }), (row) => row.complaint),
  ];
  return items.length > 0 && panel("The lowest rated now", sortableTable(columns, items));
}

function groupsPanel({ groups, by }, scope) {
  if (!groups?.length) return null;
  // Several "=" on one attribute would widen the choice.
  const others = scope.filter.filter((condition) => condition.split("=")[0].trim().toLowerCase() !== by.toLowerCase());
  const scopeOf = ({ value }) => value && { ...scope, filter: [...others, `${by}=${value}`] };
  const name = (group) => (group.value ? link("overview", scopeOf(group), group.value) : "(not given)");
  const shareColumn = ({ topic, kind }, index) => {
    const key = (group) => group.compared[index].share;
    const cell = (group) =>
      group.value ? link("reviews", { ...scopeOf(group), topic, kind, tone: "complaint" }, percent(key(group))) : percent(key(group));
    return { title: topic, kind: "heat", cell, key, descending: true, properties: (group) => ({ "--share": key(group) }) };
  };
  const columns = [
    { title: by, cell: name, key: ({ value }) => value ?? "" },
    ...recordColumns(scopeOf, (group) => group.complaints[0]),
    ...groups[0].compared.map(shareColumn),
  ];
  return el(
    "section.panel.down",
    el("h2", `By ${by}`),
    el("p.detail", "The share of each group’s reviews that make each complaint."),
    sortableTable(columns, groups),
  );
}

export async function overviewView(parameters) {
  const scope = { filter: parameters.getAll("filter"), ...insights.periodOf(parameters) };
  const by = parameters.get("by");
  const answer = await orProblem(ask("insights", { ...scope, by, n: insights.TOPICS_ASKED }));
  if (answer instanceof Problem) return { content: [heading("Overview"), scopeForm(scope, by, []), alert(answer)] };
  return {
    content: [
      el("div.row", heading(answer.title, insights.extent(answer, scope)), insights.downloads({ ...scope, by })),
      scopeForm(scope, by, answer.attributes),
      insights.findings(answer),
      groupsPanel(answer, scope),
      itemsPanel(answer, scope),
      insights.changesPanel(answer),
      insights.trendPanel(answer, scope),
      insights.topicsPanels(answer, scope),
    ],
    status: answer.headlines[0],
  };
}
