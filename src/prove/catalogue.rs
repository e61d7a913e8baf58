//! Every proof: which circuit, at which size, against which bench.

use rust_hdl::prelude::Block;

use super::proof::{Family, Proof};
use super::shapes::{self, TINY_MODE};
use super::textbook::TextbookAabb;
use crate::hw::config::{Arena, EngineConfig, LARGEST_SIZE};
use crate::hw::host::WishboneTarget;
use crate::hw::parts::INDEX_BITS;
use crate::hw::render::{LineLimits, ProbeBank, Renderer};
use crate::hw::step::detect::{Detector, Examiner, PairScanner};
use crate::hw::step::motion::Motion;
use crate::hw::step::respond::{Lookout, Responder};
use crate::hw::step::terrain::Terrain;
use crate::hw::system::System;
use crate::hw::world::World;
use crate::hw::{Aabb, SizedAabb, Space, TmdsEncoder, Vga, VideoMode};
use crate::scene::{FEW_SPRITES, MAX_SPRITES};

pub fn all() -> Vec<Proof> {
    let blocks = [
        aabb(),
        vga(),
        world(),
        mover(),
        tile(),
        pairs(),
        response(),
        render(),
        tmds(),
        wishbone(),
    ];
    blocks.into_iter().flatten().collect()
}

fn aabb() -> Vec<Proof> {
    const BENCH: &str = "aabb/exact.sv";
    fn fixed<const BITS: usize>(
        name: &str,
        [width, height]: [u32; 2],
        space: Space,
        of: &str,
    ) -> Proof {
        let claim =
            format!("hit exactly when a pixel is in both: {width}x{height}, {BITS} bits{of}");
        Proof::new(name, &claim, BENCH, move || {
            Aabb::<BITS>::new(width, height, space)
        })
        .with("BITS", BITS)
        .with("WIDTH", width as usize)
        .with("HEIGHT", height as usize)
        .with("WRAPS", usize::from(space == Space::Wrap))
    }
    fn sized(name: &str, space: Space, of: &str) -> Proof {
        let claim = format!("hit exactly when a pixel is in both: any sizes, 10 bits{of}");
        Proof::new(name, &claim, BENCH, move || SizedAabb::<10>::new(space))
            .with("BITS", 10)
            .with("WRAPS", usize::from(space == Space::Wrap))
    }

    let mut proofs = Vec::new();
    for (stage, synthesised, of) in [
        ("aabb", None, ""),
        ("aabb.ice40", Some(Family::Ice40), ", iCE40 netlist"),
        ("aabb.ecp5", Some(Family::Ecp5), ", ECP5 netlist"),
    ] {
        for (space_name, space) in [("wrap", Space::Wrap), ("plane", Space::Plane)] {
            let both = [
                fixed::<10>(&format!("{stage}.{space_name}"), [16, 16], space, of),
                sized(&format!("{stage}.sized-{space_name}"), space, of),
            ];
            proofs.extend(both.map(|proof| Proof {
                synthesised,
                fault_share: usize::from(synthesised.is_none()),
                ..proof
            }));
        }
    }
    proofs.push(fixed::<12>("aabb.uneven", [37, 1], Space::Plane, ""));
    proofs.push(fixed::<5>("aabb.oversized", [20, 3], Space::Wrap, ""));

    let claim = "the textbook detector, with x + 16 in 10 bits, is wrong";
    let textbook = Proof::new("aabb.textbook", claim, BENCH, TextbookAabb::default);
    proofs.push(Proof {
        known_bad: true,
        parameters: vec![("BITS", 10), ("WIDTH", 16), ("HEIGHT", 16), ("WRAPS", 0)],
        ..textbook
    });
    proofs
}

