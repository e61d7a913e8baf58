//! An LDtk level is drawn as its editor draws it.

use serde_json::{Value, json};

use crate::project::*;
use crate::shared::ldtk::*;

fn colors<const N: usize>(picture: &Picture, points: [[usize; 2]; N]) -> [u32; N] {
    points.map(|[x, y]| picture.at(x, y))
}

#[test]
fn tiles_flip_stack_and_lie_off_the_grid_within_the_level() {
    let flipped = |flips: i32| with(tile(DOTTED_GREEN, [8 * flips, 0]), json!({ "f": flips }));
    let stacked = [
        tile(PLAIN_RED, [0, 8]),
        tile(HALF_BLUE, [0, 8]),
        tile(HALF_BLUE, [6, 11]),
        tile(PLAIN_RED, [60, 28]),
    ];
    let layers = [
        auto_tiled(int_grid("Walls", &[""], &[1; 32]), &stacked),
        with(
            tiles("Shifted", &[tile(PLAIN_RED, [0, 0])]),
            json!({ "__pxTotalOffsetX": 43, "__pxTotalOffsetY": -2 }),
        ),
        with(
            tiles("Hidden", &[tile(PLAIN_RED, [0, 0])]),
            json!({ "visible": false }),
        ),
        tiles("Floor", &[0, 1, 2, 3].map(flipped)),
    ];
    let project = of_layers(&layers);
    assert!(project.load(SCENE).warnings.is_empty());
    let picture = project.picture(SCENE);
    assert_eq!(
        colors(&picture, [[0, 0], [15, 0], [16, 7], [31, 7]]),
        [WHITE; 4]
    );
    assert_eq!(
        picture.row(11),
        [
            BLUE, BLUE, BLUE, BLUE, RED, RED, BLUE, BLUE, BLUE, BLUE, BLACK
        ]
    );
    assert_eq!(
        colors(&picture, [[42, 0], [43, 5], [43, 6]]),
        [BLACK, RED, BLACK]
    );
    assert_eq!(
        colors(&picture, [[63, 31], [64, 31], [63, 32]]),
        [RED, BLACK, BLACK]
    );
}

#[test]
fn layers_and_tiles_have_opacity_and_a_plain_int_grid_has_colours() {
    let faint = with(tile(PLAIN_RED, [16, 0]), json!({ "a": 0.4 }));
    let layers = [
        with(
            int_grid("Walls", &[""], &[1, 1]),
            json!({ "__opacity": 0.2 }),
        ),
        tiles(
            "Floor",
            &[
                tile(PLAIN_RED, [0, 0]),
                faint.clone(),
                tile(DOTTED_GREEN, [24, 0]),
                with(faint, json!({ "px": [24, 0] })),
            ],
        ),
    ];
    let root = world(&[with(
        level("Start", &layers),
        json!({ "__bgColor": "#0000FF" }),
    )]);
    assert_eq!(
        colors(
            &project(&root).picture(SCENE),
            [[1, 1], [9, 1], [17, 1], [25, 1], [33, 1]]
        ),
        [0xff3300, 0x3333cc, 0x660099, 0x669900, BLUE]
    );
}

#[test]
fn a_background_image_is_cropped_and_scaled_or_repeated() {
    let picture = |more: Value| {
        let level = with(
            level("Start", &[]),
            with(json!({ "bgRelPath": "tiles.png" }), more),
        );
        project(&world(&[level])).picture(SCENE)
    };
    let scaled = picture(json!({
        "bgPos": "Cover", "__bgPos": { "topLeftPx": [2, 1], "scale": [2, 3], "cropRect": [7, 0, 3, 8] },
    }));
    assert_eq!(
        scaled.row(3),
        [BLACK, BLACK, RED, RED, WHITE, WHITE, GREEN, GREEN, BLACK]
    );
    assert_eq!(
        colors(&scaled, [[4, 0], [4, 4], [4, 25]]),
        [BLACK, GREEN, BLACK]
    );
    for width in [80, 720] {
        let repeated = picture(json!({
            "pxWid": width, "bgPos": "Repeat", "bgPivotX": 1, "bgPivotY": 0,
            "__bgPos": { "topLeftPx": [48, 0], "scale": [1, 1], "cropRect": [0, 0, 32, 8] },
        }));
        assert_eq!(
            colors(&repeated, [[24, 0], [56, 24], [56, 32], [0, 0]]),
            [WHITE, WHITE, BLACK, BLUE]
        );
    }
}

