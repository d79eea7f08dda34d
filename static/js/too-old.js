// Tells someone whose browser is too old. That browser must be able to read it, so it has no recent syntax.
(() => {
  const notice = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  const canWatch = "CSSLayerBlockRule" in window && "findLast" in Array.prototype;
  const canPlay =
    "showPopover" in HTMLElement.prototype &&
    ["selector(:has(*))", "selector(&)", "grid-template-columns: subgrid"].every((each) =>
      CSS.supports(each),
    );
  notice.hidden = document.body.classList.contains("display") ? canWatch : canPlay;
})();
