//! Every block of the hardware, inside some design that gives it work.

use std::collections::BTreeSet;
use std::path::Path;
use std::thread;

use fastrand::Rng;

use super::harness::{Trace, lockstep};
use cartridge::register_map::REGISTERS;
use cartridge::{Cartridge, SyncTiming, VideoMode, WorkLimit};
use compile::{Plan, configure, configure_as, hosted};
use hw::board::debouncer::Debouncer;
use hw::board::power_on_reset::PowerOnReset;
use hw::board::{Core, PadReader};
use hw::parts::*;
use hw::wrappers::WishboneEngine;
use hw::{
    Aabb, BLOCKS, Engine, Mover, Serializer, SizedAabb, Space, SweptAabb, TileCollider, TmdsEncoder,
};
use netlist::Role;
use scene::{Host, Scene};

/// These are vendor primitives, or hold them.
const NOT_SIMULATED: [&str; 7] = [
    "Clocking",
    "DdrOutput",
    "OutputRegister",
    "Pll",
    "TmdsOutput",
    "Top",
    "VideoPins",
];

/// Long enough for a machine to learn, and then to run by what it has learnt.
const CLOCKS: usize = 8000;

const fn timing(active: usize, back_porch: usize) -> SyncTiming {
    SyncTiming {
        active,
        front_porch: 1,
        sync: 1,
        back_porch,
        sync_level: false,
    }
}

/// A frame of 1,792 clocks.
const MODE: VideoMode = VideoMode {
    horizontal: timing(32, 94),
    vertical: timing(9, 3),
};

/// A heap in the corner that [`MODE`] shows.
const HEAP: &str = r##"
    [map]
    tile_size = 8
    rows = ["   w", "", "", "wwww"]
    tiles.w = { color = "#88f", solid = true }

    [[sprite]]
    position = [4, 2]
    velocity = [3.5, -1.25]
    size = [5, 4]
    color = "#0f0"

    [[sprite]]
    position = [8, 3]
    velocity = [-2, 4]
    image = "spinner.png"
    animation = { frames = 2, period = 1 }
    flip = "xy"
"##;

const GAME: &str = r##"
    [[sprite]]
    position = [2, 2]
    size = [6, 6]
    color = "#f00"
    player = { speed = 2 }

    [[sprite]]
    position = [1, 1]
    size = [8, 8]
    color = "#ff0"
    role = "pickup"

    [[sprite]]
    position = [12, 0]
    size = [4, 9]
    immovable = true

    [[sprite]]
    position = [12, 9]
    size = [4, 9]
    immovable = true

    [[sprite]]
    position = [300, 300]
    role = "pickup"
    [goal]
    position = [0, 0]
    size = [6, 6]

    [[counter]]
    shows = "pickups"
    position = [0, 0]
"##;

/// It gives each of the rule unit's peripherals something to do.
const RULES: &str = r##"
    format = 2
    variables.n = 1
    buttons.a = "up"
    sound.hum = { notes = "C8 G7", wave = "triangle", tempo = 3600, loop = true }
    text = [{ position = [0, 0], text = "{n}", if = "n" }]
    kind.hero = { size = [4, 4], gravity = 1, hitbox = { position = [1, 1], size = [2, 3] } }
    kind.dot = { size = [8, 8], velocity = [1, 0], limit = 2 }
    sprite = [{ kind = "hero", position = [1, 3] }, { kind = "dot", position = [0, 0] }]
    scale = 4
    camera.follow = "dot"
    map = { rows = ["o                      o", "-"], tiles = { o = { kind = "coin", color = "#ff0" }, "-".solid = "top" } }
    rule = [
        { when = "hero touches dot", do = ["n += random(9) * 1.5", "play hum"] },
        { when = "hero hits coin", do = ["remove coin", "spawn dot at n, solid(n, 9)"] },
        { when = "hold a", do = "restart" },
    ]
"##;

