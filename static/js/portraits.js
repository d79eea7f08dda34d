// A portrait that is gone, or no longer this seat's to see, gives way to the initial under it.
const PORTRAIT = ".avatar > img";

document.addEventListener("error", ({ target }) => target.matches?.(PORTRAIT) && target.remove(), true);

// Some may have failed before this ran.
for (const image of document.querySelectorAll(PORTRAIT)) {
  if (image.complete && image.currentSrc && !image.naturalWidth) image.remove();
}
