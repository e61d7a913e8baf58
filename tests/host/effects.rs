//! Tests a host that turns, zooms and blends sprites, and sets the floor and the brightness.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use spritegate::Scene;
use spritegate::hw::Buttons;
use spritegate::sim::{Backend, Simulation};

use crate::bench::map::*;
use crate::bench::{Bench, Bus, build, constant};
use crate::common::succeed;
use crate::events::drain;
use crate::picture::Picture;
use crate::tools::program;

fn folder() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        build(
            Bus::Wishbone,
            "--sprites 4 --blending",
            "effects",
            &["pads"],
        )
    })
}

/// Returns `TURN` and `POSE` for a size, an angle in sixteenths and a zoom in 256ths, as the C header works them out.
fn from_header(cases: &[[i32; 4]]) -> Vec<[u32; 2]> {
    let calls = cases
        .iter()
        .map(|[width, height, angle, zoom]| format!("show({width}, {height}, {angle}, {zoom});\n"));
    let source = format!(
        "#include <stdio.h>\n#include \"spritegate.h\"\n\
         static void show(int width, int height, int angle, int zoom) {{\n\
         uint32_t turn = spritegate_turn(angle, zoom);\n\
         printf(\"%u %u\\n\", (unsigned)turn, (unsigned)spritegate_span(turn, width, height));\n}}\n\
         int main(void) {{\n{}}}\n",
        calls.collect::<String>()
    );
    let work = tempfile::tempdir().unwrap();
    fs::copy(
        folder().join("spritegate.h"),
        work.path().join("spritegate.h"),
    )
    .unwrap();
    fs::write(work.path().join("main.c"), source).unwrap();
    succeed(&mut program(
        work.path(),
        "cc -std=c99 -Wall -Werror -o main main.c",
    ));
    let printed = succeed(&mut std::process::Command::new(work.path().join("main")));
    let words =
        |line: &str| <[&str; 2]>::from(line.split_once(' ').unwrap()).map(|it| it.parse().unwrap());
    printed.lines().map(words).collect()
}

fn modelled(changes: &[(&str, &str)]) -> Picture {
    let written = include_str!("effects.toml").to_owned();
    let text = changes
        .iter()
        .fold(written, |text, (old, new)| text.replace(old, new));
    let mut model = Simulation::new(
        &Scene::parse(&text, Path::new(".")).unwrap(),
        Backend::Model,
    )
    .unwrap();
    model.next_frame(Buttons::default()).unwrap();
    Picture(model.next_frame(Buttons::default()).unwrap().pixels)
}

fn next_picture(bench: &mut Bench) -> Picture {
    bench.step();
    bench.frame()
}

#[test]
fn the_header_works_out_a_pose_as_a_scene_does() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut cases = vec![[16, 16, 0, 256], [16, 9, 180 * 16, 256], [1, 1, 7, 64]];
    cases.extend((0..100).map(|_| {
        [
            rng.i32(1..=64),
            rng.i32(1..=64),
            rng.i32(-9000..9000),
            rng.i32(64..=1024),
        ]
    }));
    for (&[width, height, angle, zoom], words) in cases.iter().zip(from_header(&cases)) {
        let (angle, zoom) = (f64::from(angle) / 16.0, f64::from(zoom) / 256.0);
        let text = format!(
            "format = 2\nsprite = [{{ position = [9, 9], size = [{width}, {height}], angle = {angle}, zoom = {zoom} }}]"
        );
        let config = compile::configure(&Scene::parse(&text, Path::new(".")).unwrap()).unwrap();
        let expected =
            ::cartridge::sprite_words::of_pose(config.pool.sprites[0].pose).map(|it| it as u32);
        // `TURN` does not matter for an upright sprite.
        assert!(
            words == expected || (words[1], expected[1]) == (0, 0),
            "{text}"
        );
    }
}

#[test]
fn a_host_turns_and_blends_a_sprite_at_a_frame_boundary() {
    let bench = &mut Bench::start(folder());
    assert_eq!(bench.read(FEATURES) >> 12, 3);
    next_picture(bench);
    let before = next_picture(bench);
    assert_eq!(before, modelled(&[]));
    assert_eq!(
        [TURN, POSE].map(|it| bench.read(it)),
        [256 << 16, 30 << 16 | 6]
    );

    let [turn, span] = from_header(&[[21, 8, 35 * 16, 640]])[0];
    bench.until_line(0);
    bench.write(CONTROL, HOLD);
    bench.write(POSITION + 48, position(150, 100));
    bench.write(SHAPE + 48, constant(folder(), "SHAPE_OF_PLANK"));
    bench.write(TURN + 24, turn);
    bench.write(POSE + 24, span);
    assert!(bench.write_part(POSE + 24, 1 << 28, 0b1000));
    assert_eq!(next_picture(bench), before);
    assert!(bench.has_status(PENDING));

    bench.until_line(0);
    bench.write(CONTROL, 0);
    let plank =
        "200] }, { kind = 'plank', position = [150, 100], angle = 35, zoom = 2.5, opacity = 0.75 }";
    assert_eq!(next_picture(bench), modelled(&[("200] }", plank)]));
    bench.write(IMAGE + 48, 0);
    bench.step();
    assert_eq!(
        [TURN, POSE].map(|it| bench.read(it + 24)),
        [turn, span | 1 << 28]
    );

    // A span with a side of 0 leaves the sprite upright.
    bench.write(POSE + 24, 40);
    assert_eq!(bench.read(POSE + 24), 0);
    assert_eq!(bench.try_read(TURN + 32), None);
}

#[test]
fn a_hosts_turned_sprite_collides_as_it_is_drawn() {
    let bench = &mut Bench::start(folder());
    bench.until_line(0);
    // The vane stands upright from y = 188, and the plank's box ends above that.
    bench.write(POSITION + 16, position(24, 177));
    bench.write(SHAPE + 16, constant(folder(), "SHAPE_OF_PLANK"));
    for (angle, touches) in [(0, false), (90, true)] {
        let [turn, span] = from_header(&[[21, 8, 16 * angle, 256]])[0];
        bench.write(TURN + 8, turn);
        bench.write(POSE + 8, span);
        (0..3).for_each(|_| bench.step());
        assert_eq!(!drain(bench).is_empty(), touches);
    }
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn a_host_sets_the_floor_and_the_brightness() {
    let bench = &mut Bench::start(folder());
    next_picture(bench);
    bench.until_line(0);
    // The tilt is beyond its range, so it counts as the largest.
    for (name, sixteenths) in [
        ("GROUND_TILT", 200 * 16),
        ("GROUND_ANGLE", 30 * 16),
        ("BRIGHTNESS", 4),
    ] {
        bench.write(
            VARIABLE + 4 * constant(folder(), &format!("VARIABLE_{name}")),
            sixteenths,
        );
    }
    let changes = [
        ("tilt = 0", "tilt = 85\nangle = 30"),
        ("brightness = 0", "brightness = 0.25"),
    ];
    assert_eq!(next_picture(bench), modelled(&changes));
}
