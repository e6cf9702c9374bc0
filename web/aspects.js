// What the reviews talk about, and the owner's corrections of it.
import { ask, send } from "./api.js";
import { el, link, refresh } from "./dom.js";
import { capital, counted } from "./format.js";
import { alert, field, form, heading, panel } from "./parts.js";

/** Makes the change and shows the view again, or says in `place` why not. */
async function change(place, request) {
  place.querySelector(".alert")?.remove();
  await request.then(() => refresh("aspects"), (problem) => place.append(alert(problem)));
}

function editor({ name, citable, side }, aspects, open) {
  const place = el("div.editor");
  const correct = (action) => (fields) => change(place, send("POST", "corrections", { action, aspect: name, ...fields }));
  const others = aspects.filter((other) => other.name !== name && other.side === side && other.citable);
  const choice = (other) => el("option", { value: other.name }, other.name);
  const fill = () => {
    if (place.firstChild) return;
    const newName = el("input", { name: "to", value: name, required: true, maxlength: 60 });
    place.append(
      form(correct("rename"), field("New name", newName), el("button", "Rename")),
      form(correct("merge"), field("Merge into", el("select", { name: "to", required: true }, others.map(choice))), el("button", "Merge")),
      form(correct(citable ? "hide" : "show"), el("button", citable ? "Hide" : "Show")),
    );
  };
  return el("details", { open, ontoggle: fill }, el("summary", "Rename, merge or hide"), place);
}

function correctionsPanel(corrections) {
  const list = el("ul.entries");
  const entry = ({ number, action, aspect, to, applied }) => {
    const merge = action === "merge";
    const pending = merge ? "counts in the overview now, and in scores from the next fit" : "matches no aspect now";
    const onclick = () => change(list, send("DELETE", `corrections/${number}`));
    return el(
      "li.row",
      el("span", `${capital(action)} “${aspect}”`, to && ` ${merge ? "into" : "to"} “${to}” `, !applied && el("span.detail", pending)),
      el("button.link", { type: "button", onclick }, "Undo"),
    );
  };
  list.append(...corrections.map(entry));
  return corrections.length > 0 && panel("Your corrections", list);
}

export async function aspectsView(parameters) {
  const [aspects, corrections] = await Promise.all([ask("aspects"), ask("corrections")]);
  aspects.sort((a, b) => b.mentions - a.mentions);
  const edited = aspects.find(({ name }) => name === parameters.get("edit"));
  const entry = (aspect) => {
    const { name, mentions, phrases, citable } = aspect;
    const count = counted(mentions, "mention");
    return el(
      "li.aspect",
      el(
        "div.row",
        el("span.label", citable ? link("", { needs: name }, capital(name)) : capital(name)),
        el("span.detail", count, citable && [" · ", link("reviews", { topic: name, kind: "aspect" }, "reviews")]),
      ),
      el("div.balance", { "--fill": mentions / aspects[0].mentions }, el("span", { "--part": 1 })),
      el("span.detail", phrases.join(", ")),
      editor(aspect, aspects, aspect === edited),
    );
  };
  const list = (title, wanted) => {
    const entries = aspects.filter(wanted).map(entry);
    return entries.length > 0 && panel(title, el("ul.entries.grid", entries));
  };
  return {
    content: [
      heading("Aspects", "What reviewers judge. Choose one to see the items that do it best."),
      list("To edit", (aspect) => aspect === edited),
      correctionsPanel(corrections),
      list("Can be reasons", (aspect) => aspect.citable && aspect !== edited),
      list("Never given as reasons", (aspect) => !aspect.citable && aspect !== edited),
    ],
  };
}
