//! This FSM runs the stages of a step in order. It starts each stage with a pulse on `starts`, and the stage
//! replies with a pulse on `done`.
//!
//! | Stage | What it does |
//! |---|---|
//! | Commit | Copies the last step's world to the renderer. |
//! | Prepare | Runs the part of a program that comes before the move, and places the sprites. A paused game skips to Rules. |
//! | Move | Steers and moves every sprite. |
//! | Copy | Copies the moved world to the detector. |
//! | Walls | Resolves the pairs with an immovable sprite, if they must come first. |
//! | Detect | Reports every pair, and resolves the rest. Both scans wait for each pair's response. |
//! | Rules | Applies the game's rules, and places the sprites. |
//!
//! Latency: a stage starts in the clock in which the one before is done. The exception is Detect after Walls,
//! which starts a clock later, from the state `Resume`.

use super::contact::Pass;
use crate::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Stage {
    Idle,
    Commit,
    Move,
    Copy,
    Walls,
    Resume,
    Detect,
    Rules,
}

/// This bundle has one bit for each block that runs a stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Stages {
    pub sprite_dma: Bit,
    pub motion: Bit,
    pub detector: Bit,
    pub game: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Sequencer {
    pub clock: Signal<In, Clock>,
    /// A pulse begins a step. It is allowed only while `busy` is low.
    pub start: Signal<In, Bit>,
    /// Sprites must not move. This is sampled at the end of Prepare.
    pub still: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,

    pub starts: Signal<Out, Stages>,
    pub done: Signal<In, Stages>,
    /// The stage is Commit, so the sprite DMA's records are for the renderer.
    pub committing: Signal<Out, Bit>,
    /// The stage is Prepare.
    pub is_preparing: Signal<Out, Bit>,
    /// Some sprite is immovable. This must be steady from the end of Commit.
    pub any_immovable: Signal<In, Bit>,
    pub pass: Signal<Out, Pass>,

    /// The detector's last scan ran out of time. At `start`, this and `lost_contact` are latched into
    /// `overflow`, which therefore describes the step on screen.
    pub ran_out: Signal<In, Bit>,
    pub lost_contact: Signal<In, Bit>,
    pub overflow: Signal<Out, Bit>,

    /// The engine has a program or a placer, so the stages Prepare and Rules have work to do.
    has_game: Param<Bit>,
    walls_first: Param<Bit>,
    stage: DFF<Stage>,
    /// The stage is Prepare, which shares the state `Rules` with the last stage.
    preparing: DFF<Bit>,
    committed_overflow: DFF<Bit>,
    committed: Signal<Local, Bit>,
    prepared: Signal<Local, Bit>,
    two_scans: Signal<Local, Bit>,
}

impl Sequencer {
    pub fn new(has_game: bool, walls_first: bool) -> Self {
        Self {
            has_game: Param::new(has_game),
            walls_first: Param::new(walls_first),
            ..Self::default()
        }
    }
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, stage, preparing, committed_overflow);
        self.busy.next = self.stage.q.val() != Stage::Idle;
        self.committing.next = self.stage.q.val() == Stage::Commit;
        self.is_preparing.next = self.preparing.q.val();
        self.overflow.next = self.committed_overflow.q.val();
        self.two_scans.next = self.walls_first.val() && self.any_immovable.val();
        self.pass.next.others = !self.walls_first.val() || self.stage.q.val() != Stage::Walls;
        self.pass.next.walls = !self.two_scans.val() || self.stage.q.val() == Stage::Walls;
        self.pass.next.resumes = self.walls_first.val() && self.stage.q.val() == Stage::Resume;

        self.committed.next = self.done.val().sprite_dma && self.committing.val();
        self.prepared.next = self.done.val().game && self.preparing.q.val();
        self.preparing.d.next = self.has_game.val()
            && (self.committed.val() || (self.preparing.q.val() && !self.done.val().game));
        self.starts.next.sprite_dma = self.start.val() || self.done.val().motion;
        self.starts.next.motion = (self.committed.val() && !self.has_game.val())
            || (self.prepared.val() && !self.still.val());
        self.starts.next.detector =
            (self.done.val().sprite_dma && !self.committing.val()) || self.pass.val().resumes;
        self.starts.next.game =
            (self.done.val().detector && self.pass.val().others && self.has_game.val())
                || (self.committed.val() && self.has_game.val())
                || (self.prepared.val() && self.still.val());

        if self.start.val() {
            self.committed_overflow.d.next = self.ran_out.val() || self.lost_contact.val();
            self.stage.d.next = Stage::Commit;
        } else if self.starts.val().motion {
            self.stage.d.next = Stage::Move;
        } else if self.starts.val().sprite_dma {
            self.stage.d.next = Stage::Copy;
        } else if self.starts.val().detector && self.two_scans.val() && !self.pass.val().resumes {
            self.stage.d.next = Stage::Walls;
        } else if self.done.val().detector && !self.pass.val().others {
            self.stage.d.next = Stage::Resume;
        } else if self.starts.val().detector {
            self.stage.d.next = Stage::Detect;
        } else if self.starts.val().game {
            self.stage.d.next = Stage::Rules;
        } else if self.done.val().sprite_dma || self.done.val().detector || self.done.val().game {
            self.stage.d.next = Stage::Idle;
        }
    }
}
