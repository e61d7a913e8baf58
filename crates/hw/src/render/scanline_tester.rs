//! This block tests one sprite a clock for whether it crosses a given scanline.
//!
//! The scanline search runs up to 16 testers in step. Each keeps the Y position, size, span and
//! vertical flip of its own share of the sprites, which it copies from `record`. When several hit at once,
//! the search holds `advance` low while they report one by one, lowest number first.
//!
//! Latency: `flag` follows `entry` by two clocks in which `advance` is high.

use super::sprite_table::SpriteTable;
use crate::parts::*;
use crate::world::Record;
use cartridge::{LineLimits, SpriteConfig, SpritePool};

/// This set has one bit for each tester.
pub type TesterSet = Bits<16>;
/// This ranks a depth among those of the scene, from 0 at the front.
pub type Depth = Bits<4>;

/// A tester stores each sprite's top line, depth and span, and whether the sprite is absent.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct SpriteTop {
    y: ScreenCoordinate,
    absent: Bit,
    depth: Depth,
    span_x: Span,
    span_y: Span,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct ScanlineTester {
    pub clock: Signal<In, Clock>,
    pub record: Signal<In, Record>,
    pub pose: Signal<In, Pose>,

    pub line: Signal<In, ScreenCoordinate>,
    /// This selects the sprite to test, among the tester's own.
    pub entry: Signal<In, SpriteIndex>,
    pub advance: Signal<In, Bit>,
    /// The `entry` given with the last `advance` was valid.
    pub fetched: Signal<In, Bit>,
    /// That entry counts only if its sprite has this depth.
    pub depth: Signal<In, Depth>,

    /// The tester's own bit is set if the sprite is on the line. While `advance` is low, the bit stays set
    /// until the tester has had its turn.
    pub flag: Signal<Out, TesterSet>,
    /// This is the OR of every tester's `flag`. The lowest set bit has its turn, and the others wait.
    pub flags: Signal<In, TesterSet>,
    pub has_turn: Signal<Out, Bit>,
    pub waits: Signal<Out, Bit>,
    pub number: Signal<Out, SpriteIndex>,
    /// The line crosses this row of the sprite's image, or of its span if it is turned.
    pub row: Signal<Out, Span>,
    /// Painting that row takes this many clocks.
    pub cost: Signal<Out, Bits<10>>,

    pipelined: Param<Bit>,
    short_row: Param<Size>,
    turned_row: Param<Bits<10>>,
    row_mask: Param<Span>,
    // The low bits of a sprite's index select the tester that holds it.
    own_flag: Param<TesterSet>,
    earlier: Param<TesterSet>,
    tester_bits: Param<Bits<3>>,
    tester_mask: Param<SpriteIndex>,
    own_number: Param<SpriteIndex>,
    depths: Lookup<Depth, GROUP_BITS>,
    tops: Ram<SpriteTop, INDEX_BITS>,
    shapes: SpriteTable,
    own: Signal<Local, Record>,
    attrs: Signal<Local, Attributes>,
    below_top: Signal<Local, ScreenCoordinate>,
    padded_width: Signal<Local, Size>,
    is_crossed: Signal<Local, Bit>,
    plain_row: Signal<Local, Bits<6>>,
    on_line: DFF<Bit>,
    image_row: DFF<Span>,
    clocks: DFF<Bits<10>>,
}

impl ScanlineTester {
    /// Builds tester `number` out of `testers`, which must be a power of two.
    pub fn new(pool: &SpritePool, number: usize, testers: usize, pipelined: bool) -> Self {
        let mut own = pool.clone();
        let padded = pool.count().next_multiple_of(testers);
        own.sprites.resize(padded, SpriteConfig::spare());
        own.sprites = own
            .sprites
            .into_iter()
            .skip(number)
            .step_by(testers)
            .collect();
        let needed = |attrs: Attributes| Attributes {
            width: attrs.width,
            height: attrs.height,
            flip_y: attrs.flip_y,
            ..Attributes::default()
        };
        let top_bits = SpriteTop {
            y: Bits::mask(),
            absent: pool.may_be(|attrs| attrs.absent),
            depth: index_mask(pool.depth_count()).val(),
            span_x: pool.pose_mask().span_x,
            span_y: pool.pose_mask().span_y,
        };
        // A sprite has its depth even before its first record, so that the proofs can rely on it.
        let top = |attrs: Attributes| SpriteTop {
            depth: bits_of(pool.depths.get(attrs.group.index()).copied().unwrap_or(0)),
            ..SpriteTop::default()
        };
        Self {
            pipelined: Param::new(pipelined),
            short_row: Param::of(LineLimits::SHORT_ROW),
            turned_row: Param::of(LineLimits::TURNED_ROW),
            own_flag: Param::of(1 << number),
            earlier: Param::of((1 << number) - 1),
            row_mask: index_mask(pool.pose_mask().span_y.index() + 1),
            tester_bits: Param::of(testers.ilog2() as usize),
            tester_mask: Param::of(testers - 1),
            own_number: Param::of(number),
            depths: Lookup::listing(pool.depths.iter().map(|&rank| bits_of(rank))),
            tops: Ram::new(own.attrs().map(top).collect(), top_bits).labelled(label::DRAWN_SPRITES),
            shapes: SpriteTable::new(&own, needed),
            ..Self::default()
        }
    }
}

