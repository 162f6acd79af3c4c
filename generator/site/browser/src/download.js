// Saves a figure as the reader sees it: its rows as CSV, or its picture, with title and source, as SVG or PNG.
import { find, h, svg } from "./dom.js";
import { draw } from "./draw.js";
import { edition } from "./edition.js";
import { forSVG } from "./locale.js";
import { Pen, shapes } from "./pen.js";
import { csv } from "./rows.js";

const margin = 24;

/** @type {Record<string, (figure: Figure) => Blob | Promise<Blob>>} */
export const formats = {
  // The byte-order mark tells spreadsheets that the text is UTF-8.
  csv: (figure) => new Blob(["\ufeff", csv(figure)], { type: "text/csv" }),
  png,
  svg: (figure) => new Blob([picture(figure)], { type: "image/svg+xml" }),
};

/** @param {Figure} figure @param {string} format */
export async function download(figure, format) {
  const href = URL.createObjectURL(await formats[format](figure));
  h("a", { href, download: `${figure.id}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Figure} figure @returns {Promise<Blob>} */
async function png(figure) {
  const image = h("img", { src: `data:image/svg+xml,${encodeURIComponent(picture(figure))}` });
  await image.decode();
  const scale = Math.min(2, 16_000 / image.height); // Browsers refuse a taller canvas.
  const canvas = Object.assign(h("canvas"), { width: image.width * scale, height: image.height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob((blob) => resolve(/** @type {Blob} */ (blob))));
}

/**
 * Draws the figure anew, light and at a page's width, in fonts that other programs have too.
 * @param {Figure} figure
 */
function picture(figure) {
  const canvas = h("div");
  const stage = document.body.appendChild(h("div", { "data-theme": "light", hidden: true }, canvas));
  stage.style.fontFamily = "Helvetica, Arial, Tahoma, sans-serif";
  const pen = new Pen(stage, 860);
  const { chart, drawing } = draw(canvas, figure, pen);
  const plot = [...(find("svg", canvas)?.childNodes ?? [])].map((node) => node.cloneNode(true));
  chart.dispose();
  stage.remove();

  /** @type {Element[]} */
  const parts = [];
  let y = 0;
  const flip = (/** @type {number} */ x) => (edition.rightToLeft ? pen.width - x : x);
  /** @param {string} text @param {number} x @param {Lettering} lettering */
  const put = (text, x, { size = 12, weight = 400, colour = pen.muted }) => {
    const anchor = edition.rightToLeft ? "end" : "start";
    const style = { "font-size": size, "font-weight": weight, fill: colour, "text-anchor": anchor };
    parts.push(svg("text", { x: flip(x), y, ...style }, forSVG(text)));
  };
  /** @param {string} text @param {Lettering & {size: number}} lettering */
  const paragraph = (text, lettering) => {
    for (const line of pen.wrap(text, pen.width, lettering)) {
      y += lettering.size * 1.5;
      put(line, 0, lettering);
    }
  };

  paragraph(figure.title, { size: 18, weight: 700, colour: pen.ink });
  paragraph(figure.note, { size: 12 });
  let x = pen.width;
  for (const { label, colour, shape, hollow } of drawing.legend) {
    const width = pen.measure(label, { size: 12 }) + 32;
    if (x + width > pen.width) [x, y] = [0, y + 22];
    const paint = hollow ? { fill: "none", stroke: pen.muted } : { fill: pen.palette[colour], stroke: "none" };
    parts.push(svg("path", { d: shapes[shape], transform: `translate(${flip(x + 5)} ${y - 4})`, ...paint }));
    put(label, x + 15, {});
    x += width;
  }
  parts.push(svg("g", { transform: `translate(0 ${y + 14})` }, ...plot));
  y += drawing.height + 20;
  if (drawing.remark) paragraph(drawing.remark, { size: 11 });
  paragraph(edition.source, { size: 11 });

  const [width, height] = [pen.width + 2 * margin, Math.ceil(y + 1.5 * margin)];
  const whole = svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": pen.font },
    svg("title", {}, figure.title),
    svg("rect", { width, height, fill: pen.surface }),
    svg("g", { transform: `translate(${margin} ${margin / 2})` }, ...parts),
  );
  return new XMLSerializer().serializeToString(whole);
}
