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
  const shared = Object.keys(asked.args).filter(
    (name) => namesIn(asked.args[name]) && namesIn(tapped.args[name]),
  );
  return (
    shared.length > 0 && shared.every((name) => namesIn(asked.args[name]) === namesIn(tapped.args[name]))
  );
}

/** @param {unknown} value */
function namesIn(value) {
  return [value]
    .flat()
    .filter((each) => typeof each === "string")
    .join()
    .toLowerCase();
}
