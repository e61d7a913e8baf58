//! This module edits a Tiled map, as it was read, so that today's importer makes of it what format 1 did.

use std::rc::Rc;

use super::Migration;
use crate::map::SolidIds;
use crate::map::compose::{Placed, Solidity};
use crate::map::tiled::source::{Content, Layer, Object, Properties, Property, Shape, Source};
use crate::map::tiled::{Known, Likeness, ROLES, recognise, solidity};
use crate::value::Data;

/// Format 1 left these properties to the user.
const IGNORED_PROPERTIES: [&str; 3] = ["gravity", "on_edge", "faces"];

impl Migration {
    /// Edits a map before it is imported. Returns a warning for each layer that Tiled stacks otherwise.
    pub fn tiled_map(
        self,
        source: &mut Source,
        solid_ids: &SolidIds,
        kinds: &[String],
    ) -> Vec<String> {
        if !self.from_format_1 {
            return Vec::new();
        }
        let mut layers = std::mem::take(&mut source.layers);
        let (mut warnings, mut has_sprites) = (Vec::new(), false);
        visit(&mut layers, true, None, &mut |layer, is_visible, solid| {
            // Every layer lay behind the sprites.
            (layer.properties).retain(|it| !it.name.trim().eq_ignore_ascii_case("front"));
            layer.properties.push(property("front", Data::Truth(false)));
            match &mut layer.content {
                Content::Objects { objects, top_down } => {
                    *top_down = false;
                    objects.retain(|object| object.visible);
                    for object in objects.iter_mut() {
                        self.make_sprite(object, source, solid, kinds);
                    }
                    has_sprites |= is_visible && objects.iter().any(|it| &*it.class != "goal");
                }
                Content::Tiles(tiles) => {
                    (tiles.iter()).for_each(|&(_, it)| fill_cell(source, it, is_visible, solid));
                    if has_sprites && is_visible && !tiles.is_empty() {
                        warnings.push(format!(
                            "layer {:?} lies over a sprite in Tiled, and under it here. Put format = 2 at the top of the scene to stack them as Tiled does.",
                            layer.name
                        ));
                    }
                }
                Content::Image { .. } | Content::Group(_) => {}
            }
        });
        source.layers = layers;

        for tileset in &mut source.tilesets {
            tileset.keeps_columns = true;
            for (&id, tile) in &mut tileset.tiles {
                forget_ignored(&mut tile.properties);
                if solid_ids.contains(id as usize) || solidity(&tile.properties).is_some() {
                    tile.collision.clear();
                }
                if !self.has_kinds {
                    tile.class = Rc::default();
                }
            }
        }
        warnings
    }

    /// Reorders a map's sprites after the import, which lists the topmost first. Format 1 kept the file's order.
    pub fn tiled_sprites<T>(self, sprites: &mut [T]) {
        if self.from_format_1 {
            sprites.reverse();
        }
    }

    /// Gives an object the properties that make it a plain sprite, which any rectangle or tile used to be.
    fn make_sprite(
        self,
        object: &mut Object,
        source: &Source,
        of_layer: Option<Solidity>,
        kinds: &[String],
    ) {
        let tile = object.tile.and_then(|placed| source.tile(placed));
        if let Some(tile) = tile.filter(|_| object.class.is_empty()) {
            object.class = tile.class.clone();
        }
        let is_wall = (of_layer.or(solidity(&object.properties)))
            .is_some_and(|solid| solid != Solidity::Open);
        // The importer warns of an object that seems meant for a role, so those are left to it.
        let is_mistake = matches!(recognise(&object.class, &ROLES), Some(Likeness::Near(_)))
            || (object.properties.is_empty() && ROLES.contains(&&*object.name.to_lowercase()));
        forget_ignored(&mut object.properties);
        let may_have_kind = (self.has_kinds && !object.class.is_empty())
            || kinds.iter().any(|it| **it == *object.name);
        if is_wall || is_mistake || may_have_kind || object.shape != Shape::Rectangle {
            return;
        }
        let inherited = tile.iter().flat_map(|tile| &tile.properties);
        let known = Known::among(inherited.chain(&object.properties));
        if !known.has("immovable") {
            (object.properties).push(property("immovable", Data::Truth(false)));
        }
        if object.tile.is_none() && !known.has("color") && !known.has("image") {
            (object.properties).push(property("color", Data::Text("#fff".to_owned())));
        }
    }
}

/// Calls `act` on every layer and group, with its visibility and the `solid` property that applies to it.
fn visit(
    layers: &mut [Layer],
    is_visible: bool,
    solid: Option<Solidity>,
    act: &mut impl FnMut(&mut Layer, bool, Option<Solidity>),
) {
    for layer in layers {
        let is_visible = is_visible && layer.visible;
        let solid = solidity(&layer.properties).or(solid);
        act(layer, is_visible, solid);
        if let Content::Group(inner) = &mut layer.content {
            visit(inner, is_visible, solid, act);
        }
    }
}

/// A wall used to fill its cell, whatever its collision shapes and, in a hidden layer, the size of its image.
fn fill_cell(source: &mut Source, placed: Placed, is_visible: bool, solid: Option<Solidity>) {
    let Some(_) = solid else { return };
    let tileset = &mut source.tilesets[placed.tileset as usize];
    if !is_visible {
        (tileset.fits_grid, tileset.keeps_aspect) = (true, false);
    }
    if let Some(tile) = tileset.tiles.get_mut(&placed.id) {
        tile.collision.clear();
    }
}

/// Drops the ignored properties, and any that would be taken for a misspelling of one.
fn forget_ignored(properties: &mut Properties) {
    properties.retain(|it| recognise(&it.name, &IGNORED_PROPERTIES).is_none());
}

fn property(name: &str, data: Data) -> Rc<Property> {
    Rc::new(Property {
        name: name.to_owned(),
        data,
        folder: None,
    })
}
