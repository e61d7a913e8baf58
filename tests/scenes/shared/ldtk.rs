//! These write LDtk projects, with the fields that LDtk's schema gives them.

use serde_json::{Value, json};

use super::project::*;

pub const SCENE: &str = "format = 2\nmap.file = 'w.ldtk'\n";
pub const YELLOW: u32 = 0xffff00;
/// The tiles of `tiles.png` are 8 pixels square. The second has a white dot in its top left corner.
pub const PLAIN_RED: u32 = 0;
pub const DOTTED_GREEN: u32 = 1;
/// The left half of this tile is blue, and the rest is clear.
pub const HALF_BLUE: u32 = 2;
/// This yellow slope falls to the right.
pub const SLOPE: u32 = 3;

const TILESET: u32 = 90;
const ICONS: u32 = 91;

/// Returns `base` with the keys of `more`.
pub fn with(mut base: Value, more: Value) -> Value {
    let keys = more.as_object().unwrap().clone();
    base.as_object_mut().unwrap().extend(keys);
    base
}

pub fn tile(id: u32, px: [i32; 2]) -> Value {
    json!({ "px": px, "src": [8 * id, 0], "f": 0, "t": id, "d": [0], "a": 1 })
}

/// A layer's definition and its instance have no keys in common that differ, so one table serves as both.
fn layer(name: &str, content: &str, more: Value) -> Value {
    let uid: u32 = name.bytes().map(u32::from).sum();
    let base = json!({
        "identifier": name, "__identifier": name, "__type": content, "uid": uid, "layerDefUid": uid,
        "gridSize": 8, "__gridSize": 8, "__cWid": 8, "__cHei": 4, "__opacity": 1, "visible": true,
        "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0, "__tilesetDefUid": null, "intGridValues": [],
        "intGridCsv": [], "gridTiles": [], "autoLayerTiles": [], "entityInstances": [],
    });
    with(base, more)
}

pub fn tiles(name: &str, tiles: &[Value]) -> Value {
    layer(
        name,
        "Tiles",
        json!({ "__tilesetDefUid": TILESET, "gridTiles": tiles }),
    )
}

/// The values are numbered from 1, and are all yellow. An empty name is none.
pub fn int_grid(name: &str, names: &[&str], cells: &[u32]) -> Value {
    let value = |(number, name): (u32, &&str)| {
        let name = Some(name).filter(|it| !it.is_empty());
        json!({ "value": number, "identifier": name, "color": "#FFFF00", "tile": null, "groupUid": 0 })
    };
    let mut values: Vec<_> = (1..).zip(names).map(value).collect();
    values.reverse();
    layer(
        name,
        "IntGrid",
        json!({ "intGridValues": values, "intGridCsv": cells }),
    )
}

pub fn auto_tiled(int_grid: Value, tiles: &[Value]) -> Value {
    with(
        int_grid,
        json!({ "__tilesetDefUid": TILESET, "autoLayerTiles": tiles }),
    )
}

pub fn entities(entities: &[Value]) -> Value {
    layer(
        "Entities",
        "Entities",
        json!({ "entityInstances": entities }),
    )
}

/// It is 16 pixels square, stands on `px`, and shows one of the editor's own icons. Each field is a name, a
/// type and a value.
pub fn entity(name: &str, px: [i32; 2], fields: &[(&str, &str, Value)]) -> Value {
    let field = |(name, kind, value): &(_, _, _)| json!({ "__identifier": name, "__type": kind, "__value": value });
    json!({
        "__identifier": name, "defUid": 1, "px": px, "__pivot": [0.5, 1], "width": 16, "height": 16,
        "__smartColor": "#00FF00", "__tile": { "tilesetUid": ICONS, "x": 0, "y": 0, "w": 16, "h": 16 },
        "fieldInstances": fields.iter().map(field).collect::<Vec<_>>(),
    })
}

pub fn showing(entity: Value, id: u32) -> Value {
    with(
        entity,
        json!({ "__tile": { "tilesetUid": TILESET, "x": 8 * id, "y": 0, "w": 8, "h": 8 } }),
    )
}

/// It is 64×32 pixels, and its topmost layer comes first.
pub fn level(name: &str, layers: &[Value]) -> Value {
    json!({
        "identifier": name, "pxWid": 64, "pxHei": 32, "__bgColor": "#000000", "bgRelPath": null,
        "__bgPos": null, "externalRelPath": null, "layerInstances": layers,
    })
}

/// The first level's layers are the definitions.
pub fn world(levels: &[Value]) -> Value {
    json!({
        "jsonVersion": "1.5.3", "levels": levels, "worlds": [],
        "defs": {
            "layers": levels[0]["layerInstances"],
            "entities": [{ "uid": 1, "width": 16, "height": 16, "color": "#FF0000", "tileRenderMode": "Stretch" }],
            "tilesets": [
                { "uid": TILESET, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 8, "__cWid": 4, "enumTags": [] },
                { "uid": ICONS, "identifier": "Icons", "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16 },
            ],
            "enums": [{ "identifier": "Item", "values": [{ "id": "Key" }, { "id": "Bomb" }, { "id": "Rope" }] }],
        },
    })
}

pub fn tagged(mut world: Value, tags: &[(&str, u32)]) -> Value {
    let tag = |(name, id): &(_, _)| json!({ "enumValueId": name, "tileIds": [id] });
    world["defs"]["tilesets"][0]["enumTags"] = tags.iter().map(tag).collect();
    world
}

pub fn write(project: &Project, world: &Value) {
    project.write("w.ldtk", format!("{world:#}"));
    project.write_rgba("tiles.png", [32, 8], |x, y| match (x / 8, x % 8) {
        (PLAIN_RED, _) => [255, 0, 0, 255],
        (DOTTED_GREEN, 0) if y == 0 => [255; 4],
        (DOTTED_GREEN, _) => [0, 255, 0, 255],
        (HALF_BLUE, ..4) => [0, 0, 255, 255],
        (SLOPE, x) if x <= y => [255, 255, 0, 255],
        _ => [0; 4],
    });
}

pub fn project(world: &Value) -> Project {
    let project = Project::new();
    write(&project, world);
    project
}

pub fn of_layers(layers: &[Value]) -> Project {
    project(&world(&[level("Start", layers)]))
}

/// This level has something of everything.
pub fn rich_level() -> Value {
    let fields = [
        ("Health", "Int", json!(3)),
        ("home", "Point", json!({ "cx": 1, "cy": 2 })),
        ("loot", "LocalEnum.Item", json!("Rope")),
    ];
    let far = json!({ "parallaxFactorX": 0.5, "parallaxFactorY": 0.25, "__opacity": 0.5 });
    let layers = [
        entities(&[
            showing(entity("Bat", [40, 28], &fields), SLOPE),
            entity("Ladder", [8, 32], &[]),
        ]),
        auto_tiled(
            int_grid("Collisions", &["Rock", "ladder"], &[1, 2, 1]),
            &[tile(1, [0, 0]), tile(2, [3, 1])],
        ),
        tiles("Near", &[tile(SLOPE, [56, 24])]),
        with(tiles("Far", &[tile(0, [8, 8])]), far),
    ];
    let image = json!({
        "bgRelPath": "tiles.png", "bgPos": "Repeat", "bgPivotX": 0.5, "bgPivotY": 0.5,
        "__bgPos": { "topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 32, 8] },
    });
    with(level("Start", &layers), image)
}

pub const RICH_SCENE: &str = "format = 2\nmap = { file = 'w.ldtk', kinds.rock.solid = true }\nkind.bat.variables.health = 1\n";
