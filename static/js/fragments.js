// Adds what htmx cannot read from the markup to its requests for fragments.
import { dials, link, parse } from "./page.js";

/**
 * The page's unsaved settings, and the seat that it views the table as, go with every fragment.
 * @param {string} address
 */
function withSettings(address) {
  const url = new URL(address, location.href);
  for (const [name, value] of [...dials, ["as", link.as]]) url.searchParams.set(name, value);
  return url.pathname + url.search;
}

/**
 * Listen for an htmx event on anything that matches, now or later.
 * @param {string} name
 * @param {string} selector
 * @param {(detail: any, element: HTMLElement) => void} handle
 */
export function onHtmx(name, selector, handle) {
  document.addEventListener(`htmx:${name}`, (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    const element = detail.requestConfig?.elt ?? detail.elt;
    if (element.matches?.(selector)) handle(detail, element);
  });
}

/**
 * A piece of HTML from under the campaign's address, or null if it cannot be had.
 * @param {Element} source The `data-fragment` element that it is for. A later request replaces an earlier.
 * @param {string} path
 * @param {Record<string, string | undefined>} [values] These are posted, since they can be long.
 * @returns {Promise<DocumentFragment | null>}
 */
export async function fragment(source, path, values) {
  /** @type {DocumentFragment | null} */
  let content = null;
  /** @type {(source: Element, answer: { xhr: XMLHttpRequest }) => void} */
  const handler = (_, { xhr }) => {
    if (xhr.status === 200) content = parse(xhr.responseText);
  };
  await htmx.ajax(values ? "post" : "get", link.root + path, { source, values, handler }).catch(() => {});
  return content;
}

onHtmx("configRequest", "[data-fragment]", (request) => {
  request.path = withSettings(request.path);
});

// An answer to an earlier question would mislead.
for (const failure of ["sendError", "responseError"]) {
  onHtmx(failure, "[data-fragment][aria-live]", (_, element) => element.replaceChildren());
}
