//! This FSM controls the placer. For each sprite, it reads the world, tries positions until one is clear, and
//! stores the result.
//!
//! | Job | Positions that it tries |
//! |---|---|
//! | Slide | Each one towards the aim, until one is blocked. The sprite stays at the one before. |
//! | Place | The sprite's own, then those on the line towards the aim, and then all others, nearest first |
//!
//! A sprite for which no position is clear is crushed. If the step's allowance is spent, it is left as it is.
//!
//! Latency: a sprite takes at most `timing::PLACE` clocks, besides those in which `works` is high.

use super::path::{PathControl, PathState};
use super::request::PlaceRequest;
use crate::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    ReadX,
    ReadY,
    ReadStartX,
    ReadStartY,
    TakeStartY,
    Prepare,
    Prime,
    Try,
    Probe,
    Review,
    RereadX,
    WriteX,
    RereadY,
    WriteY,
    KeepX,
    KeepY,
    Next,
}

/// These flags say what the FSM is doing with the current sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Job {
    pub slides: Bit,
    /// The job is part of a pass over all the sprites.
    pub is_pass: Bit,
    pub is_new: Bit,
    /// Backing out has failed, so the sprite is being read again, with no aim.
    pub is_retry: Bit,
    /// The position is the sprite's own.
    pub at_origin: Bit,
    pub circles: Bit,

    // These give the outcome.
    pub is_settled: Bit,
    pub is_crushed: Bit,
    pub is_blocked: Bit,
    /// A tile is what the sprite has been taken out of, or stopped by.
    pub by_tile: Bit,
}

/// These strobes say which word of the sprite the world is returning, or is to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct WordAccess {
    pub vertical: Bit,
    pub at_start: Bit,
    pub takes_start_x: Bit,
    pub takes_start_y: Bit,
    pub writes: Bit,
}

#[derive(LogicBlock, Default)]
pub struct PlacerFsm {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, PlaceRequest>,
    /// A pulse begins a pass over all the sprites, and `passed` pulses when it ends.
    pub pass: Signal<In, Bit>,
    pub passed: Signal<Out, Bit>,
    /// If this is low, a pass ends at once.
    pub enabled: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub sprite: Signal<Out, SpriteIndex>,
    pub job: Signal<Out, Job>,
    pub access: Signal<Out, WordAccess>,

    // These describe the sprite, and are sampled when the world has returned both of its axes.
    pub is_absent: Signal<In, Bit>,
    pub was_crushed: Signal<In, Bit>,
    /// A host has just made the sprite.
    pub is_hosts_new: Signal<In, Bit>,

    pub control: Signal<Out, PathControl>,
    pub path: Signal<In, PathState>,
    pub is_flush: Signal<In, Bit>,
    pub probe: Signal<Out, Bit>,
    pub probed: Signal<In, Bit>,
    pub by_tile: Signal<In, Bit>,
    pub by_sprite: Signal<In, Bit>,
    pub by_edge: Signal<In, Bit>,

    /// This clock is charged to the step's allowance.
    pub works: Signal<Out, Bit>,
    pub over_budget: Signal<In, Bit>,
    /// This pulses when a sprite is left as it is, for want of time.
    pub gives_up: Signal<Out, Bit>,

    last_sprite: Param<SpriteIndex>,
    sprite_mask: Param<SpriteIndex>,
    no_job: Param<Job>,
    state: DFF<State>,
    current: DFF<SpriteIndex>,
    flags: DFF<Job>,
    absent: DFF<Bit>,
    /// The sprite was crushed already, so a pass does not look for its way out again.
    crushed: DFF<Bit>,
    pass_ended: DFF<Bit>,
    is_blocked: Signal<Local, Bit>,
    line_ends: Signal<Local, Bit>,
}

impl PlacerFsm {
    pub fn new(sprites: usize) -> Self {
        Self {
            last_sprite: Param::of(sprites - 1),
            sprite_mask: index_mask(sprites),
            ..Self::default()
        }
    }
}

