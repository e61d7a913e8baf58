//! Tests what `docs/rules.md` promises, on the circuit.

use spritegate::sim::State;

use crate::rig::{play, values};

/// A ball moves right at 2 pixels per step, and overlaps a post in steps 6 to 12.
const BALL_AND_POST: &str = "
    response = 'ignore'
    variables = { a = 0, b = 0, c = 0, d = 0 }
    kind.ball = { size = [8, 8], velocity = [2, 0] }
    kind.post = { size = [8, 8] }
    sprite = [{ kind = 'ball', position = [100, 100] }, { kind = 'post', position = [118, 100] }]
";

fn living(state: &State, kind: &str) -> usize {
    let is_one = |&index: &usize| !state.sprites[index].absent && state.kind(index) == Some(kind);
    (0..state.sprites.len()).filter(is_one).count()
}

/// Returns the steps in which a variable changes.
fn changes(states: &[State], name: &str) -> Vec<usize> {
    let values = values(states, name);
    (1..values.len())
        .filter(|&step| values[step] != values[step - 1])
        .collect()
}

#[test]
fn a_contact_hits_once_touches_throughout_and_has_a_side() {
    let rules = "rule = [
        { when = 'ball hits post', do = 'a += 1' },
        { when = 'post touches ball', do = 'b += 1' },
        { when = 'ball hits post from left', do = 'c += 1' },
        { when = 'ball hits post from above', do = 'd += 1' },
    ]";
    let states = play(&format!("{BALL_AND_POST}{rules}"), "16 none");
    assert_eq!(changes(&states, "a"), [6]);
    assert_eq!(changes(&states, "b"), [6, 7, 8, 9, 10, 11, 12]);
    assert_eq!(changes(&states, "c"), [6]);
    assert!(changes(&states, "d").is_empty());
    assert_eq!(states[15].sprites[0].vx, 32, "the response is the scene's");
}

#[test]
fn times_and_buttons() {
    let toml = "
        variables = { a = 0, b = 0, c = 0, d = 0, e = 0, f = 0 }
        buttons = { start = 'left+right' }
        rule = [
            { when = 'start', do = 'a += 1' },
            { when = 'every 4', do = 'b += 1' },
            { when = 'press a2', do = 'c += 1' },
            { when = 'hold a2', do = 'd += 1' },
            { when = 'release a2', do = 'e += 1' },
            { when = 'hold start', do = 'f += 1' },
        ]";
    let states = play(toml, "2 a, 3 a2, 1 left, 1 left right, 1 start, 2 none");
    let expected: [&[usize]; 6] = [&[1], &[4, 8], &[3], &[3, 4, 5], &[6], &[7, 8]];
    assert_eq!(
        ["a", "b", "c", "d", "e", "f"].map(|name| changes(&states, name)),
        expected
    );
}

#[test]
fn arithmetic_rounds_towards_zero_and_never_wraps() {
    let cases = [
        ("-0.0625 * one / 2", 0.0),
        ("(one + 6) / 2", 3.5),
        ("one * 0.0625 * 0.5", 0.0),
        ("one * 100000 * 100000", 8_388_607.937_5),
        ("-8000000 * one - 8000000", -8_388_608.0),
        ("1 + one * 2 - -3", 6.0),
        ("not one == 2 and (0 or 5)", 1.0),
        ("abs(-one) + min(one, -4) + max(one, 9)", 6.0),
        ("solid(9, 7.5) + solid(16, 0) * 2", 1.0),
    ];
    let mut toml = "map = { rows = ' #', tiles = { '#' = { solid = true } } }
        kind.dot = {}
        sprite = [{ kind = 'dot', position = [50, 50] }]
        [[rule]]
        when = 'start'
        do = ['dot.vx = 1000', 'dot.x = 5000', 'dot.y = -3']\n"
        .to_owned();
    let mut variables = "[variables]\none = 1\n".to_owned();
    for (number, (text, _)) in cases.iter().enumerate() {
        toml += &format!("[[rule]]\nwhen = 'start'\ndo = 'v{number} = {text}'\n");
        variables += &format!("v{number} = 0\n");
    }
    let state = &play(&(toml + &variables), "2 none")[1];
    for (number, (text, value)) in cases.into_iter().enumerate() {
        assert_eq!(state.variable(&format!("v{number}")), Some(value), "{text}");
    }
    let dot = state.sprites[0];
    assert_eq!((dot.vx, dot.x, dot.y), (512, 624, 0));
}

