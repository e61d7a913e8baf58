//! Lists the proofs of the world, which holds the sprites.

use super::{of_engine, shapes};
use crate::proof::Proof;
use cartridge::{Access, BankAllocation, Cartridge, INDEX_BITS};
use hw::world::{MotionRam, World};

/// Returns what the benches on both sides of `contracts/world.svh` need to know.
pub fn contract_parameter(config: &Cartridge) -> (&'static str, usize) {
    (
        "WORLD_SLOTS",
        config.pool.slots().count().next_power_of_two(),
    )
}

pub fn of_world(name: &str, size: &str, config: Cartridge) -> Proof {
    let claim = format!("a read shows what was last written, whoever else is edited: {size}");
    let (pool, contacts) = (&config.pool, &config.contacts);
    let is_loaded = pool.position_allocation.is_some();
    let has_starts = is_loaded || pool.editable.starts || contacts.responses.uses(|it| it.responds);
    let parameters = [
        contract_parameter(&config),
        ("SLOTS", pool.slots().count()),
        ("UNUSED_BITS", pool.precision.unused_bits()),
        ("HOST", config.has_host.into()),
        ("FAST", pool.is_fast.into()),
        ("IS_LOADED", is_loaded.into()),
        ("STARTS", has_starts.into()),
        (
            "STARTS_APART",
            MotionRam::keeps_starts_apart(pool, contacts).into(),
        ),
    ];
    let build = |it: &Cartridge| World::new(&it.pool, it.bounds, &it.contacts);
    of_engine(name, &claim, "world/bench.sv", config, build).with_all(parameters)
}

pub fn world() -> Vec<Proof> {
    let world = |name: &str, size: &str, mut config: Cartridge| {
        // With `reverse`, and with the flags that rules can read, the world stores every bit of a motion
        // state.
        config.contacts.responses.0[0][0].reverse = true;
        (config.pool.editable.stops, config.pool.editable.spawns) = (true, true);
        (
            config.pool.editable.ejections,
            config.pool.editable.attrs.hidden,
        ) = (true, true);
        of_world(name, size, shapes::with_crossings(config))
    };
    let mut loaded = shapes::hosted(2048);
    loaded.pool.position_allocation = Some(BankAllocation {
        first_bank: 0,
        banks: 1,
        access: Access::Narrow,
        block_ram_words: None,
    });
    let mut widest = shapes::with_all_colors(shapes::widest(shapes::hosted(1 << INDEX_BITS)));
    widest.pool.precision = cartridge::Precision::Full;
    vec![
        world("world.3", "3 sprites (reduced size)", shapes::hosted(3))
            .covered_within(6)
            .mutated(2),
        world("world.widest", "8,192 sprites, 15-bit coordinates", widest),
        world("world.spram", "2,048 sprites, positions in SPRAM", loaded),
    ]
}
