//! Tests scenes that fill their SPRAM from flash, at the pins of their bitstreams.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use spritegate::Scene;
use spritegate::sim::{Backend, Pads, Simulation};

use super::BUTTONS;
use super::chip::Chip;
use super::desk::Desk;
use super::wiring::ICEBREAKER_WITH_FLASH as BOARD;

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn the_platformer_wakes_its_flash_and_knows_if_that_is_damaged() {
    let scratch = tempfile::tempdir().unwrap();
    let mut desk = Desk::build(&BOARD, "platformer", scratch.path());
    let mut model = Simulation::new(&Scene::load("platformer").unwrap(), Backend::Model).unwrap();

    // Up starts the game, and the fox runs. A button is read after the next picture, and its effect shows in
    // the third.
    let (mut picture, mut taken) = (desk.first_lit_picture(), [Pads::default(); 2]);
    let mut places = Vec::new();
    for button in [0, 3, 3, 3, 3] {
        let frame = model.next_frame_with(taken[0]).unwrap();
        desk.assert_shows(&picture, &frame);
        places.push(frame.state.sprites[0].x);
        desk.chip.press(&BOARD, Some(button));
        taken = [taken[1], BUTTONS[button].parse().unwrap()];
        picture = desk.next_picture();
    }
    assert!(places.last() > places.first(), "{places:?}");
    shows_the_message_after_one_wrong_bit(scratch.path());
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_swarm_starts_from_the_positions_in_its_flash() {
    let scratch = tempfile::tempdir().unwrap();
    let mut desk = Desk::build(&BOARD, "swarm-2048", scratch.path());
    let mut model = Simulation::new(&Scene::load("swarm-2048").unwrap(), Backend::Model).unwrap();
    let mut picture = desk.first_lit_picture();
    for number in 0..5 {
        let frame = model.next_frame_with(Pads::default()).unwrap();
        desk.assert_shows(&picture, &frame);
        assert!(number < 2 || !frame.state.hits.is_empty());
        picture = desk.next_picture();
    }
}

fn shows_the_message_after_one_wrong_bit(folder: &Path) {
    let mut bytes = fs::read(folder.join("top.bin")).unwrap();
    bytes[0x2_1234] ^= 4;
    fs::write(folder.join("top.bin"), bytes).unwrap();
    let mut desk = Desk::new(&BOARD, Chip::power_on_again(&BOARD, folder));
    desk.first_lit_picture();
    let picture = desk.next_picture();
    let colors: BTreeSet<_> = picture.iter().map(|it| it.color).collect();
    assert_eq!(colors, [[0; 3], [0xf0, 0x40, 0x40]].into());

    // Each character of the message fills a square of 32 pixels.
    let is_inked = |column: usize| {
        (0..480 * 32).any(|at| picture[at / 32 * 640 + 32 * column + at % 32].color != [0; 3])
    };
    let shape: String = (0..20)
        .map(|it| if is_inked(it) { '#' } else { ' ' })
        .collect();
    assert_eq!(shape, "   ### ##### ####   ", "BAD FLASH DATA");
}
