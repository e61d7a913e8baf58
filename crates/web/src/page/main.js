// Joins the worker, which runs the circuit, to the page.

/** @import { Embedder, Frame, Manifest, Command, Report } from "./types.d.ts" */
import { Controls } from "./controls.js";
import { element } from "./dom.js";
import { Inspector } from "./inspector.js";
import { Saves } from "./saves.js";
import { Display } from "./screen.js";
import { Speakers } from "./speakers.js";
import { Speedometer } from "./speedometer.js";
import { connectToolbar } from "./toolbar.js";

/** @type {Manifest} */
const manifest = JSON.parse(element("manifest").textContent ?? "");
const { embedder } = /** @type {{ embedder?: Embedder }} */ (globalThis);
const source = new Blob([element("worker").textContent ?? ""], { type: "text/javascript" });
const worker = new Worker(URL.createObjectURL(source));
const send = (/** @type {Command} */ command) => worker.postMessage(command);

const display = new Display(manifest);
const inspector = new Inspector(manifest);
// A game that is being edited always starts afresh, so that its buttons can be replayed.
const saves = embedder ? null : new Saves(manifest, complain);
const speedometer = new Speedometer();
const speakers = manifest.hasSounds ? new Speakers(60 * manifest.vertical.total) : null;
const controls = new Controls(manifest, (held) => send({ type: "pads", held }));
const boxes = /** @type {HTMLInputElement} */ (element("boxes"));

/** @type {Frame | null} */
let frame = null;
let isShown = false;
let isPaused = false;
let isReplay = false;
/** A game that began as a replay is not saved, even if the player takes it over. */
let isOwnGame = true;
/** This is true if the game was paused by the end of a replay, and not by the player. */
let isAfterReplay = false;
/** Counts the single steps that have been requested and are not yet done. */
let stepsDue = 0;

/** @param {boolean} pauses */
function pause(pauses) {
  [isPaused, isAfterReplay, isShown] = [pauses, false, false];
  element("pause-label").textContent = isPaused ? "Play" : "Pause";
  runOrWait();
}

function runOrWait() {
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
    stepsDue++;
    send({ type: "step" });
  },
  restart: () => send({ type: "restart", recording: null, kept: saves?.words() ?? [] }),
  replay() {
    // A recording starts afresh.
    send({ type: "restart", recording: embedder?.recording() ?? manifest.recording, kept: [] });
    pause(false);
  },
  mute() {
    toggle("mute");
    speakers?.mute(isOn("mute"));
  },
  inspect() {
    toggle("inspect");
    element("inspector").hidden = !isOn("inspect");
  },
  "full-screen"() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  },
};

/** @param {string} problem */
function complain(problem) {
  element("problem").textContent = problem;
  element("problem").hidden = false;
}

/** @param {string} reason */
function fail(reason) {
  complain(`The circuit cannot run here (${reason}). Try a newer browser.`);
  element("speed").hidden = true;
}

/** @param {Report} report */
function receive(report) {
  if (report.type === "failure") return fail(report.reason);
  if (report.type === "stepped") return void stepsDue--;
  [frame, isReplay, isShown] = [report.frame, report.isReplay, false];
  speedometer.add(report.milliseconds);
  if (frame.number === 0) isOwnGame = !isReplay;
  if (isOwnGame) saves?.note(frame);
  embedder?.note(frame.number, report.pads, isReplay);
  inspector.note(frame);
  controls.note(frame);
  speakers?.play(frame.samples, isPaused ? 1 : speedometer.pace);
  if (isAfterReplay && frame.number === 0) pause(false);
  if (report.endsReplay && !isPaused) {
    pause(true);
    isAfterReplay = true;
  }
}

function refresh() {
  requestAnimationFrame(refresh);
  if (isShown || !frame) return;
  isShown = true;
  display.show(frame, isOn("inspect") && boxes.checked);
  if (isOn("inspect")) inspector.show(frame, speedometer.milliseconds);
  const speed = isPaused ? `Paused at frame ${frame.number}` : String(speedometer);
  element("speed").textContent = isReplay ? `Replay · ${speed}` : speed;
  element("speed").classList.toggle("slow", !isPaused && speedometer.pace < 1);
}

element("aim").textContent = manifest.aim;
for (const link of /** @type {const} */ (["gallery", "source"])) {
  element(link).hidden = manifest[link] === null;
  element(link).setAttribute("href", manifest[link] ?? "");
}
element("replay").hidden = manifest.recording === null && !embedder;
element("mute").hidden = !manifest.hasSounds;
element("full-screen").hidden = !document.fullscreenEnabled;
// A held key repeats faster than a slow machine steps, and the steps would pile up.
connectToolbar(ACTIONS, (id) => id === "step" && stepsDue === 0);
addEventListener("click", () => isShown = false);
document.addEventListener("visibilitychange", runOrWait);
worker.onmessage = (/** @type {MessageEvent<Report>} */ { data }) => receive(data);
worker.onerror = (/** @type {ErrorEvent} */ { message }) => fail(message);

send({ type: "start", manifest, kept: saves?.words() ?? [] });
if (embedder) embedder.quicken = (module) => send({ type: "quicken", module });
if (embedder?.beginsWithReplay) ACTIONS.replay();
else pause(false);
refresh();
document.body.dataset.started = "yes";
