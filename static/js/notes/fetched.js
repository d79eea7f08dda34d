// Notes are fetched, not pushed. This keeps an element showing the latest of one address.
import { fragment } from "../fragments.js";
import { morph } from "../morph.js";
import { when } from "../page.js";

const RETRY_MS = 3000;
const SETTLE_MS = 150;

export class Fetched {
  /** @param {HTMLElement} element A `data-fragment`. */
  constructor(element) {
    this.element = element;
    this.path = "";
    this.asked = 0;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    this.timer = undefined;
  }

  /**
   * @param {string} path
   * @returns {Promise<boolean>} Whether it is now showing.
   */
  async show(path) {
    const asked = ++this.asked;
    this.path = path;
    clearTimeout(this.timer);
    const content = await fragment(this.element, path);
    if (asked !== this.asked) return false;
    if (!content) {
      this.timer = setTimeout(() => this.show(path), RETRY_MS);
      return false;
    }
    const next = /** @type {HTMLElement} */ (this.element.cloneNode());
    next.append(content);
    morph(this.element, next);
    return true;
  }

  /** Several changes in a row are fetched once. */
  refresh() {
    clearTimeout(this.timer);
    if (this.path) this.timer = setTimeout(() => this.show(this.path), SETTLE_MS);
  }
}

/** @param {() => void} handle Called when a note may have changed, as after a lost connection. */
export function whenNotesChange(handle) {
  when("update", (/** @type {{notes?: boolean, whole?: boolean}} */ frame) => {
    if (frame.notes || frame.whole) handle();
  });
}

/** @param {Record<string, string | undefined>} asked Words to search for as `q`, or a `folder`. */
export function listing({ q = "", folder = "", start = "" }) {
  return `reading/found/?${new URLSearchParams(q.trim() ? { q } : { folder, start })}`;
}
