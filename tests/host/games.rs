//! Tests SPI engines in the native simulator: built-in games with a host, images in SPRAM and samples in flash.

use cartridge::Cartridge;
use compile::{configure, hosted};
use fpga::{Board, Placement};
use hw::wrappers::SpiEngine;
use netlist::machine::Machine;
use netlist::{Netlist, SignalId};
use scene::{Host, Pads, Scene};
use sim::flash::{Contents, Flash};
use sim::input::Presses;
use sim::ports::{FRAME_CLOCKS, LINE_CLOCKS};
use sim::{Backend, Simulation};

use crate::audio::{BEAT, amplitude, midi, note, sine, wav};

const PINS: [&str; 6] = ["blue", "green", "red", "visible", "frame_start", "spi_miso"];
const FLASH_PINS: [&str; 3] = ["flash_cs_n", "flash_sck", "flash_mosi"];
const PIXELS: usize = 640 * 480;

struct Bench {
    netlist: Netlist,
    machine: Machine,
    flash: Option<(Flash, SignalId)>,
    /// This holds the bits of `PINS`, then those of `FLASH_PINS`, and then the sample.
    pins: u64,
}

impl Bench {
    fn new(config: &Cartridge) -> Self {
        let netlist = hw::lower(&SpiEngine::from_config(config)).unwrap();
        let port = |name| netlist.port(Netlist::TOP, name).ok();
        let ports = PINS
            .into_iter()
            .chain(FLASH_PINS)
            .chain(["sample"])
            .filter_map(port);
        let column = ports.map(|it| (it, 0, netlist[it].width)).collect();
        let mut bench = Self {
            machine: Machine::new(&netlist, &[column], FRAME_CLOCKS).unwrap(),
            flash: port("flash_miso").map(|miso| (Flash::new(Contents::of(config)), miso)),
            netlist,
            pins: 0,
        };
        bench.set("spi_cs_n", 1);
        bench.set("reset", 1);
        bench.tick();
        bench.set("reset", 0);
        bench
    }

    fn set(&mut self, port: &str, value: u64) {
        let port = self.netlist.port(Netlist::TOP, port).unwrap();
        self.machine.set(port, value.into());
    }

    fn pin(&self, bit: usize) -> bool {
        (self.pins >> bit) & 1 == 1
    }

    fn tick(&mut self) {
        self.machine
            .run(std::slice::from_mut(&mut self.pins))
            .unwrap();
        let levels = [15, 16, 17].map(|bit| self.pin(bit));
        if let Some((flash, miso)) = &mut self.flash {
            self.machine.set(*miso, flash.clock(levels).into());
        }
    }

    fn picture(&mut self) -> Vec<u16> {
        while !self.pin(13) {
            self.tick();
        }
        let mut pixels = Vec::new();
        while pixels.len() < PIXELS {
            pixels.extend(self.pin(12).then_some(self.pins as u16 & 0xfff));
            self.tick();
        }
        pixels
    }

    /// Returns a frame's worth of samples, from an engine that has a flash.
    fn listen(&mut self) -> Vec<i16> {
        let mut sample = || {
            (0..LINE_CLOCKS).for_each(|_| self.tick());
            (self.pins >> 18 << 5) as i16
        };
        (0..FRAME_CLOCKS / LINE_CLOCKS).map(|_| sample()).collect()
    }

    fn exchange(&mut self, word: u64, bits: usize) -> u64 {
        (0..bits).rev().fold(0, |heard, bit| {
            self.set("spi_mosi", (word >> bit) & 1);
            for level in [0, 1] {
                self.set("spi_sck", level);
                (0..3).for_each(|_| self.tick());
            }
            (heard << 1) | u64::from(self.pin(14))
        })
    }

    fn access(&mut self, offset: u64, written: Option<u64>) -> u64 {
        self.set("spi_cs_n", 0);
        match written {
            Some(word) => self.exchange(((0x80_0000 | offset) << 32) | word, 56),
            None => self.exchange(offset, 24),
        };
        let token = (0..1024).map(|_| self.exchange(0, 8)).find(|&it| it != 0);
        assert_eq!(token, Some(0xa5), "{offset:#x}");
        let word = self.exchange(0, 32);
        self.set("spi_sck", 0);
        self.set("spi_cs_n", 1);
        (0..6).for_each(|_| self.tick());
        word
    }
}