#[test]
fn random_numbers_are_whole_and_cover_their_range() {
    let toml = "variables.roll = 0\nrule = [{ when = 'step', do = 'roll = random(6)' }]";
    let mut rolls = values(&play(toml, "48 none"), "roll");
    rolls.sort_by(f64::total_cmp);
    rolls.dedup();
    assert_eq!(rolls, [0., 1., 2., 3., 4., 5.]);
}

#[test]
fn one_bullet_kills_one_target() {
    let toml = "
        response = 'none'
        kind.bullet = { velocity = [4, 0] }
        kind.target = {}
        sprite = [
            { kind = 'target', position = [120, 92] },
            { kind = 'target', position = [120, 108] },
            { kind = 'bullet', position = [100, 100] },
        ]
        rule = [{ when = 'bullet hits target', do = ['remove bullet', 'remove target'] }]";
    let states = play(toml, "5 none");
    let absent = |frame: usize| {
        states[frame]
            .sprites
            .iter()
            .map(|it| it.absent)
            .collect::<Vec<_>>()
    };
    assert_eq!(absent(1), [false; 3]);
    assert_eq!([absent(2), absent(4)], [[true, false, true]; 2]);
    assert!(states[3].hits.is_empty());
}

#[test]
fn a_spawned_sprite_shows_at_once_moves_next_and_keeps_to_its_limit() {
    let toml = "
        response = 'ignore'
        variables.made = 0
        kind.shot = { velocity = [3, 0], limit = 2, variables = { fuel = 3 } }
        rule = [
            { when = 'step', for = 'shot', do = 'shot.fuel -= 1' },
            { when = 'step', for = 'shot', if = 'shot.fuel == 0 and shot.age == 3', do = 'remove shot' },
            { when = 'hold a', do = ['spawn shot at 10, 20 + made', 'new.vy = 1', 'made += 1'] },
        ]";
    let states = play(toml, "6 a");
    let first = |frame: usize| (states[frame].sprites[0].x, states[frame].sprites[0].y);
    assert_eq!(
        [1, 2, 3, 4].map(first),
        [(10, 20), (13, 21), (16, 22), (10, 22)]
    );
    assert_eq!(values(&states, "made"), [0., 1., 2., 2., 3., 4.]);
    assert_eq!(
        [0, 1, 5].map(|frame| living(&states[frame], "shot")),
        [0, 1, 2]
    );
}

#[test]
fn a_spawned_paddle_is_of_its_kind() {
    let toml = "
        kind.pipe = { immovable = true, velocity = [-4, 0] }
        rule = [{ when = 'start', do = 'spawn pipe at 6, 0' }, { when = 'pipe hits left', do = 'remove pipe' }]";
    let states = play(toml, "4 none");
    assert_eq!(
        [0, 1, 2, 3].map(|frame| living(&states[frame], "pipe")),
        [0, 1, 1, 0]
    );
}

#[test]
fn a_rule_does_not_go_on_to_its_own_offspring() {
    let toml = "
        response = 'ignore'
        kind.rock = { limit = 20 }
        sprite = [{ kind = 'rock', position = [0, 0] }]
        rule = [
            { when = 'press a', for = 'rock', do = 'spawn rock at rock.x + 20, 0' },
            { when = 'hold a', for = 'rock', do = 'spawn rock at rock.x, rock.y + 20' },
        ]";
    let states = play(toml, "4 a");
    assert_eq!(
        [0, 1, 2, 3].map(|frame| living(&states[frame], "rock")),
        [1, 4, 8, 16]
    );
}

#[test]
fn a_sprite_becomes_another_kind_and_respawns_as_it_was_placed() {
    let rules = "rule = [
        { when = 'press a', for = 'ball', do = 'ball becomes post' },
        { when = 'press b', for = 'post', do = 'respawn post' },
    ]";
    let states = play(&format!("{BALL_AND_POST}{rules}"), "1 none, 2 a, 2 b");
    let ball = |frame: usize| (states[frame].kind(0).unwrap(), states[frame].sprites[0].x);
    assert_eq!(
        [1, 2, 3, 4].map(ball),
        [("ball", 102), ("post", 104), ("post", 106), ("ball", 100)]
    );
}

