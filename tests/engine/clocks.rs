//! Tests the proved bound on a program's clocks. Any game must have one that is within the compiler's count, and the
//! circuit must keep to it.

use std::time::{Duration, Instant};

use cartridge::{ONE, bits_of};
use compile::Budget;
use prove::Game;
use scene::Scene;
use spritegate::sim::{Backend, Frame, Pads};

use crate::random_game::RandomGame;
use crate::rig;

/// Returns the proved bound and the compiler's count. A game that keeps variables saves them at `save_address`.
fn clocks(scene: &Scene, save_address: usize, context: &str) -> [usize; 2] {
    let mut config = compile::configure(scene).unwrap();
    let program = config.program.as_mut().unwrap();
    if let Some(word) = program.save_word {
        program.data[word] = bits_of(save_address * ONE);
    }
    let counted = program.worst_clocks;
    let game = Game::new(scene.clone(), config).unwrap();
    let proved = game.most_clocks(Instant::now() + Duration::from_secs(600));
    let proved = proved.unwrap_or_else(|error| panic!("{error:#}\n{context}"));
    assert!(proved <= counted, "{proved} > {counted}\n{context}");
    [proved, counted]
}

fn hunt(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        for (scene, text) in [RandomGame::scene(seed), RandomGame::program(seed)] {
            if scene.has_program {
                let save_address = (seed as usize % 2) << 20;
                clocks(&scene, save_address, &format!("seed {seed}\n{text}"));
            }
        }
    }
}

/// Returns whether the longest of the circuit's steps takes over half the proved bound. None may take more than all of it.
fn comes_close(scene: &Scene, presses: &[Pads], context: &str) -> bool {
    let [proved, counted] = clocks(scene, 0, context);
    let frames = rig::frames(scene, Backend::Native, presses);
    let longest = frames.iter().filter_map(Frame::busy_clocks).max().unwrap();
    let bound = Budget::of(scene).unwrap().worst_step() as usize - counted + proved;
    assert!(longest <= bound, "{longest} > {bound}\n{context}");
    2 * longest > bound
}

#[test]
fn a_random_game_has_a_proved_bound() {
    hunt(0..40);
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn many_random_games_have_a_proved_bound() {
    hunt(40..600);
}

#[test]
fn no_step_of_the_circuit_takes_longer_than_its_proved_bound() {
    // With all the buttons down, every rule fires.
    let presses = [Pads(0), Pads(u16::MAX), Pads(u16::MAX)];
    let is_tight = |&seed: &u64| {
        let (scene, text) = RandomGame::sums(seed);
        comes_close(&scene, &presses, &format!("seed {seed}\n{text}"))
    };
    assert!((0..6).filter(is_tight).count() > 0);
}

/// Returns a game whose values may be anything, with a loop between `limits`.
fn game_with_a_loop(limits: &str) -> Scene {
    rig::game(&format!(
        "variables = {{ n = 0, sum = 0, row = [1, 2, 3] }}
        kind.ant = {{ limit = 3, size = [8, 8], gravity = 0.5, variables = {{ own = 1 }} }}
        sprite = [{{ kind = 'ant', position = [40, 9] }}, {{ kind = 'ant', position = [60, 9] }}]
        map = {{ tile_size = 8, tiles.x = {{ solid = true, kind = 'rock' }}, rows = ['xx'] }}
        function.few = {{ takes = ['m'], do = ['if m > 3', 'return 2', 'end', 'return 4'] }}
        rule = [
            {{ when = 'step', for = 'ant', do = ['n += ant.x', 'row[n] = n', 'ant.own -= n', 'ant.gravity = n'] }},
            {{ when = 'step', do = ['for p in ant', 'for i in {limits}', 'sum += i', 'end', 'end'] }},
        ]"
    ))
}

#[test]
fn a_loop_has_a_bound_whatever_limits_its_length() {
    let bounded = "p.flip_x; p.visible; p.on_ground; p.on_ladder; p.width; p.vx; p.gravity; held(a); solid(n, n); \
                   tile(n, n); min(count(ant), 9); level; n % 5; n % 8; p.vx % p.vy; abs(p.vy); floor(p.vx / 3); \
                   p.vx * p.flip_y; clamp(n, 0, 9); few(n); n < p.x; not n; 4 * sin(n); sign(n)";
    let loops = (bounded.split("; ")).flat_map(|it| [format!("0..{it}"), format!("n..n + ({it})")]);
    for limits in loops.chain(["0..random(5)".to_owned()]) {
        clocks(&game_with_a_loop(&limits), 0, &limits);
    }
}

#[test]
fn a_loop_whose_limits_share_a_part_has_a_bound_and_does_what_it_says() {
    let unbounded = "n; p.x; p.own; row[n]; floor(p.y / 10); n * n; sqrt(n); few(p.age); tile(n, p.x); count(ant) * n";
    for part in unbounded.split("; ") {
        for limits in [
            format!("{part}..{part} + 3"),
            format!("max({part} - 1, 0)..min({part} + 2, 999)"),
        ] {
            let scene = game_with_a_loop(&limits);
            comes_close(&scene, &[Pads(0); 3], &limits);
            let game = Game::new(scene.clone(), compile::configure(&scene).unwrap()).unwrap();
            let checked = game.check_rules(Instant::now() + Duration::from_secs(600));
            checked.unwrap_or_else(|error| panic!("{limits}: {error:#}"));
        }
    }
}

#[test]
fn a_hill_that_rules_build_takes_no_longer_than_the_bound() {
    let rows = [["u  "].as_slice(), &["   "; 59]].concat();
    let scene = rig::game(&format!(
        "variables.n = 0
        kind.hero = {{ size = [8, 8] }}
        sprite = [{{ kind = 'hero', position = [8, 400] }}]
        map = {{ tile_size = 8, tiles.u = {{ slope = [8, 8], kind = 'mound' }}, rows = {rows:?} }}
        rule = [{{ when = 'step', do = ['n += 1', 'tile(1, n + 19) = mound', 'if n < 34', 'hero.y = 400', 'end'] }}]"
    ));
    let presses = [Pads(0); 50];
    assert!(comes_close(&scene, &presses, "a tower of slopes"));
    let last = rig::model(&scene, &presses).pop().unwrap();
    assert_eq!(last.sprites[0].y, 20 * 8 - 8);
}
