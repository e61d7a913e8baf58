//! Compiles a scene's engine to WebAssembly, and records where the page can find its signals.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine as _};
use flate2::Compression;
use flate2::write::GzEncoder;
use rust_hdl::prelude::Synth;
use serde::Serialize;

use cartridge::{Cartridge, Corner};
use hw::Engine;
use netlist::{Netlist, Part, Shape, SignalId};
use scene::Pads;
use sim::Watch;
use sim::native::Native;
use sim::ports::{self, Circuit as _, Detail, LINE_CLOCKS};

/// The inspector reads these signals: the clocks left in a scanline's budget, and its number of sprites.
const INNER_SIGNALS: [&str; 2] = ["*.evaluator.room", "*.evaluator.listed"];
/// The page plays the `sample` port instead of these, so the logic that drives them need not run.
const UNUSED_PORTS: [&str; 3] = ["audio", "tone", "led"];

/// This block holds the variables, among which the page puts those that it has kept.
const DATA_STORE: [&str; 2] = ["processor", "data"];

/// The first training run begins with a glance at this many scanlines.
const GLANCE_LINES: usize = 4;
/// This many training runs follow the first. Every button is pressed before each of them.
const TRAINING_RUNS: usize = 2;
const HELD_FRAMES: usize = 3;
/// A training run takes a little over one frame.
const TRAINING_RUN_FRAMES: usize = 2;

#[derive(Serialize)]
pub struct Circuit {
    /// This is [`Trainee::module`].
    wasm: String,
    reset: Input,
    pads: Input,
    /// The rule unit's data memory starts at this 64-bit word of the module's memory.
    data: Option<usize>,
    /// A row of outputs has this many 64-bit words.
    columns: usize,
    /// Locates every port in a row, and each field of a port, under names such as `report.pixel`.
    fields: BTreeMap<String, Field>,
}

#[derive(Serialize)]
struct Input {
    /// This is `None` if the circuit never reads the input.
    slot: Option<usize>,
    width: usize,
}

#[derive(Serialize)]
struct Field {
    /// This is the field's lowest bit, counted from the start of the row.
    low: usize,
    width: usize,
}

/// A trainee runs a scene's engine to learn its schedule in advance, because a page cannot.
pub struct Trainee {
    netlist: Netlist,
    columns: Vec<Vec<Part>>,
    native: Native,
}

impl Trainee {
    /// Builds the engine, and learns from its first frame.
    pub fn new(config: &Cartridge) -> Result<Self> {
        let netlist = hw::lower(&Engine::from_config(config))?;
        let inner = Watch::new(&netlist, &INNER_SIGNALS.map(str::to_owned))?;
        let mut columns = [ports::columns(&netlist), inner.columns].concat();
        for name in UNUSED_PORTS {
            let port = netlist.port(Netlist::TOP, name)?;
            (columns.iter_mut()).for_each(|parts| parts.retain(|part| part.0 != port));
        }
        let native = Native::new(&netlist, &columns, None)?;
        let mut trainee = Self {
            netlist,
            columns,
            native,
        };
        trainee
            .native
            .machine
            .learn_after_glance(GLANCE_LINES * LINE_CLOCKS);
        trainee.hold(Pads::default(), TRAINING_RUN_FRAMES)?;
        Ok(trainee)
    }

    /// Learns more, from presses of `buttons` that take the game past its title screen.
    pub fn practise(&mut self, buttons: Pads) -> Result<()> {
        for _ in 0..TRAINING_RUNS {
            for bit in buttons.bits() {
                self.hold(Pads(1 << bit), HELD_FRAMES)?;
            }
            self.native.machine.learn();
            self.hold(Pads::default(), TRAINING_RUN_FRAMES)?;
        }
        Ok(())
    }

    fn hold(&mut self, pads: Pads, frames: usize) -> Result<()> {
        (0..frames).try_for_each(|_| self.native.run_frame(pads, &mut |_| Ok(())))
    }

    /// Returns the WebAssembly module, gzipped and in base 64. Training changes its speed, but not its state's
    /// layout.
    pub fn module(&self) -> Result<String> {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(&self.native.machine.to_wasm(LINE_CLOCKS))?;
        Ok(BASE64_STANDARD.encode(gzip.finish()?))
    }

    pub fn circuit(&self) -> Result<Circuit> {
        let Self {
            netlist,
            columns,
            native,
        } = self;
        let input = |port: SignalId| Input {
            slot: native.machine.slots_of(port).next(),
            width: netlist[port].width,
        };
        Ok(Circuit {
            wasm: self.module()?,
            reset: input(netlist.port(Netlist::TOP, "reset")?),
            pads: input(ports::buttons(netlist)?),
            data: (netlist
                .instances()
                .filter(|&it| netlist.path(it).windows(2).any(|it| it == DATA_STORE)))
            .find_map(|it| native.machine.first_slot_of_memory(it)),
            columns: columns.len(),
            fields: fields(netlist, columns)?,
        })
    }
}

fn fields(netlist: &Netlist, columns: &[Vec<Part>]) -> Result<BTreeMap<String, Field>> {
    let mut fields = BTreeMap::new();
    for (column, parts) in columns.iter().enumerate() {
        let mut start = 64 * column;
        for &(signal, _, width) in parts {
            let path = netlist.signal_path(signal);
            let name = path.rsplit('.').next().unwrap_or_default();
            // These two ports are plain bits to the engine's users, and the simulator knows their fields.
            let shape = match name {
                "detail" => Shape::of(&Detail::descriptor())?,
                "camera" => Shape::of(&Corner::descriptor())?,
                _ => netlist[signal].shape.clone(),
            };
            for field in shape.fields() {
                let (low, width) = (start + field.low, field.shape.width());
                let name = [&[name], &field.path[..]].concat().join(".");
                fields.insert(name, Field { low, width });
            }
            start += width;
        }
    }
    Ok(fields)
}
