//! Tests turning, zooming, blending and fading against plain geometry, and against the reference model.

use std::collections::BTreeSet;

use compile::{Budget, Plan, configure};
use fastrand::Rng;
use spritegate::Scene;
use spritegate::sim::{Backend, Frame};

use crate::compiled_rules::compare;
use crate::random_game::RandomGame;
use crate::rig::{each_planned_frame, frames, game, game_in, idle, write_png};

fn at(frame: &Frame, [x, y]: [usize; 2]) -> u16 {
    frame.pixels[640 * y + x]
}

/// Loads a scene beside `ramp.png`, whose colour tells which block of 4×4 pixels it is.
fn with_ramp(size: [usize; 2], toml: &str) -> Scene {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join("ramp.png"), size, |x, y| {
        Some(ramp(x as f64, y as f64))
    });
    game_in(toml, folder.path())
}

fn ramp(x: f64, y: f64) -> u16 {
    0x00f | (x as u16 / 4 % 8) << 8 | (y as u16 / 4 % 8) << 4
}

/// Checks that a pixel has a colour that `ideal` gives somewhere within `slack` of `point`.
fn assert_near(color: u16, [x, y]: [f64; 2], slack: f64, ideal: impl Fn(f64, f64) -> u16) {
    let offsets = [-slack, 0.0, slack];
    let mut colors = offsets
        .iter()
        .flat_map(|dx| offsets.map(|dy| ideal(x + dx, y + dy)));
    assert!(
        colors.any(|it| it == color),
        "{color:#05x} at ({x:.2}, {y:.2})"
    );
}

fn turned_back([x, y]: [f64; 2], degrees: f64, zoom: f64) -> [f64; 2] {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    [
        (x * cosine + y * sine) / zoom,
        (y * cosine - x * sine) / zoom,
    ]
}

#[test]
fn a_sprite_is_where_geometry_puts_it_at_any_angle_and_zoom() {
    let rules = "rule = [{ when = 'step', do = ['it.angle += 47.3125', 'it.zoom = 0.25 + (it.zoom + 0.5625) % 3.75'] }]";
    for size @ [width, height] in [[32, 32], [29, 10]] {
        let scene = with_ramp(
            size,
            &format!(
                "kind.it.image = 'ramp.png'\nsprite = [{{ kind = 'it', position = [300, 200] }}]\n{rules}"
            ),
        );
        let (mut angle, mut zoom, half) = (0.0, 1.0, size.map(|it| it as f64 / 2.0));
        let ideal = |x: f64, y: f64| {
            u16::from((0.0..width as f64).contains(&x) && (0.0..height as f64).contains(&y))
                * ramp(x, y)
        };
        for frame in frames(&scene, Backend::Native, &idle(12)) {
            for (x, y) in (200..440).flat_map(|x| (100..340).map(move |y| (x, y))) {
                let [u, v] = turned_back(
                    [x as f64 - 299.5 - half[0], y as f64 - 199.5 - half[1]],
                    angle,
                    zoom,
                );
                assert_near(at(&frame, [x, y]), [u + half[0], v + half[1]], 0.25, ideal);
            }
            (angle, zoom) = (angle + 47.3125, 0.25 + (zoom + 0.5625) % 3.75);
        }
    }
}

#[test]
fn right_angles_and_doubling_lose_no_pixel() {
    for (keys, pixels) in [
        ("angle = 90", 1),
        ("angle = 180", 1),
        ("angle = 270, zoom = 2", 4),
        ("zoom = 4", 16),
    ] {
        let scene = with_ramp(
            [20, 12],
            &format!("sprite = [{{ image = 'ramp.png', position = [300, 200], {keys} }}]"),
        );
        let frame = &frames(&scene, Backend::Native, &idle(1))[0];
        for block in (0..15).map(|it| ramp(f64::from(it % 5 * 4), f64::from(it / 5 * 4))) {
            assert_eq!(
                frame.pixels.iter().filter(|&&it| it == block).count(),
                16 * pixels,
                "{keys}"
            );
        }
    }
}