#[test]
fn tiles_are_hit_changed_and_counted() {
    let toml = "
        variables = { coins = 0, bumps = 0 }
        kind.ball = { size = [8, 8], velocity = [4, 0] }
        sprite = [{ kind = 'ball', position = [0, 0] }]
        rule = [
            { when = 'ball hits coin', do = 'remove coin' },
            { when = 'ball hits brick', do = 'brick becomes coin' },
            { when = 'ball hits wall or left', do = 'bumps += 1' },
            { when = 'step', do = 'coins = count(coin)' },
        ]
        [map]
        rows = '  o#'
        tiles.o = { kind = 'coin', color = '#ff0' }
        tiles.'#' = { kind = 'brick', color = '#f00', solid = true }";
    let states = play(toml, "20 none");
    assert_eq!(changes(&states, "coins"), [1, 3, 5, 15]);
    assert_eq!(changes(&states, "bumps"), [5, 10]);
    assert_eq!(
        states[19].sprites[0].x, 36,
        "it has gone through the brick's place"
    );
}

#[test]
fn pausing_stops_motion_and_contacts_but_not_the_other_rules() {
    let rules = "rule = [
        { when = 'press a', do = 'paused = not paused' },
        { when = 'ball touches post', do = 'a += 1' },
        { when = 'step', do = 'b += 1' },
    ]";
    let states = play(
        &format!("{BALL_AND_POST}{rules}"),
        "6 none, 1 a, 3 none, 3 a",
    );
    assert_eq!(changes(&states, "a"), [6, 7, 12]);
    assert_eq!(states[11].sprites, states[7].sprites);
    assert_eq!(states[12].variable("b"), Some(12.));
}

#[test]
fn a_restart_is_as_power_on_and_goto_keeps_the_variables() {
    let rules = "rule = [
        { when = 'start', do = 'a += 1' },
        { when = 'every 3', do = 'b += 7' },
        { when = 'ball hits post', do = ['remove post', 'spawn ball at ball.age, 9'] },
        { when = 'press a', do = 'restart' },
        { when = 'press b', do = 'goto 1' },
    ]";
    let states = play(
        &format!("{BALL_AND_POST}{rules}"),
        "9 none, 1 a, 9 none, 1 b, 2 none",
    );
    let gist = |state: &State| {
        (
            state.sprites.clone(),
            state.variable("a"),
            state.variable("b"),
        )
    };
    // The `start` rules run at once after a restart, and only in step 1 after power-on.
    assert_eq!(
        gist(&states[10]),
        (states[0].sprites.clone(), Some(1.), Some(0.))
    );
    for frame in 1..10 {
        assert_eq!(
            gist(&states[frame]),
            gist(&states[frame + 10]),
            "frame {frame}"
        );
    }
    assert_eq!(living(&states[19], "ball"), 2);
    assert_eq!(states[20].sprites, states[0].sprites);
    assert_eq!(values(&states, "a")[19..], [1., 2., 2.]);
}

#[test]
fn roles_mean_the_same_beside_rules() {
    let game = "
        goal = { position = [150, 100], size = [8, 8] }
        counter = [{ shows = 'deaths', position = [8, 8] }]
        sprite = [
            { position = [100, 100], player = { speed = 4 } },
            { position = [100, 120], role = 'hazard', color = '#f00' },
            { position = [124, 100], role = 'pickup', color = '#ff0' },
        ]\n";
    let rule = "variables.seen = 0\nrule = [{ when = 'step', do = 'seen = pickups' }]";
    let presses = "3 down, 3 up, 1 none, 1 down, 14 right";
    let [by_roles, ruled] = ["", rule].map(|more| play(&format!("{game}{more}"), presses));
    let gist = |state: &State| (state.game, state.sprites[0].x, state.sprites[2].absent);
    assert!(by_roles.iter().map(gist).eq(ruled.iter().map(gist)));
    let end = ruled.last().unwrap();
    assert!(end.game.is_some_and(|game| game.won && game.deaths == 1));
    assert_eq!(end.variable("seen"), Some(1.));
}
