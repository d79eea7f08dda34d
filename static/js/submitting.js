// Not a module, so that it is listening before anything can be pressed.
(() => {
  // Long enough for a double click. After that, someone whose request has stalled may try again.
  const REPEAT_MS = 3000;
  /** @type {WeakMap<HTMLFormElement, {body: string, time: number}>} */
  let posted = new WeakMap();

  document.addEventListener("submit", (event) => {
    const form = event.target;
    // Until the modules have loaded, the browser would reload the page with what was typed in its address.
    if (form.matches(".composer, [data-move]")) event.preventDefault();
    if (form.getAttribute("method") !== "post") return;
    // A second post drops the reply to the first, and any cookie in it.
    const body = String(new URLSearchParams(new FormData(form, event.submitter)));
    const last = posted.get(form);
    if (last?.body === body && event.timeStamp - last.time < REPEAT_MS) event.preventDefault();
    else posted.set(form, { body, time: event.timeStamp });
  });

  addEventListener("pageshow", (event) => {
    if (event.persisted) posted = new WeakMap();
  });
})();
