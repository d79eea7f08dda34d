// A part may come as the difference from its last version: new text, and runs of the old one's tags.
const held = new Map();

/** The frame with every part as whole HTML. */
export function patched(frame) {
  if (frame.whole) held.clear();
  for (const id of frame.gone ?? []) held.delete(id);
  return { ...frame, parts: (frame.parts ?? []).map(whole) };
}

function whole(part) {
  let html = part;
  if (part.pieces) {
    const tags = held.get(part.id).match(/[^>]*>|[^>]+$/g);
    html = part.pieces.map((piece) => (Array.isArray(piece) ? tags.slice(...piece).join("") : piece)).join("");
  }
  held.set(part.id ?? html.match(/ id="([^"]+)"/)[1], html);
  return html;
}
