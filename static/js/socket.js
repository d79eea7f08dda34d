// The connection: it announces updates, sends commands, and recovers by itself.
import { announce, dials, link } from "./page.js";
import { patched } from "./patches.js";
import { explainPolling, Poller } from "./polling.js";

const LARGEST_MESSAGE = 256 * 1024;
const RELOAD_CODES = [4003, 4010]; // The seat has changed, or the server has been updated.
const TOO_MANY = 4029; // The seat has all the sockets that it may. The page gets in when one closes.
const PING_MS = 18000;
const ANSWER_MS = 4000;
const WAKE_ANSWER_MS = 700;
const UNSENT_MS = 15000;
const MOST_RESENDS = 3;
const PROBE_MS = 30000;
const WORDS = { live: "Live", polling: "Polling", retrying: "Reconnecting", offline: "Offline" };

const inFlight = new Map();
let socket, ready, retry, deadline, probe;
let failures = 0;
let blocked = false;
let focus = "";

function address(route) {
  const { after, epoch, build, screen, document: about } = link;
  const query = new URLSearchParams({ after, epoch, build, screen, document: about, as: link.as });
  return `${location.origin}${link.root}${route}?${query}&${dials}`;
}

const websocket = () => new WebSocket(address("socket").replace("http", "ws"));
const pingText = () => JSON.stringify({ type: "ping", looking: !document.hidden, focus });

/** After two failures, every other try is by polling. A page that was polling tries that first. */
export function connect(polling = blocked ? failures % 2 === 1 : failures > 1 && failures % 2 === 0) {
  drop();
  socket = polling ? new Poller(() => address("poll"), pingText) : websocket();
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => (RELOAD_CODES.includes(code) ? location.reload() : lost(code));
  expectAnswer(ANSWER_MS * (1 + Math.min(failures, 3)));
}

function drop() {
  clearTimeout(retry);
  clearTimeout(deadline);
  deadline = ready = null;
  hangUp(socket);
  hangUp(probe);
}

function hangUp(connection) {
  if (!connection) return;
  connection.onmessage = connection.onclose = null;
  connection.close();
}

/** While polling, tries a websocket on the side. Only if that fails too is the network to blame. */
function tryWebsocket() {
  const failed = (cause) => {
    hangUp(probe);
    clearTimeout(retry);
    retry = setTimeout(tryWebsocket, PROBE_MS);
    if (!blocked) explainPolling(cause);
    blocked = true;
  };
  probe = websocket();
  probe.onmessage = () => connect(false);
  probe.onclose = () => failed("refused");
  retry = setTimeout(() => failed("silent"), ANSWER_MS * 2);
}

function lost(code) {
  drop();
  failures += 1;
  if (code === TOO_MANY) show("offline", "Too many tabs");
  else show(failures > 1 ? "offline" : "retrying");
  retry = setTimeout(connect, Math.min(3000, 100 * 2 ** (failures - 1)) * (0.75 + Math.random() / 2));
}

/** A socket can look open long after the network has gone, so silence counts as a close. */
function expectAnswer(ms) {
  deadline ??= setTimeout(lost, ms);
}

function show(state, words = WORDS[state]) {
  const indicator = document.querySelector(".connection");
  indicator.dataset.state = state;
  indicator.textContent = words;
}

function receive(frame) {
  clearTimeout(deadline);
  deadline = null;
  if (frame.type === "update") {
    link.after = frame.seq ?? link.after;
    link.epoch = frame.epoch ?? link.epoch;
    announce("update", patched(frame));
  } else if (["gesture", "remark", "summons"].includes(frame.type)) {
    announce(frame.type, frame);
  } else if (frame.type === "reply") {
    settle(frame.id, frame);
  } else if (frame.type === "ready" && !ready) {
    ready = true;
    link.epoch = frame.epoch;
    failures = 0;
    if (isPolling()) {
      show("polling");
      tryWebsocket();
    } else {
      show("live");
      blocked = false;
      explainPolling(null);
    }
    ping();
    sendDials();
    for (const flight of inFlight.values()) transmit(flight);
  }
}

function transmit(flight) {
  if (flight.epoch !== link.epoch) {
    giveUp(flight, "The campaign was restored meanwhile, so this was not sent.");
  } else if (flight.sent > MOST_RESENDS) {
    giveUp(flight, "The server has not confirmed this. Sending it again cannot do it twice.");
  } else {
    flight.sent += 1;
    socket.send(flight.text);
    expectAnswer(ANSWER_MS * 2);
  }
}

function giveUp({ id }, message) {
  settle(id, { id, error: { code: "unsent", message } });
}

function settle(id, reply) {
  const flight = inFlight.get(id);
  inFlight.delete(id);
  clearTimeout(flight?.timer);
  flight?.resolve(reply);
}

// A page on plain http has no crypto.randomUUID.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Resolves with the reply, which has an `error` if the command was refused or could not be sent.
 * A command that an earlier page sent brings that page's `epoch`.
 */
export function send(command, epoch = link.epoch) {
  const id = command.id ?? newId();
  const text = JSON.stringify({ ...command, id });
  if (new Blob([text]).size > LARGEST_MESSAGE) {
    return Promise.resolve({ error: { code: "too_large", message: "That is over the limit of 256 KB." } });
  }
  return new Promise((resolve) => {
    const flight = { id, text, resolve, sent: 0, epoch };
    inFlight.set(id, flight);
    // A tap should not take effect minutes later, when the table has moved on.
    flight.timer = setTimeout(() => flight.sent || giveUp(flight, "Not sent: there is no connection."), UNSENT_MS);
    if (ready) transmit(flight);
  });
}

export function sendDials() {
  if (ready) socket.send(JSON.stringify({ type: "dials", query: String(dials) }));
}

/** A drag or a ping on the map. It is not worth sending late, so with no connection it is dropped. */
export function sendGesture(gesture) {
  if (ready) socket.send(JSON.stringify({ type: "gesture", gesture }));
}

export const isPolling = () => socket instanceof Poller;

/** Tell the others where this person is typing. */
export function setFocus(where) {
  if (where === focus) return;
  focus = where;
  ping();
}

function ping(patience = ANSWER_MS) {
  if (!ready) return;
  socket.send(pingText());
  expectAnswer(patience);
}

function wake() {
  if (document.hidden) return ping();
  clearTimeout(deadline);
  deadline = null;
  return ready ? ping(WAKE_ANSWER_MS) : connect();
}

setInterval(() => ping(), PING_MS);
document.addEventListener("visibilitychange", wake);
document.addEventListener("resume", wake);
addEventListener("online", wake);
addEventListener("pageshow", (event) => event.persisted && connect());
