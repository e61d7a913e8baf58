//! Tests that art takes memory only for what can be shown, and is still drawn as it is.

use spritegate::sim::Backend;

use crate::rig::{frames, game_in, pads, write_png};

#[test]
fn frames_that_nothing_shows_are_not_stored() {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join("strip.png"), [80, 8], |x, _| {
        Some(0x100 * (1 + x as u16 / 8))
    });
    let toml = "
        sprite = [{ kind = 'hero', position = [0, 0] }]
        rule = [{ when = 'press a', do = 'hero shows jump' }]
        [kind.hero]
        image = 'strip.png'
        animations.walk = { first = 1, frames = 2, period = 1 }
        animations.swim = { first = 3, frames = 4 }
        animations.jump = { first = 8, frames = 2, period = 1 }";
    let scene = game_in(toml, folder.path());
    let words = compile::configure(&scene).unwrap().assets.images.words;
    assert_eq!(words.len(), 4 * 8 * 8 / 4);
    let shown = frames(&scene, Backend::Native, &pads("2 none, 3 a"));
    let colors: Vec<_> = shown.iter().map(|frame| frame.pixels[0] >> 8).collect();
    assert_eq!(colors, [2, 3, 2, 9, 10]);
}

#[test]
fn mirrored_tiles_are_stored_once_if_that_saves_memory() {
    let folder = tempfile::tempdir().unwrap();
    let color = |x: usize, y: usize| (1 + x * x / 2 + 3 * y + x * y / 5) as u16 % 15;
    write_png(&folder.path().join("tiles.png"), [96, 16], |x, y| {
        Some(0x111 * color(x, y))
    });
    write_png(&folder.path().join("sky.png"), [16, 16], |_, _| Some(0));
    let layers_of = |flips: [&str; 4]| {
        let letters: String = ('a'..='x').collect();
        let tile = |(at, letter): (usize, char)| {
            format!(
                "map.tiles.{letter} = {{ tile = {}{} }}\n",
                at / 4,
                flips[at % 4]
            )
        };
        let toml = format!(
            "layer = [{{ image = 'sky.png', parallax = 0.5, repeat = true }}]
            rule = [{{ when = 'step', do = 'camera.x += 7' }}]
            map.tileset = 'tiles.png'
            map.tile_size = 16
            map.rows = ['{letters}{letters}']
            {}",
            letters.chars().enumerate().map(tile).collect::<String>()
        );
        let scene = game_in(&toml, folder.path());
        let shown = frames(&scene, Backend::Native, &pads("3 none"));
        (
            compile::configure(&scene).unwrap().assets.layers.unwrap(),
            shown,
        )
    };
    let (plain, _) = layers_of([""; 4]);
    let (mirrored, shown) = layers_of(["", ", flip = 'x'", ", flip = 'y'", ", flip = 'xy'"]);
    assert!(!plain.mirrors && mirrored.mirrors);
    // One tile takes 256 nibbles.
    assert!(mirrored.nibbles() < plain.nibbles() + 2 * 256);
    let corners = [0, 16 + 15, 15 * 640 + 32, 15 * 640 + 48 + 15];
    assert_eq!(
        corners.map(|at| shown[0].pixels[at]),
        [0x111 * color(0, 0); 4]
    );
    assert_eq!(shown[0].pixels[16], 0x111 * color(15, 0));
}
