// Ranks models by how well they fit what the reader wants more and less of.
import { all, button, fill, find, h } from "./dom.js";
import { edition, isolate, modelLink, t, write } from "./edition.js";
import { copyButton } from "./frame.js";
import * as state from "./state.js";

const listed = 10;

/** @typedef {{measure: Measure, more: boolean, rows: Map<string, Row>}} Wish */

/** @param {Measure} measure */
const idOf = (measure) => `${measure.kind}-${measure.slug}`;

/** @returns {Wish[]} */
function wishes() {
  const [more, less] = [state.list("more"), state.list("less")];
  return window.pbench.measures
    .filter((measure) => [...more, ...less].includes(idOf(measure)))
    .map((measure) => ({
      measure,
      more: more.includes(idOf(measure)),
      rows: new Map(measure.rows.map((row) => [row.key, row])),
    }));
}

/**
 * A model's fit is its mean percentile over the wishes, turned round for those of less.
 * @param {Wish[]} wanted
 */
function rank(wanted) {
  const fits = edition.models.flatMap((model) => {
    const reasons = wanted.flatMap((wish) => {
      const row = wish.rows.get(model.id);
      return row ? [{ wish, row, fit: wish.more ? row.values[0] : 101 - row.values[0] }] : [];
    });
    const fit = reasons.reduce((sum, reason) => sum + reason.fit, 0) / wanted.length;
    return reasons.length === wanted.length ? [{ model, reasons, fit: Number(fit.toFixed(3)) }] : [];
  });
  return fits.sort((a, b) => b.fit - a.fit);
}

/** @param {ReturnType<typeof rank>[number]["reasons"][number]} reason */
function explain({ wish: { measure }, row: { values, provisional }, fit }) {
  const level = values[0] > 67 ? "high" : values[0] < 34 ? "low" : "middle";
  const value = measure.kind === "feature" ? write(values[1], measure.format) : t("out_of_100", { score: values[0] });
  const text = t(`reason_${level}`, { name: isolate(measure.name), value });
  return h(
    "li",
    { class: `tag ${fit > 67 ? "met" : fit < 34 ? "unmet" : ""}` },
    text,
    provisional && edition.formats.divider + t("provisional"),
  );
}

/**
 * For a button that its own change removes, and that must hand on the focus.
 * @param {Parameters<typeof state.set>[0]} changes
 * @param {string} next
 */
function change(changes, next) {
  state.set(changes);
  find(next)?.focus();
}

/** @param {Wish[]} wanted @returns {import("./dom.js").Child[]} */
function ranking(wanted) {
  const fits = rank(wanted);
  const shown = state.get("show") === "all" ? fits : fits.slice(0, listed);
  const items = shown.map(({ model, reasons, fit }) => {
    const meter = h("span", { class: `meter c${model.colour}` });
    meter.style.setProperty("--at", `${fit}%`);
    const place = write(1 + fits.findIndex((other) => other.fit === fit));
    const score = h("strong", { title: t("fit") }, write(fit));
    return h(
      "li",
      {},
      h("span", {}, place),
      modelLink(model),
      meter,
      score,
      h("ul", { class: "reasons plain" }, ...reasons.map(explain)),
    );
  });
  const unranked = edition.models.length - fits.length;
  return [
    h("ol", { class: "fits plain" }, ...items),
    unranked > 0 && h("p", { class: "note" }, t("unranked", { number: unranked })),
    h(
      "p",
      { class: "actions" },
      copyButton(t("copy_link"), () => location.href),
      fits.length > 1 &&
        h(
          "a",
          { class: "button", href: `compare.html?models=${state.slugs(fits.slice(0, 3).map(({ model }) => model))}` },
          t("compare_top"),
        ),
      shown.length < fits.length &&
        button(t("show_all", { some: shown.length, all: fits.length }), () =>
          change({ show: "all" }, `.fits > :nth-child(${listed + 1}) a`),
        ),
      button(t("reset"), () => change({ more: null, less: null, show: null }, "[data-match] :is(a, summary)")),
    ),
  ];
}

/** @param {HTMLElement} page */
export function mountMatch(page) {
  const radios = /** @type {HTMLInputElement[]} */ (all("input", page));
  const chosen = (/** @type {string} */ way) =>
    radios.flatMap((radio) => (radio.checked && radio.value === way ? [radio.name] : [])).join(",") || null;
  find("form", page)?.addEventListener("change", () => state.set({ more: chosen("more"), less: chosen("less") }));

  const presets = all("[data-presets] a", page).map((link) => {
    const query = new URL(/** @type {HTMLAnchorElement} */ (link).href).searchParams;
    const preset = { more: query.get("more") || null, less: query.get("less") || null };
    link.addEventListener("click", (event) => {
      event.preventDefault();
      state.set(preset);
    });
    return { link, preset };
  });

  const output = /** @type {HTMLElement} */ (find("[data-ranking]", page));
  // On a narrow screen the ranking is out of sight, below the wishes.
  const status = /** @type {HTMLElement} */ (find("[role=status]", page));
  state.follow(() => {
    const wanted = wishes();
    const ways = new Map(wanted.map((wish) => [idOf(wish.measure), wish.more ? "more" : "less"]));
    for (const radio of radios) radio.checked = radio.value === (ways.get(radio.name) ?? "");
    for (const { link, preset } of presets)
      link.ariaCurrent = preset.more === state.get("more") && preset.less === state.get("less") ? "true" : null;
    fill(output, ...(wanted.length ? ranking(wanted) : [h("p", { class: "aside" }, t("no_wishes"))]));
    const best = find(".model", output)?.textContent;
    fill(status, best && h("a", { href: "#ranking", tabindex: "-1" }, t("best_fit", { name: isolate(best) })));
    for (const panel of all("details", page)) {
      const count = all('input:checked:not([value=""])', panel).length;
      Object.assign(find("summary .tag", panel) ?? {}, { textContent: write(count), hidden: !count });
    }
  });
}
