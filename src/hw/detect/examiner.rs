//! Looks closer at a pair whose boxes overlap, and announces it if it really collides.
//!
//! It puts the same question to up to three records: do they touch now; did they in the step
//! before; and, for `rollback`, did they before the move? Asking again is what spares a memory of
//! every pair.
//!
//! Latency: at most [`Examiner::worst_clocks`], plus the pixels compared and the response.

use super::comparator::Lookup;
use super::pixel_test::PixelTest;
use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Examine {
    Idle,
    LookUpB,
    LookUpA,
    CompareBoxes,
    JudgeBoxes,
    ComparePixels,
    Conclude,
    Announce,
    AwaitResponse,
    Release,
}

#[derive(LogicBlock, Default)]
pub struct Examiner {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,
    pub step_over: Signal<In, Bit>,

    // From the scanner.
    pub offering: Signal<In, Bit>,
    pub a: Signal<In, SpriteIndex>,
    pub b: Signal<In, SpriteIndex>,
    pub handled: Signal<Out, Bit>,
    pub extra_work: Signal<Out, Bit>,

    // To the comparator, which is left looking at `a`.
    pub lookup: Signal<Out, Lookup>,
    pub overlap: Signal<In, Bit>,
    pub placement_a: Signal<In, Placement>,
    pub placement_b: Signal<In, Placement>,
    pub traits_a: Signal<In, Traits>,
    pub traits_b: Signal<In, Traits>,
    pub rule: Signal<In, Rule>,

    /// `valid` for one clock. The rest holds until `hit_handled`.
    pub hit: Signal<Out, Hit>,
    pub apart_before: Signal<Out, Bit>,
    pub hit_handled: Signal<In, Bit>,

    pixel_exact: Param<Bit>,
    pixels: Vec<PixelTest>,
    state: DFF<Examine>,
    /// There has been a previous step.
    primed: DFF<Bit>,
    previous_step: DFF<Bit>,
    before_move: DFF<Bit>,
    touching: DFF<Bit>,
    fresh: DFF<Bit>,
    boxes_touch: Signal<Local, Bit>,
}

impl Examiner {
    pub fn new(config: &EngineConfig) -> Self {
        Self {
            pixel_exact: Param::new(config.pixel_exact),
            pixels: optional(config.pixel_exact, || PixelTest::new(config)),
            ..Self::default()
        }
    }

    /// The most records that one pair is tested in.
    pub fn questions(config: &EngineConfig) -> usize {
        if config.uses(|rule| rule.rollback) {
            3
        } else {
            2
        }
    }

    pub fn worst_clocks(config: &EngineConfig) -> usize {
        let pixel_clocks = if config.pixel_exact {
            PixelTest::CLOCKS
        } else {
            0
        };
        4 + Self::questions(config) * (5 + pixel_clocks)
    }
}

impl Logic for Examiner {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            state,
            primed,
            previous_step,
            before_move,
            touching,
            fresh
        );
        self.primed.d.next = self.primed.q.val() || self.step_over.val();

        self.lookup.next.as_subject = self.state.q.val() == Examine::LookUpB;
        self.lookup.next.sprite = self.a.val();
        if self.state.q.val() == Examine::LookUpB {
            self.lookup.next.sprite = self.b.val();
        }
        self.lookup.next.previous_step = self.previous_step.q.val();
        self.lookup.next.before_move = self.before_move.q.val();
        self.boxes_touch.next =
            self.overlap.val() && (self.primed.q.val() || !self.previous_step.q.val());

        self.extra_work.next = false;
        for i in 0..self.pixels.len() {
            self.pixels[i].clock.next = self.clock.val();
            self.pixels[i].asset.next = self.asset.val();
            self.pixels[i].start.next =
                self.state.q.val() == Examine::JudgeBoxes && self.boxes_touch.val();
            self.pixels[i].a.next = self.placement_a.val();
            self.pixels[i].b.next = self.placement_b.val();
            self.pixels[i].traits_a.next = self.traits_a.val();
            self.pixels[i].traits_b.next = self.traits_b.val();
            self.extra_work.next = self.pixels[i].comparing.val();
        }

        match self.state.q.val() {
            Examine::Idle => {
                self.previous_step.d.next = false;
                self.before_move.d.next = false;
                if self.offering.val() {
                    self.state.d.next = Examine::LookUpB;
                }
            }
            Examine::LookUpB => self.state.d.next = Examine::LookUpA,
            Examine::LookUpA => self.state.d.next = Examine::CompareBoxes,
            Examine::CompareBoxes => self.state.d.next = Examine::JudgeBoxes,
            Examine::JudgeBoxes => {
                self.touching.d.next = self.boxes_touch.val();
                self.state.d.next = Examine::Conclude;
                if self.pixel_exact.val() && self.boxes_touch.val() {
                    self.state.d.next = Examine::ComparePixels;
                }
            }
            Examine::ComparePixels => {
                for i in 0..self.pixels.len() {
                    if self.pixels[i].done.val() {
                        self.touching.d.next = self.pixels[i].touching.val();
                        self.state.d.next = Examine::Conclude;
                    }
                }
            }
            Examine::Conclude => {
                self.state.d.next = Examine::Announce;
                if self.previous_step.q.val() {
                    self.fresh.d.next = !self.touching.q.val();
                    if self.rule.val().rollback {
                        self.previous_step.d.next = false;
                        self.before_move.d.next = true;
                        self.state.d.next = Examine::LookUpB;
                    }
                } else if !self.before_move.q.val() {
                    self.previous_step.d.next = true;
                    self.state.d.next = Examine::Release;
                    if self.touching.q.val() {
                        self.state.d.next = Examine::LookUpB;
                    }
                }
            }
            Examine::Announce => self.state.d.next = Examine::AwaitResponse,
            Examine::AwaitResponse => {
                if self.hit_handled.val() {
                    self.state.d.next = Examine::Release;
                }
            }
            _ => self.state.d.next = Examine::Idle,
        }

        self.handled.next = self.state.q.val() == Examine::Release;
        self.hit.next.valid = self.state.q.val() == Examine::Announce;
        self.hit.next.a = self.a.val();
        self.hit.next.b = self.b.val();
        self.hit.next.fresh = self.fresh.q.val();
        self.apart_before.next = !self.touching.q.val();
    }
}
