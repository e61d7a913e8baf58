//! The sprite renderer paints each scanline's sprites into the line buffer.
//!
//! While the blitter paints one line's list of sprites, the [`SpriteEvaluator`] builds the list for the next.
//! A list is painted from its last entry to its first. The lowest index thus ends up on top, and the line
//! buffer never has to be read before it is written.
//!
//! Latency: a line is evaluated two lines before it is shown, and painted one line before. All its line
//! writes finish before the next `line_end`.

use super::row_blitter::{LineWrite, RowBlitter};
use super::scanline_search::Job;
use super::sprite_evaluator::SpriteEvaluator;
use super::sprite_table::SpriteTable;
use crate::parts::*;
use crate::world::Record;
use cartridge::{Assets, LARGEST_SIZE, LineLimits, SpritePool, VideoMode};

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Left {
    x: ScreenCoordinate,
    image: ImageAddress,
    pose: Pose,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SpriteRenderer {
    pub clock: Signal<In, Clock>,
    /// Records refresh the renderer's copy of the sprites. They may arrive only in vertical blanking.
    pub record: Signal<In, Record>,
    pub pose: Signal<In, Pose>,
    /// A host's access is allowed only while `painting` is low. Read data is on `image_word` a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub image_word: Signal<Out, Quad>,
    pub dma: Signal<In, DmaWrite>,
    /// This must toggle in every clock, and be high with `line_end`.
    pub odd_clock: Signal<In, Bit>,

    pub line_end: Signal<In, Bit>,
    /// With `line_end`, this is the line that is ending.
    pub y: Signal<In, ScreenCoordinate>,
    pub line_write: Signal<Out, LineWrite>,
    pub painting: Signal<Out, Bit>,
    /// A sprite did not fit in the line that is being evaluated.
    pub dropped: Signal<Out, Bit>,

    list_bits: Param<Bits<4>>,
    count_mask: Param<Bits<9>>,
    evaluator: SpriteEvaluator,
    /// This RAM holds two lists, one being built and one being painted. They swap at every `line_end`.
    lists: Ram<Job, 9>,
    lefts: Ram<Left, INDEX_BITS>,
    looks: SpriteTable,
    blitter: RowBlitter,
    odd_line: DFF<Bit>,
    list_base: Signal<Local, Bits<9>>,
    other_base: Signal<Local, Bits<9>>,

    // The fetch pipeline reads a job and then its sprite. It advances whenever the blitter is ready.
    unread: DFF<Bits<9>>,
    next_index: Signal<Local, Bits<9>>,
    has_job: DFF<Bit>,
    has_sprite: DFF<Bit>,
    row: DFF<Span>,
}

impl SpriteRenderer {
    pub fn new(mode: VideoMode, pool: &SpritePool, assets: &Assets) -> Self {
        let sprites = pool.count();
        let longest_list = sprites.min(LineLimits::SPRITES);
        let list_size = sprites.next_power_of_two().min(LineLimits::SPRITES);
        let (pose_bits, turns) = (pool.pose_mask(), pool.turns());
        let plain_rows = usize::from(!assets.images.words.is_empty()) * LARGEST_SIZE;
        let job_bits = Job {
            sprite: index_mask(sprites).val(),
            row: index_mask(plain_rows.max(pose_bits.span_y.index() + 1)).val(),
        };
        let left_bits = Left {
            x: Bits::mask(),
            image: pool.image_mask(),
            pose: Pose {
                transparency: pose_bits.transparency & 3,
                ..pose_bits
            },
        };
        // A wholly transparent sprite is absent, and so is never painted.
        let mut unpainted = Left::default();
        unpainted.pose.transparency = 4.into();
        let needed = |attrs: Attributes| Attributes {
            width: attrs.width,
            fill: attrs.fill,
            flip_x: attrs.flip_x,
            height: if turns { attrs.height } else { 0.into() },
            flip_y: attrs.flip_y && turns,
            ..Attributes::default()
        };
        Self {
            list_bits: Param::of(list_size.ilog2() as usize),
            count_mask: index_mask(longest_list + 1),
            evaluator: SpriteEvaluator::new(mode, pool, assets),
            lists: Ram::zeroed(2 * list_size, job_bits)
                .labelled(label::DRAWN_SPRITES)
                .dropping(Job {
                    row: !job_bits.row,
                    ..Job::default()
                })
                .sharing(Sharing::Apart),
            lefts: Ram::zeroed(sprites, left_bits)
                .labelled(label::DRAWN_SPRITES)
                .dropping(unpainted),
            looks: SpriteTable::new(pool, needed),
            blitter: RowBlitter::new(pool, assets),
            ..Self::default()
        }
    }
}

impl Idle for SpriteRenderer {
    fn is_idle(&self) -> bool {
        self.clock.val().clk && !self.painting.val() && !self.evaluator.busy.val()
    }

    fn is_called(&self) -> bool {
        let asset = self.asset.next;
        let is_written = asset.write || self.dma.next.write;
        self.line_end.next || self.record.next.valid || asset.read || is_written
    }
}

impl Logic for SpriteRenderer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, odd_line, unread, has_job, has_sprite, row);
        clock!(self, clock, evaluator, lists, lefts, looks, blitter);

        self.evaluator.record.next = self.record.val();
        self.evaluator.pose.next = self.pose.val();
        self.evaluator.line_end.next = self.line_end.val();
        self.evaluator.y.next = self.y.val();
        self.dropped.next = self.evaluator.dropped.val();

        self.list_base.next = 0.into();
        self.list_base.next = self.list_base.val().replace_bit(0, self.odd_line.q.val());
        self.other_base.next = self.list_base.val() ^ 1;
        self.lists.write.next = self.evaluator.write.val();
        self.lists.write_address.next =
            (self.list_base.val() << self.list_bits.val()) | self.evaluator.count.val();
        self.lists.write_data.next = self.evaluator.job.val();

        self.next_index.next = (self.unread.q.val() - 1) & self.count_mask.val();
        self.lists.read.next = self.blitter.ready.val() && self.unread.q.val().any();
        self.lists.read_address.next =
            (self.other_base.val() << self.list_bits.val()) | self.next_index.val();
        if self.blitter.ready.val() {
            self.has_job.d.next = self.unread.q.val().any();
            self.has_sprite.d.next = self.has_job.q.val();
            self.row.d.next = self.lists.read_data.val().row;
            if self.unread.q.val().any() {
                self.unread.d.next = self.next_index.val();
            }
        }

        self.lefts.write.next = self.record.val().valid;
        self.lefts.write_address.next = self.record.val().sprite;
        self.lefts.write_data.next.x =
            bit_cast::<SCREEN_BITS, COORDINATE_BITS>(self.record.val().x);
        self.lefts.write_data.next.image = self.record.val().image;
        self.lefts.write_data.next.pose = self.pose.val();
        self.lefts.read.next = self.blitter.ready.val();
        self.lefts.read_address.next = self.lists.read_data.val().sprite;
        self.looks.record.next = self.record.val();
        self.looks.read.next = self.blitter.ready.val();
        self.looks.sprite.next = self.lists.read_data.val().sprite;

        self.blitter.asset.next = self.asset.val();
        self.blitter.dma.next = self.dma.val();
        self.blitter.odd_clock.next = self.odd_clock.val();
        self.blitter.row.next.load = self.has_sprite.q.val();
        self.blitter.row.next.x = self.lefts.read_data.val().x;
        self.blitter.row.next.image = self.lefts.read_data.val().image;
        self.blitter.row.next.row = self.row.q.val();
        self.blitter.pose.next = self.lefts.read_data.val().pose;
        self.blitter.attrs.next = self.looks.attrs.val();
        self.line_write.next = self.blitter.line_write.val();
        self.image_word.next = self.blitter.image_word.val();
        self.painting.next = self.unread.q.val().any()
            || self.has_job.q.val()
            || self.has_sprite.q.val()
            || self.blitter.busy.val();

        if self.line_end.val() {
            self.odd_line.d.next = !self.odd_line.q.val();
            self.unread.d.next = self.evaluator.count.val();
        }
    }
}
