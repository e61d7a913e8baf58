//! This block gives every opaque pixel of a quad the same value. It is combinational.

use crate::parts::*;

#[derive(LogicBlock, Default)]
pub struct Stencil {
    pub shape: Signal<In, Quad>,
    pub ink: Signal<In, ColorIndex>,
    pub filled: Signal<Out, Quad>,

    clear: Param<Quad>,
}

impl Logic for Stencil {
    #[hdl_gen]
    fn update(&mut self) {
        self.filled.next = self.clear.val();
        if self.shape.val().p0.any() {
            self.filled.next.p0 = self.ink.val();
        }
        if self.shape.val().p1.any() {
            self.filled.next.p1 = self.ink.val();
        }
        if self.shape.val().p2.any() {
            self.filled.next.p2 = self.ink.val();
        }
        if self.shape.val().p3.any() {
            self.filled.next.p3 = self.ink.val();
        }
    }
}
