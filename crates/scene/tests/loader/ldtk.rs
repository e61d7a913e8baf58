//! What an LDtk level's values, tags and entities mean to a game.

use scene::{Look, MapCell, ONE, Scene};
use serde_json::json;

use crate::shared::ldtk::*;
use crate::shared::project::*;

/// Draws the start of the first row: `#` is a wall, `-` a ledge, `H` a ladder, and `/` or `\` a slope.
fn ground(scene: &Scene, columns: usize) -> String {
    let symbol = |cell: MapCell| match cell.slope.map(|it| it.heights) {
        Some([0, 8]) => '/',
        Some([8, 0]) => '\\',
        _ if cell.ladder => 'H',
        _ if cell.ledge => '-',
        _ if cell.is_ground() => '#',
        _ => '.',
    };
    (0..columns)
        .map(|at| symbol(scene.map().unwrap().cell(at, 0)))
        .collect()
}

#[test]
fn a_values_name_says_what_ground_it_is_or_else_its_layers_does() {
    let cells = [1, 2, 3, 4, 5, 6, 7, 8];
    let names = [
        "Walls",
        "Ladder2",
        "OneWay",
        "dirt",
        "deep_water",
        "",
        "SlopeRight",
        "bg_wall",
    ];
    for (layer, wanted) in [
        ("Collisions", "#H-#.#\\."),
        ("IntGrid", "#H-..#\\."),
        ("Biomes", "#H-...\\."),
        ("Background", "........"),
    ] {
        let scene = of_layers(&[int_grid(layer, &names, &cells)]).load(SCENE);
        assert_eq!(ground(&scene, 8), wanted, "{layer}");
    }
    let mut grouped = int_grid("Main", &["dirt", "moss"], &[1, 2]);
    grouped["intGridValuesGroups"] = json!([{ "uid": 1, "identifier": "walls" }]);
    grouped["intGridValues"][1]["groupUid"] = json!(1);
    grouped["visible"] = json!(false);
    assert_eq!(ground(&of_layers(&[grouped]).load(SCENE), 2), "#.");
}

#[test]
fn the_scene_can_say_which_values_are_walls() {
    let zones = int_grid("Zones", &["cold"], &[1, 1, 1]);
    let project = of_layers(&[zones, int_grid("Main", &["Rock", "wall", ""], &[1, 2, 3])]);
    for (keys, wanted) in [
        ("", ".#."),
        (
            "map.kinds = { rock.solid = true, wall.solid = false }",
            "#..",
        ),
        ("map.kinds.Rock.ladder = true", "H#."),
        ("map.kinds.main.solid = true", "###"),
        ("map.solid = [3]", "..#"),
        ("map.solid_from = 2", ".##"),
    ] {
        assert_eq!(
            ground(&project.load(&format!("{SCENE}{keys}")), 3),
            wanted,
            "{keys}"
        );
    }
    project.refuses(
        &format!("{SCENE}map.kinds.rokc.solid = true"),
        &["did you mean `Rock`"],
    );
    project.refuses(
        &format!("{SCENE}map.solid = [4]"),
        &[":3: map.solid:", "the value 4"],
    );
    let warnings = of_layers(&[int_grid("Main", &["rock"], &[1])])
        .load(SCENE)
        .warnings;
    assert_mentions(&warnings.concat(), &["map.kinds.rock = { solid = true }"]);
}

#[test]
fn a_name_is_a_kind_of_tile_if_rules_use_it() {
    let project = of_layers(&[int_grid(
        "Main",
        &["Lava", "Vine_ladder", "wall", "Moss"],
        &[1, 0, 3, 4],
    )]);
    let scene = project.load(&format!(
        "{SCENE}kind.hero = {{}}\ntext = [{{ position = [0, 0], text = 'Lava and Moss' }}]
        rule = [{{ when = 'hero hits lava', do = 'tile(1, 0) = vine_ladder' }}, {{ when = 'hero hits wall', do = 'restart' }}]"
    ));
    let names: Vec<_> = scene.tile_kinds.iter().map(|it| &*it.name).collect();
    assert_eq!(names, ["lava", "vine_ladder"]);
    assert_eq!(scene.map().unwrap().cell(0, 0).kind, Some(0));
    let vine = scene.tile_kinds[1].cell;
    assert!(vine.ladder && vine.tile.is_some());
}

#[test]
fn a_tiles_tags_are_its_ground_and_a_slope_follows_its_picture() {
    let flipped = with(tile(SLOPE, [32, 0]), json!({ "f": 1 }));
    let placed = [
        tile(0, [0, 0]),
        tile(1, [8, 0]),
        tile(SLOPE, [16, 0]),
        flipped,
        tile(2, [48, 0]),
    ];
    let plain = world(&[level("Start", &[tiles("Ground", &placed)])]);
    let tags = [
        ("Grass", 0),
        ("OneWay", 0),
        ("Ladder", 1),
        ("SlopeLeft", SLOPE),
        ("Ground", 2),
    ];
    assert_eq!(
        ground(&project(&tagged(plain.clone(), &tags)).load(SCENE), 7),
        "-H\\./.."
    );
    let numbered = project(&plain).load(&format!("{SCENE}map.solid = [1, 2]"));
    assert_eq!(ground(&numbered, 7), ".#....#");
}

fn corners(scene: &Scene) -> Vec<[usize; 2]> {
    scene
        .sprites
        .iter()
        .map(|it| [it.pixel(0), it.pixel(1)])
        .collect()
}

