// When it is my turn or something waits for me, the tab's title says so, and a chime can too.
import { afterATap } from "./after-a-tap.js";
import { when } from "./page.js";

const usual = document.title;
const box = document.querySelector("#chime input");
let audio, last;

function summons() {
  if (document.querySelector(".pause:not([hidden])")) return "Paused";
  if (document.querySelector(".request.blocking, .entries .prompt.mine:not(.idle)")) return "Waiting for you";
  return document.querySelector(".turn.yours") ? "Your turn" : "";
}

function startSound() {
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

function chime() {
  startSound();
  [660, 880].forEach((frequency, place) => {
    const start = audio.currentTime + place * 0.14;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    tone.connect(volume).connect(audio.destination);
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

function follow(now = summons()) {
  document.title = now ? `● ${now} · ${usual}` : usual;
  if (now && last !== undefined && now !== last && box.checked) chime();
  last = now;
}

box.checked = localStorage.getItem("chime") === "true";
box.addEventListener("change", () => {
  localStorage.setItem("chime", box.checked);
  if (box.checked) chime();
});
afterATap(() => box.checked && startSound());
when("update", () => follow());
// A page that is out of sight is sent no parts, only this.
when("summons", ({ text }) => follow(text));
follow();
