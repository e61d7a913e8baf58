//! These types hold an expression of the rule language, with every name resolved.

use super::Aspect;
use crate::Pads;

/// Numbers count 256ths, so this is the number 1. It is also the value of `true`.
pub const ONE: i32 = 256;
pub const SIXTEENTH: i32 = ONE / 16;

/// This identifies a sprite that a rule names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Who {
    pub name: Name,
    /// The sprite was of this kind when it got the name.
    pub kind: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Name {
    /// `Subject` is the first sprite that a contact names, and `Other` is the second.
    Subject,
    Other,
    /// This is the current sprite of the rule's own `for`.
    Each,
    /// These are the sprites of a `for` statement and of a `spawn`. The number is the local that holds the slot.
    Looped(usize),
    New(usize),
    /// This is the living sprite of a kind whose limit is 1, or else the first slot that could hold it.
    Only,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Place {
    Variable(usize),
    /// Each rule and each function numbers its own locals. A function's parameters come first.
    Local(usize),
    /// The number is an array. The index is the same whenever in its statement it is worked out.
    Element(usize, Box<Expr>),
    Of(Who, Property),
    /// The number is an axis.
    Camera(usize),
}

/// A property is a value that each sprite has, and that rules can set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Property {
    /// The number is an axis, here and in `Velocity`.
    Position(usize),
    Velocity(usize),
    /// This is a sprite's own variable. The numbers are its kind and the variable's index in that kind.
    Own(usize, usize),
    /// This is the picture that the sprite shows, counted from the start of its sheet.
    Frame,
    Visible,
    /// `moves_box` is set if the kind has a hit box that is off centre along the axis.
    Flip {
        axis: usize,
        moves_box: bool,
    },
    Gravity,
    Style(Aspect),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i32),
    /// This is the scene's smallest number above 0. Only the built-in functions use it.
    Resolution,
    Read(Place),
    OnGround(Who),
    OnLadder(Who),
    /// This is the length of the sprite's image along an axis.
    Size(Who, usize),
    /// This is true if the sprite's `spawn` found a slot.
    WasSpawned(Who),
    /// This is the position, along the given axis, of the tile that was hit.
    TileCorner(usize),
    /// This is the current level, counted from 1.
    Level,
    Count(usize),
    CountTiles(usize),
    Held(Pads),
    Random(Box<Expr>),
    Solid(Box<[Expr; 2]>),
    /// This is what is in the cell at a column and a row: [`EMPTY`], [`WALL`], or a [`tile_value`].
    Tile(Box<[Expr; 2]>),
    Abs(Box<Expr>),
    Floor(Box<Expr>),
    Not(Box<Expr>),
    Call(usize, Vec<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    /// Products and quotients round towards 0.
    Multiply,
    Divide,
    /// The result has the sign of the right side.
    Modulo,
    Min,
    Max,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    Unequal,
    /// `And` and `Or` short-circuit: the right side is evaluated only if it can affect the result.
    And,
    Or,
}

/// These are the values of a cell that has no kind. It is a `WALL` if it is ground.
pub const EMPTY: i32 = 0;
pub const WALL: i32 = -ONE;

/// Returns the value that stands for a kind of tile.
pub fn tile_value(kind: usize) -> i32 {
    (kind as i32 + 1) * ONE
}

impl Place {
    pub fn owner(&self) -> Option<Who> {
        match self {
            Self::Of(who, _) => Some(*who),
            Self::Variable(_) | Self::Local(_) | Self::Element(..) | Self::Camera(_) => None,
        }
    }
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, left.into(), right.into())
    }

    /// Returns this expression and all its subexpressions.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let part = waiting.pop()?;
            match part {
                Self::Random(a) | Self::Abs(a) | Self::Floor(a) | Self::Not(a) => waiting.push(a),
                Self::Read(Place::Element(_, index)) => waiting.push(index),
                Self::Solid(pair) | Self::Tile(pair) => waiting.extend(pair.iter()),
                Self::Call(_, arguments) => waiting.extend(arguments),
                Self::Binary(_, a, b) => waiting.extend([&**b, a]),
                Self::Number(_)
                | Self::Resolution
                | Self::Read(_)
                | Self::OnGround(_)
                | Self::OnLadder(_)
                | Self::Size(..)
                | Self::WasSpawned(_)
                | Self::TileCorner(_)
                | Self::Level
                | Self::Count(_)
                | Self::CountTiles(_)
                | Self::Held(_) => {}
            }
            Some(part)
        })
    }

    /// Returns the sprite that this part of an expression asks about, if there is one.
    pub fn sprite(&self) -> Option<Who> {
        match self {
            Self::Read(place) => place.owner(),
            Self::OnGround(who) | Self::OnLadder(who) | Self::Size(who, _) => Some(*who),
            _ => None,
        }
    }
}
