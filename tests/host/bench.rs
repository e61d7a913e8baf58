//! Drives the exported engine over its bus, in Verilator. `bench.cpp` is the other end of the pipe.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::OnceLock;

use crate::common::succeed;
use crate::picture::Picture;
use crate::tools::{core, program, project, work_folder};

/// The register map is written out again here, because users' programs depend on these numbers.
pub mod map {
    pub const ID: u32 = 0x00;
    pub const CONTROL: u32 = 0x04;
    pub const STATUS: u32 = 0x08;
    pub const IRQ_ENABLE: u32 = 0x0c;
    pub const FRAME: u32 = 0x10;
    pub const EVENT: u32 = 0x14;
    pub const FEATURES: u32 = 0x18;
    pub const PADS: u32 = 0x1c;
    pub const CAMERA: u32 = 0x20;
    pub const SOUND: u32 = 0x24;
    pub const EVENT_CELL: u32 = 0x28;
    pub const PALETTE: u32 = 0x1000;
    pub const POSITION: u32 = 0x4000;
    pub const VELOCITY: u32 = 0x4004;
    pub const SHAPE: u32 = 0x4008;
    pub const IMAGE: u32 = 0x400c;
    pub const VARIABLE: u32 = 0x8000;
    pub const CELL: u32 = 0x10000;
    pub const PLACE: u32 = 0x20000;
    pub const TEXT: u32 = 0x24000;
    pub const IGNORE: u32 = 0x28000;
    pub const LINE_CHANGE: u32 = 0x2c000;
    pub const TURN: u32 = 0x30000;
    pub const POSE: u32 = 0x30004;
    pub const IMAGE_DATA: u32 = 0x40000;
    pub const TILE_DATA: u32 = 0x80000;

    pub const SIGNATURE: u32 = 0x5347_0001;
    pub const HOLD: u32 = 1;
    pub const DETECT_ONLY: u32 = 2;
    pub const FRESH_ONLY: u32 = 4;
    pub const EDGE_EVENTS: u32 = 8;
    pub const VBLANK: u32 = 1;
    pub const HAS_EVENT: u32 = 2;
    pub const EVENTS_LOST: u32 = 4;
    pub const OVERLOAD: u32 = 8;
    pub const REFUSED: u32 = 16;
    pub const PENDING: u32 = 32;
    pub const SOLID: u32 = 1 << 15;

    pub fn position(x: u32, y: u32) -> u32 {
        (x << 4) | (y << 20)
    }

    pub fn place(x: u32, y: u32) -> u32 {
        x | (y << 16)
    }

    pub fn velocity(x: i8, y: i8) -> u32 {
        u32::from(x as u8) | (u32::from(y as u8) << 16)
    }

    pub fn shape(width: u32, height: u32, fill: u32) -> u32 {
        width | (height << 8) | (fill << 16)
    }
}

/// This is not a power of two, and it gives more pairs than the event queue holds.
/// Returns the value of a constant in the C header that is in `folder`.
pub fn constant(folder: &Path, name: &str) -> u32 {
    let header = std::fs::read_to_string(folder.join("spritegate.h")).unwrap();
    let start = format!("#define SPRITEGATE_ENGINE_{name} ");
    let value = header.lines().find_map(|line| line.strip_prefix(&start));
    let value = value.unwrap_or_else(|| panic!("the header has no {name}"));
    match value.strip_prefix("UINT32_C(0x") {
        Some(digits) => u32::from_str_radix(digits.trim_end_matches(')'), 16).unwrap(),
        None => value.parse().unwrap(),
    }
}

pub const SPRITES: u32 = 50;
pub const BACKGROUND: u16 = 0x012;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bus {
    Wishbone,
    Spi,
}

/// Makes one test for each bus out of each function that takes a [`Bench`].
macro_rules! on_both_buses {
    ($($test:ident),* $(,)?) => {
        $(mod $test {
            use crate::bench::{Bench, Bus};

            #[test]
            fn wishbone() {
                super::$test(&mut Bench::new(Bus::Wishbone));
            }

            #[test]
            fn spi() {
                super::$test(&mut Bench::new(Bus::Spi));
            }
        })*
    };
}
pub(crate) use on_both_buses;

/// Returns the command that compiles `design.v` with `bench.cpp`. The caller adds its own arguments.
pub fn verilate(folder: &Path) -> Command {
    let mut command = program(
        folder,
        "verilator --cc --exe --build --prefix Vdesign -o bench",
    );
    command.args([
        "-CFLAGS",
        "-I..",
        "-MAKEFLAGS",
        "OPT_FAST=-O1 OPT_GLOBAL=-O0",
        "design.v",
    ]);
    // Make cannot take a path with a space in it.
    std::fs::write(folder.join("bench.cpp"), include_str!("bench.cpp")).unwrap();
    command.arg("bench.cpp");
    command
}

