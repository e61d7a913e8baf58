//! Lists the proofs of the stand-alone cores.

use super::shapes::TINY_MODE;
use super::textbook::TextbookAabb;
use crate::proof::Proof;
use cartridge::VideoMode;
use fpga::family::FAMILIES;
use hw::render::Renderer;
use hw::video::hdmi::{PacketEncoder, Transmitter};
use hw::{Aabb, SizedAabb, Space, SweptAabb, TmdsEncoder, Vga};

pub fn aabb() -> Vec<Proof> {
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
    for synthesised in [None].into_iter().chain(FAMILIES.map(Some)) {
        let (stage, of) = match synthesised.map(|family| family.spec().name) {
            Some(name) => (
                format!("aabb.{}", name.to_lowercase()),
                format!(", {name} netlist"),
            ),
            None => ("aabb".to_owned(), String::new()),
        };
        for (space_name, space) in [("wrap", Space::Wrap), ("plane", Space::Plane)] {
            let both = [
                fixed::<10>(&format!("{stage}.{space_name}"), [16, 16], space, &of),
                sized(&format!("{stage}.sized-{space_name}"), space, &of),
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

pub fn swept() -> Vec<Proof> {
    let claim =
        "hit exactly when there is a moment at which a pixel is in both: any sizes and moves";
    let proof = Proof::new("swept.wrap", claim, "swept/exact.sv", SweptAabb::default);
    let claim = "the facts about products that swept.wrap relies on";
    let multiples = Proof::new(
        "swept.multiples",
        claim,
        "swept/multiples.sv",
        SweptAabb::default,
    );
    vec![
        proof
            .covered_within(12)
            .mutated(2)
            .long()
            .of_the_engines("SweptTest"),
        multiples.covered_within(1).long(),
    ]
}

/// The numbers are the active length, front porch, sync, back porch and sync level, first horizontal and then
/// vertical. They are written out again here, so that a mistake in `VideoMode` fails the proof.
const VGA_NUMBERS: [usize; 10] = [640, 16, 96, 48, 0, 480, 10, 2, 33, 0];

fn timing(name: &str, mode: VideoMode, latency: usize, numbers: [usize; 10]) -> Proof {
    let names = [
        "H_ACTIVE", "H_FRONT", "H_SYNC", "H_BACK", "H_LEVEL", "V_ACTIVE", "V_FRONT", "V_SYNC",
        "V_BACK", "V_LEVEL",
    ];
    let claim = "counters in range; exact sync, blanking and frame start; black in blanking";
    Proof::new(name, claim, "vga/timing.sv", move || {
        Vga::new(mode, latency)
    })
    .with_all(names.into_iter().zip(numbers))
    .with_all([("LATENCY", latency), ("DEPTH", latency + 2)])
}

pub fn video_of_scene(config: &cartridge::Cartridge) -> Proof {
    timing(
        "scene.video",
        config.mode,
        Renderer::latency(&config.assets),
        VGA_NUMBERS,
    )
}

pub fn vga() -> Vec<Proof> {
    let engine = Renderer::LEAST_LATENCY;
    vec![
        timing("vga.640x480", VideoMode::VGA, engine, VGA_NUMBERS).mutated(4),
        timing(
            "vga.800x600",
            VideoMode::SVGA,
            0,
            [800, 40, 128, 88, 1, 600, 1, 4, 23, 1],
        ),
        timing(
            "vga.1280x720",
            VideoMode::HD,
            1,
            [1280, 110, 40, 220, 1, 720, 5, 5, 20, 1],
        ),
        timing("vga.tiny", TINY_MODE, 1, [8, 4, 4, 8, 0, 2, 1, 1, 1, 1]).covered_within(48),
    ]
}

pub fn tmds() -> Vec<Proof> {
    let claim = "every byte decodes to itself; running disparity stays within 8";
    let proof = Proof::new("tmds.encoder", claim, "tmds/bench.sv", TmdsEncoder::default);
    vec![proof.covered_within(6).mutated(3)]
}

pub fn hdmi() -> Vec<Proof> {
    let claim = "each bit of a packet is in its place, and its parity is right";
    let packets = Proof::new("hdmi.packets", claim, "hdmi/packets.sv", PacketEncoder::new);
    let claim = "a television finds legal periods, and recovers the pixels, syncs and packets";
    let periods = Proof::new("hdmi.periods", claim, "hdmi/periods.sv", Transmitter::new);
    vec![packets, periods.long()]
}
