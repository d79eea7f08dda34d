// Sending a large file in pieces, which any proxy lets through.
import { link, postHeaders } from "./page.js";
import { isSentence } from "./refusals.js";

// As the server has it.
const PIECE = 2 * 1024 * 1024;
const ATTEMPTS = 3;
export const FAILED = "That did not go through. Try again.";

/**
 * Rejects with a sentence for the person.
 * @param {string} address
 * @param {RequestInit} options
 * @param {number} attempts
 * @returns {Promise<Response>}
 */
export async function request(address, options, attempts) {
  const query = new URLSearchParams({ as: link.as });
  const response = await fetch(`${address}?${query}`, { headers: postHeaders(), ...options }).catch(
    () => null,
  );
  if (response?.ok) return response;
  if (response?.status === 413) throw new Error("A proxy in front of this server refuses uploads of 2 MB.");
  if (response && isSentence(response.status, response.headers.get("Content-Type"))) {
    throw new Error(await response.text());
  }
  if (attempts <= 1) throw new Error(FAILED);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return request(address, options, attempts - 1);
}

/**
 * @param {string} start The address, to which a name for this upload is added.
 * @param {Blob} file
 * @param {(share: number) => void} report
 * @returns {Promise<string>} The address to post to, now that the server has the whole file.
 */
export async function sendInPieces(start, file, report) {
  const address = start + Date.now().toString(36);
  for (let offset = 0; offset < file.size; offset += PIECE) {
    report(offset / file.size);
    const body = file.slice(offset, offset + PIECE);
    await request(`${address}/${offset}/`, { method: "PUT", body }, ATTEMPTS);
  }
  return `${address}/${file.size}/`;
}

/**
 * Shows how an upload is getting on, in a dialog that has a progress bar.
 * @param {Element | null} dialog
 * @param {string} words Empty once it is over.
 * @param {number} [share] Left out, the bar only shows that work goes on.
 */
export function showProgress(dialog, words, share) {
  dialog?.querySelector("[data-progress]")?.toggleAttribute("hidden", !words);
  dialog?.querySelector("[role=status]")?.replaceChildren(words);
  if (share === undefined) dialog?.querySelector("progress")?.removeAttribute("value");
  else dialog?.querySelector("progress")?.setAttribute("value", String(share));
}
