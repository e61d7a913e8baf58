//! Merges the tile layers of a Tiled map into the engine's one layer.

use anyhow::{Context, Result, bail, ensure};
use tiled::{Layer, LayerType, Orientation, TileLayer};

use super::properties::{is_ledge, solid_property};
use super::tiles;
use crate::scene::kinds::Declared;
use crate::scene::look::Drawing;
use crate::scene::map::canvas::Canvas;
use crate::scene::map::{SolidIds, TILE_SIZES};
use crate::scene::store::Store;
use crate::scene::{Animation, Map, MapCell, Sheet};

/// A layer, with what it inherits from the groups around it.
pub struct FlatLayer<'map> {
    pub layer: Layer<'map>,
    pub visible: bool,
    /// Its `solid` property, which overrules those of its tiles.
    solid: Option<bool>,
}

/// Lists the layers that matter, from the bottom up.
pub fn flatten<'map>(
    layers: impl Iterator<Item = Layer<'map>>,
    visible: bool,
    solid: Option<bool>,
    flat: &mut Vec<FlatLayer<'map>>,
) -> Result<()> {
    for layer in layers {
        let in_layer = || format!("layer {:?}", layer.name);
        let visible = visible && layer.visible;
        let solid = solid_property(&layer.properties)
            .with_context(in_layer)?
            .or(solid);
        if visible || solid == Some(true) {
            check_effects(&layer, visible, solid).with_context(in_layer)?;
        }
        match layer.as_group_layer() {
            Some(group) => flatten(group.layers(), visible, solid, flat)?,
            None if visible || solid == Some(true) => flat.push(FlatLayer {
                layer,
                visible,
                solid,
            }),
            None => {}
        }
    }
    Ok(())
}

fn check_effects(layer: &Layer, visible: bool, solid: Option<bool>) -> Result<()> {
    let tinted = layer
        .tint_color
        .is_some_and(|tint| [tint.red, tint.green, tint.blue, tint.alpha] != [255; 4]);
    let effects = [
        ("an offset", layer.offset_x != 0.0 || layer.offset_y != 0.0),
        (
            "parallax",
            layer.parallax_x != 1.0 || layer.parallax_y != 1.0,
        ),
        ("opacity", visible && layer.opacity != 1.0),
        ("a tint colour", visible && tinted),
        ("a blend mode", visible && layer.blend_mode != "normal"),
    ];
    if let Some((effect, _)) = effects.iter().find(|(_, used)| *used) {
        bail!("{effect} is not supported; reset it in the layer's properties");
    }
    match layer.layer_type() {
        LayerType::Image(_) => {
            bail!("image layers are not supported; hide it, or draw it with tiles")
        }
        LayerType::Objects(_) if solid == Some(true) => {
            bail!("solid object layers are not supported; draw the walls with solid tiles")
        }
        _ => Ok(()),
    }
}

/// A tile whose class is a kind of sprite, and which therefore is one.
pub struct Placed {
    pub cell: [usize; 2],
    pub kind: String,
    /// Unless the kind has a look of its own.
    pub drawing: Option<Drawing>,
}

pub fn paint(
    source: &tiled::Map,
    layers: &[FlatLayer],
    solid_ids: &SolidIds,
    kinds: Option<&Declared>,
    store: &mut Store,
) -> Result<(Map, Vec<Placed>)> {
    ensure!(
        source.orientation == Orientation::Orthogonal,
        "{} maps are not supported; use an orthogonal one",
        source.orientation
    );
    let side = source.tile_width as usize;
    ensure!(
        TILE_SIZES.contains(&side) && source.tile_height == source.tile_width,
        "tiles of {side}×{} are not supported; use 8×8, 16×16 or 32×32",
        source.tile_height
    );
    let [columns, rows] = [source.width as usize, source.height as usize];
    let mut canvas = Canvas::new(side, [columns, rows], kinds.is_some())?;
    let mut painter = Painter {
        canvas: &mut canvas,
        side,
        solid_ids,
        kinds,
        placed: Vec::new(),
        store,
    };
    for flat in layers {
        let Some(tiles) = flat.layer.as_tile_layer() else {
            continue;
        };
        for cell @ [column, row] in
            (0..rows * columns).map(|index| [index % columns, index / columns])
        {
            painter.paint(flat, &tiles, cell).with_context(|| {
                format!("layer {:?}, column {column}, row {row}", flat.layer.name)
            })?;
        }
    }
    let placed = painter.placed;
    Ok((canvas.finish()?, placed))
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    side: usize,
    solid_ids: &'a SolidIds,
    kinds: Option<&'a Declared<'a>>,
    placed: Vec<Placed>,
    store: &'a mut Store,
}

impl Painter<'_> {
    fn paint(&mut self, flat: &FlatLayer, layer: &TileLayer, cell: [usize; 2]) -> Result<()> {
        let Some(placed) = layer.get_tile(cell[0] as i32, cell[1] as i32) else {
            return Ok(());
        };
        let (tileset, id) = (placed.get_tileset(), placed.id());
        let tile = tiles::find(tileset, id)?;
        let ledge = self.kinds.is_some() && is_ledge(&tile.properties);
        let own = if ledge {
            Some(false)
        } else {
            solid_property(&tile.properties)?
        };
        let declared = flat.solid.or(own);
        let class = Some(tile.user_type.as_str()).filter(|class| !class.is_empty());
        let sprite_kinds = self
            .kinds
            .filter(|kinds| kinds.names.iter().any(|name| Some(&**name) == class));
        let solid = declared.unwrap_or(self.solid_ids.contains(id as usize));
        ensure!(
            solid || declared.is_some() || tile.collision.is_none(),
            "tile {id} has collision shapes, which are not supported; give it a `solid` property"
        );
        let mut marks = MapCell {
            solid,
            ledge: ledge && !solid,
            ..MapCell::default()
        };
        if sprite_kinds.is_none() {
            self.canvas.mark(cell, marks);
        }
        if !flat.visible {
            return Ok(());
        }
        ensure!(
            tile.animation.is_none(),
            "animated tiles are not supported in a tile layer; place tile {id} as an object"
        );
        let (picture, name) = tiles::picture(tileset, id, self.store)?;
        ensure!(
            [picture.width, picture.height] == [self.side; 2],
            "tile {id} is {}×{}, and tiles of another size than the map's are not supported; \
             place it as an object",
            picture.width,
            picture.height
        );
        // Tiled swaps the axes first, and mirrors after.
        let picture = if placed.flip_d {
            picture.transposed()
        } else {
            picture
        };
        let picture = picture.mirrored([placed.flip_h, placed.flip_v]);
        if let (Some(kinds), Some(kind)) = (sprite_kinds, class) {
            let drawing = Drawing {
                sheet: Sheet {
                    name,
                    frames: vec![picture],
                },
                animations: vec![Animation::of_all(1, 1)],
            };
            let drawing = (!kinds.gives(kind, &["image", "color"])).then_some(drawing);
            let kind = kind.to_owned();
            self.placed.push(Placed {
                cell,
                kind,
                drawing,
            });
            return Ok(());
        }
        if let (Some(_), Some(class)) = (self.kinds, class) {
            marks.kind = Some(self.canvas.kind(class, marks, Some(&picture))?);
            self.canvas.mark(cell, marks);
        }
        self.canvas.paint(cell, &picture, &name);
        Ok(())
    }
}
