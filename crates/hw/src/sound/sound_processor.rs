//! The sound processor runs the synthesiser's program. The `cartridge` crate's `music.rs` lists its instructions.
//!
//! Program and data share the one port of the [`SoundRam`]. The clock that decodes an instruction addresses its
//! operand, and the next one uses that and fetches again. An instruction with no operand fetches at once. A load
//! clears the accumulator and then adds, so the ALU has only an adder and an AND.
//!
//! Latency: an instruction takes two clocks if it accesses memory, and otherwise one. Storing a command from
//! `schedule` takes the port, and holds the processor for that clock.

use super::sound_ram::SoundRam;
use super::sound_scheduler::Schedule;
use crate::flash::{StreamRequest, StreamStatus};
use crate::parts::*;
use cartridge::{DIRECT_BITS, Music, PAGE_BITS, PART_BITS, SOUND_ADDRESS_BITS, SoundOp};

/// This set has a bit for each opcode.
type Opcodes = Param<Bits<16>>;

fn opcodes(ops: &[SoundOp]) -> Opcodes {
    Param::of(ops.iter().map(|&op| 1 << op as usize).sum())
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct SoundProcessor {
    pub clock: Signal<In, Clock>,
    pub schedule: Signal<In, Schedule>,
    pub begins_line: Signal<Out, Bit>,
    pub ends_turn: Signal<Out, Bit>,
    pub accumulator: Signal<Out, Bits<16>>,

    // These ports serve the mixer.
    pub presets: Signal<Out, Bit>,
    pub mixes: Signal<Out, Bit>,
    pub operand: Signal<Out, Bits<16>>,
    /// The last sum differs from its operand in the top three bits.
    pub enters_eighth: Signal<Out, Bit>,
    pub mixer_is_busy: Signal<In, Bit>,
    pub top_of_phase: Signal<In, Bit>,

    // These ports serve the flash streamer, whose shift register is the accumulator.
    pub flash_request: Signal<Out, StreamRequest>,
    pub flash_status: Signal<In, StreamStatus>,
    pub miso: Signal<In, Bit>,

    clearing: Opcodes,
    adding: Opcodes,
    anding: Opcodes,
    mixing: Opcodes,
    writing: Opcodes,
    indirect: Opcodes,
    of_command: Opcodes,
    jumping: Opcodes,
    on_zero: Opcodes,
    on_negative: Opcodes,
    on_other_sign: Opcodes,
    on_no_turn: Opcodes,
    on_more_parts: Opcodes,
    on_interruption: Opcodes,
    controlling: Opcodes,
    used_controls: Param<Bits<DIRECT_BITS>>,
    entry: Param<Bits<DIRECT_BITS>>,
    direct_mask: Param<Bits<DIRECT_BITS>>,
    address_mask: Param<Bits<SOUND_ADDRESS_BITS>>,
    part_mask: Param<Bits<PART_BITS>>,
    last_tune_part: Param<Bits<PART_BITS>>,
    ram: SoundRam,

    /// The word that has been read is an instruction. Otherwise the next three say what to do with it.
    decoding: DFF<Bit>,
    adds: DFF<Bit>,
    ands: DFF<Bit>,
    awaits_mixer: DFF<Bit>,
    /// This is the next instruction's address, XORed with `entry` so that the program starts there.
    counter: DFF<Bits<DIRECT_BITS>>,
    value: DFF<Bits<16>>,
    has_entered_eighth: DFF<Bit>,
    part: DFF<Bits<PART_BITS>>,
    page: DFF<Bits<PART_BITS>>,

    word: Signal<Local, Bits<16>>,
    op: Signal<Local, Bits<4>>,
    /// This has a bit for each `SoundControl`, in their order.
    controls: Signal<Local, Bits<DIRECT_BITS>>,
    has_operand: Signal<Local, Bit>,
    is_command: Signal<Local, Bit>,
    is_indirect: Signal<Local, Bit>,
    advances: Signal<Local, Bit>,
    jumps: Signal<Local, Bit>,
    offset: Signal<Local, Bits<DIRECT_BITS>>,
    direct: Signal<Local, Bits<DIRECT_BITS>>,
    address: Signal<Local, Bits<SOUND_ADDRESS_BITS>>,
    following: Signal<Local, Bits<DIRECT_BITS>>,
    sum: Signal<Local, Bits<16>>,
    entering_bit: Signal<Local, Bit>,
    shifts: Signal<Local, Bit>,
    clears: Signal<Local, Bit>,
    result: Signal<Local, Bits<16>>,
}

impl SoundProcessor {
    pub fn new(music: &Music) -> Self {
        use SoundOp::*;
        Self {
            clearing: opcodes(&[Load, Fetch, TakeCommand]),
            adding: opcodes(&[Load, Fetch, TakeCommand, Add]),
            anding: opcodes(&[And]),
            mixing: opcodes(&[Mix]),
            writing: opcodes(&[Store, ClearCommand]),
            indirect: opcodes(&[Fetch]),
            of_command: opcodes(&[TakeCommand, ClearCommand]),
            jumping: opcodes(&[Jump]),
            on_zero: opcodes(&[JumpIfZero]),
            on_negative: opcodes(&[JumpIfNegative]),
            on_other_sign: opcodes(&[JumpUnlessNegative]),
            on_no_turn: opcodes(&[JumpUnlessTurn]),
            on_more_parts: opcodes(&[NextPart]),
            on_interruption: opcodes(&[JumpIfInterrupted]),
            controlling: opcodes(&[Control]),
            used_controls: Param::of(music.controls.into()),
            entry: Param::of(music.program.start),
            direct_mask: index_mask(music.program.end),
            address_mask: index_mask(music.words.len()),
            part_mask: index_mask(music.parts.max(2)),
            last_tune_part: Param::of(music.tune_parts.saturating_sub(1)),
            ram: SoundRam::new(music),
            ..Self::default()
        }
    }
}

impl Logic for SoundProcessor {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, decoding, adds, ands, awaits_mixer, counter, value);
        dff_setup!(self, clock, has_entered_eighth, part, page);
        clock!(self, clock, ram);
        self.word.next = self.ram.data.val();
        self.op.next = self.word.val().get_bits::<4>(12);
        self.has_operand.next = self.decoding.q.val() && !self.op.val().get_bit(3);
        self.is_command.next = self.of_command.val().get_bit(self.op.val().index());
        self.is_indirect.next = self.decoding.q.val() && self.indirect.val().get_bit(self.op.val().index());
        self.controls.next = 0.into();
        if self.decoding.q.val() && self.controlling.val().get_bit(self.op.val().index()) {
            self.controls.next = self.word.val().get_bits::<DIRECT_BITS>(0) & self.used_controls.val();
        }
        self.advances.next = !(self.schedule.val().has_command
            || (self.controls.val().get_bit(0) && !self.schedule.val().line_is_due)
            || (self.controls.val().get_bit(9) && !self.flash_status.val().has_exchanged)
            || (self.awaits_mixer.q.val() && self.mixer_is_busy.val()));
        self.jumps.next = self.decoding.q.val()
            && (self.jumping.val().get_bit(self.op.val().index())
                || (self.on_zero.val().get_bit(self.op.val().index()) && !self.value.q.val().any())
                || (self.on_negative.val().get_bit(self.op.val().index()) && self.value.q.val().get_bit(15))
                || (self.on_other_sign.val().get_bit(self.op.val().index()) && !self.value.q.val().get_bit(15))
                || (self.on_no_turn.val().get_bit(self.op.val().index()) && !self.schedule.val().has_turn)
                || (self.on_more_parts.val().get_bit(self.op.val().index()) && self.part.q.val() != self.last_tune_part.val())
                || (self.on_interruption.val().get_bit(self.op.val().index()) && self.flash_status.val().was_interrupted));

        self.offset.next = 0.into();
        if self.word.val().get_bit(11) {
            self.offset.next = bit_cast::<DIRECT_BITS, PART_BITS>(self.part.q.val());
        }
        self.direct.next = (self.word.val().get_bits::<DIRECT_BITS>(0) + self.offset.val()) & self.direct_mask.val();
        self.address.next = bit_cast::<SOUND_ADDRESS_BITS, DIRECT_BITS>(self.counter.q.val() ^ self.entry.val());
        if self.schedule.val().has_command {
            self.address.next = (bit_cast::<SOUND_ADDRESS_BITS, PART_BITS>(self.schedule.val().commanded_part) << 1).replace_bit(0, self.schedule.val().bank);
        } else if self.decoding.q.val() && self.is_command.val() {
            // The program takes the bank that is not collecting.
            self.address.next = (bit_cast::<SOUND_ADDRESS_BITS, PART_BITS>(self.part.q.val()) << 1).replace_bit(0, self.schedule.val().bank) ^ 1;
        } else if self.is_indirect.val() {
            self.address.next = ((bit_cast::<SOUND_ADDRESS_BITS, PART_BITS>(self.page.q.val()) << 15)
                | bit_cast::<SOUND_ADDRESS_BITS, PAGE_BITS>(self.value.q.val().get_bits::<PAGE_BITS>(0))) & self.address_mask.val();
        } else if self.has_operand.val() || self.jumps.val() {
            self.address.next = bit_cast::<SOUND_ADDRESS_BITS, DIRECT_BITS>(self.direct.val());
        }
        self.following.next = (self.address.val().get_bits::<DIRECT_BITS>(0) + 1) & self.direct_mask.val();
        self.ram.address.next = self.address.val();
        self.ram.read.next = self.advances.val();
        self.ram.write.next = self.schedule.val().has_command
            || (self.decoding.q.val() && self.writing.val().get_bit(self.op.val().index()));
        self.ram.write_data.next = self.value.q.val();
        if self.schedule.val().has_command {
            self.ram.write_data.next = (self.value.q.val() | 1).replace_bit(15, self.schedule.val().plays);
        } else if self.is_command.val() {
            self.ram.write_data.next = self.value.q.val() & 0x7ffe;
        }

        if self.advances.val() {
            self.decoding.d.next = !self.has_operand.val();
            self.adds.d.next = self.decoding.q.val() && self.adding.val().get_bit(self.op.val().index());
            self.ands.d.next = self.decoding.q.val() && self.anding.val().get_bit(self.op.val().index());
            self.awaits_mixer.d.next = self.decoding.q.val() && self.mixing.val().get_bit(self.op.val().index());
            if !self.has_operand.val() {
                self.counter.d.next = self.following.val() ^ self.entry.val();
            }
            if self.controls.val().get_bit(0) {
                self.part.d.next = self.schedule.val().part;
            } else if self.controls.val().get_bit(1) {
                self.part.d.next = 0.into();
            } else if self.controls.val().get_bit(2) {
                self.part.d.next = self.value.q.val().get_bits::<PART_BITS>(0) & 1;
            } else if self.decoding.q.val() && self.on_more_parts.val().get_bit(self.op.val().index()) {
                self.part.d.next = (self.part.q.val() + 1) & self.part_mask.val();
            }
            if self.controls.val().get_bit(3) {
                self.page.d.next = self.value.q.val().get_bits::<PART_BITS>(0);
            } else if self.is_indirect.val() {
                self.page.d.next = 0.into();
            }
        }

        self.sum.next = self.value.q.val() + self.word.val();
        self.entering_bit.next = self.value.q.val().get_bit(15);
        if self.flash_status.val().shifts {
            self.entering_bit.next = self.miso.val();
        }
        self.shifts.next = self.flash_status.val().shifts || (self.advances.val() && self.controls.val().get_bit(5));
        self.clears.next = self.decoding.q.val() && self.clearing.val().get_bit(self.op.val().index());
        // In this order, synthesis finds the flip-flops' own enable and reset.
        self.result.next = self.value.q.val();
        if self.shifts.val() || (self.advances.val() && (self.clears.val() || self.adds.q.val() || self.ands.q.val())) {
            if self.clears.val() {
                self.result.next = 0.into();
            } else if self.shifts.val() {
                self.result.next = (self.value.q.val() << 1).replace_bit(0, self.entering_bit.val());
            } else if self.ands.q.val() {
                self.result.next = self.value.q.val() & self.word.val();
            } else {
                self.result.next = self.sum.val();
            }
        }
        if self.advances.val() && self.awaits_mixer.q.val() {
            self.result.next = self.result.val().replace_bit(15, self.top_of_phase.val());
        }
        self.value.d.next = self.result.val();
        if self.advances.val() && self.adds.q.val() {
            self.has_entered_eighth.d.next = self.sum.val().get_bits::<3>(13) != self.word.val().get_bits::<3>(13);
        }

        self.begins_line.next = self.advances.val() && self.controls.val().get_bit(0);
        self.ends_turn.next = self.advances.val() && self.controls.val().get_bit(1);
        self.presets.next = self.controls.val().get_bit(4);
        self.mixes.next = self.advances.val() && self.awaits_mixer.q.val();
        self.accumulator.next = self.value.q.val();
        self.operand.next = self.word.val();
        self.enters_eighth.next = self.has_entered_eighth.q.val();
        self.flash_request.next.begins = self.controls.val().get_bit(6);
        self.flash_request.next.selects = self.controls.val().get_bit(7);
        self.flash_request.next.releases = self.controls.val().get_bit(8);
        self.flash_request.next.exchanges = self.controls.val().get_bit(9);
        self.flash_request.next.advances = self.advances.val();
    }
}