#[test]
fn a_parallax_layer_lies_where_the_editor_has_it_for_the_same_view() {
    // The view's centre is at 420, so the editor shifts a layer by 210, less 250 if it is not scaled.
    for (scales, left, right) in [
        (true, 210 + 200 / 2 - 100, 4),
        (false, 210 + 200 - 250 - 100, 8),
    ] {
        let far = json!({ "parallaxFactorX": 0.5, "parallaxScaling": scales });
        let level = level(
            "Start",
            &[with(tiles("Far", &[tile(PLAIN_RED, [200, 0])]), far)],
        );
        let project = project(&world(&[with(level, json!({ "pxWid": 1000 }))]));
        let picture = project.picture(&format!("{SCENE}camera.position = [100, 0]"));
        let red: Vec<_> = (0..640).filter(|&x| picture.at(x, 0) == RED).collect();
        assert_eq!(red, Vec::from_iter(left..left + right));
    }
}

#[test]
fn an_entitys_tile_is_fitted_to_it() {
    let bat = with(
        showing(entity("Bat", [8, 8], &[]), HALF_BLUE),
        json!({ "height": 8 }),
    );
    let mut root = world(&[level("Start", &[entities(&[bat])])]);
    for (mode, wanted) in [
        ("Stretch", "########........"),
        ("Cover", "########........"),
        ("FitInside", "....####........"),
        ("FullSizeCropped", "....####........"),
        ("FullSizeUncropped", "....####........"),
        ("Repeat", "####....####...."),
        ("NineSlice", "####.###.###...."),
    ] {
        let keys = json!({ "tileRenderMode": mode, "nineSliceBorders": [1, 3, 1, 1] });
        root["defs"]["entities"][0] = with(root["defs"]["entities"][0].take(), keys);
        let row = project(&root)
            .picture(&format!("{SCENE}kind.bat = {{}}"))
            .row::<16>(4);
        assert_eq!(
            String::from_iter(row.map(|it| if it == BLUE { '#' } else { '.' })),
            wanted,
            "{mode}"
        );
    }
}

#[test]
fn a_game_goes_through_the_levels_and_takes_all_the_tiles_of_a_cell() {
    let room = |name, color, speed: i32| {
        let gem = [tile(PLAIN_RED, [24, 0]), tile(HALF_BLUE, [24, 0])];
        let layers = [
            entities(&[entity("Hero", [8, 16], &[("Speed", "Int", json!(speed))])]),
            auto_tiled(
                int_grid("Main", &["Gem", "Walls"], &[0, 0, 0, 1, 0, 0, 0, 2]),
                &gem,
            ),
            int_grid("Floor", &[""], &[1; 8]),
        ];
        with(level(name, &layers), json!({ "__bgColor": color }))
    };
    let project = project(&world(&[
        room("One", "#000000", 2),
        room("Two", "#FFFFFF", 1),
    ]));
    project.write(
        "game.toml",
        "format = 2\nlevels = 'w.ldtk'\nkind.hero.size = [2, 12]
        rule = [
            { when = 'step', for = 'hero', do = 'hero.vx = hero.speed' },
            { when = 'hero hits gem', do = 'remove gem' },
            { when = 'hero hits wall', if = 'level == 1', do = 'goto 2' },
        ]",
    );
    let seen = |frames| {
        let run = project.simulate("game.toml", "model", frames, &[]);
        (
            colors(&run.picture, [[24, 0], [31, 0], [0, 20]]),
            run.velocities()[0][0],
        )
    };
    assert_eq!(seen(3), ([BLUE, RED, BLACK], 2.0));
    assert_eq!(seen(15), ([YELLOW, YELLOW, BLACK], 2.0));
    assert_eq!(seen(32), ([BLUE, RED, WHITE], 1.0));
}
