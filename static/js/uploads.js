// Buttons that send a file: a picture, a character to import, or a table to look over.
import { once } from "./commands.js";
import { link, on, postHeaders, when } from "./page.js";
import { shrunk } from "./photos.js";
import "./portraits.js";
import { clear, isSentence, refuse, spot } from "./refusals.js";

// The server checks too, but a phone should not have to send it all to find out.
const LARGEST = 10 * 1024 * 1024;
const FAILED = "That did not go through. Try again.";

/** Resolves to the response. Rejects with a sentence for the person. */
export async function upload(address, chosen, overruled = []) {
  const file = chosen.size > LARGEST && chosen.type === "image/jpeg" ? await shrunk(chosen) : chosen;
  if (file.size > LARGEST) throw new Error("That file is over the limit of 10 MB.");
  const body = new FormData();
  body.append("file", file);
  const headers = postHeaders();
  const query = new URLSearchParams([["as", link.as], ...overruled.map((code) => ["overrule", code])]);
  const sent = fetch(`${address}?${query}`, { method: "POST", headers, body });
  const response = await sent.catch(() => null);
  if (response?.status === 413) throw new Error("That file is larger than this server accepts.");
  if (!response) throw new Error(FAILED);
  if (isSentence(response.status, response.headers.get("Content-Type"))) {
    throw Object.assign(new Error(await response.text()), { warning: response.headers.get("Tabletop-Warning") });
  }
  if (!response.ok) throw new Error(FAILED);
  return response;
}

function fill(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-upload] > button", (button) => {
  if (button.parentElement.ariaBusy !== "true") button.parentElement.querySelector("input").click();
});

on("change", "[data-upload] > input", (input) => input.files[0] && send(input, input.files[0]));

function send(input, file, overruled = []) {
  const holder = input.parentElement;
  const where = spot(holder);
  clear(where);
  once(holder, async () => {
    try {
      const response = await upload(holder.dataset.upload, file, overruled);
      const next = response.headers.get("Location");
      if (holder.dataset.fills) fill(input.form.elements[holder.dataset.fills], await response.text());
      else if (next) location.assign(next);
    } catch ({ message, warning }) {
      refuse(where, { message }, warning ? [["Do it anyway", () => send(input, file, [...overruled, warning])]] : []);
    } finally {
      // Choosing the same file again, once it is mended, must count as a change.
      input.value = "";
    }
  });
}

// A form that makes a character may hold its picture, which can be sent only once the character exists.
when("done", ({ form, reply }) => {
  const input = form.querySelector("[data-portrait-to]");
  if (!input?.files.length) return;
  upload(input.dataset.portraitTo.replace("/made/", `/${reply.document}/`), input.files[0]).catch(({ message }) => {
    refuse(spot(document.querySelector("main h1")), { message: `It is made, but has no picture. ${message}` });
  });
});
