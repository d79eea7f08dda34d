// A part may come as the difference from its last version: new rows, and runs of the old one's.
const ROW = ' data-key="';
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
    const rows = held.get(part.id).split(ROW);
    html = part.pieces.flatMap((piece) => (Array.isArray(piece) ? rows.slice(...piece) : piece)).join(ROW);
  }
  held.set(part.id ?? html.match(/ id="([^"]+)"/)[1], html);
  return html;
}
