//! These are the public blocks, whose ports never change. Each is a thin wrapper, so the blocks inside it
//! are free to change.

mod aabb;
mod engine;
mod mover;
mod no_host;
mod reporter;
mod scoreboard;
mod sized_aabb;
mod spi_engine;
mod swept_aabb;
mod tile_collider;
mod wishbone_engine;

pub use aabb::Aabb;
pub use engine::Engine;
pub use mover::Mover;
pub use no_host::NoHost;
pub use reporter::{HighIndices, Hit, Report};
pub use scoreboard::{Digits, Score, Scoreboard};
pub use sized_aabb::SizedAabb;
pub use spi_engine::SpiEngine;
pub use swept_aabb::SweptAabb;
pub use tile_collider::TileCollider;
pub use wishbone_engine::WishboneEngine;
