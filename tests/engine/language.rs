//! Checks the rule language against values that were worked out without it. Each scene runs on the circuit, beside
//! the model.

use std::collections::BTreeSet;

use spritegate::sim::State;

use crate::rig::{game, idle, model, play, values};

/// Runs `statements` once, with `more` of a scene, and returns the state that they leave.
fn after(statements: &str, more: &str) -> State {
    let scene = format!("rule = [{{ when = 'start', do = {statements:?} }}]\n{more}");
    play(&scene, "2 none").remove(1)
}

#[test]
fn arithmetic_is_as_the_manual_says() {
    let cases = [
        ("7 / 2", 3.5),
        ("-1 / 3", -0.3125),
        ("1 / -3", -0.3125),
        ("-0.0625 * 0.9375", 0.0),
        ("2000 * 4000", 8e6),
        ("-3000 * 3000", -8_388_608.0),
        ("8000000 / 0.5", 8_388_607.937_5),
        ("-1 % 4", 3.0),
        ("1 % -4", -3.0),
        ("7.5 % 2", 1.5),
        ("8 % -4", 0.0),
        ("5 / 0", 0.0),
        ("5 % 0", 0.0),
    ];
    // The operands come from an array, so that the compiler cannot work the results out.
    let words: Vec<Vec<_>> = cases.iter().map(|it| it.0.split(' ').collect()).collect();
    let column = |index: usize| {
        words
            .iter()
            .map(|it| it[index])
            .collect::<Vec<_>>()
            .join(", ")
    };
    let statement = |n: usize| format!("a[{n}] = a[{n}] {} b[{n}]\n", words[n][1]);
    let statements: String = (0..cases.len()).map(statement).collect();
    let state = after(
        &statements,
        &format!("variables = {{ a = [{}], b = [{}] }}", column(0), column(2)),
    );
    assert_eq!(state.array("a").unwrap(), cases.map(|it| it.1));
}

#[test]
fn roots_and_angles_are_as_close_as_promised() {
    let scene = game(
        "variables = { turn = -400, dx = 0, dy = 0, s = 0, c = 0, a = 0, d = 0, big = 0, root = 0 }
        [[rule]]
        when = 'step'
        do = ['turn += 1.25', 's = sin(turn)', 'c = cos(turn)', 'let far = 1 + random(turn % 50 * 300)',
              'dx = far * c', 'dy = far * s', 'a = angle(dx, dy)', 'd = distance(dx, dy)',
              'big = random(far * far / 30) / 7', 'root = sqrt(big)']",
    );
    for state in &model(&scene, &idle(700))[1..] {
        let [turn, dx, dy, s, c, a, d, big, root] =
            ["turn", "dx", "dy", "s", "c", "a", "d", "big", "root"]
                .map(|it| state.variable(it).unwrap());
        let (sine, cosine) = turn.to_radians().sin_cos();
        assert!(
            (s - sine).abs().max((c - cosine).abs()) <= 1.0 / 128.0,
            "{turn}: {s}, {c}"
        );
        let error = (a - dy.atan2(dx).to_degrees()).rem_euclid(360.0);
        assert!(
            (0.0..360.0).contains(&a) && error.min(360.0 - error) <= 1.0,
            "{dx}, {dy}: {a}"
        );
        assert!((d - dx.hypot(dy)).abs() <= 1.0, "{dx}, {dy}: {d}");
        assert!((root - big.sqrt()).abs() <= 1.0 / 256.0, "{big}: {root}");
    }
}

#[test]
fn loops_branches_and_functions_find_the_primes() {
    let state = after(
        "let found = 0
        for n in 0..40
          if found == 8
            break
          else if is_prime(n)   # a comment
            primes[found] = n
            found += 1
          else
            others += 1
          end
        end
        primes[-1] = 99
        primes[9] = 99
        outside = primes[9] + primes[-1]",
        "variables = { primes = { length = 9 }, others = 0, outside = 5 }
        [function.is_prime]
        takes = ['n']
        do = ['for d in 2..min(n, 7)', 'if n % d == 0', 'return false', 'end', 'end', 'return n > 1']",
    );
    assert_eq!(
        state.array("primes").unwrap(),
        [2., 3., 5., 7., 11., 13., 17., 19., 0.]
    );
    assert_eq!(
        ["others", "outside"].map(|it| state.variable(it)),
        [Some(12.), Some(0.)]
    );
}

#[test]
fn loops_over_sprites_nest() {
    let state = after(
        "for one in bat\nfor two in bat\none.rank += two.x < one.x\nend\nend",
        "kind.bat.variables.rank = 0
        sprite = [{ kind = 'bat', position = [90, 0] }, { kind = 'bat', position = [9, 0] }, { kind = 'bat', position = [50, 0] }]",
    );
    assert_eq!(
        [0, 1, 2].map(|it| state.sprite_variable(it, "rank").unwrap()),
        [2., 0., 1.]
    );
}

