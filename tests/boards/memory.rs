//! Tests which memories go in SPRAM, and how they are loaded.

use std::fs::{self, File};
use std::path::Path;

use hw::wrappers::{Engine, SpiEngine, WishboneEngine};
use rust_hdl::prelude::Block;
use scene::{Host, Scene};

use crate::assert_mentions;
use crate::common::{fail, spritegate, succeed};
use crate::stand_ins::StandIns;

/// Writes an image of noise in 15 greys, which takes half a byte per pixel.
fn write_noise(path: &Path, [width, height]: [u32; 2]) {
    let mut rng = fastrand::Rng::with_seed(u64::from(width + height));
    let greys: Vec<u8> = (0..width * height).map(|_| 17 * rng.u8(..15)).collect();
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), width, height);
    encoder.set_color(png::ColorType::Grayscale);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&greys)
        .unwrap();
}

/// Writes a scene with a map of 256×32 cells, `tiles` different tiles of 128 bytes, and 32 KiB of sprite
/// images.
fn write_large_scene(folder: &Path, tiles: u32) {
    write_noise(&folder.join("tiles.png"), [512, tiles / 32 * 16]);
    write_noise(&folder.join("hero.png"), [512, 128]);
    let mut rng = fastrand::Rng::with_seed(1);
    let symbol = |tile: u32| char::from_u32(0x4e00 + tile).unwrap();
    let mut row = |_| {
        (0..256)
            .map(|_| symbol(rng.u32(..tiles)))
            .collect::<String>()
    };
    let rows: Vec<_> = (0..32).map(&mut row).collect();
    let mut scene = format!(
        "format = 2
        camera.follow = 'hero'
        kind.hero = {{ image = 'hero.png', size = [64, 64], animation = {{ frames = 16, period = 1 }} }}
        sprite = [{{ kind = 'hero', position = [2000, 300], velocity = [3, -2] }}]
        [map]\ntile_size = 16\ntileset = 'tiles.png'\nrows = {rows:?}\n[map.tiles]\n"
    );
    scene.extend((0..tiles).map(|tile| format!("'{}'.tile = {tile}\n", symbol(tile))));
    fs::write(folder.join("scene.toml"), scene).unwrap();
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn over_96_kib_of_tiles_images_and_map_fit_the_icebreaker() {
    let scratch = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        succeed(
            spritegate()
                .current_dir(&scratch)
                .args(arguments.split(' ')),
        )
    };
    write_large_scene(scratch.path(), 512);
    let budget = run("check . --board icebreaker");
    assert_mentions(
        &budget,
        &[
            "4 of its 4 banks",
            "32768 bytes in 1: sprite images",
            "in 3: tiles and layers",
        ],
    );

    run("sim . --frames 3 --board icebreaker --gif board.gif");
    run("sim . --frames 3 --engine model --gif model.gif");
    let read = |name| fs::read(scratch.path().join(name)).unwrap();
    assert!(read("board.gif") == read("model.gif"));

    run("build . --board icebreaker --out .");
    crate::timing::assert_icetime_agrees(scratch.path());
    assert!(read("assets.bin").len() > 112 * 1024);
    assert!(read("top.bin")[0x2_0000..] == read("assets.bin"));
}

#[test]
fn what_does_not_fit_is_named() {
    let tools = StandIns::new();
    write_large_scene(&tools.path(""), 1024);
    let error = fail(&mut tools.spritegate("check . --board icebreaker"));
    assert_mentions(
        &error,
        &[
            "5 banks of SPRAM",
            "in 5: tiles and layers",
            "1024 different tiles",
            "fewer colours",
        ],
    );
    let error = fail(&mut tools.spritegate("check . --board ulx3s-25f"));
    assert_mentions(&error, &["block RAMs", "for tiles and layers"]);
}

#[test]
fn a_scene_that_fits_block_ram_leaves_the_flash_alone() {
    let tools = StandIns::new();
    let uses_flash = |scene: &str| {
        succeed(&mut tools.spritegate(&format!("export {scene} --board icebreaker --out out")));
        let mentions = |name| {
            fs::read_to_string(tools.path(name))
                .unwrap()
                .contains("flash_sck")
        };
        [
            mentions("out/top.v"),
            mentions("out/top.pcf"),
            tools.path("out/assets.bin").exists(),
        ]
    };
    assert_eq!(
        ["platformer", "maze"].map(uses_flash),
        [[true; 3], [false; 3]]
    );
}

#[test]
fn a_game_sounds_the_same_on_a_board_that_loads_it_from_flash() {
    let recording = concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/platformer-win.input");
    let sound = |board: &[&str]| {
        let run = [
            "sim",
            "platformer",
            "--frames",
            "30",
            "--wav",
            "-",
            "--input",
            recording,
        ];
        let output = spritegate().args(run).args(board).output().unwrap();
        assert!(output.status.success());
        output.stdout
    };
    let plain = sound(&[]);
    assert!(plain[44..].iter().any(|&byte| byte != 0));
    assert!(sound(&["--board", "icebreaker"]) == plain);
}

fn assert_labelled(scene: &str, engine: &dyn Block) {
    let netlist = hw::lower(engine).unwrap();
    for (instance, memory) in netlist.memories_in_use() {
        assert!(
            memory.label.is_some() || !memory.is_block_ram(),
            "{scene}: call `labelled` on {}",
            netlist.path(instance).join(".")
        );
    }
}

#[test]
fn every_block_ram_has_a_label() {
    let check = || {
        let mut hosted_scenes = 0;
        for name in scene::built_in_names() {
            let scene = Scene::load(name).unwrap();
            assert_labelled(
                name,
                &Engine::from_config(&compile::configure(&scene).unwrap()),
            );
            let host = Host {
                line_changes: 2,
                ..Host::of(scene.sprites.len().max(16))
            };
            // A scene with roles, with too many sprites or with no clocks to spare cannot have a host.
            if let Ok(config) = compile::hosted(&scene, host).and_then(|it| compile::configure(&it))
            {
                assert_labelled(name, &SpiEngine::from_config(&config));
                assert_labelled(name, &WishboneEngine::from_config(&config));
                hosted_scenes += 1;
            }
        }
        assert!(hosted_scenes >= 8, "only {hosted_scenes} can have a host");
    };
    // Building an engine can take more stack than a test's thread has.
    let thread = std::thread::Builder::new().stack_size(64 << 20);
    thread.spawn(check).unwrap().join().unwrap();
}