#[test]
fn a_span_holds_the_whole_image_and_is_within_the_bounds_that_check_assumes() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let (size, angle, zoom) = (
            [rng.i32(1..=64), rng.i32(1..=64)],
            rng.f64() * 360.0,
            0.25 + rng.f64().powi(2) * 3.75,
        );
        let scene = game(&format!(
            "sprite = [{{ position = [300, 200], size = {size:?}, angle = {angle:.2}, zoom = {zoom:.2} }}]"
        ));
        let pose = configure(&scene).unwrap().pool.sprites[0].pose;
        let [cosine, sine] = [pose.cosine, pose.sine].map(|it| (it.index() as i32) << 20 >> 20);
        let spans = [pose.span_x, pose.span_y].map(|it| it.index() as i32);
        for axis in (0..2).filter(|_| spans[0] > 0) {
            let [least, most] = scene.sprites[0].span_bounds(axis);
            assert!(
                (least..=most).contains(&(spans[axis] as usize)),
                "{size:?} {angle} {zoom}"
            );
            // No pixel of the row or the column just outside the span falls in the image.
            for along in -400..400 {
                let mut point = [2 * along + 1 - spans[1 - axis] % 2; 2];
                point[axis] = spans[axis] + 1;
                let source = [
                    cosine * point[0] + sine * point[1],
                    cosine * point[1] - sine * point[0],
                ];
                assert!(
                    (0..2).any(|it| source[it].abs() > 256 * size[it]),
                    "{size:?} {angle} {zoom}"
                );
            }
        }
    }
}

