//! Small files that ask for much. Each gets a result or a refusal, in bounded time and memory.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use crate::audio::{midi, note};
use crate::fuzz::{repair_png, seconds};
use crate::project::*;
use crate::shared::ldtk;
use crate::tiled_files::{IMAGE, layer, map, project};

const SCENE: &str = "format = 2\nmap.file = 'm.tmx'\n";

#[track_caller]
fn verdict(project: &Project, scene: &str) -> Verdict {
    project.write("game.toml", scene);
    project
        .confined(&["check", "game.toml"], seconds())
        .unwrap()
}

#[track_caller]
fn assert_refused(project: &Project, scene: &str, parts: &[&str]) {
    let Verdict::Refused(message) = verdict(project, scene) else {
        panic!("it was accepted");
    };
    assert_mentions(&message, parts);
}

fn with_map(xml: String) -> Project {
    let project = project();
    project.write("m.tmx", xml);
    project
}

/// A layer whose tiles are all the first, `count` times.
fn compressed_layer(attributes: &str, count: usize) -> String {
    let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&[1, 0, 0, 0].repeat(count)).unwrap();
    let data = BASE64_STANDARD.encode(packer.finish().unwrap());
    format!(
        "<layer name='l' {attributes}><data encoding='base64' compression='zlib'>{data}</data></layer>"
    )
}

fn sized_map(side: usize, tileset: &str, layers: &str) -> String {
    map(tileset, layers).replacen(
        r#"width="8" height="4""#,
        &format!("width='{side}' height='{side}'"),
        1,
    )
}

#[test]
fn a_palette_of_a_wrong_length() {
    let png = encode([1, 1], &[0], |png| {
        png.set_color(png::ColorType::Indexed);
        png.set_palette(vec![0; 4]);
    });
    let project = Project::new();
    project.write("a.png", png);
    assert_refused(
        &project,
        "sprite = [{ position = [0, 0], image = 'a.png' }]",
        &["a.png", "damaged"],
    );
}

#[test]
fn images_that_claim_to_be_vast() {
    let project = Project::new();
    let mut png = encode([1, 1], &[0], |_| {});
    png[16..24].copy_from_slice(&[0, 0, 0x3f, 0xff, 0, 0, 0x3f, 0xff]);
    repair_png(&mut png);
    let mut gif = crate::art::animated_gif();
    gif[6..10].copy_from_slice(&[0xff, 0x3f, 0xff, 0x3f]);
    let mut aseprite = crate::aseprite::tagged();
    aseprite[8..12].copy_from_slice(&[0xff, 0x3f, 0xff, 0x3f]);
    for file in [png, gif, aseprite] {
        project.write("a.png", file);
        assert_refused(
            &project,
            "format = 2\nlayer = [{ image = 'a.png' }]",
            &["a.png", "which is the limit"],
        );
    }
}

#[test]
fn tilesets_that_claim_to_be_vast() {
    let empty = |number: usize| {
        format!(
            "<tileset firstgid='{}' name='e' tilewidth='8' tileheight='8' tilecount='65536' columns='256'>{IMAGE}</tileset>",
            9 + 65536 * number
        )
    };
    let project = with_map(map(
        IMAGE,
        &((0..400).map(empty).collect::<String>() + &layer("", &[1])),
    ));
    assert_eq!(verdict(&project, SCENE), Verdict::Accepted);
}

