//! One step of the world: publish the last one, move, detect, respond, apply the game's rules.
//!
//! The stages run one after another, each started by the `done` of the one before, and take
//! turns at the one [`MotionStore`].
//!
//! Latency: see `layout::Budget`. `start` is allowed only while `busy` is low.

mod animator;
mod decimal_counter;
pub mod motion_store;
mod mover;
mod publisher;
mod referee;
pub mod stepper;
pub mod terrain;
mod tile_collider;

pub use mover::Mover;
pub use tile_collider::TileCollider;

use super::detect::Detector;
use super::parts::*;
use super::respond::Responder;
use animator::Animator;
use motion_store::{MotionAccess, MotionStore};
use publisher::Publisher;
use referee::Referee;
use stepper::Stepper;

#[derive(LogicBlock, Default)]
pub struct Physics {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    /// Taken just after the last `report`.
    pub buttons: Signal<In, Buttons>,
    pub busy: Signal<Out, Bit>,

    /// The finished step: X then Y of each sprite, straight after `start`.
    pub report: Signal<Out, Report>,
    pub score: Signal<Out, Score>,
    /// The finished step left pairs untested.
    pub overflow: Signal<Out, Bit>,

    // Events of the step under way.
    pub hit: Signal<Out, Hit>,
    pub tile_hit: Signal<Out, TileHit>,

    // For a host. Without `moving`, a step only detects.
    pub moving: Signal<In, Bit>,
    pub asset: Signal<In, AssetAccess>,
    /// While idle, `place` and `velocity` show, a clock later, the axis that this names.
    pub edit: Signal<In, Edit>,
    pub place: Signal<Out, Place>,
    pub velocity: Signal<Out, Velocity>,

    hosted: Param<Bit>,
    no_score: Param<Score>,
    motions: MotionStore,
    publisher: Publisher,
    stepper: Stepper,
    animator: Animator,
    detector: Detector,
    responder: Responder,
    referee: Vec<Referee>,
    shown_overflow: DFF<Bit>,
    sprite: Signal<Local, SpriteIndex>,
    placement: Signal<Local, Placement>,
    collected: Signal<Local, Bit>,
    game_over: Signal<Local, Bit>,
    refereeing: Signal<Local, Bit>,
    verdict: Signal<Local, MotionAccess>,
    slot: Signal<Local, Slot>,
}

impl Physics {
    pub fn new(config: &EngineConfig) -> Self {
        let referee = |game| Referee::new(config, game);
        Self {
            hosted: Param::new(config.hosted),
            motions: MotionStore::new(config),
            publisher: Publisher::new(config.sprites.len()),
            stepper: Stepper::new(config),
            animator: Animator::new(config),
            detector: Detector::new(config),
            responder: Responder::new(config),
            referee: config.game.iter().map(referee).collect(),
            ..Self::default()
        }
    }
}

impl Idle for Physics {
    fn is_idle(&self) -> bool {
        self.clock.val().clk && !self.busy.val()
    }

    fn is_called(&self) -> bool {
        self.start.next || self.hosted.val()
    }
}

