//! The ways that Tiled has saved a map over the years, and the files that a map names.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::project::*;

/// Its image has a red, a green and a blue tile of 16 pixels.
pub fn project() -> Project {
    let project = Project::new();
    project.write_image("tiles.png", [48, 16], |x, _| {
        [RED, GREEN, BLUE][x as usize / 16]
    });
    project
}

pub const IMAGE: &str = r#"<image source="tiles.png"/>"#;

/// Of 8×4 cells. `tileset` is what its one tileset holds.
pub fn map(tileset: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{tileset}</tileset>
{layers}</map>"#
    )
}

/// It starts with these tiles.
pub fn layer(attributes: &str, first: &[u32]) -> String {
    let cells: Vec<_> = (0..32)
        .map(|at| first.get(at).unwrap_or(&0).to_string())
        .collect();
    format!(
        r#"<layer name="l" width="8" height="4" {attributes}><data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    )
}

fn first_cells(project: &Project, format: u8, file: &str) -> [u32; 3] {
    let picture = project.picture(&format!("format = {format}\nmap.file = '{file}'"));
    [8, 24, 40].map(|x| picture.at(x, 8))
}

#[test]
fn old_files_leave_out_what_new_ones_state() {
    let terrains = r#"<terraintypes><terrain name="grass" tile="-1"/></terraintypes><tile id="0" terrain="0,,0,0"/>
        <wangsets><wangset name="w" tile="-1"><wangedgecolor name="" color="red"/><wangtile tileid="0" wangid="0x1010101"/></wangset></wangsets>"#;
    let cells = r#"<tile gid="3"/><tile/><tile gid="1"/>"#.to_owned() + &"<tile/>".repeat(29);
    let xml = map(
        &format!("{IMAGE}{terrains}"),
        &format!("<layer name='l'><data>{cells}</data></layer>"),
    );
    let project = project();
    project.write(
        "old.tmx",
        format!("<?xml version='1.0'?>\r\n<!DOCTYPE map SYSTEM 'map.dtd'>\r\n{xml}"),
    );
    for format in [1, 2] {
        assert_eq!(first_cells(&project, format, "old.tmx"), [BLUE, BLACK, RED]);
    }
}

pub const OLD_JSON: &str = r#"{"version":1, "orientation":"orthogonal", "width":3, "height":1, "tilewidth":16, "tileheight":16,
 "properties":{"author":"me"},
 "tilesets":[{"firstgid":1, "name":"t", "image":"tiles.png", "tilewidth":16, "tileheight":16, "tileproperties":{"1":{"solid":"true"}}, "tiles":{"1":{"terrain":[0,0,0,0]}}}],
 "layers":[{"type":"tilelayer", "name":"l", "width":3, "height":1, "data":[3,0,2], "opacity":1, "visible":true},
  {"type":"objectgroup", "name":"o", "objects":[{"x":0, "y":0, "width":4, "height":4, "type":"", "properties":{"vx":"4", "on_wall":"slide", "color":"red"}}]}]}"#;

#[test]
fn old_json_has_tables_for_lists() {
    let project = project();
    project.write(
        "old.json",
        format!("\u{feff}{}", OLD_JSON.replace("\"red\"", "\"#f00\"")),
    );
    assert_eq!(first_cells(&project, 2, "old.json"), [BLUE, BLACK, GREEN]);
    assert_eq!(
        project
            .run("format = 2\nmap.file = 'old.json'", 20)
            .positions(),
        [[28, 0]]
    );
    project.write("old.json", OLD_JSON);
    assert_mentions(
        &project.warnings("format = 2\nmap.file = 'old.json'"),
        &["old.json:5: the property `color` is ignored"],
    );
}

