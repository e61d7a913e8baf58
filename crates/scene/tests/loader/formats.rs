//! A file is known by its contents, and one of an unknown format is called that.

use crate::shared::ldtk::{int_grid, level, world};
use crate::shared::project::*;

#[test]
fn a_map_of_an_unknown_format_is_called_that() {
    let project = Project::new();
    project.write_image("tiles.png", [8, 8], |_, _| RED);
    let files: [(_, &[u8]); _] = [
        ("level.ogmo", b"{ \"ogmoVersion\": \"3.4.0\" }"),
        ("level.json", b"{ \"layers\": [] }"),
        ("level.xml", b"<level/>"),
        ("level.tmx", &[7; 99]),
        ("level.ldtk", b"PK\x03\x04"),
        ("level.map", b"// brush 0"),
        ("level.csv", b"1,2\n3,4\n"),
        ("level", &[0; 1024]),
    ];
    for (name, bytes) in files {
        project.write(name, bytes);
        let parts = [":1: map.file:", name, "unknown format", "LDtk"];
        project.refuses(&format!("map.file = '{name}'"), &parts);
    }
    project.refuses(
        "map = { file = 'level.csv', tileset = 'tiles.png' }",
        &["unknown format"],
    );
    project.refuses("layer = [{ file = 'level.csv' }]", &["unknown format"]);
    project.refuses("levels = 'level.csv'", &["unknown format"]);
    project.refuses("map.file = 'tiles.png'", &["is an image", "[[layer]]"]);
    let nametable = project.load("map = { file = 'level', tileset = 'tiles.png' }");
    assert_eq!(nametable.map().unwrap().size(), [256, 240]);
}

#[test]
fn an_image_of_an_unknown_format_is_called_that() {
    let project = Project::new();
    for (bytes, part) in [
        (&b"gimp xcf v011"[..], "unknown format"),
        (b"RIFF\0\0\0\0WEBPVP8 ", "WebP"),
    ] {
        project.write("a.png", bytes);
        project.refuses(
            "layer = [{ image = 'a.png' }]",
            &["a.png", part, "export it as PNG"],
        );
    }
}

#[test]
fn an_editors_map_may_have_any_name() {
    let project = Project::new();
    let ldtk = world(&[level("Start", &[int_grid("Walls", &[""], &[1])])]).to_string();
    let tmx = "<map orientation='orthogonal' width='8' height='4' tilewidth='8' tileheight='8'/>";
    let tmj = r#"{ "orientation": "orthogonal", "width": 8, "height": 4, "tilewidth": 8, "tileheight": 8 }"#;
    for name in ["m.json", "m.txt", "m.map", "M.BAK"] {
        for text in [&*ldtk, tmx, tmj] {
            project.write(name, text);
            let scene = project.load(&format!("format = 2\nmap.file = '{name}'"));
            assert_eq!(scene.map().unwrap().size(), [64, 32], "{name}: {text}");
        }
    }
}
