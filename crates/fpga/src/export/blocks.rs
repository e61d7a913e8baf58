//! Exports the small cores: the tests of boxes, the VGA generator, the tile collider and the TMDS encoder.

use anyhow::{Result, bail};
use rust_hdl::prelude::Block;

use super::{Core, PortNote, spelling};
use cartridge::{SyncTiming, VideoMode};
use hw::{Aabb, Mover, SizedAabb, SweptAabb, TmdsEncoder, Vga};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Space {
    /// It carries on from 0
    Wrap,
    /// It runs on, and never wraps
    Plane,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Mode {
    #[value(name = "640x480", alias = "640x480@60")]
    Vga,
    #[value(name = "800x600", alias = "800x600@60")]
    Svga,
    #[value(name = "1280x720", alias = "1280x720@60")]
    Hd,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Edges {
    /// They do
    Solid,
    /// There are none, and coordinates wrap at 1024
    Wrap,
}

pub(super) const VIDEO_PORTS: [PortNote; 5] = [
    ("red green blue", "0 in blanking"),
    ("hsync", "horizontal sync, at the monitor's polarity"),
    ("vsync", "vertical sync, at the monitor's polarity"),
    ("visible", "the outputs carry a pixel of the picture"),
    ("frame_start", "the outputs carry pixel (0, 0)"),
];

/// Builds the box overlap core. Without a `size`, each box's size is an input.
pub fn aabb(size: Option<[u32; 2]>, bits: usize, space: Space) -> Result<Core> {
    // A width is a const generic, so each one is a type of its own.
    macro_rules! of_width {
        ($($bits:literal)*) => {
            match bits {
                $($bits => detector::<$bits>(size, space),)*
                _ => bail!("--bits {bits} is out of range: give 1 to 31"),
            }
        };
    }
    let block = of_width!(
        1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
    );
    let mut parameters = match size {
        Some([width, height]) => vec![("width", width.to_string()), ("height", height.to_string())],
        None => vec![("sized", "each box's size is an input".to_owned())],
    };
    parameters.extend([("bits", bits.to_string()), ("space", spelling(space))]);
    Ok(Core {
        default_name: "aabb_collision",
        block,
        summary: "Whether two boxes overlap. Combinational.\n\
            A box at x of width w covers x to x + w - 1, so touching is not overlapping.\n\
            In wrap space pixels are taken modulo 2^bits. In plane space a box never wraps.\n\
            \n\
            The usual test, ax < bx + w and bx < ax + w, goes wrong where a sum overflows.\n\
            This one subtracts instead, once for each axis. Boxes overlap if one starts\n\
            less than a size after the other, and a difference that wraps still shows that.",
        parameters,
        ports: vec![
            ("ax", "left column of box A"),
            ("ay", "top row of box A"),
            ("aw", "width of box A; 0 hits nothing"),
            ("ah", "height of box A; 0 hits nothing"),
            ("bx", "left column of box B"),
            ("by", "top row of box B"),
            ("bw", "width of box B; 0 hits nothing"),
            ("bh", "height of box B; 0 hits nothing"),
            ("hit", "some pixel lies in both boxes"),
        ],
    })
}

fn detector<const N: usize>(size: Option<[u32; 2]>, space: Space) -> Box<dyn Block> {
    let space = match space {
        Space::Wrap => hw::Space::Wrap,
        Space::Plane => hw::Space::Plane,
    };
    match size {
        Some([width, height]) => Box::new(Aabb::<N>::new(width, height, space)),
        None => Box::new(SizedAabb::<N>::new(space)),
    }
}

pub fn swept() -> Core {
    Core {
        default_name: "swept_collision",
        block: Box::new(SweptAabb::default()),
        summary: "Whether two boxes ever overlap, if each goes straight at a steady speed.\n\
            Coordinates wrap at 1024. Hold the boxes steady from `start` until the results are read.\n\
            It takes three clocks, and one for each pixel of the relative move along X and along Y.",
        parameters: vec![("bits", "10".to_owned())],
        ports: vec![
            ("clock", "rising edge"),
            ("start", "begins a test; ignored during one"),
            ("ax ay", "box A's top left corner, before the move"),
            ("aw ah", "box A's size; 0 hits nothing"),
            ("adx ady", "box A's move, two's complement"),
            ("bx by", "box B's top left corner, before the move"),
            ("bw bh", "box B's size; 0 hits nothing"),
            ("bdx bdy", "box B's move, two's complement"),
            (
                "done",
                "high for a clock; the results are valid from the next",
            ),
            ("hit", "at some moment, a pixel lies in both boxes"),
            ("crossed", "they hit, and passed right through each other"),
        ],
    }
}

pub fn vga(mode: Mode, latency: usize) -> Core {
    let (timing, clock) = match mode {
        Mode::Vga => (VideoMode::VGA, "25.175 MHz"),
        Mode::Svga => (VideoMode::SVGA, "40 MHz"),
        Mode::Hd => (VideoMode::HD, "74.25 MHz"),
    };
    let ports = [
        ("clock", "the pixel clock"),
        (
            "reset",
            "high holds the beam at the start of vertical blanking",
        ),
        (
            "x y",
            "the pixel whose colour is wanted; counts on through blanking",
        ),
        ("line_end", "x is at its last value"),
        ("color", "0xRGB, `latency` clocks after x and y"),
    ];
    Core {
        default_name: "vga_generator",
        block: Box::new(Vga::new(timing, latency)),
        summary: "Outputs a pixel's coordinates, reads its colour, and drives a monitor.\n\
            Colour and syncs leave from registers, together, one clock after `color`.",
        parameters: vec![
            (
                "mode",
                format!("{} at 60 Hz, from a {clock} clock", spelling(mode)),
            ),
            ("horizontal", describe(timing.horizontal)),
            ("vertical", describe(timing.vertical)),
            ("latency", latency.to_string()),
        ],
        ports: [ports, VIDEO_PORTS].concat(),
    }
}

fn describe(timing: SyncTiming) -> String {
    let level = if timing.sync_level { "high" } else { "low" };
    format!(
        "{} visible, {} front porch, {} sync ({level}), {} back porch",
        timing.active, timing.front_porch, timing.sync, timing.back_porch
    )
}

pub fn tile(tile_size: usize, edges: Edges) -> Core {
    Core {
        default_name: "tile_collider",
        block: Box::new(Mover::new(edges == Edges::Solid, Some(tile_size))),
        summary: "Moves a box along one axis until it arrives, or ends flush against a solid tile.\n\
            The box must start clear of walls. For a diagonal move, do X, then Y.\n\
            Hold vertical, length, across and breadth steady from `start` until `done`.\n\
            It takes two clocks a pixel, two for each cell read, and two more.",
        parameters: vec![
            ("tile-size", tile_size.to_string()),
            ("edges", spelling(edges)),
        ],
        ports: vec![
            ("clock", "rising edge"),
            (
                "start",
                "takes `from` and `distance`; ignored during a move",
            ),
            ("from", "the box's lowest coordinate along the move"),
            ("distance", "whole pixels, two's complement"),
            ("vertical", "the move is along Y"),
            ("length", "the box's size along the move, 1 to 64"),
            ("across", "the box's lowest coordinate on the other axis"),
            ("breadth", "the box's size on the other axis, 1 to 64"),
            (
                "done",
                "high for a clock; the results hold until the next start",
            ),
            ("position", "where the box ended"),
            ("shortfall", "the part of `distance` not travelled"),
            ("blocked", "a tile or an edge stopped it"),
            ("blocked_by_tile", "it was the cell at map_column, map_row"),
            ("map_read", "look up the cell at map_column, map_row"),
            ("map_column map_row", "counts cells"),
            ("map_solid", "your answer, in the clock after map_read"),
        ],
    }
}

pub fn tmds() -> Core {
    Core {
        default_name: "tmds_encoder",
        block: Box::new(TmdsEncoder::default()),
        summary: "One channel of DVI 1.0: a byte, or two control bits, becomes a ten-bit symbol.",
        parameters: vec![("latency", "2".to_owned())],
        ports: vec![
            ("clock", "the pixel clock"),
            ("visible", "send `data`; otherwise send `control`"),
            ("data", "one colour channel"),
            (
                "control",
                "{vsync, hsync} on the blue channel, 0 on the others",
            ),
            ("symbol", "bit 0 goes out first"),
        ],
    }
}
