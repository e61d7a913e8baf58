//! Steers and moves every sprite in turn: along X, then along Y.
//!
//! A blocked move ends flush against the wall, with no fraction left over, and turns the sprite
//! round unless it slides.
//!
//! Latency: [`Stepper::CLOCKS_PER_SPRITE`], plus the mover's time on each axis.

use super::motion_store::MotionAccess;
use super::terrain::Terrain;
use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Step {
    Idle,
    ReadAcross,
    ReadAlong,
    Launch,
    Travel,
    Store,
    Done,
}

#[derive(LogicBlock, Default)]
pub struct Stepper {
    pub clock: Signal<In, Clock>,
    pub asset: Signal<In, AssetAccess>,

    pub start: Signal<In, Bit>,
    /// Taken at `start`.
    pub buttons: Signal<In, Buttons>,
    /// If low, sprites stay where they are, and `tile_hit` tells of those that lie on a solid
    /// cell. Hold it steady while `busy`.
    pub moving: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,

    /// The sprite in hand. Its `traits` must follow within a clock.
    pub sprite: Signal<Out, SpriteIndex>,
    pub traits: Signal<In, Traits>,
    pub access: Signal<Out, MotionAccess>,
    pub place: Signal<In, Place>,
    pub velocity: Signal<In, Velocity>,

    /// The sprite is about to move from (`x`, `y`).
    pub leaving: Signal<Out, Bit>,
    /// The sprite has moved to (`x`, `y`).
    pub arrived: Signal<Out, Bit>,
    pub x: Signal<Out, Coordinate>,
    pub y: Signal<Out, Coordinate>,
    pub tile_hit: Signal<Out, TileHit>,

    last_sprite: Param<SpriteIndex>,
    sprite_mask: Param<SpriteIndex>,
    reports_leaving: Param<Bit>,
    within_tile: Param<Bits<8>>,
    terrain: Terrain,
    state: DFF<Step>,
    current: DFF<SpriteIndex>,
    vertical: DFF<Bit>,
    across: DFF<Coordinate>,
    pressed: DFF<Buttons>,
    forward_pressed: Signal<Local, Bit>,
    backward_pressed: Signal<Local, Bit>,
    heading: Signal<Local, Velocity>,
    /// The place's fraction plus the heading: whole pixels in bits 4 and up.
    advance: Signal<Local, Bits<12>>,
    moves: Signal<Local, Bit>,
    sweep: Signal<Local, Bits<8>>,
    reached: Signal<Local, Coordinate>,
    storing: Signal<Local, Bit>,
    slot: Signal<Local, Slot>,
    landing: Signal<Local, Place>,
}

impl Stepper {
    pub const CLOCKS_PER_SPRITE: usize = 7;

    pub fn new(config: &EngineConfig) -> Self {
        Self {
            last_sprite: Param::of(config.sprites.len() - 1),
            sprite_mask: index_mask(config.sprites.len()),
            reports_leaving: Param::new(config.uses(|rule| rule.rollback)),
            within_tile: Param::of(config.map.as_ref().map_or(0, |map| map.tile_size - 1)),
            terrain: Terrain::new(config),
            ..Self::default()
        }
    }
}

