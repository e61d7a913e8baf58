//! The route finder works out how far each cell near a chaser's quarry is from it. This is Lee's maze router: a
//! breadth-first flood of a square *window* of the map, which is centred on the quarry.
//!
//! A cell is open if the chaser's footprint, with its top left corner there, covers no wall and is inside the
//! world. The flood starts from each open cell whose footprint covers the quarry. Neighbours differ in distance
//! by one at most, so a cell's *label* need only be its distance modulo 3, plus 1. A label of 0 means no way.
//!
//! Latency: `busy` is high from the clock after `start`, for at most `timing::route` clocks. Hold `footprint` and
//! `last_cell` steady meanwhile. At other times `label` follows `asked` by one clock.

use crate::parts::*;
use crate::step::collider::MapQuery;
use cartridge::{ROUTE_REACH, ROUTE_WINDOW};

/// The queue holds only the front of the flood. This is room for nearly half of the whole window.
const QUEUE_DEPTH: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    ReadLabel,
    CheckLabel,
    ReadCell,
    CheckCell,
    Advance,
    AwaitQueue,
    ReadQueue,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct CellAddress {
    pub column: CellIndex,
    pub row: CellIndex,
}

/// This counts cells to the right and downwards, from the corner of a footprint.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Footprint {
    pub across: Bits<4>,
    pub down: Bits<4>,
}

/// This is a cell of the window, and its label.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Visit {
    x: Bits<6>,
    y: Bits<6>,
    label: Bits<2>,
}

#[derive(LogicBlock, Default)]
pub struct RouteFinder {
    pub clock: Signal<In, Clock>,
    /// A pulse samples `quarry`, and begins a flood.
    pub start: Signal<In, Bit>,
    pub busy: Signal<Out, Bit>,
    pub quarry: Signal<In, CellAddress>,
    /// These are the last cells of the chaser's footprint and of the world.
    pub footprint: Signal<In, Footprint>,
    pub last_cell: Signal<In, CellAddress>,
    /// The map must drive `solid` in the clock after `query`.
    pub query: Signal<Out, MapQuery>,
    pub solid: Signal<In, Bit>,
    pub asked: Signal<In, CellAddress>,
    pub label: Signal<Out, Bits<2>>,

    centre: Param<Bits<6>>,
    last: Param<Bits<6>>,
    corner: Param<Footprint>,
    rows_to_cells: ConstantMultiplier<11>,
    labels: Ram<Bits<2>, 11>,
    queue: Fifo<Visit, 10>,

    state: DFF<State>,
    /// This is the map's cell at the window's top left corner.
    origin: DFF<CellAddress>,
    /// The first pass goes over the whole window. It clears the labels, and finds where the flood starts.
    is_clearing: DFF<Bit>,
    visit: DFF<Visit>,
    /// This counts the neighbours of the queue's oldest cell: up, left, down and right.
    neighbour: DFF<Bits<2>>,
    covered: DFF<Footprint>,
    was_in_window: DFF<Bit>,
    was_in_world: DFF<Bit>,

    x: Signal<Local, CellIndex>,
    y: Signal<Local, CellIndex>,
    address: Signal<Local, Bits<11>>,
    covered_x: Signal<Local, Bits<6>>,
    covered_y: Signal<Local, Bits<6>>,
    covers_quarry: Signal<Local, Bit>,
    is_open_so_far: Signal<Local, Bit>,
    is_reached: Signal<Local, Bit>,
}

impl RouteFinder {
    pub fn new() -> Self {
        Self {
            centre: Param::of(ROUTE_REACH),
            last: Param::of(ROUTE_WINDOW - 1),
            rows_to_cells: ConstantMultiplier::new(ROUTE_WINDOW),
            labels: Ram::zeroed(ROUTE_WINDOW.pow(2).next_power_of_two(), 3.into())
                .labelled(label::ROUTES),
            queue: Fifo::new(QUEUE_DEPTH, Visit::unpack(u128::MAX), label::ROUTES),
            ..Self::default()
        }
    }
}

