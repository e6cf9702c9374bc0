// Finding an item, and all that is known of one.
import { ask, askProfile, orProblem, Problem } from "./api.js";
import { el, go, link } from "./dom.js";
import { capital, counted, facts, nameOf, signed, votes } from "./format.js";
import * as insights from "./insights.js";
import * as parts from "./parts.js";

const SIMILAR_ITEMS = 4;

const record = (item) =>
  facts(item.item_name && item.item, counted(item.reviews, "review"), item.reviews > 0 && `rated ${item.rating.toFixed(1)}`);

export async function itemsView(parameters) {
  const q = parameters.get("q");
  const offset = parts.offsetOf(parameters);
  const found = await ask("items", { q, offset, n: parts.PAGE_SIZE + 1 });
  const shown = found.slice(0, parts.PAGE_SIZE);
  const row = (item) =>
    el("li.row", link("item", { id: item.item }, nameOf(item)), el("span.detail", record(item)));
  const search = parts.form(
    (asked) => go("items", asked),
    parts.field("Name or id", el("input", { id: "q", name: "q", type: "search", value: q })),
    el("button", { id: "search" }, "Search"),
  );
  return {
    content: [
      parts.heading("Items", "The most reviewed come first."),
      el("div.panel", search),
      shown.length ? el("ul.panel.entries", shown.map(row)) : el("p.quiet", "No item matches."),
      parts.pager("items", { q }, offset, found.length > shown.length),
    ],
    status: `${counted(shown.length, "item")} shown.`,
  };
}

const voteCount = ({ praise, complaints }) => praise + complaints;

function standing(aspect, mostVotes) {
  const said = aspect.tone === "fault" ? aspect.faulted : aspect.praised;
  const gain = aspect.if_fixed >= 0.005 && `${signed(aspect.if_fixed)} if fixed`;
  return el(
    "li",
    el("div.row", el("span.label", capital(aspect.name)), el("span.detail", facts(votes(aspect), gain))),
    parts.balance(aspect, voteCount(aspect) / mostVotes),
    aspect.tone && parts.quote(said?.quote),
  );
}

/** How the model sets it beside other items. */
function standings(item) {
  const aspects = item.aspects.filter(({ citable }) => citable).sort((a, b) => voteCount(b) - voteCount(a));
  const entry = (aspect) => standing(aspect, voteCount(aspects[0]) || 1);
  const list = (title, tone, otherwise) => {
    const entries = aspects.filter((aspect) => aspect.tone === tone).map(entry);
    return parts.panel(title, entries.length ? parts.folded(entries, 4) : el("p.quiet", otherwise));
  };
  return el(
    "div.halves",
    list("Strengths in its score", "praise", "No aspect clearly raises its score."),
    list("Faults in its score", "fault", "No aspect clearly lowers its score."),
  );
}

function traitsPanel({ item, traits }) {
  const entry = ({ trait, reviews, tone, quote }) =>
    el(
      `li.trait.${parts.TINTS[tone] ?? "plain"}`,
      el(
        "div.row",
        el("span.label", link("reviews", { item, kind: "trait", topic: trait.replace(/^lack of /, "") }, capital(trait))),
        el("span.detail", facts(parts.VERDICTS[tone], counted(reviews, "review"))),
      ),
      parts.quote(quote),
    );
  return traits?.length > 0 && parts.panel("What sets it apart", el("ul.entries.grid", traits.map(entry)));
}

function similarPanel(answers) {
  const entry = (answer) =>
    el("li", el("span.label", link("item", { id: answer.item }, nameOf(answer))), el("span.detail", answer.caption ?? answer.text));
  return answers.length > 0 && parts.panel("Similar items", el("ul.entries.grid", answers.map(entry)));
}

export async function itemView(parameters) {
  const id = parameters.get("id");
  const scope = { item: id, ...insights.periodOf(parameters) };
  const [item, answer, similar] = await Promise.all([
    askProfile("items", id),
    orProblem(ask("insights", { ...scope, n: insights.TOPICS_ASKED })),
    orProblem(ask("similar", { item: id, n: SIMILAR_ITEMS })),
  ]);
  const failed = answer instanceof Problem;
  const explanation = link("explain", { item: item.item }, "its score, explained");
  const period = parts.form((typed) => go("item", { id, ...typed }), insights.periodFields(scope), el("button", { id: "show" }, "Show"));
  const dated = failed || answer.first || scope.since || scope.until;
  return {
    content: [
      el(
        "div.row",
        parts.heading(nameOf(item), failed ? record(item) : insights.extent(answer, scope), " · ", explanation),
        insights.downloads(scope),
      ),
      failed ? parts.alert(answer) : [insights.findings(answer), insights.trendPanel(answer, scope), insights.changesPanel(answer)],
      dated && el("div.panel", period),
      !failed && insights.topicsPanels(answer, scope),
      traitsPanel(item),
      standings(item),
      similarPanel(similar),
    ],
    status: answer.headlines?.[0],
  };
}
