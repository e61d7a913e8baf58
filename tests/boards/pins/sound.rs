//! Tests sound at the pins of a bitstream.

use std::fs;

use spritegate::Scene;
use spritegate::sim::{Backend, Frame, Pads, Simulation};

use super::desk::Desk;
use super::receiver::Pixel;
use super::wiring::{ICEBREAKER_WITH_FLASH, Wiring};
use crate::audio::{BEAT, amplitude, midi, note, sine, wav};

/// The picture starts on this line of a frame.
const FIRST_ROW: usize = 45;
/// A line's audio sample has settled by this column.
const FIRST_COLUMN: usize = 128;

/// Requires that the density of pulses in each row of the picture is that row's sample.
pub fn check_sound(wiring: &Wiring, picture: &[Pixel], frame: &Frame) {
    for (row, sample) in picture.chunks(640).zip(&frame.samples()[FIRST_ROW..]) {
        for pin in wiring.tone.iter().chain(&wiring.audio) {
            let (settled, mask) = (&row[FIRST_COLUMN..], wiring.mask(pin));
            let high = settled.iter().filter(|it| it.pins & mask != 0).count();
            let level = (high as f64 / settled.len() as f64 - 0.5) * 65_536.0;
            assert!(
                (level - f64::from(*sample)).abs() < 200.0,
                "{level} for {sample}"
            );
        }
    }
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn samples_play_from_a_sleeping_flash_beside_a_tune() {
    let (wiring, scratch) = (&ICEBREAKER_WITH_FLASH, tempfile::tempdir().unwrap());
    let scene = "format = 2
        sound = { tune.file = 'a.mid', long.file = 'long.wav', short = { file = 'short.wav', loop = true } }
        rule = [{ when = 'start', do = ['play tune', 'play long', 'play short'] }]";
    let files = [
        ("scene.toml", scene.into()),
        (
            "a.mid",
            midi(vec![[note(0, 69, 0, BEAT), note(9, 38, 0, 1)].concat()]),
        ),
        ("long.wav", wav(44_100, 10.0, sine(1000.0))),
        ("short.wav", wav(8000, 0.01, sine(1600.0))),
    ];
    for (name, bytes) in files {
        fs::write(scratch.path().join(name), bytes).unwrap();
    }
    let mut desk = Desk::build(wiring, ".", scratch.path());
    let mut model = Simulation::new(&Scene::load(scratch.path()).unwrap(), Backend::Model).unwrap();
    for number in 0..4 {
        let frame = model.next_frame_with(Pads::default()).unwrap();
        check_sound(wiring, &desk.next_picture(), &frame);
        let heard = [440.0, 1000.0, 1600.0].map(|it| amplitude(&frame.samples(), it) > 3000.0);
        assert_eq!(heard, [number > 0; 3]);
    }
}