#[test]
fn entities_of_a_kind_are_sprites_on_their_pivots_and_others_are_markers() {
    let placed = ["Bat", "Player", "Big_rat", "Bats"].map(|name| entity(name, [24, 30], &[]));
    let ladder = with(entity("Ladder", [44, 16], &[]), json!({ "width": 8 }));
    let layer = entities(&[&placed[..], &[ladder]].concat());
    let project = of_layers(&[with(layer, json!({ "__pxTotalOffsetX": 8 }))]);
    let scene = project.load(&format!(
        "{SCENE}kind = {{ bat = {{}}, big_rat = {{ size = [6, 4], color = '#f00' }} }}"
    ));
    assert_eq!(corners(&scene), [[29, 26], [24, 14]]);
    let looks: Vec<_> = scene
        .sprites
        .iter()
        .map(|it| (it.look.clone(), it.size))
        .collect();
    assert_eq!(
        looks,
        [(Look::Fill(0xf00), [6, 4]), (Look::Fill(0x0f0), [16, 16])]
    );
    assert_eq!(ground(&scene, 8), "......H.");
    assert_mentions(
        &scene.warnings.concat(),
        &["\"Bats\" is no sprite", "`bat`"],
    );

    let bare = project.load(SCENE);
    assert!(bare.sprites.is_empty() && bare.warnings.is_empty());
    assert!(
        project
            .load("format = 2\nkind.bat = {}\nlayer = [{ file = 'w.ldtk' }]")
            .sprites
            .is_empty()
    );
}

#[test]
fn a_value_or_a_tag_that_is_a_kind_of_sprite_places_one() {
    let layers = [
        int_grid("Collisions", &["Gem"], &[0, 1]),
        tiles("Things", &[tile(0, [20, 9])]),
    ];
    let project = project(&tagged(world(&[level("Start", &layers)]), &[("Bat", 0)]));
    let scene = project.load(&format!("{SCENE}kind = {{ gem = {{}}, bat = {{}} }}"));
    assert_eq!(
        (corners(&scene), ground(&scene, 2)),
        (vec![[8, 0], [20, 9]], "..".into())
    );
}

#[test]
fn fields_are_variables() {
    let fields = [
        ("Health", "Int", json!(5)),
        ("speed", "Float", json!(0.75)),
        ("angry", "Bool", json!(true)),
        ("loot", "LocalEnum.Item", json!("Rope")),
        ("home", "Point", json!({ "cx": 3, "cy": 1 })),
        ("unset", "Int", json!(null)),
        ("path", "Array<Int>", json!([1, 2])),
        ("color", "Color", json!("#123456")),
        ("vx", "Float", json!(-1.5)),
        ("x", "Int", json!(1e12)),
    ];
    let fast = entity("Bat", [50, 16], &[("vy", "Int", json!(980))]);
    let scene = of_layers(&[entities(&[fast, entity("Bat", [8, 16], &fields)])]).load(&format!(
        "{SCENE}kind.bat.variables = {{ health = 1, angry = 0, loot = 0, home_x = 0, home_y = 0, unset = 7, path = 9 }}
        rule = [{{ when = 'step', for = 'bat', do = 'bat.x += bat.speed' }}]"
    ));
    let values = |slot| -> Vec<_> {
        (0..8)
            .map(|it| f64::from(scene.initial_value(0, slot, 0, it)) / f64::from(ONE))
            .collect()
    };
    assert_eq!(values(0), [5., 1., 2., 24., 8., 7., 9., 0.75]);
    assert_eq!(values(1), [1., 0., 0., 0., 0., 7., 9., 0.]);
    assert_eq!(
        [0, 1].map(|it| scene.sprites[it].velocity),
        [[-384, 0], [0, 0]]
    );
    assert_eq!(scene.warnings.len(), 2, "{:?}", scene.warnings);
    assert_mentions(
        &scene.warnings.concat(),
        &["`path` of \"Bat\" is ignored", "980.0 is too fast"],
    );
}

#[test]
fn an_entity_that_overlaps_a_wall_is_moved_clear() {
    let project = of_layers(&[
        entities(&[entity("Bat", [14, 16], &[])]),
        int_grid("Walls", &[""], &[1, 0, 0, 0, 0, 0, 0, 0, 1]),
    ]);
    let scene = project.load(&format!("{SCENE}kind.bat = {{}}"));
    assert_eq!(corners(&scene), [[8, 0]]);
    assert_mentions(&scene.warnings.concat(), &["w.ldtk:", "moved to (8, 0)"]);
    assert_eq!(
        corners(&project.load(&format!("{SCENE}kind.bat.on_wall = 'pass'"))),
        [[6, 0]]
    );
}

#[test]
fn an_entity_that_cannot_be_a_sprite_gives_its_line() {
    let wide = with(entity("Bat", [8, 16], &[]), json!({ "width": 65 }));
    for (entity, part) in [
        (wide, "give its kind a `size`"),
        (entity("Bat", [8, 16], &[]), "inside a wall"),
    ] {
        let rock = with(int_grid("Walls", &[""], &[1; 256]), json!({ "__cWid": 16 }));
        let level = with(
            level("Start", &[entities(&[entity]), rock]),
            json!({ "pxWid": 128, "pxHei": 128 }),
        );
        let project = project(&world(&[level]));
        let text = std::fs::read_to_string(project.path("w.ldtk")).unwrap();
        let line = text[..text.rfind("\"Bat\"").unwrap()].lines().count();
        project.refuses(
            &format!("{SCENE}kind.bat = {{}}"),
            &[&format!("w.ldtk:{line}: "), part],
        );
    }
}