/// Builds the bench for `scene`.toml, and returns its folder.
pub fn build(bus: Bus, room: &str, scene: &str, ports: &[&str]) -> PathBuf {
    let name = format!("{bus:?}").to_lowercase();
    let folder = work_folder(&format!("{scene}-{name}"));
    let options = format!(
        "engine --bus {name} {room} --tile-words 1000 --out design.v --header spritegate.h --scene"
    );
    succeed(core(&folder, &options).arg(project(&format!("tests/host/{scene}.toml"))));
    let defines = [&*name].into_iter().chain(ports.iter().copied());
    let defines = defines.flat_map(|it| ["-CFLAGS".to_owned(), format!("-D{}", it.to_uppercase())]);
    succeed(verilate(&folder).args(defines));
    folder
}

pub struct Bench {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Bench {
    /// Starts a bench just past the first frame boundary after a reset, when `bench.toml` is about to be
    /// shown.
    pub fn new(bus: Bus) -> Self {
        static BUILT: [OnceLock<PathBuf>; 2] = [OnceLock::new(), OnceLock::new()];
        let build = || build(bus, &format!("--sprites {SPRITES}"), "bench", &[]);
        let mut bench = Self::start(BUILT[bus as usize].get_or_init(build));
        bench.ask("run 2000");
        bench
    }

    pub fn start(folder: &Path) -> Self {
        let mut command = Command::new(folder.join("obj_dir/bench"));
        command
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        Self { process, answers }
    }

    pub fn ask(&mut self, command: &str) -> String {
        writeln!(self.process.stdin.as_ref().unwrap(), "{command}").unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        assert!(answer.pop().is_some(), "the bench gave up on `{command}`");
        answer
    }

    pub fn try_read(&mut self, offset: u32) -> Option<u32> {
        self.ask(&format!("read {offset}")).parse().ok()
    }

    pub fn read(&mut self, offset: u32) -> u32 {
        self.try_read(offset)
            .unwrap_or_else(|| panic!("reading {offset:#x} was refused"))
    }

    pub fn try_write(&mut self, offset: u32, word: u32) -> bool {
        self.ask(&format!("write {offset} {word}")) != "refused"
    }

    pub fn write(&mut self, offset: u32, word: u32) {
        assert!(
            self.try_write(offset, word),
            "writing {offset:#x} was refused"
        );
    }

    /// Writes part of a word over Wishbone. `lanes` has a bit for each byte to write.
    pub fn write_part(&mut self, offset: u32, word: u32, lanes: u32) -> bool {
        self.ask(&format!("lanes {lanes}"));
        let is_done = self.try_write(offset, word);
        self.ask("lanes 15");
        is_done
    }

    /// Writes a burst over SPI. `manner` is `words`, `halves` or `sprites`.
    pub fn burst(&mut self, manner: &str, offset: u32, words: &[u32]) -> bool {
        let words: String = words.iter().map(|word| format!(" {word}")).collect();
        self.ask(&format!("{manner} {offset}{words}")) == "done"
    }

    /// Makes the sprite a box at rest, in the scene's one colour.
    pub fn place(&mut self, sprite: u32, [x, y, width, height]: [u32; 4]) {
        self.write(map::POSITION + 16 * sprite, map::position(x, y));
        self.write(map::VELOCITY + 16 * sprite, 0);
        self.write(map::SHAPE + 16 * sprite, map::shape(width, height, 1));
    }

    pub fn has_status(&mut self, flag: u32) -> bool {
        self.read(map::STATUS) & flag != 0
    }

    pub fn irq(&mut self) -> bool {
        self.ask("irq") == "1"
    }

    /// Runs to the end of the current picture, or of the next one if none is being drawn.
    pub fn frame(&mut self) -> Picture {
        Picture::from_hex(&self.ask("frame"))
    }

    /// Runs until the beam next starts this line.
    pub fn until_line(&mut self, line: u32) {
        self.ask(&format!("line {line}"));
    }

    /// Runs through the next frame boundary, and the step that follows it.
    pub fn step(&mut self) {
        self.until_line(479);
        self.until_line(200);
    }
}

impl Drop for Bench {
    fn drop(&mut self) {
        // Waiting closes the process's input, which ends it.
        self.process.wait().unwrap();
    }
}
