// Shows why something was refused, where the person acted, with any way forward.
import { focusOn, isTyping } from "./focus.js";
import { place } from "./page.js";

const bubble = document.getElementById("bubble");

/** Remembers where an element is, since it may be gone by the time the answer comes. */
export function spot(element) {
  const slot = element.closest("form")?.querySelector("[data-problem]");
  return { element, slot, rectangle: element.getBoundingClientRect() };
}

export function clear({ element, slot }) {
  slot?.replaceChildren();
  bubble.hidePopover();
  for (const field of [element, ...element.querySelectorAll("[aria-invalid]")]) field.ariaInvalid = null;
}

/** `ways` are [label, action] pairs, each of which becomes a button. */
export function refuse(where, error, ways = []) {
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
  if (where.slot?.parentElement.checkVisibility()) {
    where.slot.replaceChildren(sentence, ...buttons);
    where.slot.scrollIntoView({ block: "nearest" });
    return;
  }
  // Anything outside an open dialog is inert.
  (document.querySelector("#form-dialog[open]") ?? document.querySelector("dialog[open]") ?? document.body).append(bubble);
  bubble.replaceChildren(sentence, ...buttons);
  bubble.showPopover();
  place(bubble, where.rectangle);
  // Its buttons are at the far end of the page, unless Tab starts from here.
  if (ways.length && !isTyping(document.activeElement)) focusOn(bubble);
}

// Whether a failed request's body is the server's own sentence. A proxy's 503 is a page of HTML.
export const isSentence = (status, type) => status === 422 || (status === 503 && type?.startsWith("text/plain"));