/// Layers at two speeds, and a map that is animated and that a rule changes.
const WORLD: &str = r##"
    format = 2
    scale = 4
    kind.hero = { image = "spinner.png" }
    sprite = [{ kind = "hero", position = [0, 0] }]
    layer = [{ image = "spinner.png", parallax = 0.5, repeat = true }]
    rule = [{ when = "step", do = "camera.x += 3" }, { when = "hero hits coin", do = "remove coin" }]

    [map]
    rows = ["oaaw                      w"]
    tiles.o = { kind = "coin", color = "#ff0" }
    tiles.w = { color = "#88f", solid = true }
    tiles.a = { image = "blink.png", animation = { frames = 2, period = 1 } }
"##;

fn scene(settings: &str, more: &str) -> Scene {
    with_images(&format!("{settings}\n{HEAP}{more}"))
}

fn with_images(toml: &str) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    for (name, [width, height]) in [("spinner.png", [10, 5]), ("blink.png", [16, 8])] {
        let pixel = |x: u32, y: u32| {
            let at = (y * width + x) as u8;
            image::Rgba([at % 5 * 51, 0, 255, 255 * u8::from(at % 7 > 1)])
        };
        let image = image::RgbaImage::from_fn(width, height, pixel);
        image.save(folder.path().join(name)).unwrap();
    }
    Scene::parse(toml, folder.path()).unwrap()
}

fn small(mut config: Cartridge) -> Cartridge {
    config.contacts.work_limit = Some(WorkLimit {
        allowance: 160,
        per_search: 10,
        per_pair: 14,
    });
    Cartridge {
        mode: MODE,
        ..config
    }
}

fn any<T: Packed>(rng: &mut Rng) -> T {
    T::unpack(rng.u128(..))
}

/// A `drive` for [`lockstep`], from what to do while the clock is low.
macro_rules! clocked {
    (|$block:ident, $rng:ident| $inputs:expr) => {
        |$block, $rng, clk| {
            $block.clock.next = Clock { clk };
            if !clk {
                $inputs
            }
        }
    };
}

fn engines(rng: &mut Rng) -> Vec<Trace> {
    let settings = [
        "response = 'push-out'\ncollision = 'pixel'\nbroad_phase = 'grid'",
        "response = 'rollback'\nedges = 'wrap'",
        "response = 'reverse'",
    ];
    let run = |settings| {
        let engine = Engine::from_config(&small(configure(&scene(settings, GAME)).unwrap()));
        lockstep(
            engine,
            CLOCKS,
            rng,
            clocked!(|engine, rng| {
                engine.reset.next = rng.usize(..2000) == 0;
                if rng.usize(..300) == 0 {
                    engine.buttons.next = any(rng);
                }
            }),
        )
    };
    settings.map(run).into()
}

fn adapter(rng: &mut Rng) -> Trace {
    let config = configure(&Scene::parse(RULES, Path::new(".")).unwrap()).unwrap();
    let core = Core::new(&small(config), Some(PadReader::waiting(1)));
    lockstep(
        core,
        6000,
        rng,
        clocked!(|core, rng| {
            if rng.usize(..100) == 0 {
                core.pins.data.next = any(rng);
            }
        }),
    )
}

/// Its images are in SPRAM, and the flash gives them as all ones.
fn world(rng: &mut Rng) -> Trace {
    let plan = Plan {
        images: true,
        ..Plan::default()
    };
    let mut config = small(configure_as(&with_images(WORLD), plan).unwrap());
    let segment = &mut config.flash_image.as_mut().unwrap().segments[0];
    let ones = vec![0xff; segment.bytes.len()];
    segment.checksum = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740).checksum(&ones);
    let drive = |engine: &mut Engine, _: &mut Rng, clk| {
        engine.clock.next = Clock { clk };
        engine.flash[0].miso.next = true;
    };
    lockstep(Engine::from_config(&config), 11_000, rng, drive)
}

