// A table that sorts by any column whose heading is pressed.
import { el } from "./dom.js";

const collator = new Intl.Collator("en", { numeric: true });
const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : a - b);

/** A column is {title, cell, key, kind, descending}. `cell` gives a row's content, `key` what it is
 *  sorted by, and `kind` a class. The first column heads its row. Only `most` rows show at first. */
export function sortableTable(columns, rows, { kind = "plain", most = 10 } = {}) {
  const body = el("tbody");
  const state = { rows, most };
  const cellOf = (row) => (column, index) => {
    const properties = { class: column.kind, scope: index === 0 && "row", ...column.properties?.(row) };
    return el(index ? "td" : "th", properties, column.cell(row));
  };
  const more = el("button.link", { type: "button", onclick: () => draw({ most: Infinity }) }, `Show all ${rows.length}`);

  function draw(change) {
    Object.assign(state, change);
    body.replaceChildren(...state.rows.slice(0, state.most).map((row) => el("tr", columns.map(cellOf(row)))));
    more.hidden = state.most >= rows.length;
  }

  function sortBy(column, heading) {
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : column.descending;
    for (const other of heading.parentNode.children) other.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    draw({ rows: rows.toSorted((a, b) => (descending ? -1 : 1) * compare(column.key(a), column.key(b))) });
  }

  function headingOf(column) {
    const onclick = ({ target }) => sortBy(column, target.closest("th"));
    const title = column.key ? el("button.link", { type: "button", onclick }, column.title) : column.title;
    return el("th", { scope: "col", class: column.kind }, title);
  }

  draw();
  const table = el(`table.list.${kind}`, el("thead", el("tr", columns.map(headingOf))), body);
  return [el("div.wide", table), more];
}
