//! The processor is the core of the rule unit. It holds the program counter, the decoder, the ALU with
//! its accumulator, the multiplier and the data memory, and runs one instruction at a time.
//!
//! It broadcasts each instruction to the peripherals on `command`, and waits while `reply` is busy. The
//! operand's value is the OR of the reply and the data store's output, since only one of them supplies it.
//! At power-on the processor is halted at address 0, and `start` runs it to the next halt.
//!
//! Latency: an instruction takes five clocks (`timing::INSTRUCTION`), plus any wait for a peripheral or the
//! multiplier. `done` comes one clock after a halt, and `start` is allowed from then on.

use super::alu::Alu;
use super::command::{CommandPort, Reply};
use super::control_fsm::ControlFsm;
use super::decoder::InstructionDecoder;
use super::multiplier::Multiplier;
use super::program_counter::ProgramCounter;
use super::store::DataStore;
use crate::parts::*;
use cartridge::{Op, Program};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Processor {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub dma: Signal<In, DmaWrite>,
    pub busy: Signal<Out, Bit>,
    pub done: Signal<Out, Bit>,
    pub command: CommandPort,
    pub reply: Signal<In, Reply>,
    /// This is the sprite index in the pointer that the command selects.
    pub sprite: Signal<In, SpriteIndex>,
    /// This is the value of the command's operand. It is valid with `ends`.
    pub operand: Signal<Out, Number>,
    pub is_zero: Signal<Out, Bit>,
    /// These two ports come straight from the [`Alu`], for the text writer.
    pub accumulate: Signal<In, Bit>,
    pub carries: Signal<Out, Bit>,
    pub notice: Signal<Out, Notice>,
    /// A host may access a variable here, but only while `busy` is low.
    pub variable: Signal<In, VariableAccess>,
    pub stored: Signal<Out, Number>,

    control_fsm: ControlFsm,
    pc: ProgramCounter,
    decoder: InstructionDecoder,
    data: DataStore,
    alu: Alu,
    multiplier: Multiplier,
}

impl Processor {
    pub fn new(program: &Program) -> Self {
        Self {
            pc: ProgramCounter::new(program.instructions.len(), program.call_depth),
            decoder: InstructionDecoder::new(&program.instructions, program.allocation),
            data: DataStore::new(&program.data, program.precision),
            alu: Alu::new(program.precision),
            multiplier: Multiplier::new(
                program.instructions.iter().any(|it| it.op == Op::Multiply),
                program.precision,
            ),
            ..Self::default()
        }
    }
}

impl Logic for Processor {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, control_fsm, pc, decoder, data, alu, multiplier);
        self.control_fsm.start.next = self.start.val();
        self.control_fsm.op.next = self.decoder.op.val();
        self.control_fsm.peripheral_busy.next = self.reply.val().busy;
        self.control_fsm.multiplied.next = self.multiplier.step.val().done;
        self.busy.next = self.control_fsm.busy.val();
        self.done.next = self.control_fsm.done.val();

        self.decoder.fetch.next = self.control_fsm.strobes.val().fetch;
        self.decoder.dma.next = self.dma.val();
        self.decoder.address.next = self.pc.address.val();
        self.pc.advance.next = self.control_fsm.strobes.val().ends;
        self.pc.op.next = self.decoder.op.val();
        self.pc.distance.next = self.decoder.argument.val();
        self.pc.is_zero.next = self.alu.is_zero.val();
        self.is_zero.next = self.alu.is_zero.val();

        self.command.op.next = self.decoder.op.val();
        self.command.port.next = self.decoder.port.val();
        self.command.argument.next = self.decoder.argument.val();
        self.command.accumulator.next = self.alu.accumulator.val();
        self.command.begins.next = self.control_fsm.strobes.val().begins;
        self.command.ends.next = self.control_fsm.strobes.val().ends;

        self.data.source.next = self.decoder.source.val();
        self.data.argument.next = self.decoder.argument.val();
        self.data.sets_index.next =
            self.control_fsm.strobes.val().ends && self.decoder.op.val().index;
        self.data.sprite.next = self.sprite.val();
        self.data.read.next = self.control_fsm.strobes.val().begins;
        self.data.write.next = self.control_fsm.strobes.val().ends && self.decoder.op.val().store;
        self.data.new_value.next = self.alu.accumulator.val();
        self.data.host.next = self.variable.val();
        self.stored.next = self.data.stored.val();

        // The product takes the multiplicand's place.
        self.data.mute.next = self.multiplier.step.val().done;
        self.alu.supplied.next =
            self.data.value.val() | self.reply.val().value | self.multiplier.product.val();
        self.alu.op.next = self.decoder.op.val();
        self.alu.strobes.next = self.control_fsm.strobes.val();
        self.alu.waiting.next = self.reply.val().busy;
        self.alu.multiply.next = self.multiplier.step.val();
        self.alu.accumulate.next = self.accumulate.val();
        self.carries.next = self.alu.carries.val();
        self.operand.next = self.alu.operand.val();
        self.multiplier.load.next =
            self.control_fsm.strobes.val().begins && self.decoder.op.val().multiply;
        self.multiplier.start.next = self.control_fsm.strobes.val().multiplies;
        self.multiplier.random.next = self.decoder.op.val().random;
        self.multiplier.accumulator.next = self.alu.accumulator.val();
        self.multiplier.shifted_out.next = self.alu.shifted_out.val();

        self.notice.next.valid = self.control_fsm.strobes.val().ends;
        self.notice.next.address = self.pc.address.val();
        self.notice.next.stores = self.data.writing.val();
        self.notice.next.variable = self.data.address.val();
        self.notice.next.value = self.alu.accumulator.val();
    }
}
