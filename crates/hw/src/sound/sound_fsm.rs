//! This FSM collects a step's play and stop commands, and sequences the synthesiser through each scanline.
//!
//! `command` may come in any clock but that of `commit`, which latches the commands collected so far. Each
//! pulse of `line` starts a pass over the voices that mixes one sample. The first `line` after a `commit`
//! does two things before that: a pass that advances every voice by a frame, and then the dispatch of the
//! latched commands, one sound at a time. `line` is ignored until the FSM is idle again.
//!
//! Latency: a pass takes a turn of eight clocks for each voice, and the dispatch takes one for each sound.

use super::VOICES;
use crate::parts::*;

/// The counter's low three bits count steps, and the bits above them count voices or sounds.
const COUNT_BITS: usize = SOUND_BITS + 3;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    Pass,
    Dispatch,
    Finish,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct SoundControl {
    /// A turn is under way. It is for exactly one of the next three purposes.
    pub busy: Bit,
    pub mixing: Bit,
    pub advancing: Bit,
    pub dispatching: Bit,
    /// This counts the clocks of a turn, and is 0 between turns.
    pub step: Bits<3>,
    pub voice: Bits<2>,
    /// The mixing pass is over, so the sample is complete.
    pub ends: Bit,
}

#[derive(LogicBlock, Default)]
pub struct SoundFsm {
    pub clock: Signal<In, Clock>,
    pub command: Signal<In, SoundCommand>,
    pub commit: Signal<In, Bit>,
    pub line: Signal<In, Bit>,
    pub control: Signal<Out, SoundControl>,
    /// During dispatch, this gives the committed step's command for each sound in turn, lowest number
    /// first. The last command for a sound wins.
    pub dispatched: Signal<Out, SoundCommand>,

    all_sounds: Param<Bits<32>>,
    last_sound: Param<Bits<COUNT_BITS>>,
    last_voice: Param<Bits<COUNT_BITS>>,
    count_mask: Param<Bits<COUNT_BITS>>,
    one: Param<Bits<32>>,

    // These masks have a bit for each sound. The first two collect the commands of the step under way, and
    // the next two hold those of the committed step.
    to_play: DFF<Bits<32>>,
    to_stop: DFF<Bits<32>>,
    playing: DFF<Bits<32>>,
    stopping: DFF<Bits<32>>,
    sound_mask: Signal<Local, Bits<32>>,

    state: DFF<State>,
    frame_is_due: DFF<Bit>,
    new_frame: DFF<Bit>,
    count: DFF<Bits<COUNT_BITS>>,
}

impl SoundFsm {
    pub fn new(sounds: usize) -> Self {
        Self {
            all_sounds: Param::of(ones(sounds) as usize),
            last_sound: Param::of(8 * sounds - 1),
            last_voice: Param::of(8 * VOICES - 1),
            count_mask: index_mask(8 * sounds.max(VOICES)),
            one: Param::of(1),
            ..Self::default()
        }
    }
}

impl Logic for SoundFsm {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, to_play, to_stop, playing, stopping);
        dff_setup!(self, clock, state, frame_is_due, new_frame, count);
        self.sound_mask.next = (self.one.val() << self.command.val().sound) & self.all_sounds.val();
        if self.command.val().play {
            self.to_play.d.next = self.to_play.q.val() | self.sound_mask.val();
        } else if self.command.val().stop {
            self.to_play.d.next = self.to_play.q.val() & !self.sound_mask.val();
            self.to_stop.d.next = self.to_stop.q.val() | self.sound_mask.val();
        }

        self.count.d.next = 0.into();
        if self.state.q.val() == State::Idle && self.line.val() {
            self.state.d.next = State::Pass;
            self.new_frame.d.next = self.frame_is_due.q.val();
            self.frame_is_due.d.next = false;
        } else if self.state.q.val() == State::Pass && self.count.q.val() == self.last_voice.val() {
            self.state.d.next = State::Finish;
            if self.new_frame.q.val() {
                self.state.d.next = State::Dispatch;
            }
        } else if self.state.q.val() == State::Dispatch
            && self.count.q.val() == self.last_sound.val()
        {
            self.state.d.next = State::Pass;
            self.new_frame.d.next = false;
        } else if self.state.q.val() == State::Finish {
            self.state.d.next = State::Idle;
        } else if self.state.q.val() != State::Idle {
            self.count.d.next = (self.count.q.val() + 1) & self.count_mask.val();
        }

        if self.commit.val() {
            self.frame_is_due.d.next = true;
            self.playing.d.next = self.to_play.q.val();
            self.stopping.d.next = self.to_stop.q.val();
            self.to_play.d.next = 0.into();
            self.to_stop.d.next = 0.into();
        } else if self.state.q.val() == State::Dispatch && self.count.q.val().get_bits::<3>(0).all()
        {
            self.playing.d.next = self.playing.q.val() >> 1;
            self.stopping.d.next = self.stopping.q.val() >> 1;
        }

        self.control.next.busy =
            self.state.q.val() == State::Pass || self.state.q.val() == State::Dispatch;
        self.control.next.step = self.count.q.val().get_bits::<3>(0);
        self.control.next.voice = self.count.q.val().get_bits::<2>(3);
        self.control.next.mixing = !self.new_frame.q.val();
        self.control.next.advancing = self.new_frame.q.val() && self.state.q.val() == State::Pass;
        self.control.next.dispatching = self.state.q.val() == State::Dispatch;
        self.control.next.ends = self.state.q.val() == State::Finish;
        self.dispatched.next.sound = self.count.q.val().get_bits::<SOUND_BITS>(3);
        self.dispatched.next.play = self.playing.q.val().get_bit(0);
        self.dispatched.next.stop = self.stopping.q.val().get_bit(0);
    }
}
