// The browser saves the archive by itself. This page only asks the server how far it has come.
const box = document.getElementById("export");
const [link, meter, alert] = ["a[download]", "label", "[role=alert]"].map((part) => box.querySelector(part));

const EVERY_MS = 400;
const PATIENCE_MS = 30000;
const SILENT = "The server has stopped reporting on this download. Unless your browser shows it as complete, try again.";

let latest = "";

/**
 * @param {string} status
 * @param {number} percent
 */
function show(status, percent) {
  const words = meter.querySelector("span");
  if (words.textContent !== status) words.textContent = status;
  meter.querySelector("progress").value = percent;
  meter.hidden = false;
  alert.hidden = true;
}

/** @param {string} problem */
function fail(problem) {
  alert.textContent = problem;
  alert.hidden = false;
  meter.hidden = true;
}

/**
 * @param {string} watcher
 * @returns {Promise<{percent?: number, problem?: string}>} Empty if the server has nothing to say, or is away.
 */
function ask(watcher) {
  return fetch(`${watcher}/`).then((response) => response.json()).catch(() => ({}));
}

/** @param {string} watcher Names this download among the GM's others. */
async function follow(watcher) {
  let heard = performance.now();
  show("Making the archive", 0);
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, EVERY_MS));
    const { percent, problem } = await ask(watcher);
    if (watcher !== latest) return;
    if (problem) return fail(problem);
    if (percent === 100) return show("The whole archive has been sent.", 100);
    if (percent !== undefined) {
      heard = performance.now();
      show("Making the archive", percent);
    } else if (performance.now() - heard > PATIENCE_MS) {
      return fail(SILENT);
    }
  }
}

link.addEventListener("click", () => {
  latest = crypto.getRandomValues(new Uint32Array(2)).join("-");
  link.search = new URLSearchParams({ watcher: latest });
  follow(latest);
});
