//! The HDMI encoder turns the engine's picture and sound into TMDS symbols, at 640×480 and 48 kHz.
//!
//! ```text
//! video ──► period timer ──────────────────────────────► DVI encoder ───┐
//!                                                                       ├─► symbols
//! sample ─► interpolator ─► audio clock ─► packet source ─► transmitter ┘
//! ```
//!
//! `video` must come from a VGA generator that shares `reset`. `sample` is read once in each scanline, as
//! hsync begins.
//!
//! Latency: a pixel takes four clocks. A sample takes between two and three scanlines.

mod audio_clock;
mod bch_encoder;
mod interpolator;
mod packet_encoder;
mod packet_source;
mod period_timer;
mod sample_subpacket;
mod transmitter;

pub use packet_encoder::PacketEncoder;
pub use transmitter::Transmitter;

use super::{Symbols, Video};
use crate::parts::*;
use audio_clock::AudioClock;
use interpolator::Interpolator;
use packet_source::PacketSource;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct HdmiEncoder {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub video: Signal<In, Video>,
    pub sample: Signal<In, Sample>,
    pub symbols: Signal<Out, Symbols>,

    interpolator: Interpolator,
    audio_clock: AudioClock,
    source: PacketSource,
    packet_encoder: PacketEncoder,
    transmitter: Transmitter,
}

impl HdmiEncoder {
    /// Builds an encoder for a pixel clock of `pixel_khz`.
    pub fn new(pixel_khz: usize) -> Self {
        Self {
            audio_clock: AudioClock::new(pixel_khz),
            source: PacketSource::new(pixel_khz),
            packet_encoder: PacketEncoder::new(),
            transmitter: Transmitter::new(),
            ..Self::default()
        }
    }
}

impl Logic for HdmiEncoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, interpolator, audio_clock, source);
        clock!(self, clock, packet_encoder, transmitter);
        self.transmitter.reset.next = self.reset.val();
        self.transmitter.video.next = self.video.val();
        self.symbols.next = self.transmitter.symbols.val();

        self.interpolator.reset.next = self.reset.val();
        self.interpolator.line_begins.next = self.transmitter.slot.val().line_begins;
        self.interpolator.sample.next = self.sample.val();
        self.audio_clock.reset.next = self.reset.val();
        self.audio_clock.level.next = self.interpolator.level.val();
        self.source.frame.next = self.audio_clock.frame.val();
        self.source.slot.next = self.transmitter.slot.val();

        self.packet_encoder.is_sending.next = self.transmitter.slot.val().is_sending;
        self.packet_encoder.position.next = self.transmitter.slot.val().position;
        self.packet_encoder.header.next = self.source.header.val();
        for i in 0..self.source.subpackets.len() {
            self.packet_encoder.subpackets[i].next = self.source.subpackets[i].val();
        }
        self.transmitter.bits.next = self.packet_encoder.bits.val();
    }
}
