//! Finds who hits whom.
//!
//! The [`PairScanner`] finds overlapping boxes, the [`Examiner`] confirms each pair, and both ask
//! the one [`Comparator`].
//!
//! Record every sprite, then `start`. Each hit waits for `hit_handled`, with its `rule` and both
//! sprites' traits on show. Latency: see `layout::Budget`.

mod comparator;
pub mod examiner;
mod grid;
mod mask_cursor;
pub mod pair_scanner;
mod pixel_test;
mod work_meter;

use super::parts::*;
use comparator::{Comparator, Lookup};
use examiner::Examiner;
use pair_scanner::PairScanner;

#[derive(LogicBlock, Default)]
pub struct Detector {
    pub clock: Signal<In, Clock>,
    pub edit: Signal<In, Edit>,
    pub asset: Signal<In, AssetAccess>,

    /// While idle: the sprite to record. `traits_b` shows its traits a clock later.
    pub sprite: Signal<In, SpriteIndex>,
    /// Records `placement` as the sprite's before its move.
    pub leaving: Signal<In, Bit>,
    /// Records `placement` as the sprite's after its move.
    pub arrived: Signal<In, Bit>,
    pub placement: Signal<In, Placement>,

    pub start: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    pub overflow: Signal<Out, Bit>,

    pub hit: Signal<Out, Hit>,
    /// Meaningful under `rollback` only.
    pub apart_before: Signal<Out, Bit>,
    pub rule: Signal<Out, Rule>,
    pub traits_a: Signal<Out, Traits>,
    pub traits_b: Signal<Out, Traits>,
    pub hit_handled: Signal<In, Bit>,

    group_bits: Param<Bits<3>>,
    no_rule: Param<Rule>,
    scanner: PairScanner,
    examiner: Examiner,
    comparator: Comparator,
    table_a: SpriteTable,
    table_b: SpriteTable,
    rules: Ram<Rule, 8>,
    lookup: Signal<Local, Lookup>,
}

impl Detector {
    pub fn new(config: &EngineConfig) -> Self {
        let group_mask = index_mask(config.rules.len()).val();
        let needed = |traits: Traits| Traits {
            group: traits.group & group_mask,
            fill: if config.pixel_exact {
                traits.fill
            } else {
                0.into()
            },
            flip_x: traits.flip_x && config.pixel_exact,
            flip_y: traits.flip_y && config.pixel_exact,
            ..traits
        };
        let needed_of_a = |traits: Traits| Traits {
            slides: false,
            speed: 0.into(),
            ..needed(traits)
        };
        Self {
            group_bits: Param::of(config.rules.len().ilog2() as usize),
            scanner: PairScanner::new(config),
            examiner: Examiner::new(config),
            comparator: Comparator::new(config),
            table_a: SpriteTable::new(&config.sprites, config.hosted, needed_of_a),
            table_b: SpriteTable::new(&config.sprites, config.hosted, needed),
            rules: Ram::rom(config.rules.concat()),
            ..Self::default()
        }
    }
}

impl Logic for Detector {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self, clock, scanner, examiner, comparator, table_a, table_b, rules
        );

        self.table_b.sprite.next = self.scanner.b.val();
        self.lookup.next = self.scanner.lookup.val();
        if self.scanner.offering.val() {
            self.lookup.next = self.examiner.lookup.val();
        } else if !self.scanner.busy.val() {
            self.table_b.sprite.next = self.sprite.val();
            self.lookup.next.sprite = self.sprite.val();
            self.lookup.next.before_move = self.leaving.val();
        }

        self.table_a.edit.next = self.edit.val();
        self.table_a.read.next = true;
        self.table_a.sprite.next = self.lookup.val().sprite;
        self.traits_a.next = self.table_a.traits.val();
        self.table_b.edit.next = self.edit.val();
        self.table_b.read.next = true;
        self.traits_b.next = self.table_b.traits.val();

        self.rules.read.next = true;
        self.rules.read_address.next = (bit_cast::<8, 4>(self.traits_a.val().group)
            << self.group_bits.val())
            | bit_cast::<8, 4>(self.traits_b.val().group);
        self.rules.write.next = false;
        self.rules.write_address.next = 0.into();
        self.rules.write_data.next = self.no_rule.val();
        self.rule.next = self.rules.read_data.val();

        self.comparator.lookup.next = self.lookup.val();
        self.comparator.record.next = self.leaving.val() || self.arrived.val();
        self.comparator.placement.next = self.placement.val();
        self.comparator.step_over.next = self.scanner.done.val();
        self.comparator.other_traits.next = self.traits_a.val();
        self.comparator.subject_traits.next = self.traits_b.val();

        self.scanner.start.next = self.start.val();
        self.scanner.subject_placement.next = self.comparator.subject.val();
        self.scanner.candidate_hits.next =
            self.comparator.overlap.val() && self.rule.val().collides;
        self.scanner.handled.next = self.examiner.handled.val();
        self.scanner.extra_work.next = self.examiner.extra_work.val();
        self.busy.next = self.scanner.busy.val();
        self.done.next = self.scanner.done.val();
        self.overflow.next = self.scanner.overflow.val();

        self.examiner.asset.next = self.asset.val();
        self.examiner.step_over.next = self.scanner.done.val();
        self.examiner.offering.next = self.scanner.offering.val();
        self.examiner.a.next = self.scanner.a.val();
        self.examiner.b.next = self.scanner.b.val();
        self.examiner.overlap.next = self.comparator.overlap.val();
        self.examiner.placement_a.next = self.comparator.other.val();
        self.examiner.placement_b.next = self.comparator.subject.val();
        self.examiner.traits_a.next = self.traits_a.val();
        self.examiner.traits_b.next = self.traits_b.val();
        self.examiner.rule.next = self.rule.val();
        self.examiner.hit_handled.next = self.hit_handled.val();
        self.hit.next = self.examiner.hit.val();
        self.apart_before.next = self.examiner.apart_before.val();
    }
}
