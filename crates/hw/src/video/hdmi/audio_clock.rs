//! The audio clock takes `level` 48,000 times a second, and marks each such frame with its place in IEC 60958's
//! block of 192.
//!
//! It takes exactly 48 frames in as many clocks as the pixel clock has kilohertz. That is the ratio which the clock
//! regeneration packets state.
//!
//! Latency: none. `frame` is present for one clock.

use crate::parts::*;

/// A frame is one sample of both channels, which are alike but for their status bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct AudioFrame {
    pub is_present: Bit,
    pub begins_millisecond: Bit,
    pub begins_block: Bit,
    pub left_status: Bit,
    pub right_status: Bit,
    pub level: Bits<16>,
}

#[derive(LogicBlock, Default)]
pub struct AudioClock {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub level: Signal<In, Bits<16>>,
    pub frame: Signal<Out, AudioFrame>,

    /// This is the pixel clock's rate in kilohertz, less 48.
    last_phase: Param<Bits<15>>,
    phase: DFF<Bits<15>>,
    // These count the frames of a millisecond, and the four milliseconds of a block.
    frames: DFF<Bits<6>>,
    milliseconds: DFF<Bits<2>>,
    is_due: Signal<Local, Bit>,
    /// This is the frame's number in its block, if that is below 48.
    early_number: Signal<Local, Bits<6>>,
    common_status: Signal<Local, Bit>,
}

impl AudioClock {
    pub fn new(pixel_khz: usize) -> Self {
        Self {
            last_phase: Param::of(pixel_khz - 48),
            ..Self::default()
        }
    }
}

impl Logic for AudioClock {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, frames, milliseconds);
        self.is_due.next = self.phase.q.val() >= self.last_phase.val();
        self.phase.d.next = self.phase.q.val() + 48;
        if self.reset.val() {
            self.phase.d.next = 0.into();
        } else if self.is_due.val() {
            self.phase.d.next = self.phase.q.val() - self.last_phase.val();
            self.frames.d.next = self.frames.q.val() + 1;
            if self.frames.q.val() == 47 {
                self.frames.d.next = 0.into();
                self.milliseconds.d.next = self.milliseconds.q.val() + 1;
            }
        }

        // Status bit 2 permits copying, and bit 25 means 48 kHz. Bits 20 and 21 number the channels.
        self.early_number.next = self.frames.q.val();
        if self.milliseconds.q.val().any() {
            self.early_number.next = 63.into();
        }
        self.common_status.next = self.early_number.val() == 2 || self.early_number.val() == 25;
        self.frame.next.is_present = self.is_due.val();
        self.frame.next.begins_millisecond = self.frames.q.val() == 0;
        self.frame.next.begins_block = self.early_number.val() == 0;
        self.frame.next.left_status = self.common_status.val() || self.early_number.val() == 20;
        self.frame.next.right_status = self.common_status.val() || self.early_number.val() == 21;
        self.frame.next.level = self.level.val();
    }
}
