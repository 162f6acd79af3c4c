// Choosing, ordering and wording a figure's rows. The chart, its table and its downloads share these.
import { edition, isolate, modelOf, modelPath, range, write } from "./edition.js";

const byName = new Intl.Collator("en", { numeric: true }).compare;

/**
 * Takes a figure as JSON has it, with null for a missing value.
 * @param {Figure} figure
 * @returns {Figure}
 */
export function readFigure(figure) {
  const rows = (figure.rows ?? []).map((row) => ({ ...row, values: row.values.map((value) => value ?? Number.NaN) }));
  return { ...figure, rows };
}

/** @param {Figure} figure @param {Row} row */
export const rowModel = (figure, row) => (figure.ofModels ? modelOf(row.key) : row.series?.model);

/** @param {Figure} figure @param {Row} row */
export const rowLabel = (figure, row) => (figure.ofModels ? modelOf(row.key).name : (row.label ?? ""));

/** @param {Figure} figure @param {Row} row */
export const rowPath = (figure, row) => (figure.ofModels && edition.linked ? modelPath(modelOf(row.key)) : row.path);

/** @param {Figure} figure @param {Row} row */
export const rowColour = (figure, row) => rowModel(figure, row)?.colour ?? figure.colour ?? 0;

/**
 * A row's values as its table shows them, each interval in one cell.
 * @param {Figure} figure
 * @param {Row} row
 */
export function cells({ columns }, { values }) {
  return columns.flatMap((column, i) => {
    if (column.closes) return [];
    const text = write(values[i], column);
    return [{ column, text: columns[i + 1]?.closes ? isolate(range(text, write(values[i + 1], column))) : text }];
  });
}

/**
 * The models that a crowded figure starts with: the featured ones, then those that its order puts first.
 * Where that order is no ranking, they are spread through it instead.
 * @param {Figure} figure
 * @param {string | null} sort
 */
export function firstModels(figure, sort) {
  const { rows, limit } = figure;
  if (!limit || rows.length <= limit) return edition.models;
  const models = arrange(figure, edition.models, sort).rows.map((row) => modelOf(row.key));
  const featured = models.filter((model) => model.featured);
  const others = models.filter((model) => !model.featured);
  const room = Math.max(0, limit - featured.length);
  const step = figure.unranked && !sort ? others.length / room : 1;
  return [...featured, ...Array.from({ length: room }, (_, i) => others[Math.floor(i * step)])];
}

/**
 * Gives the figure with only some models' rows, in an order: "reverse", "name", "creator" or a column's key.
 * @param {Figure} figure
 * @param {Model[]} models
 * @param {string | null} sort
 * @returns {Figure}
 */
export function arrange(figure, models, sort) {
  if (!figure.ofModels) return figure;
  const kept = new Set(models.map((model) => model.id));
  if (figure.kind === "dendrogram") return { ...figure, rows: pruned(figure.rows, kept) };
  const sortedBy = sortableColumns(figure).find((column) => column.key === sort)?.key;
  const rows = figure.rows.filter((row) => kept.has(row.key));
  if (sortedBy) {
    const at = figure.columns.findIndex((column) => column.key === sortedBy);
    const value = (/** @type {Row} */ row) => (Number.isNaN(row.values[at]) ? -Number.MAX_VALUE : row.values[at]);
    rows.sort((a, b) => value(b) - value(a));
  } else if (sort === "reverse") rows.reverse();
  else if (sort === "name") rows.sort((a, b) => byName(modelOf(a.key).name, modelOf(b.key).name));
  else if (sort === "creator") rows.sort((a, b) => byName(modelOf(a.key).group, modelOf(b.key).group));
  if (!figure.square) return { ...figure, rows, sortedBy };

  const places = new Map(figure.columns.map((column, i) => [column.key, i]));
  const order = rows.map((row) => places.get(row.key) ?? 0);
  return {
    ...figure,
    columns: order.map((i) => figure.columns[i]),
    rows: rows.map((row) => ({ ...row, values: order.map((i) => row.values[i]) })),
  };
}

/** @param {Figure} figure */
export const sortableColumns = (figure) =>
  figure.kind === "heatmap" && figure.ofModels && !figure.square ? figure.columns : [];

/**
 * Two leaves of a dendrogram join at the greatest height between them.
 * @param {Row[]} rows
 * @param {Set<string>} kept
 */
function pruned(rows, kept) {
  let height = Number.NaN;
  return rows.flatMap((row) => {
    height = Math.max(height, row.values[0]);
    if (!kept.has(row.key)) return [];
    const values = [height, ...row.values.slice(1)];
    height = 0;
    return [{ ...row, values }];
  });
}

/**
 * A leading apostrophe keeps a name such as =1+1 from running as a formula, as in results.TextCell.
 * @param {string} text
 */
const textCell = (text) => `"${text.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'").replaceAll('"', '""')}"`;

/**
 * Writes rows for a spreadsheet, with ASCII digits.
 * @param {Figure} figure
 */
export function csv(figure) {
  const stamps = /** @type {const} */ (["simulated", "confidential"]).filter((stamp) => edition[stamp]);
  const estimates = figure.kind === "intervals";
  const series = figure.rows.some((row) => row.series);
  const head = [
    figure.ofModels ? "model" : "id",
    "name",
    ...(series ? ["model"] : []),
    ...figure.columns.map((column) => column.key),
    ...(estimates ? ["provisional"] : []),
    ...stamps,
  ];
  const lines = figure.rows.map((row) => [
    ...[row.key, rowLabel(figure, row), ...(row.series ? [row.series.model.id] : [])].map(textCell),
    ...row.values.map((value) => (Number.isNaN(value) ? "" : value)),
    ...(estimates ? [Boolean(row.provisional)] : []),
    ...stamps.map(() => true),
  ]);
  return [head.map(textCell), ...lines].map((line) => `${line.join(",")}\r\n`).join("");
}
