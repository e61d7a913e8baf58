//! Tests a game at the pins of its bitstream, played through models of a SNES pad and an NES pad.

use super::desk::Desk;
use super::games::play;
use super::wiring::{ICEBREAKER_GAMEPAD, Wiring};

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn two_people_play_pong_and_hear_it() {
    // The second player starts the game, and then each moves a bat.
    let presses = ["start2", "up down2", "down", "none", "none"];
    let frames = play(&ICEBREAKER_GAMEPAD, "pong", &presses);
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
    let mut desk = Desk::build(wiring, ".", scratch.path());
    desk.chip.hold_pads("down");
    let corners = [(); 3].map(|()| {
        let picture = desk.next_picture();
        let first = picture
            .iter()
            .position(|pixel| pixel.color != [0; 3])
            .unwrap();
        [first % 640, first / 640]
    });
    assert_eq!(corners, [[100, 100], [100, 100], [100, 102]]);
}
