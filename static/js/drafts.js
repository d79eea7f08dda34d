// What someone has typed and the server has not confirmed. It outlasts a reload or a visit to another page.
//
// A draft is never a second command. It keeps the command that was sent for it until the server answers,
// and that command goes again with the same id and body, so the server's check of repeats settles it.
import { kept, link, when } from "./page.js";
import { newId, send } from "./socket.js";

// Whoever takes another seat in this tab must not send what the last person typed.
const STORE = `drafts of ${link.seat}`;
const stored = () => kept.get(STORE) ?? {};

export class Draft {
  /**
   * Picks up what an earlier page kept under this name, if anything.
   * @param {string} name
   */
  constructor(name) {
    this.name = name;
    /** @type {object | undefined} What is typed now, in whatever form its owner needs. */
    this.content = stored()[name]?.content;
    /** @type {{command: object, content: object, epoch: string} | undefined} The save that has no answer yet. */
    this.unanswered = stored()[name]?.unanswered;
  }

  /**
   * @param {string} prefix
   * @returns {Draft[]} The kept drafts whose names start so, oldest first.
   */
  static all(prefix) {
    const names = Object.keys(stored()).filter((name) => name.startsWith(prefix));
    return names.map((name) => new Draft(name));
  }

  /**
   * Stored at once, since a page may send a command after its last "pagehide", or end without one.
   * @param {object} changes
   */
  keep(changes) {
    this.content = { ...this.content, ...changes };
    this.#store();
  }

  discard() {
    this.content = this.unanswered = undefined;
    this.#store();
  }

  /**
   * @param {object} command It gets an id unless it has one.
   * @param {object} content What the command saves, if more has been typed since it was made.
   * @returns {Promise<object>} The reply.
   */
  async send(command, content = this.content) {
    const isRepeat = this.unanswered && this.unanswered.command.id === command.id;
    if (!isRepeat) {
      this.unanswered = { command: { ...command, id: command.id ?? newId() }, content, epoch: link.epoch };
      this.#store();
    }
    const reply = await send(this.unanswered.command, this.unanswered.epoch);
    // It may have been discarded meanwhile.
    if (!this.unanswered) return reply;
    // Someone who has been told of a restore may choose to send it all the same.
    if (reply.error?.code === "unsent") this.unanswered.epoch = link.epoch;
    else this.unanswered = undefined;
    this.#store();
    return reply;
  }

  #store() {
    const { content, unanswered } = this;
    kept.set(STORE, { ...stored(), [this.name]: content && { content, unanswered } });
  }
}

/** What a draft that an X-card has held up says meanwhile. */
export const PAUSED = { code: "paused", message: "Play is paused. This will be saved when the GM resumes it." };

/** @type {Map<Draft, () => void>} */
const held = new Map();

/**
 * @param {Draft} draft
 * @param {() => void} save
 */
export function saveOnResume(draft, save) {
  held.set(draft, save);
  setTimeout(release);
}

function release() {
  if (!document.getElementById("pause").hidden) return;
  const saves = [...held.values()];
  held.clear();
  for (const save of saves) save();
}

// By the next task, every listener has applied its share of the frame.
when("update", () => setTimeout(release));

/** A page from before drafts kept their commands leaves them in this form when an update reloads it. */
function adoptOlderDrafts() {
  const [pageName, noteName] = [`drafts ${link.screen} ${link.document}`, `note ${link.document}`];
  const { message, fields = [] } = kept.get(pageName) ?? {};
  const note = kept.get(noteName);
  for (const { document: about, path, value, revision } of fields) {
    new Draft(`field ${about} ${path}`).keep({ value, revision });
  }
  if (message) {
    const to = { value: "unknown", label: "Choose who hears this" };
    new Draft(`message ${link.screen} ${newId()}`).keep({ text: message, to, place: "box" });
  }
  if (note) new Draft(noteName).keep(note);
  kept.set(pageName, null);
  kept.set(noteName, null);
}

adoptOlderDrafts();
