//! The walker follows a scanline across the floor, from the start and with the step that the projector gives it.
//!
//! Latency: `point` is two clocks ahead of `x`, because looking up a pixel takes two clocks longer than in a line
//! buffer.

use super::projector::{FloorNumber, Projected};
use crate::parts::*;
use cartridge::VideoMode;

/// Even on the line under the horizon, a step is less than 512 pixels.
const STEP_BITS: usize = 20;

/// This is a pixel of the floor's layer, in two's complement.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct FloorPoint {
    pub u: Bits<18>,
    pub v: Bits<18>,
    pub is_sky: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Walker {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub projected: Signal<In, Projected>,
    pub point: Signal<Out, FloorPoint>,

    start_x: Param<ScreenCoordinate>,
    /// The walker steps when these bits of `x` have the value `step_phase`.
    repeats: Param<ScreenCoordinate>,
    step_phase: Param<ScreenCoordinate>,
    walking: DFF<Bit>,
    u: DFF<FloorNumber>,
    v: DFF<FloorNumber>,
    step_u: DFF<Bits<STEP_BITS>>,
    step_v: DFF<Bits<STEP_BITS>>,
    is_sky: DFF<Bit>,
    wide_step_u: Signal<Local, FloorNumber>,
    wide_step_v: Signal<Local, FloorNumber>,
    value: Signal<Local, FloorNumber>,
}

impl Walker {
    pub fn new(mode: VideoMode, scale: usize) -> Self {
        Self {
            start_x: Param::of(mode.horizontal.total() - 3),
            repeats: index_mask(scale),
            step_phase: Param::of((mode.horizontal.total() - 3) % scale),
            ..Self::default()
        }
    }
}

impl Logic for Walker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, walking, u, v, step_u, step_v, is_sky);
        self.wide_step_u.next = bit_cast::<28, STEP_BITS>(self.step_u.q.val());
        if self.step_u.q.val().get_bit(19) {
            self.wide_step_u.next = self.wide_step_u.val() | 0xff0_0000;
        }
        self.wide_step_v.next = bit_cast::<28, STEP_BITS>(self.step_v.q.val());
        if self.step_v.q.val().get_bit(19) {
            self.wide_step_v.next = self.wide_step_v.val() | 0xff0_0000;
        }
        if self.walking.q.val() && (self.x.val() & self.repeats.val()) == self.step_phase.val() {
            self.u.d.next = self.u.q.val() + self.wide_step_u.val();
            self.v.d.next = self.v.q.val() + self.wide_step_v.val();
        }
        if self.x.val() == self.start_x.val() {
            self.walking.d.next = true;
        }

        self.value.next = self.projected.val().value;
        if self.projected.val().valid {
            self.walking.d.next = false;
            self.is_sky.d.next = self.projected.val().is_sky;
            if self.projected.val().term == 1 {
                self.u.d.next = self.value.val();
            } else if self.projected.val().term == 2 {
                self.step_u.d.next = self.value.val().get_bits::<STEP_BITS>(0);
            } else if self.projected.val().term == 3 {
                self.v.d.next = self.value.val();
            } else if self.projected.val().term == 4 {
                self.step_v.d.next = self.value.val().get_bits::<STEP_BITS>(0);
            }
        }

        self.point.next.u = self.u.q.val().get_bits::<18>(10);
        self.point.next.v = self.v.q.val().get_bits::<18>(10);
        self.point.next.is_sky = self.is_sky.q.val();
    }
}
