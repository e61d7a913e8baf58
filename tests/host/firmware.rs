//! Runs programs on a simulated CPU, and checks the pictures that they make.

use std::collections::HashSet;
use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use spritegate::Scene;
use spritegate::hw::Buttons;
use spritegate::sim::{Backend, Simulation};

use crate::bench::{Bench, verilate};
use crate::common::succeed;
use crate::picture::Picture;
use crate::tools::{core, program, project, work_folder};

/// Copies a folder of the project, so that a test can build in it.
fn copy_of(source: &str, name: &str) -> PathBuf {
    let folder = work_folder(name);
    for entry in fs::read_dir(project(source)).unwrap().map(Result::unwrap) {
        if entry.path().is_file() {
            fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
        }
    }
    folder
}

/// Builds the bench for `soc.v`, with `design.v` as its engine.
fn build_bench(folder: &Path, more: &[&str]) {
    let find_cpu = "import pythondata_cpu_picorv32 as cpu; print(cpu.data_file('picorv32.v'))";
    let cpu = succeed(program(folder, "python3 -c").arg(find_cpu));
    let options = "--top-module soc --timescale 1ns/1ps soc.v".split(' ');
    succeed(verilate(folder).args(options).arg(cpu.trim()).args(more));
}

#[test]
fn the_released_header_and_firmware_run_unchanged() {
    let folder = copy_of("tests/compatibility/released/picorv32", "released");
    succeed(&mut core(
        &folder,
        "engine --bus wishbone --sprites 4 --out design.v",
    ));
    for line in [
        "riscv64-unknown-elf-gcc -march=rv32i -mabi=ilp32 -Os -Wall -Wextra -Werror -ffreestanding \
         -nostdlib -T link.ld start.S main.c -o firmware",
        "riscv64-unknown-elf-objcopy -O binary firmware firmware.bin",
    ] {
        succeed(&mut program(&folder, line));
    }
    let words = succeed(&mut program(&folder, "od -An -v -w4 -tx4 firmware.bin"));
    fs::write(folder.join("firmware.hex"), words).unwrap();
    build_bench(&folder, &[]);

    let mut bench = Bench::start(&folder);
    assert_eq!(bench.frame(), Picture::filled(0));
    // The red box brushes past the first blue box. At 140 it is inside the second.
    let (red, green, blue) = (0xf00, 0x0f0, 0x00f);
    let walk = [100, 110, 120, 130, 140].map(|x| (x, blue));
    for (x, obstacle) in walk.into_iter().chain([(140, green); 2]) {
        let expected = Picture::filled(0)
            .with([130, 216, 16, 16], blue)
            .with([150, 208, 16, 16], obstacle)
            .with([x, 200, 16, 16], red);
        assert_eq!(bench.frame(), expected);
    }
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn a_litex_soc_runs_firmware_on_the_engine() {
    let folder = copy_of("examples/litex", "litex");
    succeed(&mut program(&folder, "make"));
    let folder = folder.join("build");
    fs::copy(folder.join("engine.v"), folder.join("design.v")).unwrap();
    build_bench(&folder, &["-Wno-lint", "-Wno-COMBDLY", "-Wno-INITIALDLY"]);

    // The two boxes meet, turn green, and go back the way that they came.
    let mut bench = Bench::start(&folder);
    assert_eq!(bench.frame(), Picture::filled(0));
    let (red, green) = (0xf00, 0x0f0);
    let pictures: Vec<_> = (0..8).map(|_| bench.frame()).collect();
    let boxes = |gone: u32, color| {
        (Picture::filled(0).with([280 + gone, 232, 16, 16], color))
            .with([344 - gone, 232, 16, 16], color)
    };
    assert_eq!(pictures[..3], [0, 7, 14].map(|gone| boxes(gone, red)));
    assert_eq!(pictures[6..], [14, 7].map(|gone| boxes(gone, green)));
}

const RIGHT: u32 = 8;
const JUMP: u32 = 16;

fn game_folder() -> &'static Path {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    BUILT.get_or_init(|| {
        let folder = copy_of("examples/picorv32", "picorv32");
        succeed(&mut program(&folder, "make"));
        let folder = folder.join("build");
        fs::copy(folder.join("engine.v"), folder.join("design.v")).unwrap();
        fs::copy(folder.join("../soc.v"), folder.join("soc.v")).unwrap();
        build_bench(&folder, &["-CFLAGS", "-DPADS", "-CFLAGS", "-DSOUND"]);
        folder
    })
}

