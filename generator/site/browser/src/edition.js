// The page's language and models: the browser's side of the locale and glossary packages.
import { find, h } from "./dom.js";

export let edition = window.pbench.edition;

/** The way from this page up to the language's folder. */
export const home = document.documentElement.dataset.home ?? "";

const byId = () => new Map(edition.models.map((model) => [model.id, model]));
let modelsById = byId();

/** Takes up the edition that a later script brought, such as a release's. */
export function adoptEdition() {
  edition = window.pbench.edition;
  modelsById = byId();
}

/** @param {string} id */
export const modelOf = (id) => /** @type {Model} */ (modelsById.get(id));

/** @param {string} pattern @param {Record<string, string | number>} values */
const filled = (pattern, values) =>
  pattern.replace(/\{(\w+)\}/g, (_, name) => (typeof values[name] === "number" ? write(values[name]) : values[name]));

/** @param {string} id @param {Record<string, string | number>} values */
export const t = (id, values = {}) => filled(edition.messages[id], values);

const rightToLeftScript = /[\u0590-\u08ff]/;

/**
 * Readies text for an SVG, which runs from left to right. The right-to-left mark comes first because Chromium places
 * a text's first character apart from the rest, which would tear a leading digit from its number.
 * @param {string} text
 */
export function forSVG(text) {
  if (rightToLeftScript.test(text)) return `\u2067\u200f${text}\u2069`;
  // ECharts caches widths in a plain object, where a bare __proto__ would change every object on the page.
  return text in Object.prototype ? `\u2066${text}\u2069` : text;
}

/**
 * Keeps a name's letters and brackets in their own order inside other text.
 * @param {string} text
 */
export const isolate = (text) => (edition.rightToLeft || rightToLeftScript.test(text) ? `\u2068${text}\u2069` : text);

const decimals = [0, 1, 2, 3, 4].map(
  (places) =>
    new Intl.NumberFormat(edition.tag, {
      minimumFractionDigits: places,
      maximumFractionDigits: places,
      useGrouping: false,
    }),
);

/**
 * Writes a number as the generator does.
 * @param {number} value
 * @param {Format} format
 * @returns {string}
 */
export function write(value, { places = 0, signed = false, percent = false } = {}) {
  if (Number.isNaN(value)) return "–";
  if (percent) return filled(edition.formats.percent, { value: write(100 * value, { places, signed }) });
  const size = Math.round(Math.abs(value) * 10 ** places) / 10 ** places;
  const digits = decimals[places].format(size);
  if (size === 0 || (value > 0 && !signed)) return digits;
  const text = (value < 0 ? "−" : "+") + digits;
  return edition.rightToLeft ? `\u2066${text}\u2069` : text;
}

/** @param {string} from @param {string} to */
export const range = (from, to) =>
  from === to ? from : filled(edition.formats[/[−+]/.test(from + to) ? "signed_range" : "range"], { from, to });

/** @param {string} name @param {string} path from the language's folder */
export const link = (name, path) => h("a", { href: home + path }, h("bdi", {}, name));

/** @param {Model} model */
export const modelPath = (model) => `models/${model.slug}.html`;

/**
 * A model's name, as a link with its creator's colour.
 * @param {Model} model
 */
export const modelLink = (model) => h("span", { class: `model c${model.colour}` }, link(model.name, modelPath(model)));

// Data that comes later must be of the same build as the page.
const version =
  find('script[src*="edition.js"]')
    ?.getAttribute("src")
    ?.replace(/^[^?]*/, "") ?? "";

/**
 * Runs a script of data, since browsers fetch nothing from file://.
 * @param {string} path from the language's folder
 */
export const run = (path) =>
  new Promise((load, error) => document.head.append(h("script", { src: home + path + version, load, error })));

/**
 * Loads a file of the site's data folder, once.
 * @param {string} key
 */
export async function load(key) {
  if (!(key in window.pbench)) await run(`../data/${key}.js`);
  return window.pbench[key];
}
