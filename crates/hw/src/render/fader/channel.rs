//! This block fades one channel of a colour towards black or white, and rounds to the nearest. It is combinational.

use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct FadeChannel {
    pub given: Signal<In, Bits<4>>,
    /// This many sixteenths of the channel are left, up to 16.
    pub level: Signal<In, Bits<5>>,
    pub whitens: Signal<In, Bit>,
    pub faded: Signal<Out, Bits<4>>,

    /// This is the channel's distance from black, or from white.
    distance: Signal<Local, Bits<4>>,
    product: Signal<Local, Bits<8>>,
}

impl Logic for FadeChannel {
    #[hdl_gen]
    fn update(&mut self) {
        self.distance.next = self.given.val();
        if self.whitens.val() {
            self.distance.next = !self.given.val();
        }
        self.product.next = 8.into();
        if self.level.val().get_bit(0) {
            self.product.next = self.product.val() + bit_cast::<8, 4>(self.distance.val());
        }
        if self.level.val().get_bit(1) {
            self.product.next = self.product.val() + (bit_cast::<8, 4>(self.distance.val()) << 1);
        }
        if self.level.val().get_bit(2) {
            self.product.next = self.product.val() + (bit_cast::<8, 4>(self.distance.val()) << 2);
        }
        if self.level.val().get_bit(3) {
            self.product.next = self.product.val() + (bit_cast::<8, 4>(self.distance.val()) << 3);
        }

        if self.level.val().get_bit(4) {
            self.faded.next = self.given.val();
        } else if self.whitens.val() {
            self.faded.next = !self.product.val().get_bits::<4>(4);
        } else {
            self.faded.next = self.product.val().get_bits::<4>(4);
        }
    }
}
