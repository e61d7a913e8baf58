//! Lists the proofs of the world, and of the stages that move sprites and detect and resolve their contacts.

use super::{of_engine, shapes};
use crate::proof::Proof;
use cartridge::{Access, BankAllocation, Cartridge, INDEX_BITS, LARGEST_SIZE, Placing, timing};
use hw::step::collider::MapCollider;
use hw::step::motion::Motion;
use hw::step::placer::Placer;
use hw::step::respond::{ContactSolver, ObstacleQuery, PositionSolver};
use hw::world::World;
use scene::{FEW_SPRITES, MAX_SPRITES};

/// The motion proofs are about these blocks. With no map and no animations, the stage's other blocks drive
/// nothing that is read.
const MOVING: [&str; 6] = [
    "Motion",
    "MotionFsm",
    "Integrator",
    "MoveWriteback",
    "MapCollider",
    "TileSweep",
];

pub fn world() -> Vec<Proof> {
    let world = |name: &str, size: &str, mut config: Cartridge| {
        let claim = format!("a read shows what was last written, whoever else is edited: {size}");
        // With `reverse`, and with the flags that rules can read, the world stores every bit of a motion
        // state.
        config.contacts.responses.0[0][0].reverse = true;
        (config.pool.editable.stops, config.pool.editable.spawns) = (true, true);
        (
            config.pool.editable.ejections,
            config.pool.editable.attrs.hidden,
        ) = (true, true);
        let config = shapes::with_crossings(config);
        let unused_bits = config.pool.precision.unused_bits();
        let is_loaded = config.pool.position_allocation.is_some();
        of_engine(name, &claim, "world/bench.sv", config, |config| {
            World::new(&config.pool, config.bounds, &config.contacts)
        })
        .with("IS_LOADED", is_loaded.into())
        .with("UNUSED_BITS", unused_bits)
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

fn collider(name: &str, claim: &str, config: Cartridge) -> Proof {
    let build = |config: &Cartridge| MapCollider::new(config.bounds, config.assets.walls());
    of_engine(name, claim, "mover/bench.sv", config, build).covered_within(12)
}

pub fn mover() -> Vec<Proof> {
    let inside = "a box inside solid edges stays inside, and stops only flush against one";
    let bounce = "a step moves each of 1,024 sprites once; a bounce turns it away";
    let motion = |name: &str, claim: &str, config| {
        of_engine(
            name,
            claim,
            "mover/bounce.sv",
            shapes::fast(config),
            |config| {
                Motion::new(&config.pool, config.bounds, None)
                    .reporting_stops(true)
                    .keeping_starts(true)
            },
        )
        .only_of(&MOVING)
    };
    let one = "the same for 1 sprite (reduced size)";
    let many = "the same for 8,192 sprites, at 15-bit coordinates";
    vec![
        collider("mover.edges", inside, shapes::hosted(1))
            .only_of(&MOVING)
            .mutated(2),
        motion("mover.bounce", bounce, shapes::hosted(FEW_SPRITES)).mutated(4),
        motion("mover.bounce-one", one, shapes::hosted(1)).covered_within(18),
        motion(
            "mover.widest",
            many,
            shapes::widest(shapes::hosted(1 << INDEX_BITS)),
        )
        .long(),
    ]
}

pub fn tile() -> Vec<Proof> {
    let any_map = |size: usize, solid_edges: bool| {
        let edges = if solid_edges {
            "solid edges"
        } else {
            "wrapping"
        };
        let claim = format!("any map, {edges}: a box stays clear, and only a real wall stops it");
        let shape = [1024, 512].map(|side: usize| (side / size).next_power_of_two());
        let mut config = shapes::with_map(shapes::hosted(1), size, shape);
        config.bounds.edges = config.bounds.edges.filter(|_| solid_edges);
        collider(&format!("tile.{size}"), &claim, config)
    };
    vec![
        any_map(8, true).long(),
        any_map(16, false).long(),
        any_map(18, false).long(),
        any_map(32, true).mutated(4),
        any_map(45, false).long(),
    ]
}

pub fn placer() -> Vec<Proof> {
    const SPRITES: usize = 20;
    const TILE_SIZE: usize = 16;
    let config = shapes::with_placer(shapes::with_map(
        shapes::hosted(SPRITES),
        TILE_SIZE,
        [64, 32],
    ));
    let placing = Placing {
        slots: 0..SPRITES,
        obstacles: vec![2.into()],
        walls: 2.into(),
        ..config.placing.clone().unwrap_or_default()
    };
    let cells = (LARGEST_SIZE / TILE_SIZE + 1).pow(2);
    let parameters = [
        ("ALLOWANCE", placing.allowance),
        ("PROBE", timing::probe(cells, SPRITES)),
        ("PLACE", timing::PLACE),
        ("PLACE_AGAIN", timing::PLACE_AGAIN),
    ];
    let claim = "the placer keeps to its allowance, whatever it is asked";
    let proof = of_engine(
        "placer.in-time",
        claim,
        "placer/in_time.sv",
        config,
        move |config| Placer::new(&placing, &config.pool, config.bounds),
    );
    vec![
        proof
            .with_all(parameters)
            .only_of(&["Placer", "PlacerFsm", "BoxProbe", "NextCell"]),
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
