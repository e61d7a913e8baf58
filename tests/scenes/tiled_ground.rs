//! Slopes, ledges and ladders in Tiled's maps, by each convention.

use spritegate::Scene;

use crate::tiled_files::{IMAGE, layer, map, project};

/// Describes the map's first row of cells. `more` has further keys for `[map]`.
fn ground(tileset: &str, layers: &str, more: &str) -> Vec<String> {
    let project = project();
    project.write("m.tmx", map(&format!("{IMAGE}{tileset}"), layers));
    let toml = format!("format = 2\n[map]\nfile = 'm.tmx'\n{more}");
    let scene = Scene::parse(&toml, &project.path("")).unwrap();
    assert_eq!(scene.warnings, [""; 0]);
    let map = scene.map().unwrap();
    let describe = |column: usize| match map.cell(column * 16 / map.tile_size, 0) {
        cell if cell.ladder => "ladder".to_owned(),
        cell if cell.ledge => "ledge".to_owned(),
        cell if cell.solid => "wall".to_owned(),
        cell => (cell.slope).map_or("open".to_owned(), |it| format!("{:?}", it.heights)),
    };
    (0..3).map(describe).collect()
}

fn property(name: &str, value: &str) -> String {
    format!("<properties><property name='{name}' {value}/></properties>")
}

const MIRRORED: u32 = 1 << 31;

#[test]
fn a_tile_is_a_slope_by_its_class_its_property_or_its_polygon() {
    let polygon = "<objectgroup><object x='0.3' y='16.4'><polygon points='0,0 15.9,-8.2 15.5,0'/></object></objectgroup>";
    for (tile, expected) in [
        ("type='lslope'>".to_owned(), ["[0, 16]", "[16, 0]"]),
        ("class='rslope'>".to_owned(), ["[16, 0]", "[0, 16]"]),
        (
            format!(">{}", property("slope", "value='4, 12'")),
            ["[4, 12]", "[12, 4]"],
        ),
        (format!(">{polygon}"), ["[0, 8]", "[8, 0]"]),
    ] {
        let tileset = format!("<tile id='0' {tile}</tile>");
        let found = ground(&tileset, &layer("", &[1, 0, 1 | MIRRORED]), "");
        assert_eq!(found, [expected[0], "open", expected[1]], "{tile}");
    }
}

#[test]
fn a_solid_polygon_becomes_the_slopes_of_the_cells_that_it_crosses() {
    let solid = property("solid", "type='bool' value='true'");
    let hill = "<polygon points='0,16 32,0 48,16 48,64 0,64'/>";
    let layers = format!("<objectgroup><object x='0' y='0'>{solid}{hill}</object></objectgroup>");
    assert_eq!(ground("", &layers, ""), ["[0, 8]", "[8, 16]", "[16, 0]"]);
}

#[test]
fn ledges_and_ladders_are_known_by_their_names() {
    let one_way = property("one_way", "type='bool' value='true'");
    let tiles = format!(
        "<tile id='0' type='platform'/><tile id='1' type='ladder'/>
         <tile id='2'><objectgroup><object width='16' height='4'>{one_way}</object></objectgroup></tile>"
    );
    assert_eq!(
        ground(&tiles, &layer("", &[1, 2, 3]), ""),
        ["ledge", "ladder", "ledge"]
    );

    let ladders = layer("", &[0, 1]).replace("name=\"l\"", "name='Ladders'");
    let object =
        "<objectgroup><object type='ladder' x='32' y='0' width='16' height='48'/></objectgroup>";
    assert_eq!(
        ground("", &(ladders + object), ""),
        ["open", "ladder", "ladder"]
    );
}

#[test]
fn the_scene_overrides_the_map_by_a_tiles_class() {
    let tiles =
        "<tile id='0' type='rock'/><tile id='1' type='platform'/><tile id='2' type='bank'/>";
    let kinds = "kinds = { rock.solid = true, platform.solid = false, bank.slope = [2, 9] }";
    assert_eq!(
        ground(tiles, &layer("", &[1, 2, 3]), kinds),
        ["wall", "open", "[2, 9]"]
    );
}

#[test]
fn wrong_ground_is_refused_with_its_remedy() {
    let (project, rows) = (project(), "format = 2\n[map]\nrows = ['r']\n");
    let rock = format!("{rows}tiles.r.kind = 'rock'\n");
    project.refuses(
        &format!("{rock}kinds.rocks.solid = true"),
        &["did you mean `rock`"],
    );
    project.refuses(
        &format!("{rock}kinds.rock.slope = [0, 9]"),
        &["slope", "0 to 8"],
    );
}

/// Loads a map of tiles of any size, whose second cell is a wall. `attributes` are those of that tile.
fn with_tiles_of(size: u32, attributes: &str) -> Scene {
    let project = project();
    project.write_image("tiles.png", [size, size], |_, _| crate::project::RED);
    let solid = property("solid", "type='bool' value='true'");
    let tileset = format!("{IMAGE}<tile id='0' {attributes}>{solid}</tile>");
    let tmx = map(&tileset, &layer("", &[0, 1])).replace("\"16\"", &format!("\"{size}\""));
    project.write("m.tmx", tmx);
    let scene = Scene::parse("format = 2\nmap.file = 'm.tmx'", &project.path("")).unwrap();
    assert_eq!(scene.warnings, [""; 0]);
    scene
}

#[test]
fn walls_are_exact_for_tiles_of_any_size() {
    for size in 8..=64 {
        let scene = with_tiles_of(size, "");
        let (map, size) = (scene.map().unwrap(), size as usize);
        let is_wall = |[x, y]: [usize; 2]| map.cell(x / map.tile_size, y / map.tile_size).solid;
        let corners = [
            [size - 1, 0],
            [size, 0],
            [2 * size - 1, size - 1],
            [2 * size, 0],
            [size, size],
        ];
        assert_eq!(
            corners.map(is_wall),
            [false, true, true, false, false],
            "{size}"
        );
    }
}

#[test]
fn a_tile_that_rules_can_name_is_one_cell() {
    for size in [18, 24, 64] {
        assert_eq!(
            with_tiles_of(size, "type='brick'").tile_size(),
            Some(size as usize)
        );
    }
}
