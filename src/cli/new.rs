//! `spritegate new`: a starter game to edit.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::files::write_atomically;
use crate::scene::SCENE_FILE;

const STARTER: &str = include_str!("../../scenes/starter/scene.toml");

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write scene.toml in; it is made if need be
    dir: PathBuf,
}

pub fn run(Args { dir }: Args) -> Result<()> {
    ensure!(
        dir.is_dir() || !dir.exists(),
        "{} is a file; name a folder for the new game",
        dir.display()
    );
    let path = dir.join(SCENE_FILE);
    // Unlike `exists`, this also sees a link that leads nowhere.
    ensure!(
        path.symlink_metadata().is_err(),
        "{} already exists, and was left as it is; name another folder",
        path.display()
    );
    write_atomically(&path, STARTER)?;
    println!(
        "Wrote {}. Try it with:\n\n    spritegate play {path:?}",
        path.display()
    );
    Ok(())
}
