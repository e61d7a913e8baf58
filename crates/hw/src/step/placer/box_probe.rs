//! This block of the placer tests whether a box is clear of the map's walls and of the solid sprites.
//!
//! It reads every cell under the box, and then X and Y of every slot that can hold an obstacle. If the box is
//! `sliding`, it has just taken one step. Then only a sprite that this step entered counts, and a ledge or the
//! walled side of a slope counts if the step came in through it.
//!
//! Latency: `done` comes two clocks per cell and per slot after `start`, plus one. The results are valid from
//! the next clock on. Hold the inputs steady meanwhile.

use super::request::Heading;
use crate::parts::*;
use crate::step::collider::MapQuery;
use crate::world::Slot;
use cartridge::{Placing, WorldBounds};

#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum State {
    Idle,
    ReadCell,
    CheckCell,
    ReadX,
    ReadY,
    Done,
}

/// These are the properties of the sprite that is being placed.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Subject {
    pub width: Size,
    pub height: Size,
    pub group: Group,
    pub passes_walls: Bit,
    pub passes_left_and_right: Bit,
    pub passes_top_and_bottom: Bit,
}

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct BoxProbe {
    pub clock: Signal<In, Clock>,
    pub start: Signal<In, Bit>,
    pub done: Signal<Out, Bit>,
    pub x: Signal<In, Coordinate>,
    pub y: Signal<In, Coordinate>,
    pub subject: Signal<In, Subject>,
    pub heading: Signal<In, Heading>,
    pub quadrant: Signal<In, Heading>,
    pub sliding: Signal<In, Bit>,
    /// If this is low, only the map is read.
    pub sees_sprites: Signal<In, Bit>,
    pub edge_change: Signal<In, Corner>,

    pub by_tile: Signal<Out, Bit>,
    pub by_sprite: Signal<Out, Bit>,
    pub by_edge: Signal<Out, Bit>,
    /// The two sides of the box that face away from `quadrant` lie on the map's grid lines. It is valid in the
    /// clock after a step round a diamond.
    pub is_flush: Signal<Out, Bit>,

    // The map and the world each answer a clock after they are addressed.
    pub query: Signal<Out, MapQuery>,
    pub tile_attrs: Signal<In, TileAttributes>,
    pub reads_world: Signal<Out, Bit>,
    pub slot: Signal<Out, Slot>,
    pub pixel: Signal<In, Coordinate>,
    pub attrs: Signal<In, Attributes>,

    coordinate_mask: Param<Coordinate>,
    has_tiles: Param<Bit>,
    is_uneven: Param<Bit>,
    last_inset: Param<Inset>,
    left_grid: TileGrid,
    top_grid: TileGrid,
    right_grid: TileGrid,
    bottom_grid: TileGrid,
    back_x_grid: TileGrid,
    back_y_grid: TileGrid,
    next_column: NextCell,
    next_row: NextCell,
    solid_edges: Param<Bit>,
    right_edge: Param<Coordinate>,
    bottom_edge: Param<Coordinate>,
    has_obstacles: Param<Bit>,
    first_slot: Param<SpriteIndex>,
    last_slot: Param<SpriteIndex>,
    slot_mask: Param<SpriteIndex>,
    wall_groups: Param<GroupSet>,
    ledge_groups: Param<GroupSet>,
    obstacles: Lookup<GroupSet, GROUP_BITS>,
    interval: IntervalOverlap<COORDINATE_BITS>,

    state: DFF<State>,
    column: DFF<CellIndex>,
    row: DFF<CellIndex>,
    /// These are the box's last column and row of pixels, before they wrap.
    right: DFF<Bits<16>>,
    bottom: DFF<Bits<16>>,
    cursor: DFF<SpriteIndex>,
    returning_x: DFF<Bit>,
    returning_y: DFF<Bit>,
    meets_along_x: DFF<Bit>,
    hit_tile: DFF<Bit>,
    hit_sprite: DFF<Bit>,
    is_outside: DFF<Bit>,

    last_x: Signal<Local, Bits<16>>,
    last_y: Signal<Local, Bits<16>>,
    /// These are the offsets from the box's corner to the sides that face away from `quadrant`.
    back_x: Signal<Local, Coordinate>,
    back_y: Signal<Local, Coordinate>,
    limit_x: Signal<Local, Coordinate>,
    limit_y: Signal<Local, Coordinate>,
    row_ends: Signal<Local, Bit>,
    is_last_row: Signal<Local, Bit>,
    /// The last step has crossed a side of the cell that is a wall from that direction alone.
    meets_side: Signal<Local, Bit>,
    after_cells: Signal<Local, State>,
    /// These are the last pixels of the obstacle and of the box, along the axis that the world returns.
    its_last: Signal<Local, Coordinate>,
    own_last: Signal<Local, Coordinate>,
    forward: Signal<Local, Bit>,
    backward: Signal<Local, Bit>,
    meets: Signal<Local, Bit>,
    counts: Signal<Local, Bit>,
}

