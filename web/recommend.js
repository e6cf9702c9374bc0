// Pick a user, a history or needs, and see the best items with their sentences.
import { ask, askProfile, orProblem, Problem } from "./api.js";
import { choiceChips } from "./choice.js";
import { el, go, href, link } from "./dom.js";
import { counted, facts, nameOf, signed } from "./format.js";
import * as parts from "./parts.js";

const SUGGESTED_NEEDS = 6;

function historyChips(question, items) {
  const chip = (item) => {
    const history = question.history.filter((id) => id !== item.item);
    return el("li", el("a.chip", { href: href("", { ...question, history }) }, `chose ${nameOf(item)} ×`));
  };
  return el("ul.chips.history", { "aria-label": "Remove from the history" }, items.map(chip));
}

function questionForm(question, aspects, chosen) {
  const { user, needs, history, filter } = question;
  const submit = async (typed) =>
    go("", {
      user: typed.user,
      needs: typed.needs,
      history: [...new Set([...history, await parts.itemMeant(typed.chose)])],
      filter: parts.conditionsOf(typed.filter),
    });
  const commonest = aspects
    .filter((aspect) => aspect.citable)
    .sort((a, b) => b.mentions - a.mentions)
    .slice(0, SUGGESTED_NEEDS)
    .map((aspect) => aspect.name);
  const suggestion = (name) => {
    const wider = { ...question, needs: needs ? `${needs}, ${name}` : name };
    return el("li", el("a.chip", { href: href("", wider) }, `+ ${name}`));
  };
  const userBox = { id: "user", name: "user", value: user, placeholder: "A stranger" };
  const example = commonest.slice(0, 2).join(", ");
  const needsBox = { id: "needs", name: "needs", value: needs, placeholder: example, maxlength: 500 };
  return el(
    "div.panel.question",
    parts.form(
      submit,
      parts.field("User", parts.picker("users", userBox)),
      parts.field("Needs", el("input", needsBox)),
      parts.field("Has chosen", parts.picker("items", { id: "chose", name: "chose", placeholder: "Name or id" })),
      parts.filterField(filter),
      el("button", { id: "recommend" }, "Recommend"),
    ),
    historyChips(question, chosen),
    el(
      "ul.chips",
      { "aria-label": "Add a need" },
      commonest.filter((name) => !needs?.includes(name)).map(suggestion),
    ),
  );
}

function aspectChip({ name, tone, contribution }) {
  const colour = parts.TINTS[tone] ?? "plain";
  const weight = contribution === undefined ? parts.VERDICTS[tone] : signed(contribution);
  return el(`li.chip.${colour}`, name, " ", el("b", weight));
}

function card(answer, { user, needs, history }, rank) {
  const order = answer.choice && "choice";
  const { item, item_rating: rating, reviews } = answer;
  const record = facts(counted(reviews.item, "review"), rating && `rated ${rating.toFixed(1)}`);
  return el(
    "li.panel.card",
    el("span.rank", { "aria-hidden": true }, String(rank)),
    el(
      "div.body",
      el("h2", link("explain", { user, needs, history, order, item }, nameOf(answer)), el("small", record)),
      answer.caption && el("p.caption", answer.caption),
      el("p.sentence", answer.text),
      el("ul.chips", answer.choice ? choiceChips(answer.choice) : [...answer.reasons, ...answer.evidence].map(aspectChip)),
    ),
    parts.scoreBadge(answer),
  );
}

function audience({ user }, { known, reviews }) {
  if (!user) return null;
  if (!known.user) return el("p.quiet", el("b", user), " has no reviews, so counts as a stranger.");
  const profile = link("user", { id: user }, "what they care about");
  return el("p.quiet", el("b", user), ` wrote ${counted(reviews.user, "review")}: see `, profile, ".");
}

function results(answers, question, offset) {
  if (answers instanceof Problem) return parts.alert(answers);
  if (answers.length === 0) return el("p.quiet", "There is nothing more to recommend.");
  const shown = answers.slice(0, parts.PAGE_SIZE);
  return [
    audience(question, answers[0]),
    parts.needsNote(answers[0].needs),
    el("ol.cards", shown.map((answer, index) => card(answer, question, offset + index + 1))),
    parts.pager("", question, offset, answers.length > shown.length),
  ];
}

export async function recommendView(parameters) {
  const question = {
    user: parameters.get("user"),
    needs: parameters.get("needs"),
    history: parameters.getAll("history"),
    filter: parameters.getAll("filter"),
  };
  const offset = parts.offsetOf(parameters);
  const [aspects, answers, ...chosen] = await Promise.all([
    ask("aspects"),
    orProblem(ask("recommend", { ...question, offset, n: parts.PAGE_SIZE + 1 })),
    ...question.history.map((item) => askProfile("items", item).catch(() => ({ item }))),
  ]);
  return {
    content: [
      parts.heading("What to recommend, and why", "Pick a user or what a visitor has chosen, and say what matters."),
      questionForm(question, aspects, chosen),
      results(answers, question, offset),
    ],
    status: answers[0] && `First is ${nameOf(answers[0])}.`,
  };
}