impl Logic for Stepper {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, current, vertical, across, pressed);
        clock!(self, clock, terrain);

        if self.vertical.q.val() {
            self.forward_pressed.next = self.pressed.q.val().down;
            self.backward_pressed.next = self.pressed.q.val().up;
        } else {
            self.forward_pressed.next = self.pressed.q.val().right;
            self.backward_pressed.next = self.pressed.q.val().left;
        }
        if !self.traits.val().steered {
            self.heading.next = self.velocity.val();
        } else if self.forward_pressed.val() == self.backward_pressed.val() {
            self.heading.next = 0.into();
        } else if self.forward_pressed.val() {
            self.heading.next = bit_cast::<8, 7>(self.traits.val().speed);
        } else {
            self.heading.next = !bit_cast::<8, 7>(self.traits.val().speed) + 1;
        }
        self.advance.next = bit_cast::<12, 8>(self.heading.val());
        if self.heading.val().get_bit(7) {
            self.advance.next = self.advance.val() | 0xf00;
        }
        self.advance.next = self.advance.val() + bit_cast::<12, 4>(self.place.val().fraction);
        self.moves.next = self.moving.val() && self.traits.val().width.any();

        self.terrain.asset.next = self.asset.val();
        self.terrain.traits.next = self.traits.val();
        self.terrain.trip.next.start = self.state.q.val() == Step::Launch;
        self.terrain.trip.next.from = self.place.val().pixel;
        self.terrain.trip.next.distance = 0.into();
        if self.moves.val() {
            self.terrain.trip.next.distance = self.advance.val().get_bits::<8>(4);
        }
        // To find the cells under a sprite that stays put, its box is swept into place from the left.
        self.sweep.next = (bit_cast::<8, 10>(self.place.val().pixel) & self.within_tile.val())
            + bit_cast::<8, 7>(self.traits.val().width);
        self.reached.next = self.terrain.position.val();
        if !self.moving.val() {
            self.reached.next = self.place.val().pixel;
            if !self.vertical.q.val() && self.traits.val().width.any() {
                self.terrain.trip.next.from =
                    self.place.val().pixel - bit_cast::<10, 8>(self.sweep.val());
                self.terrain.trip.next.distance = self.sweep.val();
            }
        }
        self.terrain.trip.next.vertical = self.vertical.q.val();
        self.terrain.trip.next.across = self.across.q.val();

        self.storing.next = self.state.q.val() == Step::Store;
        self.slot.next.sprite = self.current.q.val();
        self.slot.next.vertical = self.vertical.q.val() || self.state.q.val() == Step::ReadAcross;
        self.landing.next.pixel = self.terrain.position.val();
        self.landing.next.fraction = bit_cast::<4, 12>(self.advance.val());
        self.access.next.velocity = self.heading.val();
        if self.terrain.blocked.val() {
            self.landing.next.fraction = 0.into();
            if !self.traits.val().slides {
                self.access.next.velocity = !self.heading.val() + 1;
            }
        }
        self.access.next.slot = self.slot.val();
        self.access.next.place = self.landing.val();
        self.access.next.write_place = self.storing.val() && self.moves.val();
        self.access.next.write_velocity = self.storing.val() && self.moves.val();
        self.access.next.turned = self.terrain.blocked.val() && !self.traits.val().slides;
        self.access.next.remember = self.storing.val();
        self.access.next.rewind = false;

        match self.state.q.val() {
            Step::Idle => {
                if self.start.val() {
                    self.pressed.d.next = self.buttons.val();
                    self.current.d.next = 0.into();
                    self.state.d.next = Step::ReadAcross;
                }
            }
            Step::ReadAcross => self.state.d.next = Step::ReadAlong,
            Step::ReadAlong => {
                if !self.vertical.q.val() {
                    self.across.d.next = self.place.val().pixel;
                }
                self.state.d.next = Step::Launch;
            }
            Step::Launch => self.state.d.next = Step::Travel,
            Step::Travel => {
                if self.terrain.done.val() {
                    self.state.d.next = Step::Store;
                }
            }
            Step::Store => {
                self.across.d.next = self.reached.val();
                self.vertical.d.next = !self.vertical.q.val();
                if !self.vertical.q.val() {
                    self.state.d.next = Step::ReadAlong;
                } else if self.current.q.val() == self.last_sprite.val() {
                    self.state.d.next = Step::Done;
                } else {
                    self.current.d.next = (self.current.q.val() + 1) & self.sprite_mask.val();
                    self.state.d.next = Step::ReadAcross;
                }
            }
            _ => self.state.d.next = Step::Idle,
        }

        self.busy.next = self.state.q.val() != Step::Idle;
        self.done.next = self.state.q.val() == Step::Done;
        self.sprite.next = self.current.q.val();
        self.arrived.next = self.storing.val() && self.vertical.q.val();
        self.leaving.next = self.reports_leaving.val()
            && self.state.q.val() == Step::Launch
            && !self.vertical.q.val();
        self.x.next = self.across.q.val();
        self.y.next = self.reached.val();
        if self.leaving.val() {
            self.x.next = self.place.val().pixel;
            self.y.next = self.across.q.val();
        }
        self.tile_hit.next.valid = self.storing.val() && self.terrain.blocked_by_tile.val();
        self.tile_hit.next.vertical = self.vertical.q.val();
        self.tile_hit.next.sprite = self.current.q.val();
        self.tile_hit.next.column = self.terrain.column.val();
        self.tile_hit.next.row = self.terrain.row.val();
    }
}
