// What Safari on an iPhone needs to be told, and other browsers do by themselves.

// In pixels. Less than this is a toolbar sliding away.
const SMALLEST_KEYBOARD = 100;

/** iOS lays the keyboard over the page, so the styles are told how much it covers. */
function makeRoomForKeyboard() {
  if (!visualViewport) return;
  const root = document.documentElement;
  const covered = Math.round(root.clientHeight - visualViewport.height * visualViewport.scale);
  if (covered < SMALLEST_KEYBOARD) return void root.style.removeProperty("--keyboard");
  root.style.setProperty("--keyboard", `${covered}px`);
  // iOS has pushed the page up to show the field, which now fits without that.
  if (document.querySelector(".screen")) scrollTo(0, 0);
}

visualViewport?.addEventListener("resize", makeRoomForKeyboard);

// Before 18.3, a tap outside a popover closes it only if something there listens for pointers.
document.body.addEventListener("pointerdown", () => {});