#[test]
fn with_pixel_collision_what_is_drawn_collides() {
    // The probe is translucent, so a pixel that both draw has a colour of its own.
    let scene = game(
        "collision = 'pixel'\nresponse = 'none'\nkind.blade = { size = [60, 5], color = '#f00' }\n\
         sprite = [{ position = [352, 214], size = [9, 9], color = '#00f', opacity = 0.5, angle = 20 }, { kind = 'blade', position = [300, 200] }]\n\
         rule = [{ when = 'every 2', do = ['blade.angle += 26', 'blade.zoom = 0.5 + (blade.zoom + 0.25) % 1.5'] }]",
    );
    let (shown, mut seen) = (frames(&scene, Backend::Native, &idle(60)), BTreeSet::new());
    for pair in shown.windows(2) {
        let is_shared = pair[0].pixels.contains(&0x808);
        assert_eq!(
            !pair[1].state.hits.is_empty(),
            is_shared,
            "frame {}",
            pair[0].state.frame
        );
        seen.insert(is_shared);
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn check_bounds_the_turned_sprites_that_a_line_can_draw() {
    for (count, overflows) in [(17, false), (18, true)] {
        let sprites: String = (0..count)
            .map(|it| {
                format!(
                    "[[sprite]]\nposition = [{}, 100]\nangle = 45\n",
                    30 * it + 9
                )
            })
            .collect();
        let scene = game(&sprites);
        assert_eq!(
            frames(&scene, Backend::Native, &idle(2))[1].state.overflow,
            overflows
        );
        assert!(
            !overflows
                || Budget::of(&scene)
                    .unwrap()
                    .to_string()
                    .contains("turned sprites that span")
        );
    }
}

#[test]
fn the_floor_is_where_perspective_puts_it() {
    let in_spram = Plan {
        floor_tiles: true,
        floor_cells: true,
        ..Plan::default()
    };
    for (scale, plan) in [(1, Plan::default()), (2, in_spram), (4, Plan::default())] {
        let scene = with_ramp(
            [32, 32],
            &format!(
                "scale = {scale}\nlayer = [{{ name = 'it', image = 'ramp.png', repeat = true, zoom = 2 }}]\n\
                 rule = [{{ when = 'step', do = ['it.angle += 70', 'it.tilt += 20', 'it.x += 3.5', 'it.y -= 9'] }}]"
            ),
        );
        let (middle, focus) = (
            [320.0, 240.0].map(|it| it / scale as f64),
            512.0 / scale as f64,
        );
        for (step, frame) in (0..)
            .map(f64::from)
            .zip(each_planned_frame(&scene, plan, &idle(5)))
        {
            let (sine, cosine) = (20.0 * step).to_radians().sin_cos();
            for (x, y) in (0..640)
                .step_by(7)
                .flat_map(|x| (0..480).step_by(5).map(move |y| (x, y)))
            {
                let [right, down] = [
                    (x / scale) as f64 + 0.5 - middle[0],
                    (y / scale) as f64 + 0.5 - middle[1],
                ];
                let nearness = cosine + down * sine / focus;
                if nearness < 0.0 {
                    assert_eq!(at(&frame, [x, y]), 0, "the sky at ({x}, {y})");
                } else if nearness > 0.3 {
                    let [u, v] = turned_back(
                        [right * cosine / nearness, down / nearness],
                        70.0 * step,
                        2.0,
                    );
                    let point = [u + middle[0] - 3.5 * step, v + middle[1] + 9.0 * step];
                    let slack = 0.75 + u.hypot(v) / 100.0;
                    let ideal = |x: f64, y: f64| ramp(x.rem_euclid(32.0), y.rem_euclid(32.0));
                    if slack < 4.0 {
                        assert_near(at(&frame, [x, y]), point, slack, ideal);
                    }
                }
            }
        }
    }
}

#[test]
fn translucent_things_are_blended_in_order() {
    let layer = |color: &str, x: usize, keys: &str| {
        format!(
            "[[layer]]\nrows = ['####']\ntiles.'#'.color = '{color}'\nposition = [{x}, 0]\nparallax = 0\n{keys}\n"
        )
    };
    let scene = game(&format!(
        "background = '#c00'\nsprite = [{{ position = [20, 0], size = [40, 8], color = '#00c', opacity = 0.25 }}, {{ position = [40, 0], color = '#444' }}]\n\
         response = 'ignore'\n{}{}",
        layer("#0c0", 10, "opacity = 0.5"),
        layer("#ccc", 50, "opacity = 0.75\nfront = true")
    ));
    let frame = &frames(&scene, Backend::Native, &idle(1))[0];
    let colors = [5, 15, 25, 45, 52, 70].map(|x| at(frame, [x, 2]));
    assert_eq!(colors, [0xc00, 0x660, 0x553, 0x336, 0xaab, 0xc99]);
}

#[test]
fn brightness_goes_from_black_to_white_and_stays_in_range() {
    let scene = game(
        "brightness = -1\nbackground = '#c84'\ntext = [{ position = [0, 0], text = '#' }]\nrule = [{ when = 'step', do = 'brightness += 0.5' }]",
    );
    let shown = frames(&scene, Backend::Native, &idle(6));
    let colors: Vec<_> = shown.iter().map(|it| at(it, [100, 100])).collect();
    assert_eq!(colors, [0x000, 0x642, 0xc84, 0xdb9, 0xfff, 0xfff]);
    assert!(shown[0].pixels.iter().all(|&it| it == 0));
}

#[test]
fn rules_move_a_named_layer_anywhere() {
    let scene = game(
        "layer = [{ name = 'sign', rows = ['#'], tiles.'#'.color = '#fff', position = [100, 50] }]\n\
         rule = [{ when = 'step', do = ['sign.x = 1000 - 3 * sign.x', 'sign.y += 0.5'] }]",
    );
    let first_lit = |frame: &Frame| {
        frame
            .pixels
            .iter()
            .position(|&it| it != 0)
            .map(|it| [it % 640, it / 640])
    };
    let corners: Vec<_> = frames(&scene, Backend::Native, &idle(3))
        .iter()
        .map(first_lit)
        .collect();
    assert_eq!(corners, [Some([100, 50]), None, None]);
    let scene = game(
        "layer = [{ name = 'sign', rows = ['#'], tiles.'#'.color = '#fff' }]\nrule = [{ when = 'step', do = ['sign.x += 300', 'sign.y += 0.5'] }]",
    );
    let corners: Vec<_> = frames(&scene, Backend::Native, &idle(3))
        .iter()
        .map(first_lit)
        .collect();
    assert_eq!(corners, [Some([0, 0]), Some([300, 0]), Some([600, 1])]);
}

#[test]
fn a_style_is_kept_in_range_and_reads_back() {
    let scene = game(
        "variables = { a = 0, z = 0, o = 0 }\nkind.it = {}\nsprite = [{ kind = 'it', position = [9, 9] }]\n\
         rule = [{ when = 'step', do = ['it.angle -= 10', 'it.zoom = 9', 'it.opacity -= 2', 'a = it.angle', 'z = it.zoom', 'o = it.opacity'] }]",
    );
    let state = &frames(&scene, Backend::Native, &idle(2))[1].state;
    assert_eq!(
        ["a", "z", "o"].map(|it| state.variable(it).unwrap()),
        [350.0, 4.0, 0.0]
    );
}

#[test]
fn a_scene_without_effects_has_no_hardware_for_them() {
    let config = configure(&Scene::load("bounce").unwrap()).unwrap();
    let effects = &config.assets.effects;
    assert!(effects.blenders.is_empty() && effects.floor.is_none() && effects.fader.is_none());
    assert!(config.pool.pose_mask() == Default::default() && config.contacts.turned.is_none());
}

#[test]
fn random_games_with_effects_agree_with_the_model() {
    let mut with_floors = 0;
    for seed in 0..8 {
        let (scene, text) = RandomGame::with_effects(seed);
        with_floors += usize::from(scene.floor().is_some());
        compare((scene, text), Backend::Native, seed, 8);
    }
    assert!((1..8).contains(&with_floors));
}

#[test]
#[ignore = "slow: `make replays` runs it"]
fn every_effect_at_once_is_the_same_in_verilator() {
    let uses_all = |scene: &Scene| {
        let config = configure(scene).unwrap();
        let effects = &config.assets.effects;
        effects.floor.is_some()
            && effects.fader.is_some()
            && effects.blenders.len() >= 3
            && config.contacts.turned.is_some()
    };
    let (seed, drawn) = (0..)
        .map(|seed| (seed, RandomGame::with_effects(seed)))
        .find(|(_, it)| uses_all(&it.0))
        .unwrap();
    assert_eq!(compare(drawn, Backend::Verilator, seed, 8).len(), 8);
}

#[test]
fn a_layers_position_does_not_change_its_memory() {
    for keys in [
        "tilt = 60",
        "tilt = 60, repeat = true",
        "repeat = true",
        "parallax = 1",
    ] {
        let words = |position: &str| {
            let layer = format!(
                "layer = [{{ name = 'it', image = 'ramp.png', position = {position}, {keys} }}]"
            );
            let scene = with_ramp(
                [64, 64],
                &format!("{layer}\nrule = [{{ when = 'step', do = ['it.x += 1', 'it.y += 1'] }}]"),
            );
            let assets = configure(&scene).unwrap().assets;
            assets.effects.floor.map_or_else(
                || assets.layers.unwrap().nibbles(),
                |it| it.tiles.words.len() + it.cells.words.len(),
            )
        };
        assert_eq!(words("[0, 0]"), words("[-353, 9]"), "{keys}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_with_a_remedy() {
    let layer =
        |keys: &str| format!("[[layer]]\nrows = ['###']\ntiles.'#'.color = '#fff'\n{keys}\n");
    for (toml, remedy) in [
        (layer("name = 'a'\ntilt = 5") + &layer("name = 'b'\nzoom = 2"), "give them one `name`"),
        (layer("tilt = 5\nrepeat = true"), "or remove `repeat`"),
        (layer("tilt = 90"), "85"),
        ("kind.a = {}\n".to_owned() + &layer("name = 'a'"), "give the layer another `name`"),
        ("rule = [{ when = 'step', do = 'a.tlit = 1' }]\n".to_owned() + &layer("name = 'a'"), "tilt"),
        ("sprite = [{ position = [9, 9], zoom = 5 }]".to_owned(), "0.25"),
        (
            "collision = 'pixel'\nsprite = [{ position = [9, 9], size = [64, 64], zoom = 4 }, { position = [99, 9] }]".to_owned(),
            "give it a `hitbox`",
        ),
    ] {
        let error = Scene::parse(&format!("format = 2\n{toml}"), std::path::Path::new(".")).map(drop).unwrap_err();
        assert!(format!("{error:#}").contains(remedy), "{error:#}");
    }
}

#[test]
fn a_fifth_translucent_plane_becomes_opaque_with_a_warning() {
    let layer = |x: usize| {
        format!(
            "[[layer]]\nrows = ['#']\ntiles.'#'.color = '#ccc'\nposition = [{}, 0]\nopacity = 0.5\n",
            20 * x
        )
    };
    let scene = game(&format!(
        "scale = 2\n{}",
        (0..5).map(layer).collect::<String>()
    ));
    assert!(scene.warnings[0].contains("layer 5 from the back is opaque"));
    let frame = &frames(&scene, Backend::Native, &idle(1))[0];
    assert_eq!(
        [0, 3, 4].map(|x| at(frame, [40 * x + 2, 2])),
        [0x666, 0x666, 0xccc]
    );
}
