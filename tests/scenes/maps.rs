//! Maps from rows of text and from NES nametables.

use crate::project::*;

const LEGEND: &str =
    "[map.tiles]\n\".\" = { color = \"#00f\" }\n\"█\" = { color = \"#f00\", solid = true }\n";

/// An 8×8 sprite for each of the first rows, running right from x = 0.
fn runners(rows: usize) -> String {
    let runner = |row| {
        format!(
            "[[sprite]]\nposition = [0, {}]\nsize = [8, 8]\nvelocity = [4, 0]\non_wall = \"slide\"\n",
            8 * row
        )
    };
    (0..rows).map(runner).collect()
}

#[test]
fn rows_may_be_ragged_and_spaces_are_empty() {
    for side in [8, 16, 32] {
        let picture = Project::new().picture(&format!(
            "[map]\ntile_size = {side}\nrows = [\". █\", \"█\"]\n{LEGEND}"
        ));
        let row = |y| [side - 1, side, 2 * side, 3 * side].map(|x| picture.at(x, y));
        assert_eq!(row(side - 1), [BLUE, BLACK, RED, BLACK]);
        assert_eq!(row(side), [RED, BLACK, BLACK, BLACK]);
    }
}

#[test]
fn only_solid_tiles_stop_a_sprite_even_invisible_ones() {
    let map = format!("[map]\nrows = [\"..█\", \"...\", \"...x\"]\n{LEGEND}x = {{ solid = true }}");
    assert_eq!(
        Project::new().run(&(runners(3) + &map), 11).positions(),
        [[8, 0], [40, 8], [16, 16]]
    );
}

#[test]
fn tiles_come_from_images_and_from_a_tileset() {
    let project = Project::new();
    project.write_image("one.png", [8, 8], |x, _| if x == 0 { RED } else { WHITE });
    project.write_image("set.png", [8, 16], |_, y| if y < 8 { GREEN } else { BLUE });
    let map = "[map]\ntileset = \"set.png\"\nsolid_from = 1\nrows = [\" a b\", \"cd\"]\n[map.tiles]\n\
               a = { tile = 0 }\nb = { tile = 1 }\nc = { image = \"one.png\" }\nd = { image = \"one.png\", flip = \"x\" }";
    let run = project.run(&(runners(1) + map), 11);
    assert_eq!(run.positions(), [[16, 0]]);
    assert_eq!([8, 24].map(|x| run.picture.at(x, 0)), [GREEN, BLUE]);
    assert_eq!(
        [0, 7, 8, 15].map(|x| run.picture.at(x, 8)),
        [RED, WHITE, WHITE, RED]
    );
}

#[test]
fn a_sprite_may_touch_a_wall_but_not_start_inside_it() {
    let project = Project::new();
    let scene = |at| {
        format!(
            "edges = \"wrap\"\n[[sprite]]\nposition = {at}\n[map]\nrows = [\"\", \"█\"]\n{LEGEND}"
        )
    };
    assert_eq!(project.run(&scene("[8, 8]"), 1).positions(), [[8, 8]]);
    assert_eq!(project.run(&scene("[-16, 8]"), 1).positions(), [[1008, 8]]);
    for inside in ["[7, 15]", "[-15, 8]", "[0, -7]"] {
        project.refuses(
            &scene(inside),
            &[":3: sprite.position:", "inside a wall", "column 0, row 1"],
        );
    }
}

#[test]
fn mistakes_in_rows() {
    let project = Project::new();
    project.refuses(
        &format!("[map]\nrows = [\n\"..\",\n\".?\"]\n{LEGEND}"),
        &[":4: map.rows:", "'?'", "column 1 of row 1"],
    );
    project.refuses(
        "[map]\ntile_size = 12\nrows = []",
        &[":2: map.tile_size:", "8, 16 or 32"],
    );
    project.refuses(
        &format!("[map]\nrows = [\"{}\"]", " ".repeat(129)),
        &["129×1", "to 128"],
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

/// Each tile spells out its number, in green bits along its second row.
fn nes_project() -> Project {
    let project = Project::new();
    project.write_image("tiles.png", [128, 128], |x, y| {
        let id = y / 8 * 16 + x / 8;
        if y % 8 == 1 && (id >> (x % 8)) & 1 == 1 {
            GREEN
        } else {
            BLUE
        }
    });
    project
}

const NES_MAP: &str = "[map]\nfile = \"level.nam\"\ntileset = \"tiles.png\"\n";

#[test]
fn a_nametable_reads_alike_with_and_without_attributes() {
    let project = nes_project();
    let ids: Vec<u8> = (0..960).map(|cell| (cell % 251) as u8).collect();
    for attributes in [0, 64] {
        project.write("level.nam", [ids.clone(), vec![0xff; attributes]].concat());
        let picture = project.picture(NES_MAP);
        let shown = |cell: usize| {
            let bit =
                |bit| u8::from(picture.at(cell % 32 * 8 + bit, cell / 32 * 8 + 1) == GREEN) << bit;
            (0..8).map(bit).sum()
        };
        assert_eq!((0..960).map(shown).collect::<Vec<u8>>(), ids);
        assert_eq!([picture.at(256, 0), picture.at(0, 240)], [BLACK; 2]);
    }
}

#[test]
fn solid_tiles_are_listed_or_from_a_threshold_on() {
    let project = nes_project();
    let mut ids = [0; 960];
    for (row, id) in [0x81, 0x82, 0xff, 7].into_iter().enumerate() {
        ids[32 * row + 2] = id;
    }
    project.write("level.nam", ids);
    let run = project.run(
        &format!("{}{NES_MAP}solid_from = 0x82\nsolid = [7]", runners(4)),
        11,
    );
    assert_eq!(run.positions(), [[40, 0], [8, 8], [8, 16], [8, 24]]);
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
    project.refuses(NES_MAP, &["256 different tiles", "limit is 255"]);
    project.refuses("[map]\nfile = \"level.nam\"", &["`tileset` is missing"]);
    project.write_image("tiles.png", [16, 8], |_, _| RED);
    project.refuses(NES_MAP, &["column 2, row 0", "no tile 2", "tiles 0 to 1"]);
    project.write_image("tiles.png", [12, 8], |_, _| RED);
    project.refuses(NES_MAP, &[":3: map.tileset:", "12×8"]);
    project.write("level.nam", [0; 960]);
    project.write_image("tiles.png", [8, 8], |x, y| x * 0x11 + y * 0x1100);
    project.refuses(NES_MAP, &["tiles.png uses 64 colours", "limit is 15"]);
}
