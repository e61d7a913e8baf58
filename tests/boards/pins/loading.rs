//! Tests scenes that fill their SPRAM from flash, at the pins of their bitstreams.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use spritegate::Scene;
use spritegate::sim::{Backend, Pads, Simulation};

use super::BUTTONS;
use super::chip::Chip;
use super::monitor::Monitor;
use super::receiver::Receiver;
use super::wiring::ICEBREAKER_WITH_FLASH as BOARD;
use crate::common::{spritegate, succeed};

/// Loading all four banks takes six frames.
const MOST_DARK_FRAMES: usize = 7;

/// This is a board with a monitor attached. The monitor requires exact timing of every frame, even a dark
/// one.
struct Desk(Chip, Receiver, Monitor);

impl Desk {
    fn new(mut chip: Chip) -> Self {
        let mut receiver = Receiver::lock(BOARD.link, &mut chip);
        let monitor = Monitor::lock(|| receiver.next_pixel(&mut chip));
        Self(chip, receiver, monitor)
    }

    fn next_picture(&mut self) -> Vec<u16> {
        let Self(chip, receiver, monitor) = self;
        let picture = monitor.next_picture(|| receiver.next_pixel(chip));
        let rgb = |color: [u8; 3]| {
            color
                .iter()
                .fold(0, |high, &it| 16 * high + u16::from(it >> 4))
        };
        picture.iter().map(|pixel| rgb(pixel.color)).collect()
    }

    fn first_lit_picture(&mut self) -> Vec<u16> {
        let mut pictures = (0..=MOST_DARK_FRAMES).map(|_| self.next_picture());
        pictures
            .find(|it| it.iter().any(|&color| color != 0))
            .expect("it stays dark")
    }
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn the_platformer_wakes_its_flash_and_knows_if_that_is_damaged() {
    let scratch = tempfile::tempdir().unwrap();
    let build = ["build", "platformer", "--out", ".", "--board", BOARD.board];
    succeed(spritegate().current_dir(&scratch).args(build));
    let mut desk = Desk::new(Chip::power_on(&BOARD, scratch.path()));
    let mut model = Simulation::new(&Scene::load("platformer").unwrap(), Backend::Model).unwrap();

    // Up starts the game, and the fox runs. A button is read after the next picture, and its effect shows in
    // the third.
    let (mut picture, mut taken) = (desk.first_lit_picture(), [Pads::default(); 2]);
    let mut places = Vec::new();
    for (number, button) in [0, 3, 3, 3, 3].into_iter().enumerate() {
        let frame = model.next_frame_with(taken[0]).unwrap();
        let wrong = (0..picture.len()).find(|&at| picture[at] != frame.pixels[at]);
        assert_eq!(wrong.map(|at| (at % 640, at / 640)), None, "frame {number}");
        places.push(frame.state.sprites[0].x);
        desk.0.press(&BOARD, Some(button));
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
    let build = ["build", "swarm-2048", "--out", ".", "--board", BOARD.board];
    succeed(spritegate().current_dir(&scratch).args(build));
    let mut desk = Desk::new(Chip::power_on(&BOARD, scratch.path()));
    let mut model = Simulation::new(&Scene::load("swarm-2048").unwrap(), Backend::Model).unwrap();
    let mut picture = desk.first_lit_picture();
    for number in 0..5 {
        let frame = model.next_frame_with(Pads::default()).unwrap();
        assert!(picture == frame.pixels, "frame {number}");
        assert!(number < 2 || !frame.state.hits.is_empty());
        picture = desk.next_picture();
    }
}

fn shows_the_message_after_one_wrong_bit(folder: &Path) {
    let mut bytes = fs::read(folder.join("top.bin")).unwrap();
    bytes[0x2_1234] ^= 4;
    fs::write(folder.join("top.bin"), bytes).unwrap();
    let mut desk = Desk::new(Chip::power_on_again(&BOARD, folder));
    desk.first_lit_picture();
    let picture = desk.next_picture();
    assert_eq!(picture.iter().collect::<BTreeSet<_>>(), [&0, &0xf44].into());

    // Each character of the message fills a square of 32 pixels.
    let is_inked =
        |column: usize| (0..480 * 32).any(|at| picture[at / 32 * 640 + 32 * column + at % 32] != 0);
    let shape: String = (0..20)
        .map(|it| if is_inked(it) { '#' } else { ' ' })
        .collect();
    assert_eq!(shape, "   ### ##### ####   ", "BAD FLASH DATA");
}
