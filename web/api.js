// Asks the server. Paths are relative, so the page also works under a proxy's prefix.
import { query } from "./dom.js";

export class Problem extends Error {
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

// The key lasts until the tab closes.
export const rememberKey = (key) => sessionStorage.setItem("key", key);
export const rememberedKey = () => sessionStorage.getItem("key");

export async function send(method, path, body) {
  const key = rememberedKey();
  const headers = {
    ...(key && { Authorization: `Bearer ${key}` }),
    ...(body && { "Content-Type": "application/json" }),
  };
  const response = await fetch(`v1/${path}`, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Problem(0, "the server does not answer");
  });
  if (response.ok) return response.json();
  const problem = await response.json().catch(() => ({ detail: response.statusText }));
  throw new Problem(response.status, problem.detail);
}

export const ask = (path, parameters) => send("GET", `${path}${query(parameters)}`);

export const askProfile = (kind, id) => ask(`${kind}/${encodeURIComponent(id)}`);

/** For a view that is still worth showing if the server rejects part of what was typed. */
export const orProblem = (answer) =>
  answer.catch((problem) => {
    if (problem.status === 400 || problem.status === 404) return problem;
    throw problem;
  });
