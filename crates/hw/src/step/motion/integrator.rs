//! The integrator works out the move that one sprite attempts along one axis in this step.
//!
//! It applies steering and gravity to the velocity, and adds the result to the position's fraction. The whole
//! pixels of that sum are the distance, which the motion stage passes to the map collider.
//!
//! Latency: `pressed`, `vertical`, `attrs` and `params` must have been steady for a clock. The outputs follow
//! `position` and `velocity` combinationally, except that with gravity `heading` and `fraction` take a clock.

use crate::parts::*;
use cartridge::MotionParams;

#[derive(LogicBlock, Default)]
pub struct Integrator {
    pub clock: Signal<In, Clock>,
    pub pressed: Signal<In, Keys>,
    pub vertical: Signal<In, Bit>,
    /// If this is low, the sprite does not move. Its box is only swept into its position from the left, to
    /// find the cells under it.
    pub moving: Signal<In, Bit>,
    pub attrs: Signal<In, Attributes>,
    pub params: Signal<In, MotionParams>,
    pub position: Signal<In, Position>,
    pub velocity: Signal<In, Velocity>,

    /// The velocity after steering and gravity.
    pub heading: Signal<Out, Velocity>,
    pub moves: Signal<Out, Bit>,
    // These give the move, and the fraction that is left over if the move is not blocked.
    pub from: Signal<Out, Coordinate>,
    pub distance: Signal<Out, Bits<8>>,
    pub fraction: Signal<Out, Fraction>,
    /// `distance` includes one extra pixel, to probe the pixel that the fraction reaches into.
    pub adds_probe: Signal<Out, Bit>,

    grid: TileGrid,
    almost_one: Param<Bits<16>>,
    /// Gravity lengthens the logic, so the result is registered before it is written back.
    is_pipelined: Param<Bit>,
    last_heading: DFF<Velocity>,
    // These registers hold what depends only on the sprite's attributes, which the world returns first.
    is_steered: DFF<Bit>,
    steering: DFF<Velocity>,
    gravity: DFF<Velocity>,
    has_gravity: DFF<Bit>,
    probes_ahead: DFF<Bit>,
    new_heading: Signal<Local, Velocity>,
    is_too_fast: Signal<Local, Bit>,
    /// This is the position's fraction plus the velocity. Bits 8 and up are whole pixels.
    advance: Signal<Local, Bits<16>>,
    /// This is the same sum, rounded up to whole pixels.
    reach: Signal<Local, Bits<16>>,
    rounding: Signal<Local, Bits<16>>,
    probes: Signal<Local, Bit>,
    sweep: Signal<Local, Bits<8>>,

    /// Bits 0 to 3 are up, down, left and right.
    cross_keys: Signal<Local, Bits<4>>,
    forward_pressed: Signal<Local, Bit>,
    backward_pressed: Signal<Local, Bit>,
    steered: Signal<Local, Velocity>,
    /// This has one more bit than a velocity, so that the sum cannot overflow.
    pulled: Signal<Local, Bits<16>>,
}

impl Integrator {
    pub fn new(
        tile_size: Option<usize>,
        wrap_size: usize,
        has_gravity: bool,
        precision: Precision,
    ) -> Self {
        Self {
            almost_one: Param::of(ONE - precision.resolution()),
            is_pipelined: Param::new(has_gravity),
            grid: TileGrid::new(tile_size.unwrap_or(1), wrap_size),
            ..Self::default()
        }
    }
}

