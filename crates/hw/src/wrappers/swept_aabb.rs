//! This block tests whether two moving boxes ever overlap, however fast and small they are. It is the engine's
//! own swept test as a stand-alone block. Coordinates wrap at 1024.
//!
//! Each box goes straight, at a steady speed, by its `dx` and `dy`. Boxes that only touch do not overlap.
//!
//! Latency: `done` comes three clocks after `start`, plus one for each pixel by which the boxes' distance
//! changes along X and along Y.

use crate::parts::*;

/// This block tests two boxes of up to 127 pixels a side, which each move by −64 to 63 pixels along an axis.
#[derive(LogicBlock, Default)]
pub struct SweptAabb {
    pub clock: Signal<In, Clock>,
    /// A pulse begins a test. It is ignored during one. Hold the boxes steady from then until the results are read.
    pub start: Signal<In, Bit>,

    // These give box A's corner before the move, its size, and its move in two's complement.
    pub ax: Signal<In, Bits<10>>,
    pub ay: Signal<In, Bits<10>>,
    pub aw: Signal<In, Bits<7>>,
    pub ah: Signal<In, Bits<7>>,
    pub adx: Signal<In, Bits<7>>,
    pub ady: Signal<In, Bits<7>>,

    // These give the same for box B.
    pub bx: Signal<In, Bits<10>>,
    pub by: Signal<In, Bits<10>>,
    pub bw: Signal<In, Bits<7>>,
    pub bh: Signal<In, Bits<7>>,
    pub bdx: Signal<In, Bits<7>>,
    pub bdy: Signal<In, Bits<7>>,

    /// This is high for one clock. The results are valid from the next clock until the next `start`.
    pub done: Signal<Out, Bit>,
    /// There is a moment at which the boxes overlap. A box of size 0 hits nothing.
    pub hit: Signal<Out, Bit>,
    /// They hit, and passed right through each other: on some axis they are apart before and after the move.
    pub crossed: Signal<Out, Bit>,

    test: SweptTest,
    have_sizes: Signal<Local, Bit>,
}

impl Logic for SweptAabb {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, test);
        self.test.start.next = self.start.val();
        self.test.ax.next.start = self.ax.val();
        self.test.ax.next.size = bit_cast::<8, SIZE_BITS>(self.aw.val());
        self.test.ax.next.travel = self.adx.val();
        self.test.ay.next.start = self.ay.val();
        self.test.ay.next.size = bit_cast::<8, SIZE_BITS>(self.ah.val());
        self.test.ay.next.travel = self.ady.val();
        self.test.bx.next.start = self.bx.val();
        self.test.bx.next.size = bit_cast::<8, SIZE_BITS>(self.bw.val());
        self.test.bx.next.travel = self.bdx.val();
        self.test.by.next.start = self.by.val();
        self.test.by.next.size = bit_cast::<8, SIZE_BITS>(self.bh.val());
        self.test.by.next.travel = self.bdy.val();

        self.have_sizes.next = (self.aw.val().any() && self.ah.val().any())
            && (self.bw.val().any() && self.bh.val().any());
        self.done.next = self.test.done.val();
        self.hit.next = self.have_sizes.val() && self.test.sweep.val().meets;
        self.crossed.next = self.have_sizes.val() && self.test.sweep.val().crosses;
    }
}
