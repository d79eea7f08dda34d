// Dragging a token with a mouse or a finger. Whatever a drop does, taps can do too.
import { act } from "./commands.js";
import { on } from "./page.js";
import { spot } from "./refusals.js";

const THRESHOLD = 8;

on("pointerdown", "[data-drag]", (token, start) => {
  if (start.button) return;
  const listening = new AbortController();
  const home = token.closest("[data-drop]");
  let over;

  function follow({ clientX, clientY }) {
    const [x, y] = [clientX - start.clientX, clientY - start.clientY];
    if (!token.style.translate && Math.hypot(x, y) < THRESHOLD) return;
    token.style.translate = `${x}px ${y}px`;
    token.classList.add("dragged");
    over?.classList.remove("over");
    over = document.elementFromPoint(clientX, clientY)?.closest("[data-drop]");
    over?.classList.add("over");
  }

  function end({ type }) {
    listening.abort();
    if (!token.style.translate) return;
    token.style.translate = "";
    token.classList.remove("dragged");
    over?.classList.remove("over");
    if (type === "pointerup" && over && over !== home) drop(token, over);
    // The click that follows a drag is not a tap.
    const swallow = (click) => click.stopPropagation();
    addEventListener("click", swallow, true);
    setTimeout(() => removeEventListener("click", swallow, true));
  }

  addEventListener("pointermove", follow, listening);
  addEventListener("pointerup", end, listening);
  addEventListener("pointercancel", end, listening);
});

/** Where the place offers this character a move, that is the one; it knows about running and groups. */
function drop(token, place) {
  const offered = place.querySelector(`[data-dropped][data-character="${token.value}"]`);
  if (offered) return offered.click();
  act({ move: token.dataset.drag, args: JSON.parse(place.dataset.drop), character: token.value }, spot(place));
}
