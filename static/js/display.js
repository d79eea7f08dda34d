// The entry point of a shared screen. Nobody can scroll a TV, so whatever overflows is made smaller.
import { afterATap } from "./after-a-tap.js";
import { map, refit, terrain } from "./map/camera.js";
import "./map/gestures.js";
import "./map/labels.js";
import "./map/overlays.js";
import { morph } from "./morph.js";
import { parse, when } from "./page.js";
import { connect } from "./socket.js";

// The styles are written for a page of this size, which is then magnified to fill the screen.
const [WIDTH, HEIGHT] = [1152, 648];
const SMALLEST = 0.35;

/** `data-fits` is the most that a box magnifies its content. */
function fit() {
  // The stylesheet does this by a selector that Chromium 103 lacks.
  map.hidden = !terrain();
  // Not by `zoom`, which an older Chromium applies to only some layers of a map.
  const scale = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
  const size = { width: `${innerWidth / scale}px`, height: `${innerHeight / scale}px` };
  Object.assign(document.body.style, size, { transform: `scale(${scale})` });
  for (const box of document.querySelectorAll("[data-fits]")) {
    const overflows = () => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
    let zoom = Number(box.dataset.fits);
    do box.firstElementChild.style.zoom = zoom;
    while (overflows() && (zoom *= 0.94) > SMALLEST);
  }
  refit();
}

let lock;

async function stayAwake() {
  if (document.hidden || (lock && !lock.released)) return;
  // Browsers allow it only on https and on the host's own machine.
  lock = await navigator.wakeLock?.request("screen").catch(() => null);
}

when("update", ({ parts }) => {
  for (const part of parts.map((html) => parse(html).firstElementChild)) {
    morph(document.getElementById(part.id), part);
  }
  fit();
});

addEventListener("resize", fit);
document.addEventListener("visibilitychange", stayAwake);
afterATap(stayAwake);
fit();
stayAwake();
connect();
