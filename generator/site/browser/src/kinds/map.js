// Models as points on two axes. A creator's families share its colour, and differ in shape.
import { edition, isolate, modelOf } from "../edition.js";
import { legendOf } from "../legend.js";
import { shapes } from "../pen.js";
import { tick } from "./intervals.js";

/** @param {Model} model */
function shapeOf(model) {
  const families = new Set(edition.models.filter((other) => other.group === model.group).map((other) => other.family));
  return [...families].sort().indexOf(model.family) % shapes.length;
}

/** @param {Figure} figure @param {import("../pen.js").Pen} pen @returns {Drawing} */
export function map(figure, pen) {
  const models = figure.rows.map((row) => modelOf(row.key));
  const narrow = pen.width < 480;
  const axis = (/** @type {number} */ i) => ({
    name: isolate(pen.fit(figure.scale.axes?.[i] ?? "", i ? 380 : pen.width - 50, { size: 12 })),
    nameTextStyle: { color: pen.muted, fontSize: 12 },
    boundaryGap: ["4%", "4%"],
    axisLabel: { formatter: (/** @type {number} */ value) => tick(value) },
  });
  /** @template T @param {(model: Model) => T} property @returns {(item: {dataIndex: number}) => T} */
  const each = (property) => (item) => property(models[item.dataIndex]);
  return {
    width: pen.width,
    height: Math.max(440, Math.min(620, pen.width * 0.56)),
    legend: familyLegend(models) ?? legendOf(figure),
    items: figure.rows.map(({ values: [x, y] }, row) => ({ row, x, y })),
    grid: pen.grid(44, 16, 16, 48),
    series: {
      symbol: (/** @type {Item} */ item) => `path://${shapes[shapeOf(models[item.row])]}`,
      symbolSize: narrow ? 10 : 13,
      itemStyle: {
        color: each((model) => pen.palette[model.colour]),
        opacity: 1,
        borderColor: pen.surface,
        borderWidth: 1,
      },
      label: {
        show: true,
        position: "top",
        distance: 3,
        color: pen.ink,
        fontSize: narrow ? 10 : 11.5,
        formatter: each((model) => isolate(pen.fit(model.name, narrow ? 110 : 170))),
      },
      labelLayout: { hideOverlap: true },
    },
    xAxis: axis(0),
    yAxis: axis(1),
  };
}

/** Lists the families, unless there are none or too many to read. @param {Model[]} models @returns {LegendEntry[] | undefined} */
function familyLegend(models) {
  const families = new Map(models.map((model) => [JSON.stringify([model.group, model.family]), model]));
  if (families.size > 24 || models.some((model) => !model.family)) return undefined;
  return [...families.values()]
    .map((model) => ({
      label: [...new Set([model.group, model.family])].join(" · "),
      colour: model.colour,
      shape: shapeOf(model),
    }))
    .sort((a, b) => a.colour - b.colour || a.shape - b.shape);
}
