/**
 * WebKit starts sound, and grants a first wake lock, only just after a tap or a key.
 * @param {() => void} act It is called after each, so it must do nothing once it has what it needs.
 */
export function afterATap(act) {
  for (const type of ["click", "keydown"]) document.addEventListener(type, act, true);
}
