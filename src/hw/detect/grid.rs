//! The broad phase: sprites binned by the cell that their corner is in.
//!
//! No sprite is larger than a cell, so two that overlap are in the same or neighbouring cells.
//! Each bin is a linked list. Cells a grid's side apart share a bin, which only adds candidates,
//! and makes the wrap at 1024 need no special case.
//!
//! Latency: a `search` takes [`Grid::SEARCH_CLOCKS`] and one more for each candidate. A `clear`
//! takes a clock a bin. Commands are allowed only while `busy` is low.

use crate::hw::parts::*;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Walk {
    Idle,
    Clear,
    ReadBin,
    First,
    Follow,
}

#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Link {
    pub sprite: SpriteIndex,
    pub valid: Bit,
}

#[derive(LogicBlock, Default)]
pub struct Grid {
    pub clock: Signal<In, Clock>,
    pub busy: Signal<Out, Bit>,
    pub clear: Signal<In, Bit>,

    /// Offers, on `candidate`, each sprite in the nine bins around (`x`, `y`), once.
    pub search: Signal<In, Bit>,
    pub x: Signal<In, Coordinate>,
    pub y: Signal<In, Coordinate>,
    pub candidate: Signal<Out, Link>,

    /// Adds `sprite` where the last search was centred. `busy` must have been low for a clock.
    pub insert: Signal<In, Bit>,
    pub sprite: Signal<In, SpriteIndex>,

    cell_bits: Param<Bits<3>>,
    side_bits: Param<Bits<3>>,
    side_mask: Param<Coordinate>,
    heads: Ram<Link, 10>,
    tails: Ram<Link, 10>,
    state: DFF<Walk>,
    home_column: DFF<Coordinate>,
    home_row: DFF<Coordinate>,
    /// Which neighbour, from −1 to 1 in two's complement. Both rest at 0.
    across: DFF<Bits<2>>,
    down: DFF<Bits<2>>,
    column: Signal<Local, Coordinate>,
    row: Signal<Local, Coordinate>,
    bin: Signal<Local, Bits<10>>,
    link: Signal<Local, Link>,
    walking: Signal<Local, Bit>,
}

impl Grid {
    pub const SEARCH_CLOCKS: usize = 18;

    pub fn new(grid: GridConfig, sprites: usize) -> Self {
        let link_bits = Link {
            sprite: index_mask(sprites).val(),
            valid: true,
        };
        Self {
            cell_bits: Param::of(grid.cell_size.ilog2() as usize),
            side_bits: Param::of(grid.side.ilog2() as usize),
            side_mask: Param::of(grid.side - 1),
            heads: Ram::zeroed(grid.side * grid.side, link_bits),
            tails: Ram::zeroed(sprites, link_bits),
            ..Self::default()
        }
    }
}

impl Logic for Grid {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, home_column, home_row, across, down);
        clock!(self, clock, heads, tails);

        self.column.next = self.home_column.q.val() + self.across.q.val().get_bit(0);
        if self.across.q.val().get_bit(1) {
            self.column.next = self.home_column.q.val() - 1;
        }
        self.row.next = self.home_row.q.val() + self.down.q.val().get_bit(0);
        if self.down.q.val().get_bit(1) {
            self.row.next = self.home_row.q.val() - 1;
        }
        self.bin.next = ((self.row.val() & self.side_mask.val()) << self.side_bits.val())
            | (self.column.val() & self.side_mask.val());

        self.link.next = self.tails.read_data.val();
        if self.state.q.val() == Walk::First {
            self.link.next = self.heads.read_data.val();
        }
        self.walking.next = self.state.q.val() == Walk::First || self.state.q.val() == Walk::Follow;
        self.candidate.next.sprite = self.link.val().sprite;
        self.candidate.next.valid = self.walking.val() && self.link.val().valid;
        self.busy.next = self.state.q.val() != Walk::Idle;

        self.heads.read.next = true;
        self.heads.read_address.next = self.bin.val();
        self.heads.write.next = self.insert.val() || self.state.q.val() == Walk::Clear;
        self.heads.write_address.next = self.bin.val();
        self.heads.write_data.next.sprite = self.sprite.val();
        self.heads.write_data.next.valid = self.insert.val();
        self.tails.read.next = true;
        self.tails.read_address.next = self.link.val().sprite;
        self.tails.write.next = self.insert.val();
        self.tails.write_address.next = self.sprite.val();
        self.tails.write_data.next = self.heads.read_data.val();

        match self.state.q.val() {
            Walk::Idle => {
                if self.clear.val() {
                    self.home_column.d.next = 0.into();
                    self.home_row.d.next = 0.into();
                    self.state.d.next = Walk::Clear;
                } else if self.search.val() {
                    self.home_column.d.next =
                        (self.x.val() >> self.cell_bits.val()) & self.side_mask.val();
                    self.home_row.d.next =
                        (self.y.val() >> self.cell_bits.val()) & self.side_mask.val();
                    self.across.d.next = 3.into();
                    self.down.d.next = 3.into();
                    self.state.d.next = Walk::ReadBin;
                }
            }
            Walk::Clear => {
                self.home_column.d.next = (self.home_column.q.val() + 1) & self.side_mask.val();
                if self.home_column.q.val() == self.side_mask.val() {
                    self.home_row.d.next = (self.home_row.q.val() + 1) & self.side_mask.val();
                    if self.home_row.q.val() == self.side_mask.val() {
                        self.state.d.next = Walk::Idle;
                    }
                }
            }
            Walk::ReadBin => self.state.d.next = Walk::First,
            _ => {
                if self.link.val().valid {
                    self.state.d.next = Walk::Follow;
                } else if self.across.q.val() != 1 {
                    self.across.d.next = self.across.q.val() + 1;
                    self.state.d.next = Walk::ReadBin;
                } else if self.down.q.val() != 1 {
                    self.across.d.next = 3.into();
                    self.down.d.next = self.down.q.val() + 1;
                    self.state.d.next = Walk::ReadBin;
                } else {
                    self.across.d.next = 0.into();
                    self.down.d.next = 0.into();
                    self.state.d.next = Walk::Idle;
                }
            }
        }
    }
}
