// Builds the page. A string only ever becomes a text node, so no review can become markup.

const maker = (namespace) => (selector, ...rest) => {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  if (classes.length) element.classList.add(...classes);
  const properties = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...rest.flat(Infinity).filter(Boolean));
  return element;
};

/** el("p.note", {id: "x"}, "text", child). The properties may be left out; so may any child that
 *  is false or null. A name that starts with "--" is a CSS variable, and "onclick" a listener. */
export const el = maker("http://www.w3.org/1999/xhtml");
export const svg = maker("http://www.w3.org/2000/svg");

/** A query string. An array repeats its name, and what is empty is left out. */
export function query(parameters = {}) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value].flat().filter(Boolean).map((one) => [name, one]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

/** A view's URL. It is all in the fragment, which reaches no proxy's log. */
export const href = (view, parameters) => `#/${view}${query(parameters)}`;

export const link = (view, parameters, ...words) =>
  el("a", { href: href(view, parameters) }, words);

export function go(view, parameters) {
  location.hash = href(view, parameters);
}

/** Shows a view anew, even if it is the present one. */
export function refresh(view) {
  history.replaceState(null, "", href(view));
  dispatchEvent(new HashChangeEvent("hashchange"));
}
