//! Scene files.

mod content;

pub use content::*;
