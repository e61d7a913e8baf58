//! This block of the motion stage forms the position and motion state to write back after a move along one
//! axis. It is combinational.
//!
//! A blocked move loses its fraction, and the sprite bounces, slides or stops. The block also unpins the
//! sprite, notes how the move went, and updates the cooldown and the count of reversals that `reverse` uses.

use crate::parts::*;
use crate::step::collider::MoveResult;
use crate::world::{BAND_PIXELS, COOLDOWN_STEPS, MotionState};
use cartridge::{Editable, MotionParams, WorldBounds};

#[derive(LogicBlock, Default)]
pub struct MoveWriteback {
    // These are the sprite's state before the move.
    pub position: Signal<In, Position>,
    pub motion: Signal<In, MotionState>,
    pub slides: Signal<In, Bit>,

    pub params: Signal<In, MotionParams>,
    pub probe_added: Signal<In, Bit>,
    pub heading: Signal<In, Velocity>,
    pub fraction: Signal<In, Fraction>,
    pub result: Signal<In, MoveResult>,
    /// The move has only just begun, and `new_position` must be its starting position.
    pub move_starting: Signal<In, Bit>,

    pub new_position: Signal<Out, Position>,
    pub new_motion: Signal<Out, MotionState>,

    cooldown_steps: Param<Bits<4>>,
    band_bit: Param<Coordinate>,
    coordinate_mask: Param<Coordinate>,

    /// The sprite has bounced, so its velocity is negated.
    turned: Signal<Local, Bit>,
    /// The flags that record how a move ended are kept only if rules read them.
    records_stops: Param<Bit>,
    keeps: Signal<Local, Bit>,
    stops: Signal<Local, Bit>,
    stopped_back: Signal<Local, Bit>,
    stopped_forward: Signal<Local, Bit>,
    by_tile: Signal<Local, Bit>,
    travel: Signal<Local, Coordinate>,
}

impl MoveWriteback {
    pub fn new(bounds: WorldBounds, editable: Editable) -> Self {
        Self {
            records_stops: Param::new(editable.stops || editable.spawns),
            coordinate_mask: index_mask(bounds.size),
            cooldown_steps: Param::of(COOLDOWN_STEPS),
            band_bit: Param::of(BAND_PIXELS),
            ..Self::default()
        }
    }
}

impl Logic for MoveWriteback {
    #[hdl_gen]
    fn update(&mut self) {
        self.new_position.next.pixel = self.result.val().position;
        if self.move_starting.val() {
            self.new_position.next.fraction = self.position.val().fraction;
        } else if self.result.val().blocked {
            self.new_position.next.fraction = 0.into();
        } else {
            self.new_position.next.fraction = self.fraction.val();
            // The sweep went one pixel farther only to probe it, so step back.
            if self.probe_added.val() {
                self.new_position.next.pixel =
                    (self.result.val().position - 1) & self.coordinate_mask.val();
            }
        }

        // A blocked sprite bounces, slides (keeps its velocity) or stops. Its motion parameters choose
        // separately for tiles and for the edges of the world.
        self.keeps.next = self.params.val().slides_at_edge;
        self.stops.next = self.params.val().stops_at_edge;
        if self.result.val().by_tile {
            self.keeps.next = self.params.val().slides_at_wall;
            self.stops.next = self.params.val().stops_at_wall;
        }
        self.turned.next = self.result.val().blocked
            && !self.slides.val()
            && !self.keeps.val()
            && !self.stops.val();
        // If nothing stops the move, a wall that the placer left the sprite against counts as its stop.
        self.stopped_back.next = self.motion.val().wall_behind;
        self.stopped_forward.next = self.motion.val().wall_ahead;
        self.by_tile.next = self.motion.val().wall_behind || self.motion.val().wall_ahead;
        if self.result.val().blocked {
            self.stopped_back.next = self.heading.val().get_bit(14);
            self.stopped_forward.next = !self.heading.val().get_bit(14);
            self.by_tile.next = self.result.val().by_tile;
        }

        self.new_motion.next = self.motion.val();
        self.new_motion.next.velocity = self.heading.val();
        if self.turned.val() {
            self.new_motion.next.velocity = !self.heading.val() + 1;
        } else if self.result.val().blocked && self.stops.val() {
            self.new_motion.next.velocity = 0.into();
        }

        if self.records_stops.val() {
            self.new_motion.next.stopped_back = self.stopped_back.val();
            self.new_motion.next.stopped_forward = self.stopped_forward.val();
            self.new_motion.next.by_tile = self.by_tile.val();
            self.new_motion.next.same_stop = !self.motion.val().just_spawned
                && self.motion.val().by_tile == self.by_tile.val()
                && ((self.motion.val().stopped_back && self.stopped_back.val())
                    || (self.motion.val().stopped_forward && self.stopped_forward.val()));
            self.new_motion.next.just_spawned = false;
            self.new_motion.next.first_move = self.motion.val().just_spawned;
        }

        self.new_motion.next.wall_behind = false;
        self.new_motion.next.wall_ahead = false;
        self.travel.next = self.new_position.val().pixel - self.position.val().pixel;
        self.new_motion.next.travel = self.travel.val().get_bits::<7>(0);
        self.new_motion.next.just_placed = false;
        self.new_motion.next.was_placed = self.motion.val().just_placed;

        self.new_motion.next.was_pinned = self.motion.val().pinned;
        self.new_motion.next.pinned = false;
        if self.motion.val().cooldown.any() {
            self.new_motion.next.cooldown = self.motion.val().cooldown - 1;
        }
        // A second band boundary with no turn in between means that the sprite has crossed a whole band.
        if ((self.new_position.val().pixel ^ self.position.val().pixel) & self.band_bit.val()).any()
        {
            self.new_motion.next.entered_band = true;
            if self.motion.val().entered_band {
                self.new_motion.next.reversals = 0.into();
            }
        }
        if self.turned.val() {
            self.new_motion.next.cooldown = self.cooldown_steps.val();
            self.new_motion.next.entered_band = false;
        }
    }
}