impl Logic for ScanlineTester {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, on_line, image_row, clocks);
        clock!(self, clock, tops, shapes);

        self.own.next = self.record.val();
        self.own.next.valid = self.record.val().valid
            && (self.record.val().sprite & self.tester_mask.val()) == self.own_number.val();
        self.own.next.sprite = self.record.val().sprite >> self.tester_bits.val();
        self.attrs.next = self.record.val().attrs;
        self.tops.write.next = self.own.val().valid;
        self.tops.write_address.next = self.own.val().sprite;
        self.tops.write_data.next.y = bit_cast::<SCREEN_BITS, COORDINATE_BITS>(self.own.val().y);
        self.tops.write_data.next.absent = self.attrs.val().absent;
        self.depths.key.next = self.attrs.val().group;
        self.tops.write_data.next.depth = self.depths.value.val();
        self.tops.write_data.next.span_x = self.pose.val().span_x;
        self.tops.write_data.next.span_y = self.pose.val().span_y;
        self.shapes.record.next = self.own.val();

        self.tops.read.next = self.advance.val();
        self.tops.read_address.next = self.entry.val();
        self.shapes.read.next = self.advance.val();
        self.shapes.sprite.next = self.entry.val();

        // This is `line - y`, written as `!(y + !line)` because the evaluator stores the line inverted.
        self.below_top.next = !(self.tops.read_data.val().y + !self.line.val());
        self.padded_width.next = self.shapes.attrs.val().width + 7;
        if self.pipelined.val() && self.shapes.attrs.val().width > self.short_row.val() {
            self.padded_width.next = self.shapes.attrs.val().width + 3;
        }
        self.plain_row.next = bit_cast::<6, SCREEN_BITS>(self.below_top.val());
        if self.shapes.attrs.val().flip_y {
            self.plain_row.next = bit_cast::<6, SIZE_BITS>(self.shapes.attrs.val().height)
                + !bit_cast::<6, SCREEN_BITS>(self.below_top.val());
        }
        self.is_crossed.next = !self.below_top.val().get_bits::<4>(6).any()
            && bit_cast::<SIZE_BITS, SCREEN_BITS>(self.below_top.val())
                < self.shapes.attrs.val().height;
        if self.tops.read_data.val().span_x.any() {
            self.is_crossed.next = self.below_top.val()
                < bit_cast::<SCREEN_BITS, SPAN_BITS>(self.tops.read_data.val().span_y);
        }
        self.waits.next = self.on_line.q.val() && (self.flags.val() & self.earlier.val()).any();
        self.has_turn.next = self.on_line.q.val() && !self.waits.val();
        if self.advance.val() {
            self.on_line.d.next = self.fetched.val()
                && !self.tops.read_data.val().absent
                && self.tops.read_data.val().depth == self.depth.val()
                && self.is_crossed.val();
            self.image_row.d.next = bit_cast::<SPAN_BITS, 6>(self.plain_row.val());
            self.clocks.d.next = bit_cast::<10, 5>(self.padded_width.val().get_bits::<5>(2));
            if self.tops.read_data.val().span_x.any() {
                self.image_row.d.next =
                    self.below_top.val().get_bits::<SPAN_BITS>(0) & self.row_mask.val();
                self.clocks.d.next = bit_cast::<10, SPAN_BITS>(self.tops.read_data.val().span_x)
                    + self.turned_row.val();
            }
        } else if !self.waits.val() {
            self.on_line.d.next = false;
        }

        self.flag.next = 0.into();
        if self.on_line.q.val() {
            self.flag.next = self.own_flag.val();
        }
        self.number.next = self.own_number.val();
        self.row.next = self.image_row.q.val();
        self.cost.next = self.clocks.q.val();
    }
}
