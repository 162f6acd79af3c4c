// Leads from the site's root to the reader's language.
import { recall } from "./preferences.js";

const links = [...document.querySelectorAll("a")];
/** @param {string} tag */
const base = (tag) => tag.toLowerCase().split("-")[0];
const chosen = [recall("language") ?? "", ...navigator.languages]
  .map((tag) => links.find((link) => link.hreflang === tag) ?? links.find((link) => base(link.hreflang) === base(tag)))
  .find(Boolean);
location.replace((chosen ?? links[0]).href + location.search + location.hash);