impl BoxProbe {
    pub fn new(placing: &Placing, bounds: WorldBounds) -> Self {
        let tile_size = placing.tile_size.unwrap_or(8);
        let grid = || TileGrid::new(tile_size, bounds.size);
        let [right, bottom] = bounds.edges.unwrap_or_default();
        Self {
            coordinate_mask: index_mask(bounds.size),
            has_tiles: Param::new(placing.tile_size.is_some()),
            is_uneven: Param::new(!tile_size.is_power_of_two()),
            last_inset: Param::of(tile_size - 1),
            left_grid: grid(),
            top_grid: grid(),
            right_grid: grid(),
            bottom_grid: grid(),
            back_x_grid: grid(),
            back_y_grid: grid(),
            next_column: NextCell::new(tile_size, bounds.size),
            next_row: NextCell::new(tile_size, bounds.size),
            solid_edges: Param::new(bounds.edges.is_some()),
            right_edge: Param::of(right),
            bottom_edge: Param::of(bottom),
            has_obstacles: Param::new(!placing.slots.is_empty()),
            first_slot: Param::of(placing.slots.start),
            last_slot: Param::of(placing.slots.end.saturating_sub(1)),
            slot_mask: index_mask(placing.slots.end.max(1)),
            wall_groups: Param::new(placing.walls),
            ledge_groups: Param::new(placing.ledges),
            obstacles: Lookup::listing(placing.obstacles.iter().copied()),
            interval: IntervalOverlap::wrapping_at(bounds.size, SIZE_BITS),
            ..Self::default()
        }
    }
}

