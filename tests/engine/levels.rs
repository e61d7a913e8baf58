//! Tests levels on the circuit, both in block RAM and loaded from flash.

use compile::{Plan, Target};
use spritegate::sim::State;

use crate::rig::{each_planned_frame, game, pads, values};

const TWO_LEVELS: &str = "
    scale = 4
    response = 'ignore'
    camera.follow = 'hero'
    variables = { coins = 0, starts = 0, left_over = 0 }
    kind = { hero = { size = [8, 8], velocity = [4, 0] }, bat = { color = '#f00' } }
    rule = [
        { when = 'start', do = 'starts += level' },
        { when = 'hero hits coin', do = ['remove coin', 'coins += 1'] },
        { when = 'step', do = 'left_over = count(coin)' },
        { when = 'press a', do = 'goto 1' },
        { when = 'press b', do = 'goto 2' },
        { when = 'press start', do = 'restart' },
    ]
    [map.tiles]
    h.sprite = 'hero'
    b.sprite = 'bat'
    o = { color = '#ff0', kind = 'coin' }
    '#' = { color = '#888', solid = true }

    [[level]]
    map.rows = ['hoo#']

    [[level]]
    background = '#004'
    map.rows = ['b', '', '                          ho', '  b   ooo                     ']
";

fn in_every_place(recording: &str, check: impl Fn(&[State], &[u16])) {
    let all = Plan::all()
        .into_iter()
        .max_by_key(|plan| plan.regions())
        .unwrap();
    assert_eq!(all.regions(), 4);
    let in_block_ram = Plan {
        compact: true,
        layers: true,
        collision_map: true,
        target: Target {
            assets_at: 0x30_0000,
            has_spram: false,
        },
        ..Plan::default()
    };
    for plan in [Plan::default(), all, in_block_ram] {
        let (scene, presses) = (game(TWO_LEVELS), pads(recording));
        let frames = each_planned_frame(&scene, plan, &presses);
        let (states, corners): (Vec<_>, Vec<_>) = frames
            .map(|frame| (frame.state, frame.pixels[640 * 480 - 1]))
            .unzip();
        check(&states, &corners);
    }
}

fn hero(state: &State) -> [i32; 2] {
    let slot = (0..).find(|&slot| state.kind(slot) == Some("hero") && !state.sprites[slot].absent);
    let hero = state.sprites[slot.unwrap()];
    [hero.x.into(), hero.vx.signum().into()]
}

#[test]
fn a_level_has_its_own_map_sprites_and_edges_and_variables_are_kept() {
    in_every_place("5 none, 1 b, 8 none", |states, corners| {
        let levels: Vec<_> = states.iter().map(State::level).collect();
        assert_eq!(levels, [[1; 6].as_slice(), &[2; 8]].concat());
        assert_eq!([corners[5], corners[6]], [0x000, 0x004]);
        let living = |state: &State| state.sprites.iter().filter(|it| !it.absent).count();
        assert_eq!([living(&states[5]), living(&states[6])], [1, 3]);
        assert_eq!(states[0].sprites.len(), 3, "the heroes share a slot");

        // The first level's wall turns the hero. The second level then repositions it, and that level's edge
        // turns it.
        assert_eq!(
            [5, 6, 13].map(|frame| hero(&states[frame])),
            [[16, -1], [208, 1], [232, -1]]
        );
        assert_eq!(states[6].camera(), [80, 0]);
        let last = ["coins", "starts", "left_over"].map(|name| values(states, name)[13]);
        assert_eq!(last, [3., 3., 3.]);
        assert!(
            serde_json::to_string(&states[6])
                .unwrap()
                .contains(r#""level":2"#)
        );
    });
}

#[test]
fn a_level_begins_afresh_each_time() {
    in_every_place("4 none, 1 a, 4 none, 1 b, 1 start, 2 none", |states, _| {
        assert_eq!(values(states, "coins")[9], 4.);
        for frame in [5, 11] {
            assert_eq!(
                (states[frame].level(), &states[frame].sprites),
                (1, &states[0].sprites)
            );
        }
        assert_eq!(values(states, "coins")[11], 0.);
    });
}

/// The rig compares every sample with the model's, in which no time passes between two levels.
#[test]
fn sound_waits_while_a_level_loads() {
    let music = "
        [sound.drone]
        notes = 'A3:40'
        [sound.hiss]
        notes = 'C6:40'
        wave = 'noise'";
    let with_music = TWO_LEVELS.replace("'starts += level'", "['play drone', 'play hiss']") + music;
    // A scene that has no sounds of its own plays a tone for each contact.
    let with_tone = (TWO_LEVELS.replace("'ignore'", "'none'")).replace("['hoo#']", "['hbo#']");
    let plan = Plan::all().into_iter().max_by_key(|plan| plan.regions());
    for text in [with_music, with_tone] {
        let presses = pads("4 none, 1 b, 3 none");
        let frames: Vec<_> = each_planned_frame(&game(&text), plan.unwrap(), &presses).collect();
        assert_eq!(frames[5].state.level(), 2);
        assert!(frames[5].samples().iter().any(|&sample| sample != 0));
    }
}

#[test]
fn placed_sprites_start_with_their_own_values_whenever_they_are_put_back() {
    let states = crate::rig::play(
        "kind = { bat.variables.health = 2, rat.variables.health = 9 }
        rule = [
            { when = 'press a', for = 'bat', do = 'bat.health += 100' },
            { when = 'press b', for = 'bat', do = 'respawn bat' },
            { when = 'press up', do = 'goto 2' },
            { when = 'press down', do = 'restart' },
        ]
        [[level]]
        sprite = [
            { kind = 'bat', position = [0, 0], variables.health = 5 },
            { kind = 'rat', position = [30, 0] },
            { kind = 'bat', position = [60, 0] },
            { kind = 'bat', position = [90, 0], variables.health = -0.01 },
        ]
        [[level]]
        sprite = [
            { kind = 'bat', position = [0, 0] },
            { kind = 'rat', position = [30, 0], variables.health = 1 },
            { kind = 'bat', position = [60, 0], variables.health = 7 },
            { kind = 'bat', position = [90, 0] },
        ]",
        "1 none\n2 a\n2 b\n2 up\n2 a\n2 b\n2 down\n1 none",
    );
    let mut seen: Vec<_> = (states.iter())
        .map(|state| [0, 1, 2, 3].map(|slot| state.sprite_variable(slot, "health").unwrap()))
        .collect();
    seen.dedup();
    let (first, second) = ([5., 9., 2., -3. / 256.], [2., 1., 7., 2.]);
    let raised = |[a, rat, b, c]: [f64; 4]| [a + 100., rat, b + 100., c + 100.];
    assert_eq!(
        seen,
        [
            first,
            raised(first),
            first,
            second,
            raised(second),
            second,
            first
        ]
    );
}

#[test]
fn a_sprite_has_its_own_values_without_any_rule() {
    let states = crate::rig::play(
        "kind.bat.variables.health = 2
        sprite = [{ kind = 'bat', position = [0, 0], variables.health = 5 }]",
        "2 none",
    );
    assert_eq!(states[1].sprite_variable(0, "health"), Some(5.));
}
