//! Walls from the shapes of Tiled's objects and tiles.

use crate::project::*;
use crate::tiled_files::{IMAGE, layer, map, project};

const SOLID: &str = "<properties><property name='solid' type='bool' value='true'/></properties>";

/// Where boxes stop that run to the left along each eight lines of the map, and any warnings.
fn outline(tileset: &str, layers: &str) -> ([u64; 8], String) {
    let project = project();
    project.write("m.tmx", map(&format!("{IMAGE}{tileset}"), layers));
    let runner = |row: usize| {
        format!(
            "[[sprite]]\nposition = [128, {}]\nsize = [8, 8]\nvelocity = [-7, 0]\non_wall = 'stop'\n",
            8 * row
        )
    };
    let scene = format!(
        "format = 2\nresponse = 'ignore'\nmap.file = 'm.tmx'\n{}",
        (0..8).map(runner).collect::<String>()
    );
    let positions = project.run(&scene, 21).positions();
    (
        std::array::from_fn(|row| positions[row][0]),
        project.warnings(&scene),
    )
}

fn of_object(attributes: &str, shape: &str) -> ([u64; 8], String) {
    outline(
        "",
        &format!("<objectgroup><object {attributes}>{SOLID}{shape}</object></objectgroup>"),
    )
}

#[test]
fn rectangles_on_a_grid_of_8_are_exact_however_they_are_turned() {
    let exact = |stops| (stops, String::new());
    assert_eq!(
        of_object("x='8' y='8' width='32' height='16'", ""),
        exact([0, 40, 40, 0, 0, 0, 0, 0])
    );
    assert_eq!(
        of_object("x='24' y='8' width='32' height='16' rotation='90'", ""),
        exact([0, 24, 24, 24, 24, 0, 0, 0])
    );
    assert_eq!(
        of_object("gid='1' x='0' y='64' width='48' height='24'", ""),
        exact([0, 0, 0, 0, 0, 48, 48, 48])
    );
}

#[test]
fn other_shapes_take_the_nearest_cells_and_say_so() {
    for (attributes, shape, stops) in [
        (
            "x='0' y='0'",
            "<polygon points='0,0 66,0 0,64'/>",
            [64, 56, 48, 40, 32, 24, 16, 8],
        ),
        (
            "x='0' y='0' width='64' height='64'",
            "<ellipse/>",
            [48, 56, 64, 64, 64, 64, 56, 48],
        ),
        (
            "x='20' y='9'",
            "<polyline points='0,0 0,20 30,20'/>",
            [0, 24, 24, 56, 0, 0, 0, 0],
        ),
        (
            "x='3' y='7' width='18' height='10'",
            "",
            [0, 24, 0, 0, 0, 0, 0, 0],
        ),
        ("x='35' y='61'", "<point/>", [0, 0, 0, 0, 0, 0, 0, 40]),
    ] {
        let (found, warnings) = of_object(attributes, shape);
        assert_eq!(found, stops, "{attributes} {shape}");
        assert_mentions(&warnings, &["the object on line 3", "nearest cells"]);
    }
}

#[test]
fn a_tiles_collision_shapes_follow_its_flips() {
    let quarter =
        "<tile id='0'><objectgroup><object x='8' y='0' width='8' height='8'/></objectgroup></tile>";
    let mut cells = [0; 32];
    for (row, flags) in [0, 0b100, 0b010, 0b001].into_iter().enumerate() {
        cells[8 * row + 1] = 1 | flags << 29;
    }
    assert_eq!(
        outline(quarter, &layer("", &cells)),
        ([32, 0, 24, 0, 0, 32, 0, 24], String::new())
    );
}

#[test]
fn walls_move_with_their_layers_offset() {
    let tile = format!("<tile id='0'>{SOLID}</tile>");
    assert_eq!(
        outline(&tile, &layer("offsetx='24' offsety='8'", &[1])).0,
        [0, 40, 40, 0, 0, 0, 0, 0]
    );
    assert_eq!(outline(&tile, &layer("parallaxx='0.5'", &[1])).0, [0; 8]);
}

#[test]
fn a_hidden_object_layer_can_be_all_walls() {
    let layers = format!(
        "<objectgroup visible='0'>{SOLID}<object x='0' y='16' width='64' height='16'/></objectgroup>"
    );
    assert_eq!(
        outline("", &layers),
        ([0, 0, 64, 64, 0, 0, 0, 0], String::new())
    );
}
