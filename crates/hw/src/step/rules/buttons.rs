//! This peripheral of the rule unit tells the program whether a button is held, was just pressed or was
//! just released. It keeps the buttons of this step and of the step before.
//!
//! The low four bits of the command's argument select the button. The reply is 256, which is 1.0, for true.
//!
//! Latency: `keys` is sampled at `commit`, and appears on `taken` a clock later. The reply is
//! combinational, and is never busy.

use super::command::{Command, Reply};
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct ButtonReader {
    pub clock: Signal<In, Clock>,
    pub commit: Signal<In, Bit>,
    pub keys: Signal<In, Keys>,
    pub taken: Signal<Out, Keys>,
    pub command: Command,
    pub reply: Signal<Out, Reply>,

    now: DFF<Keys>,
    earlier: DFF<Keys>,
    button: Signal<Local, Bits<4>>,
    is_down: Signal<Local, Bit>,
    was_down: Signal<Local, Bit>,
}

impl Logic for ButtonReader {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, now, earlier);
        if self.commit.val() {
            self.now.d.next = self.keys.val();
            self.earlier.d.next = self.now.q.val();
        }
        self.taken.next = self.now.q.val();
        self.button.next = self.command.argument.val().get_bits::<4>(0);
        self.is_down.next = self.now.q.val().get_bit(self.button.val().index());
        self.was_down.next = self.earlier.q.val().get_bit(self.button.val().index());

        self.reply.next.busy = false;
        self.reply.next.value = 0.into();
        if (self.command.port.val().held && self.is_down.val())
            || (self.command.port.val().pressed && self.is_down.val() && !self.was_down.val())
            || (self.command.port.val().released && !self.is_down.val() && self.was_down.val())
        {
            self.reply.next.value = 256.into();
        }
    }
}
