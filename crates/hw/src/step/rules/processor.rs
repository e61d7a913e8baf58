//! The processor is the core of the rule unit. It holds the program counter, the decoder, the accumulator,
//! the ALU, the multiplier and the data memory, and runs one instruction at a time.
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
use cartridge::Program;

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
    accumulator: DFF<Number>,
    value: DFF<Number>,
}

impl Processor {
    pub fn new(program: &Program) -> Self {
        Self {
            pc: ProgramCounter::new(program.instructions.len()),
            decoder: InstructionDecoder::new(&program.instructions, program.allocation),
            data: DataStore::new(&program.data),
            multiplier: Multiplier::new(),
            ..Self::default()
        }
    }
}

impl Logic for Processor {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, accumulator, value);
        clock!(self, clock, control_fsm, pc, decoder, data, multiplier);
        self.control_fsm.start.next = self.start.val();
        self.control_fsm.op.next = self.decoder.op.val();
        self.control_fsm.peripheral_busy.next = self.reply.val().busy;
        self.control_fsm.multiplied.next = self.multiplier.done.val();
        self.busy.next = self.control_fsm.busy.val();
        self.done.next = self.control_fsm.done.val();

        self.decoder.fetch.next = self.control_fsm.strobes.val().fetch;
        self.decoder.dma.next = self.dma.val();
        self.decoder.address.next = self.pc.address.val();
        self.pc.advance.next = self.control_fsm.strobes.val().ends;
        self.pc.op.next = self.decoder.op.val();
        self.pc.distance.next = self.decoder.argument.val();
        self.pc.is_zero.next = !self.accumulator.q.val().any();

        self.command.op.next = self.decoder.op.val();
        self.command.port.next = self.decoder.port.val();
        self.command.argument.next = self.decoder.argument.val();
        self.command.accumulator.next = self.accumulator.q.val();
        self.command.begins.next = self.control_fsm.strobes.val().begins;
        self.command.ends.next = self.control_fsm.strobes.val().ends;

        self.data.source.next = self.decoder.source.val();
        self.data.argument.next = self.decoder.argument.val();
        self.data.sprite.next = self.sprite.val();
        self.data.read.next = self.control_fsm.strobes.val().begins;
        self.data.write.next = self.control_fsm.strobes.val().ends && self.decoder.op.val().store;
        self.data.new_value.next = self.accumulator.q.val();
        self.data.host.next = self.variable.val();
        self.stored.next = self.data.stored.val();
        if self.control_fsm.strobes.val().takes {
            self.value.d.next = self.data.value.val() | self.reply.val().value;
        }
        self.operand.next = self.value.q.val();

        self.alu.op.next = self.decoder.op.val();
        self.alu.accumulator.next = self.accumulator.q.val();
        self.alu.operand.next = self.value.q.val();
        self.multiplier.start.next = self.control_fsm.strobes.val().multiplies;
        self.multiplier.operand.next = self.value.q.val();
        self.multiplier.factor.next = self.accumulator.q.val();
        self.multiplier.random.next = self.decoder.op.val().random;
        self.multiplier.reseed.next = self.decoder.port.val().reseed;
        if self.multiplier.done.val() {
            self.accumulator.d.next = self.multiplier.product.val();
        } else if self.control_fsm.strobes.val().ends {
            self.accumulator.d.next = self.alu.result.val();
        }

        self.notice.next.valid = self.control_fsm.strobes.val().ends;
        self.notice.next.address = self.pc.address.val();
        self.notice.next.stores = self.data.writing.val();
        self.notice.next.variable = self.data.address.val();
        self.notice.next.value = self.accumulator.q.val();
    }
}
