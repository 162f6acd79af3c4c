// The model picker and the order of rows, which drive every figure and list on a page.
import { all, bdi, button, fill, h, options, select } from "./dom.js";
import { edition } from "./edition.js";
import { t } from "./locale.js";
import { sortableColumns } from "./rows.js";
import * as state from "./state.js";

/** @param {HTMLElement} bar @param {import("./figure.js").FigureView[]} views */
export function mountControls(bar, views) {
  const { element, summary, clearFilters } = picker();
  const reset = button(t("reset"), () => {
    clearFilters();
    state.set({ models: null, sort: null }, { undoable: true });
    summary.focus();
  });
  fill(bar, element, sorter(views), reset);
  state.follow(() => {
    const chosen = state.selection();
    reset.hidden = !chosen && !state.get("sort");
    const slugs = new Set((chosen ?? edition.models).map((model) => model.slug));
    for (const element of all("[data-model]")) element.hidden = !slugs.has(element.dataset.model ?? "");
  });
}

/** @param {Model[]} chosen */
const choose = (chosen) => state.set({ models: chosen.length === edition.models.length ? "all" : state.slugs(chosen) });

function picker() {
  const { models } = edition;
  const toggle = () => choose(items.filter(({ box }) => box.checked).map(({ model }) => model));
  const items = models.map((model) => {
    const box = h("input", { type: "checkbox", change: toggle });
    const name = h("span", { class: `model c${model.colour}` }, bdi(model.name));
    return { model, box, item: h("li", {}, h("label", {}, box, name)) };
  });
  const search = h("input", { type: "search", placeholder: t("search"), "aria-label": t("search"), input: narrow });
  const groups = /** @type {const} */ (["creator", "family", "weights", "license"]).flatMap((field) => {
    const names = [...new Set(models.map((model) => model[field] ?? ""))].sort();
    const choices = names.filter(Boolean).map((name) => /** @type {Choice} */ ([name, name]));
    const menu = select([["", t(`any_${field}`)], ...choices], narrow);
    menu.ariaLabel = t(field);
    return names.length > 1 ? [{ field, menu }] : [];
  });
  const onlyMatches = button(t("only_matches"), () => choose(matching()));
  const addMatches = button(t("add_matches"), () => {
    choose([...new Set([...(state.selection() ?? []), ...matching()])]);
    onlyMatches.focus(); // This button has now gone.
  });
  const noMatches = h("p", { class: "note", role: "status" });
  const lists = [true, false].map((featured) => {
    const own = items.filter(({ model }) => model.featured === featured);
    const heading =
      own.length < items.length && h("p", { class: "kicker" }, t(featured ? "select_featured" : "other_models"));
    return { own, list: h("div", {}, heading, h("ul", { class: "plain" }, ...own.map(({ item }) => item))) };
  });

  function matching() {
    const words = search.value.toLowerCase().split(/\s+/);
    return models.filter((model) => {
      const text = [model.name, model.id, model.creator, model.family, model.license].join(" ").toLowerCase();
      return (
        words.every((word) => text.includes(word)) &&
        groups.every(({ field, menu }) => !menu.value || model[field] === menu.value)
      );
    });
  }

  /** The filters shorten the list, and leave the picks alone. */
  function narrow() {
    const matches = new Set(matching());
    for (const { model, item } of items) item.hidden = !matches.has(model);
    for (const { own, list } of lists) list.hidden = own.every(({ item }) => item.hidden);
    onlyMatches.hidden = matches.size === 0 || matches.size === models.length;
    const chosen = state.selection() ?? models;
    addMatches.hidden = onlyMatches.hidden || [...matches].every((model) => chosen.includes(model));
    noMatches.textContent = matches.size ? "" : t("no_matches");
  }

  function clearFilters() {
    for (const control of [search, ...groups.map(({ menu }) => menu)]) control.value = "";
  }

  /** @param {Model[]} chosen */
  function startOver(chosen) {
    clearFilters();
    choose(chosen);
  }

  const featured = models.filter((model) => model.featured);
  const shortcuts = h(
    "div",
    {},
    button(t("select_all"), () => startOver(models)),
    featured.length > 0 && button(t("select_featured"), () => startOver(featured)),
    button(t("select_none"), () => choose([])),
    onlyMatches,
    addMatches,
  );
  const summary = h("summary");
  const filters = h("div", { class: "filters" }, search, ...groups.map(({ menu }) => menu));
  const picks = h("div", { class: "picks" }, ...lists.map(({ list }) => list));
  const element = h("details", { class: "picker" }, summary, h("div", {}, filters, shortcuts, noMatches, picks));
  dismissible(element, summary);
  state.follow(() => {
    narrow();
    const chosen = new Set(state.selection() ?? models);
    for (const { model, box } of items) box.checked = chosen.has(model);
    summary.textContent = t("chosen", { some: chosen.size, all: models.length });
  });
  return { element, summary, clearFilters };
}

/**
 * Closes the picker on Escape, or when the reader turns to something else.
 * @param {HTMLDetailsElement} details
 * @param {HTMLElement} summary
 */
function dismissible(details, summary) {
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (target instanceof Node && !details.contains(target) && target !== document.body) details.open = false;
    });
  }
  details.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    details.open = false;
    summary.focus();
  });
}

/**
 * Offers the orders that would change a figure in sight.
 * @param {import("./figure.js").FigureView[]} views
 */
function sorter(views) {
  const menu = select([], (order) => state.set({ sort: order || null }));
  const field = h("label", { class: "field" }, h("span", {}, t("sort")), menu);
  state.follow(() => {
    const orders = ordersOf(views.filter((view) => !view.element.closest("[hidden]")).map((view) => view.figure));
    fill(menu, ...options([...orders], state.get("sort")));
    field.hidden = !orders.size;
  });
  return field;
}

/** @param {Figure[]} figures @returns {Map<string, string>} labels by order */
function ordersOf(figures) {
  const kinds = figures.filter((figure) => figure.ofModels).map((figure) => figure.kind);
  const ranked = kinds.includes("intervals");
  if (!ranked && !kinds.includes("heatmap")) return new Map();
  const orders = new Map([["", t(ranked ? "sort_highest" : "sort_default")]]);
  if (ranked) orders.set("reverse", t("sort_lowest"));
  orders.set("name", t("sort_name"));
  if (edition.models.some((model) => model.group)) orders.set("creator", t("creator"));
  for (const { key, label = "" } of figures.flatMap(sortableColumns)) orders.set(key, label);
  return orders;
}
