//! This spatial hash lets the broad phase test a sprite against its neighbours only.
//!
//! Each sprite is binned by the cell that holds its top left corner. No sprite is larger than a cell, so two
//! sprites that overlap are in the same or neighbouring cells. Cells that are a whole grid apart share a bin.
//! That only adds candidates, and means that the world's wrap needs no special case.
//!
//! Each bin is a linked list: `heads` holds the first sprite of each bin, and `tails` holds the sprite that
//! follows each sprite. The next bin's head is read while the current list is walked, so an empty bin takes
//! one clock.
//!
//! Latency: a `search` takes `timing::GRID_SEARCH` clocks, plus one per candidate. A `clear` takes one clock
//! per bin. Commands are allowed only while `busy` is low.

use super::neighbourhood::{BIN_BITS, Neighbourhood};
use crate::parts::*;
use cartridge::GridConfig;

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Walk {
    Idle,
    Clear,
    ReadBin,
    First,
    Follow,
}

/// A link is a sprite index that may be null. In a list, a link that is not `valid` marks the end.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Link {
    pub sprite: SpriteIndex,
    pub valid: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Grid {
    pub clock: Signal<In, Clock>,
    pub busy: Signal<Out, Bit>,
    pub clear: Signal<In, Bit>,

    /// A pulse lists each sprite in the nine bins around (`x`, `y`) once, on `candidate`.
    pub search: Signal<In, Bit>,
    pub x: Signal<In, Coordinate>,
    pub y: Signal<In, Coordinate>,
    pub candidate: Signal<Out, Link>,

    /// A pulse adds `sprite` to the centre bin of the last search. `busy` must have been low for a clock.
    pub insert: Signal<In, Bit>,
    pub sprite: Signal<In, SpriteIndex>,

    heads: Ram<Link, BIN_BITS>,
    tails: Ram<Link, INDEX_BITS>,
    around: Neighbourhood,
    state: DFF<Walk>,
    /// The list that is being walked is the ninth. `around` is a bin ahead, so it is already back at home.
    in_last_bin: DFF<Bit>,
    link: Signal<Local, Link>,
    walking: Signal<Local, Bit>,
    enters_bin: Signal<Local, Bit>,
}

impl Grid {
    pub fn new(grid: GridConfig, sprites: usize) -> Self {
        let link_bits = Link {
            sprite: index_mask(sprites).val(),
            valid: true,
        };
        Self {
            around: Neighbourhood::new(grid),
            heads: Ram::zeroed(grid.side * grid.side, link_bits).labelled(label::DETECTOR),
            tails: Ram::zeroed(sprites, link_bits)
                .labelled(label::DETECTOR)
                .banked(grid.in_spram),
            ..Self::default()
        }
    }
}

impl Logic for Grid {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, in_last_bin);
        clock!(self, clock, heads, tails, around);

        self.link.next = self.tails.read_data.val();
        if self.state.q.val() == Walk::First {
            self.link.next = self.heads.read_data.val();
        }
        self.walking.next = self.state.q.val() == Walk::First || self.state.q.val() == Walk::Follow;
        self.candidate.next.sprite = self.link.val().sprite;
        self.candidate.next.valid = self.walking.val() && self.link.val().valid;
        self.busy.next = self.state.q.val() != Walk::Idle;

        self.heads.read.next = true;
        self.heads.read_address.next = self.around.bin.val();
        self.heads.write.next = self.insert.val() || self.state.q.val() == Walk::Clear;
        self.heads.write_address.next = self.around.bin.val();
        self.heads.write_data.next.sprite = self.sprite.val();
        self.heads.write_data.next.valid = self.insert.val();
        self.tails.read.next = true;
        self.tails.read_address.next = self.link.val().sprite;
        self.tails.write.next = self.insert.val();
        self.tails.write_address.next = self.sprite.val();
        // An inserted sprite becomes the head of its bin, and points to the previous head.
        self.tails.write_data.next = self.heads.read_data.val();

        self.around.x.next = self.x.val();
        self.around.y.next = self.y.val();
        self.around.rewind.next = self.clear.val();
        self.around.centre.next = self.search.val();
        self.around.next_home.next = self.state.q.val() == Walk::Clear;
        self.enters_bin.next = self.state.q.val() == Walk::ReadBin
            || (self.walking.val() && !self.link.val().valid && !self.in_last_bin.q.val());
        self.around.next_neighbour.next = self.enters_bin.val();
        if self.enters_bin.val() {
            self.in_last_bin.d.next = self.around.last_neighbour.val();
        }
        match self.state.q.val() {
            Walk::Idle => {
                if self.clear.val() {
                    self.state.d.next = Walk::Clear;
                } else if self.search.val() {
                    self.state.d.next = Walk::ReadBin;
                }
            }
            Walk::Clear => {
                if self.around.last_home.val() {
                    self.state.d.next = Walk::Idle;
                }
            }
            Walk::ReadBin => self.state.d.next = Walk::First,
            _ => {
                if self.link.val().valid {
                    self.state.d.next = Walk::Follow;
                } else if self.in_last_bin.q.val() {
                    self.state.d.next = Walk::Idle;
                } else {
                    self.state.d.next = Walk::First;
                }
            }
        }
    }
}
