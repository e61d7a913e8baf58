//! The reporter packs the engine's internal records and events into its public ports. Those have only ten
//! bits for an index or a coordinate, so the higher bits go out on `detail` and `high_indices`. It is
//! combinational.

use crate::parts::*;
use crate::world::{AxisRecord, Event, Record};

/// A report describes one axis of one sprite, as the coming frame shows it.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Report {
    pub valid: Bit,
    pub vertical: Bit,
    /// The sprite's index is modulo 1024, as are the indices of a [`Hit`].
    pub sprite: Bits<10>,
    /// The position is in whole pixels, modulo 1024.
    pub pixel: Bits<10>,
    /// The velocity is in sixteenths of a pixel per frame, in two's complement, modulo 256.
    pub velocity: Bits<8>,
    /// The sprite is a pick-up that has been collected.
    pub gone: Bit,
    pub image: Bits<16>,
}

/// A hit reports two sprites that collide. `a` is the lower index.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Hit {
    pub valid: Bit,
    pub a: Bits<10>,
    pub b: Bits<10>,
    /// The two sprites did not collide in the step before.
    pub fresh: Bit,
}

/// These are the bits above the lowest ten, of a [`Report`]'s index and of a [`Hit`]'s two.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct HighIndices {
    pub sprite: Bits<3>,
    pub a: Bits<3>,
    pub b: Bits<3>,
}

#[derive(LogicBlock, Default)]
pub struct Reporter {
    pub record: Signal<In, Record>,
    pub axis_record: Signal<In, AxisRecord>,
    pub events: Signal<In, Event>,

    // These outputs drive the engine's ports of the same names.
    pub report: Signal<Out, Report>,
    pub hit: Signal<Out, Hit>,
    pub detail: Signal<Out, Bits<12>>,
    pub size: Signal<Out, Size>,
    pub high_indices: Signal<Out, HighIndices>,
    pub high_velocity: Signal<Out, Bits<3>>,
    pub fine_velocity: Signal<Out, Bits<4>>,

    attrs: Signal<Local, Attributes>,
    pixel: Signal<Local, Coordinate>,
    velocity: Signal<Local, Velocity>,
    sprite: Signal<Local, SpriteIndex>,
    a: Signal<Local, SpriteIndex>,
    b: Signal<Local, SpriteIndex>,
}

impl Logic for Reporter {
    #[hdl_gen]
    fn update(&mut self) {
        self.attrs.next = self.record.val().attrs;
        self.pixel.next = self.axis_record.val().pixel;
        self.sprite.next = self.record.val().sprite;
        self.report.next.valid = self.axis_record.val().valid;
        self.report.next.vertical = self.axis_record.val().vertical;
        self.report.next.sprite = self.sprite.val().get_bits::<10>(0);
        self.report.next.pixel = self.pixel.val().get_bits::<10>(0);
        self.velocity.next = self.axis_record.val().velocity;
        self.report.next.velocity = self.velocity.val().get_bits::<8>(4);
        self.fine_velocity.next = self.velocity.val().get_bits::<4>(0);
        self.high_velocity.next =
            self.velocity.val().get_bits::<3>(12) + self.velocity.val().get_bit(11);
        self.report.next.gone = self.attrs.val().absent && self.attrs.val().pickup;
        self.report.next.image = self.record.val().image;
        self.detail.next = (bit_cast::<12, GROUP_BITS>(self.attrs.val().group)
            .replace_bit(6, self.attrs.val().absent))
            | (bit_cast::<12, 5>(self.pixel.val().get_bits::<5>(10)) << 7);
        self.size.next = self.axis_record.val().length;

        self.a.next = self.events.val().sprite;
        self.b.next = self.events.val().other;
        self.hit.next.valid = self.events.val().valid && !self.events.val().on_tile;
        self.hit.next.a = self.a.val().get_bits::<10>(0);
        self.hit.next.b = self.b.val().get_bits::<10>(0);
        self.hit.next.fresh = self.events.val().fresh;
        self.high_indices.next.sprite = self.sprite.val().get_bits::<3>(10);
        self.high_indices.next.a = self.a.val().get_bits::<3>(10);
        self.high_indices.next.b = self.b.val().get_bits::<3>(10);
    }
}