fn plays_as_the_model(name: &str, frames: usize) {
    let scene = Scene::load(name).unwrap();
    let host = Host::of(scene.sprites.len() + 3);
    let mut bench = Bench::new(&configure(&hosted(&scene, host).unwrap()).unwrap());
    let mut model = Simulation::new(&scene, Backend::Model).unwrap();
    let recording = format!("{}/scenes/{name}-win.input", env!("CARGO_MANIFEST_DIR"));
    let presses = Presses::load(recording.as_ref()).unwrap();
    for (frame, pads) in presses.steps().take(frames).enumerate() {
        bench.set("pads", pads.0.into());
        let expected = model.next_frame_with(pads).unwrap().pixels;
        assert!(bench.picture() == expected, "frame {frame} of {name}");
    }
}

const GAMES: [&str; 7] = [
    "platformer",
    "shooter",
    "breakout",
    "maze",
    "frogger",
    "invaders",
    "pong",
];

#[test]
fn a_game_starts_beside_a_host_as_it_does_alone() {
    plays_as_the_model("platformer", 70);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn every_game_plays_beside_a_host_as_it_does_alone() {
    GAMES
        .into_iter()
        .for_each(|name| plays_as_the_model(name, 900));
}

#[test]
fn the_banks_of_the_search_count_beside_those_that_the_flash_fills() {
    // The block RAMs suffice only if the search has banks of its own. The larger images leave it none.
    let (scene, board) = (
        Scene::load("bounce").unwrap(),
        Board::load("icebreaker").unwrap(),
    );
    let place = |image_words| {
        let host = Host {
            colors: 255,
            image_words,
            ..Host::of(8)
        };
        Placement::for_host(&scene, host, &board).map(|(_, it)| it.config.contacts.in_spram)
    };
    assert!(place(4096).unwrap());
    let refusal = place(32_768).unwrap_err().to_string();
    assert!(refusal.contains("block RAMs"), "{refusal}");
}

#[test]
fn a_host_reads_and_writes_images_that_the_flash_has_put_in_spram() {
    let board = Board::load("icebreaker").unwrap();
    let colorful = Host {
        colors: 127,
        image_words: 4096,
        ..Host::of(8)
    };
    for (name, host, last_color, word) in [
        ("mixed", Host::of(128), 15, 0xf00f),
        ("bounce", colorful, 127, 0x7f00_007f),
    ] {
        let scene = Scene::load(name).unwrap();
        let mut model = Simulation::new(&scene, Backend::Model).unwrap();
        let first = model.next_frame_with(Pads::default()).unwrap().pixels;
        let (_, Placement { config, .. }) = Placement::for_host(&scene, host, &board).unwrap();
        assert!(config.assets.image_allocation.is_some() && !config.is_frugal);
        let mut bench = Bench::new(&config);
        assert!(bench.picture().iter().all(|&it| it == 0), "it is loading");
        assert!(bench.picture() == first);

        let last = config.assets.images.words.len() as u64 - 1;
        let before = bench.access(0x4_0000 + 4 * (last - 1), None);
        bench.access(0x4_0000 + 4 * last, Some(word));
        assert_eq!(bench.access(0x4_0000 + 4 * last, None), word);
        assert_eq!(bench.access(0x4_0000 + 4 * (last - 1), None), before);
        bench.access(0x1000 + 4 * last_color, Some(0x123));
        let sprite = 0x4000 + 16 * (host.sprites as u64 - 1);
        bench.access(sprite + 8, Some(0x0104));
        bench.access(sprite + 12, Some(last));
        bench.picture();
        assert_eq!(
            bench.picture()[..5],
            [0x123, first[1], first[2], 0x123, first[4]]
        );
    }
}

#[test]
fn a_host_plays_a_tune_and_a_sample_from_the_flash() {
    let folder = tempfile::tempdir().unwrap();
    let tune = midi(vec![[69, 76].map(|key| note(0, key, 0, BEAT)).concat()]);
    std::fs::write(folder.path().join("a.mid"), tune).unwrap();
    std::fs::write(folder.path().join("a.wav"), wav(8000, 5.0, sine(1000.0))).unwrap();
    let text = "format = 2\nsound = { tune.file = 'a.mid', horn.file = 'a.wav' }";
    let (scene, board) = (
        Scene::parse(text, folder.path()).unwrap(),
        Board::load("icebreaker").unwrap(),
    );
    let (_, placement) = Placement::for_host(&scene, Host::of(4), &board).unwrap();
    assert!(placement.plan.streams);

    let mut bench = Bench::new(&placement.config);
    let mut after = |word| {
        bench.access(0x24, Some(word));
        let samples = [(); 3].map(|()| bench.listen())[1..].concat();
        [440.0, 659.3, 1000.0].map(|it| amplitude(&samples, it) > 3000.0)
    };
    assert_eq!(after(9), [false; 3], "there is no such sound");
    assert_eq!(after(1), [false, false, true]);
    assert_eq!(after(0), [true; 3]);
    assert_eq!(after(0x100), [false, false, true]);
}
