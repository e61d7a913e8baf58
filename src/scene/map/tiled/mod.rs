//! Maps made in Tiled. Whatever the engine cannot show as Tiled does is refused by name.

mod objects;
mod prepare;
mod tags;
mod tiles;

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use tiled::{Layer, LayerType, Loader, Orientation, TileLayer};

use super::canvas::Canvas;
use super::{Level, MAX_TILE_ID, SolidIds, TILE_SIZES, tile_size};
use crate::scene::image::nearest_color;
use crate::scene::store::Store;
use crate::scene::value::{Table, Value};
use crate::scene::{Map, text};
use objects::Objects;
use prepare::Prepared;

pub fn read(table: Table, file: &Value, path: &Path, store: &mut Store) -> Result<Level> {
    table.forbid(
        &["tileset"],
        "a Tiled map names its own tilesets; remove this",
    )?;
    let solid_ids = SolidIds::read(table, MAX_TILE_ID)?;
    let prepared = fetch(path, store).map_err(|error| file.error(error))?;
    let in_map = |error: anyhow::Error| file.error(format!("{}: {error:#}", path.display()));
    let source = parse(path, &prepared, store).map_err(in_map)?;
    if let Some(size) = table.get("tile_size")
        && tile_size(table)? != source.tile_width as usize
    {
        return Err(size.error(format!(
            "the Tiled map has {}-pixel tiles; remove this",
            source.tile_width
        )));
    }

    let mut layers = Vec::new();
    flatten(source.layers(), true, None, &mut layers).map_err(in_map)?;
    let mut level = Level {
        map: Some(paint(&source, &layers, &solid_ids, store).map_err(in_map)?),
        background: source
            .background_color
            .map(|color| nearest_color([color.red, color.green, color.blue])),
        ..Level::default()
    };
    let objects = Objects {
        path,
        lines: &prepared.object_lines,
    };
    for flat in layers.iter().filter(|flat| flat.visible) {
        for object in flat
            .layer
            .as_object_layer()
            .iter()
            .flat_map(|layer| layer.objects())
        {
            objects.add(&object, &mut level, store)?;
        }
    }
    Ok(level)
}

fn fetch(path: &Path, store: &mut Store) -> Result<Prepared> {
    let bytes = store.read_asset(path)?;
    let xml = text::decode(&bytes).with_context(|| format!("cannot read {}", path.display()))?;
    prepare::prepare(&xml, path)
}

fn parse(path: &Path, map: &Prepared, store: &mut Store) -> Result<tiled::Map> {
    let store = RefCell::new(store);
    let reader = |wanted: &Path| {
        let xml = if wanted == path {
            Ok(map.xml.clone())
        } else {
            fetch(wanted, &mut store.borrow_mut()).map(|other| other.xml)
        };
        xml.map(Cursor::new)
            .map_err(|error| io::Error::other(format!("{error:#}")))
    };
    Loader::with_reader(reader)
        .load_tmx_map(path)
        .map_err(|error| match error {
            tiled::Error::ResourceLoadingError { err, .. } => anyhow!("{err}"),
            tiled::Error::InvalidTileFound => anyhow!(
                "a layer has fewer tiles than cells; {}",
                prepare::SAVE_AGAIN
            ),
            other => anyhow!("not a valid Tiled map ({other}); {}", prepare::SAVE_AGAIN),
        })
}

/// A layer, with what it inherits from the groups around it.
struct FlatLayer<'map> {
    layer: Layer<'map>,
    visible: bool,
    /// Its `solid` property, which overrules those of its tiles.
    solid: Option<bool>,
}

/// Lists the layers that matter, from the bottom up.
fn flatten<'map>(
    layers: impl Iterator<Item = Layer<'map>>,
    visible: bool,
    solid: Option<bool>,
    flat: &mut Vec<FlatLayer<'map>>,
) -> Result<()> {
    for layer in layers {
        let in_layer = || format!("layer {:?}", layer.name);
        let visible = visible && layer.visible;
        let solid = tiles::solid_property(&layer.properties)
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

fn paint(
    source: &tiled::Map,
    layers: &[FlatLayer],
    solid_ids: &SolidIds,
    store: &mut Store,
) -> Result<Map> {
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
    let mut canvas = Canvas::new(side, columns, rows)?;
    let mut painter = Painter {
        canvas: &mut canvas,
        side,
        solid_ids,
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
    canvas.finish()
}

struct Painter<'a> {
    canvas: &'a mut Canvas,
    side: usize,
    solid_ids: &'a SolidIds,
    store: &'a mut Store,
}

impl Painter<'_> {
    fn paint(&mut self, flat: &FlatLayer, layer: &TileLayer, cell: [usize; 2]) -> Result<()> {
        let Some(placed) = layer.get_tile(cell[0] as i32, cell[1] as i32) else {
            return Ok(());
        };
        let (tileset, id) = (placed.get_tileset(), placed.id());
        let tile = tiles::find(tileset, id)?;
        let declared = flat.solid.or(tiles::solid_property(&tile.properties)?);
        let solid = declared.unwrap_or(self.solid_ids.contains(id as usize));
        ensure!(
            solid || declared.is_some() || tile.collision.is_none(),
            "tile {id} has collision shapes, which are not supported; give it a `solid` property"
        );
        if solid {
            self.canvas.make_solid(cell);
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
        self.canvas.paint(
            cell,
            &picture.mirrored([placed.flip_h, placed.flip_v]),
            &name,
        );
        Ok(())
    }
}
