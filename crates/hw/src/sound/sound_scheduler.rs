//! The sound scheduler tells the sound processor when to run, whose turn it is, and which commands to store.
//!
//! After a `commit`, each part has a turn in a scanline of its own, starting with part 0. Commands go to one of two
//! banks, and the turns take them from the other. `commit` swaps the banks. It is ignored if the turns are not over,
//! so that no command is lost. That happens only after a reset, or if the processor has waited for the flash.
//!
//! Latency: `schedule` follows `command`, `commit` and `line` by one clock.

use crate::parts::*;
use cartridge::{Music, PART_BITS, SoundControl, VideoMode};

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Schedule {
    /// A scanline has begun for which the program has not yet run.
    pub line_is_due: Bit,
    /// If `has_turn` is high after `begins_line`, this part has its turn.
    pub part: Bits<PART_BITS>,
    pub has_turn: Bit,
    /// New commands go to this bank.
    pub bank: Bit,
    /// A command for `commanded_part` must be stored in this clock.
    pub has_command: Bit,
    pub plays: Bit,
    pub commanded_part: Bits<PART_BITS>,
}

#[derive(LogicBlock, Default)]
pub struct SoundScheduler {
    pub clock: Signal<In, Clock>,
    /// A command for a sound that the scene lacks is ignored.
    pub command: Signal<In, SoundCommand>,
    pub commit: Signal<In, Bit>,
    pub line: Signal<In, Bit>,

    // The processor pulses these two in turn, once each for every scanline that it runs.
    pub begins_line: Signal<In, Bit>,
    pub ends_turn: Signal<In, Bit>,
    pub schedule: Signal<Out, Schedule>,

    last_sound: Param<Bits<SOUND_BITS>>,
    sound_mask: Param<Bits<SOUND_BITS>>,
    last_part: Param<Bits<PART_BITS>>,
    part_mask: Param<Bits<PART_BITS>>,
    /// Samples are decoded in alternate scanlines, which must be counted from the first frame on every board.
    waits_for_commit: Param<Bit>,
    /// If the processor can miss scanlines, the turns wait until it has run this many more. Notes then fall behind
    /// exactly as samples do. Otherwise this is 0.
    spacing: Param<Bits<10>>,
    first_parts: Lookup<Bits<PART_BITS>, SOUND_BITS>,

    has_command: DFF<Bit>,
    plays: DFF<Bit>,
    commanded_part: DFF<Bits<PART_BITS>>,
    has_begun: DFF<Bit>,
    line_is_due: DFF<Bit>,
    turns_are_due: DFF<Bit>,
    has_turn: DFF<Bit>,
    part: DFF<Bits<PART_BITS>>,
    bank: DFF<Bit>,
    lines_to_go: DFF<Bits<10>>,
    may_begin_turns: Signal<Local, Bit>,
}

impl SoundScheduler {
    pub fn new(music: &Music) -> Self {
        let can_miss_lines = music.stream.as_ref().is_some_and(|it| it.is_shared);
        let other_lines = VideoMode::VGA.vertical.total() - 1;
        Self {
            last_sound: Param::of(music.first_parts.len() - 1),
            sound_mask: index_mask(music.first_parts.len()),
            last_part: Param::of(music.parts - 1),
            part_mask: index_mask(music.parts),
            waits_for_commit: Param::new(music.uses(SoundControl::Preset)),
            spacing: Param::of(usize::from(can_miss_lines) * other_lines),
            first_parts: Lookup::listing(music.first_parts.iter().map(|&part| bits_of(part))),
            ..Self::default()
        }
    }
}

impl Logic for SoundScheduler {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, has_command, plays, commanded_part, has_begun);
        dff_setup!(self, clock, line_is_due, turns_are_due, has_turn, part);
        dff_setup!(self, clock, bank, lines_to_go);
        self.first_parts.key.next = self.command.val().sound & self.sound_mask.val();
        self.has_command.d.next = (self.command.val().play || self.command.val().stop)
            && self.command.val().sound <= self.last_sound.val();
        if self.command.val().play || self.command.val().stop {
            self.plays.d.next = self.command.val().play;
            self.commanded_part.d.next = self.first_parts.value.val();
        }

        self.has_begun.d.next = self.has_begun.q.val() || self.commit.val();
        if self.line.val() && (self.has_begun.q.val() || !self.waits_for_commit.val()) {
            self.line_is_due.d.next = true;
        } else if self.begins_line.val() {
            self.line_is_due.d.next = false;
        }

        self.may_begin_turns.next = !self.spacing.val().any() || !self.lines_to_go.q.val().any();
        if self.begins_line.val() {
            self.has_turn.d.next = self.turns_are_due.q.val()
                && (self.part.q.val().any() || self.may_begin_turns.val());
            if !self.may_begin_turns.val() {
                self.lines_to_go.d.next = self.lines_to_go.q.val() - 1;
            } else if self.turns_are_due.q.val() {
                self.lines_to_go.d.next = self.spacing.val();
            }
        }

        if self.commit.val() && !self.turns_are_due.q.val() {
            self.turns_are_due.d.next = true;
            self.bank.d.next = !self.bank.q.val();
        } else if self.ends_turn.val() && self.has_turn.q.val() {
            self.part.d.next = (self.part.q.val() + 1) & self.part_mask.val();
            if self.part.q.val() == self.last_part.val() {
                self.part.d.next = 0.into();
                self.turns_are_due.d.next = false;
            }
        }

        self.schedule.next.line_is_due = self.line_is_due.q.val();
        self.schedule.next.part = self.part.q.val();
        self.schedule.next.has_turn = self.has_turn.q.val();
        self.schedule.next.bank = self.bank.q.val();
        self.schedule.next.has_command = self.has_command.q.val();
        self.schedule.next.plays = self.plays.q.val();
        self.schedule.next.commanded_part = self.commanded_part.q.val();
    }
}
