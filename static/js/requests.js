// Tells when a roll that someone taps for themselves is one that the GM has asked them for.

/** @typedef {{move: string, character?: string | null, args: Record<string, unknown>}} Order */

/**
 * The button that answers the request for this roll, if there is such a request.
 * @param {Order} command
 * @returns {HTMLElement | null}
 */
export function answerFor(command) {
  for (const request of document.querySelectorAll("[data-order]")) {
    const asked = JSON.parse(request.getAttribute("data-order") ?? "");
    if (isSameRoll(asked, command)) return request.querySelector("[data-move=answer_request]");
  }
  return null;
}

/**
 * Names say what is rolled. Numbers, such as a difficulty, are the GM's to set.
 * @param {Order} asked
 * @param {Order} tapped
 */
function isSameRoll(asked, tapped) {
  if (asked.move !== tapped.move || asked.character !== tapped.character) return false;
  const pairs = Object.entries(asked.args).map(([name, value]) => [
    namesIn(value),
    namesIn(tapped.args[name]),
  ]);
  const named = pairs.filter((pair) => pair.every((names) => names.length));
  return named.length > 0 && named.every(([wanted, given]) => wanted.some((name) => given.includes(name)));
}

/** @param {unknown} value */
function namesIn(value) {
  return [value].flat().flatMap((each) => (each && typeof each === "string" ? [each.toLowerCase()] : []));
}
