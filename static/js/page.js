// What the server told this page about itself, and small helpers that every module uses.

export const link = JSON.parse(document.getElementById("link").textContent);

/** Settings of this page that the server draws with but does not store, such as the difficulty. */
export const dials = new URLSearchParams();

/** Listen for an event on anything that matches, now or later. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

export function announce(name, detail) {
  document.dispatchEvent(new CustomEvent(`table:${name}`, { detail }));
}

export function when(name, handle) {
  document.addEventListener(`table:${name}`, (event) => handle(event.detail));
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** The headers without which the server takes no POST. */
export const postHeaders = () => JSON.parse(document.body.getAttribute("hx-headers"));

/** Values that outlast a reload of this tab. */
export const kept = {
  get: (name) => JSON.parse(sessionStorage.getItem(`${link.root}${link.as}:${name}`)),
  set: (name, value) => sessionStorage.setItem(`${link.root}${link.as}:${name}`, JSON.stringify(value)),
};

/** Put an open popover under a rectangle, or above it if there is no room. */
export function place(popover, beside) {
  const { width, height } = popover.getBoundingClientRect();
  const top = beside.bottom + height + 12 < innerHeight ? beside.bottom + 4 : beside.top - height - 4;
  popover.style.top = `${Math.max(8, Math.min(top, innerHeight - height - 8))}px`;
  popover.style.left = `${Math.max(8, Math.min(beside.left, innerWidth - width - 8))}px`;
}