impl Logic for Physics {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, shown_overflow);
        clock!(
            self, clock, motions, publisher, stepper, animator, detector, responder
        );

        self.sprite.next = self.stepper.sprite.val();
        if self.publisher.busy.val() {
            self.sprite.next = self.publisher.slot.val().sprite;
        }

        self.collected.next = false;
        self.game_over.next = false;
        self.refereeing.next = false;
        self.verdict.next = self.stepper.access.val();
        self.score.next = self.no_score.val();
        for i in 0..self.referee.len() {
            self.collected.next = self.referee[i].collected.val();
            self.game_over.next = self.referee[i].over.val();
            self.refereeing.next = self.referee[i].busy.val();
            self.verdict.next = self.referee[i].access.val();
            self.score.next = self.referee[i].score.val();
        }

        // Publish.
        self.publisher.start.next = self.start.val();
        self.report.next.valid = self.publisher.reporting.val();
        self.report.next.vertical = self.publisher.reported.val().vertical;
        self.report.next.sprite = self.publisher.reported.val().sprite;
        self.report.next.pixel = self.motions.place.val().pixel;
        self.report.next.velocity = self.motions.velocity.val();
        self.report.next.gone = self.collected.val();
        self.report.next.image = self.animator.image.val();
        if self.start.val() {
            self.shown_overflow.d.next = self.detector.overflow.val();
        }
        self.overflow.next = self.shown_overflow.q.val();

        // Move.
        self.stepper.start.next = self.publisher.done.val() && !self.game_over.val();
        self.stepper.buttons.next = self.buttons.val();
        self.stepper.moving.next = self.moving.val();
        self.stepper.asset.next = self.asset.val();
        self.stepper.traits.next = self.detector.traits_b.val();
        self.stepper.place.next = self.motions.place.val();
        self.stepper.velocity.next = self.motions.velocity.val();
        self.tile_hit.next = self.stepper.tile_hit.val();
        self.animator.edit.next = self.edit.val();
        self.animator.sprite.next = self.sprite.val();
        self.animator.advance.next = self.stepper.arrived.val();
        self.placement.next.x = self.stepper.x.val();
        self.placement.next.y = self.stepper.y.val();
        self.placement.next.gone =
            self.collected.val() || !self.detector.traits_b.val().width.any();
        self.placement.next.image = self.animator.next_image.val();
        if self.stepper.leaving.val() {
            self.placement.next.image = self.animator.image.val();
        }

        // Detect.
        self.detector.edit.next = self.edit.val();
        self.detector.asset.next = self.asset.val();
        self.detector.sprite.next = self.stepper.sprite.val();
        self.detector.leaving.next = self.stepper.leaving.val();
        self.detector.arrived.next = self.stepper.arrived.val();
        self.detector.placement.next = self.placement.val();
        self.detector.start.next = self.stepper.done.val();
        self.detector.hit_handled.next = self.responder.done.val();
        self.hit.next = self.detector.hit.val();

        // Respond.
        self.responder.enabled.next = self.moving.val();
        self.responder.asset.next = self.asset.val();
        self.responder.hit.next = self.detector.hit.val();
        self.responder.apart_before.next = self.detector.apart_before.val();
        self.responder.rule.next = self.detector.rule.val();
        self.responder.traits_a.next = self.detector.traits_a.val();
        self.responder.traits_b.next = self.detector.traits_b.val();
        self.responder.place.next = self.motions.place.val();
        self.responder.velocity.next = self.motions.velocity.val();
        self.responder.recoiling.next = self.motions.recoiling.val();

        // Judge.
        for i in 0..self.referee.len() {
            self.referee[i].clock.next = self.clock.val();
            self.referee[i].sprite.next = self.sprite.val();
            self.referee[i].arrived.next = self.stepper.arrived.val();
            self.referee[i].placement.next = self.placement.val();
            self.referee[i].hit.next = self.detector.hit.val();
            self.referee[i].traits_a.next = self.detector.traits_a.val();
            self.referee[i].traits_b.next = self.detector.traits_b.val();
            self.referee[i].conclude.next = self.detector.done.val();
            self.referee[i].publish.next = self.start.val();
        }

        self.busy.next = self.publisher.busy.val()
            || self.stepper.busy.val()
            || self.detector.busy.val()
            || self.refereeing.val();

        // Whichever stage is running has the store. The others ask for no writes.
        self.slot.next.sprite = self.edit.val().sprite;
        self.slot.next.vertical = self.edit.val().vertical;
        self.motions.access.next = self.stepper.access.val();
        if self.detector.busy.val() {
            self.motions.access.next = self.responder.access.val();
            if !self.responder.access.val().write_place {
                // Spares a multiplexer in scenes where no response writes a place.
                self.motions.access.next.place = self.stepper.access.val().place;
            }
        } else if self.refereeing.val() {
            self.motions.access.next = self.verdict.val();
        } else if self.publisher.busy.val() {
            self.motions.access.next.slot = self.publisher.slot.val();
        } else if self.hosted.val() && !self.stepper.busy.val() {
            self.motions.access.next.slot = self.slot.val();
            self.motions.access.next.write_place = self.edit.val().write_motion;
            self.motions.access.next.place = self.edit.val().place;
            self.motions.access.next.write_velocity = self.edit.val().write_motion;
            self.motions.access.next.velocity = self.edit.val().velocity;
        }
        self.place.next = self.motions.place.val();
        self.velocity.next = self.motions.velocity.val();
    }
}
