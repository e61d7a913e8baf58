//! Tests a host together with a scene that has kinds, layers, texts, sounds and rules.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use spritegate::Scene;
use spritegate::hw::Buttons;
use spritegate::sim::{Backend, Simulation};

use crate::bench::map::*;
use crate::bench::{Bench, Bus, build, constant};
use crate::events::{FRESH, TILE, VALID, drain, pair};
use crate::picture::Picture;
use crate::tools::project;

const COLUMNS: u32 = 256;

fn folder() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let room = "--sprites 6 --colors 255 --groups 64 --line-changes 128";
    BUILT.get_or_init(|| build(Bus::Wishbone, room, "cartridge", &["pads", "sound"]))
}

fn bench() -> Bench {
    let mut bench = Bench::start(folder());
    bench.until_line(0);
    bench
}

fn named(name: &str) -> u32 {
    constant(folder(), name)
}

fn variable(name: &str) -> u32 {
    VARIABLE + 4 * named(&format!("VARIABLE_{name}"))
}

/// Returns the model's picture of `frame`, after these changes to the scene's text.
fn modelled(changes: &[(&str, &str)], frame: usize) -> Picture {
    let written = include_str!("cartridge.toml").to_owned();
    let text = changes.iter().fold(written, |text, (old, new)| {
        assert!(text.contains(old));
        text.replace(old, new)
    });
    let scene = Scene::parse(&text, &project("tests/host")).unwrap();
    let mut model = Simulation::new(&scene, Backend::Model).unwrap();
    let frames = (0..=frame).map(|_| model.next_frame(Buttons::default()).unwrap());
    Picture(frames.collect::<Vec<_>>().remove(frame).pixels)
}

fn seen_from(x: u32) -> Picture {
    modelled(&[("[0, 0] }", &format!("[{x}, 0] }}"))], 0)
}

fn make(bench: &mut Bench, sprite: u32, kind: &str, [x, y]: [u32; 2]) {
    bench.write(PLACE + 4 * sprite, place(x, y));
    for (register, name) in [(VELOCITY, "VELOCITY"), (SHAPE, "SHAPE"), (IMAGE, "IMAGE")] {
        bench.write(register + 16 * sprite, named(&format!("{name}_OF_{kind}")));
    }
}

/// Returns the first picture that shows what has been written.
fn next_picture(bench: &mut Bench) -> Picture {
    bench.step();
    bench.frame()
}

#[test]
fn it_has_every_feature_and_starts_as_its_scene() {
    let bench = &mut bench();
    assert_eq!(bench.read(FEATURES), 0b1111_1111_1101);
    assert_eq!(bench.frame(), modelled(&[], 0));
}

#[test]
fn the_camera_moves_the_layers_and_the_sprites_together() {
    let bench = &mut bench();
    bench.write(CONTROL, HOLD);
    bench.write(CAMERA, place(903, 0));
    make(bench, 5, "TARGET", [1100, 100]);
    assert_eq!(next_picture(bench), seen_from(0));
    assert!(bench.has_status(PENDING));

    bench.until_line(0);
    bench.write(CONTROL, 0);
    let expected = seen_from(903).with([2 * (1100 - 903), 200, 16, 16], 0x00f);
    assert_eq!(next_picture(bench), expected);
    assert_eq!(next_picture(bench), expected);
    assert!(!bench.has_status(PENDING));
    assert_eq!(bench.read(PLACE + 4 * 5), place(1100, 100));
    assert_eq!(bench.read(POSITION + 16 * 5), position(1100 - 1024, 100));

    let farthest = named("WORLD_WIDTH") - 320;
    for (asked, kept) in [(place(5000, 9), farthest), (place(0xffff, 0xffff), 0)] {
        bench.write(CAMERA, asked);
        assert_eq!(bench.read(CAMERA), kept);
    }
}

#[test]
fn rules_carry_on_from_where_a_host_put_the_camera() {
    let bench = &mut bench();
    bench.write(CAMERA, 100);
    bench.write(variable("PAN"), 8);
    let corners = [0; 5].map(|_| {
        bench.step();
        bench.read(CAMERA)
    });
    assert_eq!(corners, [100, 100, 101, 101, 102]);
}

#[test]
fn rules_read_what_a_host_writes_and_it_reads_theirs() {
    let bench = &mut bench();
    bench.write(variable("SCORE"), (-21 * 16_i32).cast_unsigned());
    assert_eq!(
        next_picture(bench),
        modelled(&[("score = 0", "score = -21")], 0)
    );
    bench.step();
    assert_eq!(bench.read(variable("DOUBLED")).cast_signed(), -42 * 16);

    for (written, kept) in [(0x7000_0000, 0x07ff_ffff), (0x8000_0000, 0xf800_0000)] {
        bench.write(variable("SCORE"), written);
        assert_eq!(bench.read(variable("SCORE")), kept);
    }
    assert_eq!(bench.try_read(variable("HEALTH_OF_TARGET") + 4 * 6), None);
}

