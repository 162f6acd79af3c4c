// Builds elements from nodes and text, so that no name can become markup.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | undefined | ((event: Event) => void)>} attributes a function is a listener
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (typeof value === "string") element.setAttribute(name, value);
    else if (value) element.setAttribute(name, "");
  }
  return fill(element, ...children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * Replaces an element's children, leaving out those that are false or undefined.
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return element;
}

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement[]} */
export const all = (selector, within = document) => [
  .../** @type {NodeListOf<HTMLElement>} */ (within.querySelectorAll(selector)),
];

/** @param {string} selector @param {ParentNode} within @returns {HTMLElement | undefined} */
export const find = (selector, within = document) => all(selector, within)[0];

/** @param {string} label @param {() => void} click */
export const button = (label, click, className = "quiet") =>
  h("button", { type: "button", class: className, click }, label);

/** Keeps a name's direction apart from that of the text around it. @param {string | undefined} name */
export const bdi = (name) => h("bdi", {}, name);

/** @param {string} text */
export const note = (text) => h("p", { class: "note" }, text);

/** Stands where something is missing, and says why. @param {string} text */
export const aside = (text) => h("p", { class: "aside" }, text);

/** @param {Choice[]} choices @param {string | null} [chosen] if it is none of them, the first is shown */
export const options = (choices, chosen) =>
  choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label));

/** @param {Choice[]} choices @param {(value: string) => void} choose @param {string | null} [chosen] */
export function select(choices, choose, chosen) {
  const element = h("select", {}, ...options(choices, chosen));
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/**
 * Makes a table whose first row and first column are headings.
 * @param {Child[]} head
 * @param {Child[][]} body
 * @param {string} [className]
 */
export function table(head, body, className) {
  const rows = body.map(([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((cell) => h("td", {}, cell))),
  );
  const headings = head.map((name) => h("th", { scope: "col" }, name));
  return h("table", { class: className }, h("thead", {}, h("tr", {}, ...headings)), h("tbody", {}, ...rows));
}
