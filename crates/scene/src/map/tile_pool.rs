//! The tile pool holds the clips and the kinds of tile that all of a scene's maps and layers share.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};

use crate::{Clip, MAX_TILES, MapCell, TileKind};

#[derive(Default)]
pub struct TilePool {
    pub clips: Vec<Clip>,
    pub kinds: Vec<TileKind>,
    /// For some kinds of tile, this holds a warning to give if a rule changes that kind.
    pub caveats: HashMap<usize, String>,
    /// An LDtk project has these names, which become kinds only if the scene uses them.
    pub offered_names: BTreeSet<String>,
    numbers: HashMap<Clip, usize>,
}

impl TilePool {
    /// Adds a clip unless the pool has it, and returns its index. Returns `None` if it is wholly transparent.
    pub fn add(&mut self, clip: Clip) -> Option<usize> {
        clip.colors().next()?;
        Some(*self.numbers.entry(clip).or_insert_with_key(|clip| {
            self.clips.push(clip.clone());
            self.clips.len() - 1
        }))
    }

    /// Returns the number of a kind of tile, and adds the kind if it is new. A cell that a rule turns into
    /// this kind becomes the first `cell` that was given for it.
    pub fn kind(&mut self, name: &str, cell: MapCell) -> Result<usize> {
        if let Some(number) = self.kinds.iter().position(|kind| kind.name == name) {
            return Ok(number);
        }
        let number = self.kinds.len();
        ensure!(
            number < MAX_TILES,
            "a scene has at most {MAX_TILES} kinds of tile; use fewer"
        );
        self.kinds.push(TileKind {
            name: name.to_owned(),
            cell: MapCell {
                kind: Some(number),
                ..cell
            },
        });
        Ok(number)
    }
}
