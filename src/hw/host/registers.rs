//! The control and status registers, and the interrupt line.
//!
//! Latency: `data` shows the register a clock after `target` names it, and is 0 if it names none.
//! Reading changes nothing. A cause wins over a write that clears its flag in the same clock.

use super::decoder::Target;
use super::map::{At, SIGNATURE, control, frame, irq_enable, status};
use super::port::Word;
use crate::hw::parts::*;

/// What the `STATUS` register reports.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Causes {
    pub vblank: Bit,
    pub event: Bit,
    pub events_lost: Bit,
    pub overload: Bit,
    pub refused: Bit,
    pub pending: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Registers {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub target: Signal<In, Target>,
    pub write: Signal<In, Bit>,
    pub write_data: Signal<In, Word>,
    pub data: Signal<Out, Word>,

    pub causes: Signal<In, Causes>,
    pub oldest_event: Signal<In, Word>,
    pub hold: Signal<Out, Bit>,
    pub detect_only: Signal<Out, Bit>,
    pub fresh_only: Signal<Out, Bit>,
    /// From a register, so it never glitches.
    pub irq: Signal<Out, Bit>,

    signature: Param<Word>,
    control_bits: Param<Word>,
    irq_bits: Param<Word>,
    sticky_bits: Param<Word>,
    hold_at: At,
    detect_only_at: At,
    fresh_only_at: At,
    vblank_at: At,
    event_at: At,
    events_lost_at: At,
    overload_at: At,
    refused_at: At,
    pending_at: At,
    count_at: At,
    control: DFF<Word>,
    irq_enable: DFF<Word>,
    status: DFF<Word>,
    frames: DFF<Bits<16>>,
    interrupting: DFF<Bit>,
    named: DFF<Target>,
    raised: Signal<Local, Word>,
    kept: Signal<Local, Word>,
}

// One AND serves all interrupts only while the two registers agree.
const _: () = assert!(
    irq_enable::VBLANK.low == status::VBLANK.low && irq_enable::EVENT.low == status::EVENT.low
);

impl Registers {
    pub fn new() -> Self {
        let live_bits = status::EVENT.mask() | status::PENDING.mask();
        Self {
            signature: Param::of(SIGNATURE),
            control_bits: Param::of(control::REGISTER.mask()),
            irq_bits: Param::of(irq_enable::REGISTER.mask()),
            sticky_bits: Param::of(status::REGISTER.mask() & !live_bits),
            hold_at: control::HOLD.at(),
            detect_only_at: control::DETECT_ONLY.at(),
            fresh_only_at: control::FRESH_ONLY.at(),
            vblank_at: status::VBLANK.at(),
            event_at: status::EVENT.at(),
            events_lost_at: status::EVENTS_LOST.at(),
            overload_at: status::OVERLOAD.at(),
            refused_at: status::REFUSED.at(),
            pending_at: status::PENDING.at(),
            count_at: frame::COUNT.at(),
            ..Self::default()
        }
    }
}

impl Logic for Registers {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            control,
            irq_enable,
            status,
            frames,
            interrupting,
            named
        );

        self.raised.next = 0.into();
        self.raised.next = self
            .raised
            .val()
            .replace_bit(self.vblank_at.val().index(), self.causes.val().vblank);
        self.raised.next = self
            .raised
            .val()
            .replace_bit(self.event_at.val().index(), self.causes.val().event);
        self.raised.next = self.raised.val().replace_bit(
            self.events_lost_at.val().index(),
            self.causes.val().events_lost,
        );
        self.raised.next = self
            .raised
            .val()
            .replace_bit(self.overload_at.val().index(), self.causes.val().overload);
        self.raised.next = self
            .raised
            .val()
            .replace_bit(self.refused_at.val().index(), self.causes.val().refused);
        self.raised.next = self
            .raised
            .val()
            .replace_bit(self.pending_at.val().index(), self.causes.val().pending);
        self.kept.next = self.status.q.val() & self.sticky_bits.val();
        if self.write.val() && self.target.val().status {
            self.kept.next = self.kept.val() & !self.write_data.val();
        }
        self.status.d.next = self.kept.val() | self.raised.val();

        if self.write.val() && self.target.val().control {
            self.control.d.next = self.write_data.val() & self.control_bits.val();
        }
        if self.write.val() && self.target.val().irq_enable {
            self.irq_enable.d.next = self.write_data.val() & self.irq_bits.val();
        }
        if self.causes.val().vblank {
            self.frames.d.next = self.frames.q.val() + 1;
        }
        self.interrupting.d.next = (self.status.q.val() & self.irq_enable.q.val()).any();
        if self.reset.val() {
            self.control.d.next = 0.into();
            self.irq_enable.d.next = 0.into();
            self.status.d.next = 0.into();
            self.frames.d.next = 0.into();
            self.interrupting.d.next = false;
        }

        self.hold.next = self.control.q.val().get_bit(self.hold_at.val().index());
        self.detect_only.next = self
            .control
            .q
            .val()
            .get_bit(self.detect_only_at.val().index());
        self.fresh_only.next = self
            .control
            .q
            .val()
            .get_bit(self.fresh_only_at.val().index());
        self.irq.next = self.interrupting.q.val();

        self.named.d.next = self.target.val();
        self.data.next = 0.into();
        if self.named.q.val().id {
            self.data.next = self.signature.val();
        }
        if self.named.q.val().control {
            self.data.next = self.data.val() | self.control.q.val();
        }
        if self.named.q.val().status {
            self.data.next = self.data.val() | self.status.q.val();
        }
        if self.named.q.val().irq_enable {
            self.data.next = self.data.val() | self.irq_enable.q.val();
        }
        if self.named.q.val().frame {
            self.data.next =
                self.data.val() | (bit_cast::<32, 16>(self.frames.q.val()) << self.count_at.val());
        }
        if self.named.q.val().event {
            self.data.next = self.data.val() | self.oldest_event.val();
        }
    }
}
