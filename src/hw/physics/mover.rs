//! Moves a box along one axis, a pixel at a time, until it arrives or something solid stops it.
//!
//! Going by single pixels is what makes it end flush, and unable to tunnel at any distance.
//!
//! Latency: `done` comes two clocks a pixel after `start`, plus two, plus the tile checks.

use super::TileCollider;
use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Travel {
    Idle,
    Look,
    Decide,
    CheckTiles,
    Done,
}

/// Moves a box against the edges of a 640×480 screen and against a tile map.
#[derive(LogicBlock, Default)]
pub struct Mover {
    pub clock: Signal<In, Clock>,

    /// Takes `from` and `distance`. It is ignored during a move.
    pub start: Signal<In, Bit>,
    pub from: Signal<In, Bits<10>>,
    /// Whole pixels, in two's complement.
    pub distance: Signal<In, Bits<8>>,

    // The box. Hold it steady from the clock after `start` until `done`.
    pub vertical: Signal<In, Bit>,
    /// Its size along the move, from 1 to 64.
    pub length: Signal<In, Bits<7>>,
    /// Where it starts on the other axis, and its size there, from 1 to 64.
    pub across: Signal<In, Bits<10>>,
    pub breadth: Signal<In, Bits<7>>,

    /// High for a clock. The results then hold until the next `start`.
    pub done: Signal<Out, Bit>,
    pub position: Signal<Out, Bits<10>>,
    /// The part of `distance` not travelled.
    pub shortfall: Signal<Out, Bits<8>>,
    pub blocked: Signal<Out, Bit>,
    /// It was not an edge that blocked, but the cell that `map_column` and `map_row` name.
    pub blocked_by_tile: Signal<Out, Bit>,

    // The map answers in the clock after `map_read`.
    pub map_read: Signal<Out, Bit>,
    pub map_column: Signal<Out, Bits<7>>,
    pub map_row: Signal<Out, Bits<7>>,
    pub map_solid: Signal<In, Bit>,

    solid_edges: Param<Bit>,
    tiles: Vec<TileCollider>,
    state: DFF<Travel>,
    here: DFF<Bits<10>>,
    to_go: DFF<Bits<8>>,
    /// The row or column of pixels that the next step would enter.
    lead: DFF<Bits<10>>,
    backward: Signal<Local, Bit>,
    reach: Signal<Local, Bits<10>>,
    unit: Signal<Local, Bits<10>>,
    at_edge: Signal<Local, Bit>,
    crossing: Signal<Local, Bit>,
    check_done: Signal<Local, Bit>,
    check_blocks: Signal<Local, Bit>,
    step: Signal<Local, Bit>,
}

impl Mover {
    /// Without `solid_edges`, coordinates wrap at 1024. Without a `tile_size`, there is no map.
    ///
    /// # Panics
    ///
    /// If `tile_size` is not 8, 16 or 32.
    pub fn new(solid_edges: bool, tile_size: Option<usize>) -> Self {
        Self {
            solid_edges: Param::new(solid_edges),
            tiles: tile_size.map(TileCollider::new).into_iter().collect(),
            ..Self::default()
        }
    }

    /// The most clocks from `start` to `done`.
    pub(crate) fn worst_clocks(distance: usize, tile_size: Option<usize>, breadth: usize) -> usize {
        let checks = |size| distance.div_ceil(size) * TileCollider::worst_clocks(size, breadth);
        2 * distance + 2 + tile_size.map_or(0, checks)
    }
}

impl Logic for Mover {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, here, to_go, lead);

        self.backward.next = self.to_go.q.val().get_bit(7);
        if self.backward.val() {
            self.reach.next = 1023.into();
            self.unit.next = 1023.into();
            self.at_edge.next = self.solid_edges.val() && self.lead.q.val().all();
        } else {
            self.reach.next = bit_cast::<10, 7>(self.length.val());
            self.unit.next = 1.into();
            self.at_edge.next = self.solid_edges.val()
                && ((self.vertical.val() && self.lead.q.val() == 480)
                    || (!self.vertical.val() && self.lead.q.val() == 640));
        }

        self.crossing.next = false;
        self.check_done.next = true;
        self.check_blocks.next = false;
        self.map_read.next = false;
        self.map_column.next = 0.into();
        self.map_row.next = 0.into();
        for i in 0..self.tiles.len() {
            self.tiles[i].clock.next = self.clock.val();
            self.tiles[i].vertical.next = self.vertical.val();
            self.tiles[i].backward.next = self.backward.val();
            self.tiles[i].lead.next = self.lead.q.val();
            self.tiles[i].across.next = self.across.val();
            self.tiles[i].breadth.next = self.breadth.val();
            self.tiles[i].map_solid.next = self.map_solid.val();
            self.crossing.next = self.tiles[i].crossing.val();
            self.tiles[i].start.next =
                self.state.q.val() == Travel::Decide && !self.at_edge.val() && self.crossing.val();
            self.check_done.next = self.tiles[i].done.val();
            self.check_blocks.next = self.tiles[i].blocked.val();
            self.map_read.next = self.tiles[i].map_read.val();
            self.map_column.next = self.tiles[i].map_column.val();
            self.map_row.next = self.tiles[i].map_row.val();
        }

        self.step.next = false;
        match self.state.q.val() {
            Travel::Idle => {
                if self.start.val() {
                    self.here.d.next = self.from.val();
                    self.to_go.d.next = self.distance.val();
                    self.state.d.next = Travel::Look;
                }
            }
            Travel::Look => {
                self.lead.d.next = self.here.q.val() + self.reach.val();
                self.state.d.next = Travel::Done;
                if self.to_go.q.val().any() {
                    self.state.d.next = Travel::Decide;
                }
            }
            Travel::Decide => {
                if self.at_edge.val() {
                    self.state.d.next = Travel::Done;
                } else if self.crossing.val() {
                    self.state.d.next = Travel::CheckTiles;
                } else {
                    self.step.next = true;
                }
            }
            Travel::CheckTiles => {
                if self.check_done.val() && self.check_blocks.val() {
                    self.state.d.next = Travel::Done;
                } else {
                    self.step.next = self.check_done.val();
                }
            }
            _ => self.state.d.next = Travel::Idle,
        }
        if self.step.val() {
            self.here.d.next = self.here.q.val() + self.unit.val();
            self.to_go.d.next = self.to_go.q.val() - bit_cast::<8, 10>(self.unit.val());
            self.state.d.next = Travel::Look;
        }

        self.done.next = self.state.q.val() == Travel::Done;
        self.position.next = self.here.q.val();
        self.shortfall.next = self.to_go.q.val();
        self.blocked.next = self.to_go.q.val().any();
        self.blocked_by_tile.next = self.blocked.val() && !self.at_edge.val();
    }
}
