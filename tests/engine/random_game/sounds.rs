//! Writes a random game's sounds, with their WAV and MIDI files.

use std::fs;
use std::path::Path;

use spritegate::Scene;

use super::{BUTTONS, RandomGame};
use crate::audio::{BEAT, midi, note, sine, tempo, wav};

/// Every game has the first six, and some have the rest too.
const SOUNDS: [&str; 11] = [
    "tune", "hum", "hiss", "ping", "boom", "drone", "zap", "thud", "ding", "roar", "tick",
];
const USUAL_SOUNDS: usize = 6;

impl RandomGame {
    /// Returns a scene that does nothing but start and stop sounds.
    pub fn concert(seed: u64) -> (Scene, String) {
        let (mut game, folder) = (Self::new(seed), tempfile::tempdir().unwrap());
        game.thrift = 1;
        game.line("format = 2");
        for sound in game.sounds(folder.path(), !seed.is_multiple_of(6)) {
            for verb in ["play", "play", "stop"] {
                let button = game.pick(&BUTTONS);
                game.line(format!(
                    "[[rule]]\nwhen = 'press {button}'\ndo = '{verb} {sound}'"
                ));
            }
        }
        game.load(folder.path()).unwrap()
    }

    /// Returns the sounds' names. Unless they are `rich`, they have none of the keys that need more of a program.
    pub(super) fn sounds(&mut self, folder: &Path, are_rich: bool) -> &'static [&'static str] {
        let count = self.pick(&[USUAL_SOUNDS, SOUNDS.len()]);
        let mut has_midi = false;
        for name in &SOUNDS[..count] {
            self.line(format!("[sound.{name}]"));
            self.maybe(2, "volume", &["0", "1", "5", "12", "15"]);
            self.maybe(3, "loop", &["true"]);
            if are_rich && self.one_in(4) {
                self.recording(folder, name);
                continue;
            }
            if are_rich && !has_midi && self.one_in(4) {
                has_midi = true;
                self.midi_file(folder, name);
            } else {
                self.notes();
            }
            if !self.maybe(2, "wave", &["'triangle'", "'noise'"]) {
                self.maybe(3, "duty", &["0.125", "0.25", "0.7"]);
            }
            let fades = self.maybe(3, "fade", &["true"]);
            if are_rich {
                self.maybe(4, "slide", &["-700", "-24", "3.5", "200"]);
                self.maybe(
                    4,
                    "vibrato",
                    &["0.3", "{ depth = 5, rate = 14, delay = 2 }"],
                );
                let envelopes = [
                    "{ attack = 3 }",
                    "{ decay = 4 }",
                    "{ release = 2 }",
                    "{ attack = 1, decay = 2, sustain = 0.4, release = 6 }",
                ];
                self.maybe(3, "envelope", &envelopes[..if fades { 2 } else { 4 }]);
            }
        }
        &SOUNDS[..count]
    }

    fn notes(&mut self) {
        let notes: Vec<_> = (0..self.rng.u8(1..6))
            .map(|_| {
                let pitch = self.pick(&["-", "C1", "A2", "Bb3", "C5", "G5", "F#7", "B8"]);
                pitch.to_owned() + self.pick(&["", "", ":2", ":1.5", ":4/3", ":5"])
            })
            .collect();
        let rounds = self.pick(&[1, 1, 1, 20]);
        self.line(format!("notes = {:?}", vec![notes.join(" "); rounds]));
        self.maybe(1, "tempo", &["600", "1100", "1800", "2501", "3600"]);
    }

    fn recording(&mut self, folder: &Path, name: &str) {
        let (rate, seconds) = (self.pick(&[8000, 15_750, 44_100]), self.rng.f64() / 8.0);
        let (tone, noise) = (sine(5000.0 * self.rng.f64()), self.pick(&[0.0, 1.0]));
        let wave = |time| tone(time) + noise * (self.rng.f64() - 0.5);
        let file = wav(rate, seconds.max(1e-4), wave);
        fs::write(folder.join(format!("{name}.wav")), file).unwrap();
        self.line(format!("file = '{name}.wav'"));
    }

    fn midi_file(&mut self, folder: &Path, name: &str) {
        let mut events = vec![tempo(0, 700.0), tempo(BEAT, 500.0 + 900.0 * self.rng.f64())];
        for _ in 0..self.rng.u8(1..20) {
            let (channel, key) = (self.pick(&[0, 0, 1, 9]), self.rng.u8(..128));
            let (start, ticks) = (self.rng.u32(..3 * BEAT), self.rng.u32(..BEAT));
            let [mut on, off] = note(channel, key, start, ticks);
            on.1[2] = self.rng.u8(1..128);
            events.extend([on, off]);
        }
        fs::write(folder.join(format!("{name}.mid")), midi(vec![events])).unwrap();
        self.line(format!("file = '{name}.mid'"));
        self.maybe(2, "voices", &["1", "3", "8"]);
    }
}