fn hosted_engines(rng: &mut Rng) -> [Trace; 2] {
    // It is hit in the first step.
    let scene = scene("collision = 'pixel'", "[[sprite]]\nposition = [6, 1]");
    let config = small(configure(&hosted(&scene, Host::of(4)).unwrap()).unwrap());
    let mut clocks = 0;
    let wishbone = lockstep(
        WishboneEngine::from_config(&config),
        CLOCKS,
        rng,
        clocked!(|engine, rng| {
            clocks += 1;
            if engine.wb_ack_o.val() || engine.wb_err_o.val() || rng.usize(..40) == 0 {
                // The low words of each region.
                engine.wb_adr_i.next =
                    bits_of(((1 << rng.usize(8..18)) * rng.usize(..4)) | rng.usize(..16));
                engine.wb_cyc_i.next = true;
                engine.wb_stb_i.next = rng.usize(..8) > 0;
                engine.wb_sel_i.next = bits_of(if rng.usize(..20) == 0 { 3 } else { 15 });
                // A write may stop the engine, so it has a step to itself first.
                engine.wb_we_i.next = clocks > MODE.frame_clocks() && any(rng);
                engine.wb_dat_i.next = any(rng);
            }
        }),
    );
    let core = Core::new(&config, None);
    let mut selected_for = 0;
    let spi = lockstep(
        core,
        CLOCKS,
        rng,
        clocked!(|core, rng| {
            core.pins.raw_buttons.next = any(rng);
            core.spi.next.cs_n = rng.usize(..600) == 0;
            selected_for = usize::from(!core.spi.next.cs_n) * (selected_for + 1);
            if rng.usize(..3) == 0 {
                core.spi.next.sck = !core.spi.next.sck;
                // Some transfers begin with the two ones of a burst.
                core.spi.next.mosi = selected_for < 12 || rng.usize(..8) == 0;
            }
        }),
    );
    [wishbone, spi]
}

/// A host writes anything to each register in turn, beside a scene that has them all.
fn host_beside_rules(rng: &mut Rng) -> Trace {
    let text = r##"
        format = 2
        scale = 4
        variables.score = 1
        sound.beep.notes = "A4"
        text = [{ position = [0, 0], text = "{score}" }]
        rule = [{ when = "step", do = "score += 1" }]
        layer = [{ rows = ["# "], tiles."#".color = "#333", repeat = true, parallax = 0.5 }]
        map = { tile_size = 32, rows = ["#     #"], tiles."#".color = "#888" }
    "##;
    let host = Host {
        line_changes: 2,
        ..Host::of(2)
    };
    let scene = hosted(&Scene::parse(text, Path::new(".")).unwrap(), host).unwrap();
    let mut registers = REGISTERS.iter().filter(|it| it.name != "control").cycle();
    lockstep(
        WishboneEngine::from_config(&small(configure(&scene).unwrap())),
        4000,
        rng,
        clocked!(|engine, rng| {
            if engine.wb_ack_o.val() || engine.wb_err_o.val() || !engine.wb_stb_i.next {
                let register = registers.next().unwrap();
                (engine.wb_cyc_i.next, engine.wb_stb_i.next) = (true, true);
                engine.wb_adr_i.next = bits_of(register.word());
                (engine.wb_sel_i.next, engine.wb_we_i.next) = (any(rng), rng.usize(..4) > 0);
                // The top bits are the line of a change.
                engine.wb_dat_i.next = bits_of(rng.usize(..1 << 25));
            }
        }),
    )
}

