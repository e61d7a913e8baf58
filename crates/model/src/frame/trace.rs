//! Serialises a frame's state as one line of the trace.

use serde::{Serialize, Serializer};

use super::{GameState, SpriteState, State, as_number};
use scene::{ONE, WORLD_MARGIN};

/// This serialises 256ths as a decimal number. A whole number is written without a point.
struct Number(i32);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % ONE {
            0 => serializer.serialize_i32(self.0 / ONE),
            _ => serializer.serialize_f64(as_number(self.0)),
        }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Value {
    One(Number),
    Array(Vec<Number>),
}

/// This serialises as an object, in the order of the list.
struct Variables<'a>(Vec<(&'a str, Value)>);

impl<'a> Variables<'a> {
    fn of(numbers: impl Iterator<Item = (&'a str, i32)>) -> Self {
        Self(
            numbers
                .map(|(name, value)| (name, Value::One(Number(value))))
                .collect(),
        )
    }
}

impl Serialize for Variables<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Serialize)]
struct Line<'a> {
    frame: u64,
    sprites: Vec<Entry<'a>>,
    hits: &'a [[usize; 2]],
    overflow: bool,
    collisions: u16,
    led: bool,
    audio: bool,
    #[serde(flatten)]
    game: Option<GameState>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variables: Option<Variables<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    camera: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<usize>,
}

#[derive(Serialize)]
struct Point {
    x: u16,
    y: u16,
}

#[derive(Serialize)]
struct Entry<'a> {
    x: i32,
    y: i32,
    vx: Number,
    vy: Number,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    collected: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    absent: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    variables: Option<Variables<'a>>,
}

impl From<&SpriteState> for Entry<'_> {
    fn from(sprite: &SpriteState) -> Self {
        Self {
            x: sprite.x.into(),
            y: sprite.y.into(),
            vx: Number(sprite.velocity[0].into()),
            vy: Number(sprite.velocity[1].into()),
            collected: sprite.collected,
            kind: None,
            absent: false,
            variables: None,
        }
    }
}

/// Makes positions just before the world's origin negative, as they are in the rules.
fn signed(pixel: u16, wrap_size: usize) -> i32 {
    (i32::from(pixel) + WORLD_MARGIN as i32) % wrap_size as i32 - WORLD_MARGIN as i32
}

impl Serialize for SpriteState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Entry::from(self).serialize(serializer)
    }
}

impl Serialize for State {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |(index, sprite): (usize, &SpriteState)| match &self.names {
            None => sprite.into(),
            Some(names) => Entry {
                x: signed(sprite.x, names.wrap_size),
                y: signed(sprite.y, names.wrap_size),
                kind: self.kind(index),
                absent: sprite.absent,
                variables: Some(Variables::of(self.declared_of(index)))
                    .filter(|it| !it.0.is_empty()),
                ..sprite.into()
            },
        };
        let mut variables = Variables::of(self.declared());
        let array = |values: &[i32]| Value::Array(values.iter().copied().map(Number).collect());
        (variables.0).extend(
            self.named_arrays()
                .map(|(name, values)| (name, array(values))),
        );
        let line = Line {
            frame: self.frame,
            sprites: self.sprites.iter().enumerate().map(entry).collect(),
            hits: &self.hits,
            overflow: self.overflow,
            collisions: self.collisions,
            led: self.led,
            audio: self.audio,
            game: self.game,
            variables: (self.names.as_ref()).map(|_| variables),
            camera: (self.names.as_ref()).map(|_| Point {
                x: self.camera[0],
                y: self.camera[1],
            }),
            level: (self.names.as_ref()).map(|_| self.level),
        };
        line.serialize(serializer)
    }
}
