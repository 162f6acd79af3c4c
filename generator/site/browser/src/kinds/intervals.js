// Dots with interval bars, one row for each estimate.

import { legendOf } from "../legend.js";
import { group, scenery } from "../pen.js";
import { cells, rowColour, rowLabel } from "../rows.js";
import { fitted, spanOf } from "./axis.js";

const gutter = 14;
const small = { size: 12 };

/** @param {Figure} figure @param {import("../pen.js").Pen} pen @returns {Drawing} */
export function intervals(figure, pen) {
  const { rows, scale } = figure;
  const labelWidth = pen.widest(rows.map((row) => rowLabel(figure, row)));
  // Where names would crowd out the plot, they stand above their bars.
  const stacked = labelWidth > pen.width * 0.43;
  const notes = noteColumns(figure, pen);
  const start = stacked ? gutter : labelWidth + gutter + 6;
  const end = pen.width - notes.reduce((sum, note) => sum + note.width, 0) - gutter;
  const top = scale.less ? 42 : 24;
  const lines = layOut(rows, top, stacked);
  const bottom = lines[lines.length - 1].bottom;

  /** @param {{dataIndex: number}} params @param {Coordinates} api */
  function renderItem({ dataIndex }, api) {
    const row = rows[dataIndex];
    const line = lines[dataIndex];
    const along = (/** @type {number} */ value) => pen.x(api.coord([value, 0])[0]);
    const at = (/** @type {number} */ value) => Math.min(Math.max(along(value), start), end);
    const [estimate, lower, upper] = row.values.map(at);
    const colour = rowColour(figure, row);
    /** @type {object[]} */
    const parts = [pen.rowArea((line.top + line.bottom) / 2, line.bottom - line.top)];
    if (dataIndex === 0) parts.push(frame(along));
    if (line.heading)
      parts.push(scenery([pen.text(line.heading, 0, line.top - (row.series ? 18 : 12), { size: 12, weight: 700 })]));
    if (line.labelY) {
      const label = pen.fit(rowLabel(figure, row), stacked ? pen.width : labelWidth);
      parts.push(
        stacked
          ? pen.text(label, 0, line.labelY, { size: 12.5 })
          : pen.text(label, labelWidth, line.labelY, { align: "end" }),
      );
    }
    // A faint rule leads the eye from a name to its dot, or parts one group of models from the next.
    const rule = row.series ? line.labelY && line.top - 5 : line.y;
    if (rule && !row.band)
      parts.push(
        pen.stroke(
          [
            [row.series ? 0 : start, rule],
            [row.series ? pen.width : end, rule],
          ],
          { stroke: pen.line, opacity: row.series ? 1 : 0.55 },
        ),
      );
    if (row.band)
      parts.push(pen.bar(at(row.band[0]), at(row.band[1]), line.y, 13, { fill: pen.edge, opacity: 0.14 }, 6.5));
    parts.push(
      pen.bar(lower, upper, line.y, 4, { fill: pen.palette[colour], opacity: row.provisional ? 0.25 : 0.45 }, 2),
      pen.mark(
        estimate,
        line.y,
        { colour, shape: row.series?.shape ?? 0, hollow: row.provisional },
        row.provisional ? 0.85 : 1,
      ),
      ...notes.map((note, i) =>
        pen.text(note.texts[dataIndex], note.end, line.y, {
          ...small,
          align: "end",
          ...(i ? { colour: pen.muted } : { weight: 600 }),
        }),
      ),
    );
    return group(parts);
  }

  /** @param {(value: number) => number} along */
  function frame(along) {
    const references = (scale.reference ?? []).map(along).filter((x) => x >= start && x <= end);
    return scenery([
      ...pen.ends(scale, start, end),
      ...references.map((x) =>
        pen.stroke(
          [
            [x, top],
            [x, bottom],
          ],
          { stroke: pen.edge, lineDash: [3, 3] },
        ),
      ),
      ...notes.map((note) => pen.text(note.label, note.end, top - 13, { size: 11, colour: pen.muted, align: "end" })),
    ]);
  }

  const items = rows.map(({ values, band = [] }, row) => ({
    row,
    y: row,
    lower: Math.min(values[1], ...band),
    upper: Math.max(values[2], ...band),
  }));
  const span = spanOf(
    [
      ...items.flatMap(({ lower, upper }) => [lower, upper]),
      ...(scale.reference ?? []),
      ...(scale.fromZero ? [0] : []),
    ],
    0.03,
  );
  const [min, max] = scale.domain ?? [scale.fromZero ? 0 : span.min, span.max];
  return {
    width: pen.width,
    height: bottom + 4,
    legend: legendOf(figure),
    items,
    grid: pen.grid(start, pen.width - end, top, 4),
    series: { renderItem, clip: false },
    xAxis: {
      ...fitted({ min, max }, figure.columns[0]),
      splitNumber: Math.max(3, Math.min(8, Math.round((end - start) / 90))),
    },
  };
}

/** The numbers written after each row: its estimate and, where there is room, its interval and rank range. @param {Figure} figure @param {import("../pen.js").Pen} pen */
function noteColumns(figure, pen) {
  const table = figure.rows.map((row) => cells(figure, row));
  const wanted = [
    figure.columns[0].key,
    pen.width > 640 && "lower",
    pen.width > 440 && "rank_from",
    pen.width > 440 && "change",
  ];
  const notes = table[0].flatMap(({ column }, i) => {
    if (!wanted.includes(column.key)) return [];
    const texts = table.map((row) => row[i].text);
    const label = pen.width > 440 ? (column.label ?? "") : "";
    return [
      { label, texts, end: 0, width: Math.max(pen.widest(texts, small), pen.widest([label], { size: 11 })) + gutter },
    ];
  });
  let end = pen.width - 2;
  for (const note of notes.toReversed()) {
    note.end = end;
    end -= note.width;
  }
  return notes;
}

/** Places rows down the chart. Rows that share a key stand closer, under one label. @param {Row[]} rows @param {number} top @param {boolean} stacked */
function layOut(rows, top, stacked) {
  const single = rows.length > 12 ? 23 : 30;
  let bottom = top;
  return rows.map((row, i) => {
    const opens = row.key !== rows[i - 1]?.key;
    const heading = row.group !== rows[i - 1]?.group ? row.group : undefined;
    const lineTop = bottom + (heading ? 28 : 0) + (row.series && opens ? 10 : 0);
    const above = stacked && opens ? 15 : 0;
    const height = row.series ? 15 : single;
    const y = lineTop + above + height / 2;
    bottom = lineTop + above + height;
    const sharing = row.series ? rows.filter((other) => other.key === row.key).length : 1;
    const labelY = stacked ? lineTop + 9 : y + ((sharing - 1) * height) / 2;
    return { top: lineTop, bottom, y, heading, labelY: opens ? labelY : undefined };
  });
}
