//! This block gives the size of the box that the detector tests a sprite by. That is the sprite's span if it collides
//! as it is turned, and otherwise its hit box. It is combinational.

use crate::parts::*;
use cartridge::Contacts;

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct BoxSize {
    pub width: Bits<8>,
    pub height: Bits<8>,
    /// The box covers less than the hit box, along some axis.
    pub is_shrunk: Bit,
}

/// Returns how many bits a box's side takes, with its move.
pub fn size_bits(contacts: &Contacts) -> usize {
    SIZE_BITS + usize::from(contacts.turned.is_some())
}

#[derive(LogicBlock, Default)]
pub struct DetectedSize {
    pub attrs: Signal<In, Attributes>,
    pub pose: Signal<In, Pose>,
    pub size: Signal<Out, BoxSize>,
}

impl Logic for DetectedSize {
    #[hdl_gen]
    fn update(&mut self) {
        self.size.next.width = bit_cast::<8, SIZE_BITS>(self.attrs.val().width);
        self.size.next.height = bit_cast::<8, SIZE_BITS>(self.attrs.val().height);
        self.size.next.is_shrunk = false;
        if self.pose.val().span_x.any() {
            self.size.next.width = bit_cast::<8, SPAN_BITS>(self.pose.val().span_x);
            self.size.next.height = bit_cast::<8, SPAN_BITS>(self.pose.val().span_y);
            self.size.next.is_shrunk = self.pose.val().span_x
                < bit_cast::<SPAN_BITS, SIZE_BITS>(self.attrs.val().width)
                || self.pose.val().span_y
                    < bit_cast::<SPAN_BITS, SIZE_BITS>(self.attrs.val().height);
        }
    }
}
