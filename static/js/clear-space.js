// Finds room for a popover that must not be in the way of the next tap.
const CONTROLS = "a[href], button, input, select, textarea, summary, label";
const MARGIN = 8;
const GAP = 4;

/** @returns {DOMRect[]} Where the controls are that a tap would reach: not those scrolled away or behind a dialog. */
function reachableControls() {
  const boxes = [];
  for (const control of document.querySelectorAll(CONTROLS)) {
    const box = control.getBoundingClientRect();
    const top = box.width > 1 && document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
    if (top && control.contains(top)) boxes.push(box);
  }
  return boxes;
}

/**
 * The best place touches a control or the screen's edge, so only those positions are tried along each axis.
 * @param {number[]} starts
 * @param {number} most
 * @returns {Set<number>}
 */
function within(starts, most) {
  return new Set([MARGIN, most, ...starts].map((start) => Math.round(Math.max(MARGIN, Math.min(start, most)))));
}

/**
 * Opens the popover as near to `beside` as it can be while covering the fewest controls.
 * @param {HTMLElement} popover
 * @param {DOMRect} beside
 */
export function placeClearOfControls(popover, beside) {
  // Taps pass through it while what lies beneath is looked for.
  Object.assign(popover.style, { left: "0", top: "0", pointerEvents: "none" });
  if (!popover.matches(":popover-open")) popover.showPopover();
  const boxes = [beside, ...reachableControls()];
  const { width, height } = popover.getBoundingClientRect();
  const lefts = within([beside.left, ...boxes.flatMap((box) => [box.right + GAP, box.left - width - GAP])], innerWidth - width - MARGIN);
  const tops = within([beside.top, ...boxes.flatMap((box) => [box.bottom + GAP, box.top - height - GAP])], innerHeight - height - MARGIN);
  let best = { covered: Infinity };
  for (const top of tops) {
    const level = boxes.filter((box) => box.top < top + height && box.bottom > top);
    for (const left of lefts) {
      const covered = level.filter((box) => box.left < left + width && box.right > left).length;
      const across = Math.max(0, left - beside.right, beside.left - left - width);
      const down = Math.max(0, top - beside.bottom, beside.top - top - height);
      // Of places equally near, the one that lines up with it wins.
      const distance = Math.hypot(across, down) + Math.abs(left - beside.left) / 100;
      if (covered < best.covered || (covered === best.covered && distance < best.distance)) best = { covered, distance, left, top };
    }
  }
  Object.assign(popover.style, { left: `${best.left}px`, top: `${best.top}px`, pointerEvents: "" });
}
