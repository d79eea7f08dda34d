/**
 * What `checkVisibility` says, which Safari has only from 17.4.
 * @param {Element | null | undefined} element
 */
export function isDrawn(element) {
  if (!element?.getClientRects().length) return false;
  // Chromium lays out the content of a shut <details> when it is asked for its boxes.
  return !element.matches("details:not([open]) > :not(summary), details:not([open]) > :not(summary) *");
}
