// Words what really differs between two models, as site/rivalry.go does for a report. The generator has made every decision.
import { all, bdi, h, note, table } from "./dom.js";
import { isolate, odds, range, t, write } from "./locale.js";
import { gapsBetween, rowOf } from "./measures.js";
import { link, provisionalTag } from "./site.js";

/** @param {Measure} measure @param {boolean | undefined} provisional */
const tagged = (measure, provisional) =>
  h("span", {}, link(measure.name, measure.path), provisional && " ", provisional && provisionalTag());

/** The results keep four decimals, and a sum of them must not stray across a half. @param {number} sum */
const exact = (sum) => Number(sum.toFixed(4));

/** @param {number} change @param {number} margin @param {Format} format */
const interval = (change, margin, format) =>
  range(write(exact(change - margin), format), write(exact(change + margin), format));

/** A full-width stop needs no space after it. @param {(string | false | 0 | undefined)[]} parts */
const sentences = (...parts) => note(parts.filter(Boolean).join(" ").replaceAll("。 ", "。"));

/**
 * @param {Model} from
 * @param {Model} to
 * @param {Gaps} gaps from the first model
 * @param {Measure[]} traits
 * @param {Measure[]} features
 */
export function differences(from, to, gaps, traits, features) {
  // A model's id may be any text, such as the name of a method that every object has.
  const details = Object.hasOwn(gaps.details, to.id) ? gaps.details[to.id] : undefined;
  const bothWrite = features.some((feature) => rowOf(feature, from) && rowOf(feature, to));
  return h(
    "article",
    { class: "card" },
    h("h3", {}, t("switching", { from: isolate(from.name), to: isolate(to.name) })),
    ...(traits.length || !bothWrite ? ofTraits(from, to, gapsBetween(traits, from, to, gaps.decisions), details) : []),
    ...(bothWrite ? (details ? ofFeatures(from, to, features, details) : [note(t("features_not_held"))]) : []),
  );
}

/** @param {Model} from @param {Model} to @param {ReturnType<typeof gapsBetween>} gaps @param {Details} [details] */
function ofTraits(from, to, gaps, details) {
  if (!gaps.length) return [note(t("no_shared_traits"))];
  const real = gaps.filter((gap) => gap.real);
  /** @param {string} title @param {typeof gaps} listed */
  const list = (title, listed) => {
    const rows = listed.map(({ trait, elo }) => [
      tagged(trait, rowOf(trait, from)?.provisional || rowOf(trait, to)?.provisional),
      write(exact(elo), { signed: true }),
      ...(details ? [interval(elo, details.margins[trait.id], { signed: true })] : []),
      odds(elo),
    ]);
    const head = [t(title), t("elo_gap"), ...(details ? [t("interval")] : []), t("win_odds")];
    const element = table(head, rows, title);
    for (const [i, name] of all("tbody th", element).entries()) {
      name.style.setProperty("--size", `${real.length && 100 * Math.abs(listed[i].elo / real[0].elo)}%`);
    }
    return listed.length > 0 && element;
  };
  const [more, less] = [real.filter(({ elo }) => elo > 0), real.filter(({ elo }) => elo < 0)];
  const lone = gaps.length === 1;
  return [
    sentences(
      lone ? t(real.length ? "gap_real" : "gap_noise") : t("differing", { some: real.length, all: gaps.length }),
      details?.missableElo && t("missable_elo", { elo: write(details.missableElo) }),
      (lone || real.length) && t("odds_note", { from: isolate(from.name), to: isolate(to.name) }),
    ),
    h(
      "div",
      { class: "shifts" },
      list("more", more),
      list("less", less),
      lone && !real.length && list("within_noise", gaps),
    ),
  ];
}

/** @param {Model} from @param {Model} to @param {Measure[]} features @param {Details} details */
function ofFeatures(from, to, features, details) {
  const rows = (details.features ?? []).map(([id, before, after, margin, provisional]) => {
    const feature = /** @type {Measure} */ (features.find((measure) => measure.id === id));
    const [change, signed] = [exact(after - before), { ...feature.format, signed: true }];
    return [
      tagged(feature, provisional),
      write(before, feature.format),
      write(after, feature.format),
      before ? write(change / before, { percent: true, signed: true }) : t("from_none"),
      write(change, signed),
      interval(change, margin, signed),
    ];
  });
  const [before, after] = [from, to].map((model) => bdi(model.name));
  const head = [t("feature_means"), before, after, t("percent"), t("change"), t("interval")];
  return [
    sentences(
      t("differing_features", { some: rows.length, all: details.featuresTested }),
      details.questions ? t("paired", { number: details.questions }) : t("unpaired"),
      details.missableShare && t("missable_share", { share: write(details.missableShare, { percent: true }) }),
    ),
    rows.length > 0 && h("div", { class: "scroll feature-shifts", tabindex: "0" }, table(head, rows)),
  ];
}
