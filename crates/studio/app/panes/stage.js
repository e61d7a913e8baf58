// Plays the very page that `spritegate web` writes, in a frame that cannot reach the studio's data.

import { element, input, make } from "../dom.js";

export class Stage {
  /** These are the buttons so far. @type {[steps: number, pads: number][]} */
  recording = [];
  /** This frame is hidden until it has a picture, so the stage never flashes. */
  next = /** @type {{ frame: HTMLIFrameElement, page: string, module?: string } | null} */ (null);

  /** @param {() => void} onLeave Hears that the player has pressed Escape. */
  constructor(onLeave) {
    addEventListener("message", ({ source, data }) => {
      const frame = this.frames().find((it) => it.contentWindow === source);
      if (!frame) return;
      const isNext = frame === this.next?.frame;
      if (data.type === "ready" && isNext) {
        const beginsWithReplay = input("replays").checked && this.recording.length > 0;
        const game = { page: this.next?.page, recording: this.recording, beginsWithReplay };
        frame.contentWindow?.postMessage(game, "*");
      } else if (data.type === "started" && isNext) this.reveal(frame);
      else if (data.type === "recording") this.recording = data.recording;
      else if (data.type === "leave") onLeave();
      else if (data.type === "drag") document.body.classList.add("dropping");
    });
  }

  frames() {
    return [...element("stage").querySelectorAll("iframe")];
  }

  /** Ends the game, and forgets its buttons. */
  clear() {
    this.frames().forEach((frame) => frame.remove());
    [this.recording, this.next] = [[], null];
  }

  /** Gives up on a page that has not yet shown, since its scene has changed again. */
  abandonNext() {
    this.next?.frame.remove();
    this.next = null;
  }

  /** @param {string} page */
  play(page) {
    const allow = "autoplay *; fullscreen *; gamepad *";
    const frame = make("iframe", {
      src: "player.html",
      title: "The game",
      className: "next",
      allow,
    });
    frame.sandbox.add("allow-scripts");
    this.next = { frame, page };
    element("stage").append(frame);
  }

  /** Gives the newest page a quicker module of its circuit. @param {string} module */
  quicken(module) {
    if (this.next) this.next.module = module;
    else this.frames()[0]?.contentWindow?.postMessage({ module }, "*");
  }

  /** @param {HTMLIFrameElement} frame */
  reveal(frame) {
    const hadFocus = this.frames().some((it) => it === document.activeElement);
    this.frames().forEach((it) => it !== frame && it.remove());
    const module = this.next?.module;
    [frame.className, this.next] = ["", null];
    if (module) this.quicken(module);
    if (hadFocus) this.focus();
    this.say("playing", "Up to date");
  }

  focus() {
    this.frames()[0]?.contentWindow?.focus();
  }

  /**
   * @param {"busy" | "playing" | "stuck"} state
   * @param {string} text
   */
  say(state, text) {
    Object.assign(element("status"), { className: state, textContent: text });
  }
}