impl Logic for Integrator {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, is_steered, steering);
        dff_setup!(
            self,
            clock,
            gravity,
            has_gravity,
            probes_ahead,
            last_heading
        );
        // A pick-up that has been taken keeps moving unseen, and a trace shows that.
        self.moves.next =
            self.moving.val() && (!self.attrs.val().absent || self.attrs.val().pickup);
        clock!(self, clock, grid);
        self.grid.pixel.next = self.position.val().pixel;
        self.sweep.next = bit_cast::<8, INSET_BITS>(self.grid.inset.val())
            + bit_cast::<8, SIZE_BITS>(self.attrs.val().width);
        self.from.next = self.position.val().pixel;
        self.distance.next = 0.into();

        // A steered sprite takes its velocity from the direction buttons, and any other sprite keeps its
        // own. Gravity is then added, and the sum saturates at 32 pixels either way.
        self.cross_keys.next = self.pressed.val().get_bits::<4>(0);
        if self.params.val().second_pad {
            self.cross_keys.next = self.pressed.val().get_bits::<4>(8);
        }
        if self.vertical.val() {
            self.forward_pressed.next = self.cross_keys.val().get_bit(1);
            self.backward_pressed.next = self.cross_keys.val().get_bit(0);
        } else {
            self.forward_pressed.next = self.cross_keys.val().get_bit(3);
            self.backward_pressed.next = self.cross_keys.val().get_bit(2);
        }

        if self.forward_pressed.val() == self.backward_pressed.val() {
            self.steering.d.next = 0.into();
        } else if self.forward_pressed.val() {
            self.steering.d.next = bit_cast::<VELOCITY_BITS, 14>(self.attrs.val().speed);
        } else {
            self.steering.d.next = !bit_cast::<VELOCITY_BITS, 14>(self.attrs.val().speed) + 1;
        }
        self.is_steered.d.next = self.attrs.val().steered && !self.params.val().unsteered;
        self.gravity.d.next = self.params.val().gravity;
        self.has_gravity.d.next = self.params.val().gravity.any();
        self.probes_ahead.d.next = self.params.val().probes_ahead;

        self.steered.next = self.velocity.val();
        if self.is_steered.q.val() {
            self.steered.next = self.steering.q.val();
        }
        self.pulled.next = bit_cast::<16, VELOCITY_BITS>(self.steered.val())
            .replace_bit(15, self.steered.val().get_bit(14))
            + bit_cast::<16, VELOCITY_BITS>(self.gravity.q.val())
                .replace_bit(15, self.gravity.q.val().get_bit(14));
        self.is_too_fast.next = false;
        self.new_heading.next = self.pulled.val().get_bits::<VELOCITY_BITS>(0);
        if self.has_gravity.q.val() {
            if !self.pulled.val().get_bit(15) && self.pulled.val().get_bits::<2>(13).any() {
                self.is_too_fast.next = true;
                self.new_heading.next = 0x2000.into();
            } else if self.pulled.val().get_bit(15) && !self.pulled.val().get_bits::<2>(13).all() {
                self.is_too_fast.next = true;
                self.new_heading.next = 0x6000.into();
            }
        }
        self.last_heading.d.next = self.new_heading.val();

        // These sums do not wait for the saturation, which is applied to their results instead.
        self.advance.next =
            self.pulled.val() + bit_cast::<16, FRACTION_BITS>(self.position.val().fraction);
        self.rounding.next =
            bit_cast::<16, FRACTION_BITS>(self.position.val().fraction) + self.almost_one.val();
        self.reach.next = self.pulled.val() + self.rounding.val();
        self.heading.next = self.new_heading.val();
        self.fraction.next = self.advance.val().get_bits::<FRACTION_BITS>(0);
        if self.is_pipelined.val() {
            self.heading.next = self.last_heading.q.val();
            self.fraction.next = self.last_heading.q.val().get_bits::<FRACTION_BITS>(0)
                + self.position.val().fraction;
        }
        self.probes.next =
            self.probes_ahead.q.val() && self.pulled.val().any() && !self.pulled.val().get_bit(15);
        self.adds_probe.next =
            self.probes.val() && self.advance.val().get_bits::<FRACTION_BITS>(0).any();
        if self.is_too_fast.val() {
            self.adds_probe.next = self.probes.val() && self.position.val().fraction.any();
        }
        if self.moves.val() && self.is_too_fast.val() {
            // These are 32 pixels either way, or 33 with the probe.
            self.distance.next = 0x20.into();
            self.distance.next = self.distance.val().replace_bit(0, self.adds_probe.val());
            if self.pulled.val().get_bit(15) {
                self.distance.next = 0xe0.into();
            }
        } else if self.moves.val() && self.probes.val() {
            self.distance.next = self.reach.val().get_bits::<8>(8);
        } else if self.moves.val() {
            self.distance.next = self.advance.val().get_bits::<8>(8);
        } else if !self.moving.val() && !self.vertical.val() && !self.attrs.val().absent {
            self.from.next =
                self.position.val().pixel - bit_cast::<COORDINATE_BITS, 8>(self.sweep.val());
            self.distance.next = self.sweep.val();
        }
    }
}
