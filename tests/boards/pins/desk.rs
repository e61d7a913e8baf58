//! Builds a scene for a board, and plugs that board into a monitor.

use std::path::Path;

use spritegate::sim::Frame;

use super::chip::Chip;
use super::monitor::Monitor;
use super::receiver::{Pixel, Receiver};
use super::wiring::{Link, Wiring};
use crate::common::{spritegate, succeed};

/// Loading all four banks takes six frames.
const MOST_DARK_FRAMES: usize = 7;

/// The monitor requires exact timing of every frame, even a dark one.
pub struct Desk {
    pub chip: Chip,
    pub receiver: Receiver,
    monitor: Monitor,
}

impl Desk {
    /// Builds `scene` in `folder`, and powers the board on.
    pub fn build(wiring: &Wiring, scene: &str, folder: &Path) -> Self {
        let build = ["build", scene, "--out", ".", "--board", wiring.board];
        let hdmi = (wiring.link == Link::Hdmi).then_some("--hdmi");
        succeed(spritegate().current_dir(folder).args(build).args(hdmi));
        assert_eq!(crate::report(folder)["clock_mhz"], wiring.pixel_mhz);
        Self::new(wiring, Chip::power_on(wiring, folder))
    }

    pub fn new(wiring: &Wiring, mut chip: Chip) -> Self {
        let mut receiver = Receiver::lock(wiring.link, &mut chip);
        let monitor = Monitor::lock(wiring.link, || receiver.next_pixel(&mut chip));
        let pixel_mhz = chip.fastest_clock_mhz(wiring) / wiring.clocks_per_pixel() as f64;
        assert_eq!(pixel_mhz, wiring.pixel_mhz);
        Self {
            chip,
            receiver,
            monitor,
        }
    }

    pub fn next_picture(&mut self) -> Vec<Pixel> {
        self.next_picture_after(|_| {})
    }

    /// Calls `act` in the blanking before the picture, once the engine has read the buttons.
    pub fn next_picture_after(&mut self, mut act: impl FnMut(&mut Chip)) -> Vec<Pixel> {
        let mut pixels = 0;
        self.monitor.next_picture(|| {
            pixels += 1;
            if pixels == 10_000 {
                act(&mut self.chip);
            }
            self.receiver.next_pixel(&mut self.chip)
        })
    }

    pub fn first_lit_picture(&mut self) -> Vec<Pixel> {
        let mut pictures = (0..=MOST_DARK_FRAMES).map(|_| self.next_picture());
        let lit = pictures.find(|it| it.iter().any(|pixel| pixel.color != [0; 3]));
        lit.expect("it stays dark")
    }

    #[track_caller]
    pub fn assert_shows(&self, picture: &[Pixel], frame: &Frame) {
        for (index, (pixel, color)) in picture.iter().zip(&frame.pixels).enumerate() {
            let color = [8, 4, 0]
                .map(|shift| (17 * (color >> shift & 15) as u8) & self.receiver.color_mask());
            let (x, y, number) = (index % 640, index / 640, frame.state.frame);
            assert_eq!(pixel.color, color, "pixel ({x}, {y}) of frame {number}");
        }
    }
}