#[test]
fn a_tile_that_is_copied_is_counted_and_is_a_wall() {
    let states = play(
        "variables = { held = 'empty', kinds = ['brick'], bricks = 0 }
        sprite = [{ position = [16, 0], size = [8, 8], velocity = [4, 0], on_wall = 'stop' }]
        map = { tile_size = 8, rows = ['=       '], tiles.'=' = { color = '#a50', kind = 'brick', solid = true } }
        rule = [{ when = 'start', do = ['held = tile(0, 0)', 'tile(6, 0) = held', 'tile(-1, 0) = brick', 'bricks = count(brick) * (held == kinds[0])'] }]",
        "12 none",
    );
    assert_eq!(
        (states[11].sprites[0].x, states[11].variable("bricks")),
        (40, Some(2.))
    );
}

#[test]
fn drag_stops_a_sprite_from_either_side() {
    let states = play(
        "kind.ship = {}
        sprite = [{ kind = 'ship', position = [300, 0], velocity = [2, 0] }, { kind = 'ship', position = [300, 99], velocity = [-2, 0] }]
        rule = [{ when = 'step', for = 'ship', do = 'ship.vx *= 0.9375' }]",
        "30 none",
    );
    let [right, left] = [0, 1].map(|it| states[29].sprites[it]);
    assert_eq!((right.vx, left.vx), (0, 0));
    assert!(right.x > 310 && (right.x - 300).abs_diff(300 - left.x) <= 1);
}

#[test]
fn a_speed_of_three_tenths_is_taken() {
    let states = play(
        "sprite = [{ position = [100, 100], velocity = [0.3, 0] }]",
        "41 none",
    );
    assert_eq!(
        (states[40].sprites[0].x, states[40].sprites[0].velocity),
        (112, [77, 0])
    );
}

#[test]
fn each_new_game_draws_other_numbers() {
    let states = play(
        "variables.drawn = 0\nrule = [{ when = 'start', do = 'drawn = random(1000)' }, { when = 'every 5', do = 'restart' }]",
        "30 none",
    );
    let drawn: BTreeSet<_> = values(&states[1..], "drawn")
        .iter()
        .map(|&it| it as u32)
        .collect();
    assert_eq!(drawn.len(), 6);
}

#[test]
fn a_spawn_with_no_slot_skips_only_what_names_it() {
    let state = play(
        "response = 'ignore'
        variables = { score = 0, puffs = 0 }
        kind = { bat = {}, puff = {} }
        swarm = [{ kind = 'bat', count = 12, speed = 0 }]
        rule = [{ when = 'start', for = 'bat', do = ['spawn puff at bat.x, bat.y', 'puffs += puff.width / 16', 'remove bat', 'score += 1'] }]",
        "2 none",
    )
    .remove(1);
    assert_eq!(
        ["score", "puffs"].map(|it| state.variable(it)),
        [Some(12.), Some(8.)]
    );
    assert!(state.overflow);
}

#[test]
fn no_frame_shows_a_level_before_its_start_rules() {
    let states = play(
        "kind.hero.limit = 1
        level = [{ sprite = [{ kind = 'hero', position = [0, 0] }] }, { sprite = [{ kind = 'hero', position = [9, 9] }] }]
        rule = [{ when = 'press a', do = 'goto level + 1' }, { when = 'start', if = 'level == 2', do = 'hero.x = 200' }]",
        "2 none, 1 a, 2 none, 1 a, 2 none",
    );
    let seen: BTreeSet<_> = states
        .iter()
        .map(|it| (it.level(), it.sprites[0].x))
        .collect();
    assert_eq!(seen, [(1, 0), (2, 200)].into());
}

#[test]
fn a_constant_can_be_a_period_a_length_or_a_first_value() {
    let states = play(
        "constants = { THREE = 3, HALF = 0.5 }
        variables = { row = { length = 'THREE', value = 'HALF' } }
        rule = [{ when = 'every THREE', do = 'row[2] += 1' }]",
        "7 none",
    );
    assert_eq!(states[6].array("row").unwrap(), [0.5, 0.5, 2.5]);
}

#[test]
fn a_scene_with_no_rules_still_reports_its_variables() {
    let scene = "variables.row = [4, 5]\nkind.bat.variables.health = 2\nsprite = [{ kind = 'bat', position = [0, 0] }]";
    let state = play(scene, "1 none").remove(0);
    assert_eq!(
        (state.array("row"), state.sprite_variable(0, "health")),
        (Some(vec![4., 5.]), Some(2.))
    );
}