#[test]
fn rules_act_on_a_hosts_sprites() {
    let bench = &mut bench();
    make(bench, 2, "TARGET", [100, 100]);
    make(bench, 4, "BULLET", [102, 102]);
    bench.step();
    assert_eq!(drain(bench), [pair(2, 4) | FRESH]);
    bench.step();
    assert_eq!(bench.read(SHAPE + 16 * 4), 0);
    assert_eq!(bench.read(SHAPE + 16 * 2), named("SHAPE_OF_TARGET"));
    let health = [1, 2].map(|sprite| bench.read(variable("HEALTH_OF_TARGET") + 4 * sprite));
    assert_eq!(health, [32, 16]);
}

#[test]
fn ignored_groups_pass_through_each_other() {
    let bench = &mut bench();
    let [target, bullet] = ["GROUP_OF_TARGET", "GROUP_OF_BULLET"].map(named);
    let of = |one: u32, another: u32| IGNORE + 4 * (64 * one + another);
    bench.write(of(bullet, target), 1);
    assert_eq!(bench.read(of(target, bullet)), 1);
    make(bench, 0, "BULLET", [102, 102]);
    make(bench, 1, "TARGET", [100, 100]);
    make(bench, 2, "BULLET", [96 + 10, 96 + 10]);
    // This sprite is in the last of the 64 groups.
    let stranger = shape(1, 1, 1) | (15 << 20) | (1 << 7) | (1 << 15);
    bench.write(PLACE + 4 * 3, place(100, 100));
    bench.write(SHAPE + 16 * 3, stranger);
    bench.write(of(63, target), 1);
    bench.step();
    assert_eq!(drain(bench), [0_u32; 0]);

    bench.write(of(target, 63), 0);
    bench.step();
    assert_eq!(drain(bench), [pair(1, 3)]);
    assert_eq!(bench.read(SHAPE + 16 * 3), stranger);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn a_kind_brings_its_gravity_and_lands_far_out_in_the_world() {
    let bench = &mut bench();
    make(bench, 0, "STONE", [1200, 6]);
    let heights = [0; 6].map(|_| {
        bench.step();
        bench.read(PLACE) >> 16
    });
    assert_eq!(heights, [6, 7, 9, 12, 16, 16]);
    let event = bench.read(EVENT);
    assert_eq!(event & (VALID | TILE | 0x3ff), VALID | TILE);
    assert_eq!(
        [(event >> 10) & 127, bench.read(EVENT_CELL)],
        [150 - 128, place(150, 3)]
    );
}

#[test]
fn a_written_cell_is_seen_felt_and_known_to_the_rules() {
    let bench = &mut bench();
    let cell = |column: u32, row: u32| CELL + 4 * (row * COLUMNS + column);
    let [wall, ledge] = [150, 158].map(|column| bench.read(cell(column, 3)));
    assert_eq!(bench.read(cell(156, 3)), named("CELL_OF_LAVA"));
    bench.write(cell(12, 12), wall);
    bench.write(cell(20, 12), named("CELL_OF_LAVA"));
    bench.write(cell(30, 12), ledge);
    make(bench, 0, "STONE", [160, 86]);
    make(bench, 1, "STONE", [240, 86]);
    for _ in 0..3 {
        bench.step();
    }
    let expected = (seen_from(0).with([192, 192, 16, 16], 0x888))
        .with([320, 192, 16, 16], 0xf80)
        .with([480, 192, 16, 16], 0x840)
        .with([480, 176, 16, 16], 0xf00);
    assert_eq!(next_picture(bench), expected);
    assert_eq!(bench.read(variable("WALL")), 16);
}

#[test]
fn pads_can_be_read_and_pressed_and_steer_a_player() {
    const DOWN: u32 = 2;
    const RIGHT: u32 = 8;
    let bench = &mut bench();
    make(bench, 3, "HERO", [100, 100]);
    bench.ask(&format!("pads {}", RIGHT | 0x8000));
    bench.write(PADS, DOWN << 16);
    assert_eq!(bench.read(PADS), (DOWN << 16) | DOWN | RIGHT | 0x8000);
    for _ in 0..3 {
        bench.step();
    }
    assert_eq!(bench.read(PLACE + 4 * 3), place(104, 104));
}

#[test]
fn a_written_text_shows_in_any_character() {
    let bench = &mut bench();
    assert_eq!(named("TEXT_1_LENGTH"), 8);
    let first = TEXT + 4 * named("TEXT_1");
    // Meanwhile the rules write the other text.
    bench.until_line(479);
    for (index, character) in (0..).zip("Hi, z~9!".bytes().cycle().take(8 * 40)) {
        bench.write(first + 4 * (index % 8), character.into());
    }
    assert_eq!(bench.read(first + 4 * 5), u32::from(b'~'));
    assert_eq!(bench.read(TEXT + 4 * named("TEXT_2")), u32::from(b'0'));
    assert_eq!(bench.frame(), modelled(&[("........", "Hi, z~9!")], 0));
}

#[test]
fn a_sound_plays_until_it_is_stopped() {
    let bench = &mut bench();
    let is_loud = |bench: &mut Bench| {
        bench.step();
        bench.ask("loud 100000") != "0"
    };
    assert!(!is_loud(bench));
    bench.write(SOUND, named("SOUND_BEEP"));
    assert!(is_loud(bench) && is_loud(bench));
    bench.write(SOUND, named("SOUND_BEEP") | 0x100);
    assert!(!is_loud(bench));
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn a_kinds_animation_plays_as_it_would_in_the_scene() {
    let bench = &mut bench();
    make(bench, 0, "SPARK", [100, 100]);
    bench.step();
    let placed = "sprite = [{ kind = 'spark', position = [100, 100] }]\ntext = [";
    for frame in 0..3 {
        assert_eq!(bench.frame(), modelled(&[("text = [", placed)], frame));
    }
}

#[test]
fn images_fills_and_tiles_have_255_colours() {
    let bench = &mut bench();
    let (image, tile) = (named("FIRST_FREE_IMAGE_WORD"), named("FIRST_FREE_TILE"));
    let of_tiles = named("BACKGROUND");
    for (entry, color) in [(200, 0x123), (255, 0x456), (of_tiles + 254, 0x789)] {
        bench.write(PALETTE + 4 * entry, color);
    }
    bench.write(IMAGE_DATA + 4 * image, 0xff00_00c8);
    assert_eq!(bench.read(IMAGE_DATA + 4 * image), 0xff00_00c8);
    bench.write(PLACE, place(100, 100));
    bench.write(SHAPE, shape(4, 1, 0) | (named("GROUP_OF_TARGET") << 20));
    bench.write(IMAGE, image);
    bench.write(PLACE + 4, place(120, 100));
    bench.write(
        SHAPE + 16,
        shape(2, 2, 200 % 16) | ((200 / 16) << 28) | (named("GROUP_OF_TARGET") << 20),
    );
    bench.write(TILE_DATA + 4 * 16 * tile, 0x0000_fe00);
    bench.write(CELL + 4 * (10 * COLUMNS + 10), tile);

    let expected = (seen_from(0).with([200, 200, 2, 2], 0x123))
        .with([206, 200, 2, 2], 0x456)
        .with([240, 200, 4, 4], 0x123)
        .with([162, 160, 2, 2], 0x789);
    assert_eq!(next_picture(bench), expected);
}

fn scroll(line: u32, plane: u32, pixels: u32) -> u32 {
    (line << 23) | (plane << 18) | pixels
}

fn list(bench: &mut Bench, changes: &[u32]) {
    for (index, &change) in (0..).zip(changes) {
        bench.write(LINE_CHANGE + 4 * index, change);
        assert_eq!(bench.read(LINE_CHANGE + 4 * index), change);
    }
}

#[test]
fn changes_by_line_split_the_screen_between_cameras() {
    // The two layers repeat after 48 and 40 pixels.
    let as_from = |line, x: u32| {
        [(1, x), (2, x / 2 % 48), (3, 2 * x % 40)].map(|(plane, x)| scroll(line, plane, x))
    };
    let bench = &mut bench();
    for splits in [
        [(0, 7), (35, 301), (36, 13)],
        [(1, 450), (50, 0), (479, 11)],
    ] {
        list(
            bench,
            splits.map(|(line, x)| as_from(line, x)).as_flattened(),
        );
        let expected =
            (splits.iter()).fold(seen_from(0), |it, &(line, x)| it.split(line, &seen_from(x)));
        assert_eq!(next_picture(bench), expected);
    }
    list(bench, &[0]);
    assert_eq!(next_picture(bench), seen_from(0));
}

#[test]
fn changes_by_line_scroll_down_and_recolour() {
    let bench = &mut bench();
    let grey = (named("BACKGROUND")..).find(|entry| bench.read(PALETTE + 4 * entry) == 0x888);
    let recolor = |line: u32, color: u32| (line << 23) | (1 << 22) | (grey.unwrap() << 12) | color;
    // A scanline has time for 64 entries, so the last of these takes effect a line late.
    let mut changes = vec![recolor(0, 0x888)];
    changes.extend([recolor(20, 0x0ff); 64]);
    changes.extend([recolor(20, 0x888), scroll(100, 1, 0x2_0000 | (0x8000 - 50))]);
    list(bench, &changes);
    bench.step();

    let (picture, usual) = (next_picture(bench), seen_from(0));
    assert_eq!(
        [19, 20, 21].map(|y| picture.at(32, y)),
        [0x888, 0x0ff, 0x888]
    );
    let walls = |picture: &Picture, y| (0..640).filter(|&x| picture.at(x, y) == 0x888).count();
    assert!(walls(&usual, 16) > 0);
    assert_eq!(
        [115, 116].map(|y| walls(&picture, y)),
        [0, walls(&usual, 16)]
    );
}
