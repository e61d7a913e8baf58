//! This block blends one channel of a colour over another, and rounds to the nearest. It is combinational.

use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct BlendChannel {
    pub over: Signal<In, Bits<4>>,
    pub under: Signal<In, Bits<4>>,
    /// This many quarters of the result come from `under`.
    pub transparency: Signal<In, Bits<2>>,
    pub blended: Signal<Out, Bits<4>>,

    // The result is made of a half and two quarters. One of those quarters always comes from `over`.
    half: Signal<Local, Bits<4>>,
    quarter: Signal<Local, Bits<4>>,
    sum: Signal<Local, Bits<6>>,
}

impl Logic for BlendChannel {
    #[hdl_gen]
    fn update(&mut self) {
        self.half.next = self.over.val();
        if self.transparency.val().get_bit(1) {
            self.half.next = self.under.val();
        }
        self.quarter.next = self.over.val();
        if self.transparency.val().get_bit(0) {
            self.quarter.next = self.under.val();
        }
        self.sum.next = (bit_cast::<6, 4>(self.half.val()) << 1)
            + bit_cast::<6, 4>(self.quarter.val())
            + bit_cast::<6, 4>(self.over.val())
            + 2;
        self.blended.next = self.sum.val().get_bits::<4>(2);
    }
}
