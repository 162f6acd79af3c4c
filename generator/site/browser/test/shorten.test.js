// Go is held to the same fixtures by TestShortenedNamesStayApart.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { shortenNames } from "../src/shorten.js";

const cases = JSON.parse(readFileSync(new URL("../testdata/names.json", import.meta.url), "utf8"));

for (const { about, names, room, want } of cases) {
  test(about, () =>
    assert.deepEqual(
      shortenNames(names, (text) => [...text].length <= room),
      want,
    ),
  );
}
