//! `spritegate new` writes a game for the user to edit.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::schema;
use platform::files::{Outputs, commit};
use scene::SCENE_FILE;

#[derive(clap::Args)]
pub struct Args {
    /// The folder to write scene.toml in; it is made if need be
    dir: PathBuf,
    /// Copy this built-in scene, with its art and its recordings, in place of the starter game
    #[arg(long, value_name = "SCENE")]
    from: Option<String>,
}

pub fn run(Args { dir, from }: Args) -> Result<()> {
    let built_in = match from {
        Some(name) => scene::built_in_project(&name)?,
        None => scene::starter_project()?,
    };
    let mut files: Vec<_> = (built_in
        .into_iter()
        .map(|(name, bytes)| (name, bytes.to_vec())))
    .collect();
    // The scene comes first. Editors look for its schema in this comment.
    let directive = format!("#:schema ./{}\n", schema::FILE);
    files[0].1.splice(..0, directive.bytes());
    files.push((schema::FILE.into(), schema::text().into_bytes()));
    for (name, _) in &files {
        let path = dir.join(name);
        // Unlike `exists`, this also sees a link that leads nowhere.
        ensure!(
            path.symlink_metadata().is_err(),
            "{} already exists, and was left as it is; name another folder",
            path.display()
        );
        for folder in path.ancestors().skip(1) {
            ensure!(
                folder.is_dir() || !folder.exists(),
                "{} is a file; name another folder for the new game",
                folder.display()
            );
        }
    }
    // These files belong to the user, so Spritegate keeps no record of writing them.
    let mut outputs = Outputs::sparing(None::<PathBuf>);
    let drafts = (files.iter()).map(|(name, bytes)| outputs.file(&dir.join(name))?.with(bytes));
    commit(drafts.collect::<Result<Vec<_>>>()?)?;
    for (name, _) in &files {
        println!("Wrote {}", dir.join(name).display());
    }
    let scene = dir.join(SCENE_FILE).display().to_string();
    // A path that starts with `-` would be taken for a flag.
    let start = if scene.starts_with('-') { "./" } else { "" };
    println!(
        "Try it with:\n\n    spritegate play {start}{}",
        shlex::try_quote(&scene)?
    );
    Ok(())
}
