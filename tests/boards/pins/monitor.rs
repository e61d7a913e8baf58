//! Models a strict monitor. It locks to the syncs once, and then requires VESA's 640×480 timing at every
//! pixel. Over HDMI it requires CEA-861's, in which vsync changes as hsync begins.

use std::ops::Range;

use super::receiver::Pixel;
use super::wiring::Link;

const WIDTH: usize = 640;
const HEIGHT: usize = 480;
const LINE: usize = 800;
const LINES: usize = 525;
const HSYNC: Range<usize> = 656..752;
const VSYNC: Range<usize> = 490..492;

pub struct Monitor {
    /// This is the position of the next pixel.
    x: usize,
    y: usize,
    /// Vsync changes this many pixels before a line begins.
    vsync_lead: usize,
}

impl Monitor {
    /// Locks to the first vertical sync after a whole line without one.
    pub fn lock(link: Link, mut next_pixel: impl FnMut() -> Pixel) -> Self {
        let mut wait_for = |what: &str, found: &mut dyn FnMut(Pixel) -> bool| {
            assert!(
                (0..LINE * LINES).any(|_| found(next_pixel())),
                "no {what} came"
            );
        };
        let mut quiet = 0;
        wait_for("line without vsync", &mut |pixel| {
            quiet = if pixel.vsync { quiet + 1 } else { 0 };
            quiet == LINE
        });
        wait_for("vsync", &mut |pixel| !pixel.vsync);
        let is_early = link == Link::Hdmi;
        if !is_early {
            wait_for("hsync", &mut |pixel| !pixel.hsync);
        }
        Self {
            x: HSYNC.start + 1,
            y: VSYNC.start - usize::from(is_early),
            vsync_lead: if is_early { LINE - HSYNC.start } else { 0 },
        }
    }

    /// Watches to the end of the next picture, and returns its pixels in reading order.
    pub fn next_picture(&mut self, mut next_pixel: impl FnMut() -> Pixel) -> Vec<Pixel> {
        let mut picture = Vec::new();
        while picture.len() < WIDTH * HEIGHT {
            let (pixel, x, y) = (next_pixel(), self.x, self.y);
            let visible = x < WIDTH && y < HEIGHT;
            assert_eq!(pixel.hsync, !HSYNC.contains(&x), "hsync at ({x}, {y})");
            let vsync_line = y + (x + self.vsync_lead) / LINE;
            assert_eq!(
                pixel.vsync,
                !VSYNC.contains(&vsync_line),
                "vsync at ({x}, {y})"
            );
            assert_ne!(pixel.active, Some(!visible), "data enable at ({x}, {y})");
            if visible {
                picture.push(pixel);
            } else {
                assert_eq!(pixel.color, [0; 3], "colour in blanking at ({x}, {y})");
            }
            self.x = (x + 1) % LINE;
            self.y = (y + usize::from(self.x == 0)) % LINES;
        }
        picture
    }
}
