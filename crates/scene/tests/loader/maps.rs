//! Mistakes in rows of text and in NES nametables are refused.

use crate::shared::maps::{LEGEND, NES_MAP, nes_project};
use crate::shared::project::*;

#[test]
fn mistakes_in_rows() {
    let project = Project::new();
    project.refuses(
        &format!("[map]\nrows = [\n\"..\",\n\".?\"]\n{LEGEND}"),
        &[":4: map.rows:", "'?'", "column 1 of row 1"],
    );
    project.refuses(
        "[map]\ntile_size = 65\nrows = []",
        &[":2: map.tile_size:", "8 to 64"],
    );
    project.refuses(
        &format!("[map]\nrows = [\"{}\"]", " ".repeat(2049)),
        &["2049×1", "to 2048"],
    );
    project.refuses(
        "[map]\nrows = []\n[map.tiles]\nab = {}",
        &[":4:", "one character"],
    );
    project.refuses(
        "[map]\nrows = []\n[map.tiles]\n'#' = { soild = true }",
        &["map.tiles.\"#\".soild", "`solid`"],
    );
    project.refuses("[map]\nrows = []\nsolid_from = 3", &[":3:", "solid = true"]);
    project.refuses("[map]", &["rows =", "file ="]);
}

#[test]
fn mistakes_in_a_nametable() {
    let project = nes_project();
    project.write("level.nam", [0; 961]);
    project.refuses(NES_MAP, &[":2: map.file:", "961 bytes", "960 or 1024"]);
    project.write(
        "level.nam",
        (0..960).map(|cell| cell as u8).collect::<Vec<_>>(),
    );
    project.refuses("[map]\nfile = \"level.nam\"", &["`tileset` is missing"]);
    project.write_image("tiles.png", [16, 8], |_, _| RED);
    project.refuses(NES_MAP, &["column 2, row 0", "no tile 2", "tiles 0 to 1"]);
    project.write_image("tiles.png", [12, 8], |_, _| RED);
    project.refuses(NES_MAP, &[":3: map.tileset:", "12×8"]);
}
