//! This shift register delays a signal by a fixed number of clocks, which may be 0.

use super::*;

#[derive(LogicBlock, Default)]
pub struct Delay<T: Synth> {
    pub clock: Signal<In, Clock>,
    pub early: Signal<In, T>,
    pub late: Signal<Out, T>,

    stages: Vec<DFF<T>>,
}

impl<T: Synth> Delay<T> {
    pub fn new(clocks: usize) -> Self {
        Self {
            stages: (0..clocks).map(|_| DFF::default()).collect(),
            ..Self::default()
        }
    }
}

impl<T: Synth> Logic for Delay<T> {
    #[hdl_gen]
    fn update(&mut self) {
        self.late.next = self.early.val();
        for i in 0..self.stages.len() {
            self.stages[i].clock.next = self.clock.val();
            self.stages[i].d.next = self.early.val();
            self.late.next = self.stages[i].q.val();
        }
        for i in 1..self.stages.len() {
            self.stages[i].d.next = self.stages[i - 1].q.val();
        }
    }
}
