// What the reader chose on an earlier visit. Storage throws where it is blocked, as in some frames.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`pbench-${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`pbench-${name}`, value);
  } catch {
    // The choice then lasts for this page only.
  }
}
