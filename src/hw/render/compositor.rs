//! A pixel's colour: labels over sprites, over tiles, over the background.
//!
//! Latency: `color` follows the two pixels by one clock, and `x` and `y` by three.

use super::label::Label;
use crate::hw::config::{Contents, LabelConfig};
use crate::hw::parts::*;

#[derive(LogicBlock, Default)]
pub struct Compositor {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    pub score: Signal<In, Score>,
    /// Palette entries. 0 is transparent.
    pub sprite_pixel: Signal<In, Bits<4>>,
    pub tile_pixel: Signal<In, Bits<4>>,
    pub color: Signal<Out, Color>,

    /// Allowed only in blanking. A read shows on `entry` a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub entry: Signal<Out, Color>,

    palette: Ram<Color, 5>,
    labels: Vec<Label>,
    host_entry: Signal<Local, Bits<5>>,
}

impl Compositor {
    pub fn new(palette: &Contents<Color>, labels: &[LabelConfig]) -> Self {
        Self {
            palette: palette.ram(),
            labels: labels.iter().map(Label::new).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Compositor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, palette);
        self.host_entry.next = bit_cast::<5, ADDRESS_BITS>(self.asset.val().address);
        self.palette.read.next = true;
        if self.asset.val().read {
            self.palette.read_address.next = self.host_entry.val();
        } else if self.sprite_pixel.val().any() {
            self.palette.read_address.next = bit_cast::<5, 4>(self.sprite_pixel.val());
        } else {
            self.palette.read_address.next = bit_cast::<5, 4>(self.tile_pixel.val()) | 16;
        }
        self.palette.write.next = self.asset.val().write && self.asset.val().palette;
        self.palette.write_address.next = self.host_entry.val();
        self.palette.write_data.next = self.asset.val().color;
        self.entry.next = self.palette.read_data.val();

        self.color.next = self.entry.val();
        for i in 0..self.labels.len() {
            self.labels[i].clock.next = self.clock.val();
            self.labels[i].x.next = self.x.val();
            self.labels[i].y.next = self.y.val();
            self.labels[i].score.next = self.score.val();
            self.labels[i].under.next = self.entry.val();
            self.color.next = self.labels[i].color.val();
        }
        for i in 1..self.labels.len() {
            self.labels[i].under.next = self.labels[i - 1].color.val();
        }
    }
}
