// Bundles the scripts, and copies the fonts and licences, into layouts/assets.
// What it writes is committed, so that building a site needs no Node.
import { copyFile, mkdir, readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";

const assets = "../../../layouts/assets";

// Browsers load no ES module from file://, so each entry becomes a classic script.
await build({
  entryPoints: ["app", "echarts", "embed", "language", "theme"].map((name) => `src/${name}.js`),
  outdir: assets,
  bundle: true,
  minify: true,
  format: "iife",
  target: "es2022",
  legalComments: "none",
  banner: { js: "/*! Generated from generator/site/browser. Licences: licenses.txt */" },
});

const fonts = {
  inter: "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  newsreader: "@fontsource/newsreader/files/newsreader-latin-500-normal.woff2",
  vazirmatn: "@fontsource-variable/vazirmatn/files/vazirmatn-arabic-wght-normal.woff2",
};
await mkdir(`${assets}/fonts`, { recursive: true });
for (const [name, file] of Object.entries(fonts)) {
  await copyFile(`node_modules/${file}`, `${assets}/fonts/${name}.woff2`);
}

const licences = [
  "echarts/NOTICE",
  "echarts/LICENSE",
  "echarts/licenses/LICENSE-d3",
  "zrender/LICENSE",
  "tslib/LICENSE.txt",
  ...Object.values(fonts).map((file) => file.replace(/files\/.*/, "LICENSE")),
];
const texts = licences.map(async (file) => `==== ${file} ====\n\n${await readFile(`node_modules/${file}`, "utf8")}`);
await writeFile(`${assets}/licenses.txt`, (await Promise.all(texts)).join("\n\n").replaceAll("\r\n", "\n"));
