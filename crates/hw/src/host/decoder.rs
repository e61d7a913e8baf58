//! This combinational address decoder finds the part of the register map that a host's request addresses.
//!
//! It raises `refused` if the request is malformed, addresses a word that this engine does not have, or
//! writes to a read-only register. It ignores `request.valid`.

use super::port::{HostAddress, Request};
use crate::parts::*;
use cartridge::Capacity;
use cartridge::register_map::{self as map, Register};

/// These are the decoder's select lines. At most one is set, and a request that sets none is refused.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Target {
    pub id: Bit,
    pub control: Bit,
    pub status: Bit,
    pub irq_enable: Bit,
    pub frame: Bit,
    pub event: Bit,
    pub features: Bit,
    pub sprites: Bit,
    pub palette: Bit,
    pub map: Bit,
    pub images: Bit,
    pub tiles: Bit,
    pub pads: Bit,
    pub camera: Bit,
    pub sound: Bit,
    pub event_cell: Bit,
    pub places: Bit,
    pub variables: Bit,
    pub ignores: Bit,
    pub text: Bit,
    pub line_changes: Bit,
    pub poses: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Decoder {
    pub request: Signal<In, Request>,
    pub target: Signal<Out, Target>,
    pub refused: Signal<Out, Bit>,

    /// The ranges are in the order of [`Target`]'s fields.
    ranges: Vec<Range>,
}

impl Decoder {
    pub fn new(capacity: Capacity) -> Self {
        let sprite_words = capacity.sprites * map::position::REGISTER.stride / 4;
        let cameras = usize::from(capacity.has_camera);
        Self {
            ranges: vec![
                Range::new(map::id::REGISTER, 1),
                Range::new(map::control::REGISTER, 1),
                Range::new(map::status::REGISTER, 1),
                Range::new(map::irq_enable::REGISTER, 1),
                Range::new(map::frame::REGISTER, 1),
                Range::new(map::event::REGISTER, 1),
                Range::new(map::features::REGISTER, 1),
                Range::new(map::position::REGISTER, sprite_words),
                Range::new(map::palette::REGISTER, capacity.colors),
                Range::new(map::cell::REGISTER, capacity.cells),
                Range::new(map::image_data::REGISTER, capacity.image_words),
                Range::new(map::tile_data::REGISTER, capacity.tile_words),
                Range::new(map::pads::REGISTER, capacity.has_pads.into()),
                Range::new(map::camera::REGISTER, cameras),
                Range::new(map::sound::REGISTER, capacity.has_sounds.into()),
                Range::new(map::event_cell::REGISTER, cameras),
                Range::new(map::place::REGISTER, cameras * capacity.sprites),
                Range::new(map::variable::REGISTER, capacity.variables),
                Range::square(map::ignore::REGISTER, capacity.groups),
                Range::new(map::text::REGISTER, capacity.characters),
                Range::new(map::line_change::REGISTER, capacity.line_changes),
                Range::new(
                    map::turn::REGISTER,
                    usize::from(capacity.turns || capacity.blends) * 2 * capacity.sprites,
                ),
            ],
            ..Self::default()
        }
    }
}

impl Logic for Decoder {
    #[hdl_gen]
    fn update(&mut self) {
        self.refused.next = true;
        for i in 0..self.ranges.len() {
            self.ranges[i].request.next = self.request.val();
            self.refused.next = self.refused.val() && !self.ranges[i].selected.val();
        }
        self.target.next.id = self.ranges[0].selected.val();
        self.target.next.control = self.ranges[1].selected.val();
        self.target.next.status = self.ranges[2].selected.val();
        self.target.next.irq_enable = self.ranges[3].selected.val();
        self.target.next.frame = self.ranges[4].selected.val();
        self.target.next.event = self.ranges[5].selected.val();
        self.target.next.features = self.ranges[6].selected.val();
        self.target.next.sprites = self.ranges[7].selected.val();
        self.target.next.palette = self.ranges[8].selected.val();
        self.target.next.map = self.ranges[9].selected.val();
        self.target.next.images = self.ranges[10].selected.val();
        self.target.next.tiles = self.ranges[11].selected.val();
        self.target.next.pads = self.ranges[12].selected.val();
        self.target.next.camera = self.ranges[13].selected.val();
        self.target.next.sound = self.ranges[14].selected.val();
        self.target.next.event_cell = self.ranges[15].selected.val();
        self.target.next.places = self.ranges[16].selected.val();
        self.target.next.variables = self.ranges[17].selected.val();
        self.target.next.ignores = self.ranges[18].selected.val();
        self.target.next.text = self.ranges[19].selected.val();
        self.target.next.line_changes = self.ranges[20].selected.val();
        self.target.next.poses = self.ranges[21].selected.val();
    }
}

/// This block matches a range of consecutive words. The range must be aligned to its length, rounded up to a
/// power of two.
#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
struct Range {
    pub request: Signal<In, Request>,
    pub selected: Signal<Out, Bit>,

    exists: Param<Bit>,
    writable: Param<Bit>,
    first: Param<HostAddress>,
    index_bits: Param<HostAddress>,
    last_index: Param<HostAddress>,
    index: Signal<Local, HostAddress>,
}

impl Range {
    fn new(first: Register, words: usize) -> Self {
        Self {
            exists: Param::new(words > 0),
            writable: Param::new(first.writable),
            first: Param::of(first.word()),
            index_bits: index_mask(words),
            last_index: Param::of(words.saturating_sub(1)),
            ..Self::default()
        }
    }

    /// Builds a range with one word for each pair of groups. `groups` must be a power of two, or 0.
    fn square(first: Register, groups: usize) -> Self {
        let last = Param::of(groups.saturating_sub(1) * ((1 << GROUP_BITS) + 1));
        Self {
            index_bits: last,
            last_index: last,
            ..Self::new(first, groups)
        }
    }
}

impl Logic for Range {
    #[hdl_gen]
    fn update(&mut self) {
        self.index.next = self.request.val().address & self.index_bits.val();
        self.selected.next = self.exists.val()
            && !self.request.val().malformed
            && (self.writable.val() || !self.request.val().write)
            && (self.request.val().address ^ self.index.val()) == self.first.val();
        if self.last_index.val() != self.index_bits.val() {
            self.selected.next = self.selected.val() && self.index.val() <= self.last_index.val();
        }
    }
}