impl Logic for BoxProbe {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            state,
            column,
            row,
            right,
            bottom,
            cursor,
            returning_x
        );
        dff_setup!(
            self,
            clock,
            returning_y,
            meets_along_x,
            hit_tile,
            hit_sprite,
            is_outside
        );
        self.last_x.next = bit_cast::<16, COORDINATE_BITS>(self.x.val())
            + bit_cast::<16, SIZE_BITS>(self.subject.val().width)
            - 1;
        self.last_y.next = bit_cast::<16, COORDINATE_BITS>(self.y.val())
            + bit_cast::<16, SIZE_BITS>(self.subject.val().height)
            - 1;

        clock!(self, clock, back_x_grid, back_y_grid);
        self.back_x.next = 0.into();
        if self.quadrant.val().left {
            self.back_x.next = bit_cast::<COORDINATE_BITS, SIZE_BITS>(self.subject.val().width);
        }
        self.back_y.next = 0.into();
        if self.quadrant.val().up {
            self.back_y.next = bit_cast::<COORDINATE_BITS, SIZE_BITS>(self.subject.val().height);
        }
        // An uneven grid answers a clock late, so it is asked about the diamond's next position.
        if self.is_uneven.val() && self.quadrant.val().up {
            self.back_x.next = self.back_x.val() + 1;
        } else if self.is_uneven.val() {
            self.back_x.next = self.back_x.val() - 1;
        }
        if self.is_uneven.val() && self.quadrant.val().right {
            self.back_y.next = self.back_y.val() + 1;
        } else if self.is_uneven.val() {
            self.back_y.next = self.back_y.val() - 1;
        }
        self.back_x_grid.pixel.next = self.x.val() + self.back_x.val();
        self.back_y_grid.pixel.next = self.y.val() + self.back_y.val();
        self.is_flush.next = self.has_tiles.val()
            && !(self.back_x_grid.settled_inset.val() | self.back_y_grid.settled_inset.val()).any();

        // A position before the origin has wrapped to a large one, so one comparison finds both edges.
        self.limit_x.next = self.right_edge.val() ^ self.edge_change.val().x;
        self.limit_y.next = self.bottom_edge.val() ^ self.edge_change.val().y;
        self.is_outside.d.next = self.solid_edges.val()
            && ((!self.subject.val().passes_left_and_right
                && self.right.q.val() >= bit_cast::<16, COORDINATE_BITS>(self.limit_x.val()))
                || (!self.subject.val().passes_top_and_bottom
                    && self.bottom.q.val() >= bit_cast::<16, COORDINATE_BITS>(self.limit_y.val())));

        clock!(self, clock, left_grid, top_grid, right_grid, bottom_grid);
        self.left_grid.pixel.next = self.x.val();
        self.top_grid.pixel.next = self.y.val();
        self.right_grid.pixel.next = self.right.q.val().get_bits::<COORDINATE_BITS>(0);
        self.bottom_grid.pixel.next = self.bottom.q.val().get_bits::<COORDINATE_BITS>(0);
        self.next_column.number.next = self.column.q.val();
        self.next_row.number.next = self.row.q.val();
        self.row_ends.next = self.column.q.val() == self.right_grid.settled_number.val();
        self.is_last_row.next = self.row.q.val() == self.bottom_grid.settled_number.val();
        self.meets_side.next = ((self.tile_attrs.val().ledge && self.heading.val().down)
            && self.is_last_row.val()
            && !self.bottom_grid.settled_inset.val().any())
            || ((self.tile_attrs.val().left_wall && self.heading.val().right)
                && self.row_ends.val()
                && !self.right_grid.settled_inset.val().any())
            || ((self.tile_attrs.val().right_wall && self.heading.val().left)
                && self.column.q.val() == self.left_grid.settled_number.val()
                && self.left_grid.settled_inset.val() == self.last_inset.val())
            || ((self.tile_attrs.val().bottom_wall && self.heading.val().up)
                && self.row.q.val() == self.top_grid.settled_number.val()
                && self.top_grid.settled_inset.val() == self.last_inset.val());
        self.after_cells.next = State::Done;
        if self.has_obstacles.val() && self.sees_sprites.val() {
            self.after_cells.next = State::ReadX;
        }
        match self.state.q.val() {
            State::Idle => {
                if self.start.val() {
                    self.right.d.next = self.last_x.val();
                    self.bottom.d.next = self.last_y.val();
                    self.column.d.next = self.left_grid.number.val();
                    self.row.d.next = self.top_grid.number.val();
                    self.cursor.d.next = self.first_slot.val();
                    self.hit_tile.d.next = false;
                    self.hit_sprite.d.next = false;
                    self.state.d.next = self.after_cells.val();
                    if self.has_tiles.val() {
                        self.state.d.next = State::ReadCell;
                    }
                }
            }
            State::ReadCell => self.state.d.next = State::CheckCell,
            State::CheckCell => {
                if self.tile_attrs.val().solid || (self.sliding.val() && self.meets_side.val()) {
                    self.hit_tile.d.next = !self.subject.val().passes_walls;
                }
                self.state.d.next = State::ReadCell;
                self.column.d.next = self.next_column.successor.val();
                if self.row_ends.val() {
                    self.column.d.next = self.left_grid.number.val();
                    self.row.d.next = self.next_row.successor.val();
                    if self.is_last_row.val() {
                        self.state.d.next = self.after_cells.val();
                    }
                }
            }
            State::ReadX => self.state.d.next = State::ReadY,
            State::ReadY => {
                self.cursor.d.next = (self.cursor.q.val() + 1) & self.slot_mask.val();
                self.state.d.next = State::ReadX;
                if self.cursor.q.val() == self.last_slot.val() {
                    self.state.d.next = State::Done;
                }
            }
            _ => self.state.d.next = State::Idle,
        }
        self.query.next.read = self.has_tiles.val() && self.state.q.val() == State::ReadCell;
        self.query.next.column = self.column.q.val();
        self.query.next.row = self.row.q.val();
        self.reads_world.next = self.has_obstacles.val()
            && (self.state.q.val() == State::ReadX || self.state.q.val() == State::ReadY);
        self.slot.next.sprite = self.cursor.q.val();
        self.slot.next.vertical = self.state.q.val() == State::ReadY;
        self.slot.next.at_start = false;

        self.returning_x.d.next = self.reads_world.val() && !self.slot.val().vertical;
        self.returning_y.d.next = self.reads_world.val() && self.slot.val().vertical;
        self.interval.a.next = self.pixel.val();
        if self.returning_x.q.val() {
            self.interval.a_size.next = self.attrs.val().width;
            self.interval.b.next = self.x.val();
            self.interval.b_size.next = self.subject.val().width;
            self.own_last.next =
                self.right.q.val().get_bits::<COORDINATE_BITS>(0) & self.coordinate_mask.val();
            self.forward.next = self.heading.val().right;
            self.backward.next = self.heading.val().left;
        } else {
            self.interval.a_size.next = self.attrs.val().height;
            self.interval.b.next = self.y.val();
            self.interval.b_size.next = self.subject.val().height;
            self.own_last.next =
                self.bottom.q.val().get_bits::<COORDINATE_BITS>(0) & self.coordinate_mask.val();
            self.forward.next = self.heading.val().down;
            self.backward.next = self.heading.val().up;
        }
        self.its_last.next = (self.pixel.val()
            + bit_cast::<COORDINATE_BITS, SIZE_BITS>(self.interval.a_size.val())
            - 1)
            & self.coordinate_mask.val();
        self.meets.next = self.interval.overlap.val();
        if self.sliding.val() && self.forward.val() {
            self.meets.next = self.pixel.val() == self.own_last.val();
        } else if self.sliding.val() && self.backward.val() {
            self.meets.next = self.its_last.val() == self.interval.b.val();
        }
        self.meets_along_x.d.next = self.meets.val();
        self.obstacles.key.next = self.subject.val().group;
        self.counts.next = self
            .wall_groups
            .val()
            .get_bit(self.attrs.val().group.index());
        if self.sliding.val() {
            self.counts.next = self.heading.val().down
                || !self
                    .ledge_groups
                    .val()
                    .get_bit(self.attrs.val().group.index());
        }
        if (self.returning_y.q.val() && self.meets_along_x.q.val() && self.meets.val())
            && (self.counts.val() && !self.attrs.val().absent)
            && self
                .obstacles
                .value
                .val()
                .get_bit(self.attrs.val().group.index())
        {
            self.hit_sprite.d.next = true;
        }

        self.done.next = self.state.q.val() == State::Done;
        self.by_tile.next = self.hit_tile.q.val();
        self.by_sprite.next = self.hit_sprite.q.val();
        self.by_edge.next = self.is_outside.q.val();
    }
}
