//! Takes the picture from the sync and colour pins, as a monitor would.

use anyhow::{Context, Result, ensure};

use super::recording::Pins;
use crate::hw::VideoMode;

/// `pins` is one frame, from somewhere before its vertical sync.
pub fn picture(pins: &[Pins]) -> Result<Vec<u16>> {
    let VideoMode {
        horizontal,
        vertical,
    } = VideoMode::VGA;
    let vsync_end =
        (pulse_ends(pins, Pins::vsync).next()).context("the circuit sent no vertical sync")?;
    let line_starts = pulse_ends(pins, Pins::hsync)
        .filter(|&hsync_end| hsync_end > vsync_end)
        .skip(vertical.back_porch - 1)
        .map(|hsync_end| hsync_end + horizontal.back_porch);
    let lines = line_starts.filter_map(|start| pins.get(start..start + horizontal.active));
    let pixels: Vec<_> = lines
        .take(vertical.active)
        .flatten()
        .map(|pins| pins.color())
        .collect();
    ensure!(
        pixels.len() == horizontal.active * vertical.active,
        "the circuit sent too few lines"
    );
    ensure!(
        pins.iter().filter(|pins| pins.color() != 0).count()
            == pixels.iter().filter(|&&color| color != 0).count(),
        "the circuit sent colour during blanking"
    );
    Ok(pixels)
}

/// The first clock after each low pulse.
fn pulse_ends(pins: &[Pins], level: fn(Pins) -> bool) -> impl Iterator<Item = usize> {
    (1..pins.len()).filter(move |&clock| !level(pins[clock - 1]) && level(pins[clock]))
}
