//! Plays a game on each family, and the test card on each board that has HDMI, from power-on and through the pads.

use spritegate::Scene;
use spritegate::sim::{Backend, Frame, Pads, Simulation};

use super::desk::Desk;
use super::hdmi_sound::check_hdmi_sound;
use super::receiver::Pixel;
use super::sound::check_sound;
use super::wiring::{self, Link, Wiring};

/// Holds each entry of `presses` during one picture, and requires the model's pictures and sound. Returns the
/// model's frames.
pub fn play(wiring: &Wiring, scene: &str, presses: &[&str]) -> Vec<Frame> {
    let scratch = tempfile::tempdir().unwrap();
    let mut desk = Desk::build(wiring, scene, scratch.path());
    let mut model = Simulation::new(&Scene::load(scene).unwrap(), Backend::Model).unwrap();

    // The pads are read at the end of one picture, for the step that runs during the next.
    let (mut taken, mut frames) = (Pads::default(), Vec::new());
    for held in presses {
        desk.chip.hold_pads(held);
        let picture = match frames.is_empty() && wiring.flash.is_some() {
            true => desk.first_lit_picture(),
            false => desk.next_picture(),
        };
        let frame = model.next_frame_with(taken).unwrap();
        taken = held.parse().unwrap();
        desk.assert_shows(&picture, &frame);
        check_sound(wiring, &picture, &frame);
        check_levels(wiring, &picture, &frame);
        frames.push(frame);
    }
    if wiring.link == Link::Hdmi {
        check_hdmi_sound(wiring, &desk.receiver, &frames);
    }
    frames
}

fn check_levels(wiring: &Wiring, picture: &[Pixel], frame: &Frame) {
    let lit =
        |pin: Option<(_, bool)>, is_lit: bool| pin.map(|(pin, active)| (pin, active == is_lit));
    let indicators = [
        lit(wiring.led, frame.state.led),
        lit(wiring.overflow, frame.state.overflow),
    ];
    for (pin, level) in indicators
        .into_iter()
        .flatten()
        .chain(wiring.steady.iter().copied())
    {
        let mask = wiring.mask(pin);
        assert!(
            picture.iter().all(|it| (it.pins & mask != 0) == level),
            "pin {pin}"
        );
    }
    for (positive, negative) in wiring
        .video
        .split(' ')
        .zip(wiring.negatives.split_whitespace())
    {
        let pair = wiring.mask(positive) | wiring.mask(negative);
        assert!(
            picture.iter().all(|it| (it.pins & pair).count_ones() == 1),
            "pin {negative}"
        );
    }
}

fn shows_the_test_card(wiring: &Wiring) {
    let frames = play(wiring, "testcard", &["up b2", "none", "none"]);
    assert!(
        frames[1].pixels != frames[0].pixels,
        "the buttons are shown"
    );
    assert!(frames[2].samples().iter().any(|&sample| sample > 1000));
}

fn plays_the_platformer(wiring: &Wiring) {
    let frames = play(
        wiring,
        "platformer",
        &["none", "up", "right", "right", "right"],
    );
    assert!(frames[4].state.sprites[0] != frames[0].state.sprites[0]);
    assert!(frames[4].samples().iter().any(|&sample| sample > 1000));
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_tang_nano_9k_sends_the_test_card_and_its_tone() {
    shows_the_test_card(&wiring::TANG_NANO_9K);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_tang_nano_20k_shows_the_test_card() {
    shows_the_test_card(&wiring::TANG_NANO_20K);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn an_icepi_zero_sends_the_test_card_and_its_tone() {
    shows_the_test_card(&wiring::ICEPI_ZERO);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_colorlight_i5_shows_the_test_card() {
    shows_the_test_card(&wiring::COLORLIGHT_I5);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_tang_nano_9k_plays_a_level_from_its_flash() {
    plays_the_platformer(&wiring::TANG_NANO_9K_WITH_FLASH);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn the_smallest_ulx3s_plays_a_level_from_its_flash() {
    plays_the_platformer(&wiring::ULX3S_12F_WITH_FLASH);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_bitsy_plays_art_and_samples_from_beyond_its_bootloader() {
    // The first sample plays once the title has faded out.
    let presses = [&["none", "a"][..], &["none"; 19]].concat();
    let frames = play(&wiring::BITSY_WITH_FLASH, "racer", &presses);
    assert!(frames[20].samples().iter().any(|&sample| sample > 500));
}
