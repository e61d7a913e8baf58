//! Provides what Spritegate needs from the computer that it runs on: safe writing of files, and external
//! tools.

pub mod files;
mod kits;
pub mod tools;
