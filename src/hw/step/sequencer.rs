//! The order of a step. Each stage is started by a pulse, and answers with one when it is done.
//!
//! | Stage | Does |
//! |---|---|
//! | Publish | Copies the last step's world to the renderer. A won game stops here. |
//! | Move | Steers and moves every sprite |
//! | Copy | Copies the moved world to the detector |
//! | Detect | Finds every pair, and waits for each one's response |
//! | Judge | Applies the game's rules |
//!
//! Latency: a stage's pulse comes in the clock in which the one before is done.

use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Stage {
    Idle,
    Publish,
    Move,
    Copy,
    Detect,
    Judge,
}

/// A bit for each block that runs a stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Stages {
    pub copier: Bit,
    pub motion: Bit,
    pub detector: Bit,
    pub referee: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Sequencer {
    pub clock: Signal<In, Clock>,
    /// Allowed only while `busy` is low.
    pub start: Signal<In, Bit>,
    pub game_over: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,

    pub starts: Signal<Out, Stages>,
    pub done: Signal<In, Stages>,
    /// The copier's records are for the renderer.
    pub publishing: Signal<Out, Bit>,

    has_rules: Param<Bit>,
    stage: DFF<Stage>,
}

impl Sequencer {
    pub fn new(has_rules: bool) -> Self {
        Self {
            has_rules: Param::new(has_rules),
            ..Self::default()
        }
    }
}

impl Logic for Sequencer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, stage);
        self.busy.next = self.stage.q.val() != Stage::Idle;
        self.publishing.next = self.stage.q.val() == Stage::Publish;

        self.starts.next.copier = self.start.val() || self.done.val().motion;
        self.starts.next.motion =
            self.done.val().copier && self.publishing.val() && !self.game_over.val();
        self.starts.next.detector = self.done.val().copier && !self.publishing.val();
        self.starts.next.referee = self.done.val().detector && self.has_rules.val();

        if self.start.val() {
            self.stage.d.next = Stage::Publish;
        } else if self.starts.val().motion {
            self.stage.d.next = Stage::Move;
        } else if self.starts.val().copier {
            self.stage.d.next = Stage::Copy;
        } else if self.starts.val().detector {
            self.stage.d.next = Stage::Detect;
        } else if self.starts.val().referee {
            self.stage.d.next = Stage::Judge;
        } else if self.done.val().copier || self.done.val().detector || self.done.val().referee {
            self.stage.d.next = Stage::Idle;
        }
    }
}
