// Shows why something was refused, where the person acted, with any way forward.
import { isDrawn } from "./drawn.js";
import { placeClearOfControls } from "./clear-space.js";
import { focusOn, isTyping } from "./focus.js";
import { when } from "./page.js";

const bubble = document.getElementById("bubble");
const READING_MS = 4000;
const SCROLL_REST_MS = 150;
// These parts change with every word of chat, which is never the cause of a refusal.
const CHATTER = /^<[^>]* id="(presence|typing|undo)"/;
const TURN = /^<[^>]* id="turn"/;

// What each slot, and the bubble, is showing.
const showing = new Map();

/** Remembers where an element is, since it may be gone by the time the answer comes. */
export function spot(element) {
  const slot = element.closest("form")?.querySelector("[data-problem]");
  return { element, slot, rectangle: element.getBoundingClientRect() };
}

export function clear({ element, slot }) {
  if (slot) takeDown(slot);
  takeDown(bubble);
  for (const field of [element, ...element.querySelectorAll("[aria-invalid]")]) field.ariaInvalid = null;
}

/** Takes away what was said about this element, and leaves any other refusal. */
export function withdraw(element) {
  for (const [holder, { where }] of showing) if (where.element === element) takeDown(holder);
}

function takeDown(holder) {
  showing.delete(holder);
  if (holder === bubble) bubble.hidePopover();
  else holder.replaceChildren();
}

/**
 * `ways` are [label, action] pairs, each of which becomes a button.
 * A `lasting` refusal stays while the person types on.
 */
export function refuse(where, error, ways = [], { lasting = false } = {}) {
  const sentence = document.createElement("p");
  sentence.textContent = error.message;
  const buttons = ways.map(([label, action]) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "button" });
    button.textContent = label;
    button.onclick = () => {
      clear(where);
      action();
    };
    return button;
  });
  const field = [...(where.element.elements ?? [])].find(({ name }) => name && name === error.field);
  if (field) field.ariaInvalid = "true";
  const refusal = { where, code: error.code, ways, lasting, anchored: where.element.isConnected, since: Date.now() };
  if (isDrawn(where.slot?.parentElement)) {
    showing.set(where.slot, refusal);
    // Saying the same again would have a screen reader read it again.
    if (!ways.length && where.slot.textContent === error.message) return;
    where.slot.replaceChildren(sentence, ...buttons);
    where.slot.scrollIntoView({ block: "nearest" });
    return;
  }
  showing.set(bubble, refusal);
  // Anything outside an open dialog is inert.
  (document.querySelector("#form-dialog[open]") ?? document.querySelector("dialog[open]") ?? document.body).append(bubble);
  bubble.replaceChildren(sentence, ...buttons);
  placeClearOfControls(bubble, where.rectangle);
  // Its buttons are at the far end of the page, unless Tab starts from here.
  if (ways.length && !isTyping(document.activeElement)) focusOn(bubble);
}

// A refusal is of what was typed before. Capturing lets the field's own listeners refuse the new text.
document.addEventListener("input", ({ target }) => {
  for (const [holder, { where, lasting }] of showing) {
    if (lasting || !where.element.contains(target)) continue;
    takeDown(holder);
    target.ariaInvalid = null;
  }
}, true);

// Scrolling brings other controls under the bubble.
let scrolling;
document.addEventListener("scroll", ({ target }) => {
  const element = showing.get(bubble)?.where.element;
  if (!element || !target.contains(element)) return;
  clearTimeout(scrolling);
  scrolling = setTimeout(() => {
    if (bubble.matches(":popover-open") && isDrawn(element)) placeClearOfControls(bubble, element.getBoundingClientRect());
  }, SCROLL_REST_MS);
}, true);

function dropOutdated(parts) {
  const resumed = document.getElementById("pause").hidden;
  for (const [holder, { code }] of showing) {
    if (!holder.isConnected || (code === "paused" && resumed)) takeDown(holder);
  }
  const refusal = showing.get(bubble);
  if (!refusal || refusal.code === "unsent") return;
  if (refusal.anchored && !refusal.where.element.isConnected) return takeDown(bubble);
  // An edit that is not saved stays so, whatever else happens at the table.
  if (refusal.where.element.ariaInvalid) return;
  // Someone may be weighing a way forward, so only a change of turn takes that away.
  const outdates = (html) => (refusal.ways.length ? TURN.test(html) : !CHATTER.test(html));
  if (!parts.some(outdates)) return;
  setTimeout(() => showing.get(bubble) === refusal && takeDown(bubble), refusal.since + READING_MS - Date.now());
}

when("update", ({ parts }) => {
  const before = showing.get(bubble);
  // By the next task, every listener has applied its share of the frame. A refusal that came after it is news.
  setTimeout(() => dropOutdated(showing.get(bubble) === before ? parts : []));
});

// Whether a failed request's body is the server's own sentence. A proxy's 503 is a page of HTML.
export const isSentence = (status, type) => status === 422 || (status === 503 && type?.startsWith("text/plain"));
