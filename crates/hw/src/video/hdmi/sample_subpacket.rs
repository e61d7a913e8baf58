//! This block lays out one audio frame as a subpacket of an audio sample packet. It is combinational.
//!
//! Each channel has 24 bits, of which the level fills the top 16. The last byte has each channel's status bit, and a
//! parity bit that makes the channel's ones even. An absent frame is all zeros.

use super::audio_clock::AudioFrame;
use super::packet_encoder::Subpacket;
use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct SampleSubpacket {
    pub frame: Signal<In, AudioFrame>,
    pub subpacket: Signal<Out, Subpacket>,

    level: Signal<Local, Subpacket>,
    is_odd: Signal<Local, Bit>,
    flags: Signal<Local, Bits<8>>,
    last_byte: Signal<Local, Subpacket>,
}

impl Logic for SampleSubpacket {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        self.level.next = bit_cast::<56, 16>(self.frame.val().level);
        self.is_odd.next = false;
        for i in 0..16 {
            self.is_odd.next = self.is_odd.val() ^ self.level.val().get_bit(i);
        }
        self.flags.next = 0.into();
        self.flags.next = self.flags.val().replace_bit(2, self.frame.val().left_status);
        self.flags.next = self.flags.val().replace_bit(3, self.is_odd.val() ^ self.frame.val().left_status);
        self.flags.next = self.flags.val().replace_bit(6, self.frame.val().right_status);
        self.flags.next = self.flags.val().replace_bit(7, self.is_odd.val() ^ self.frame.val().right_status);
        self.last_byte.next = bit_cast::<56, 8>(self.flags.val());
        self.subpacket.next = (self.level.val() << 8) | (self.level.val() << 32) | (self.last_byte.val() << 48);
        if !self.frame.val().is_present {
            self.subpacket.next = 0.into();
        }
    }
}
