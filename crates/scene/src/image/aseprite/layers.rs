//! This module reads an Aseprite file's layers, and finds the groups that need a canvas of their own.

use anyhow::{Result, ensure};
use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::header::Header;

use crate::text::excerpt;

// The first three flags belong to a layer, and the last two to the file.
const VISIBLE: u16 = 1;
const BACKGROUND: u16 = 8;
const REFERENCE: u16 = 64;
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSITED: u32 = 2;

/// This limits how deeply the groups that have canvases nest, because they are painted by recursion.
const DEEPEST: usize = 100;

pub struct Layer {
    /// This is 0 if the layer, or a group that it is in, is hidden.
    pub opacity: u8,
    pub mode: BlendMode,
    pub is_background: bool,
    pub tileset: Option<u32>,
    /// The layer is painted on the canvas of this group, or else straight on the frame.
    pub group: Option<usize>,
}

pub fn read<'a>(
    chunks: impl Iterator<Item = &'a Chunk<'a>>,
    header: &Header,
    caveats: &mut Vec<String>,
) -> Result<Vec<Layer>> {
    let composites_groups = header.flags & GROUPS_ARE_COMPOSITED != 0;
    // `path` holds the index of each group that encloses the current layer.
    let (mut layers, mut path): (Vec<Layer>, Vec<usize>) = Default::default();
    for chunk in chunks {
        let Chunk::Layer(chunk) = chunk else { continue };
        path.truncate(chunk.child_level.into());
        ensure!(
            !composites_groups || path.len() <= DEEPEST,
            "its groups are nested more than {DEEPEST} deep; flatten them"
        );
        let (flags, is_group) = (chunk.flags.bits(), chunk.layer_type == LayerType::Group);
        let has_opacity = match is_group {
            true => composites_groups,
            false => header.flags & LAYERS_HAVE_OPACITY != 0,
        };
        let group = path.last().copied();
        let opacity = match flags & (VISIBLE | REFERENCE) {
            _ if group.is_some_and(|it| layers[it].opacity == 0) => 0,
            VISIBLE if has_opacity => chunk.opacity,
            VISIBLE => u8::MAX,
            _ => 0,
        };
        if opacity > 0 && matches!(chunk.blend_mode, BlendMode::Unknown(_)) {
            caveats.push(format!(
                "the layer {:?} has an unknown blend mode, and is blended as Normal. To keep its look, merge it down.",
                excerpt(chunk.name)
            ));
        }
        path.push(layers.len());
        layers.push(Layer {
            opacity,
            mode: chunk.blend_mode,
            is_background: flags & BACKGROUND != 0,
            tileset: chunk.tileset_index,
            group: group.filter(|_| composites_groups),
        });
    }
    dissolve_plain_groups(&mut layers);
    Ok(layers)
}

/// Moves layers out of the groups that make no difference to the picture, since each canvas counts as an image.
fn dissolve_plain_groups(layers: &mut [Layer]) {
    let mut has_modes = vec![false; layers.len()];
    for (index, layer) in layers.iter().enumerate().rev() {
        has_modes[index] |= layer.mode != BlendMode::Normal;
        if let Some(group) = layer.group {
            has_modes[group] |= has_modes[index];
        }
    }
    for index in 0..layers.len() {
        let is_plain = |&group: &usize| !has_modes[group] && layers[group].opacity == u8::MAX;
        if let Some(group) = layers[index].group.filter(is_plain) {
            layers[index].group = layers[group].group;
        }
    }
}
