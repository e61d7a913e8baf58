//! The flash streamer is the SPI master with which the sound processor reads samples. It also shares the flash's
//! lines between that and the rule unit, which keeps variables there.
//!
//! The rule unit and the flash loader never wait for it. If either may need the flash, the streamer deselects the chip,
//! which ends a read harmlessly. It stays off the lines until the processor begins again. The rule unit's select is
//! delayed by two clocks, so the chip always sees a gap between two masters' commands.
//!
//! Latency: a byte takes 17 clocks. The processor's accumulator is the shift register. `data` is its top bit, and it
//! takes `miso` as `sck` falls.

use crate::parts::*;
use cartridge::Stream;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct StreamRequest {
    /// This forgets any earlier interruption.
    pub begins: Bit,
    pub selects: Bit,
    pub releases: Bit,
    /// This stays high until a byte has been exchanged and the processor `advances`.
    pub exchanges: Bit,
    pub advances: Bit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct StreamStatus {
    pub shifts: Bit,
    pub has_exchanged: Bit,
    /// What has been read since `begins` is not to be trusted.
    pub was_interrupted: Bit,
}

#[derive(LogicBlock, Default)]
pub struct FlashStreamer {
    pub clock: Signal<In, Clock>,
    pub request: Signal<In, StreamRequest>,
    pub data: Signal<In, Bit>,
    pub status: Signal<Out, StreamStatus>,

    /// This is high while the loader has the flash, and for at least two clocks before.
    pub may_load: Signal<In, Bit>,
    /// The rule unit raises `sck` no sooner than three clocks after `selects`.
    pub saving: Signal<In, FlashLines>,
    pub lines: Signal<Out, FlashLines>,

    streams: Param<Bit>,
    /// Without saves, the processor always finishes within its scanline, and so never meets a load.
    is_shared: Param<Bit>,
    selected: DFF<Bit>,
    interrupted: DFF<Bit>,
    /// These are the rule unit's select of one and two clocks ago.
    was_saving: DFF<Bits<2>>,
    /// The lowest bit is `sck`, and the others count the bits.
    clocks: DFF<Bits<5>>,
    must_yield: Signal<Local, Bit>,
}

impl FlashStreamer {
    /// With no `stream`, the rule unit's lines pass straight through.
    pub fn new(stream: Option<&Stream>) -> Self {
        Self {
            streams: Param::new(stream.is_some()),
            is_shared: Param::new(stream.is_some_and(|it| it.is_shared)),
            ..Self::default()
        }
    }
}

impl Logic for FlashStreamer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, selected, interrupted, was_saving, clocks);
        self.was_saving.d.next =
            (self.was_saving.q.val() << 1).replace_bit(0, self.saving.val().selects);
        self.must_yield.next = self.is_shared.val()
            && (self.may_load.val() || self.saving.val().selects || self.was_saving.q.val().any());
        self.interrupted.d.next =
            self.must_yield.val() || (self.interrupted.q.val() && !self.request.val().begins);
        if self.must_yield.val() || self.request.val().releases {
            self.selected.d.next = false;
        } else if self.request.val().selects && !self.interrupted.q.val() {
            self.selected.d.next = true;
        }

        if !self.request.val().exchanges || self.request.val().advances {
            self.clocks.d.next = 0.into();
        } else if !self.clocks.q.val().get_bit(4) {
            self.clocks.d.next = self.clocks.q.val() + 1;
        }
        self.status.next.shifts = self.streams.val() && self.clocks.q.val().get_bit(0);
        self.status.next.has_exchanged = self.clocks.q.val().get_bit(4);
        self.status.next.was_interrupted = self.is_shared.val() && self.interrupted.q.val();

        self.lines.next = self.saving.val();
        if self.streams.val() && self.selected.q.val() {
            self.lines.next.selects = true;
            self.lines.next.sck = self.clocks.q.val().get_bit(0);
            self.lines.next.mosi = self.data.val();
        } else if self.is_shared.val() {
            self.lines.next.selects = self.saving.val().selects && self.was_saving.q.val().all();
        }
    }
}
