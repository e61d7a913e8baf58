//! The register map. The hardware, the C header and the manual's tables all come from here.

use crate::hw::parts::*;

/// The bytes of address space that the map takes.
pub const SPAN: usize = 4 << <super::port::HostAddress as Synth>::BITS;
/// "SG", then the version of this map.
pub const SIGNATURE: usize = 0x5347_0001;

/// Some neighbouring bits of a word.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub low: usize,
    pub width: usize,
    pub meaning: &'static str,
}

/// Where a field starts, as a kernel reads it.
pub type At = Param<Bits<5>>;

impl Field {
    pub fn at(&self) -> At {
        Param::of(self.low)
    }

    pub fn mask(&self) -> usize {
        (usize::MAX >> (usize::BITS as usize - self.width)) << self.low
    }

    /// `value`, cut to this field and moved into place.
    pub fn holding(&self, value: usize) -> usize {
        (value << self.low) & self.mask()
    }
}

/// One word, or the first of an array of like words. Other bits than its fields' read as 0.
#[derive(Clone, Copy)]
pub struct Register {
    pub name: &'static str,
    /// In bytes.
    pub offset: usize,
    /// Bytes from one element of an array to the next, or 0.
    pub stride: usize,
    pub writable: bool,
    pub meaning: &'static str,
    pub fields: &'static [Field],
}

impl Register {
    pub fn word(&self) -> usize {
        self.offset / 4
    }

    pub fn mask(&self) -> usize {
        self.fields.iter().map(Field::mask).sum()
    }
}

/// Makes a module for each register, holding `REGISTER` and a constant for each field.
macro_rules! register_map {
    ($($module:ident $offset:literal + $stride:literal, $access:ident, $meaning:literal {
        $($field:ident $high:literal : $low:literal $field_meaning:literal)*
    })*) => {
        $(pub mod $module {
            use super::*;

            $(pub const $field: Field = Field {
                name: stringify!($field),
                low: $low,
                width: $high + 1 - $low,
                meaning: $field_meaning,
            };)*
            pub const REGISTER: Register = Register {
                name: stringify!($module),
                offset: $offset,
                stride: $stride,
                writable: $access,
                meaning: $meaning,
                fields: &[$($field),*],
            };
        })*
        pub const REGISTERS: &[Register] = &[$($module::REGISTER),*];
    };
}

const READ_ONLY: bool = false;
const READ_WRITE: bool = true;

register_map! {
    id 0x00000 + 0, READ_ONLY, "Tells that the engine is there." {
        VERSION 15:0 "1, for this register map."
        MAGIC 31:16 "0x5347."
    }
    control 0x00004 + 0, READ_WRITE, "How the engine runs. 0 after reset." {
        HOLD 0:0 "Sprite writes wait, however many frames pass, until this is cleared."
        DETECT_ONLY 1:1 "From the next frame boundary, nothing moves or responds. Pairs are still reported."
        FRESH_ONLY 2:2 "Queue a pair only in the first step of its contact."
        EDGE_EVENTS 3:3 "Also queue each move that a solid edge stops."
    }
    status 0x00008 + 0, READ_WRITE, "What has happened. Write 1 to clear a sticky bit." {
        VBLANK 0:0 "Sticky: a frame boundary has passed."
        EVENT 1:1 "The event queue is not empty."
        EVENTS_LOST 2:2 "Sticky: the queue was full, and newer events were dropped."
        OVERLOAD 3:3 "Sticky: a line or a step had more work than its budget."
        REFUSED 4:4 "Sticky: a bus access was refused."
        PENDING 5:5 "Sprite writes are waiting for a frame boundary."
    }
    irq_enable 0x0000c + 0, READ_WRITE, "Which STATUS bits drive `irq`. 0 after reset." {
        VBLANK 0:0 "Interrupt while STATUS.VBLANK is set."
        EVENT 1:1 "Interrupt while STATUS.EVENT is set."
    }
    frame 0x00010 + 0, READ_ONLY, "A clock in frames." {
        COUNT 15:0 "Frame boundaries since reset."
    }
    event 0x00014 + 0, READ_WRITE, "The oldest event, or 0. Reading leaves it; writing any value removes it." {
        SPRITE 9:0 "The lower index of a pair, or the sprite that a tile or an edge stopped."
        OTHER 19:10 "Pair: the higher index."
        COLUMN 16:10 "Tile: the cell's column."
        ROW 23:17 "Tile: the cell's row."
        SIDE 11:10 "Edge: 0 left, 1 right, 2 top, 3 bottom."
        FRESH 24:24 "Pair: they did not collide in the step before."
        VERTICAL 24:24 "Tile: it stopped the move along Y, not X."
        EDGE 29:29 "A sprite against an edge."
        TILE 30:30 "A sprite against a tile. With neither this nor EDGE, a pair of sprites."
        VALID 31:31 "There is an event."
    }
    features 0x00018 + 0, READ_ONLY, "What this engine can do. One that lacks the register refuses the read, and gives 0." {
        PART_WRITES 0:0 "Bytes and half words can be written."
        BURSTS 1:1 "SPI bursts can be sent."
        EDGE_EVENTS 2:2 "CONTROL has EDGE_EVENTS."
    }
    palette 0x01000 + 4, READ_WRITE, "Colours: 1 to 15 for sprites, 16 the background, 17 to 31 for tiles." {
        BLUE 3:0 "0 to 15."
        GREEN 7:4 "0 to 15."
        RED 11:8 "0 to 15."
    }
    position 0x04000 + 16, READ_WRITE, "A sprite's top left corner." {
        X 13:0 "In sixteenths of a pixel."
        Y 29:16 "In sixteenths of a pixel."
    }
    velocity 0x04004 + 16, READ_WRITE, "A sprite's move in each step." {
        X 7:0 "In sixteenths of a pixel, two's complement. -128 becomes -127."
        Y 23:16 "Likewise."
    }
    shape 0x04008 + 16, READ_WRITE, "A sprite's size and behaviour. 0 for an absent sprite." {
        WIDTH 6:0 "In pixels. More than 64 becomes 64. If either size is 0, both become 0."
        HEIGHT 14:8 "Likewise."
        FILL 19:16 "The palette entry of a filled box, or 0 to show IMAGE."
        GROUP 23:20 "Its collision group, counted from 0 in the order that the scene first uses them."
        FLIP_X 24:24 "Mirror the image from left to right."
        FLIP_Y 25:25 "Mirror the image from top to bottom."
        SLIDES 26:26 "Slide along walls instead of bouncing."
        IMMOVABLE 27:27 "Other sprites bounce off it."
    }
    image 0x0400c + 16, READ_WRITE, "A sprite's picture. Writing it ends the scene's animation." {
        START 15:0 "The index in IMAGE_DATA of its first word."
    }
    cell 0x10000 + 4, READ_WRITE, "The tile map, in reading order." {
        TILE 9:0 "Which tile of TILE_DATA it shows. Tile 0 starts out empty."
        SOLID 15:15 "It stops sprites."
    }
    image_data 0x40000 + 4, READ_WRITE, "Sprite pictures." {
        PIXELS 15:0 "Four palette entries, the leftmost in the lowest bits. 0 is transparent."
    }
    tile_data 0x80000 + 4, READ_WRITE, "Tile pictures." {
        PIXELS 15:0 "Four palette entries less 16, the leftmost in the lowest bits. 0 is the background."
    }
}
