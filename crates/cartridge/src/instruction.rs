//! This module defines the rule unit's instruction set.
//!
//! The rule unit has one accumulator, and two *pointers* that each hold a sprite's index. Every value is a
//! fixed-point count of 256ths, and true is 1. All jumps go forward, except the
//! one that ends a counted loop.

use crate::prelude::*;

/// Defines an enum for the compiler, and a matching one-hot bundle, with a wire for each variant, for the
/// circuit.
macro_rules! choices {
    (
        $(#[$attribute:meta])* $name:ident, $lines:ident {
            $($(#[$comment:meta])* $variant:ident $line:ident,)*
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $name {
            $($(#[$comment])* $variant,)*
        }

        /// This bundle has a wire for each variant of the enum. At most one wire is high.
        #[macro_rules_derive(packed!)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
        pub struct $lines {
            $(pub $line: Bit,)*
        }

        impl $name {
            #[allow(dead_code, reason = "only the proofs go through them all")]
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn line(self) -> $lines {
                $lines::unpack(1 << self as usize)
            }
        }
    };
}

choices! {
    Op, Ops {
        // These operations combine the accumulator with the operand's value. Sums saturate.
        Load load,
        Add add,
        Subtract subtract,
        SubtractFrom subtract_from,
        Min min,
        Max max,
        Less less,
        Greater greater,
        Equal equal,
        /// ANDs the accumulator with the value, bit by bit.
        Mask mask,
        /// Multiplies the accumulator by the value, and rounds towards 0. This and the next three cannot take their
        /// values from a peripheral.
        Multiply multiply,
        /// Loads a random whole number that is at least 0 and less than the value.
        Random random,
        /// These two divide the accumulator by the value, for [`Port::Quotient`] and [`Port::Remainder`]. The
        /// accumulator must be at least 0, and the value above 0.
        Divide divide,
        Modulo modulo,
        Store store,
        /// Sets the second pointer to the sprite whose index is the value.
        LoadPointer load_pointer,

        /// Sets the index register to the accumulator's whole part. The operand is the array's length.
        Index index,

        // These operations control the flow. The operand of a jump or a call is a relative distance.
        Jump jump,
        JumpIfZero jump_if_zero,
        JumpUnlessZero jump_unless_zero,
        /// Jumps backwards, unless the accumulator is 0.
        LoopBack loop_back,
        Call call,
        Return ret,
        /// Waits for the next start. If the operand is 1, the program then runs from its beginning.
        Halt halt,

        // These operations search or test a sprite set, whose number is half the operand. A search loads
        // whether it found a sprite, but `Count` loads how many.
        /// `First` sets the first pointer to the set's first member. `Following` moves it to the next
        /// member.
        First first,
        Following following,
        /// `Find` sets the second pointer to the set's first member, and `FindFree` to its first empty
        /// slot.
        Find find,
        FindFree find_free,
        Count count,
        /// `Among` loads whether the sprite in a pointer is in one of the set's groups. `Alive` also
        /// requires that the sprite is not absent.
        Among among,
        Alive alive,

        /// Starts an animation, unless it is already playing. The accumulator holds its first image's
        /// address.
        Animate animate,
        Play play,
        Silence silence,
        /// Reports that the step has left work undone.
        Overflow overflow,
        /// Selects the board's flash if the operand is 1, and releases it if that is 0.
        SelectFlash select_flash,
        /// Sets the renderer's register that the operand numbers to the accumulator's count of sixteenths.
        Effect effect,

        // These operations write the texts, at a cursor that `Seek` sets.
        Seek seek,
        Put put,
        /// Writes the accumulator's whole part in decimal, and leaves the accumulator undefined. The operand is
        /// the least number of digits.
        Print print,
        /// Writes spaces until the cursor reaches the address in the operand.
        Pad pad,
        /// Shows the text that the operand numbers, or hides it if the accumulator is 0.
        Reveal reveal,
    }
}

choices! {
    /// This is the addressing mode, which says where an operand's value is.
    Source, Sources {
        /// The value is the operand itself, as a whole number.
        Literal literal,
        Data data,
        /// The value is in the data memory, at half the operand plus the index of the sprite in a pointer.
        Own own,
        /// The value is in the data memory, at the operand plus the index register. If the index was outside its
        /// array, a load gives 0 and a store does nothing.
        Indexed indexed,
        /// The value is in a [`Port`], which the operand's bits from 4 up select.
        Peripheral peripheral,
    }
}

choices! {
    /// A port is a register of a peripheral. For a sprite's fields, bit 0 of the operand selects the
    /// pointer and bit 1 the axis. For `Near` and `Far`, bit 2 selects the position from before the move.
    Port, Ports {
        /// This is the position of the image's corner. A store is clamped to the world.
        Position position,
        Velocity velocity,
        /// `Near` is the hit box's first pixel, and `Far` is the first pixel beyond it.
        Near near,
        Far far,
        /// This is the image's size.
        Extent extent,
        Slot slot,
        /// This is −1 or 1 if this step's move was stopped in that direction, and otherwise 0.
        Stop stop,
        /// `ByTile` is true if a tile stopped the move. `SameStop` is true if the step before ended in the
        /// same stop.
        ByTile by_tile,
        SameStop same_stop,
        /// A store notes that a tile has stopped this step's move, in the direction of the value's sign. Bit 2
        /// of the operand says that the step before ended in the same stop.
        Stopped stopped,
        /// A store of any value removes the sprite.
        Absent absent,
        /// This is true if the sprite is absent, or has been spawned since the move. A store of any value marks
        /// one axis of the sprite as just spawned, which ends its contacts.
        Gone gone,
        /// This is true if this step's move was the sprite's first.
        FirstMove first_move,
        /// `Flipped` is true if the image is flipped along the axis. A store to `FlipX` or `FlipY` sets that.
        Flipped flipped,
        FlipX flip_x,
        FlipY flip_y,
        Hidden hidden,
        /// This is the address of the sprite's image. A store also stops its animation.
        Image image,
        /// This is one [`PoseField`](crate::PoseField). A sprite's pose can only be stored.
        Pose pose,
        /// A store of any value marks the sprite as placed, so that it collides with what it starts the next
        /// step on.
        Placed placed,
        /// `Place` takes the sprite out of any wall. It first backs along the X that was stored to `Aim` and
        /// the Y that is stored here or, if bit 1 of the operand is set, against its velocity.
        Aim aim,
        Place place,
        /// This moves the sprite by the accumulator's whole pixels, and loads whether anything stopped it.
        Slide slide,
        /// This is true if the sprite is in a wall that has no way out.
        Crushed crushed,
        /// A store copies the slot whose index is stored to the second pointer's slot. `CopySlot` copies
        /// all of it, and `CopyLook` only its attributes and animation.
        CopySlot copy_slot,
        CopyLook copy_look,

        /// These two put the first or the next queued contact in the pointers, and load whether there was
        /// one.
        FirstContact first_contact,
        NextContact next_contact,
        /// This swaps the pointers, and loads true if the current contact had not been swapped yet.
        Swap swap,
        Fresh fresh,

        /// A store sets one axis of the *area*, a rectangle of the map that starts at the stored position.
        /// `Span` makes it as long as the sprite's hit box, and `Line` one pixel long. `Through` then moves
        /// its end to the stored position.
        Span span,
        Line line,
        Through through,
        /// `Walled` is true if the area holds a solid cell. `Blocked` is also true if the area passes an
        /// edge.
        Walled walled,
        Blocked blocked,
        /// These two move the cell cursor to the area's first or next cell. `NextCell` loads whether there
        /// was one.
        FirstCell first_cell,
        NextCell next_cell,
        CellCorner cell_corner,
        /// This is how far the position in the accumulator is into its cell.
        CellInset cell_inset,
        CellKind cell_kind,
        /// This is 1 if the cell under the cursor is solid, 2 if it is a ledge, and 3 if it is a slope.
        CellWall cell_wall,
        CellLadder cell_ladder,
        /// These give a slope's height at its left side, and whether that side is a wall. Bit 1 of the operand
        /// selects the right side instead.
        CellHeight cell_height,
        CellCliff cell_cliff,
        /// Storing 0 empties the cell under the cursor. Storing n gives it tile kind n − 1.
        CellAttrs cell_attrs,
        /// This tests whether a point is in a wall. Store X, and then load with Y in the accumulator.
        Point point,
        /// This gives what is in a cell. Store its column to `Column`, and then load with its row in the
        /// accumulator. The value is as [`Port::CellKind`]'s, but is −1 for ground that has no kind.
        Column column,
        Tile tile,
        /// A store changes the cell that `Tile` last read, as one to [`Port::CellAttrs`] would.
        NewTile new_tile,
        /// A store floods the cells round the area's first with routes to it. The area's last cell is the world's.
        /// The value is the last column of the chaser's footprint, plus 16 times its last row.
        Flood flood,
        /// This is the label that the flood gave to a point's cell. Store X to `Point`, and then load with Y in
        /// the accumulator.
        RouteLabel route_label,
        RestoreMap restore_map,
        /// This sends the map, or the part of a large one that is in view, to every block that keeps a
        /// copy.
        ShowMap show_map,

        // The low four bits of the operand select a button.
        Held held,
        Pressed pressed,
        Released released,
        /// These give the result of the last `Divide`, rounded down, and that of the last `Modulo`.
        Quotient quotient,
        Remainder remainder,
        /// A store moves the cursor at which texts are written.
        Cursor cursor,
        /// This sends the accumulator's lowest whole byte to the flash, and loads the byte that came back.
        FlashByte flash_byte,
        /// A store sets one axis of the view's corner, for the frame that shows this step.
        Pan pan,
        /// A store starts the level with that number, counted from 0. It waits until the level has been
        /// loaded from flash.
        Level level,
        /// A store sets a plane's scroll offset. Bit 0 of the operand is the axis, and the bits above
        /// select the plane.
        Scroll scroll,
        /// This is one axis of the corner of the view that is being displayed. A host may have moved it.
        View view,
    }
}

/// In a [`Source::Peripheral`] operand, the port's number starts at this bit.
pub const PORT_SHIFT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    /// This is `None` if the operand does not stand for a value, as in a jump.
    pub source: Option<Source>,
    pub operand: usize,
    /// This is set only with [`Source::Peripheral`].
    pub port: Option<Port>,
}
