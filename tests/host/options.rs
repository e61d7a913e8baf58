//! Tests how `spritegate core` reports bad input, and that it then writes nothing.

use std::fs;

use crate::common::{fail, spritegate, succeed};
use crate::tools::{core, program, succeed_silently, work_folder};

#[test]
fn bad_options_name_their_remedy() {
    let folder = work_folder("options");
    for (options, expected) in [
        ("aabb --bits 0", "give 1 to 31"),
        ("aabb --bits 32", "give 1 to 31"),
        ("aabb --width 0", "--width"),
        ("aabb --sized --height 8", "--sized"),
        ("aabb --space torus", "wrap, plane"),
        ("aabb --name 3d", "starting with a letter"),
        ("aabb --name a;b", "not a Verilog name"),
        ("aabb --name wire", "keyword"),
        ("aabb --name hit", "name of a port"),
        ("aabb --name aabb_collision__rows", "single underscores"),
        ("vga --mode 320x200", "640x480, 800x600, 1280x720"),
        ("tile --tile-size 65", "8..=64"),
        ("blitter", "blitter"),
        ("engine --sprites 8", "--bus"),
        ("engine --bus i2c --sprites 8", "wishbone, spi"),
        ("engine --bus spi --sprites 1 --image-words 65537", "65536"),
        ("engine --bus spi --sprites 0", "1 to 1024"),
        ("engine --bus spi --sprites 1025", "1 to 1024"),
        ("engine --bus spi --sprites 3 --scene bounce", "4 to 1024"),
        ("engine --bus spi --colors 256", "255"),
        ("engine --bus spi --groups 65", "64"),
        ("engine --bus spi --line-changes 4097", "4096"),
        (
            "engine --bus spi --sprites 8 --scene missing.toml",
            "missing.toml",
        ),
        (
            "engine --bus spi --sprites 8 --header ./core.v",
            "choose another name",
        ),
        ("engine --bus spi --sprites 8 --header .", "is a folder"),
    ] {
        let error = fail(&mut core(&folder, &format!("{options} --out core.v")));
        assert!(error.contains(expected), "{options}: {error}");
        assert_eq!(
            fs::read_dir(&folder).unwrap().count(),
            0,
            "{options} left a file"
        );
    }
}

#[test]
fn the_scene_is_never_overwritten() {
    let folder = work_folder("overwrite");
    fs::write(folder.join("scene.toml"), "format = 1").unwrap();
    fail(&mut core(
        &folder,
        "engine --bus spi --sprites 1 --scene scene.toml --out scene.toml",
    ));
    assert_eq!(
        fs::read_to_string(folder.join("scene.toml")).unwrap(),
        "format = 1"
    );
}

#[test]
fn a_scenes_file_name_stays_in_its_comment() {
    let folder = work_folder("file-name");
    let name = "é \"\nendmodule.toml";
    fs::write(folder.join(name), "format = 1").unwrap();
    succeed(
        core(
            &folder,
            "engine --bus spi --sprites 1 --out new/core.v --scene",
        )
        .arg(name),
    );
    succeed_silently(&mut program(&folder, "iverilog -t null new/core.v"));
}

#[test]
fn check_counts_the_engine_that_a_host_would_get() {
    let check = |options: &str| {
        let mut command = spritegate();
        command.arg("check").args(options.split(' '));
        command
    };
    let report = succeed(&mut check(
        "mixed --bus spi --sprites 128 --board icebreaker",
    ));
    for part in ["128, of which the scene has 8", "SPI bursts", "SPRAM"] {
        assert!(report.contains(part), "{report}");
    }
    let report = succeed(&mut check("pong --bus wishbone"));
    assert!(
        report.contains("SOUND, TEXT, VARIABLES") && !report.contains("SPI bursts"),
        "{report}"
    );

    let tight = check("mixed --bus spi --sprites 128 --groups 8 --board icebreaker")
        .output()
        .unwrap();
    let warning = String::from_utf8(tight.stderr).unwrap();
    assert!(
        tight.status.success() && warning.contains("no SPI bursts"),
        "{warning}"
    );
    for (options, expected) in [
        ("mixed --sprites 128", "--bus"),
        ("mixed --bus wishbone --board icebreaker", "--bus spi"),
        (
            "mixed --bus spi --sprites 1024 --board icebreaker",
            "block RAMs",
        ),
    ] {
        let error = fail(&mut check(options));
        assert!(error.contains(expected), "{options}: {error}");
    }
}

#[test]
fn the_boards_that_check_lists_for_spi_are_those_that_take_the_engine() {
    let check = || {
        let mut command = spritegate();
        command.args(["check", "mixed", "--bus", "spi", "--sprites", "128"]);
        command
    };
    let report = succeed(&mut check());
    let listed = report.lines().find_map(|line| line.strip_prefix("boards:"));
    let listed: Vec<_> = listed.unwrap().split([' ', ',']).collect();
    assert!(listed.contains(&"icebreaker"), "{report}");
    for board in ["icebreaker", "icebreaker-gamepad", "go-board", "ulx3s-12f"] {
        let verdict = check().args(["--board", board]).output().unwrap().status;
        assert_eq!(listed.contains(&board), verdict.success(), "{board}");
    }
}
