//! The synthesiser plays the scene's sounds on up to eight voices, and makes one sample in each scanline.
//!
//! A small processor runs a program that the compiler writes for the scene. In each scanline, the program first
//! brings one part up to date if the [`SoundScheduler`] says that it has its turn. It then decodes the recorded
//! samples, and hands each voice's phase to the [`Mixer`]. Envelopes, tunes and ADPCM therefore cost words of
//! memory, and hardly any logic.
//!
//! Latency: `sample` changes two or three clocks after `line`, to the value that the scanline before has mixed.

use super::mixer::Mixer;
use super::sound_processor::SoundProcessor;
use super::sound_scheduler::SoundScheduler;
use crate::flash::FlashStreamer;
use crate::parts::*;
use cartridge::Music;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Synthesiser {
    pub clock: Signal<In, Clock>,
    pub command: Signal<In, SoundCommand>,
    /// The commands received before this clock take effect from the next `line`.
    pub commit: Signal<In, Bit>,
    /// This must pulse once in each scanline.
    pub line: Signal<In, Bit>,
    pub sample: Signal<Out, Sample>,
    /// This is the sample in pulse-density modulation, for a pin. Silence has a density of one half.
    pub pulses: Signal<Out, Bit>,

    // These ports are those of the [`FlashStreamer`].
    pub may_load: Signal<In, Bit>,
    pub saving: Signal<In, FlashLines>,
    pub flash: Signal<Out, FlashLines>,
    pub miso: Signal<In, Bit>,

    scheduler: SoundScheduler,
    sequencer: SoundProcessor,
    mixer: Mixer,
    streamer: FlashStreamer,
    /// This accumulator is a first-order sigma-delta modulator. It carries out at a rate proportional to
    /// its input.
    density: DFF<Bits<12>>,
}

impl Synthesiser {
    pub fn new(music: &Music) -> Self {
        Self {
            scheduler: SoundScheduler::new(music),
            sequencer: SoundProcessor::new(music),
            mixer: Mixer::new(music),
            streamer: FlashStreamer::new(music.stream.as_ref()),
            ..Self::default()
        }
    }
}

impl Logic for Synthesiser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, density);
        clock!(self, clock, scheduler, sequencer, mixer, streamer);
        self.scheduler.command.next = self.command.val();
        self.scheduler.commit.next = self.commit.val();
        self.scheduler.line.next = self.line.val();
        self.scheduler.begins_line.next = self.sequencer.begins_line.val();
        self.scheduler.ends_turn.next = self.sequencer.ends_turn.val();
        self.sequencer.schedule.next = self.scheduler.schedule.val();

        self.mixer.begins_line.next = self.sequencer.begins_line.val();
        self.mixer.presets.next = self.sequencer.presets.val();
        self.mixer.start.next = self.sequencer.mixes.val();
        self.mixer.phase.next = self.sequencer.accumulator.val();
        self.mixer.enters_eighth.next = self.sequencer.enters_eighth.val();
        self.mixer.voice.next = self.sequencer.operand.val();
        self.sequencer.mixer_is_busy.next = self.mixer.busy.val();
        self.sequencer.top_of_phase.next = self.mixer.top_of_phase.val();
        self.sample.next = self.mixer.sample.val();

        self.streamer.request.next = self.sequencer.flash_request.val();
        self.streamer.data.next = self.sequencer.accumulator.val().get_bit(15);
        self.streamer.may_load.next = self.may_load.val();
        self.streamer.saving.next = self.saving.val();
        self.sequencer.flash_status.next = self.streamer.status.val();
        self.sequencer.miso.next = self.miso.val();
        self.flash.next = self.streamer.lines.val();

        // Inverting the sign bit turns the sample into offset binary.
        self.density.d.next = (self.density.q.val() & 0x7ff)
            + (bit_cast::<12, SAMPLE_BITS>(self.mixer.sample.val()) ^ 0x400);
        self.pulses.next = self.density.q.val().get_bit(11);
    }
}
