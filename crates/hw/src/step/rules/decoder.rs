//! This block holds the rule unit's program ROM. It fetches the word at `address`, and decodes it into an
//! argument and one-hot wires for the operation, the operand's source and the peripheral port.
//!
//! Opcodes are assigned only to the operations that this program uses. That keeps words short, and ties the
//! wires of all other operations to 0. If the program is in SPRAM, the SPRAM holds the low 16 bits of each
//! word, and the ROM holds the few bits that remain.
//!
//! Latency: the outputs are valid two clocks after `fetch`, and hold until the next fetch replaces them.

use crate::parts::*;
use cartridge::{
    Instruction, InstructionWord, OPCODE_BITS, Ops, Ports, Source, Sources, encode, opcodes,
};

const PORT_BITS: usize = 6;
const _: () = assert!(cartridge::Port::ALL.len() <= 1 << PORT_BITS);

#[derive(LogicBlock, Default)]
pub struct InstructionDecoder {
    pub clock: Signal<In, Clock>,
    pub dma: Signal<In, DmaWrite>,
    pub fetch: Signal<In, Bit>,
    pub address: Signal<In, Bits<OPERAND_BITS>>,
    pub op: Signal<Out, Ops>,
    pub source: Signal<Out, Sources>,
    pub port: Signal<Out, Ports>,
    pub argument: Signal<Out, Bits<OPERAND_BITS>>,

    /// Opcodes from this one up access a peripheral.
    first_peripheral: Param<Bits<OPCODE_BITS>>,
    words: Rom<InstructionWord, OPERAND_BITS>,
    argument_bits: Param<Bits<4>>,
    argument_mask: Param<Bits<16>>,
    spram: Vec<Spram>,
    ops: Rom<Ops, OPCODE_BITS>,
    sources: Rom<Sources, OPCODE_BITS>,
    /// The upper half of this table decodes the port of an opcode that accesses a peripheral. The lower
    /// half is all zeros, so other opcodes select no port.
    ports: Rom<Ports, 7>,
    fetched: DFF<Bit>,
    held_argument: DFF<Bits<OPERAND_BITS>>,
    new_argument: Signal<Local, Bits<OPERAND_BITS>>,
    fetched_half: Signal<Local, Bits<16>>,
    fetched_argument: Signal<Local, Bits<16>>,
    fetched_opcode: Signal<Local, Bits<16>>,
    opcode: Signal<Local, Bits<OPCODE_BITS>>,
    names_peripheral: Signal<Local, Bit>,
}

impl InstructionDecoder {
    pub fn new(instructions: &[Instruction], allocation: Option<BankAllocation>) -> Self {
        let (opcodes, (words, argument_bits)) = (opcodes(instructions), encode(instructions));
        let rest = |word: InstructionWord| match allocation {
            None => word,
            Some(_) => InstructionWord {
                argument: 0.into(),
                opcode: word.opcode & bits_of(usize::MAX << (16 - argument_bits)),
            },
        };
        let sources = (opcodes.iter()).map(|opcode| opcode.0.map(Source::line).unwrap_or_default());
        let mut ports = vec![Ports::default(); 2 << PORT_BITS];
        for port in instructions.iter().filter_map(|each| each.port) {
            ports[(1 << PORT_BITS) + port as usize] = port.line();
        }
        let others = opcodes
            .iter()
            .filter(|opcode| opcode.0 < Some(Source::Peripheral));
        Self {
            first_peripheral: Param::of(others.count()),
            words: Rom::new(words.into_iter().map(rest).collect())
                .labelled(allocation.map_or(label::RULES, |_| label::WIDE_RULES)),
            argument_bits: Param::of(argument_bits),
            argument_mask: index_mask(1 << argument_bits),
            spram: allocation
                .iter()
                .map(|&allocation| Spram::new(allocation, 4, label::RULES))
                .collect(),
            ops: Rom::in_logic(opcodes.iter().map(|opcode| opcode.1.line()).collect()),
            sources: Rom::in_logic(sources.collect()),
            ports: Rom::in_logic(ports),
            ..Self::default()
        }
    }
}

impl Logic for InstructionDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, fetched, held_argument);
        clock!(self, clock, words, ops, sources, ports);
        self.words.read.next = self.fetch.val();
        self.words.address.next = self.address.val();
        self.fetched_half.next = 0.into();
        for i in 0..self.spram.len() {
            self.spram[i].clock.next = self.clock.val();
            self.spram[i].dma.next = self.dma.val();
            self.spram[i].odd_clock.next = false;
            self.spram[i].address.next =
                bit_cast::<NIBBLE_BITS, OPERAND_BITS>(self.address.val()) << 2;
            self.spram[i].write.next = false;
            self.spram[i].new_value.next = 0.into();
            self.fetched_half.next = self.spram[i].value.val().get_bits::<16>(0);
        }
        self.fetched_argument.next = self.fetched_half.val() & self.argument_mask.val();
        self.fetched_opcode.next = self.fetched_half.val() >> self.argument_bits.val();
        // The ROM has zeros in the bits that the SPRAM holds, so an OR joins the two parts.
        self.new_argument.next = self.words.data.val().argument
            | self.fetched_argument.val().get_bits::<OPERAND_BITS>(0);
        self.opcode.next =
            self.words.data.val().opcode | self.fetched_opcode.val().get_bits::<OPCODE_BITS>(0);
        self.fetched.d.next = self.fetch.val();
        if self.fetched.q.val() {
            self.held_argument.d.next = self.new_argument.val();
        }
        self.argument.next = self.held_argument.q.val();

        self.ops.read.next = self.fetched.q.val();
        self.ops.address.next = self.opcode.val();
        self.op.next = self.ops.data.val();
        self.sources.read.next = self.fetched.q.val();
        self.sources.address.next = self.opcode.val();
        self.source.next = self.sources.data.val();
        self.names_peripheral.next = self.opcode.val() >= self.first_peripheral.val();
        self.ports.read.next = self.fetched.q.val();
        self.ports.address.next =
            bit_cast::<7, PORT_BITS>(self.new_argument.val().get_bits::<PORT_BITS>(4))
                .replace_bit(6, self.names_peripheral.val());
        self.port.next = self.ports.data.val();
    }
}
