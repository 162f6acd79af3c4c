// Everything that the reader chooses lives in the URL, so that any view can be shared.
import { edition } from "./edition.js";

const query = new URLSearchParams(location.search);

/** @type {(() => void)[]} */
const listeners = [];

/** @param {string} name */
export const get = (name) => query.get(name);

/** @param {string} name */
export const list = (name) => (query.get(name) ?? "").split(",").filter(Boolean);

/** The query string, with lists left readable. */
export const search = (of = query) => (of.size ? `?${of.toString().replaceAll("%2C", ",")}` : "");

/** @param {Record<string, string | null>} changes null removes a name */
export function set(changes, hash = location.hash) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  history.replaceState(null, "", location.pathname + search() + hash);
  for (const listener of listeners) listener();
}

/**
 * Calls a function now and after each change.
 * @param {() => void} listener
 */
export function follow(listener) {
  listeners.push(listener);
  listener();
}

/**
 * The models that the URL names, by slug or id, in its order; or null if it names none that the site has.
 * An empty list is a choice of none.
 */
export function selection() {
  if (get("models") === "all") return edition.models;
  const named = list("models").flatMap((name) =>
    edition.models.filter((model) => model.slug === name || model.id === name),
  );
  return named.length || get("models") === "" ? [...new Set(named)] : null;
}

/** @param {Model[]} models */
export const slugs = (models) => models.map((model) => model.slug).join(",");
