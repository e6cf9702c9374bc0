// Shows the view that the URL names.
import { ask, Problem, rememberedKey, rememberKey } from "./api.js";
import { aspectsView } from "./aspects.js";
import { el, link } from "./dom.js";
import { explanationView } from "./explanation.js";
import { counted, facts } from "./format.js";
import { itemsView, itemView } from "./items.js";
import { overviewView } from "./overview.js";
import { alert, field, form, heading } from "./parts.js";
import { recommendView } from "./recommend.js";
import { reviewsView } from "./reviews.js";
import { userView } from "./user.js";

// A view turns the URL's parameters into {content} and, to be read aloud, perhaps a {status}.
const VIEWS = new Map([
  ["", { view: recommendView, tab: "#/" }],
  ["explain", { view: explanationView, tab: "#/" }],
  ["user", { view: userView, tab: "#/" }],
  ["items", { view: itemsView, tab: "#/items" }],
  ["item", { view: itemView, tab: "#/items" }],
  ["overview", { view: overviewView, tab: "#/overview" }],
  ["reviews", { view: reviewsView, tab: "#/reviews" }],
  ["aspects", { view: aspectsView, tab: "#/aspects" }],
]);

const main = document.querySelector("main");
let latest = 0;

function keyForm(problem) {
  const submit = ({ key }) => {
    rememberKey(key);
    show();
  };
  const box = el("input", { id: "key", name: "key", type: "password", pattern: "[ -~]+" });
  return [
    heading("This server needs its key", "It is the value of FIRE_API_KEY. This tab alone keeps it."),
    el("div.panel", form(submit, field("Key", box), el("button", "Unlock"))),
    rememberedKey() && alert(problem),
  ];
}

function troubleView(problem) {
  if (problem.status === 401) return { content: keyForm(problem) };
  const title = problem.status === 404 ? "Not found" : "That did not work";
  return { content: [heading(title), alert(problem), el("p", link("", {}, "Start again"))] };
}

async function build(name, parameters) {
  if (!VIEWS.has(name)) throw new Problem(404, "there is no such view");
  const [project, built] = await Promise.all([ask("project"), VIEWS.get(name).view(parameters)]);
  document.getElementById("project").textContent = facts(
    counted(project.reviews, "review"),
    counted(project.users, "user"),
    counted(project.items, "item"),
    `${project.method} method`,
  );
  return built;
}

// A control that is still there keeps the focus. Otherwise the reader starts from the heading.
function placeFocus(id) {
  const control = id && document.getElementById(id);
  if (control) return control.focus({ preventScroll: true });
  main.querySelector("h1").focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function show() {
  const turn = ++latest;
  const [, name, search] = (location.hash || "#/overview").match(/^#?\/?([^?]*)(.*)$/);
  main.ariaBusy = "true";
  const { content, status } = await build(name, new URLSearchParams(search)).catch(troubleView);
  if (turn !== latest) return;

  const focused = document.activeElement.id;
  main.replaceChildren(el("div.view", content));
  main.ariaBusy = "false";
  document.title = `${main.querySelector("h1").textContent} · FIRE`;
  document.getElementById("status").textContent = status ?? "";
  for (const tab of document.querySelectorAll("header nav a"))
    tab.ariaCurrent = tab.hash === VIEWS.get(name)?.tab ? "page" : null;
  placeFocus(focused);
}

addEventListener("hashchange", show);
show();
