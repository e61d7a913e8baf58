//! The packet encoder spreads one HDMI packet over 32 clocks, and adds its parity.
//!
//! A packet is a header of three bytes and four subpackets of seven, each with its first byte lowest. Hold them
//! steady while `is_sending` is high and `position` counts from 0 to 31. `is_sending` must be low between packets.
//!
//! Latency: none from `position` to `bits`.

use super::bch_encoder::BchEncoder;
use crate::parts::*;

pub const SUBPACKETS: usize = 4;
pub type Subpacket = Bits<56>;

/// One clock carries a bit of the header, and two bits of each subpacket.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct PacketBits {
    pub header: Bit,
    pub even: Bits<4>,
    pub odd: Bits<4>,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct PacketEncoder {
    pub clock: Signal<In, Clock>,
    pub is_sending: Signal<In, Bit>,
    pub position: Signal<In, Bits<5>>,
    pub header: Signal<In, Bits<24>>,
    pub subpackets: Vec<Signal<In, Subpacket>>,
    pub bits: Signal<Out, PacketBits>,

    header_encoder: BchEncoder<1>,
    subpacket_encoders: Vec<BchEncoder<2>>,
    header_left: Signal<Local, Bits<24>>,
    subpackets_left: Vec<Signal<Local, Subpacket>>,
    offset: Signal<Local, Bits<6>>,
    even: Signal<Local, Bits<4>>,
    odd: Signal<Local, Bits<4>>,
}

impl PacketEncoder {
    pub fn new() -> Self {
        Self {
            subpackets: (0..SUBPACKETS).map(|_| Signal::default()).collect(),
            subpacket_encoders: (0..SUBPACKETS).map(|_| BchEncoder::new()).collect(),
            header_encoder: BchEncoder::new(),
            subpackets_left: (0..SUBPACKETS).map(|_| Signal::default()).collect(),
            ..Self::default()
        }
    }
}

impl Logic for PacketEncoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, header_encoder);
        self.header_left.next = self.header.val() >> self.position.val();
        self.header_encoder.is_sending.next = self.is_sending.val();
        self.header_encoder.sends_parity.next = self.position.val() >= 24;
        self.header_encoder.data.next = self.header_left.val().get_bits::<1>(0);

        self.offset.next = bit_cast::<6, 5>(self.position.val()) << 1;
        self.even.next = 0.into();
        self.odd.next = 0.into();
        for i in 0..self.subpackets.len() {
            self.subpackets_left[i].next = self.subpackets[i].val() >> self.offset.val();
            self.subpacket_encoders[i].clock.next = self.clock.val();
            self.subpacket_encoders[i].is_sending.next = self.is_sending.val();
            self.subpacket_encoders[i].sends_parity.next = self.position.val() >= 28;
            self.subpacket_encoders[i].data.next = self.subpackets_left[i].val().get_bits::<2>(0);
            self.even.next = self
                .even
                .val()
                .replace_bit(i, self.subpacket_encoders[i].coded.val().get_bit(0));
            self.odd.next = self
                .odd
                .val()
                .replace_bit(i, self.subpacket_encoders[i].coded.val().get_bit(1));
        }
        self.bits.next.header = self.header_encoder.coded.val().any();
        self.bits.next.even = self.even.val();
        self.bits.next.odd = self.odd.val();
    }
}
