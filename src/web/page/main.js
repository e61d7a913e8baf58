// Joins the worker, which runs the circuit, to the page.

/** @import { Frame, Manifest, Order, Report } from "./types.d.ts" */
import { Controls, isChord } from "./controls.js";
import { element } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Display } from "./screen.js";
import { Speakers } from "./speakers.js";
import { Speedometer } from "./speedometer.js";

/** @type {Manifest} */
const manifest = JSON.parse(element("manifest").textContent ?? "");
const source = new Blob([element("worker").textContent ?? ""], { type: "text/javascript" });
const worker = new Worker(URL.createObjectURL(source));
const send = (/** @type {Order} */ order) => worker.postMessage(order);

const display = new Display(manifest);
const inspector = new Inspector(manifest);
const speedometer = new Speedometer();
const speakers = manifest.hasSounds ? new Speakers(60 * manifest.vertical.total) : null;
const controls = new Controls(manifest.buttons, (held) => send({ type: "pads", held }));
const boxes = /** @type {HTMLInputElement} */ (element("boxes"));

/** @type {Frame | null} */
let frame = null;
let isShown = false;
let isPaused = false;
let isReplay = false;

/** @param {boolean} pauses */
function pause(pauses) {
  isPaused = pauses;
  isShown = false;
  element("pause-label").textContent = isPaused ? "Play" : "Pause";
  speedometer.restart();
  send({ type: "run", isRunning: !isPaused && !document.hidden });
}

const isOn = (/** @type {string} */ id) => element(id).getAttribute("aria-pressed") === "true";
const toggle = (/** @type {string} */ id) =>
  element(id).setAttribute("aria-pressed", String(!isOn(id)));

/** What each button of the page does. @type {Record<string, () => void>} */
const ACTIONS = {
  pause: () => pause(!isPaused),
  step() {
    pause(true);
    send({ type: "step" });
  },
  restart: () => send({ type: "restart", replays: false }),
  replay() {
    send({ type: "restart", replays: true });
    pause(false);
  },
  mute: () => toggle("mute"),
  inspect() {
    toggle("inspect");
    element("inspector").hidden = !isOn("inspect");
  },
  "full-screen"() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  },
};

/** @param {string} reason */
function fail(reason) {
  element("problem").textContent = `The circuit cannot run here (${reason}). Try a newer browser.`;
  element("problem").hidden = false;
  element("speed").hidden = true;
}

/** @param {Report} report */
function receive(report) {
  if (report.type === "failure") return fail(report.reason);
  [frame, isReplay, isShown] = [report.frame, report.isReplay, false];
  speedometer.add(report.milliseconds);
  inspector.note(frame);
  if (!isOn("mute")) speakers?.play(frame.samples, isPaused ? 1 : speedometer.pace);
  if (report.endsReplay) pause(true);
}

function refresh() {
  requestAnimationFrame(refresh);
  controls.pollGamePads();
  if (isShown || !frame) return;
  isShown = true;
  display.show(frame, isOn("inspect") && boxes.checked);
  if (isOn("inspect")) inspector.show(frame, speedometer.milliseconds);
  const speed = isPaused ? `Paused at frame ${frame.number}` : String(speedometer);
  element("speed").textContent = isReplay ? `Replay · ${speed}` : speed;
  element("speed").classList.toggle("slow", !isPaused && speedometer.pace < 1);
}

element("replay").hidden = manifest.recording === null;
element("mute").hidden = !manifest.hasSounds;
element("full-screen").hidden = !document.fullscreenEnabled;
for (const [id, action] of Object.entries(ACTIONS)) element(id).onclick = action;
addEventListener("click", ({ detail }) => {
  isShown = false;
  // After a click with the mouse, Space and Enter go back to the game.
  if (detail > 0 && document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
addEventListener("keydown", (event) => {
  const hasKey = (/** @type {string} */ id) =>
    event.code === `Key${element(id).getAttribute("aria-keyshortcuts")}`;
  const id = Object.keys(ACTIONS).find(hasKey);
  if (id && !element(id).hidden && !isChord(event) && (!event.repeat || id === "step")) {
    element(id).click();
  }
});
document.addEventListener("visibilitychange", () => pause(isPaused));
worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => receive(data);
worker.onerror = (/** @type {ErrorEvent} */ { message }) => fail(message);

send({ type: "start", manifest });
pause(false);
refresh();
