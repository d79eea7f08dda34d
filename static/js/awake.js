// Offers to keep the screen on. Browsers allow it only on https and on the host's own machine.
import { afterATap } from "./after-a-tap.js";

const offer = document.getElementById("stay-awake");
const box = offer.querySelector("input");
let lock;

async function follow() {
  await lock?.release();
  lock = box.checked && !document.hidden ? await navigator.wakeLock.request("screen").catch(() => null) : null;
}

if (navigator.wakeLock) {
  offer.hidden = false;
  box.checked = localStorage.getItem("awake") === "true";
  box.addEventListener("change", () => {
    localStorage.setItem("awake", box.checked);
    follow();
  });
  // The browser lets go of the lock whenever the page is hidden.
  document.addEventListener("visibilitychange", follow);
  afterATap(() => box.checked && (!lock || lock.released) && follow());
  follow();
}
