//! This module defines the register map. The hardware, the C header and the manual's tables are all made
//! from it.

/// A host's address has this many bits, and counts 32-bit words.
pub const HOST_ADDRESS_BITS: usize = 18;
/// The register map takes this many bytes of address space.
pub const SPAN: usize = 4 << HOST_ADDRESS_BITS;
/// The `ID` register reads as "SG" in its high half, and the version of this map in its low half.
pub const SIGNATURE: usize = 0x5347_0001;

/// A field is a run of adjacent bits in a register.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: &'static str,
    pub low: usize,
    pub width: usize,
    pub meaning: &'static str,
}

impl Field {
    pub fn mask(&self) -> usize {
        (usize::MAX >> (usize::BITS as usize - self.width)) << self.low
    }

    /// Returns `value`, truncated to this field's width and shifted to its position.
    pub fn holding(&self, value: usize) -> usize {
        (value << self.low) & self.mask()
    }
}

/// A register is one word, or an array of words of the same layout. Bits outside its fields read as 0.
#[derive(Clone, Copy)]
pub struct Register {
    pub name: &'static str,
    /// The offset is in bytes.
    pub offset: usize,
    /// The elements of an array are this many bytes apart. It is 0 for a single word.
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
        (self.fields.iter()).fold(0, |bits, field| bits | field.mask())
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
        HOLD 0:0 "Writes to sprites, CAMERA and VARIABLE wait, however many frames pass, until this is cleared."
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
        PENDING 5:5 "Writes to sprites, CAMERA or VARIABLE are waiting for a frame boundary."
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
        IGNORE 3:3 "It has IGNORE."
        MAP 4:4 "It has CELL and TILE_DATA."
        PADS 5:5 "It has PADS, and IMAGE has ANIMATION: the scene is of format 2, or has a player."
        CAMERA 6:6 "It has CAMERA, PLACE and EVENT_CELL: the world is larger than the view."
        SOUND 7:7 "It has SOUND."
        TEXT 8:8 "It has TEXT."
        VARIABLES 9:9 "It has VARIABLE, and rules that run beside the host."
        LINE_CHANGES 10:10 "It has LINE_CHANGE."
        BYTE_PIXELS 11:11 "It has over 15 colours, so a word of pixels has BYTES."
        TURNING 12:12 "It has TURN and POSE, and can turn and zoom sprites."
        BLENDING 13:13 "It has TURN and POSE, and can blend sprites."
    }
    pads 0x0001c + 0, READ_WRITE, "Up, down, left, right, A, B, Start and Select from bit 0 of a field, and a second pad's from bit 8." {
        HELD 15:0 "The buttons that are down now. Writing does nothing."
        PRESS 31:16 "These count as down too. 0 after reset."
    }
    camera 0x00020 + 0, READ_WRITE, "The world position of the view's top left corner. A write is kept inside the world." {
        X 15:0 "In pixels, two's complement."
        Y 31:16 "Likewise."
    }
    sound 0x00024 + 0, READ_WRITE, "Writing plays one of the scene's sounds, from the next frame boundary. It reads as 0." {
        NUMBER 4:0 "Which one."
        STOP 8:8 "Stop it instead."
    }
    event_cell 0x00028 + 0, READ_ONLY, "The whole column and row of the oldest event, if that is of a tile." {
        COLUMN 11:0 "EVENT has only the low seven bits."
        ROW 27:16 "Likewise."
    }
    palette 0x01000 + 4, READ_WRITE, "Colours. With 15 of them: 1 to 15 for sprites, 16 the background, 17 to 31 for tiles." {
        BLUE 3:0 "0 to 15."
        GREEN 7:4 "0 to 15."
        RED 11:8 "0 to 15."
    }
    position 0x04000 + 16, READ_WRITE, "A sprite's top left corner, modulo 1,024 pixels." {
        X 13:0 "In sixteenths of a pixel."
        Y 29:16 "In sixteenths of a pixel."
    }
    velocity 0x04004 + 16, READ_WRITE, "A sprite's move in each step." {
        X 7:0 "In sixteenths of a pixel, two's complement. -128 becomes -127."
        Y 23:16 "Likewise."
    }
    shape 0x04008 + 16, READ_WRITE, "A sprite's size and behaviour. 0 for an absent sprite." {
        WIDTH 6:0 "In pixels. More than 64 becomes 64. If either size is 0, both become 0."
        GROUP_16 7:7 "Adds 16 to GROUP."
        HEIGHT 14:8 "As WIDTH."
        GROUP_32 15:15 "Adds 32 to GROUP."
        FILL 19:16 "The palette entry of a filled box, or 0 to show IMAGE."
        GROUP 23:20 "Its collision group, counted from 0 in the order that the scene first uses them."
        FLIP_X 24:24 "Mirror the image from left to right."
        FLIP_Y 25:25 "Mirror the image from top to bottom."
        SLIDES 26:26 "Slide along walls instead of bouncing."
        IMMOVABLE 27:27 "Other sprites bounce off it."
        FILL_HIGH 31:28 "Adds 16 times this to FILL."
    }
    image 0x0400c + 16, READ_WRITE, "A sprite's picture." {
        START 15:0 "The index in IMAGE_DATA of its first word."
        ANIMATION 27:16 "One of the scene's, which must include START; or 0 to stand still."
    }
    variable 0x08000 + 4, READ_WRITE, "The rules' variables." {
        VALUE 31:0 "In sixteenths, two's complement. What 28 bits cannot hold becomes the nearest that they can."
    }
    cell 0x10000 + 4, READ_WRITE, "The tile map, in reading order." {
        TILE 9:0 "Which tile of TILE_DATA it shows. Tile 0 starts out empty."
        LEDGE 14:14 "It stops only what falls on to it. Only if the scene has such tiles."
        SOLID 15:15 "It stops sprites."
        KIND 23:16 "What the rules take it for: a kind of tile, counted from 1."
    }
    place 0x20000 + 4, READ_WRITE, "A sprite's POSITION in whole pixels, anywhere in a large world." {
        X 14:0 "Negative ones wrap."
        Y 30:16 "Likewise."
    }
    text 0x24000 + 4, READ_WRITE, "The characters of the scene's texts, one text after another." {
        CHARACTER 6:0 "In ASCII."
    }
    ignore 0x28000 + 4, READ_WRITE, "For a pair of groups, at index 64 times one plus the other, either way round." {
        IGNORED 0:0 "They pass through each other, and make no events."
    }
    line_change 0x2c000 + 4, READ_WRITE, "Changes to make as the picture is drawn, in order of LINE. A word of 0 ends the list." {
        PIXELS 16:0 "Scroll: the plane's pixel that is at the view's left or top."
        VERTICAL 17:17 "Scroll: along Y, not X."
        PLANE 21:18 "Scroll: 1 for the map in CELL, and from 2 the layers' planes, from the back."
        COLOR 11:0 "Colour: as in PALETTE."
        ENTRY 21:12 "Colour: the entry of PALETTE to set."
        RECOLOR 22:22 "It changes a colour, and does not scroll."
        LINE 31:23 "The first line of the screen to show it, from 0 to 479."
    }
    turn 0x30000 + 8, READ_WRITE, "How a sprite is turned and zoomed, if its POSE has a span. Only with TURNING." {
        COSINE 11:0 "256 times the cosine of its clockwise angle, divided by its zoom, in two's complement."
        SINE 27:16 "Likewise."
    }
    pose 0x30004 + 8, READ_WRITE, "The box that a turned sprite is drawn in, which shares its centre, and how it is blended." {
        SPAN_X 8:0 "In pixels, and odd only if the sprite's width is. If either size is 0, both become 0, and it is upright."
        SPAN_Y 24:16 "Likewise, with its height."
        TRANSPARENCY 30:28 "The quarters of what is behind that show through. From 4, it is not drawn. Only with BLENDING."
    }
    image_data 0x40000 + 4, READ_WRITE, "Sprite pictures." {
        PIXELS 15:0 "Four palette entries, the leftmost in the lowest bits. 0 is transparent."
        BYTES 31:0 "With BYTE_PIXELS: the same, at a byte each."
    }
    tile_data 0x80000 + 4, READ_WRITE, "Tile pictures." {
        PIXELS 15:0 "Four palette entries less the background's, the leftmost in the lowest bits. 0 shows what is behind."
        BYTES 31:0 "With BYTE_PIXELS: the same, at a byte each."
    }
}
