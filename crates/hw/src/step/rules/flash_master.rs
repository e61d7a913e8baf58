//! This peripheral of the rule unit is an SPI master for the board's flash, in which the program keeps variables.
//!
//! It only selects the chip and exchanges bytes, highest bit first. The program speaks the flash's commands.
//!
//! Latency: the reply is busy for two clocks a bit. `miso` is sampled as `sck` falls.

use super::command::{Command, Reply};
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct FlashMaster {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub reply: Signal<Out, Reply>,
    /// All three are low while the chip is not selected.
    pub lines: Signal<Out, FlashLines>,
    pub miso: Signal<In, Bit>,

    selected: DFF<Bit>,
    exchanging: DFF<Bit>,
    /// The lowest bit is `sck`, and the others count the bits.
    clocks: DFF<Bits<4>>,
    shifter: DFF<Bits<8>>,
}

impl Logic for FlashMaster {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, selected, exchanging, clocks, shifter);
        if self.command.begins.val() && self.command.op.val().select_flash {
            self.selected.d.next = self.command.argument.val().get_bit(0);
        }
        if self.exchanging.q.val() {
            self.clocks.d.next = self.clocks.q.val() + 1;
            self.exchanging.d.next = !self.clocks.q.val().all();
            if self.clocks.q.val().get_bit(0) {
                self.shifter.d.next = (self.shifter.q.val() << 1).replace_bit(0, self.miso.val());
            }
        } else if self.command.begins.val() && self.command.port.val().flash_byte {
            self.exchanging.d.next = true;
            self.shifter.d.next = self.command.accumulator.val().get_bits::<8>(8);
        }
        self.lines.next.selects = self.selected.q.val();
        self.lines.next.sck = self.clocks.q.val().get_bit(0);
        self.lines.next.mosi = self.selected.q.val() && self.shifter.q.val().get_bit(7);

        self.reply.next.busy = self.exchanging.q.val();
        self.reply.next.value = 0.into();
        if self.command.port.val().flash_byte {
            self.reply.next.value = bit_cast::<NUMBER_BITS, 8>(self.shifter.q.val()) << 8;
        }
    }
}
