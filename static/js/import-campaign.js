// Sends an archive in pieces, then follows the server as it opens it.
const box = document.getElementById("import");
const [input, button, meter, problem] = ["input", "button", "label", "[role=alert]"].map((part) => box.querySelector(part));
const headers = JSON.parse(document.body.getAttribute("hx-headers"));

const ATTEMPTS = 5;
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const warn = (event) => event.preventDefault();

/** Resolves to the server's answer. Rejects with a sentence for the person. Every request is safe to repeat. */
async function ask(address, options) {
  for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
    const response = await fetch(address, { headers, ...options }).catch(() => null);
    if (response && response.status < 500) return answer(response);
    await pause(attempt * 1000);
  }
  throw new Error("The server cannot be reached. Look at your campaigns when it is back, and try again if this one is missing.");
}

async function answer(response) {
  if (response.status === 413) throw new Error("A proxy in front of this server refuses uploads of 2 MB. Tell the host.");
  const reply = await response.json().catch(() => ({ problem: "That did not go through. Reload the page and try again." }));
  if (reply.problem) throw new Error(reply.problem);
  return reply;
}

function show(stage, percent) {
  const status = meter.querySelector("span");
  if (status.textContent !== stage) status.textContent = stage;
  meter.querySelector("progress").value = percent;
}

async function upload(file) {
  show(`Step 1 of 2: uploading ${file.name}`, 0);
  const { address, piece } = await ask(`?size=${file.size}`, { method: "POST" });
  for (let offset = 0; offset < file.size; offset += piece) {
    await ask(`${address}?offset=${offset}`, { method: "PUT", body: file.slice(offset, offset + piece) });
    show(`Step 1 of 2: uploading ${file.name}`, (100 * (offset + piece)) / file.size);
  }
  return address;
}

async function follow(address) {
  for (;;) {
    const { percent, next } = await ask(address);
    show("Step 2 of 2: checking and opening it", percent);
    if (next) return next;
    await pause(400);
  }
}

button.addEventListener("click", () => input.click());

input.addEventListener("change", async () => {
  const [file] = input.files;
  if (!file) return;
  button.disabled = problem.hidden = true;
  meter.hidden = false;
  addEventListener("beforeunload", warn);
  try {
    const address = await upload(file).finally(() => removeEventListener("beforeunload", warn));
    location.assign(await follow(address));
  } catch ({ message }) {
    problem.textContent = message;
    problem.hidden = false;
  } finally {
    meter.hidden = true;
    button.disabled = false;
    // Choosing the same file again must count as a change.
    input.value = "";
  }
});
