//! Runs a scene, a frame at a time.

pub mod flash;
pub mod input;
pub mod keyboard;
mod monitor;
pub mod native;
pub mod output;
pub mod ports;
pub mod profile;
pub mod promises;
mod reader;
mod rust_hdl;
pub mod search;
mod two_cores;
mod verilator;
mod verilator_build;
mod watch;

use anyhow::{Result, ensure};

use cartridge::{Buttons, Cartridge};
use compile::Plan;
use flash::{Contents, Flash};
use hw::Engine;
pub use model::frame::{Frame, GameState, SpriteState, State};
use model::{Bins, Costs, Model, PlacingCosts, StepLimits};
use netlist::Inspector;
use ports::{Circuit, Rows};
use reader::Reader;
pub use reader::first_data;
pub use scene::Pads;
use scene::Scene;
pub use watch::Watch;

/// With more sprites than this, the step is busy for enough of each frame to be worth a core of its own.
const MOST_SPRITES_FOR_ONE_CORE: usize = 256;

/// A backend is a way to simulate a scene. All backends give the same frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Backend {
    /// The circuit, compiled in this process
    Native,
    /// The exported Verilog, in Verilator
    Verilator,
    /// The reference model
    Model,
    /// The circuit, in rust-hdl's own interpreter: seconds a frame
    RustHdl,
}

/// A simulation is a running scene.
pub struct Simulation(Runner);

enum Runner {
    Circuit(Box<dyn Circuit>, Box<Reader>),
    Model(Box<Model>),
}

impl Simulation {
    /// Powers the scene up.
    ///
    /// # Errors
    ///
    /// Fails if the scene is more than the engine can hold, or if Verilator is wanted and cannot be run.
    pub fn new(scene: &Scene, backend: Backend) -> Result<Self> {
        Ok(Self::watching(scene, backend, Plan::default(), &[])?.0)
    }

    /// Starts a native simulation with its memories where `plan` puts them. Frames spent on loading are left
    /// out.
    pub fn planned(scene: &Scene, plan: Plan) -> Result<Self> {
        Ok(Self::watching(scene, Backend::Native, plan, &[])?.0)
    }

    /// Starts a native simulation on one core or on two, instead of choosing the quicker for the scene.
    #[doc(hidden)]
    pub fn on_cores(scene: &Scene, uses_two: bool) -> Result<Self> {
        Ok(Self::start(scene, Backend::Native, Plan::default(), &[], uses_two, None)?.0)
    }

    /// Starts a native simulation of `config`, which may have been changed since it was compiled from `scene`.
    #[doc(hidden)]
    pub fn of_cartridge(scene: &Scene, config: &cartridge::Cartridge) -> Result<Self> {
        let netlist = hw::lower(&Engine::from_config(config))?;
        let native = native::Native::new(&netlist, &ports::columns(&netlist), None)?;
        let reader = Reader::new(scene, config.program.as_ref());
        Ok(Self(Runner::Circuit(Box::new(native), Box::new(reader))))
    }

    /// Starts a simulation whose rows also carry the inner signals that `patterns` match. Only the native
    /// backend can read flash.
    pub fn watching(
        scene: &Scene,
        backend: Backend,
        plan: Plan,
        patterns: &[String],
    ) -> Result<(Self, Watch)> {
        let has_two_cores = std::thread::available_parallelism().is_ok_and(|it| it.get() > 1);
        let uses_two = has_two_cores && scene.sprites.len() > MOST_SPRITES_FOR_ONE_CORE;
        Self::start(scene, backend, plan, patterns, uses_two, None)
    }

    /// Works like [`Self::planned`], but with a flash chip that holds `contents`, and not just the scene's assets.
    #[doc(hidden)]
    pub fn with_flash(scene: &Scene, plan: Plan, contents: Contents) -> Result<Self> {
        Ok(Self::start(scene, Backend::Native, plan, &[], false, Some(contents))?.0)
    }

    #[doc(hidden)]
    pub fn flash(&self) -> Option<&Flash> {
        match &self.0 {
            Runner::Circuit(circuit, _) => circuit.flash(),
            Runner::Model(_) => None,
        }
    }

