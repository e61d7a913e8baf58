//! `spritegate art` turns images or tiles into C arrays.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::room::up_to;
use fpga::export::{ArtFormat, c_art};
use platform::files::{Outputs, commit};
use scene::{FEW_COLORS, MAX_COLORS, MAX_SPRITE_SIZE, Picture, read_frames};

#[derive(clap::Args)]
pub struct Args {
    /// Image files. For a sheet of frames, add their size, as in hero.png:16x24
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Cut them all into tiles of this size, for the map
    #[arg(long, value_name = "SIZE", value_parser = PossibleValuesParser::new(["8", "16", "32"]).try_map(|it| it.parse::<usize>()))]
    tiles: Option<usize>,
    /// The first entry of the palette to use, so as to leave the scene its own
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(MAX_COLORS))]
    first_color: usize,
    /// How many colours the engine has, as its header says. Over 15, a pixel takes a byte
    #[arg(long, value_name = "N", default_value_t = FEW_COLORS, value_parser = up_to(MAX_COLORS))]
    colors: usize,
    /// The C header to write. Its name starts those of the arrays
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let files: Vec<_> = (args.files.iter())
        .map(|file| {
            with_size(file).map_or((file.as_path(), None), |(path, size)| (path, Some(size)))
        })
        .collect();
    let header = Outputs::sparing(files.iter().map(|(path, _)| path)).file(&args.out)?;
    let sheets = (files.iter()).map(|&(path, size)| read_sheet(path, size, args));
    let format = ArtFormat {
        first_color: args.first_color,
        last_color: args.colors.max(FEW_COLORS),
        are_tiles: args.tiles.is_some(),
    };
    let text = c_art(
        &stem(&args.out),
        &sheets.collect::<Result<Vec<_>>>()?,
        &format,
    )?;
    commit([header.with(text)?])
}

fn stem(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

/// Splits an argument such as `hero.png:16x24` into a path and a size, if a size follows the last colon.
fn with_size(file: &Path) -> Option<(&Path, [usize; 2])> {
    let (path, size) = file.to_str()?.rsplit_once(':')?;
    let (width, height) = size.split_once(['x', 'X', '×'])?;
    Some((path.as_ref(), [width.parse().ok()?, height.parse().ok()?]))
}

fn read_sheet(
    path: &Path,
    size: Option<[usize; 2]>,
    args: &Args,
) -> Result<(String, Vec<Picture>)> {
    ensure!(
        size.is_none() || args.tiles.is_none(),
        "--tiles gives the size already: take the one after {} out",
        path.display()
    );
    let (frames, warnings) = read_frames(path, size.or(args.tiles.map(|side| [side; 2])))?;
    super::warn(&warnings);
    let Picture { width, height, .. } = frames[0];
    ensure!(
        width.max(height) <= MAX_SPRITE_SIZE,
        "a frame of {0} is {width}×{height} pixels, and a sprite has up to {MAX_SPRITE_SIZE} a side; \
         give the size of its frames, as in {0}:16x16, or --tiles",
        path.display()
    );
    Ok((stem(path), frames))
}
