// Underlines a game's own words where Tabletop wrote them, and explains one when it is tapped.
import { on, place } from "./page.js";

// Never a name or anything else that a person typed.
const PLACES =
  ".outcome, .working dt, .turn .note, .prompt > p, .request > small, .roster header .counter, .gauge .name, .explained";
// A tap on these already does something.
const CONTROLS = "a, button, label, summary, dfn";

const terms = [...document.querySelectorAll(".glossary dt")];
const names = terms.flatMap((term, place) =>
  (term.textContent ?? "")
    .split(/ \(|\)/)
    .filter(Boolean)
    .map((name) => ({ name, place })),
);
// The longest first, so that "Effect number" is not read as "Effect".
names.sort((one, other) => other.name.length - one.name.length);
const spellings = names.map(({ name }) => `(${name.replace(/[^\p{L} ]/gu, ".")}(?:e?s)?)`);
const anyName = new RegExp(`(?<![\\p{L}’])(?:${spellings.join("|")})(?!\\p{L})`, "giu");

/**
 * The pieces of a text, with each term in an element of its own.
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
function pieces(text) {
  const found = [];
  let done = 0;
  for (const match of text.matchAll(anyName)) {
    const { name, place } = names[match.slice(1).findIndex(Boolean)];
    // "W" is an abbreviation, and "w" or "was" is not.
    if (name === name.toUpperCase() && match[0] !== name) continue;
    const word = document.createElement("dfn");
    word.dataset.term = String(place);
    word.textContent = match[0];
    found.push(text.slice(done, match.index), word);
    done = match.index + match[0].length;
  }
  return [...found, text.slice(done)];
}

/**
 * Call on new HTML before it is morphed in, so that both sides of the morph are marked alike.
 * @template {ParentNode} Root
 * @param {Root} root
 * @returns {Root}
 */
export function markTerms(root) {
  if (!names.length) return root;
  for (const element of root.querySelectorAll(PLACES)) {
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));
    for (const text of texts) {
      const marked = text.parentElement?.closest(CONTROLS) ? [] : pieces(text.data);
      if (marked.length > 1) text.replaceWith(...marked);
    }
  }
  return root;
}

on("click", "dfn[data-term]", (/** @type {HTMLElement} */ word) => {
  const term = terms[Number(word.dataset.term)];
  const entry = document.createElement("dl");
  entry.append(term.cloneNode(true), term.nextElementSibling?.cloneNode(true) ?? "");
  const meaning = /** @type {HTMLElement} */ (document.getElementById("meaning"));
  meaning.replaceChildren(entry);
  meaning.showPopover();
  place(meaning, word.getBoundingClientRect());
});

markTerms(document);
