//! Lists the proofs of the detector, which finds the pairs that collide.

use super::{of_engine, shapes};
use crate::proof::Proof;
use cartridge::{Cartridge, GROUP_BITS, LARGEST_SIZE, Packed, SAMPLER_SETUP, timing};
use hw::step::detect::{Detector, changing_attrs};
use scene::MAX_SPRITES;

/// Returns what the benches on both sides of `contracts/detected.svh` need to know.
pub fn contract_parameters(config: &Cartridge) -> [(&'static str, usize); 4] {
    let (pool, shared) = (&config.pool, config.pool.shared_attrs());
    [
        ("ABSENCES", pool.may_be(|attrs| attrs.absent).into()),
        ("PLACINGS", pool.editable.placings.into()),
        ("SHARED_WIDTH", shared.width.index()),
        ("SHARED_HEIGHT", shared.height.index()),
    ]
}

fn detector(name: &str, size: &str, config: Cartridge) -> Proof {
    let (pool, contacts) = (&config.pool, &config.contacts);
    let largest = contacts.grid.map_or(LARGEST_SIZE, |grid| grid.cell_size);
    let response_clocks = match config.has_host {
        true => timing::response(contacts, pool, None, largest),
        false => timing::response(
            contacts,
            pool,
            config.assets.walls().map(|it| it.tile_size),
            pool.largest_side(),
        ),
    };
    let parameters = [
        ("HOST", usize::from(config.has_host)),
        ("GROUPS", contacts.responses.groups()),
        ("COLLIDES", contacts.responses.uses(|it| it.collides).into()),
        ("CELL_SIZE", largest),
        ("LARGEST", largest.min(pool.largest_side())),
        ("LONGEST_MOVE", pool.longest_move()),
        ("IMAGE_BITS", pool.image_mask().index()),
        (
            "ROLLBACK",
            contacts.responses.uses(|each| each.rollback).into(),
        ),
        ("PIXEL_EXACT", usize::from(contacts.pixel_exact)),
        (
            "LARGEST_SPAN",
            contacts.turned.map_or(0, |it| it.largest_span),
        ),
        ("SAMPLER_SETUP", SAMPLER_SETUP),
        ("CROSSINGS", usize::from(contacts.has_crossings)),
        ("GRID_SIDE", contacts.grid.map_or(0, |grid| grid.side)),
        ("RESPONSE_CLOCKS", response_clocks),
        ("PER_SEARCH", timing::search(contacts.grid.is_some())),
        ("PER_PAIR", timing::narrow_phase(contacts) + response_clocks),
        (
            "ALLOWANCE",
            contacts.work_limit.map_or(0, |limit| limit.allowance),
        ),
    ];
    let claim = match contacts.pixel_exact {
        _ if contacts.has_crossings => {
            format!("each pair that overlaps or crosses once, and no other: {size}")
        }
        true => format!("each pair that shares an opaque pixel once, and no other: {size}"),
        false => format!("each overlapping pair once, no other, within the budget: {size}"),
    };
    let build =
        |it: &Cartridge| Detector::new(&it.pool, it.bounds, &it.contacts, &it.assets.images);
    of_engine(name, &claim, "pairs/bench.sv", config.clone(), build)
        .with_all(parameters)
        .with_all(contract_parameters(&config))
        .with_table(
            "is_turned_group",
            (0..1 << GROUP_BITS)
                .map(|group| (contacts.turned.is_some_and(|it| it.groups.get_bit(group))).into()),
        )
        .with_table(
            "changing_bits",
            [changing_attrs(pool, contacts).pack() as usize],
        )
}

pub fn of_scene(config: &Cartridge) -> Proof {
    detector("scene.pairs", "this scene's", config.clone()).of_the_engines("Detector")
}

pub fn pairs() -> Vec<Proof> {
    let grid =
        |sprites, cell_size, side| shapes::with_grid(shapes::hosted(sprites), cell_size, side);
    vec![
        detector(
            "pairs.all-3",
            "3 sprites (reduced size)",
            shapes::budgeted(shapes::with_rollback(shapes::hosted(3))),
        )
        .covered_within(36)
        .mutated(4),
        detector(
            "pairs.all-256",
            "256 sprites",
            shapes::budgeted(shapes::hosted(256)),
        ),
        detector(
            "pairs.crossings",
            "256 sprites",
            shapes::with_crossings(shapes::with_rollback(shapes::hosted(256))),
        )
        .long(),
        detector(
            "pairs.crossings-grid",
            "4 sprites in a grid (reduced size)",
            shapes::with_crossings(grid(4, 64, 4)),
        )
        .long(),
        detector(
            "pairs.pixels",
            "256 sprites, any images",
            shapes::by_pixels(shapes::with_rollback(shapes::hosted(256))),
        )
        .long(),
        detector(
            "pairs.grid-4",
            "4 sprites in a grid (reduced size)",
            shapes::budgeted(grid(4, 64, 4)),
        )
        .mutated(4),
        detector(
            "pairs.grid-1024",
            "1,024 sprites in a grid",
            shapes::budgeted(grid(1024, 16, 32)),
        )
        .long(),
        detector(
            "pairs.grid-4096",
            "4,096 sprites in a grid",
            shapes::budgeted(grid(4096, 8, 64)),
        )
        .long(),
        detector(
            "pairs.grid-8192",
            "8,192 sprites in a grid",
            shapes::budgeted(grid(MAX_SPRITES, 4, 128)),
        )
        .long(),
    ]
}
