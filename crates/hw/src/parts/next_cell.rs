//! This block gives the number of the next cell of the map along one axis. The first follows the last, since
//! coordinates wrap.
//!
//! Latency: combinational.

use super::*;

#[derive(LogicBlock, Default)]
pub struct NextCell {
    pub number: Signal<In, CellIndex>,
    pub successor: Signal<Out, CellIndex>,

    mask: Param<CellIndex>,
    /// The number of cells is no power of two, so the mask alone does not wrap it.
    wraps_early: Param<Bit>,
    last: Param<CellIndex>,
}

impl NextCell {
    pub fn new(tile_size: usize, wrap_size: usize) -> Self {
        let cells = wrap_size.div_ceil(tile_size);
        Self {
            mask: index_mask(cells),
            wraps_early: Param::new(!cells.is_power_of_two()),
            last: Param::of(cells - 1),
            ..Self::default()
        }
    }
}

impl Logic for NextCell {
    #[hdl_gen]
    fn update(&mut self) {
        if self.wraps_early.val() && self.number.val() == self.last.val() {
            self.successor.next = 0.into();
        } else {
            self.successor.next = (self.number.val() + 1) & self.mask.val();
        }
    }
}
