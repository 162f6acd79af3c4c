// The column of row names. A long name wraps, since models may differ in any part of theirs.
import { rowLabel } from "../rows.js";

const mostLines = 5;

/**
 * @param {Figure} figure
 * @param {Pen} pen
 * @param {number} share of the width that names may take
 */
export function nameColumn(figure, pen, share) {
  const lettering = { size: pen.width < 480 ? 11.5 : 13 };
  const leading = lettering.size + 2;
  const room = Math.min(pen.width * share, 270);
  const names = figure.rows.map((row) =>
    pen
      .wrap(rowLabel(figure, row), room, lettering)
      .map((line, i, all) => (i === mostLines - 1 ? all.slice(i).join(" ") : line)),
  );
  const lines = names.map((name) => pen.fit(name.slice(0, mostLines), room, lettering));
  const width = pen.widest(lines.flat(), lettering);
  /** @param {number} row @param {number} least */
  const height = (row, least) => Math.max(least, lines[row].length * leading + 6);
  return {
    width,
    height,
    /** Sets the rows one under another, each as high as its name needs. @param {number} least @param {number} top */
    stack(least, top) {
      let bottom = top;
      const places = lines.map((_, row) => {
        const own = height(row, least);
        bottom += own;
        return { top: bottom - own, middle: bottom - own / 2, height: own };
      });
      return { lines: places, bottom };
    },
    /** @param {number} row @param {number} middle */
    draw: (row, middle) =>
      lines[row].map((line, i, all) =>
        pen.text(line, width, middle + leading * (i - (all.length - 1) / 2), { ...lettering, align: "end" }),
      ),
  };
}

/**
 * Finds the row at some height.
 * @param {Figure} figure
 * @param {{middle: number, height: number}[]} lines the place of each of its rows
 * @param {number} y
 * @returns {Target | undefined}
 */
export function rowAt(figure, lines, y) {
  const row = figure.rows[lines.findIndex(({ middle, height }) => Math.abs(y - middle) <= height / 2)];
  return row && { row };
}
