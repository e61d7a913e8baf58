//! The program counter holds the address of the rule unit's current instruction, and a return stack
//! as deep as the program needs. At `advance` it moves to the next instruction, or carries out the jump, call or return in
//! `op`. A halt with an odd `distance` returns it to address 0.
//!
//! Latency: `address` changes one clock after `advance`. It is 0 at power-on.

use crate::parts::*;
use cartridge::Ops;

type Address = Bits<OPERAND_BITS>;

#[derive(LogicBlock, Default)]
pub struct ProgramCounter {
    pub clock: Signal<In, Clock>,
    pub advance: Signal<In, Bit>,
    pub op: Signal<In, Ops>,
    /// A forward jump or a call skips this many instructions after the current one. `loop_back` goes back
    /// this many from the current one.
    pub distance: Signal<In, Address>,
    /// The accumulator is zero. This is sampled a clock before `advance`.
    pub is_zero: Signal<In, Bit>,
    pub address: Signal<Out, Address>,

    address_mask: Param<Address>,
    was_zero: DFF<Bit>,
    here: DFF<Address>,
    /// This stack holds the addresses of the call instructions that have yet to return, latest first.
    stack: Vec<DFF<Address>>,
    base: Signal<Local, Address>,
    skipped: Signal<Local, Address>,
}

impl ProgramCounter {
    pub fn new(instructions: usize, call_depth: usize) -> Self {
        Self {
            stack: (0..call_depth).map(|_| DFF::default()).collect(),
            address_mask: index_mask(instructions),
            ..Self::default()
        }
    }
}

impl Logic for ProgramCounter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, here, was_zero);
        self.was_zero.d.next = self.is_zero.val();
        self.address.next = self.here.q.val();

        self.base.next = self.here.q.val();
        for i in 0..self.stack.len().min(1) {
            if self.op.val().ret {
                self.base.next = self.stack[i].q.val();
            }
        }
        self.skipped.next = 0.into();
        if self.op.val().jump
            || self.op.val().call
            || (self.op.val().jump_if_zero && self.was_zero.q.val())
            || (self.op.val().jump_unless_zero && !self.was_zero.q.val())
        {
            self.skipped.next = self.distance.val();
        } else if self.op.val().loop_back && !self.was_zero.q.val() {
            // With the 1 that is added below, the complement subtracts the distance.
            self.skipped.next = !self.distance.val();
        }
        if self.advance.val() {
            self.here.d.next = (self.base.val() + self.skipped.val() + 1) & self.address_mask.val();
            if self.op.val().halt && self.distance.val().get_bit(0) {
                self.here.d.next = 0.into();
            }
        }

        for i in 0..self.stack.len() {
            self.stack[i].clock.next = self.clock.val();
            self.stack[i].d.next = self.stack[i].q.val();
            if self.advance.val() && self.op.val().call {
                self.stack[i].d.next = self.here.q.val();
            }
        }
        for i in 1..self.stack.len() {
            if self.advance.val() && self.op.val().call {
                self.stack[i].d.next = self.stack[i - 1].q.val();
            } else if self.advance.val() && self.op.val().ret {
                self.stack[i - 1].d.next = self.stack[i].q.val();
            }
        }
    }
}
