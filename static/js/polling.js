// Stands in for a websocket where none gets through: the same messages and frames, carried by POSTs.
import { on, postHeaders } from "./page.js";

const EVERY_MS = 1000;
const MOST_MESSAGES = 8;
const CAUSES = {
  refused: "A proxy or firewall on the way refuses websockets.",
  silent: "A proxy or firewall on the way leaves websockets unanswered.",
};

/** Names the cause under the bar, or takes the notice away. */
export function explainPolling(cause) {
  const notice = document.getElementById("polling");
  if (!notice) return;
  notice.hidden = !cause;
  notice.querySelector("span").textContent = CAUSES[cause] ?? "";
}

on("click", "#polling button", () => explainPolling(null));

export class Poller {
  onmessage = null;
  onclose = null;
  #line = crypto.getRandomValues(new Uint32Array(2)).join("-");
  #turn = 0;
  #waiting = [];
  #stop = new AbortController();
  #timer = null;
  #address;
  #ping;

  /** Both are asked anew for each request, so that any process can pick up where the page has got to. */
  constructor(address, ping) {
    this.#address = address;
    this.#ping = ping;
    this.#poll([]);
  }

  send(text) {
    if (JSON.parse(text).type !== "ping") this.#waiting.push(text);
    if (this.#timer) this.#next();
  }

  close() {
    clearTimeout(this.#timer);
    this.#stop.abort();
  }

  #next() {
    clearTimeout(this.#timer);
    this.#timer = null;
    // The server answers once it has reached the ping, so the replies come back in the same response.
    this.#poll([...this.#waiting.splice(0, MOST_MESSAGES), this.#ping()]);
  }

  async #poll(messages) {
    const { signal } = this.#stop;
    const address = `${this.#address()}&line=${this.#line}&turn=${this.#turn++}`;
    const { frames, close } = await fetch(address, { method: "POST", headers: postHeaders(), body: messages.join("\n"), signal })
      .then((response) => (response.ok ? response.json() : { frames: [], close: 1006 }))
      .catch(() => ({ frames: [], close: 1006 }));
    for (const frame of frames) this.onmessage?.({ data: JSON.stringify(frame) });
    if (signal.aborted) return;
    if (close) this.onclose?.({ code: close });
    else if (this.#waiting.length) this.#next();
    else this.#timer = setTimeout(() => this.#next(), EVERY_MS);
  }
}
