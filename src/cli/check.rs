//! `spritegate check` validates a scene, and prints its memory and clock budgets.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::room::Room;
use cartridge::register_map::features;
use cartridge::{Capacity, Cartridge};
use compile::{Budget, LayerCache, Plan};
use fpga::export::Bus;
use fpga::{Board, Control, Design, MemoryBudget, Placement};
use hw::wrappers::WishboneEngine;

#[derive(clap::Args)]
pub struct Args {
    /// A scene file, or the name of a built-in scene
    scene: PathBuf,
    /// Fail unless it suits this board: one from `spritegate boards`, or a board file
    #[arg(long)]
    board: Option<PathBuf>,
    /// Check the engine that a host drives on this bus
    #[arg(long)]
    bus: Option<Bus>,
    /// Also list the worst clocks and the instructions of each rule
    #[arg(long)]
    rules: bool,
    #[command(flatten)]
    room: Room,
}

pub fn run(args: Args) -> Result<()> {
    let board = args.board.map(Board::load).transpose()?;
    ensure!(
        board.is_none() || args.bus != Some(Bus::Wishbone),
        "a board has pins only for SPI: give --bus spi, or leave --board out"
    );
    let written = super::load_scene(&args.scene)?;
    let host = args.bus.map(|_| args.room.for_host_of(&written));
    let hosted = host
        .map(|host| compile::hosted(&written, host))
        .transpose()?;
    let (scene, mut layer_cache) = (hosted.as_ref().unwrap_or(&written), LayerCache::default());
    let config = compile::configure_with(scene, Plan::default(), &mut layer_cache)?;
    let memory = match args.bus {
        Some(Bus::Wishbone) => MemoryBudget::of(&WishboneEngine::from_config(&config))?,
        _ => MemoryBudget::of_config(&config)?,
    };
    let own = scene.sprites.len();
    if let Some(host) = host {
        println!("sprites:  {}, of which the scene has {own}", host.sprites);
        println!("features: {}", feature_names(&config).join(", "));
    } else {
        println!("sprites:  {own}");
    }
    println!("{memory}");
    println!("{}", Budget::of_scene(scene, &config));
    if let Some(program) = config.program.as_ref().filter(|_| args.rules) {
        print!("{}", compile::rule_table(scene, program));
    }

    // These warnings are about what never happens in a scene, and a host could make it happen.
    if host.is_none() {
        super::warn(&compile::warnings(scene));
        super::warn(
            board
                .as_ref()
                .and_then(|it| it.button_warning(scene))
                .as_slice(),
        );
    }
    let Some(board) = board else {
        let has_room = |board: &Board| match host.filter(|_| args.bus == Some(Bus::Spi)) {
            Some(host) => Placement::for_host(&written, host, board).is_ok(),
            None if host.is_some() => memory.fits(board),
            None => {
                memory.fits(board) || Placement::find_with(scene, board, &mut layer_cache).is_ok()
            }
        };
        match &Board::shipped_with_room(args.bus == Some(Bus::Spi), has_room)?[..] {
            [] => println!("boards:   none has enough memory; `--board` says what to cut"),
            names => println!("boards:   there is enough memory on {}", names.join(", ")),
        }
        return Ok(());
    };
    let control = host.map_or(Control::Buttons, Control::Spi);
    let design = Design::new(&written, &board, control)?;
    super::warn(&design.warnings);
    println!("{}", design.placement);
    Ok(())
}

fn feature_names(config: &Cartridge) -> Vec<&'static str> {
    let (present, all) = (Capacity::of(config).features(), features::REGISTER.fields);
    let fields = all.iter().filter(|field| field.mask() & present != 0);
    fields.map(|field| field.name).collect()
}