fn vga() -> Vec<Proof> {
    // Active, front porch, sync, back porch and sync level, across and then down. They are written
    // out again, so that a slip in `VideoMode` fails the proof.
    let timing = |size: &str, mode, latency, numbers: [usize; 10]| {
        let names = [
            "H_ACTIVE", "H_FRONT", "H_SYNC", "H_BACK", "H_LEVEL", "V_ACTIVE", "V_FRONT", "V_SYNC",
            "V_BACK", "V_LEVEL",
        ];
        let claim = "counters in range; exact sync, blanking and frame start; black in blanking";
        let build = move || Vga::new(mode, latency);
        let proof = Proof::new(&format!("vga.{size}"), claim, "vga/timing.sv", build);
        let parameters = names.into_iter().zip(numbers).collect();
        Proof {
            parameters,
            ..proof
        }
        .with("LATENCY", latency)
    };
    let engine = Renderer::LATENCY;
    vec![
        timing(
            "640x480",
            VideoMode::VGA,
            engine,
            [640, 16, 96, 48, 0, 480, 10, 2, 33, 0],
        )
        .mutated(4),
        timing(
            "800x600",
            VideoMode::SVGA,
            0,
            [800, 40, 128, 88, 1, 600, 1, 4, 23, 1],
        ),
        timing(
            "1280x720",
            VideoMode::HD,
            1,
            [1280, 110, 40, 220, 1, 720, 5, 5, 20, 1],
        ),
        timing("tiny", TINY_MODE, 1, [8, 4, 4, 8, 0, 2, 1, 1, 1, 1]).covered_within(48),
    ]
}

/// A proof of a block of `config`. Its bench is told how large the arena is.
fn of_engine<B: Block + 'static>(
    name: &str,
    claim: &str,
    bench: &'static str,
    config: EngineConfig,
    build: impl Fn(&EngineConfig) -> B + Sync + 'static,
) -> Proof {
    let Arena { size, edges } = config.arena;
    let [right, bottom] = edges.unwrap_or_default();
    let mut parameters = vec![
        ("SPRITES", config.cast.count()),
        ("IMAGE_WORDS", config.assets.images.words.len()),
        ("INKS", 1 << config.assets.ink_bits),
        ("ARENA", size),
        ("SOLID_EDGES", usize::from(edges.is_some())),
        ("RIGHT_EDGE", right),
        ("BOTTOM_EDGE", bottom),
    ];
    parameters.extend(map_parameters(&config));
    Proof {
        parameters,
        ..Proof::new(name, claim, bench, move || build(&config))
    }
}

fn world() -> Vec<Proof> {
    let world = |name: &str, size: &str, mut config: EngineConfig| {
        let claim = format!("a read shows what was last written, whoever else is edited: {size}");
        // With `reverse`, and what rules ask about, every bit of a flight is stored.
        config.contacts.reactions.0[0][0].reverse = true;
        (config.cast.editable.stops, config.cast.editable.births) = (true, true);
        of_engine(name, &claim, "world/bench.sv", config, |config| {
            World::new(&config.cast, config.arena, &config.contacts)
        })
    };
    let widest = shapes::with_all_colors(shapes::widest(shapes::hosted(1 << INDEX_BITS)));
    vec![
        world("world.3", "3 sprites (reduced size)", shapes::hosted(3))
            .covered_within(6)
            .mutated(2),
        world("world.widest", "4,096 sprites, 15-bit coordinates", widest),
    ]
}

fn terrain(name: &str, claim: &str, config: EngineConfig) -> Proof {
    let build = |config: &EngineConfig| Terrain::new(config.arena, config.assets.walls());
    of_engine(name, claim, "mover/bench.sv", config, build).covered_within(12)
}

fn map_parameters(config: &EngineConfig) -> Vec<(&'static str, usize)> {
    let maps = config.assets.map.iter().flat_map(|map| {
        [
            ("TILE_SIZE", map.tile_size),
            ("MAP_COLUMNS", map.columns),
            ("MAP_ROWS", map.rows()),
        ]
    });
    maps.collect()
}

