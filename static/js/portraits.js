// A portrait that is gone, or no longer this seat's to see, gives way to the initial under it.

function settle(image) {
  if (image.matches?.(".avatar > img")) image.style.visibility = image.naturalWidth ? "" : "hidden";
}

for (const type of ["load", "error"]) document.addEventListener(type, ({ target }) => settle(target), true);
for (const image of document.images) if (image.complete && image.currentSrc) settle(image);