#[test]
fn json_and_xml_files_may_name_each_other() {
    let project = project();
    project.write("sets/t.tsj", r#"{"type":"tileset", "name":"t", "image":"../tiles.png", "tilewidth":16, "tileheight":16}"#);
    project.write(
        "sets/a.tj",
        r#"{"type":"template", "tileset":{"firstgid":7, "source":"t.tsj"}, "object":{"gid":9}}"#,
    );
    let objects = r#"<objectgroup><object template="sets/a.tj" x="16" y="16"/></objectgroup>"#;
    let xml =
        map("", &(layer("", &[2]) + objects)).replace(r#"name="t""#, r#"source="sets/t.tsj""#);
    project.write("m.tmx", xml);
    assert_eq!(first_cells(&project, 2, "m.tmx"), [GREEN, BLUE, BLACK]);
}

#[test]
fn an_image_may_be_inside_the_map() {
    let project = project();
    let data = BASE64_STANDARD.encode(fs::read(project.path("tiles.png")).unwrap());
    fs::remove_file(project.path("tiles.png")).unwrap();
    let image = format!(r#"<image format="png"><data encoding="base64">{data}</data></image>"#);
    project.write("m.tmx", map(&image, &layer("", &[2, 3])));
    assert_eq!(first_cells(&project, 2, "m.tmx"), [GREEN, BLUE, BLACK]);
}

#[test]
fn a_template_gives_its_class_and_paths_from_its_own_folder() {
    let project = project();
    project.write_image("art/dot.png", [4, 4], |_, _| GREEN);
    project.write(
        "art/templates/dot.tx",
        r#"<template><object type="bat"><properties><property name="image" type="file" value="../dot.png"/></properties></object></template>"#,
    );
    project.write(
        "m.tmx",
        map(
            IMAGE,
            r#"<objectgroup><object template="art/templates/dot.tx" x="9" y="2"/></objectgroup>"#,
        ),
    );
    let run = project.run(
        "format = 2\nmap.file = 'm.tmx'\nkind.bat.velocity = [1, 0]",
        2,
    );
    assert_eq!(
        (run.positions(), run.picture.at(10, 2)),
        (vec![[10, 2]], GREEN)
    );
    assert_eq!(project.picture("map.file = 'm.tmx'").at(9, 2), GREEN);
}

#[test]
fn a_tileset_of_a_template_may_have_templates() {
    let project = project();
    let shape = r#"<tile id="0"><properties><property name="solid" value="true"/></properties><objectgroup><object template="box.tx"/></objectgroup></tile>"#;
    project.write(
        "t.tsx",
        format!(r#"<tileset name="t" tilewidth="16" tileheight="16">{IMAGE}{shape}</tileset>"#),
    );
    project.write(
        "box.tx",
        r#"<template><object width="16" height="16"/></template>"#,
    );
    project.write(
        "a.tx",
        r#"<template><tileset firstgid="1" source="t.tsx"/><object gid="2"/></template>"#,
    );
    project.write(
        "m.tmx",
        map(
            IMAGE,
            r#"<objectgroup><object template="a.tx" x="0" y="16"/></objectgroup>"#,
        ),
    );
    assert_eq!(first_cells(&project, 1, "m.tmx"), [GREEN, BLACK, BLACK]);
    project.write(
        "box.tx",
        r#"<template><tileset firstgid="1" source="t.tsx"/><object gid="1"/></template>"#,
    );
    project.refuses(
        "map.file = 'm.tmx'",
        &["t.tsx:1", "its own collision shapes"],
    );
}

#[test]
fn an_infinite_map_starts_at_its_first_chunk_and_says_so() {
    let project = project();
    let chunk = r#"<layer name="l"><data encoding="csv"><chunk x="-15" y="32" width="2" height="1">2,3</chunk></data></layer>"#;
    project.write(
        "m.tmx",
        map(IMAGE, chunk).replace("<map ", "<map infinite='1' "),
    );
    assert_eq!(first_cells(&project, 2, "m.tmx"), [BLACK, GREEN, BLUE]);
    assert_mentions(
        &project.warnings("format = 2\nmap.file = 'm.tmx'"),
        &["m.tmx", "(-256, 512)"],
    );
}

#[test]
fn a_solid_number_must_be_a_tiles() {
    let project = project();
    project.write("m.tmx", map(IMAGE, &layer("", &[1])));
    let rows = "rows = ['a']\ntile_size = 16\ntileset = 'tiles.png'\ntiles.a.tile = 0";
    for source in ["file = 'm.tmx'", rows] {
        for (wrong, right) in [
            ("solid = [0, 3]", "solid = [0, 2]"),
            ("solid_from = 3", "solid_from = 2"),
        ] {
            let scene = |format, keys| format!("format = {format}\n[map]\n{keys}\n{source}");
            project.refuses(&scene(2, wrong), &["game.toml:3: map.solid", "no tile 3"]);
            assert_mentions(&project.warnings(&scene(1, wrong)), &["no tile 3"]);
            assert_eq!(project.warnings(&scene(2, right)), "");
        }
    }
}

#[test]
fn whatever_is_only_come_near_is_named() {
    let object = |object: &str| format!("<objectgroup>{object}</objectgroup>");
    let ground = layer("", &[1, 1]);
    let speeds: String = [0.25, 0.5, 2.0]
        .map(|speed| layer(&format!("parallaxx='{speed}'"), &[1]))
        .concat();
    let color = "<properties><property name='color' value='#f00'/></properties>";
    for (layers, warning) in [
        (
            layer("mode='multiply'", &[1]),
            "layer \"l\" has a blend mode",
        ),
        (speeds, "is given the parallax of another"),
        (
            object("<object gid='1' x='30' y='30' rotation='30'/>"),
            "other than a right angle",
        ),
        (
            object("<object x='3' y='3'><text>Hello</text></object>"),
            "text objects are not drawn",
        ),
        (
            object("<object type='playr' x='3' y='3'/>"),
            "set its class to `player`",
        ),
        (
            object(&format!(
                "<object x='3' y='3' width='9' height='9'>{color}<ellipse/></object>"
            )),
            "box round this ellipse",
        ),
    ] {
        let project = project();
        project.write("m.tmx", map(IMAGE, &layers));
        assert_mentions(
            &project.warnings("format = 2\nmap.file = 'm.tmx'"),
            &["m.tmx", warning],
        );
    }
    let project = project();
    project.write(
        "m.tmx",
        map(IMAGE, &(ground + &layer("opacity='0.4' offsetx='3'", &[2]))),
    );
    assert_eq!(project.warnings("format = 2\nmap.file = 'm.tmx'"), "");
}

#[test]
fn format_1_keeps_its_stacking_and_warns_where_tiled_differs() {
    let objects = |x: u32| {
        format!(
            "<objectgroup><object gid='1' x='0' y='16'/>\n<object gid='2' x='{x}' y='17'/></objectgroup>"
        )
    };
    let covered = objects(40) + &layer("", &[2]);
    for layers in [&objects(8), &covered] {
        let project = project();
        project.write("m.tmx", map(IMAGE, layers));
        assert_eq!(project.picture("map.file = 'm.tmx'").at(12, 8), RED);
        let warnings = project.warnings("map.file = 'm.tmx'");
        assert_eq!(warnings.contains("Put format = 2"), layers == &covered);
        assert_eq!(
            project.picture("format = 2\nmap.file = 'm.tmx'").at(12, 8),
            GREEN
        );
    }
    let project = project();
    project.write("m.tmx", map(IMAGE, &objects(40)));
    assert_eq!(project.warnings("map.file = 'm.tmx'"), "");
}

#[test]
fn the_remedies_for_a_large_tile_and_an_isometric_map_work() {
    let project = project();
    project.write_image("wide.png", [96, 32], |_, _| GREEN);
    let xml = map(
        "<tile id='0'><image source='wide.png'/></tile>",
        &layer("", &[0, 0, 0, 0, 0, 0, 0, 0, 1]),
    );
    project.write("m.tmx", &xml);
    assert_eq!(first_cells(&project, 2, "m.tmx"), [GREEN; 3]);
    project.write("m.tmx", xml.replace("orthogonal", "isometric"));
    project.refuses(
        "format = 2\nmap.file = 'm.tmx'",
        &["isometric", "export it as an image", "[[layer]]"],
    );
    assert_eq!(
        project
            .picture("format = 2\n[[layer]]\nimage = 'wide.png'")
            .at(95, 31),
        GREEN
    );
}