fn small_blocks(rng: &mut Rng) -> [Trace; 9] {
    [
        lockstep(
            Aabb::<6>::new(9, 20, Space::Plane),
            500,
            rng,
            |boxes, rng, _| {
                [boxes.ax.next, boxes.ay.next, boxes.bx.next, boxes.by.next] =
                    [(); 4].map(|()| any(rng));
            },
        ),
        lockstep(
            SizedAabb::<8>::new(Space::Wrap),
            500,
            rng,
            |boxes, rng, _| {
                [boxes.ax.next, boxes.ay.next, boxes.bx.next, boxes.by.next] =
                    [(); 4].map(|()| any(rng));
                [boxes.aw.next, boxes.ah.next, boxes.bw.next, boxes.bh.next] =
                    [(); 4].map(|()| any(rng));
            },
        ),
        lockstep(
            SweptAabb::default(),
            4000,
            rng,
            clocked!(|boxes, rng| {
                boxes.start.next = any(rng);
                [boxes.ax.next, boxes.ay.next, boxes.bx.next, boxes.by.next] =
                    [(); 4].map(|()| bits_of(rng.usize(..64)));
                [boxes.aw.next, boxes.ah.next, boxes.bw.next, boxes.bh.next] =
                    [(); 4].map(|()| any(rng));
                [
                    boxes.adx.next,
                    boxes.ady.next,
                    boxes.bdx.next,
                    boxes.bdy.next,
                ] = [(); 4].map(|()| any(rng));
            }),
        ),
        lockstep(
            Mover::new(true, Some(8)),
            2000,
            rng,
            clocked!(|mover, rng| {
                [mover.start.next, mover.vertical.next, mover.map_solid.next] =
                    [(); 3].map(|()| any(rng));
                [mover.from.next, mover.across.next] = [(); 2].map(|()| any(rng));
                [mover.length.next, mover.breadth.next] = [(); 2].map(|()| any(rng));
                mover.distance.next = any(rng);
            }),
        ),
        lockstep(
            TileCollider::new(16),
            500,
            rng,
            clocked!(|tiles, rng| {
                [tiles.start.next, tiles.vertical.next, tiles.map_solid.next] =
                    [(); 3].map(|()| any(rng));
                [tiles.lead.next, tiles.across.next] = [(); 2].map(|()| any(rng));
                (tiles.backward.next, tiles.breadth.next) = (any(rng), any(rng));
            }),
        ),
        lockstep(
            TmdsEncoder::default(),
            500,
            rng,
            clocked!(|encoder, rng| {
                encoder.visible.next = rng.usize(..20) > 0;
                (encoder.data.next, encoder.control.next) = (any(rng), any(rng));
            }),
        ),
        lockstep(
            Serializer::default(),
            500,
            rng,
            clocked!(|serializer, rng| {
                (serializer.reset.next, serializer.symbol.next) = (rng.usize(..30) == 0, any(rng));
            }),
        ),
        lockstep(
            PowerOnReset::default(),
            2000,
            rng,
            clocked!(|block, rng| {
                block.locked.next = rng.usize(..1500) > 0;
            }),
        ),
        lockstep(
            Debouncer::default(),
            270_000,
            rng,
            clocked!(|block, rng| {
                block.raw_buttons.next = bits_of(5 | usize::from(rng.usize(..100_000) == 0) << 1);
            }),
        ),
    ]
}

/// A block counts only if one of its outputs was seen to change.
fn blocks_at_work(traces: impl IntoIterator<Item = Trace>) -> BTreeSet<&'static str> {
    let mut names = BTreeSet::new();
    for Trace {
        netlist,
        parts,
        rows,
    } in traces
    {
        for (column, &(signal, ..)) in parts.iter().enumerate() {
            if let Some(block) = netlist[netlist[signal].owner].block
                && netlist[signal].role == Role::Output
                && rows.iter().any(|row| row[column] != rows[0][column])
            {
                names.insert(block.name);
            }
        }
    }
    names
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn every_block_does_the_same_as_in_rust_hdl() {
    let rng = || Rng::with_seed(0x5917e);
    let runs = [
        thread::spawn(move || blocks_at_work(engines(&mut rng()))),
        thread::spawn(move || blocks_at_work([adapter(&mut rng()), world(&mut rng())])),
        thread::spawn(move || blocks_at_work(hosted_engines(&mut rng()))),
        thread::spawn(move || blocks_at_work([host_beside_rules(&mut rng())])),
        thread::spawn(move || blocks_at_work(small_blocks(&mut rng()))),
    ];
    let mut idle: BTreeSet<_> = BLOCKS.iter().map(|block| block.name).collect();
    for run in runs {
        idle = &idle - &run.join().unwrap();
    }
    assert_eq!(idle, NOT_SIMULATED.into());
}

#[test]
fn a_ram_drops_the_bits_that_it_does_not_store() {
    let ram = Ram::<Bits<8>, 1>::new(vec![0x41.into(), 0x43.into()], 0x0c.into());
    let mut clocks = 0..;
    let trace = lockstep(
        ram,
        4,
        &mut Rng::with_seed(0),
        clocked!(|ram, _rng| {
            ram.write_data.next = 0xbe.into();
            ram.write.next = clocks.next() == Some(0);
            ram.read.next = true;
        }),
    );
    let read_data = trace.ports(Role::Output)[0];
    let read: Vec<_> = trace.rows.iter().map(|row| row[read_data]).collect();
    assert_eq!(read, [0x41, 0x41, 0x4f, 0x4f]);
}
