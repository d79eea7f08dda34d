// A button with data-copy="text" copies that text, and says so for a moment.

async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text, button);
  }
}

// Plain-http pages have no navigator.clipboard. The field goes beside the button because
// an open dialog makes the rest of the page unselectable.
function copyBySelecting(text, button) {
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, className: "sr" });
  button.after(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}

const resting = new WeakMap();

function say(button, word) {
  const { content, timer } = resting.get(button) ?? { content: [...button.childNodes] };
  clearTimeout(timer);
  button.ariaLive = "polite";
  button.textContent = word;
  resting.set(button, { content, timer: setTimeout(() => button.replaceChildren(...content), 2000) });
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (button) say(button, (await copy(button.dataset.copy, button)) ? "Copied" : "Could not copy");
});