fn mover() -> Vec<Proof> {
    let inside = "a box inside solid edges stays inside, and stops only flush against one";
    let bounce = "a step moves each of 1,024 sprites once; a bounce turns it away";
    let motion = |name: &str, claim: &str, config| {
        of_engine(name, claim, "mover/bounce.sv", config, |config| {
            Motion::new(&config.cast, config.arena, None)
                .telling_of_tiles(true)
                .keeping_starts(true)
        })
    };
    let one = "the same for 1 sprite (reduced size)";
    let many = "the same for 4,096 sprites, at 15-bit coordinates";
    vec![
        terrain("mover.edges", inside, shapes::hosted(1)).mutated(2),
        motion("mover.bounce", bounce, shapes::hosted(FEW_SPRITES)).mutated(4),
        motion("mover.bounce-one", one, shapes::hosted(1)).covered_within(18),
        motion(
            "mover.widest",
            many,
            shapes::widest(shapes::hosted(1 << INDEX_BITS)),
        ),
    ]
}

fn tile() -> Vec<Proof> {
    let any_map = |size: usize, solid_edges: bool| {
        let edges = if solid_edges {
            "solid edges"
        } else {
            "wrapping"
        };
        let claim = format!("any map, {edges}: a box stays clear, and only a real wall stops it");
        let mut config = shapes::with_map(shapes::hosted(1), size, [1024 / size, 512 / size]);
        config.arena.edges = config.arena.edges.filter(|_| solid_edges);
        terrain(&format!("tile.{size}"), &claim, config)
    };
    vec![
        any_map(8, true),
        any_map(16, false),
        any_map(32, true).mutated(4),
    ]
}

fn pairs() -> Vec<Proof> {
    let detector = |name: &str, size: &str, config: EngineConfig| {
        let contacts = &config.contacts;
        let largest = contacts.grid.map_or(LARGEST_SIZE, |grid| grid.cell_size);
        let response_clocks = Responder::worst_clocks(contacts, None, largest);
        let rolls_back = contacts.reactions.uses(|each| each.rollback);
        let parameters = [
            ("GROUPS", contacts.reactions.groups()),
            ("LARGEST", largest),
            ("ROLLBACK", usize::from(rolls_back)),
            ("GRID_SIDE", contacts.grid.map_or(0, |grid| grid.side)),
            ("RESPONSE_CLOCKS", response_clocks),
            (
                "PER_SEARCH",
                PairScanner::search_clocks(contacts.grid.is_some()),
            ),
            (
                "PER_PAIR",
                Examiner::worst_clocks(contacts) + response_clocks,
            ),
            (
                "ALLOWANCE",
                contacts.work_limit.map_or(0, |limit| limit.allowance),
            ),
        ];
        let claim = format!("each overlapping pair once, no other, within the budget: {size}");
        let mut proof = of_engine(name, &claim, "pairs/bench.sv", config, |config| {
            let images = &config.assets.images;
            Detector::new(&config.cast, config.arena, &config.contacts, images)
        });
        proof.parameters.extend(parameters);
        proof
    };
    let grid =
        |sprites, cell_size, side| shapes::with_grid(shapes::hosted(sprites), cell_size, side);
    vec![
        detector(
            "pairs.all-3",
            "3 sprites (reduced size)",
            shapes::metered(shapes::with_rollback(shapes::hosted(3))),
        )
        .covered_within(36)
        .mutated(4),
        detector(
            "pairs.all-256",
            "256 sprites",
            shapes::metered(shapes::hosted(256)),
        ),
        detector(
            "pairs.grid-4",
            "4 sprites in a grid (reduced size)",
            shapes::metered(grid(4, 64, 4)),
        )
        .mutated(4),
        detector(
            "pairs.grid-1024",
            "1,024 sprites in a grid",
            shapes::metered(grid(1024, 16, 32)),
        ),
        detector(
            "pairs.grid-4096",
            "4,096 sprites in a grid",
            shapes::metered(grid(MAX_SPRITES, 8, 64)),
        ),
    ]
}

