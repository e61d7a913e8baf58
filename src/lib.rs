//! A sprite and collision engine for small FPGAs.
//!
//! - [`Scene`] reads and checks a scene file.
//! - [`hw`] holds the rust-hdl blocks, from one box test to the whole [`hw::Engine`].
//! - [`to_verilog`] exports any of them.
//! - [`sim`] runs a scene on the circuit, in any of three simulators, or on the reference model.
//!
//! The work is done by the crates `spritegate-hw`, `spritegate-scene` and so on. Their names may
//! change in any release, so take everything from this one.

mod engines;

pub use ::hw::to_verilog;
pub use engines::{SpiEngine, WishboneEngine};
pub use scene::Scene;

/// The hardware, as rust-hdl blocks that can go into another design.
pub mod hw {
    pub use ::hw::{
        Aabb, Buttons, Color, Digits, Hit, Mover, Report, Score, Serializer, SizedAabb, Space,
        SweptAabb, SyncTiming, TileCollider, TmdsEncoder, Vga, VideoMode,
    };

    pub use crate::engines::Engine;
}

/// Runs a scene, a frame at a time.
///
/// ```
/// use spritegate::sim::{Backend, Simulation};
/// use spritegate::{Scene, hw::Buttons};
///
/// let mut simulation = Simulation::new(&Scene::load("bounce")?, Backend::Model)?;
/// simulation.next_frame(Buttons::default())?;
/// let frame = simulation.next_frame(Buttons::default())?;
/// assert_eq!(frame.state.sprites[0].x, 101);
/// # anyhow::Ok(())
/// ```
pub mod sim {
    pub use ::sim::{Backend, Frame, GameState, Pads, Simulation, SpriteState, State};
}
