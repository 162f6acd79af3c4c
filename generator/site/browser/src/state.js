// Everything that the reader chooses lives in the address, so that any view can be shared.
import { edition } from "./edition.js";

/** @type {(() => void)[]} */
const listeners = [];

function notify() {
  for (const listener of listeners) listener();
}

// Back, Forward and links within the page all change the address.
addEventListener("popstate", notify);

/** @param {string} name */
export const get = (name) => new URLSearchParams(location.search).get(name);

/** @param {string} name */
export const list = (name) => (get(name) ?? "").split(",").filter(Boolean);

/** @typedef {Record<string, string | null>} Changes null removes a name */

/**
 * Gives a query string with some changes, and with its lists left readable.
 * @param {Changes} changes
 */
export function search(changes, base = "") {
  const query = new URLSearchParams(base);
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) query.delete(name);
    else query.set(name, value);
  }
  return query.size ? `?${query.toString().replaceAll("%2C", ",")}` : "";
}

/**
 * Changes the view. A change that sweeps away other choices should be undoable, by the browser's Back.
 * @param {Changes} changes
 */
export function set(changes, { hash = location.hash, undoable = false } = {}) {
  const address = location.pathname + search(changes, location.search) + hash;
  history[undoable ? "pushState" : "replaceState"](null, "", address);
  notify();
}

/**
 * Calls a function now and after each change.
 * @param {() => void} listener
 */
export function follow(listener) {
  listeners.push(listener);
  listener();
}

/** Those of the site's models that the address names, by slug or id, in its order; or null if it makes no choice. */
export function selection() {
  if (get("models") === null) return null;
  if (get("models") === "all") return edition.models;
  const named = list("models").flatMap((name) =>
    edition.models.filter((model) => [model.slug, model.id, ...(model.aliases ?? [])].includes(name)),
  );
  return [...new Set(named)];
}

/** @param {Model[]} models */
export const slugs = (models) => models.map((model) => model.slug).join(",");

/**
 * Adds to a link the choices that follow the reader from page to page, unless it makes its own.
 * @param {string} href
 */
export function carried(href) {
  const [, path, own, hash] = /** @type {string[]} */ (href.match(/^([^?#]*)([^#]*)(.*)$/s));
  // The models being compared are no filter for the rest of the site.
  const filters = get("models") !== "all" && selection()?.length && !document.querySelector("[data-compare]");
  const guess = path.includes("samples/") ? get("guess") : null;
  const choices = search({ models: filters ? get("models") : null, theme: get("theme"), guess });
  return path + search(Object.fromEntries(new URLSearchParams(own)), choices) + hash;
}
