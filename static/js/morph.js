// Makes an element match new HTML in place, so that focus, typed text and open menus survive.
import { lent } from "./focus.js";

/** Fields whose text the person has changed and the server has not yet confirmed. */
export const drafts = new WeakMap();

export function morph(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  const before = savedValue(old);
  const shown = old.value;
  copyAttributes(old, next);
  copyChildren(old, next);
  if (before === undefined) return;
  if (before !== savedValue(old) && !drafts.has(old)) restore(old);
  else if (old.matches("select")) old.value = [...old.options].some((o) => o.value === shown) ? shown : before;
}

/** What the server last said a field holds; undefined for anything but a field. */
export function savedValue(element) {
  if (element.matches("select")) return element.querySelector("[selected]")?.value ?? element.options[0]?.value;
  if (element.matches("[type=checkbox], [type=radio]")) return element.defaultChecked;
  return element.matches("input, textarea") ? element.defaultValue : undefined;
}

export function restore(field) {
  const value = savedValue(field);
  if (typeof value === "boolean") {
    field.checked = value;
  } else if (field.value !== value) {
    const { selectionStart: start, selectionEnd: end } = field;
    const all = end && end - start === field.value.length;
    field.value = value;
    if (field === document.activeElement && Number.isInteger(start)) field.setSelectionRange(start, all ? value.length : end);
  }
}

// The server never sends these; scripts and the browser set them.
const LOCAL = new Set(["style", "open", "aria-busy", "aria-invalid", "popovertarget"]);

function copyAttributes(old, next) {
  for (const name of old.getAttributeNames()) {
    const local = LOCAL.has(name) || (name === "tabindex" && lent.has(old));
    if (!next.hasAttribute(name) && !local) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

/** A button is never reused for another move, or a finger on its way down would press the wrong thing. */
function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const { key, move, document: about, path } = node.dataset;
  return [node.nodeName, node.id, key, move, about, path, node.getAttribute("hx-post")].join(" ");
}

function copyChildren(old, next) {
  const spare = new Map();
  for (const child of old.childNodes) {
    const name = identity(child);
    spare.has(name) ? spare.get(name).push(child) : spare.set(name, [child]);
  }
  const pairs = [...next.childNodes].map((child) => [spare.get(identity(child))?.shift(), child]);
  for (const unused of spare.values()) unused.forEach((child) => child.remove());
  let place = old.firstChild;
  for (const [match, child] of pairs) {
    // Moving an element takes its focus, so its neighbours move around it.
    if (match && (match === place || match.contains(document.activeElement))) place = match.nextSibling;
    else old.insertBefore(match ?? child, place);
    if (match) morph(match, child);
  }
}