impl Logic for PlacerFsm {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self, clock, state, current, flags, absent, crushed, pass_ended
        );
        self.job.next = self.flags.q.val();
        self.control.next.load_x = self.state.q.val() == State::ReadY;
        self.control.next.load_y = self.state.q.val() == State::ReadStartX;
        self.control.next.prepare = self.state.q.val() == State::Prepare;
        self.control.next.prime = self.state.q.val() == State::Prime;
        self.control.next.on_line = self.job.val().slides || self.path.val().has_aim;
        self.control.next.step = false;
        self.control.next.step_back = false;
        self.control.next.circle = false;
        self.probe.next = false;
        self.gives_up.next = false;
        self.pass_ended.d.next = false;
        // An edge of the world rules out a new position, but is no wall to be taken out of.
        self.is_blocked.next = self.by_tile.val()
            || self.by_sprite.val()
            || (self.by_edge.val() && !self.job.val().at_origin);
        self.line_ends.next =
            self.path.val().is_farthest || (self.path.val().has_arrived && !self.job.val().is_new);

        match self.state.q.val() {
            State::Idle => {
                if self.request.val().place || self.request.val().slide {
                    self.flags.d.next = self.no_job.val();
                    self.flags.d.next.slides = self.request.val().slide;
                    self.flags.d.next.is_new =
                        self.request.val().place && self.request.val().option;
                    self.current.d.next = self.request.val().sprite & self.sprite_mask.val();
                    self.state.d.next = State::ReadX;
                } else if self.pass.val() && self.enabled.val() {
                    self.flags.d.next = self.no_job.val();
                    self.flags.d.next.is_pass = true;
                    self.current.d.next = 0.into();
                    self.state.d.next = State::ReadX;
                } else {
                    self.pass_ended.d.next = self.pass.val();
                }
            }
            State::ReadX => self.state.d.next = State::ReadY,
            State::ReadY => {
                self.absent.d.next = self.is_absent.val();
                self.crushed.d.next = self.was_crushed.val();
                if self.is_hosts_new.val() {
                    self.flags.d.next.is_new = true;
                }
                self.state.d.next = State::ReadStartX;
            }
            State::ReadStartX => self.state.d.next = State::ReadStartY,
            State::ReadStartY => self.state.d.next = State::TakeStartY,
            State::TakeStartY => self.state.d.next = State::Prepare,
            State::Prepare => self.state.d.next = State::Prime,
            State::Prime => {
                self.flags.d.next.at_origin = true;
                self.state.d.next = State::Try;
                if self.absent.q.val() {
                    self.state.d.next = State::RereadX;
                }
            }
            State::Try => {
                if self.over_budget.val() {
                    self.gives_up.next = true;
                    self.flags.d.next.is_blocked = true;
                    self.state.d.next = State::RereadX;
                } else if self.job.val().slides && self.job.val().at_origin {
                    self.flags.d.next.at_origin = false;
                    self.control.next.step = self.path.val().has_aim;
                    if !self.path.val().has_aim {
                        self.state.d.next = State::RereadX;
                    }
                } else if self.job.val().circles
                    && self.path.val().is_between_rings
                    && self.path.val().is_farthest
                {
                    self.flags.d.next.is_crushed = true;
                    self.state.d.next = State::RereadX;
                } else if self.job.val().circles
                    && (self.path.val().is_between_rings
                        || !(self.path.val().is_on_axis || self.is_flush.val()))
                {
                    // Off the axes, the nearest clear position has walls on two sides, so no other is tried.
                    self.control.next.circle = true;
                } else {
                    self.probe.next = true;
                    self.state.d.next = State::Probe;
                }
            }
            State::Probe => {
                if self.probed.val() {
                    self.state.d.next = State::Review;
                }
            }
            State::Review => {
                self.flags.d.next.at_origin = false;
                self.state.d.next = State::Try;
                if self.is_blocked.val() && !self.job.val().circles {
                    self.flags.d.next.by_tile = self.by_tile.val();
                }
                if self.job.val().slides && !self.is_blocked.val() && !self.path.val().has_arrived {
                    self.control.next.step = true;
                } else if self.job.val().slides || !self.is_blocked.val() {
                    self.control.next.step_back = self.is_blocked.val();
                    self.flags.d.next.is_blocked = self.is_blocked.val();
                    self.flags.d.next.is_settled = true;
                    self.state.d.next = State::RereadX;
                } else if self.path.val().has_aim && self.line_ends.val() {
                    self.flags.d.next.is_retry = true;
                    self.flags.d.next.is_new = false;
                    self.state.d.next = State::ReadX;
                } else if self.path.val().has_aim {
                    self.control.next.step = true;
                } else if self.job.val().is_pass && self.crushed.q.val() && !self.job.val().is_retry
                {
                    self.flags.d.next.is_crushed = true;
                    self.state.d.next = State::RereadX;
                } else {
                    self.flags.d.next.circles = true;
                    self.control.next.circle = true;
                }
            }
            State::RereadX => self.state.d.next = State::WriteX,
            State::WriteX => self.state.d.next = State::RereadY,
            State::RereadY => self.state.d.next = State::WriteY,
            State::WriteY => self.state.d.next = State::KeepX,
            State::KeepX => self.state.d.next = State::KeepY,
            State::KeepY => self.state.d.next = State::Next,
            _ => {
                self.state.d.next = State::Idle;
                self.pass_ended.d.next = self.job.val().is_pass;
                if self.job.val().is_pass && self.current.q.val() != self.last_sprite.val() {
                    self.pass_ended.d.next = false;
                    self.flags.d.next = self.no_job.val();
                    self.flags.d.next.is_pass = true;
                    self.current.d.next = (self.current.q.val() + 1) & self.sprite_mask.val();
                    self.state.d.next = State::ReadX;
                }
            }
        }

        self.busy.next = self.state.q.val() != State::Idle;
        self.passed.next = self.pass_ended.q.val();
        self.sprite.next = self.current.q.val();
        self.access.next.vertical = (self.state.q.val() == State::ReadY
            || self.state.q.val() == State::ReadStartY)
            || (self.state.q.val() == State::RereadY || self.state.q.val() == State::WriteY)
            || self.state.q.val() == State::KeepY;
        self.access.next.at_start = (self.state.q.val() == State::ReadStartX
            || self.state.q.val() == State::ReadStartY)
            || (self.state.q.val() == State::KeepX || self.state.q.val() == State::KeepY);
        self.access.next.takes_start_x = self.state.q.val() == State::ReadStartY;
        self.access.next.takes_start_y = self.state.q.val() == State::TakeStartY;
        self.access.next.writes = (self.state.q.val() == State::WriteX
            || self.state.q.val() == State::WriteY)
            || (self.state.q.val() == State::KeepX || self.state.q.val() == State::KeepY);
        self.works.next = (self.state.q.val() == State::Try && !self.over_budget.val())
            || (self.state.q.val() == State::Probe || self.state.q.val() == State::Review)
            || (self.job.val().is_retry
                && (self.control.val().prepare || self.control.val().prime))
            || (self.job.val().is_retry
                && (self.state.q.val() == State::ReadX || self.control.val().load_x))
            || (self.job.val().is_retry
                && (self.control.val().load_y || self.access.val().takes_start_x))
            || (self.job.val().is_retry && self.access.val().takes_start_y);
    }
}
