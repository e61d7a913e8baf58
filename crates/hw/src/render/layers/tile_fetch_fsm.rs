//! This FSM sequences the tile AGU's memory reads for one scanline. It repeats these states for each plane:
//!
//! ```text
//! Setup, Pointer, Seek, MapEntry, (wait), then for each cell in view: MapEntry, Pixels, Pixels …
//! ```
//!
//! `MapEntry` reads a cell's map entry one cell ahead of its pixels, so the FSM waits a tick for the first
//! entry.
//!
//! Latency: the first phase comes a tick after `start`.

use crate::parts::*;
use cartridge::cells_in_view;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    Setup,
    Pointer,
    Seek,
    MapEntry,
    Pixels,
}

/// These flags say what the AGU does in this tick. At most one is set.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct FetchPhase {
    /// `pointer` reads the pointer to the line's row of cells. In the next tick, `seek` loads the cursor from
    /// it.
    pub pointer: Bit,
    pub seek: Bit,
    /// The AGU reads the next cell, and starts on the tile of the cell that it read before.
    pub map_entry: Bit,
    pub pixels: Bit,
}

#[derive(LogicBlock, Default)]
pub struct TileFetchFsm {
    pub clock: Signal<In, Clock>,
    /// This is the clock enable. Only `start` acts without it.
    pub tick: Signal<In, Bit>,
    pub start: Signal<In, Bit>,
    /// This numbers the current plane from the back. `is_covered` must say whether another plane follows it.
    pub pass: Signal<Out, Bits<3>>,
    pub is_covered: Signal<In, Bit>,
    pub phase: Signal<Out, FetchPhase>,
    /// In the `pixels` phase, this selects a group of four pixels in the tile's row.
    pub quad: Signal<Out, Bits<4>>,

    last_quad: Param<Bits<4>>,
    quad_mask: Param<Bits<4>>,
    cells_in_view: Param<Bits<7>>,
    cell_mask: Param<Bits<7>>,
    pass_mask: Param<Bits<3>>,
    state: DFF<State>,
    passes_done: DFF<Bits<3>>,
    /// This is 0 until the first cell's map entry has been read.
    cell_number: DFF<Bits<7>>,
    quads_done: DFF<Bits<4>>,
}

impl TileFetchFsm {
    pub fn new(width: usize, cell_size: usize, planes: usize) -> Self {
        let (cells, quads) = (cells_in_view(width, cell_size), cell_size.div_ceil(4));
        Self {
            last_quad: Param::of(quads - 1),
            quad_mask: index_mask(quads),
            cells_in_view: Param::of(cells),
            cell_mask: index_mask(cells + 1),
            pass_mask: index_mask(planes),
            ..Self::default()
        }
    }
}

impl Logic for TileFetchFsm {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, passes_done, cell_number, quads_done);
        self.pass.next = self.passes_done.q.val();
        self.quad.next = self.quads_done.q.val();
        self.phase.next.pointer = self.state.q.val() == State::Pointer;
        self.phase.next.seek = self.state.q.val() == State::Seek;
        self.phase.next.map_entry = self.state.q.val() == State::MapEntry;
        self.phase.next.pixels =
            self.state.q.val() == State::Pixels && self.cell_number.q.val().any();

        if self.start.val() {
            self.passes_done.d.next = 0.into();
            self.state.d.next = State::Setup;
        } else if self.tick.val() {
            self.quads_done.d.next = 0.into();
            match self.state.q.val() {
                State::Setup => self.state.d.next = State::Pointer,
                State::Pointer => self.state.d.next = State::Seek,
                State::Seek => {
                    self.cell_number.d.next = 0.into();
                    self.state.d.next = State::MapEntry;
                }
                State::MapEntry => self.state.d.next = State::Pixels,
                State::Pixels => {
                    if self.phase.val().pixels && self.quad.val() != self.last_quad.val() {
                        self.quads_done.d.next = (self.quad.val() + 1) & self.quad_mask.val();
                    } else if self.cell_number.q.val() != self.cells_in_view.val() {
                        self.cell_number.d.next =
                            (self.cell_number.q.val() + 1) & self.cell_mask.val();
                        self.state.d.next = State::MapEntry;
                    } else if self.is_covered.val() {
                        self.passes_done.d.next = (self.pass.val() + 1) & self.pass_mask.val();
                        self.state.d.next = State::Setup;
                    } else {
                        self.state.d.next = State::Idle;
                    }
                }
                _ => self.state.d.next = State::Idle,
            }
        }
    }
}
