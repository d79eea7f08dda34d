// Opens a handout when the GM shows it: once in this browser, on whichever page is in sight.
import { fragment } from "./fragments.js";
import { link, when } from "./page.js";

const REMEMBERED = 50;
const dialog = document.getElementById("handout-dialog");
const store = `${link.root}${link.as}:showings`;
const TYPING_MS = 1500;
let fetching, open, typing;

const showings = () => document.getElementById("showings")?.dataset.ids.split(" ").filter(Boolean) ?? [];
const seen = () => JSON.parse(localStorage.getItem(store)) ?? [];

/** Those that were missed open one after another, oldest first. */
async function check() {
  if (dialog.open && !showings().includes(open)) dialog.close();
  const unseen = showings().filter((id) => !seen().includes(id));
  if (!unseen.length || fetching || dialog.open || document.hidden || typing) return;
  const [id] = unseen;
  fetching = true;
  const handout = await fragment(dialog, `showings/${id}/`);
  fetching = false;
  // The next update, such as the one on reconnecting, tries again.
  if (!handout || typing) return;
  localStorage.setItem(store, JSON.stringify([...seen(), id].slice(-REMEMBERED)));
  if (handout.firstElementChild) {
    open = id;
    dialog.replaceChildren(handout);
    dialog.showModal();
    dialog.scrollTop = 0;
  }
  check();
}

// By the next task, every listener has applied its share of the frame.
when("update", () => setTimeout(check));
document.addEventListener("visibilitychange", check);
dialog.addEventListener("close", check);

// A handout takes the focus, so it waits for a pause in typing.
document.addEventListener("beforeinput", () => {
  clearTimeout(typing);
  typing = setTimeout(() => {
    typing = null;
    check();
  }, TYPING_MS);
});
