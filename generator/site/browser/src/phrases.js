// Lists the signature phrases of the models that are being compared.
import { bdi, note, table } from "./dom.js";
import { t, write } from "./locale.js";

/** @typedef {{kind: string, phrases: {text: string, share: number, field: number}[]}} PhraseGroup */

const mostInGroup = 6;

/** @param {PhraseGroup[]} groups */
export function phraseTables(groups) {
  if (groups.length === 0) return [note(t("no_phrases"))];
  const percent = (/** @type {number} */ share) => write(share, { percent: true });
  return groups.map(({ kind, phrases }) => {
    const rows = phrases
      .slice(0, mostInGroup)
      .map(({ text, share, field }) => [bdi(text), percent(share), percent(field)]);
    return table([t(`kind_${kind}`), t("uses"), t("others")], rows, "phrases");
  });
}
