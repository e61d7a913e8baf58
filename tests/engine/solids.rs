//! Tests that immovable sprites stop players, and that solid ones stop everything.

use fastrand::Rng;

use crate::random_game::random_pads;
use crate::rig::{game, model, pads, play, scene};

#[test]
fn an_immovable_sprite_stops_a_player_under_every_response_that_does_anything() {
    let toml = |response| {
        format!(
            "response = '{response}'
            sprite = [{{ position = [61, 100], player = {{ speed = 3 }} }}, {{ position = [100, 90], size = [16, 40], immovable = true }}]"
        )
    };
    assert_eq!(play(&toml("elastic"), "20 right")[19].sprites[0].x, 84);
    for (response, stop) in [
        ("elastic", 84),
        ("reverse", 84),
        ("push-out", 84),
        ("rollback", 82),
        ("none", 118),
        ("ignore", 118),
    ] {
        for scene in [scene(&toml(response)), game(&toml(response))] {
            assert_eq!(
                model(&scene, &pads("20 right"))[19].sprites[0].x,
                stop,
                "{response}"
            );
        }
    }
}

#[test]
fn no_presses_take_a_player_into_an_immovable_or_a_solid_sprite() {
    let mut contacts = 0;
    for seed in 0..80 {
        let mut rng = Rng::with_seed(seed);
        let (response, key) = rng
            .choice([
                ("elastic", "immovable"),
                ("reverse", "immovable"),
                ("rollback", "immovable"),
                ("none", "solid"),
                ("ignore", "solid"),
            ])
            .unwrap();
        let ramp = rng
            .choice(["", ", accelerate = 0.5", ", grid = 5"])
            .unwrap();
        let blocks: Vec<_> = (0..8)
            .map(|_| {
                [
                    rng.u16(20..140),
                    rng.u16(..100),
                    rng.u16(8..20),
                    rng.u16(8..20),
                ]
            })
            .collect();
        let written = blocks.iter().map(|[x, y, width, height]| {
            format!("{{ position = [{x}, {y}], size = [{width}, {height}], {key} = true }}, ")
        });
        let toml = format!(
            "scale = 4\nresponse = '{response}'
            sprite = [{}{{ position = [0, 50], size = [9, 9], player = {{ speed = {}{ramp} }} }}]",
            written.collect::<String>(),
            rng.u8(1..8),
        );
        for state in model(&game(&toml), &random_pads(seed, 200)) {
            let player = &state.sprites[8];
            let is_inside = |&[x, y, width, height]: &[u16; 4]| {
                player.x < x + width
                    && x < player.x + 9
                    && player.y < y + height
                    && y < player.y + 9
            };
            assert!(
                !blocks.iter().any(is_inside),
                "frame {}\n{toml}",
                state.frame
            );
            contacts += state.hits.iter().filter(|pair| pair[1] == 8).count();
        }
    }
    assert!(contacts > 500, "{contacts}");
}

#[test]
fn a_solid_sprite_is_a_wall_unless_a_rule_exempts_a_kind() {
    let toml = "response = 'ignore'
        kind = { slab = { size = [64, 8], solid = true }, crate.gravity = 1, ghost.gravity = 1, ball.velocity = [0, 4] }
        sprite = [
            { kind = 'crate', position = [0, 0] },
            { kind = 'ghost', position = [20, 0] },
            { kind = 'ball', position = [40, 0] },
            { kind = 'slab', position = [0, 50] },
        ]
        rule = [{ between = ['ghost', 'slab'], response = 'ignore' }]";
    let sprites = play(toml, "15 none").remove(14).sprites;
    assert_eq!((sprites[0].y, sprites[2].vy, sprites[3].y), (34, -64, 50));
    assert!(sprites[1].y > 58);
}
