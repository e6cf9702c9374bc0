// One explanation: its sentence, the waterfall behind it, and ways to question it.
import { ask, orProblem, Problem } from "./api.js";
import { choiceWaterfall } from "./choice.js";
import { comparison, comparisonForm } from "./comparison.js";
import { el, link } from "./dom.js";
import { capital, counted, facts, LINKS, nameOf, percent, votes } from "./format.js";
import { alert, heading, needsNote, panel, quote, scoreBadge } from "./parts.js";
import { waterfall } from "./waterfall.js";
import { whatIfForm, whatIfNote } from "./what-if.js";

const BASES = {
  personal: "Personal: this user’s own interests move the score.",
  item: "These reasons weigh the same for anyone.",
  overall: "No aspect carries weight here: the score rests on ratings alone.",
};

function evidenceOf({ item, user, link: tie, supposed }) {
  const reviewed = item.praise + item.complaints > 0;
  return [
    el("span.detail", facts(supposed && "supposed", reviewed && votes(item), LINKS[tie])),
    quote(item.quote, "A reviewer"),
    quote(user.quote, "This user once wrote"),
  ];
}

function scoreWaterfall(answer) {
  const { overall, method, sentiment } = answer;
  const reasons = answer.reasons.map((reason) => ({
    label: capital(reason.name),
    value: reason.contribution,
    detail: evidenceOf(reason),
  }));
  const steps = [
    overall.user && { label: "How this user rates", value: overall.user },
    overall.item && { label: "The item overall", value: overall.item },
    ...reasons,
    answer.rest && { label: "Other aspects", value: answer.rest },
  ];
  const goal = method === "paper" ? `Margin for “${sentiment}”` : "Predicted rating";
  return waterfall({ label: "Baseline", value: answer.baseline }, steps.filter(Boolean), {
    label: goal,
    value: answer.score,
  });
}

const choicePanel = (choice) =>
  panel(
    "Why it is in the list",
    choiceWaterfall(choice, { label: "A typical item", value: 0 }, { label: "Choice score", value: choice.score }),
  );

function alsoSaid(evidence) {
  if (evidence.length === 0) return null;
  const entry = (said) => el("li", el("span.label", capital(said.name)), evidenceOf(said));
  return panel(
    "What reviewers say",
    el("p.quiet", "True of the reviews, but not a reason for this score."),
    el("ul.entries", evidence.map(entry)),
  );
}

function chances(probabilities) {
  const entries = Object.entries(probabilities);
  return panel(
    "Chances",
    el(
      "div.balance",
      { "aria-hidden": true },
      entries.map(([name, chance]) => el(`span.${name}`, { "--part": 100 * chance })),
    ),
    el("ul.legend", entries.map(([name, chance]) => el(`li.${name}`, el("b", percent(chance)), name))),
  );
}

function title(answer) {
  const { user, item, known, reviews } = answer;
  const who = known.user ? link("user", { id: user }, user) : (user ?? "a stranger");
  const record = known.item
    ? link("item", { id: item }, counted(reviews.item, "review"))
    : "No reviews yet";
  const newcomer = user && !known.user && ", who has no reviews";
  return heading(nameOf(answer), record, " · explained for ", who, newcomer);
}

const verdict = (answer) =>
  el(
    "div.panel.verdict",
    el(
      "div.body",
      answer.caption && el("p.caption", answer.caption),
      el("p.sentence", answer.text),
      !answer.choice && el("p.quiet", BASES[answer.basis]),
    ),
    scoreBadge(answer),
  );

export async function explanationView(parameters) {
  const [user, item, needs, versus, order] = ["user", "item", "needs", "versus", "order"].map((name) =>
    parameters.get(name),
  );
  const history = parameters.getAll("history");
  const pair = { user, item, needs, history, order };
  const changes = parameters.getAll("what_if");
  const [aspects, plain, supposed, compared] = await Promise.all([
    ask("aspects"),
    ask("explain", pair),
    changes.length > 0 && orProblem(ask("what-if", { user, item, needs, what_if: changes })),
    versus && orProblem(ask("compare", { ...pair, versus })),
  ]);
  const answer = supposed.what_if ? supposed : plain;
  const rated = answer.known.ratings !== false;
  const findings = [
    compared?.versus && comparison(compared, pair),
    answer.choice && choicePanel(answer.choice),
    rated && panel("From baseline to score", scoreWaterfall(answer)),
    alsoSaid(answer.evidence),
  ];
  const tools = [
    rated && chances(answer.probabilities),
    rated && panel("What if", whatIfForm(pair, changes, plain, aspects), supposed instanceof Problem && alert(supposed)),
    panel("Why not another", comparisonForm(pair, versus), compared instanceof Problem && alert(compared)),
  ];
  return {
    content: [
      el("p.back", link("", { user, needs, history }, "← Recommendations")),
      title(answer),
      needsNote(answer.needs),
      answer.what_if && whatIfNote(answer, pair),
      verdict(answer),
      el("div.columns", el("div.stack", findings), el("aside.stack", tools)),
    ],
    status: compared?.versus?.text ?? `Score ${answer.score.toFixed(2)}. ${answer.text}`,
  };
}
