//! Exports the whole engine as a core.

use std::path::Path;

use super::blocks::VIDEO_PORTS;
use super::{Core, PortNote, spelling};
use cartridge::{Capacity, Cartridge};
use hw::wrappers::{SpiEngine, WishboneEngine};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Bus {
    /// Wishbone B4 classic, 32 bits wide
    Wishbone,
    /// An SPI target in mode 0
    Spi,
}

pub const ENGINE_NAME: &str = "spritegate_engine";

const PORTS: [PortNote; 22] = [
    ("clock", "the 25.175 MHz pixel clock, for everything"),
    (
        "reset",
        "high clears registers and events, and restarts the picture",
    ),
    ("wb_cyc_i", "a bus cycle is under way"),
    ("wb_stb_i", "it is for this core"),
    ("wb_we_i", "it is a write"),
    ("wb_adr_i", "counts words: bits 19 to 2 of a byte address"),
    (
        "wb_sel_i",
        "the bytes to write, at least one; a read ignores it",
    ),
    ("wb_dat_i", "the word to write"),
    ("wb_dat_o", "the word read, with wb_ack_o"),
    ("wb_ack_o", "done"),
    (
        "wb_err_o",
        "refused; for a master without ERR, OR it into ACK",
    ),
    ("spi_sck", "mode 0, at most a sixth of `clock`"),
    ("spi_cs_n", "low for one whole transfer"),
    ("spi_mosi", "most significant bit first"),
    (
        "spi_miso",
        "never floats: on a shared bus, drive the pin only while selected",
    ),
    ("irq", "high while an enabled STATUS bit is set"),
    ("led", "lit for a few frames after a new contact"),
    ("audio", "high for the one frame that shows a new contact"),
    ("tone", "a square wave while `led` is lit"),
    (
        "pads",
        "high while pressed, and debounced; laid out as PADS.HELD",
    ),
    (
        "sample",
        "the sounds, in two's complement; it changes once a line",
    ),
    (
        "speaker",
        "the same as pulses, for a pin with a low-pass filter",
    ),
];

/// Builds the engine core. `scene` is the name of the scene that `config` was compiled from.
pub fn engine(bus: Bus, config: &Cartridge, scene: Option<&Path>) -> Core {
    // Escaping keeps any file name inside its one comment line.
    let scene = scene
        .and_then(Path::file_name)
        .map_or("none".to_owned(), |name| {
            format!("\"{}\"", name.to_string_lossy().escape_default())
        });
    let mut parameters = vec![("bus", spelling(bus)), ("scene", scene)];
    let sizes = sizes(config).into_iter();
    parameters.extend(sizes.map(|(name, size)| (name, size.to_string())));
    Core {
        default_name: ENGINE_NAME,
        block: match bus {
            Bus::Wishbone => Box::new(WishboneEngine::from_config(config)),
            Bus::Spi => Box::new(SpiEngine::from_config(config)),
        },
        summary: "Draws, moves and collides sprites over a tile map, at 640x480 and 60 Hz.\n\
            `--header` writes its register map for C, and docs/registers.md describes it.\n\
            Memories and flip-flops rely on their initial values, as FPGAs provide.",
        parameters,
        ports: [&PORTS[..], &VIDEO_PORTS].concat(),
    }
}

/// Returns the sizes that a driver must know for this particular engine.
pub(super) fn sizes(config: &Cartridge) -> Vec<(&'static str, usize)> {
    let capacity = Capacity::of(config);
    let mut sizes = vec![
        ("sprites", capacity.sprites),
        ("groups", config.contacts.responses.groups()),
        ("events", capacity.events),
        ("image_words", capacity.image_words),
        ("tile_words", capacity.tile_words),
        ("colors", (1 << config.assets.color_depth) - 1),
        ("line_changes", capacity.line_changes),
    ];
    if capacity.turns {
        sizes.push((
            "largest_span",
            config
                .pool
                .pose_mask()
                .span_x
                .index()
                .min(cartridge::LARGEST_SPAN),
        ));
    }
    if let Some(view) = config.assets.view {
        sizes.extend([
            ("world_width", view.size[0] + view.travel[0]),
            ("world_height", view.size[1] + view.travel[1]),
        ]);
    }
    if let Some(map) = config.assets.map.as_ref().filter(|_| capacity.cells > 0) {
        sizes.extend([
            ("background", config.assets.background),
            ("tile_size", map.tile_size),
            ("map_columns", map.columns),
            ("map_rows", map.rows()),
        ]);
    }
    sizes
}