    fn start(
        scene: &Scene,
        backend: Backend,
        plan: Plan,
        patterns: &[String],
        may_use_two_cores: bool,
        flash: Option<Contents>,
    ) -> Result<(Self, Watch)> {
        if backend == Backend::Model {
            ensure!(
                patterns.is_empty(),
                "the model has no signals: use `--engine native`"
            );
            let model = Runner::Model(Box::new(Model::new(
                scene,
                limits(&compile::configure(scene)?),
            )));
            return Ok((Self(model), Watch::default()));
        }
        let config = compile::configure_as(scene, plan)?;
        let engine = Engine::from_config(&config);
        let netlist = hw::lower(&engine)?;
        let watch = Watch::new(&netlist, patterns)?;
        let columns = [ports::columns(&netlist), watch.columns.clone()].concat();
        let circuit: Box<dyn Circuit> = match backend {
            Backend::Verilator => Box::new(verilator::Verilated::new(&netlist, &columns)?),
            Backend::RustHdl => {
                let inspector =
                    (!patterns.is_empty()).then(|| Inspector::new(&netlist, &columns, &engine));
                Box::new(rust_hdl::Interpreted::new(engine, inspector)?)
            }
            Backend::Model => unreachable!("the model has no circuit"),
            // A flash chip answers in every clock, and a watched signal may be on either side of the split.
            Backend::Native if may_use_two_cores && !config.uses_flash() && patterns.is_empty() => {
                Box::new(two_cores::TwoCores::new(&netlist, &columns)?)
            }
            Backend::Native => {
                let contents = || flash.unwrap_or_else(|| Contents::of(&config));
                let flash = config.uses_flash().then(contents).map(Flash::new);
                let mut native = native::Native::new(&netlist, &columns, flash)?;
                native.streams = config.stream().is_some();
                Box::new(native)
            }
        };
        Ok((
            Self(Runner::Circuit(
                circuit,
                Box::new(Reader::new(scene, config.program.as_ref())),
            )),
            watch,
        ))
    }

    /// Returns the next frame, starting with frame 0. `buttons` steer the step that runs while that frame is
    /// on the screen, so their effect first shows in the frame after.
    ///
    /// # Errors
    ///
    /// Fails if the simulator fails, or if the circuit's video is not what a monitor expects.
    pub fn next_frame(&mut self, buttons: Buttons) -> Result<Frame> {
        self.next_frame_with(pads_of(buttons))
    }

    /// Works like [`Self::next_frame`], but takes all the buttons of two pads.
    ///
    /// # Errors
    ///
    /// Fails as [`Self::next_frame`] does.
    pub fn next_frame_with(&mut self, pads: Pads) -> Result<Frame> {
        self.next_frame_clocked(pads, &mut |_| Ok(()))
    }

    /// Works like [`Self::next_frame_with`], and also passes every clock's row to `observe` as the frame
    /// runs.
    pub fn next_frame_clocked(
        &mut self,
        pads: Pads,
        observe: &mut dyn FnMut(Rows) -> Result<()>,
    ) -> Result<Frame> {
        match &mut self.0 {
            Runner::Model(model) => Ok(model.next_frame(pads)),
            Runner::Circuit(circuit, reader) => {
                circuit.run_frame(pads, &mut |rows| {
                    reader.add_clocks(rows);
                    if rows.are_skipped {
                        Ok(())
                    } else {
                        observe(rows)
                    }
                })?;
                reader.finish_frame()
            }
        }
    }
}

/// Returns the first pad, with `buttons` for its four directions.
pub fn pads_of(buttons: Buttons) -> Pads {
    Pads::from_directions([buttons.up, buttons.down, buttons.left, buttons.right])
}

/// Returns all that the model is told of the circuit: how much a step can do before it overflows.
fn limits(config: &Cartridge) -> StepLimits {
    let contacts = &config.contacts;
    let bins = contacts.grid.map(|grid| Bins {
        cell_size: grid.cell_size,
        side: grid.side,
    });
    StepLimits {
        contacts: config
            .program
            .as_ref()
            .map_or(0, |program| program.most_contacts),
        costs: contacts.work_limit.map(|limit| Costs {
            allowance: limit.allowance,
            per_search: limit.per_search,
            per_pair: limit.per_pair,
            bins,
        }),
        placing: config.placing.as_ref().map(|placing| PlacingCosts {
            allowance: placing.allowance,
            reads_map: placing.tile_size.is_some(),
            slots: placing.slots.len(),
            places_all: placing.places_all,
        }),
    }
}
