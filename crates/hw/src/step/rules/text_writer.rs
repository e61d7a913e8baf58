//! This peripheral of the rule unit writes the characters of the on-screen texts, at a cursor that advances
//! with each one.
//!
//! `seek` or a store to `cursor` sets the cursor, and `put` writes one glyph. `print` writes the accumulator's whole part in
//! decimal, with a minus sign if it is negative. `pad` writes blanks up to an address, and `reveal` shows
//! or hides a text. Each starts with the command's `begins`, and the command must hold steady while the reply is busy.
//!
//! The processor's ALU does the arithmetic for `print`. The accumulator is first made −1 less the number's magnitude:
//! the ALU inverts a positive number, and this block has it add −1 to a negative one. Each digit is then the number
//! of times that its power of ten can be added without a carry. This block supplies those operands in its reply.
//!
//! Latency: padding takes one clock per character, and a number takes at most 79 (`timing::PRINT_NUMBER`).

use super::command::{Command, Reply};
use crate::parts::*;
use cartridge::{Op, Program};

#[derive(LogicBlock, Default)]
pub struct TextWriter {
    pub clock: Signal<In, Clock>,
    pub command: Command,
    pub reply: Signal<Out, Reply>,
    /// The ALU must add its operand to the accumulator. It says whether that sum `carries`.
    pub accumulate: Signal<Out, Bit>,
    pub carries: Signal<In, Bit>,
    pub text_write: Signal<Out, TextWrite>,

    cursor_mask: Param<Bits<CHARACTER_BITS>>,
    space: Param<Glyph>,
    zero: Param<Glyph>,
    minus: Param<Glyph>,
    addends: Lookup<Number, 4>,

    cursor: DFF<Bits<CHARACTER_BITS>>,
    padding: DFF<Bit>,
    /// This counts the digits still to be found. A negative number starts at 8, for the addition of −1.
    digits_left: DFF<Bits<4>>,
    /// The ALU has had a clock to take the reply as its operand.
    has_addend: DFF<Bit>,
    digit: DFF<Bits<4>>,
    has_begun: DFF<Bit>,

    target: Signal<Local, Bits<CHARACTER_BITS>>,
    writes: Signal<Local, Bit>,
}

impl TextWriter {
    pub fn new(program: &Program) -> Self {
        let pads = (program.instructions.iter()).filter(|each| each.op == Op::Pad);
        let power = |place: usize| (place, bits_of(ONE * 10_usize.pow(place as u32 - 1)));
        let [space, zero, minus] = program.numerals.map(Param::new);
        Self {
            space,
            zero,
            minus,
            cursor_mask: index_mask(pads.map(|pad| pad.operand + 1).max().unwrap_or(1)),
            addends: Lookup::new(
                (1..=DIGITS)
                    .map(power)
                    .chain([(DIGITS + 1, bits_of(ONE.wrapping_neg()))]),
            ),
            ..Self::default()
        }
    }
}

impl Logic for TextWriter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, cursor, padding, digits_left);
        dff_setup!(self, clock, has_addend, digit, has_begun);
        self.target.next = self.command.argument.val().get_bits::<CHARACTER_BITS>(0);
        self.addends.key.next = self.digits_left.q.val();
        self.reply.next.value = self.addends.value.val();
        self.reply.next.busy = self.padding.q.val() || self.digits_left.q.val().any();
        self.accumulate.next =
            self.has_addend.q.val() && (!self.carries.val() || self.digits_left.q.val().get_bit(3));
        self.has_addend.d.next =
            self.digits_left.q.val().any() && !(self.has_addend.q.val() && self.carries.val());

        self.writes.next = self.command.begins.val() && self.command.op.val().put;
        self.text_write.next.glyph = self.command.argument.val().get_bits::<7>(0);
        if self.command.begins.val() && self.command.op.val().print {
            self.digits_left.d.next = 7.into();
            self.has_begun.d.next = false;
            if self.command.accumulator.val().get_bit(31) {
                self.digits_left.d.next = 8.into();
                self.writes.next = true;
            }
            self.text_write.next.glyph = self.minus.val();
        } else if self.has_addend.q.val() && !self.carries.val() {
            self.digit.d.next = self.digit.q.val() + 1;
        } else if self.has_addend.q.val() {
            // Leading zeros are skipped, unless the argument asks for that many digits.
            self.writes.next = self.has_begun.q.val()
                || self.digit.q.val().any()
                || self.digits_left.q.val() <= self.command.argument.val().get_bits::<4>(0);
            self.text_write.next.glyph = bit_cast::<7, 4>(self.digit.q.val()) + self.zero.val();
            self.has_begun.d.next = self.has_begun.q.val() || self.digit.q.val().any();
            self.digit.d.next = 0.into();
            self.digits_left.d.next = self.digits_left.q.val() - 1;
        } else if self.padding.q.val() {
            self.writes.next = self.cursor.q.val() != self.target.val();
            self.text_write.next.glyph = self.space.val();
        }
        self.padding.d.next = (self.command.begins.val() && self.command.op.val().pad)
            || (self.padding.q.val() && self.writes.val());

        if self.command.begins.val() && self.command.op.val().seek {
            self.cursor.d.next = self.target.val() & self.cursor_mask.val();
        } else if self.command.begins.val() && self.command.port.val().cursor {
            self.cursor.d.next = self.command.accumulator.val().get_bits::<CHARACTER_BITS>(8)
                & self.cursor_mask.val();
        } else if self.writes.val() {
            self.cursor.d.next = (self.cursor.q.val() + 1) & self.cursor_mask.val();
        }
        self.text_write.next.write = self.writes.val();
        self.text_write.next.may_write =
            self.command.op.val().put || self.command.op.val().print || self.command.op.val().pad;
        self.text_write.next.reveal = self.command.begins.val() && self.command.op.val().reveal;
        self.text_write.next.shown = self.command.accumulator.val().any();
        self.text_write.next.address = self.cursor.q.val();
        if self.command.op.val().reveal {
            self.text_write.next.address = self.target.val();
        }
    }
}
