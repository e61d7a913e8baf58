//! Lists the proofs of the world, and of the stage that resolves contacts.

use super::{of_engine, shapes};
use crate::proof::Proof;
use cartridge::{Access, BankAllocation, Cartridge, INDEX_BITS, LARGEST_SIZE, timing};
use hw::step::respond::{ContactSolver, ObstacleQuery, PositionSolver};
use hw::world::{MotionRam, World};
use scene::MAX_SPRITES;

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

pub fn response() -> Vec<Proof> {
    let solver = |name: &str, claim: &str, pixel_exact: bool| {
        let mut config = shapes::with_rollback(shapes::hosted(MAX_SPRITES));
        (
            config.contacts.pixel_exact,
            config.contacts.obstacle_queries,
        ) = (pixel_exact, !pixel_exact);
        let clocks = timing::response(&config.contacts, &config.pool, None, LARGEST_SIZE);
        let job_clocks = clocks + usize::from(!pixel_exact) * timing::obstacle_query(1);
        let proof = of_engine(name, claim, "response/bench.sv", config, |config| {
            ContactSolver::new(&config.pool, config.bounds, None, &config.contacts)
        });
        proof
            .with("PIXEL_EXACT", usize::from(pixel_exact))
            .with("OBSTACLE_QUERIES", usize::from(!pixel_exact))
            .with("WORST_CLOCKS", clocks)
            .with("JOB_CLOCKS", job_clocks)
            .covered_within(job_clocks + 1)
    };
    let velocities =
        "elastic conserves the components; a pair goes back to the side that it came from";
    let pixels = "the same for pixel hits, whose boxes may have overlapped before";
    let misses_none = "an obstacle query misses no immovable sprite in the path, and ends in time";
    let config = shapes::with_rollback(shapes::hosted(MAX_SPRITES));
    let obstacle_query = of_engine(
        "response.obstacles",
        misses_none,
        "response/obstacle_query.sv",
        config,
        |config| ObstacleQuery::new(&config.pool, config.bounds, &config.contacts),
    );
    let shares = "a push parts a pair by exactly its depth, in the right shares, or moves neither";
    let push = of_engine(
        "response.push",
        shares,
        "response/push.sv",
        shapes::hosted(2),
        |config| PositionSolver::new(&config.pool, config.bounds, None, true),
    );
    vec![
        solver("response.velocities", velocities, false).long(),
        solver("response.pixels", pixels, true).mutated(4).long(),
        obstacle_query.covered_within(14).mutated(2),
        push.only_of(&["PositionSolver", "PushFsm", "PushSplit"])
            .mutated(2),
    ]
}