/// Plays the game. Each of `presses` is a number of frames, and the buttons that are down in them.
fn play(presses: &[(usize, u32)]) -> Vec<Picture> {
    let mut bench = Bench::start(game_folder());
    let buttons = presses
        .iter()
        .flat_map(|&(frames, down)| vec![down; frames]);
    let frame = |down| {
        bench.ask(&format!("pads {down}"));
        bench.frame()
    };
    buttons.map(frame).collect()
}

fn save(pictures: &[Picture], path: &Path) {
    let mut gif = gif::Encoder::new(File::create(path).unwrap(), 320, 240, &[]).unwrap();
    gif.set_repeat(gif::Repeat::Infinite).unwrap();
    for picture in pictures.iter().step_by(3) {
        let pixels = (0..240).flat_map(|y| (0..320).map(move |x| picture.at(2 * x, 2 * y)));
        let bytes =
            pixels.flat_map(|color| [8, 4, 0].map(|shift| 17 * ((color >> shift) & 15) as u8));
        let mut frame = gif::Frame::from_rgb(320, 240, &bytes.collect::<Vec<_>>());
        frame.delay = 5;
        gif.write_frame(&frame).unwrap();
    }
}

/// Returns the example's scene as the model draws it from `camera`, with these texts and no sprite.
fn stage(camera: u32, beads: u32, message: &str) -> Picture {
    let text = include_str!("../../examples/picorv32/scene.toml")
        .replace(
            "scale = 2\n",
            &format!("scale = 2\ncamera.position = [{camera}, 0]\n"),
        )
        .replace("BEADS 0", &format!("BEADS {beads}"))
        .replace("\"         \"", &format!("\"{message:9}\""));
    let scene = Scene::parse(&text, &project("examples/picorv32")).unwrap();
    let mut model = Simulation::new(&scene, Backend::Model).unwrap();
    Picture(model.next_frame(Buttons::default()).unwrap().pixels)
}

fn lines(picture: &Picture, lines: Range<usize>) -> &[u16] {
    &picture.0[640 * lines.start..640 * lines.end]
}

const SCORE: Range<usize> = 0..40;
const CLOUDS: Range<usize> = 60..140;
const HILLS: Range<usize> = 140..270;
const GROUND: Range<usize> = 416..480;

#[test]
#[ignore = "slow: `make replays` runs it"]
fn the_game_runs_scrolls_scores_and_jumps() {
    let pictures = play(&[(6, 0), (46, RIGHT), (2, RIGHT | JUMP), (8, RIGHT)]);
    let (first, last) = (&pictures[5], &pictures[61]);
    for band in [SCORE, HILLS, GROUND] {
        assert!(lines(first, band.clone()) == lines(&stage(0, 0, ""), band));
    }

    // The fox has taken a bead, and the camera follows it at three pixels per frame.
    let shows = |picture, camera| lines(picture, GROUND) == lines(&stage(camera, 1, ""), GROUND);
    let camera = (56..70).find(|&camera| shows(last, camera)).unwrap();
    assert!(shows(&pictures[60], camera - 3));
    let empty = stage(camera, 1, "");
    for band in [SCORE, HILLS] {
        assert!(lines(last, band.clone()) == lines(&empty, band));
    }
    assert!(lines(last, CLOUDS) != lines(&empty, CLOUDS));

    let of_stage: HashSet<_> = empty.0.iter().collect();
    let top_of_fox = |picture: &Picture| {
        (270..480).find(|&y| (0..280).any(|x| !of_stage.contains(&picture.at(x, y))))
    };
    let [standing, leaping] = [&pictures[50], last].map(|it| top_of_fox(it).unwrap());
    assert!(
        (384..392).contains(&standing) && leaping < standing - 50,
        "{standing} {leaping}"
    );
}

/// This test leaves the manual's animation in the build folder, as won.gif.
#[test]
#[ignore = "slow: `make replays` runs it"]
fn the_game_can_be_won() {
    let leap = [(2, RIGHT | JUMP), (42, RIGHT)];
    let presses = [
        [(6, 0), (46, RIGHT)],
        leap,
        leap,
        leap,
        [(36, RIGHT), (30, 0)],
    ];
    let pictures = play(presses.as_flattened());
    save(&pictures[3..], &game_folder().join("won.gif"));
    let (last, won) = (pictures.last().unwrap(), stage(320, 5, "WELL RUN!"));
    for band in [SCORE, 140..190] {
        assert!(lines(last, band.clone()) == lines(&won, band));
    }
}
