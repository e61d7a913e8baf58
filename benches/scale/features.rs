//! Builds a small game, and variants of it that each need one more part of the hardware.

use std::path::Path;

use anyhow::Result;
use spritegate::Scene;

const GAME: &str = "format = 2
    scale = 2
    variables.lives = 3
    text = [{ position = [0, 0], text = '{lives}' }]
    kind.hero = { size = [14, 14], player = { speed = 2 } }
    kind.bat = { size = [14, 14], velocity = [1, 1] }
    sprite = [{ kind = 'hero', position = [40, 40] }, { kind = 'bat', position = [80, 40] }]
    rule = [{ when = 'hero hits bat', do = 'lives -= 1' }]
    response = 'none'
    [map]
    tile_size = 16
    rows = ['########', '#', '#', '#', '#', '########']
    tiles.'#' = { color = '#888', solid = true }";

/// Each variant has a name, and replaces one piece of the game's text with another.
const VARIANTS: [[&str; 3]; 11] = [
    ["A hero, a bat and walls", "", ""],
    ["The bat can pass through the hero", "[1, 1]", "[30, 1]"],
    ["A rule moves the hero", "lives -= 1", "hero.x += lives"],
    ["The bat is `solid`", "[1, 1]", "[1, 1], solid = true"],
    ["The floor is a slope", "solid = true", "slope = [0, 16]"],
    ["The tiles are 18 pixels", "= 16", "= 18"],
    [
        "The bat takes shortest ways",
        "velocity = [1, 1]",
        "chase = { kind = 'hero', route = 'shortest' }",
    ],
    ["A rule turns the bat", "lives -= 1", "bat.angle = lives"],
    ["The bat is translucent", "[1, 1]", "[1, 1], opacity = 0.5"],
    [
        "A rule fades the picture",
        "lives -= 1",
        "brightness = -lives / 16",
    ],
    [
        "A tilted floor lies behind the walls",
        "response =",
        "layer = [{ rows = ['#.'], tiles = { '#' = { color = '#0a0' }, '.' = {} }, repeat = true, tilt = 60 }]\nresponse =",
    ],
];

pub fn names() -> [&'static str; VARIANTS.len()] {
    VARIANTS.map(|[name, ..]| name)
}

pub fn scene(wanted: &str) -> Result<Scene> {
    let variant = VARIANTS.into_iter().find(|[name, ..]| *name == wanted);
    let [_, old, new] = variant.unwrap_or_default();
    Scene::parse(&GAME.replacen(old, new, 1), Path::new("."))
}
