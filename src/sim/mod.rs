//! Runs a scene, a frame at a time.
//!
//! ```
//! use spritegate::sim::{Backend, Simulation};
//! use spritegate::{Scene, hw::Buttons};
//!
//! let mut simulation = Simulation::new(&Scene::load("bounce")?, Backend::Model)?;
//! simulation.next_frame(Buttons::default())?;
//! let frame = simulation.next_frame(Buttons::default())?;
//! assert_eq!(frame.state.sprites[0].x, 101);
//! # anyhow::Ok(())
//! ```

pub(crate) mod census;
mod flash;
pub(crate) mod input;
mod monitor;
pub(crate) mod native;
pub(crate) mod output;
pub(crate) mod ports;
mod reader;
mod rust_hdl;
#[cfg(test)]
mod tests;
mod verilator;
mod verilator_build;
mod watch;

use anyhow::{Result, ensure};

pub use crate::frame::{Frame, GameState, SpriteState, State};
use crate::hw::{Buttons, Engine};
use crate::layout::{self, Plan};
use crate::model::Model;
use crate::netlist::{Inspector, Netlist};
pub use crate::pads::Pads;
use crate::scene::Scene;
use ports::{Circuit, Rows};
use reader::Reader;
pub(crate) use watch::Watch;

/// What does the simulating. All give the same frames.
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

/// A scene under way.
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
    /// If the scene is more than the engine can hold, or Verilator is wanted and cannot be run.
    pub fn new(scene: &Scene, backend: Backend) -> Result<Self> {
        Ok(Self::watching(scene, backend, Plan::default(), &[])?.0)
    }

    /// Natively, with its memories where `plan` puts them. Frames spent on loading are left out.
    #[doc(hidden)]
    pub fn planned(scene: &Scene, plan: Plan) -> Result<Self> {
        Ok(Self::watching(scene, Backend::Native, plan, &[])?.0)
    }

    /// With the inner signals that `patterns` name in every row. Only a native one can read flash.
    pub(crate) fn watching(
        scene: &Scene,
        backend: Backend,
        plan: Plan,
        patterns: &[String],
    ) -> Result<(Self, Watch)> {
        if backend == Backend::Model {
            ensure!(
                patterns.is_empty(),
                "the model has no signals: use `--engine native`"
            );
            let model = Runner::Model(Box::new(Model::new(scene)?));
            return Ok((Self(model), Watch::default()));
        }
        let config = layout::configure_as(scene, plan)?;
        let engine = Engine::from_config(&config);
        let netlist = Netlist::of(&engine)?;
        let watch = Watch::new(&netlist, patterns)?;
        let columns = [ports::columns(&netlist), watch.columns.clone()].concat();
        let circuit: Box<dyn Circuit> = match backend {
            Backend::Verilator => Box::new(verilator::Verilated::new(&netlist, &columns)?),
            Backend::RustHdl => {
                let inspector =
                    (!patterns.is_empty()).then(|| Inspector::new(&netlist, &columns, &engine));
                Box::new(rust_hdl::Interpreted::new(engine, inspector)?)
            }
            _ => Box::new(native::Native::new(
                &netlist,
                &columns,
                config.cargo.as_ref(),
            )?),
        };
        Ok((
            Self(Runner::Circuit(
                circuit,
                Box::new(Reader::new(scene, config.program.as_ref())),
            )),
            watch,
        ))
    }

    /// Returns the next frame, starting with frame 0. `buttons` steer the step that runs while it
    /// is on the screen, so they first show in the frame after.
    ///
    /// # Errors
    ///
    /// If the simulator fails, or the circuit's video is not what a monitor expects.
    pub fn next_frame(&mut self, buttons: Buttons) -> Result<Frame> {
        self.next_frame_with(buttons.into())
    }

    /// The same, with all the buttons of two pads.
    ///
    /// # Errors
    ///
    /// As for [`Self::next_frame`].
    pub fn next_frame_with(&mut self, pads: Pads) -> Result<Frame> {
        self.next_frame_clocked(pads, &mut |_| Ok(()))
    }

    /// The same, showing `observe` every clock as it goes.
    pub(crate) fn next_frame_clocked(
        &mut self,
        pads: Pads,
        observe: &mut dyn FnMut(Rows) -> Result<()>,
    ) -> Result<Frame> {
        match &mut self.0 {
            Runner::Model(model) => Ok(model.next_frame(pads)),
            Runner::Circuit(circuit, reader) => {
                circuit.run_frame(pads, &mut |rows| {
                    reader.add_clocks(rows);
                    observe(rows)
                })?;
                reader.finish_frame()
            }
        }
    }
}
