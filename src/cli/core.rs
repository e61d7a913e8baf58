//! `spritegate core` writes one block as stand-alone Verilog.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::RangedU64ValueParser;
use clap::value_parser;

use super::room::Room;
use fpga::export::{self, Bus, Core, Edges, Mode, Space};
use platform::files::{Outputs, commit};
use scene::Scene;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    block: Block,
}

#[derive(clap::Subcommand)]
enum Block {
    /// Whether two boxes overlap (module aabb_collision)
    Aabb {
        /// Of both boxes, in pixels
        #[arg(long, default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
        width: u32,
        /// Of both boxes, in pixels
        #[arg(long, default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
        height: u32,
        /// Take each box's size from 7-bit inputs instead
        #[arg(long, conflicts_with_all = ["width", "height"])]
        sized: bool,
        /// Bits in a coordinate, from 1 to 31
        #[arg(long, default_value_t = 10)]
        bits: usize,
        /// What happens to a box that runs past the largest coordinate
        #[arg(long, default_value = "wrap")]
        space: Space,
        #[command(flatten)]
        output: Output,
    },
    /// Whether two moving boxes ever overlap, at any speed (module swept_collision)
    Swept {
        #[command(flatten)]
        output: Output,
    },
    /// Sync, blanking and colour for a monitor (module vga_generator)
    Vga {
        /// The picture's size, at 60 Hz
        #[arg(long, default_value = "640x480")]
        mode: Mode,
        /// Clocks that your logic takes from x and y to color, up to 64
        #[arg(long, default_value_t = 0, value_parser = value_parser!(u8).range(..=64))]
        latency: u8,
        #[command(flatten)]
        output: Output,
    },
    /// Moves a box through your tile map until a wall stops it (module tile_collider)
    Tile {
        /// In pixels, from 8 to 64
        #[arg(long, default_value = "8", value_parser = RangedU64ValueParser::<usize>::new().range(8..=64))]
        tile_size: usize,
        /// Whether the edges of a 640x480 screen stop it too
        #[arg(long, default_value = "solid")]
        edges: Edges,
        #[command(flatten)]
        output: Output,
    },
    /// One channel of DVI (module tmds_encoder)
    Tmds {
        #[command(flatten)]
        output: Output,
    },
    /// The whole engine, for a CPU to drive (module spritegate_engine)
    Engine(EngineArgs),
}

#[derive(clap::Args)]
struct EngineArgs {
    /// How the CPU reaches it
    #[arg(long)]
    bus: Bus,
    /// What it shows at power-on, and its kinds, layers, sounds and rules: a file or a built-in scene
    #[arg(long)]
    scene: Option<PathBuf>,
    #[command(flatten)]
    room: Room,
    /// Also write the register map as a C header
    #[arg(long, value_name = "FILE")]
    header: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
struct Output {
    /// The Verilog file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Another name for the top module, so that variants can share a design
    #[arg(long)]
    name: Option<String>,
}

pub fn run(args: Args) -> Result<()> {
    match args.block {
        Block::Aabb {
            width,
            height,
            sized,
            bits,
            space,
            output,
        } => {
            let size = (!sized).then_some([width, height]);
            output.write(export::aabb(size, bits, space)?)
        }
        Block::Swept { output } => output.write(export::swept()),
        Block::Vga {
            mode,
            latency,
            output,
        } => output.write(export::vga(mode, latency.into())),
        Block::Tile {
            tile_size,
            edges,
            output,
        } => output.write(export::tile(tile_size, edges)),
        Block::Tmds { output } => output.write(export::tmds()),
        Block::Engine(args) => write_engine(&args),
    }
}

impl Output {
    fn name<'a>(&'a self, core: &Core) -> &'a str {
        self.name.as_deref().unwrap_or(core.default_name)
    }

    fn write(&self, core: Core) -> Result<()> {
        write_all(&[(&self.out, core.verilog(self.name(&core))?)], &[])
    }
}

fn write_engine(args: &EngineArgs) -> Result<()> {
    let scene = match &args.scene {
        Some(name) => super::load_scene(name)?,
        None => Scene::parse("format = 1", Path::new("."))?,
    };
    let scene = compile::hosted(&scene, args.room.for_host_of(&scene))?;
    super::warn(&scene.warnings);
    let config = compile::configure(&scene)?;
    let core = export::engine(args.bus, &config, args.scene.as_deref());
    let name = args.output.name(&core);
    let mut files = vec![(args.output.out.as_path(), core.verilog(name)?)];
    if let Some(header) = &args.header {
        files.push((header, export::c_header(name, args.bus, &scene, &config)?));
    }
    write_all(&files, &scene.sources)
}

/// Writes all of `files` or none.
fn write_all(files: &[(&Path, String)], inputs: &[PathBuf]) -> Result<()> {
    let mut outputs = Outputs::sparing(inputs);
    let drafts = (files.iter()).map(|(path, text)| outputs.file(path)?.with(text));
    commit(drafts.collect::<Result<Vec<_>>>()?)
}
