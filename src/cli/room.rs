//! Defines the options that reserve room for a host, which every command that takes `--bus` shares.

use clap::builder::{RangedU64ValueParser, TypedValueParser};

use scene::{Host, MAX_ARCHETYPES, MAX_COLORS, Scene};

const LEAST_DEFAULT_SPRITES: usize = 16;

#[derive(clap::Args)]
pub struct Room {
    /// How many sprites the host has room for, up to 1024 [default: as many as the scene has, at least 16]
    #[arg(long, value_name = "N", requires = "bus")]
    sprites: Option<usize>,
    /// Make room for at least this many collision groups
    #[arg(long, value_name = "N", requires = "bus", value_parser = up_to(MAX_ARCHETYPES))]
    groups: Option<usize>,
    /// Make room for at least this many colours of sprites, and as many of tiles
    #[arg(long, value_name = "N", requires = "bus", value_parser = up_to(MAX_COLORS))]
    colors: Option<usize>,
    /// Make room for at least this many words of sprite images, at four pixels each
    #[arg(long, value_name = "N", requires = "bus", value_parser = up_to(1 << 16))]
    image_words: Option<usize>,
    /// Make room for at least this many words of tiles, at four pixels each
    #[arg(long, value_name = "N", requires = "bus", value_parser = up_to(1 << 16))]
    tile_words: Option<usize>,
    /// Make room for at least this many changes of scroll or colour down the picture
    #[arg(long, value_name = "N", requires = "bus", value_parser = up_to(1 << 12))]
    line_changes: Option<usize>,
    /// Let the host turn and zoom sprites, even if the scene does not
    #[arg(long, requires = "bus")]
    turning: bool,
    /// Let the host blend sprites, even if the scene does not
    #[arg(long, requires = "bus")]
    blending: bool,
}

pub fn up_to(most: usize) -> impl TypedValueParser<Value = usize> {
    RangedU64ValueParser::new().range(1..=most as u64)
}

impl Room {
    pub fn for_host_of(&self, scene: &Scene) -> Host {
        let usual = scene.sprites.len().max(LEAST_DEFAULT_SPRITES);
        Host {
            groups: self.groups.unwrap_or(0),
            colors: self.colors.unwrap_or(0),
            image_words: self.image_words.unwrap_or(0),
            tile_words: self.tile_words.unwrap_or(0),
            line_changes: self.line_changes.unwrap_or(0),
            turning: self.turning,
            blending: self.blending,
            ..Host::of(self.sprites.unwrap_or(usual))
        }
    }
}
