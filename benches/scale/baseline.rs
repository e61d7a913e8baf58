//! This is the usual design, done well: it has logic for each sprite, and a comparator for each pair.
//!
//! It has the engine's ports, detector and VGA generator. It does less than the engine: it reverses a sprite
//! whenever a contact begins, approaching or not, and it reports nothing.

use hw::flash::FlashPort;
use hw::parts::Sample;
use hw::video_out::Outputs;
use rust_hdl::prelude::*;
use spritegate::hw::{Aabb, Color, Space, Vga, VideoMode};

use crate::baseline_sprite::Sprite;
use crate::scenes::{COLORS, SIZE, start};

#[derive(LogicBlock, Default)]
pub struct Baseline {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub outputs: Signal<Out, Outputs>,

    // The board's top level connects these ports, but the baseline has no use for them.
    pub keys: Signal<In, Bits<16>>,
    pub overflow: Signal<Out, Bit>,
    pub sample: Signal<Out, Sample>,
    pub speaker: Signal<Out, Bit>,
    pub flash: FlashPort,

    vga: Vga,
    step: DFF<Bit>,
    sprites: Vec<Sprite>,
    /// The background's colour comes first, and then each sprite's.
    colors: Vec<Constant<Color>>,
    pairs: Vec<Aabb<10>>,
    /// These give the two sprites that each pair compares. They are constants, so they cost wires and no
    /// logic.
    firsts: Vec<Constant<Bits<8>>>,
    seconds: Vec<Constant<Bits<8>>>,
}

impl Baseline {
    pub fn new(count: usize) -> Self {
        let pairs = || (0..count).flat_map(|b| (0..b).map(move |a| (a, b)));
        let color = |rgb: u16| {
            let [red, green, blue] = [8, 4, 0].map(|shift| (rgb >> shift & 15).to_bits());
            Constant::new(Color { red, green, blue })
        };
        let size = SIZE as u32;
        Self {
            vga: Vga::new(VideoMode::VGA, 1),
            sprites: (0..count).map(|index| Sprite::new(&start(index))).collect(),
            colors: [0]
                .into_iter()
                .chain(COLORS.into_iter().cycle().take(count))
                .map(color)
                .collect(),
            pairs: pairs()
                .map(|_| Aabb::new(size, size, Space::Wrap))
                .collect(),
            firsts: pairs().map(|(a, _)| Constant::new(a.to_bits())).collect(),
            seconds: pairs().map(|(_, b)| Constant::new(b.to_bits())).collect(),
            ..Self::default()
        }
    }
}

impl Logic for Baseline {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, step);
        clock!(self, clock, vga);
        self.step.d.next = self.vga.line_end.val() && self.vga.y.val() == 480;

        self.vga.color.next = self.colors[0].val();
        for s in 0..self.sprites.len() {
            self.sprites[s].clock.next = self.clock.val();
            self.sprites[s].step.next = self.step.q.val();
            self.sprites[s].beam_x.next = bit_cast::<10, 12>(self.vga.x.val());
            self.sprites[s].beam_y.next = bit_cast::<10, 12>(self.vga.y.val());
            self.sprites[s].colliding.next = false;
            if self.sprites[s].under_beam.val() {
                self.vga.color.next = self.colors[s + 1].val();
            }
        }

        for p in 0..self.pairs.len() {
            self.pairs[p].ax.next = 0.into();
            self.pairs[p].ay.next = 0.into();
            self.pairs[p].bx.next = 0.into();
            self.pairs[p].by.next = 0.into();
            for s in 0..self.sprites.len() {
                if self.firsts[p].val().index() == s {
                    self.pairs[p].ax.next = self.sprites[s].x.val();
                    self.pairs[p].ay.next = self.sprites[s].y.val();
                }
                if self.seconds[p].val().index() == s {
                    self.pairs[p].bx.next = self.sprites[s].x.val();
                    self.pairs[p].by.next = self.sprites[s].y.val();
                }
                if (self.firsts[p].val().index() == s || self.seconds[p].val().index() == s)
                    && self.pairs[p].hit.val()
                {
                    self.sprites[s].colliding.next = true;
                }
            }
        }

        self.vga.reset.next = self.reset.val();
        self.outputs.next.red = self.vga.red.val();
        self.outputs.next.green = self.vga.green.val();
        self.outputs.next.blue = self.vga.blue.val();
        self.outputs.next.hsync = self.vga.hsync.val();
        self.outputs.next.vsync = self.vga.vsync.val();
        self.outputs.next.visible = self.vga.visible.val();
        self.outputs.next.frame_start = self.vga.frame_start.val();
        self.outputs.next.led = false;
        self.outputs.next.audio = false;
        self.outputs.next.tone = false;
        self.overflow.next = false;
        self.sample.next = 0.into();
        self.speaker.next = false;
        self.flash.cs_n.next = true;
        self.flash.sck.next = false;
        self.flash.mosi.next = false;
    }
}
