//! Tests a game at the pins of its bitstream, played through models of a SNES pad and an NES pad.

use spritegate::Scene;
use spritegate::sim::{Backend, Pads, Simulation};

use super::chip::Chip;
use super::monitor::Monitor;
use super::receiver::Receiver;
use super::sound::check_sound;
use super::wiring::{ICEBREAKER_GAMEPAD, Wiring};
use crate::common::{spritegate, succeed};

/// The second player starts the game, and then each moves a bat.
const PRESSES: [&str; 5] = ["start2", "up down2", "down", "none", "none"];

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn two_people_play_pong_and_hear_it() {
    let (wiring, scratch) = (&ICEBREAKER_GAMEPAD, tempfile::tempdir().unwrap());
    let build = ["build", "pong", "--out", ".", "--board", wiring.board];
    succeed(spritegate().current_dir(&scratch).args(build));
    let mut chip = Chip::power_on(wiring, scratch.path());
    let mut receiver = Receiver::lock(wiring.link, &mut chip);
    let mut monitor = Monitor::lock(|| receiver.next_pixel(&mut chip));
    let mut model = Simulation::new(&Scene::load("pong").unwrap(), Backend::Model).unwrap();

    // The pads are read at the end of one picture, for the step that runs during the next.
    let mut taken = Pads::default();
    let mut frames = Vec::new();
    for (number, held) in PRESSES.into_iter().enumerate() {
        chip.hold_pads(held);
        let picture = monitor.next_picture(|| receiver.next_pixel(&mut chip));
        let frame = model.next_frame_with(taken).unwrap();
        taken = held.parse().unwrap();

        for (index, (pixel, color)) in picture.iter().zip(&frame.pixels).enumerate() {
            let color =
                [8, 4, 0].map(|shift| (17 * (color >> shift & 15) as u8) & receiver.color_mask());
            assert_eq!(pixel.color, color, "pixel {index} of frame {number}");
        }
        check_sound(wiring, &picture, &frame);
        frames.push(frame);
    }

    let bats = |frame: usize| [1, 2].map(|bat| frames[frame].state.sprites[bat].y);
    assert_eq!([2, 3, 4].map(bats), [[112, 112], [109, 115], [112, 115]]);
    assert!(frames[3].samples().iter().any(|&sample| sample > 1000));
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn an_empty_socket_presses_nothing() {
    // Any button of the second pad would move the box to the right.
    let scene = "format = 2
        sprite = [{ position = [100, 100], player = true }]
        buttons.right = ['a2', 'b2', 'start2', 'select2', 'up2', 'down2', 'left2', 'right2']";
    let wiring = &Wiring {
        has_empty_socket: true,
        ..ICEBREAKER_GAMEPAD
    };
    let scratch = tempfile::tempdir().unwrap();
    std::fs::write(scratch.path().join("scene.toml"), scene).unwrap();
    let build = ["build", ".", "--out", ".", "--board", wiring.board];
    succeed(spritegate().current_dir(&scratch).args(build));
    let mut chip = Chip::power_on(wiring, scratch.path());
    let mut receiver = Receiver::lock(wiring.link, &mut chip);
    let mut monitor = Monitor::lock(|| receiver.next_pixel(&mut chip));

    chip.hold_pads("down");
    let corners = [(); 3].map(|()| {
        let picture = monitor.next_picture(|| receiver.next_pixel(&mut chip));
        let first = picture
            .iter()
            .position(|pixel| pixel.color != [0; 3])
            .unwrap();
        [first % 640, first / 640]
    });
    assert_eq!(corners, [[100, 100], [100, 100], [100, 102]]);
}
