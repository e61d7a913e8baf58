//! LDtk projects in each way that they are saved, and how their levels are chosen.

use scene::Scene;
use serde_json::{Value, json};

use crate::shared::ldtk::*;
use crate::shared::project::*;

/// Level number N has a wall in column N.
fn levels(names: &[&str]) -> Vec<Value> {
    let numbered = |(index, name): (usize, &&str)| {
        level(
            name,
            &[int_grid(
                "Walls",
                &[""],
                &[vec![0; index + 1], vec![1]].concat(),
            )],
        )
    };
    names.iter().enumerate().map(numbered).collect()
}

fn numbers(scene: Scene) -> Vec<usize> {
    let wall = |level: &scene::Level| level.map.as_ref()?.cells.iter().position(|it| it.solid);
    scene.levels.iter().map(|it| wall(it).unwrap()).collect()
}

#[test]
fn levels_are_chosen_by_name_or_number_or_taken_all() {
    let project = project(&world(&levels(&["Cave", "Keep", "Tower"])));
    for (keys, wanted) in [
        ("map.file = 'w.ldtk'", &[1][..]),
        ("map = { file = 'w.ldtk', level = 'Keep' }", &[2]),
        ("map = { file = 'w.ldtk', level = 'tower' }", &[3]),
        ("map = { file = 'w.ldtk', level = 2 }", &[2]),
        ("levels = 'w.ldtk'", &[1, 2, 3]),
        (
            "levels = 'w.ldtk'\nmap.kinds.walls.solid = true",
            &[1, 2, 3],
        ),
        (
            "map.file = 'w.ldtk'\nlevel = [{ map.level = 'Tower' }, {}]",
            &[3, 1],
        ),
    ] {
        assert_eq!(
            numbers(project.load(&format!("format = 2\n{keys}"))),
            wanted,
            "{keys}"
        );
    }
    for (keys, part) in [
        (
            "map = { file = 'w.ldtk', level = 'Kepe' }",
            "did you mean `Keep`",
        ),
        (
            "map = { file = 'w.ldtk', level = 'Dungeon' }",
            "Cave, Keep, Tower",
        ),
        ("map = { file = 'w.ldtk', level = 4 }", "from 1 to 3"),
        (
            "map = { file = 'w.ldtk', tileset = 'tiles.png' }",
            "its own tilesets",
        ),
        ("map = { file = 'w.ldtk', tile_size = 16 }", "a grid of 8"),
        ("map = { rows = [''], level = 'Keep' }", "an LDtk project"),
        ("levels = 'w.ldtk'\nlevel = [{}]", "remove one or the other"),
        (
            "levels = 'w.ldtk'\nmap.level = 1",
            "remove one or the other",
        ),
        ("[[levels]]", "write [[level]]"),
        ("[kind.bat]\nlevels = 'w.ldtk'", "top of the file"),
    ] {
        project.refuses(keys, &[part]);
    }
    write(&project, &world(&levels(&["Room"; 33])));
    project.refuses("levels = 'w.ldtk'", &["33 levels", "at most 32"]);
}

#[test]
fn levels_may_be_in_several_worlds_and_in_files_of_their_own() {
    let mut all = levels(&["Start", "Cave", "Start"]);
    let (mut root, project) = (world(&all), Project::new());
    for (number, level) in all.iter_mut().enumerate() {
        let file = format!("w/{number}.ldtkl");
        project.write(&file, level.to_string());
        (level["layerInstances"], level["externalRelPath"]) = (Value::Null, file.into());
    }
    root["levels"] = json!([]);
    root["worlds"] = json!([{ "identifier": "Day", "levels": all[..2] }, { "identifier": "Night", "levels": all[2..] }]);
    write(&project, &root);
    assert_eq!(numbers(project.load("levels = 'w.ldtk'")), [1, 2, 3]);
    assert_eq!(
        numbers(project.load(&format!("{SCENE}map.level = 'Cave'"))),
        [2]
    );
    assert_eq!(
        numbers(project.load(&format!("{SCENE}map.level = 'Night/Start'"))),
        [3]
    );
    project.refuses(
        &format!("{SCENE}map.level = 'Start'"),
        &["\"Day/Start\" or \"Night/Start\""],
    );
    project.refuses("map.file = 'w/0.ldtkl'", &["one level of an LDtk project"]);
    std::fs::remove_file(project.path("w/0.ldtkl")).unwrap();
    project.refuses(SCENE, &["level \"Start\"", "0.ldtkl", "no such file"]);
}

#[test]
fn a_project_may_be_minified_or_saved_on_windows() {
    let root = tagged(world(&[rich_level()]), &[("Slope", SLOPE)]);
    let (project, pretty) = (project(&root), format!("{root:#}"));
    let summary = || {
        let scene = project.load(RICH_SCENE);
        (
            scene.map().unwrap().cells.clone(),
            scene.sprites,
            scene.clips,
        )
    };
    let wanted = summary();
    let utf_16 = format!("\u{feff}{pretty}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let windows = format!(
        "\u{feff}{}",
        pretty
            .replace('\n', "\r\n")
            .replace("tiles.png", r".\\tiles.png")
    );
    for bytes in [root.to_string().into_bytes(), windows.into_bytes(), utf_16] {
        project.write("w.ldtk", bytes);
        let (cells, sprites, clips) = summary();
        assert!(cells == wanted.0 && clips == wanted.2 && sprites == wanted.1);
    }
}

#[test]
fn a_project_of_version_0_7_lists_its_cells() {
    let old = json!({
        "intGridCsv": null, "intGrid": [{ "coordId": 2, "v": 1 }, { "coordId": 1, "v": 0 }],
        "intGridValues": [{ "identifier": "water", "color": "#0000FF" }, { "identifier": "wall", "color": "#FF0000" }],
    });
    assert_eq!(
        numbers(of_layers(&[with(int_grid("Main", &[], &[]), old)]).load(SCENE)),
        [2]
    );
}

#[test]
fn damage_is_named_with_its_place_and_remedy() {
    let good = format!("{:#}", world(&[rich_level()]));
    let project = of_layers(&[]);
    for (old, new, part) in [
        (
            "\"pxWid\": 64",
            "\"pxWid\": \"64\"",
            "not as LDtk writes it",
        ),
        ("\"pxWid\": 64", "\"pxWid\": 64,", "not valid JSON"),
        ("\"pxWid\": 64", "\"pxWid\": 99999", "resize it"),
        ("\"gridSize\": 8", "\"gridSize\": 0", "save it again"),
        ("\"uid\": 90", "\"uid\": 89", "does not define"),
        (
            "\"parallaxFactorX\": 0.5",
            "\"parallaxFactorX\": 7",
            "layer \"Far\": a parallax factor",
        ),
        (
            "\"relPath\": \"tiles",
            "\"relPath\": \"tilez",
            "did you mean `tiles.png`",
        ),
    ] {
        assert!(good.contains(old), "{old}");
        project.write("w.ldtk", good.replace(old, new));
        project.refuses(SCENE, &[":2: map.file:", "w.ldtk", part]);
    }
    for length in (1..good.len()).step_by(499) {
        project.write("w.ldtk", &good[..length]);
        project.refuses(SCENE, &["w.ldtk:", "not valid JSON", "save it again"]);
    }
}

#[test]
fn a_scene_that_names_a_project_is_of_todays_format() {
    let wide = with(level("Start", &[]), json!({ "pxWid": 800 }));
    let scene = project(&world(&[wide])).load("map.file = 'w.ldtk'");
    assert_eq!(scene.extent.world, [800, 480]);
}
