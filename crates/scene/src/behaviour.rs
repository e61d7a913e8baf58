//! This module reads the keys that say how a sprite behaves without any rules, such as
//! `gravity` and `player`.

use anyhow::Result;

use super::value::{Data, Table, Value};
use super::{AtEdge, Behaviour, Chase, OnWall, Outline, Player, Route, TOP_SPEED, player};
use super::{ONE, quantity};
use crate::keys::sprite::CHASE;

pub const WALL_RESPONSES: [(&str, OnWall); 3] = [
    ("bounce", OnWall::Bounce),
    ("slide", OnWall::Slide),
    ("stop", OnWall::Stop),
];
pub const PASS: &str = "pass";
pub const PASSING_EDGES: [(&str, AtEdge); 2] = [("wrap", AtEdge::Wrap), ("remove", AtEdge::Remove)];
pub const FACINGS: [(&str, bool); 2] = [("right", false), ("left", true)];
pub const ROUTES: [(&str, Route); 3] = [
    ("direct", Route::Direct),
    ("maze", Route::Maze),
    ("shortest", Route::Shortest),
];

/// These settings from the rest of the scene affect a sprite's behaviour.
pub struct Surroundings<'a> {
    pub kinds: &'a [String],
    pub solid_edges: bool,
    /// This is the map's tile size, or `None` if no map has walls.
    pub tile_size: Option<usize>,
}

/// Returns the behaviour and the hit box size of a sprite that is drawn at `size`.
pub fn read(
    sprite: Table,
    size: [usize; 2],
    flip: [bool; 2],
    around: &Surroundings,
) -> Result<(Behaviour, [usize; 2])> {
    let gravity = sprite.optional("gravity", quantity::speed)?.unwrap_or(0);
    let mut player = (sprite.optional("player", |keys| player::read(keys, gravity))?).flatten();
    let chase = sprite.optional("chase", |keys| chase(keys, around.kinds))?;
    if player.is_some() {
        sprite.forbid(
            &["chase"],
            "a player goes where the buttons say; remove `chase` or `player`",
        )?;
    }

    let mut on_wall = [player.map_or(OnWall::Bounce, |_| OnWall::Slide); 2];
    // A velocity that carries over must not build up against a wall.
    for axis in (player.filter(Player::keeps_velocity).into_iter()).flat_map(Player::axes) {
        on_wall[axis] = OnWall::Stop;
    }
    if gravity != 0 {
        on_wall[1] = OnWall::Stop;
    }
    let given = sprite.optional("on_wall", at_walls)?;
    let (passes_walls, on_wall) = (given == Some(None), given.flatten().unwrap_or(on_wall));
    let is_fixed = sprite.optional("fixed", Value::truth)? == Some(true);
    if is_fixed {
        sprite.forbid(
            &["role", "solid", "chase"],
            "a fixed sprite meets nothing; remove this, or `fixed`",
        )?;
    }
    let passes_walls = passes_walls || is_fixed;
    let on_edge = sprite.optional("on_edge", |words| on_edge(words, around.solid_edges))?;

    let faces_left = sprite.optional("faces", |word| word.choice(&FACINGS))?;
    let hitbox = sprite.optional("hitbox", |keys| quantity::area(keys, size))?;
    let (corner, body) = hitbox.map_or(([0; 2], size), |area| (area.position, area.size));
    let inset = |axis: usize, is_flipped: bool| match is_flipped {
        true => size[axis] - corner[axis] - body[axis],
        false => corner[axis],
    };
    // Until the rules are known, only a sprite that `faces` changes its flip. Any other needs just one inset.
    let [plain, mirrored] = faces_left.map_or([flip[0]; 2], |_| [false, true]);
    let outline = Outline {
        inset: [inset(0, plain), inset(1, flip[1])],
        flipped_inset: [inset(0, mirrored), inset(1, flip[1])],
        size,
    };
    if let (Some(player), Some(tile)) = (&mut player, around.tile_size)
        && player.grid.is_none()
        && !passes_walls
    {
        player.may_miss_gaps = [0, 1].map(|axis| {
            let falls = axis == 1 && gravity != 0;
            let fastest = if falls {
                (TOP_SPEED / ONE) as usize
            } else {
                player.speed.div_ceil(ONE as u16).into()
            };
            let fits = body[axis].next_multiple_of(tile) - body[axis] + 1;
            player.steers[1 - axis] && (falls || player.steers[axis]) && fits < fastest
        });
    }

    let behaviour = Behaviour {
        gravity,
        on_wall,
        on_edge: on_edge.unwrap_or(on_wall.map(AtEdge::Blocked)),
        passes_walls,
        probes_ahead: on_wall.map(|mode| mode == OnWall::Stop),
        player,
        chase,
        faces_left,
        outline: (body != size).then_some(outline),
        depth: sprite.optional("depth", depth)?.unwrap_or(0),
        is_fixed,
        ..Behaviour::default()
    };
    Ok((behaviour, body))
}

fn depth(value: &Value) -> Result<i16> {
    let whole = value
        .number()
        .ok()
        .filter(|it| it.fract() == 0.0 && it.abs() <= 10_000.0);
    whole
        .map(|it| it as i16)
        .ok_or_else(|| value.expected("a whole number from -10000 to 10000"))
}

fn each_axis<T: Copy>(words: &Value, choices: &[(&str, T)]) -> Result<[T; 2]> {
    match words.data {
        Data::List(_) => words.pair("[\"bounce\", \"stop\"]", |word| word.choice(choices)),
        _ => words.choice(choices).map(|meaning| [meaning; 2]),
    }
}

/// Reads `on_wall`. It is `None` for `"pass"`.
fn at_walls(words: &Value) -> Result<Option<[OnWall; 2]>> {
    let stopped = WALL_RESPONSES.map(|(word, mode)| (word, Some(mode)));
    match each_axis(words, &[&stopped[..], &[(PASS, None)]].concat())? {
        [Some(x), Some(y)] => Ok(Some([x, y])),
        [None, None] => Ok(None),
        _ => Err(words
            .error("a sprite cannot pass walls along one axis alone; write on_wall = \"pass\"")),
    }
}

fn on_edge(words: &Value, solid_edges: bool) -> Result<[AtEdge; 2]> {
    let blocked = WALL_RESPONSES.map(|(word, mode)| (word, AtEdge::Blocked(mode)));
    let on_edge = each_axis(words, &[&blocked[..], &PASSING_EDGES].concat())?;
    if !solid_edges
        && on_edge
            .iter()
            .all(|rule| matches!(rule, AtEdge::Blocked(_)))
    {
        return Err(words.error(
            "with edges = \"wrap\" no edge stops a sprite; use \"wrap\" or \"remove\" here, or make the edges solid",
        ));
    }
    Ok(on_edge)
}

fn chase(value: &Value, kinds: &[String]) -> Result<Chase> {
    let keys = value.table(CHASE)?;
    let speed = keys.optional("speed", |speed| match quantity::speed(speed)? {
        0 => Err(speed.expected("a speed above 0, or one below 0 to flee")),
        speed => Ok(speed),
    })?;
    let route = keys.optional("route", |word| match word.choice(&ROUTES)? {
        Route::Shortest if speed.is_some_and(|it| it < 0) => {
            Err(word.error("a sprite that flees has no shortest way to take; remove this"))
        }
        route => Ok(route),
    })?;
    Ok(Chase {
        route: route.unwrap_or(Route::Direct),
        kind: super::kinds::number_of(keys.required("kind", "\"hero\"")?, kinds)?,
        speed: speed.unwrap_or(ONE as i16),
    })
}
