//! A legend says what the characters of a text map look like, so that an editor can draw the map.

use super::{Kind, Look, Picture, Rgb, Scene};

#[derive(Clone, Debug)]
pub struct Legend {
    /// The map's `rows` key is on this line of the scene file.
    pub line: usize,
    pub tile_size: usize,
    /// The symbols are in the order of the file.
    pub symbols: Vec<Symbol>,
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub character: char,
    /// This indexes the scene's `clips`.
    pub clip: Option<usize>,
    /// This names the kind of the sprite that the symbol places.
    pub sprite: Option<String>,
    /// The symbol gives its sprite this colour, in place of its kind's.
    pub color: Option<Rgb>,
}

impl Symbol {
    /// Returns the first picture of the symbol's tile, and then that of its sprite, if it has them.
    pub fn pictures(&self, scene: &Scene) -> impl Iterator<Item = Picture> {
        let tile = self.clip.map(|clip| scene.clips[clip].frames[0].clone());
        let kind = (scene.kinds.iter()).find(|kind| Some(&kind.name) == self.sprite.as_ref());
        let sprite = kind.map(|Kind { pattern, .. }| match &pattern.look {
            Look::Fill(color) => Picture::from_fn(pattern.size, |_, _| self.color.or(Some(*color))),
            Look::Image { sheet, animations } => sheet.frames[animations[0].first].clone(),
        });
        tile.into_iter().chain(sprite)
    }
}
