//! Paints the sprites of one line, from the last that was listed to the first, so that the lowest
//! index ends up on top.
//!
//! While it paints one line's list, the [`Selector`] makes the next.
//!
//! Latency: a line is chosen two lines, and painted one line, before it is shown. The strokes of
//! a line end before the next `line_end`.

use super::LineLimits;
use super::brush::{Brush, Stroke};
use super::selector::{Job, Selector};
use crate::hw::parts::*;

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Left {
    x: Coordinate,
    image: ImageAddress,
}

#[derive(LogicBlock, Default)]
pub struct Painter {
    pub clock: Signal<In, Clock>,
    // These two come only in vertical blanking.
    pub report: Signal<In, Report>,
    pub edit: Signal<In, Edit>,
    /// Allowed only while idle. A read shows on `image_word` a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub image_word: Signal<Out, Quad>,

    pub line_end: Signal<In, Bit>,
    /// The line that is ending.
    pub y: Signal<In, Coordinate>,
    pub stroke: Signal<Out, Stroke>,
    pub painting: Signal<Out, Bit>,
    /// A sprite is left out of the line being chosen.
    pub dropped: Signal<Out, Bit>,

    hosted: Param<Bit>,
    first_choice_after: Param<Coordinate>,
    last_choice_after: Param<Coordinate>,
    list_bits: Param<Bits<4>>,
    count_mask: Param<Bits<9>>,
    selector: Selector,
    /// Two lists, which change places every line.
    lists: Ram<Job, 9>,
    lefts: Ram<Left, 10>,
    looks: SpriteTable,
    brush: Brush,
    choosing: DFF<Bit>,
    line: DFF<Coordinate>,
    odd_line: DFF<Bit>,
    wanted: Signal<Local, Bit>,
    list_base: Signal<Local, Bits<9>>,
    other_base: Signal<Local, Bits<9>>,

    // The fetch pipeline, which moves whenever the brush is ready.
    unread: DFF<Bits<9>>,
    next_place: Signal<Local, Bits<9>>,
    has_job: DFF<Bit>,
    has_sprite: DFF<Bit>,
    row: DFF<Bits<6>>,
}

impl Painter {
    pub fn new(config: &EngineConfig) -> Self {
        let sprites = config.sprites.len();
        let longest_list = sprites.min(LineLimits::SPRITES);
        let list_size = sprites.next_power_of_two().min(LineLimits::SPRITES);
        let job_bits = Job {
            sprite: index_mask(sprites).val(),
            row: bits_of(if config.images.is_empty() { 0 } else { 63 }),
        };
        let left_bits = Left {
            x: Bits::mask(),
            image: config.image_mask(),
        };
        let needed = |traits: Traits| Traits {
            width: traits.width,
            fill: traits.fill,
            flip_x: traits.flip_x,
            ..Traits::default()
        };
        let lines = config.mode.vertical;
        Self {
            hosted: Param::new(config.hosted),
            first_choice_after: Param::of(lines.total() - 3),
            last_choice_after: Param::of((lines.active + lines.total() - 3) % lines.total()),
            list_bits: Param::of(list_size.ilog2() as usize),
            count_mask: index_mask(longest_list + 1),
            selector: Selector::new(config),
            lists: Ram::zeroed(2 * list_size, job_bits).sharing(Sharing::Apart),
            lefts: Ram::zeroed(sprites, left_bits),
            looks: SpriteTable::new(&config.sprites, config.hosted, needed),
            brush: Brush::new(config),
            ..Self::default()
        }
    }
}

impl Idle for Painter {
    fn is_idle(&self) -> bool {
        self.clock.val().clk && !self.painting.val() && !self.selector.busy.val()
    }

    fn is_called(&self) -> bool {
        self.line_end.next || self.report.next.valid || self.hosted.val()
    }
}

impl Logic for Painter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, choosing, line, odd_line, unread, has_job, has_sprite, row
        );
        clock!(self, clock, selector, lists, lefts, looks, brush);

        self.wanted.next = self.y.val() == self.first_choice_after.val()
            || (self.choosing.q.val() && self.y.val() != self.last_choice_after.val());
        self.selector.report.next = self.report.val();
        self.selector.edit.next = self.edit.val();
        self.selector.line_end.next = self.line_end.val();
        self.selector.wanted.next = self.wanted.val();
        self.selector.line.next = self.line.q.val();
        self.dropped.next = self.selector.dropped.val();

        self.list_base.next = 0.into();
        self.list_base.next = self.list_base.val().replace_bit(0, self.odd_line.q.val());
        self.other_base.next = self.list_base.val() ^ 1;
        self.lists.write.next = self.selector.write.val();
        self.lists.write_address.next =
            (self.list_base.val() << self.list_bits.val()) | self.selector.count.val();
        self.lists.write_data.next = self.selector.job.val();

        self.next_place.next = (self.unread.q.val() - 1) & self.count_mask.val();
        self.lists.read.next = self.brush.ready.val() && self.unread.q.val().any();
        self.lists.read_address.next =
            (self.other_base.val() << self.list_bits.val()) | self.next_place.val();
        if self.brush.ready.val() {
            self.has_job.d.next = self.unread.q.val().any();
            self.has_sprite.d.next = self.has_job.q.val();
            self.row.d.next = self.lists.read_data.val().row;
            if self.unread.q.val().any() {
                self.unread.d.next = self.next_place.val();
            }
        }

        self.lefts.write.next = self.report.val().valid && !self.report.val().vertical;
        self.lefts.write_address.next = self.report.val().sprite;
        self.lefts.write_data.next.x = self.report.val().pixel;
        self.lefts.write_data.next.image = self.report.val().image;
        self.lefts.read.next = self.brush.ready.val();
        self.lefts.read_address.next = self.lists.read_data.val().sprite;
        self.looks.edit.next = self.edit.val();
        self.looks.read.next = self.brush.ready.val();
        self.looks.sprite.next = self.lists.read_data.val().sprite;

        self.brush.asset.next = self.asset.val();
        self.brush.load.next = self.has_sprite.q.val();
        self.brush.x.next = self.lefts.read_data.val().x;
        self.brush.image.next = self.lefts.read_data.val().image;
        self.brush.row.next = self.row.q.val();
        self.brush.traits.next = self.looks.traits.val();
        self.stroke.next = self.brush.stroke.val();
        self.image_word.next = self.brush.image_word.val();
        self.painting.next = self.unread.q.val().any()
            || self.has_job.q.val()
            || self.has_sprite.q.val()
            || self.brush.busy.val();

        if self.line_end.val() {
            self.choosing.d.next = self.wanted.val();
            self.line.d.next = 0.into();
            if self.choosing.q.val() {
                self.line.d.next = self.line.q.val() + 1;
            }
            self.odd_line.d.next = !self.odd_line.q.val();
            self.unread.d.next = self.selector.count.val();
        }
    }
}
