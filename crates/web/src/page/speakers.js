// Plays each frame's samples straight after those of the last.

/** Playback starts this many seconds ahead, so that a late frame leaves no gap. */
const PREBUFFER = 0.05;
/**
 * With more seconds than this queued, samples are dropped, so that sound never lags the picture.
 */
const LONGEST_QUEUE = 0.2;

export class Speakers {
  /** @type {AudioContext | null} */
  audio = null;
  /** This is the audio clock's time at which the queue runs out. */
  end = 0;
  isMuted = false;

  /** @param {number} sampleRate */
  constructor(sampleRate) {
    this.sampleRate = sampleRate;
    // Browsers allow no sound before a key or a touch.
    for (const gesture of ["keydown", "pointerup", "touchend", "gamepadconnected"]) {
      addEventListener(gesture, () => (this.audio ??= new AudioContext({ sampleRate })).resume());
    }
    this.mute(false);
  }

  /** @param {boolean} isMuted */
  mute(isMuted) {
    this.isMuted = isMuted;
    // An iPhone's ring switch silences ambient sound. Playback is heard, but stops other music.
    const { audioSession } = /** @type {{ audioSession?: { type: string } }} */ (navigator);
    if (audioSession) audioSession.type = isMuted ? "ambient" : "playback";
  }

  /**
   * @param {Float32Array<ArrayBuffer>} samples
   * @param {number} pace The fraction of full speed. Slow play lowers the pitch, with no gaps.
   */
  play(samples, pace) {
    const { audio, sampleRate } = this;
    if (this.isMuted || audio?.state !== "running") return;
    if (this.end > audio.currentTime + LONGEST_QUEUE) return;
    if (this.end < audio.currentTime) {
      this.end = Math.ceil((audio.currentTime + PREBUFFER) * sampleRate) / sampleRate;
    }
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(audio, { buffer, playbackRate: pace });
    source.connect(audio.destination);
    source.start(this.end);
    this.end += buffer.duration / pace;
  }
}
