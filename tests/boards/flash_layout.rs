//! Tests where a board file puts things in the flash, and that nothing lands on a bootloader.

use std::fs;

use fpga::{Board, Placement};
use scene::Scene;
use spritegate::sim::{Pads, Simulation};

use crate::assert_mentions;
use crate::common::{fail, succeed};
use crate::stand_ins::StandIns;

/// Writes the iCEBreaker's board file as `mine.toml`, with `keys` in place of its loader and its flash.
fn board_with(keys: &str) -> StandIns {
    let tools = StandIns::new();
    let (start, _) = include_str!("../../boards/icebreaker.toml")
        .split_once("pin_file")
        .unwrap();
    fs::write(
        tools.path("mine.toml"),
        format!("{start}pin_file = 'mine.pcf'\n{keys}"),
    )
    .unwrap();
    fs::write(
        tools.path("mine.pcf"),
        include_str!("../../constraints/icebreaker.pcf"),
    )
    .unwrap();
    tools
}

#[test]
fn a_board_file_that_says_nothing_of_its_flash_still_spares_a_known_bootloader() {
    for (loader, assets_at, offset) in [
        ("ice40_generic", "0x20000", Some(0x2_0000)),
        ("fomu", "0x60000", Some(0x2_0000)),
        ("icebreaker-bitsy", "0xa0000", None),
    ] {
        let tools = board_with(&format!("loader = '{loader}'"));
        let said = succeed(&mut tools.spritegate("check platformer --board mine.toml"));
        assert_mentions(&said, &[&format!(".bin from {assets_at},")]);
        succeed(&mut tools.spritegate("build platformer --board mine.toml --out out"));
        let [bitstream, assets] =
            ["out/top.bin", "out/assets.bin"].map(|it| fs::read(tools.path(it)).unwrap());
        match offset {
            Some(offset) => assert!(bitstream[offset..] == assets),
            None => assert_eq!(bitstream, b"a bitstream\n"),
        }
    }
}

#[test]
fn a_bitstream_that_is_not_first_is_written_at_its_address() {
    let tools = board_with("loader = 'ice40_generic'\nbitstream_at = 0x40000\nassets_at = 0x80000");
    succeed(&mut tools.spritegate("flash platformer --board mine.toml --out out"));
    assert_eq!(
        tools.loads(),
        ["-b ice40_generic --verify -o 262144 top.bin"]
    );
    let read = |name| fs::read(tools.path(name)).unwrap();
    assert!(read("out/top.bin")[0x4_0000..] == read("out/assets.bin"));
}

#[test]
fn a_layout_that_cannot_work_is_refused_before_anything_is_loaded() {
    let faults: [(&str, &[&str]); _] = [
        (
            "loader = 'fomu'\nbitstream_at = 0",
            &["bitstream_at:", "bootloader", "0x40000"],
        ),
        (
            "loader = 'fomu'\nassets_at = 0x20000",
            &["assets_at:", "0x60000 or more"],
        ),
        (
            "loader = 'icebreaker-bitsy'\nassets_at = 0xc0000",
            &["puts the assets at 0xa0000"],
        ),
        (
            "loader = 'icebreaker-bitsy'\nassets_end = 0x100000",
            &["0xc0000 or less"],
        ),
        ("loader = 'x'\nassets_at = 0x10000", &["0x20000 or more"]),
        (
            "loader = 'x'\nassets_at = 0x21000",
            &["erase block", "multiple of 0x10000"],
        ),
        (
            "loader = 'x'\nflash_size = 0x100000\nassets_at = 0x200000",
            &["0x100000 or less"],
        ),
        (
            "loader = 'x'\nflash_size = 0x20000",
            &["bytes of flash", "has room for 0"],
        ),
        (
            "loader = 'x'\nflash_pins = { cs_n = 16, sck = 15, mosi = 14 }",
            &["miso"],
        ),
        (
            "loader = 'x'\nflash_high = [35]",
            &["`clock` is on the flash's pin 35"],
        ),
    ];
    for (keys, phrases) in faults {
        let tools = board_with(keys);
        assert_mentions(
            &fail(&mut tools.spritegate("flash platformer --board mine.toml")),
            phrases,
        );
        assert!(tools.loads().is_empty(), "{keys}");
    }
}

#[test]
fn a_save_needs_room_in_the_flash() {
    for (keys, phrase) in [
        ("flash_size = 0x80000", "a larger flash"),
        ("assets_at = 0x800000", "first 7 MiB"),
    ] {
        let tools = board_with(keys);
        assert_mentions(
            &fail(&mut tools.spritegate("check blocks --board mine.toml")),
            &[phrase],
        );
    }
}

#[test]
fn a_kept_variable_outlives_the_power_on_every_board_that_has_a_flash() {
    let game = "format = 2
        variables.best = { value = 5, keep = true }
        rule = [{ when = 'press a', do = 'best += 1' }]";
    let scene = Scene::parse(game, ".".as_ref()).unwrap();
    let mut layouts = Vec::new();
    for name in Board::shipped_names() {
        let board = Board::load(name).unwrap();
        let plan = Placement::find(&scene, &board).unwrap().plan;
        assert_eq!(plan.saves, name != "go-board", "{name}");
        if !plan.saves || layouts.contains(&plan) {
            continue;
        }
        layouts.push(plan);

        let mut first = Simulation::with_flash(&scene, plan, Default::default()).unwrap();
        for held in ["none", "a"].into_iter().chain(["none"; 12]) {
            first.next_frame_with(held.parse().unwrap()).unwrap();
        }
        let flash = first.flash().unwrap();
        let free = board.flash.assets.start..board.flash.size;
        assert!(
            (flash.writes.iter().flat_map(|it| &it.bytes))
                .all(|(address, _)| free.contains(address))
        );
        let mut second = Simulation::with_flash(&scene, plan, flash.contents.clone()).unwrap();
        let state = second.next_frame_with(Pads::default()).unwrap().state;
        assert_eq!(state.variable("best"), Some(6.0), "{name}");
    }
    assert!(layouts.len() >= 4);
}

#[test]
fn a_game_needs_block_ram_only_for_its_largest_level() {
    let blocks = |levels: usize| {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut text = "format = 2
            rule = [{ when = 'press a', do = 'goto level + 1' }]
            kind.hero = { player = true, size = [8, 8] }
            [map.tiles]
            a = { color = '#f00', solid = true }
            b.color = '#0f0'
            c.color = '#00f'\n"
            .to_owned();
        for _ in 0..levels {
            let mut row = |_| String::from_iter((0..256).map(|_| ['a', 'b', 'c'][rng.usize(..3)]));
            let rows = [" ".to_owned()].into_iter().chain((0..63).map(&mut row));
            text += &format!(
                "[[level]]\nsprite = [{{ kind = 'hero', position = [0, 0] }}]\nmap.rows = {:?}\n",
                Vec::from_iter(rows)
            );
        }
        let tools = StandIns::new();
        fs::write(tools.path("scene.toml"), text).unwrap();
        ["ulx3s-12f", "tangnano-9k"].map(|board| {
            let said = succeed(&mut tools.spritegate(&format!("check . --board {board}")));
            assert_mentions(&said, &["one at a time", "read as each level begins"]);
            let line = said.lines().find(|it| it.starts_with("board:")).unwrap();
            line.split_whitespace()
                .nth(1)
                .unwrap()
                .parse::<usize>()
                .unwrap()
        })
    };
    // The tiles and the walls of one level take 4 blocks each, and those of all would take 256.
    assert!(blocks(32).iter().all(|&it| it <= 16));
}
