//! The public engines, made from a scene.

use anyhow::Result;

use super::{configure, hosted};
use crate::hw::config::EngineConfig;
use crate::hw::shells::{Engine, SpiEngine, WishboneEngine};
use crate::scene::{Host, Scene};

impl Engine {
    /// The circuit for `scene`.
    ///
    /// # Errors
    ///
    /// If the scene's images are more than the engine can address.
    pub fn new(scene: &Scene) -> Result<Self> {
        Ok(Self::from_config(&configure(scene)?))
    }
}

impl SpiEngine {
    /// An engine of `sprites` sprites, which starts as `scene`. Those the scene lacks are absent.
    ///
    /// # Errors
    ///
    /// If the scene has more sprites than that, or has what docs/host.md says that it may not.
    pub fn new(scene: &Scene, sprites: usize) -> Result<Self> {
        Ok(Self::from_config(&on_a_bus(scene, sprites)?))
    }
}

impl WishboneEngine {
    /// An engine of `sprites` sprites, which starts as `scene`. Those the scene lacks are absent.
    ///
    /// # Errors
    ///
    /// If the scene has more sprites than that, or has what docs/host.md says that it may not.
    pub fn new(scene: &Scene, sprites: usize) -> Result<Self> {
        Ok(Self::from_config(&on_a_bus(scene, sprites)?))
    }
}

fn on_a_bus(scene: &Scene, sprites: usize) -> Result<EngineConfig> {
    configure(&hosted(scene, Host::of(sprites))?)
}
