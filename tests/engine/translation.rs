//! Tests the check of a compiled program against its rules. It must accept what the compiler makes, and refuse a
//! program that does anything else.

use std::time::{Duration, Instant};

use cartridge::{Cartridge, Op, Port, Source};
use prove::Game;
use scene::Scene;
use spritegate::sim::Simulation;

use crate::random_game::{RandomGame, random_pads};
use crate::rig;

fn check(scene: &Scene, config: Cartridge) -> Result<(), String> {
    let deadline = Instant::now() + Duration::from_secs(1200);
    let game = Game::new(scene.clone(), config);
    (game.and_then(|it| it.check_rules(deadline))).map_err(|error| format!("{error:#}"))
}

fn random_game(seed: u64) -> (Scene, String) {
    let draws = [
        RandomGame::scene,
        RandomGame::program,
        RandomGame::with_effects,
        RandomGame::sums,
    ];
    draws[seed as usize % draws.len()](seed)
}

fn accepts(seeds: impl Iterator<Item = u64>) {
    for seed in seeds {
        let (scene, text) = random_game(seed);
        assert_eq!(
            check(&scene, compile::configure(&scene).unwrap()),
            Ok(()),
            "seed {seed}\n{text}"
        );
    }
}

fn built_in(name: &str) -> Scene {
    Scene::load(format!("scenes/{name}.toml")).unwrap()
}

#[test]
fn random_games_mean_what_they_say() {
    accepts(0..5);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn many_random_games_mean_what_they_say() {
    accepts(5..200);
}

/// Returns `config` with one instruction of a rule or a function changed, and says which.
fn miscompiled(scene: &Scene, config: &Cartridge, rng: &mut fastrand::Rng) -> (Cartridge, String) {
    let (map, mut config) = (compile::source_map(scene).unwrap(), config.clone());
    let spans = map
        .rules
        .into_iter()
        .map(|it| it.span)
        .chain(map.functions.into_values());
    let addresses: Vec<_> = spans
        .chain([map.timed_rules, map.pair_rules, map.map_rules])
        .flatten()
        .collect();
    let (here, program) = (
        *rng.choice(&addresses).unwrap(),
        config.program.as_mut().unwrap(),
    );
    let old = program.instructions[here];
    let is_alike = |it: &&cartridge::Instruction| {
        **it != old && (it.op == old.op || (it.source, it.port) == (old.source, old.port))
    };
    let others: Vec<_> = program.instructions.iter().filter(is_alike).collect();
    let other = rng.choice(others).copied().unwrap_or(old);
    let keeps_operand =
        old.source == Some(Source::Data) || matches!(old.op, Op::JumpIfZero | Op::JumpUnlessZero);
    program.instructions[here] = match other.op != old.op && keeps_operand {
        true => cartridge::Instruction {
            op: other.op,
            ..old
        },
        false => other,
    };
    let change = format!("{old:?} at {here} became {:?}", program.instructions[here]);
    (config, change)
}

/// Plants faults in a program. Any that the check accepts must play as the model does. Returns how many it refused.
fn refused_faults(scene: &Scene, seed: u64, faults: usize) -> usize {
    let (config, mut rng, pads) = (
        compile::configure(scene).unwrap(),
        fastrand::Rng::with_seed(seed),
        random_pads(seed, 40),
    );
    let mut refused = 0;
    for _ in 0..faults {
        let (faulty, change) = miscompiled(scene, &config, &mut rng);
        if check(scene, faulty.clone()).is_err() {
            refused += 1;
            continue;
        }
        let mut circuit = Simulation::of_cartridge(scene, &faulty).unwrap();
        for (step, (&held, expected)) in pads.iter().zip(rig::model(scene, &pads)).enumerate() {
            assert!(
                circuit.next_frame_with(held).unwrap().state == expected,
                "seed {seed}, step {step}: {change}"
            );
        }
    }
    refused
}

#[test]
fn a_program_with_a_fault_is_refused() {
    assert!(refused_faults(&built_in("maze"), 1, 12) >= 10);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn no_fault_that_is_accepted_changes_a_game() {
    let games = ["pong", "blocks", "invaders", "quest", "frogger"].map(built_in);
    for (seed, scene) in (0..).zip(
        games
            .into_iter()
            .chain((0..24).step_by(2).map(|it| random_game(it).0)),
    ) {
        assert!(refused_faults(&scene, seed, 40) > 20, "seed {seed}");
    }
}

#[test]
fn a_refusal_names_the_rule_and_the_value() {
    let scene = rig::game(
        "variables = { lives = 3 }\nsprite = [{ position = [0, 0] }]\n\
         [[rule]]\nname = 'ouch'\nwhen = 'press a'\ndo = 'lives -= 1'",
    );
    let mut config = compile::configure(&scene).unwrap();
    let mut instructions = config
        .program
        .iter_mut()
        .flat_map(|it| &mut it.instructions);
    instructions.find(|it| it.op == Op::Subtract).unwrap().op = Op::Add;
    let error = check(&scene, config).unwrap_err();
    assert!(
        error.contains("`ouch`") && error.contains("the wrong `lives`"),
        "{error}"
    );
}

#[test]
fn a_program_that_fires_on_the_wrong_contact_with_the_map_is_refused() {
    let scene = rig::game(
        "variables = { hurt = 0 }\nkind.ball = { size = [8, 8] }\n\
         sprite = [{ kind = 'ball', position = [0, 0], velocity = [1, 1] }]\n\
         [map]\ntile_size = 16\nrows = [' ', '#']\n\
         tiles = { '#' = { color = '#888', solid = true, kind = 'spike' } }\n\
         [[rule]]\nwhen = 'ball hits spike'\ndo = 'hurt += 1'",
    );
    let (config, span) = (
        compile::configure(&scene).unwrap(),
        compile::source_map(&scene).unwrap().map_rules,
    );
    for (right, wrong) in [
        (Port::ByTile, Port::SameStop),
        (Port::Line, Port::Span),
        (Port::Stop, Port::Velocity),
        (Port::Far, Port::Near),
        (Port::NextCell, Port::FirstCell),
    ] {
        let mut faulty = config.clone();
        let code = &mut faulty.program.as_mut().unwrap().instructions[span.clone()];
        code.iter_mut()
            .find(|it| it.port == Some(right))
            .unwrap()
            .port = Some(wrong);
        let error = check(&scene, faulty).unwrap_err();
        assert!(
            error.contains("walls, edges and tiles"),
            "{right:?}: {error}"
        );
    }
}
