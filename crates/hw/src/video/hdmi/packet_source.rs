//! The packet source chooses and fills the two packets of each scanline.
//!
//! The first has the audio frames of the line before, of which there are one or two. The second is for clock
//! regeneration once a millisecond, for each of the two InfoFrames once a picture, and otherwise a null packet.
//!
//! Latency: both packets are chosen as the line begins, and hold until the next.

use super::audio_clock::AudioFrame;
use super::packet_encoder::{SUBPACKETS, Subpacket};
use super::period_timer::PacketSlot;
use super::sample_subpacket::SampleSubpacket;
use crate::parts::*;

/// HDMI recommends this N for 48 kHz. The sample rate is the pixel clock × N ÷ CTS ÷ 128.
const N: u32 = 6144;

/// This describes the picture as RGB, underscanned, 4:3, made by a computer, and 640×480 at 60 Hz.
const AVI_INFO: ([u8; 3], &[u8]) = ([0x82, 2, 13], &[0x02, 0x18, 0x80, 1]);
/// This describes the sound as two channels, whose status bits say the rest.
const AUDIO_INFO: ([u8; 3], &[u8]) = ([0x84, 1, 10], &[1]);

/// These are the packets that can come second. At most one is chosen, but several can be due.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Notices {
    regeneration: Bit,
    avi_info: Bit,
    audio_info: Bit,
}

#[derive(LogicBlock, Default)]
pub struct PacketSource {
    pub clock: Signal<In, Clock>,
    pub frame: Signal<In, AudioFrame>,
    pub slot: Signal<In, PacketSlot>,
    pub header: Signal<Out, Bits<24>>,
    pub subpackets: Vec<Signal<Out, Subpacket>>,

    regeneration: Param<Subpacket>,
    avi_header: Param<Bits<24>>,
    avi_body: Param<Subpacket>,
    audio_header: Param<Bits<24>>,
    audio_body: Param<Subpacket>,
    no_frame: Param<AudioFrame>,
    no_notice: Param<Notices>,

    // The frames wait in the first two registers, and are sent from the other two.
    first_waiting: DFF<AudioFrame>,
    second_waiting: DFF<AudioFrame>,
    first_sent: DFF<AudioFrame>,
    second_sent: DFF<AudioFrame>,
    first: SampleSubpacket,
    second: SampleSubpacket,
    due: DFF<Notices>,
    chosen: DFF<Notices>,
    was_in_vsync: DFF<Bit>,
}

impl PacketSource {
    pub fn new(pixel_khz: usize) -> Self {
        let ([_, cts @ ..], [_, n @ ..]) = ((pixel_khz as u32).to_be_bytes(), N.to_be_bytes());
        Self {
            subpackets: (0..SUBPACKETS).map(|_| Signal::default()).collect(),
            regeneration: bytes(&[&[0][..], &cts, &n].concat()),
            avi_header: bytes(&AVI_INFO.0),
            avi_body: info_frame_body(AVI_INFO),
            audio_header: bytes(&AUDIO_INFO.0),
            audio_body: info_frame_body(AUDIO_INFO),
            ..Self::default()
        }
    }
}

fn bytes<const BITS: usize>(bytes: &[u8]) -> Param<Bits<BITS>> {
    let number = (bytes.iter().rev()).fold(0, |high, &byte| high << 8 | u64::from(byte));
    Param::new(number.into())
}

/// Puts a checksum before the fields, which makes all the InfoFrame's bytes sum to 0.
fn info_frame_body((header, fields): ([u8; 3], &[u8])) -> Param<Subpacket> {
    let checksum = (header.iter().chain(fields)).fold(0_u8, |sum, &byte| sum.wrapping_sub(byte));
    bytes(&[&[checksum], fields].concat())
}

impl Logic for PacketSource {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, first_waiting, second_waiting, due, chosen, was_in_vsync);
        dff_setup!(self, clock, first_sent, second_sent);
        if self.slot.val().line_begins {
            self.first_sent.d.next = self.first_waiting.q.val();
            self.second_sent.d.next = self.second_waiting.q.val();
            self.second_waiting.d.next = self.no_frame.val();
        }
        if self.slot.val().line_begins || !self.first_waiting.q.val().is_present {
            self.first_waiting.d.next = self.frame.val();
        } else if self.frame.val().is_present {
            self.second_waiting.d.next = self.frame.val();
        }

        if self.slot.val().line_begins {
            self.chosen.d.next = self.no_notice.val();
            if self.due.q.val().regeneration {
                self.chosen.d.next.regeneration = true;
                self.due.d.next.regeneration = false;
            } else if self.due.q.val().avi_info {
                self.chosen.d.next.avi_info = true;
                self.due.d.next.avi_info = false;
            } else if self.due.q.val().audio_info {
                self.chosen.d.next.audio_info = true;
                self.due.d.next.audio_info = false;
            }
        }
        if self.frame.val().is_present && self.frame.val().begins_millisecond {
            self.due.d.next.regeneration = true;
        }
        self.was_in_vsync.d.next = self.slot.val().is_in_vsync;
        if self.slot.val().is_in_vsync && !self.was_in_vsync.q.val() {
            self.due.d.next.avi_info = true;
            self.due.d.next.audio_info = true;
        }

        self.header.next = 0.into();
        for i in 0..self.subpackets.len() {
            self.subpackets[i].next = 0.into();
            if self.slot.val().is_second && self.chosen.q.val().regeneration {
                self.header.next = 1.into();
                self.subpackets[i].next = self.regeneration.val();
            }
        }
        if self.slot.val().is_second && self.chosen.q.val().avi_info {
            self.header.next = self.avi_header.val();
            self.subpackets[0].next = self.avi_body.val();
        }
        if self.slot.val().is_second && self.chosen.q.val().audio_info {
            self.header.next = self.audio_header.val();
            self.subpackets[0].next = self.audio_body.val();
        }

        // The header has a bit for each frame that is present, and one for each that begins a block.
        self.first.frame.next = self.first_sent.q.val();
        self.second.frame.next = self.second_sent.q.val();
        if !self.slot.val().is_second && self.first_sent.q.val().is_present {
            self.header.next = 0x102.into();
            self.header.next = self.header.val().replace_bit(9, self.second_sent.q.val().is_present);
            self.header.next = self.header.val().replace_bit(20, self.first_sent.q.val().begins_block);
            self.header.next = self.header.val().replace_bit(21, self.second_sent.q.val().begins_block);
            self.subpackets[0].next = self.first.subpacket.val();
            self.subpackets[1].next = self.second.subpacket.val();
        }
    }
}
