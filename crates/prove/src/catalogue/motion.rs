//! Lists the proofs of the stages that move sprites: the motion stage, its collider and the placer.

use super::{of_engine, shapes};
use crate::proof::Proof;
use cartridge::{Cartridge, INDEX_BITS, LARGEST_SIZE, Packed, Placing, Walls, timing};
use hw::step::collider::MapCollider;
use hw::step::motion::Motion;
use hw::step::placer::Placer;
use scene::FEW_SPRITES;

/// The proofs of bouncing are about these blocks. With no map and no animations, the stage's other blocks drive
/// nothing that is read.
const MOVING: [&str; 6] = [
    "Motion",
    "MotionFsm",
    "Integrator",
    "MoveWriteback",
    "MapCollider",
    "TileSweep",
];

/// Returns the walls as a step's stages get them.
pub fn walls(config: &Cartridge) -> Option<Walls<'_>> {
    config.assets.walls().map(|walls| Walls {
        small: walls.small.filter(|_| !config.shares_walls()),
        ..walls
    })
}

/// Returns what the benches on both sides of `contracts/distance.svh` need to know.
pub fn contract_parameter(config: &Cartridge) -> (&'static str, usize) {
    // A host may have a whole box swept into position, and any move may probe one pixel ahead.
    match config.has_host {
        true => ("LONGEST", 127),
        false => ("LONGEST", config.pool.longest_move() + 1),
    }
}

pub fn of_scene(config: &Cartridge) -> Vec<Proof> {
    let claim = "a box stays inside the edges and clear of the walls, and only a real one stops it";
    let mut proofs = vec![
        behaviour("scene.motion", config.clone()).of_the_engines("Motion"),
        collider("scene.collider", claim, config.clone()).of_the_engines("MapCollider"),
    ];
    let placer = config
        .placing
        .clone()
        .map(|it| way_out("scene.placer", config.clone(), it));
    proofs.extend(placer.map(|it| it.of_the_engines("Placer")));
    proofs
}

fn behaviour(name: &str, config: Cartridge) -> Proof {
    let claim =
        "each sprite moves once, as its buttons and its gravity say, and bounces, slides or stops";
    let (pool, editable) = (&config.pool, config.pool.editable);
    let keeps_starts = config.contacts.responses.uses(|it| it.responds) || editable.starts;
    let parameters = [
        contract_parameter(&config),
        ("UNUSED_BITS", pool.precision.unused_bits()),
        ("ANIMATIONS", pool.animations.len()),
        ("KEEPS_STARTS", keeps_starts.into()),
        ("NOTES_STOPS", (editable.stops || editable.spawns).into()),
    ];
    let groups: Vec<_> = pool
        .behaviour
        .iter()
        .flat_map(|it| it.params)
        .map(|it| it.pack() as usize)
        .collect();
    let build = move |it: &Cartridge| {
        (Motion::new(&it.pool, it.bounds, walls(it)).reporting_stops(it.has_host))
            .keeping_starts(keeps_starts)
    };
    of_engine(name, claim, "mover/behaviour.sv", config, build)
        .with_all(parameters)
        .with_table("motion_of", groups)
        .only_of(&[
            "Motion",
            "MotionFsm",
            "Integrator",
            "MoveWriteback",
            "MotionTable",
            "Animator",
        ])
}

fn collider(name: &str, claim: &str, config: Cartridge) -> Proof {
    let (own, longest) = (
        walls(&config).and_then(|it| it.small),
        contract_parameter(&config),
    );
    let parameters = [
        longest,
        ("HOST", config.has_host.into()),
        ("WALL_SIZE", walls(&config).map_or(0, |it| it.tile_size)),
        ("OWN_WALLS", own.is_some().into()),
        (
            "LEDGES",
            own.is_some_and(|it| it.may_have(|cell| cell.ledge)).into(),
        ),
    ];
    let build =
        move |it: &Cartridge| MapCollider::new(it.bounds, walls(it)).going_at_most(longest.1);
    of_engine(name, claim, "mover/bench.sv", config, build).with_all(parameters)
}

fn way_out(name: &str, config: Cartridge, placing: Placing) -> Proof {
    let claim = "a clear sprite is left alone, and any other backs out or takes the nearest way";
    let parameters = [
        ("WALL_SIZE", placing.tile_size.unwrap_or(0)),
        ("FIRST_OBSTACLE", placing.slots.start),
        ("OBSTACLES", placing.slots.len()),
    ];
    let obstacles = Vec::from_iter(placing.obstacles.iter().map(|it| it.to_u64() as usize));
    let solid = [placing.walls, placing.ledges].map(|it| it.to_u64() as usize);
    let build = move |it: &Cartridge| Placer::new(&placing, &it.pool, it.bounds);
    of_engine(name, claim, "placer/way_out.sv", config, build)
        .with_all(parameters)
        .with_table("obstacles_of", obstacles)
        .with_table("solid_groups", solid)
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
            .covered_within(12)
            .only_of(&MOVING)
            .mutated(2),
        motion("mover.bounce", bounce, shapes::hosted(FEW_SPRITES)).mutated(4),
        behaviour("mover.behaviour", shapes::with_behaviour(shapes::hosted(3)))
            .mutated(4)
            .long(),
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
        collider(&format!("tile.{size}"), &claim, config).covered_within(12)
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
    let way_out = way_out("placer.way-out", config.clone(), placing.clone())
        .mutated(4)
        .long();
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
        way_out,
    ]
}
