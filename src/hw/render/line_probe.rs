//! Tests one sprite a clock for whether it lies on a given line.
//!
//! Latency: two clocks of `advance` from `entry` to `pending`.

use crate::hw::parts::*;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Top {
    y: Coordinate,
    gone: Bit,
}

#[derive(LogicBlock, Default)]
pub struct LineProbe {
    pub clock: Signal<In, Clock>,
    pub report: Signal<In, Report>,
    pub edit: Signal<In, Edit>,

    pub line: Signal<In, Coordinate>,
    /// Which of this probe's own sprites to test.
    pub entry: Signal<In, SpriteIndex>,
    pub advance: Signal<In, Bit>,
    /// The entry of the last `advance` was one to test.
    pub fetched: Signal<In, Bit>,

    /// The sprite is on the line. Without `advance`, this stays until `taken`.
    pub pending: Signal<Out, Bit>,
    pub taken: Signal<In, Bit>,
    /// The row of its image that the line crosses.
    pub row: Signal<Out, Bits<6>>,
    /// The clocks that painting it takes.
    pub cost: Signal<Out, Bits<5>>,

    // Of two probes, one has the even sprites and one the odd.
    probe_bits: Param<Bits<1>>,
    probe_mask: Param<SpriteIndex>,
    own_number: Param<SpriteIndex>,
    tops: Ram<Top, 10>,
    shapes: SpriteTable,
    below_top: Signal<Local, Coordinate>,
    padded_width: Signal<Local, Bits<7>>,
    on_line: DFF<Bit>,
    image_row: DFF<Bits<6>>,
    clocks: DFF<Bits<5>>,
}

impl LineProbe {
    /// Probe `number` of `probes`, which is 1 or 2.
    pub fn new(config: &EngineConfig, number: usize, probes: usize) -> Self {
        let mut sprites = config.sprites.clone();
        sprites.resize(
            sprites.len().next_multiple_of(probes),
            SpriteConfig::default(),
        );
        let own: Vec<_> = sprites.into_iter().skip(number).step_by(probes).collect();
        let needed = |traits: Traits| Traits {
            width: traits.width,
            height: traits.height,
            flip_y: traits.flip_y,
            ..Traits::default()
        };
        let top_bits = Top {
            y: Bits::mask(),
            gone: config.sprites.iter().any(|sprite| sprite.traits.pickup),
        };
        Self {
            probe_bits: Param::of(probes - 1),
            probe_mask: Param::of(probes - 1),
            own_number: Param::of(number),
            tops: Ram::zeroed(own.len(), top_bits),
            shapes: SpriteTable::new(&own, config.hosted, needed),
            ..Self::default()
        }
    }
}

impl Logic for LineProbe {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, on_line, image_row, clocks);
        clock!(self, clock, tops, shapes);

        self.tops.write.next = self.report.val().valid
            && self.report.val().vertical
            && (self.report.val().sprite & self.probe_mask.val()) == self.own_number.val();
        self.tops.write_address.next = self.report.val().sprite >> self.probe_bits.val();
        self.tops.write_data.next.y = self.report.val().pixel;
        self.tops.write_data.next.gone = self.report.val().gone;
        self.shapes.edit.next = self.edit.val();
        self.shapes.edit.next.write_traits = self.edit.val().write_traits
            && (self.edit.val().sprite & self.probe_mask.val()) == self.own_number.val();
        self.shapes.edit.next.sprite = self.edit.val().sprite >> self.probe_bits.val();

        self.tops.read.next = self.advance.val();
        self.tops.read_address.next = self.entry.val();
        self.shapes.read.next = self.advance.val();
        self.shapes.sprite.next = self.entry.val();

        self.below_top.next = self.line.val() - self.tops.read_data.val().y;
        self.padded_width.next = self.shapes.traits.val().width + 7;
        if self.advance.val() {
            self.on_line.d.next = self.fetched.val()
                && !self.tops.read_data.val().gone
                && !self.below_top.val().get_bits::<4>(6).any()
                && bit_cast::<7, 10>(self.below_top.val()) < self.shapes.traits.val().height;
            self.image_row.d.next = bit_cast::<6, 10>(self.below_top.val());
            if self.shapes.traits.val().flip_y {
                self.image_row.d.next = bit_cast::<6, 7>(self.shapes.traits.val().height)
                    + !bit_cast::<6, 10>(self.below_top.val());
            }
            self.clocks.d.next = self.padded_width.val().get_bits::<5>(2);
        } else if self.taken.val() {
            self.on_line.d.next = false;
        }

        self.pending.next = self.on_line.q.val();
        self.row.next = self.image_row.q.val();
        self.cost.next = self.clocks.q.val();
    }
}