#[test]
fn nesting_without_end() {
    let nest = |open: &str, close: &str| open.repeat(50_000) + &close.repeat(50_000);
    for layers in [
        nest("<group>", "</group>"),
        nest(
            "<properties><property name='p' type='class'>",
            "</property></properties>",
        ),
    ] {
        assert_refused(
            &with_map(map(IMAGE, &layers)),
            SCENE,
            &["m.tmx:3", "nested"],
        );
    }
    let project = project();
    project.write("m.tmj", nest(r#"{"type":"group","layers":["#, "]}"));
    assert_refused(&project, &SCENE.replace("tmx", "tmj"), &["m.tmj:1"]);
    assert_refused(
        &project,
        &format!("edges = {}", nest("[", "]")),
        &["game.toml:1"],
    );
}

#[test]
fn a_compressed_layer_with_more_tiles_than_cells() {
    for count in [33, 1 << 22] {
        assert_refused(
            &with_map(map(IMAGE, &compressed_layer("", count))),
            SCENE,
            &["m.tmx:3", "more tiles than cells"],
        );
    }
}

#[test]
fn many_full_layers() {
    let project = with_map(sized_map(
        1024,
        IMAGE,
        &compressed_layer("", 1 << 20).repeat(60),
    ));
    assert_refused(&project, SCENE, &["too large to load", "merge layers"]);
    let project = with_map(sized_map(
        64,
        IMAGE,
        &compressed_layer("opacity='0.1'", 1 << 12).repeat(250),
    ));
    assert_refused(&project, SCENE, &["too large to load"]);
}

#[test]
fn the_largest_world_is_no_trouble() {
    let project = with_map(sized_map(1024, IMAGE, &compressed_layer("", 1 << 20)));
    assert_eq!(verdict(&project, SCENE), Verdict::Accepted);
}

#[test]
fn a_fog_over_a_whole_level() {
    let fog = "<imagelayer opacity='0.4'><image source='fog.png'/></imagelayer>";
    let project = with_map(sized_map(100, IMAGE, &(compressed_layer("", 10_000) + fog)));
    project.write_image("fog.png", [1600, 1600], |_, _| BLUE);
    assert_eq!(verdict(&project, SCENE), Verdict::Accepted);
    assert_eq!(project.picture(SCENE).at(600, 400), 0x990066);
}

#[test]
fn varied_scenery_that_fits_no_small_board() {
    let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(1));
    project.write_rgba("noise.png", [1024, 1024], |_, _| {
        [random.u8(..), random.u8(..), 0, 255]
    });
    assert_eq!(
        verdict(&project, "format = 2\nlayer = [{ image = 'noise.png' }]"),
        Verdict::Accepted
    );
}

#[test]
fn vast_objects() {
    let solid = "<properties><property name='solid' value='true'/></properties>";
    for object in [
        "<object gid='1' width='1000000' height='1000000'/>".to_owned(),
        format!("<object width='16000' height='16000'>{solid}<ellipse/></object>").repeat(5000),
    ] {
        let project = with_map(sized_map(
            1024,
            IMAGE,
            &format!("<objectgroup>{object}</objectgroup>"),
        ));
        assert_refused(&project, SCENE, &["m.tmx:3", "too large to load"]);
    }
}

#[test]
fn many_sprites_that_share_a_long_sheet() {
    let project = Project::new();
    project.write_image("e.png", [512, 512], |x, y| (x / 32 + y / 32) % 15 * 0x11);
    let keys = "image = 'e.png'\nsize = [32, 32]\nanimation.frames = 256\n";
    for sprites in [
        format!("[[swarm]]\ncount = 1024\n{keys}"),
        format!("[[sprite]]\nposition = [0, 0]\n{keys}").repeat(1024),
    ] {
        assert_eq!(verdict(&project, &sprites), Verdict::Accepted);
    }
}

#[test]
fn many_crowded_swarms() {
    let rows = vec![".".repeat(80); 60];
    let swarms = "[[swarm]]\ncount = 1\nsize = [64, 64]\n".repeat(1024);
    let scene = format!("map = {{ rows = {rows:?}, tiles.'.'.color = '#123' }}\n{swarms}");
    assert_eq!(verdict(&Project::new(), &scene), Verdict::Accepted);
}

#[test]
fn ldtk_levels_that_ask_for_much() {
    let vast = json!({ "pxWid": 8192, "pxHei": 8192 });
    let image = json!({
        "bgRelPath": "tiles.png",
        "__bgPos": { "topLeftPx": [0, 0], "scale": [1000, 1000], "cropRect": [0, 0, 32, 8] },
    });
    let scattered: Vec<_> = (0..200).map(|at| ldtk::tile(0, [at, at])).collect();
    let level = ldtk::with(
        ldtk::level("Start", &[ldtk::tiles("Floor", &scattered)]),
        vast,
    );
    let mut worlds = vec![ldtk::world(&[ldtk::with(level.clone(), image)])];
    for side in [2000, 65535] {
        let mut world = ldtk::world(std::slice::from_ref(&level));
        world["defs"]["tilesets"][0]["tileGridSize"] = side.into();
        worlds.push(world);
    }
    for world in worlds {
        assert_refused(
            &ldtk::project(&world),
            ldtk::SCENE,
            &["w.ldtk", "too large to load"],
        );
    }
    let project = Project::new();
    project.write("w.ldtk", format!("{{ \"a\": {}", "[".repeat(500_000)));
    assert_refused(&project, ldtk::SCENE, &["w.ldtk:1", "not valid JSON"]);
}

#[test]
fn an_aseprite_tileset_that_claims_to_be_vast() {
    let project = Project::new();
    project.write("a.ase", crate::aseprite::tilemap(u32::MAX - 2));
    assert_refused(
        &project,
        "format = 2\nlayer = [{ image = 'a.ase' }]",
        &["a.ase", "which is the limit"],
    );
}

#[test]
fn scores_that_ask_for_much() {
    let (project, scene) = (
        Project::new(),
        "format = 2\nsound.it = { file = 'a.mid', loop = true",
    );
    let cluster =
        (0..60_000).flat_map(|at| note(at as u8 % 16, (at / 16) as u8 % 128, at / 999, 500));
    project.write("a.mid", midi(vec![cluster.collect()]));
    assert_eq!(verdict(&project, &format!("{scene} }}")), Verdict::Accepted);

    let endless = (0..60_000).flat_map(|at| note(0, (at * at % 97) as u8, 4 * at, 4));
    project.write("a.mid", midi(vec![endless.collect()]));
    assert_refused(&project, &format!("{scene} }}"), &["notes in all"]);

    // Each long note of each key needs a curve of its own.
    let slow = (0..96).flat_map(|at| note(0, 24 + at as u8, 800 * at, 790));
    project.write("a.mid", midi(vec![slow.collect()]));
    let second = "\nsound.more = { file = 'a.mid', vibrato = 1, slide = -1 }";
    let scene = format!("{scene}, vibrato = 1, slide = 1 }}{second}");
    assert_refused(&project, &scene, &["words of memory", "`slide`"]);
}
