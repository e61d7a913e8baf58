//! This block holds the number of the level that is being shown, and says when its tile animations start over.
//!
//! Latency: `level` changes one clock after the step that sets it is committed.

use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct LevelLatch {
    pub clock: Signal<In, Clock>,
    pub layer_control: Signal<In, LayerControl>,
    pub level: Signal<Out, LevelIndex>,
    /// A level starts with the next frame that is committed.
    pub is_starting: Signal<Out, Bit>,

    level_mask: Param<LevelIndex>,
    shown: DFF<LevelIndex>,
    /// This is the opposite of `is_starting`, because registers power up as 0.
    started: DFF<Bit>,
}

impl LevelLatch {
    pub fn new(levels: usize) -> Self {
        Self {
            level_mask: index_mask(levels),
            ..Self::default()
        }
    }
}

impl Logic for LevelLatch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, shown, started);
        if self.layer_control.val().commit {
            self.shown.d.next = self.layer_control.val().level & self.level_mask.val();
        }
        self.started.d.next = self.layer_control.val().commit
            || (self.started.q.val() && !self.layer_control.val().restart);
        self.level.next = self.shown.q.val();
        self.is_starting.next = !self.started.q.val();
    }
}