fn response() -> Vec<Proof> {
    let responder = |name: &str, claim: &str, pixel_exact: bool| {
        let mut config = shapes::with_rollback(shapes::hosted(MAX_SPRITES));
        (config.contacts.pixel_exact, config.contacts.looks_out) = (pixel_exact, !pixel_exact);
        let clocks = Responder::worst_clocks(&config.contacts, None, LARGEST_SIZE);
        let job_clocks = clocks + usize::from(!pixel_exact) * Lookout::clocks(1);
        let proof = of_engine(name, claim, "response/bench.sv", config, |config| {
            Responder::new(&config.cast, config.arena, None, &config.contacts)
        });
        proof
            .with("PIXEL_EXACT", usize::from(pixel_exact))
            .with("LOOKS_OUT", usize::from(!pixel_exact))
            .with("WORST_CLOCKS", clocks)
            .with("JOB_CLOCKS", job_clocks)
            .covered_within(job_clocks + 1)
    };
    let velocities =
        "elastic conserves the components; a pair goes back to the side that it came from";
    let pixels = "the same for pixel hits, whose boxes may have overlapped before";
    let misses_none = "a look misses no immovable sprite in the way, and ends in time";
    let config = shapes::with_rollback(shapes::hosted(MAX_SPRITES));
    let lookout = of_engine(
        "response.lookout",
        misses_none,
        "response/lookout.sv",
        config,
        |config| Lookout::new(&config.cast, config.arena, &config.contacts.reactions),
    );
    vec![
        responder("response.velocities", velocities, false),
        responder("response.pixels", pixels, true).mutated(4),
        lookout.covered_within(14),
    ]
}

fn render() -> Vec<Proof> {
    let renderer = |name: &str, size: &str, config: EngineConfig| {
        let (mode, sprites) = (config.mode, config.cast.count());
        let limits = LineLimits::of(mode, config.assets.hurries);
        let probes = ProbeBank::probes(sprites, limits);
        let parameters = [
            ("PROBES", probes),
            ("TWO_PROBES", usize::from(probes == 2)),
            ("EIGHT_PROBES", usize::from(probes == 8)),
            ("HURRIES", usize::from(limits.hurries)),
            ("PAINT_CLOCKS", limits.clocks),
            ("WIDTH", mode.horizontal.active),
            ("H_TOTAL", mode.horizontal.total()),
            ("HEIGHT", mode.vertical.active),
            ("V_TOTAL", mode.vertical.total()),
        ];
        let claim =
            format!("any pixel shows its top opaque sprite, or overflow is flagged: {size}");
        let mut proof = of_engine(name, &claim, "render/bench.sv", config, |config| {
            Renderer::new(config.mode, &config.cast, &config.assets)
        });
        proof.parameters.extend(parameters);
        proof
    };
    let tiny = || EngineConfig {
        mode: TINY_MODE,
        ..shapes::with_map(shapes::hosted(3), 8, [2, 2])
    };
    let everything = || {
        let sprites = shapes::with_grid(shapes::hosted(256), 64, 16);
        let mut config = shapes::with_push_out(shapes::with_map(sprites, 16, [64, 32]));
        config.contacts.pixel_exact = true;
        System::new(&config)
    };
    let claim = "whole engine: black in blanking; no RAM word is read while it is written";
    vec![
        renderer(
            "render.tiny",
            "3 sprites, 8x2 screen (reduced size)",
            tiny(),
        )
        .mutated(6),
        renderer(
            "render.256",
            "256 sprites, tiles",
            shapes::with_map(shapes::hosted(256), 16, [64, 32]),
        ),
        renderer("render.1024", "1,024 sprites", shapes::hosted(1024)),
        renderer("render.4096", "4,096 sprites", shapes::hosted(MAX_SPRITES)),
        renderer(
            "render.unhurried",
            "a brush that ends each row first (reduced size)",
            shapes::unhurried(tiny()),
        ),
        renderer(
            "render.colors",
            "255 colours (reduced size)",
            shapes::with_all_colors(tiny()),
        ),
        Proof::new("render.engine", claim, "render/engine.sv", everything),
    ]
}

fn tmds() -> Vec<Proof> {
    let claim = "every byte decodes to itself; running disparity stays within 8";
    let proof = Proof::new("tmds.encoder", claim, "tmds/bench.sv", TmdsEncoder::default);
    vec![proof.covered_within(6).mutated(3)]
}

fn wishbone() -> Vec<Proof> {
    let claim = "every request gets exactly one answer, and makes exactly one access";
    let proof = Proof::new(
        "wishbone.target",
        claim,
        "wishbone/one_answer.sv",
        WishboneTarget::default,
    );
    vec![proof.covered_within(5).mutated(2)]
}
