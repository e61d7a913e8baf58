//! Lists the proofs of the contact solver, which applies the response to each pair.

use super::{drawn, motion, of_engine, pairs, shapes};
use crate::proof::Proof;
use cartridge::{Cartridge, Packed, ResponseFlags, timing};
use hw::step::respond::{ContactSolver, ObstacleQuery, PositionSolver};
use scene::MAX_SPRITES;

/// Returns the proof that the solver gives each of `responses`.
fn solver(name: &str, claim: &str, config: Cartridge, responses: &[ResponseFlags]) -> Proof {
    let (pool, contacts) = (&config.pool, &config.contacts);
    let (pushes, tile_size) = (
        contacts.responses.uses(|it| it.push_out),
        config.assets.walls().map(|it| it.tile_size),
    );
    let may_part = pushes
        || contacts.has_crossings
        || contacts.turned.is_some()
        || contacts.responses.uses(|it| it.rollback);
    let clocks = timing::response(contacts, pool, tile_size, pool.largest_side());
    let parameters = [
        ("PIXEL_EXACT", contacts.pixel_exact.into()),
        ("CROSSINGS", contacts.has_crossings.into()),
        ("PUSHES", pushes.into()),
        ("MAY_PART", may_part.into()),
        ("OBSTACLE_QUERIES", contacts.obstacle_queries.into()),
        ("LONGEST_MOVE", pool.longest_move()),
        ("WORST_CLOCKS", clocks),
    ];
    let build =
        |it: &Cartridge| ContactSolver::new(&it.pool, it.bounds, motion::walls(it), &it.contacts);
    let responses = responses.iter().map(|it| (it.pack() as usize, 1));
    of_engine(name, claim, "response/bench.sv", config.clone(), build)
        .with_all(parameters)
        .with_all(sizes(&config))
        .with_all(pairs::contract_parameters(&config))
        .with_entries("is_a_response", responses)
}

fn sizes(config: &Cartridge) -> [(&'static str, usize); 3] {
    let deepest = [timing::DEEPEST_SWEEP, timing::DEEPEST_FAST_SWEEP];
    [
        ("LARGEST", config.pool.largest_side()),
        ("GROUPS", config.contacts.responses.groups()),
        ("DEEPEST_SWEEP", deepest[usize::from(config.pool.is_fast)]),
    ]
}

fn obstacles(name: &str, config: Cartridge) -> Proof {
    let claim = "an obstacle query misses no immovable sprite in the path, and ends in time";
    let (sizes, bench) = (sizes(&config), "response/obstacle_query.sv");
    let build = |it: &Cartridge| ObstacleQuery::new(&it.pool, it.bounds, &it.contacts);
    of_engine(name, claim, bench, config, build).with_all(sizes)
}

fn push(name: &str, config: Cartridge) -> Proof {
    let claim = "a push parts a pair by exactly its depth, in the right shares, or moves neither";
    let queries = config.contacts.obstacle_queries;
    let build =
        move |it: &Cartridge| PositionSolver::new(&it.pool, it.bounds, motion::walls(it), queries);
    of_engine(name, claim, "response/push.sv", config, build)
        .with("OBSTACLE_QUERIES", queries.into())
        .only_of(&["PositionSolver", "PushFsm", "PushSplit"])
}

pub fn of_scene(config: &Cartridge) -> Vec<Proof> {
    let (contacts, mut proofs) = (&config.contacts, Vec::new());
    if config.pool.count() < 2 || !drawn::draws(&config.pool) {
        return proofs;
    }
    if contacts.responses.uses(|it| it.responds) {
        let claim = "each pair gets its response, on the side that it came from";
        let responses = contacts.responses.0.concat();
        let proof = solver("scene.responses", claim, config.clone(), &responses);
        let others = &["ObstacleQuery", "PositionSolver"];
        proofs.push(proof.of_the_engines("ContactSolver").not_of(others));
    }
    if contacts.obstacle_queries {
        proofs.push(obstacles("scene.obstacles", config.clone()).of_the_engines("ObstacleQuery"));
    }
    if contacts.responses.uses(|it| it.push_out) {
        proofs.push(push("scene.push", config.clone()).of_the_engines("PositionSolver"));
    }
    proofs
}

/// Returns no response, and then `reverse`, `elastic`, `rollback` and `push-out`.
fn every_response(one_way: bool) -> [ResponseFlags; 5] {
    let with = |[reverse, elastic, rollback, push_out]: [bool; 4]| ResponseFlags {
        collides: true,
        responds: reverse || elastic || rollback || push_out,
        reverse,
        elastic,
        push_out,
        rollback,
        one_way,
    };
    [0, 1, 2, 3, 4].map(|kind| with([1, 2, 3, 4].map(|it| it == kind)))
}

pub fn responses() -> Vec<Proof> {
    let config = shapes::with_rollback(shapes::hosted(MAX_SPRITES));
    let general = |name, claim, config, responses: &[_]| {
        solver(name, claim, config, responses).with("EVERY_RESPONSE", 1)
    };
    let but_push_out = &every_response(false)[..4];
    let velocities =
        "elastic conserves the components; a pair goes back to the side that it came from";
    let pixels = "the same for pixel hits, whose boxes may have overlapped before";
    let mut by_pixels = shapes::by_pixels(config.clone());
    by_pixels.contacts.obstacle_queries = false;
    let crossings = "the same with push-out, ledges, any walls and pairs that have crossed";
    let everything = shapes::with_crossings(shapes::with_push_out(config.clone()));
    let all = [every_response(false), every_response(true)].concat();
    vec![
        Proof {
            bench: "response/lone_wall.sv",
            ..general(
                "response.velocities",
                velocities,
                config.clone(),
                but_push_out,
            )
        }
        .long(),
        general("response.pixels", pixels, by_pixels, but_push_out)
            .covered_within(34)
            .mutated(4)
            .long(),
        general("response.crossings", crossings, everything, &all).long(),
        obstacles("response.obstacles", config)
            .covered_within(14)
            .mutated(2),
        push("response.push", shapes::hosted(2)).mutated(2),
    ]
}
