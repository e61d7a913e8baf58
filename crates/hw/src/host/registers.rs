//! This block holds the host's control and status registers, and drives the interrupt line.
//!
//! It serves `ID`, `FEATURES`, `CONTROL`, `STATUS`, `IRQ_ENABLE` and `FRAME`, and reads `EVENT` and
//! `EVENT_CELL` from the event FIFO. It never stalls the bus, and a read has no side effect. `irq` is high
//! while any flag is set in both `STATUS` and `IRQ_ENABLE`. Reset clears those two, `CONTROL` and `FRAME`.
//!
//! Latency: `data` follows `target` by one clock, and is 0 if `target` selected none of these registers.

use super::decoder::Target;
use super::port::{Request, Word};
use super::status::{Causes, Status};
use crate::host::port::At;
use crate::parts::*;
use cartridge::register_map::{SIGNATURE, control, frame, irq_enable, status};

/// These are the fields of the `CONTROL` register.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Controls {
    pub hold: Bit,
    pub detect_only: Bit,
    pub fresh_only: Bit,
    pub edge_events: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Registers {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,

    pub target: Signal<In, Target>,
    pub request: Signal<In, Request>,
    pub data: Signal<Out, Word>,

    pub causes: Signal<In, Causes>,
    pub oldest_event: Signal<In, Word>,
    pub oldest_cell: Signal<In, Word>,
    pub controls: Signal<Out, Controls>,
    /// The interrupt comes from a register, so it never glitches.
    pub irq: Signal<Out, Bit>,

    signature: Param<Word>,
    features: Param<Word>,
    control_bits: Param<Word>,
    irq_bits: Param<Word>,
    hold_at: At,
    detect_only_at: At,
    fresh_only_at: At,
    edge_events_at: At,
    count_at: At,
    control: DFF<Word>,
    irq_enable: DFF<Word>,
    status: Status,
    frames: DFF<Bits<16>>,
    raised: DFF<Bit>,
    selected: DFF<Target>,
    writing: Signal<Local, Bit>,
    set: Signal<Local, Word>,
}

// One AND masks all the interrupts, so their bits must be at the same positions in both registers.
const _: () = assert!(
    irq_enable::VBLANK.low == status::VBLANK.low && irq_enable::EVENT.low == status::EVENT.low
);

// A write to `STATUS` checks only the first byte's enable, so every sticky bit must be in that byte.
const _: () = assert!(status::REFUSED.low < 8);

impl Registers {
    pub fn new(features: usize) -> Self {
        Self {
            signature: Param::of(SIGNATURE),
            features: Param::of(features),
            control_bits: Param::of(control::REGISTER.mask()),
            irq_bits: Param::of(irq_enable::REGISTER.mask()),
            hold_at: At::of(control::HOLD.low),
            detect_only_at: At::of(control::DETECT_ONLY.low),
            fresh_only_at: At::of(control::FRESH_ONLY.low),
            edge_events_at: At::of(control::EDGE_EVENTS.low),
            status: Status::new(),
            count_at: At::of(frame::COUNT.low),
            ..Self::default()
        }
    }
}

impl Logic for Registers {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, control, irq_enable, frames, raised, selected);
        clock!(self, clock, status);
        self.writing.next = self.request.val().valid && self.request.val().write;
        self.status.reset.next = self.reset.val();
        self.status.causes.next = self.causes.val();
        // A partial write sends the other bytes back as they were read, and that must not clear any flag.
        self.status.write.next = self.writing.val()
            && self.target.val().status
            && !(self.request.val().keep_mask & 1).any();
        self.status.write_data.next = self.request.val().data;

        if self.writing.val() && self.target.val().control {
            self.control.d.next = self.request.val().data & self.control_bits.val();
        }
        if self.writing.val() && self.target.val().irq_enable {
            self.irq_enable.d.next = self.request.val().data & self.irq_bits.val();
        }
        if self.causes.val().vblank {
            self.frames.d.next = self.frames.q.val() + 1;
        }
        self.raised.d.next = (self.status.word.val() & self.irq_enable.q.val()).any();
        if self.reset.val() {
            self.control.d.next = 0.into();
            self.irq_enable.d.next = 0.into();
            self.frames.d.next = 0.into();
            self.raised.d.next = false;
        }

        self.set.next = self.control.q.val();
        self.controls.next.hold = self.set.val().get_bit(self.hold_at.val().index());
        self.controls.next.detect_only = self.set.val().get_bit(self.detect_only_at.val().index());
        self.controls.next.fresh_only = self.set.val().get_bit(self.fresh_only_at.val().index());
        self.controls.next.edge_events = self.set.val().get_bit(self.edge_events_at.val().index());
        self.irq.next = self.raised.q.val();

        self.selected.d.next = self.target.val();
        self.data.next = 0.into();
        if self.selected.q.val().id {
            self.data.next = self.signature.val();
        }
        if self.selected.q.val().features {
            self.data.next = self.data.val() | self.features.val();
        }
        if self.selected.q.val().control {
            self.data.next = self.data.val() | self.control.q.val();
        }
        if self.selected.q.val().status {
            self.data.next = self.data.val() | self.status.word.val();
        }
        if self.selected.q.val().irq_enable {
            self.data.next = self.data.val() | self.irq_enable.q.val();
        }
        if self.selected.q.val().frame {
            self.data.next =
                self.data.val() | (bit_cast::<32, 16>(self.frames.q.val()) << self.count_at.val());
        }
        if self.selected.q.val().event {
            self.data.next = self.data.val() | self.oldest_event.val();
        }
        if self.selected.q.val().event_cell {
            self.data.next = self.data.val() | self.oldest_cell.val();
        }
    }
}