impl Logic for RouteFinder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            state,
            origin,
            is_clearing,
            visit,
            neighbour,
            covered
        );
        dff_setup!(self, clock, was_in_window, was_in_world);
        clock!(self, clock, labels, queue);
        self.busy.next = self.state.q.val() != State::Idle;

        // A cell before the window or the world wraps to a large number, so one comparison finds both ends.
        if self.busy.val() {
            self.x.next = bit_cast::<CELL_BITS, 6>(self.visit.q.val().x);
            self.y.next = bit_cast::<CELL_BITS, 6>(self.visit.q.val().y);
        } else {
            self.x.next = self.asked.val().column - self.origin.q.val().column;
            self.y.next = self.asked.val().row - self.origin.q.val().row;
        }
        self.was_in_window.d.next = self.x.val() <= bit_cast::<CELL_BITS, 6>(self.last.val())
            && self.y.val() <= bit_cast::<CELL_BITS, 6>(self.last.val());
        self.rows_to_cells.value.next = bit_cast::<11, 6>(self.y.val().get_bits::<6>(0));
        self.address.next =
            self.rows_to_cells.product.val() + bit_cast::<11, 6>(self.x.val().get_bits::<6>(0));
        self.label.next = 0.into();
        if self.was_in_window.q.val() {
            self.label.next = self.labels.read_data.val();
        }

        self.query.next.read = self.state.q.val() == State::ReadCell;
        self.covered_x.next = self.visit.q.val().x + bit_cast::<6, 4>(self.covered.q.val().across);
        self.covered_y.next = self.visit.q.val().y + bit_cast::<6, 4>(self.covered.q.val().down);
        self.query.next.column =
            self.origin.q.val().column + bit_cast::<CELL_BITS, 6>(self.covered_x.val());
        self.query.next.row =
            self.origin.q.val().row + bit_cast::<CELL_BITS, 6>(self.covered_y.val());
        self.was_in_world.d.next = self.query.val().column <= self.last_cell.val().column
            && self.query.val().row <= self.last_cell.val().row;
        self.is_open_so_far.next = self.was_in_world.q.val() && !self.solid.val();
        self.is_reached.next = self.state.q.val() == State::CheckCell
            && self.is_open_so_far.val()
            && self.covered.q.val().across == self.footprint.val().across
            && self.covered.q.val().down == self.footprint.val().down;
        self.covers_quarry.next = (self.centre.val() - self.visit.q.val().x)
            <= bit_cast::<6, 4>(self.footprint.val().across)
            && (self.centre.val() - self.visit.q.val().y)
                <= bit_cast::<6, 4>(self.footprint.val().down);

        self.labels.read.next = true;
        self.labels.read_address.next = self.address.val();
        self.labels.write_address.next = self.address.val();
        self.labels.write.next = self.is_reached.val()
            || (self.is_clearing.q.val() && self.state.q.val() == State::CheckLabel);
        self.labels.write_data.next = 0.into();
        if self.state.q.val() == State::CheckCell {
            self.labels.write_data.next = self.visit.q.val().label;
        }
        self.queue.clear.next = false;
        self.queue.add.next = self.is_reached.val() && !self.queue.is_full.val();
        self.queue.newest.next = self.visit.q.val();
        self.queue.take.next = false;

        match self.state.q.val() {
            State::Idle => {
                if self.start.val() {
                    self.origin.d.next.column =
                        self.quarry.val().column - bit_cast::<CELL_BITS, 6>(self.centre.val());
                    self.origin.d.next.row =
                        self.quarry.val().row - bit_cast::<CELL_BITS, 6>(self.centre.val());
                    self.visit.d.next.x = 0.into();
                    self.visit.d.next.y = 0.into();
                    self.visit.d.next.label = 1.into();
                    self.is_clearing.d.next = true;
                    self.state.d.next = State::ReadLabel;
                }
            }
            State::ReadLabel => self.state.d.next = State::CheckLabel,
            State::CheckLabel => {
                self.covered.d.next = self.corner.val();
                self.state.d.next = State::Advance;
                if (self.is_clearing.q.val() && self.covers_quarry.val())
                    || (!self.is_clearing.q.val()
                        && self.was_in_window.q.val()
                        && !self.label.val().any())
                {
                    self.state.d.next = State::ReadCell;
                }
            }
            State::ReadCell => self.state.d.next = State::CheckCell,
            State::CheckCell => {
                self.covered.d.next.across = self.covered.q.val().across + 1;
                if self.covered.q.val().across == self.footprint.val().across {
                    self.covered.d.next.across = 0.into();
                    self.covered.d.next.down = self.covered.q.val().down + 1;
                }
                self.state.d.next = State::ReadCell;
                if self.is_reached.val() || !self.is_open_so_far.val() {
                    self.state.d.next = State::Advance;
                }
            }
            State::Advance => {
                self.state.d.next = State::ReadLabel;
                if self.is_clearing.q.val() && self.visit.q.val().x != self.last.val() {
                    self.visit.d.next.x = self.visit.q.val().x + 1;
                } else if self.is_clearing.q.val() && self.visit.q.val().y != self.last.val() {
                    self.visit.d.next.x = 0.into();
                    self.visit.d.next.y = self.visit.q.val().y + 1;
                } else if self.is_clearing.q.val() || self.neighbour.q.val().all() {
                    self.state.d.next = State::AwaitQueue;
                } else {
                    // Each neighbour lies diagonally next to the one before.
                    self.neighbour.d.next = self.neighbour.q.val() + 1;
                    self.visit.d.next.x = self.visit.q.val().x + 1;
                    self.visit.d.next.y = self.visit.q.val().y + 1;
                    if !self.neighbour.q.val().any() {
                        self.visit.d.next.x = self.visit.q.val().x - 1;
                    } else if self.neighbour.q.val().get_bit(1) {
                        self.visit.d.next.y = self.visit.q.val().y - 1;
                    }
                }
            }
            State::AwaitQueue => {
                self.is_clearing.d.next = false;
                self.state.d.next = State::ReadQueue;
                if self.queue.is_empty.val() {
                    self.state.d.next = State::Idle;
                }
            }
            _ => {
                self.queue.take.next = true;
                self.neighbour.d.next = 0.into();
                self.visit.d.next.x = self.queue.oldest.val().x;
                self.visit.d.next.y = self.queue.oldest.val().y - 1;
                self.visit.d.next.label = self.queue.oldest.val().label + 1;
                if self.queue.oldest.val().label == 3 {
                    self.visit.d.next.label = 1.into();
                }
                self.state.d.next = State::ReadLabel;
            }
        }
    }
}
