//! Attaches a virtual monitor to the package pins of the design that `spritegate build` really makes.

mod chip;
mod desk;
mod games;
mod hdmi_packets;
mod hdmi_sink;
mod hdmi_sound;
mod loading;
mod monitor;
mod pads;
mod receiver;
mod sound;
mod spram;
mod wiring;

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::common::{spritegate, succeed};
use desk::Desk;
use receiver::Pixel;
use wiring::Wiring;

const SMALL_SCENE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/boards/pins/scene.toml");
const RICH_SCENE: &str = "gems";
const BUTTONS: [&str; 4] = ["up", "down", "left", "right"];
/// A button held during frame n is read in the blanking after it, and its effect shows in frame n + 2.
const FRAMES: usize = BUTTONS.len() + 2;

#[test]
fn an_icebreaker_bitstream_shows_the_scene() {
    watch(&wiring::ICEBREAKER, SMALL_SCENE);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_ulx3s_netlist_shows_the_scene() {
    let folder = watch(&wiring::ULX3S, SMALL_SCENE);
    let report = crate::report(folder.path());
    assert_eq!(report["serial_clock_mhz"], 125.0);
    assert!(report["serial_fmax_mhz"].as_f64().unwrap() >= 125.0);

    // The netlist cannot show these settings, so they are read from what went into the bitstream.
    let bitstream = fs::read(folder.path().join("top.bit")).unwrap();
    let idcode = 0x4111_1043_u32.to_be_bytes();
    assert!(bitstream.windows(4).any(|bytes| bytes == idcode));
    let routed = fs::read_to_string(folder.path().join("work/routed.txt")).unwrap();
    assert!(routed.contains("ICP_CURRENT 01100") && routed.contains("LPF_RESISTOR 0001000"));
    assert!(routed.contains("OUTPUT_LVCMOS33D"));
    // Six buttons and two SPI inputs are pulled down. Two pads, the SPI chip select and the ESP32's pin are
    // pulled up.
    assert_eq!(routed.matches("PULLMODE DOWN").count(), 8);
    assert_eq!(routed.matches("PULLMODE UP").count(), 4);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn an_icebreaker_dvi_bitstream_shows_the_scene() {
    watch(&wiring::ICEBREAKER_DVI, SMALL_SCENE);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_go_board_bitstream_shows_the_scene() {
    watch(&wiring::GO_BOARD, SMALL_SCENE);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn images_and_maps_survive_synthesis_for_the_ice40() {
    watch(&wiring::ICEBREAKER, RICH_SCENE);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn images_and_maps_survive_synthesis_for_the_ecp5() {
    watch(&wiring::ULX3S, RICH_SCENE);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_swarm_collides_in_spram_that_starts_at_random() {
    watch(&wiring::ICEBREAKER, "swarm-1024");
}

/// Builds the scene, and compares the board with the reference model while each button is pressed.
fn watch(wiring: &Wiring, scene: &str) -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let presses = BUTTONS.map(|button| format!("1 {button}\n")).concat();
    fs::write(folder.join("presses.txt"), format!("1 none\n{presses}")).unwrap();
    let mut desk = Desk::build(wiring, scene, folder);

    let mut contacts = 0;
    for frame in 0..FRAMES {
        let button = (frame < BUTTONS.len()).then_some(frame);
        let picture = desk.next_picture_after(|chip| chip.press(wiring, button));
        let (expected, state) = reference_frame(folder, scene, frame);
        for (index, (pixel, color)) in picture.iter().zip(expected.chunks(3)).enumerate() {
            let color = [0, 1, 2].map(|channel| color[channel] & desk.receiver.color_mask());
            let (x, y) = (index % 640, index / 640);
            assert_eq!(pixel.color, color, "pixel ({x}, {y}) of frame {frame}");
        }
        check_other_pins(wiring, &picture, &state);
        contacts += usize::from(state["audio"] == true);
    }
    assert!(
        scene != SMALL_SCENE || contacts == 1,
        "the scene should sound once"
    );
    scratch
}

fn check_other_pins(wiring: &Wiring, picture: &[Pixel], state: &Value) {
    let flag = |name: &str| state[name].as_bool().unwrap();
    let levels = |pin: &str| {
        let mask = wiring.mask(pin);
        let mut levels: Vec<_> = picture.iter().map(|pixel| pixel.pins & mask != 0).collect();
        levels.dedup();
        levels
    };
    let audio = wiring.audio.map(|pin| (pin, true));
    for (name, pin) in [
        ("led", wiring.led),
        ("overflow", wiring.overflow),
        ("audio", audio),
    ] {
        let Some((pin, active)) = pin else { continue };
        assert_eq!(levels(pin), [flag(name) == active], "{name} in {state}");
    }
    for pin in wiring.tone {
        // A tone near 1 kHz has about 30 half waves in a picture.
        let half_waves = if flag("led") { 28..=33 } else { 1..=1 };
        assert!(half_waves.contains(&levels(pin).len()), "tone in {state}");
    }
    for &(pin, level) in wiring.steady {
        assert_eq!(levels(pin), [level], "pin {pin}");
    }
}

/// Returns the model's picture, as RGB bytes, and its line of the trace.
fn reference_frame(folder: &Path, scene: &str, frame: usize) -> (Vec<u8>, Value) {
    let arguments = format!(
        "--engine model --input presses.txt --png model.png --trace model.jsonl \
         --frames {}",
        frame + 1
    );
    succeed(
        spritegate()
            .current_dir(folder)
            .args(["sim", scene])
            .args(arguments.split(' ')),
    );
    let mut decoder = png::Decoder::new(BufReader::new(
        File::open(folder.join("model.png")).unwrap(),
    ));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut picture = vec![0; 640 * 480 * 3];
    decoder
        .read_info()
        .unwrap()
        .next_frame(&mut picture)
        .unwrap();
    let trace = fs::read_to_string(folder.join("model.jsonl")).unwrap();
    (
        picture,
        serde_json::from_str(trace.lines().last().unwrap()).unwrap(),
    )
}
