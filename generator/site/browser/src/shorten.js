// Shortens the names of a chart, as chart/shorten.go does for the static pictures.

/** More than any label has room for. */
const mostLetters = 120;
/** Bounds the search for a word's end, since a hash or a Chinese name has none. */
const longestWord = 5;

/**
 * Cuts each name in its middle until it fits. Names that would then read the same, as the sizes of one family may,
 * also keep the words in which they differ.
 * @param {string[]} names
 * @param {(text: string) => boolean} fits
 */
export function shortenNames(names, fits) {
  const spelled = names.map((name) => [...name]);
  const labels = spelled.map((letters) => cutAround(letters, 0, 0, fits) ?? "…");
  return spelled.map((letters, i) => {
    const group = spelled.filter((_, k) => labels[k] === labels[i]);
    if (group.length === 1) return labels[i];
    const { from, to } = difference(letters, group);
    return cutAround(letters, from, to, fits) ?? labels[i];
  });
}

/**
 * Keeps the letters between two places, and as much of both ends as fits.
 * @param {string[]} letters
 * @param {number} from
 * @param {number} to
 * @param {(text: string) => boolean} fits
 */
function cutAround(letters, from, to, fits) {
  for (let keep = Math.min(letters.length, mostLetters); keep >= 0; keep--) {
    const kept = (/** @type {number} */ i) =>
      i < Math.ceil(keep / 2) || i >= letters.length - Math.floor(keep / 2) || (from <= i && i < to);
    const text = letters.map((letter, i) => (kept(i) ? letter : i === 0 || kept(i - 1) ? "…" : "")).join("");
    if (fits(text)) return text;
  }
}

/**
 * Finds the words of a name that lie between the start and the end that its whole group shares.
 * @param {string[]} letters
 * @param {string[][]} group
 */
function difference(letters, group) {
  const shared = (/** @type {number} */ place) => group.every((other) => other.at(place) === letters.at(place));
  const inWord = (/** @type {number} */ place) => /[\p{L}\p{N}.]/u.test(letters[place] ?? "");
  let [from, to] = [0, letters.length];
  while (from < to && shared(from)) from++;
  while (to > from && shared(to - 1 - letters.length)) to--;
  for (const limit = from - longestWord; from > limit && inWord(from - 1); ) from--;
  for (const limit = to + longestWord; to < limit && inWord(to); ) to++;
  return { from, to };
}
