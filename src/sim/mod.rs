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

mod frame;
pub(crate) mod input;
mod monitor;
mod native;
pub(crate) mod output;
mod recording;
mod verilator;
mod verilator_build;

use anyhow::Result;

use crate::hw::{Buttons, Engine, VideoMode};
use crate::model::Model;
use crate::scene::Scene;
pub use frame::{Frame, GameState, SpriteState, State};
use recording::{Circuit, Reader};

pub(crate) const LINES_PER_FRAME: usize = VideoMode::VGA.vertical.total();

/// What does the simulating. All give the same frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Backend {
    /// The circuit, in rust-hdl's simulator
    Native,
    /// The exported Verilog, in Verilator
    Verilator,
    /// The reference model
    Model,
}

/// A scene under way.
pub struct Simulation(Runner);

enum Runner {
    Circuit(Box<dyn Circuit>, Reader),
    Model(Box<Model>),
}

impl Simulation {
    /// Powers the scene up.
    ///
    /// # Errors
    ///
    /// If the scene is more than the engine can hold, or Verilator is wanted and cannot be run.
    pub fn new(scene: &Scene, backend: Backend) -> Result<Self> {
        let circuit: Box<dyn Circuit> = match backend {
            Backend::Model => return Ok(Self(Runner::Model(Box::new(Model::new(scene)?)))),
            Backend::Native => Box::new(native::Native::new(Engine::new(scene)?)?),
            Backend::Verilator => Box::new(verilator::Verilated::new(&Engine::new(scene)?)?),
        };
        Ok(Self(Runner::Circuit(circuit, Reader::new(scene))))
    }

    /// Returns the next frame, starting with frame 0. `buttons` steer the step that runs while it
    /// is on the screen, so they first show in the frame after.
    ///
    /// # Errors
    ///
    /// If the simulator fails, or the circuit's video is not what a monitor expects.
    pub fn next_frame(&mut self, buttons: Buttons) -> Result<Frame> {
        match &mut self.0 {
            Runner::Model(model) => Ok(model.next_frame(buttons)),
            Runner::Circuit(circuit, reader) => reader.read(circuit.run_frame(buttons)?),
        }
    }
}
