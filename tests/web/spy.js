// Keeps what the worker reports and what the speakers are given, for the tests to look at.

globalThis.frames_seen = [];
globalThis.Worker = class extends Worker {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data: { frame } }) => {
      if (!frame) return;
      const samples = Array.from(frame.samples, (sample) => 32768 * sample);
      frames_seen.push({ ...frame, pins: null, samples: samples.join(), time: performance.now() });
    });
  }
};

globalThis.sounds_played = [];
globalThis.AudioBufferSourceNode = class extends AudioBufferSourceNode {
  start(time) {
    const peak = Math.max(...this.buffer.getChannelData(0));
    sounds_played.push({ time, peak, seconds: this.buffer.duration / this.playbackRate.value });
    super.start(time);
  }
};
