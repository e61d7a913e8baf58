//! These types hold rules and texts as they were written, with every name resolved. Numbers are
//! in sixteenths.

use super::Rgb;
use crate::Pads;

/// This is the number 1 in sixteenths. It is also the value of `true`.
pub const ONE: i32 = 16;
/// This is the largest number that a rule can hold. The smallest is one less than its negative.
pub const LARGEST_NUMBER: i32 = (1 << 21) - 1;

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub variables: Vec<Variable>,
    /// The rules are in the order of the file.
    pub rules: Vec<Rule>,
    /// The scene itself has this many rules. Any rule whose `number` is this or more was
    /// generated from roles.
    pub written_rules: usize,
    pub texts: Vec<Text>,
    /// This is set if roles are all that the scene needs the rule unit for.
    pub is_only_roles: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub initial: i32,
    /// This gives the file and line of the declaration. It is `None` if the engine supplies the variable.
    pub declared: Option<String>,
}

/// These three are built in: `paused` stops motion, `level` is the current level, and `age`
/// counts a sprite's steps.
pub const PAUSED: &str = "paused";
pub const LEVEL: &str = "level";
pub const AGE: &str = "age";
/// A game has these variables if it has roles or a goal.
pub const TALLIES: [&str; 3] = ["deaths", "pickups", "won"];

/// This is one `[[rule]]`. A `[[rule]]` that lists several things to hit becomes one of these for each.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The number counts from 0 among the scene's rules that have a `when`.
    pub number: usize,
    /// This gives the file and line where the rule was written.
    pub location: String,
    pub when: String,
    pub trigger: Trigger,
    /// This is the kind that `for` names.
    pub each: Option<usize>,
    pub condition: Option<Expr>,
    pub actions: Vec<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Start,
    Every(usize),
    /// The rule fires on this event for any of the buttons.
    Button(ButtonEvent, Pads),
    Contact(Contact),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ButtonEvent {
    Press,
    Hold,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    pub kind: usize,
    pub target: Target,
    /// If this is set, the rule fires only in the first step of the contact.
    pub once: bool,
    /// If this is set, the sprite must come from this side of the target.
    pub from: Option<Side>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Sprite(usize),
    Tile(usize),
    Wall,
    Edge(Side),
    /// The sprite is caught with no room, as in `K is crushed`.
    Crush,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Side {
    pub axis: usize,
    /// The sign is −1 for the side with smaller coordinates, and 1 for the other.
    pub sign: i32,
}

impl Side {
    pub fn opposite(self) -> Self {
        Self {
            sign: -self.sign,
            ..self
        }
    }
}

/// This identifies a sprite that a rule names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    /// `Subject` is the first sprite that a contact names, and `Other` is the second.
    Subject,
    Other,
    /// This is the current sprite of the rule's `for`.
    Each,
    New,
    /// This is the living sprite of a kind whose limit is 1, or else the first slot that could hold it.
    Only(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Variable(usize),
    /// The number is an axis, here and in `Velocity` and `Camera`.
    Position(Who, usize),
    Velocity(Who, usize),
    /// This is a sprite's own variable. The numbers are its kind and the variable's index in that kind.
    Own(Who, usize, usize),
    Camera(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(i32),
    Read(Place),
    OnGround(Who),
    OnLadder(Who),
    /// This is the position, along the given axis, of the tile that was hit.
    TileCorner(usize),
    /// This is the current level, counted from 1.
    Level,
    Count(usize),
    CountTiles(usize),
    Random(Box<Expr>),
    Solid(Box<Expr>, Box<Expr>),
    Abs(Box<Expr>),
    Not(Box<Expr>),
    Times(Box<Expr>, i32),
    /// This divides by a power of two, or by the negative of one.
    Over(Box<Expr>, i32),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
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

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Set(Place, Expr),
    /// The sprite goes this far along X and then Y, unless something stops it.
    Move(Who, [Expr; 2]),
    Remove(Who),
    Respawn(Who),
    /// The numbers are the kind that the sprite has, and the kind that it becomes.
    Becomes(Who, usize, usize),
    /// The fields are the sprite, its kind, and the name of an animation.
    Shows(Who, usize, String),
    Spawn(usize, [Expr; 2]),
    /// The tile that was hit becomes one of this kind. `None` removes it.
    Paint(Option<usize>),
    Play(usize),
    Stop(usize),
    Restart,
    /// The number is a level, counted from 0.
    Goto(usize),
}

#[derive(Clone, Debug)]
pub struct Text {
    pub position: [usize; 2],
    pub pieces: Vec<Piece>,
    pub condition: Option<Expr>,
    pub color: Rgb,
    pub background: Option<Rgb>,
    /// The scale is 1, 2, 4 or 8. A character is 8 × `scale` pixels square.
    pub scale: usize,
}

#[derive(Clone, Debug)]
pub enum Piece {
    /// The text is printable ASCII.
    Words(String),
    /// The value is rounded down, and padded with leading zeros to this many digits.
    Number(Expr, usize),
}

impl Text {
    pub fn has_numbers(&self) -> bool {
        (self.pieces.iter()).any(|piece| matches!(piece, Piece::Number(..)))
    }

    /// Returns the fixed text that comes before the first number.
    pub fn heading(&self) -> String {
        let words = self.pieces.iter().map_while(|piece| match piece {
            Piece::Words(words) => Some(words.as_str()),
            Piece::Number(..) => None,
        });
        words.collect()
    }

    /// Returns how many characters to reserve for the text. A number may need six digits and a sign.
    pub fn room(&self) -> usize {
        let room = |piece: &Piece| match piece {
            Piece::Words(words) => words.len(),
            Piece::Number(..) => 7,
        };
        self.pieces.iter().map(room).sum()
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let numbers = self.pieces.iter().filter_map(|piece| match piece {
            Piece::Number(expr, _) => Some(expr),
            Piece::Words(_) => None,
        });
        self.condition.iter().chain(numbers)
    }
}

impl Expr {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, left.into(), right.into())
    }

    /// Returns this expression and all its subexpressions.
    pub fn parts(&self) -> Vec<&Self> {
        let operands = match self {
            Self::Random(a) | Self::Abs(a) | Self::Not(a) => a.parts(),
            Self::Times(a, _) | Self::Over(a, _) => a.parts(),
            Self::Solid(a, b) | Self::Binary(_, a, b) => [a.parts(), b.parts()].concat(),
            Self::Number(_)
            | Self::Read(_)
            | Self::OnGround(_)
            | Self::OnLadder(_)
            | Self::TileCorner(_)
            | Self::Level
            | Self::Count(_)
            | Self::CountTiles(_) => Vec::new(),
        };
        [vec![self], operands].concat()
    }
}

impl Rule {
    pub fn line(&self) -> &str {
        self.location.rsplit(':').next().unwrap_or_default()
    }

    pub fn contact(&self) -> Option<Contact> {
        match self.trigger {
            Trigger::Contact(contact) => Some(contact),
            _ => None,
        }
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let of_actions = self.actions.iter().flat_map(|action| match action {
            Action::Set(_, value) => std::slice::from_ref(value),
            Action::Spawn(_, pair) | Action::Move(_, pair) => pair,
            Action::Remove(_)
            | Action::Respawn(_)
            | Action::Becomes(..)
            | Action::Shows(..)
            | Action::Paint(_)
            | Action::Play(_)
            | Action::Stop(_)
            | Action::Restart
            | Action::Goto(_) => &[],
        });
        self.condition.iter().chain(of_actions)
    }

    /// Returns the kinds by which this rule may name `who`.
    pub fn kinds_of(&self, who: Who) -> Vec<usize> {
        let spawned = self.actions.iter().filter_map(|action| match action {
            Action::Spawn(kind, _) => Some(*kind),
            _ => None,
        });
        match (who, self.contact()) {
            (Who::Subject, Some(contact)) => vec![contact.kind],
            (
                Who::Other,
                Some(Contact {
                    target: Target::Sprite(kind),
                    ..
                }),
            ) => vec![kind],
            (Who::Each, _) => self.each.into_iter().collect(),
            (Who::Only(kind), _) => vec![kind],
            (Who::New | Who::Subject | Who::Other, _) => spawned.collect(),
        }
    }
}

impl Script {
    pub fn variable(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|known| known.name == name)
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.rules.iter().flat_map(|rule| &rule.actions)
    }

    pub fn contacts(&self) -> impl Iterator<Item = Contact> {
        self.rules.iter().filter_map(Rule::contact)
    }

    /// Returns each different contact with a kind of tile for which `kind` has a `hits` rule.
    pub fn tile_hits(&self, kind: usize) -> Vec<Contact> {
        let mut found = Vec::new();
        for contact in self.contacts().filter(|it| it.kind == kind && it.once) {
            if matches!(contact.target, Target::Tile(_)) && !found.contains(&contact) {
                found.push(contact);
            }
        }
        found
    }

    /// Returns every subexpression of every rule and text.
    pub fn terms(&self) -> impl Iterator<Item = &Expr> {
        let of_texts = self.texts.iter().flat_map(Text::expressions);
        let of_rules = self.rules.iter().flat_map(Rule::expressions);
        of_rules.chain(of_texts).flat_map(Expr::parts)
    }

    pub fn uses_random(&self) -> bool {
        self.terms().any(|term| matches!(term, Expr::Random(_)))
    }

    /// Returns whether a rule changes the map.
    pub fn paints(&self) -> bool {
        (self.actions()).any(|action| matches!(action, Action::Paint(_)))
    }

    /// Returns whether a rule has `move K by`.
    pub fn slides(&self) -> bool {
        (self.actions()).any(|action| matches!(action, Action::Move(..)))
    }

    /// Returns each kind and axis for which some rule sets a position or a velocity.
    pub fn driven(&self) -> Vec<(usize, usize)> {
        self.setting(|place| match place {
            Place::Position(who, axis) | Place::Velocity(who, axis) => Some((who, axis)),
            _ => None,
        })
    }

    /// Returns each kind and axis for which some rule sets a position.
    pub fn placed(&self) -> Vec<(usize, usize)> {
        self.setting(|place| match place {
            Place::Position(who, axis) => Some((who, axis)),
            _ => None,
        })
    }

    fn setting(&self, field: impl Fn(Place) -> Option<(Who, usize)>) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for rule in &self.rules {
            let places = rule.actions.iter().flat_map(|action| match action {
                Action::Set(place, _) => vec![*place],
                Action::Move(who, distances) => (0..2)
                    .filter(|&axis| distances[axis] != Expr::Number(0))
                    .map(|axis| Place::Position(*who, axis))
                    .collect(),
                _ => Vec::new(),
            });
            for (who, axis) in places.filter_map(&field) {
                found.extend(rule.kinds_of(who).into_iter().map(|kind| (kind, axis)));
            }
        }
        found
    }

    /// Returns whether there is nothing to run: no rules, no `paused` variable, and only fixed texts.
    pub fn is_inert(&self) -> bool {
        let is_paused = self.variable(PAUSED).is_some();
        self.rules.is_empty() && self.terms().next().is_none() && !is_paused
    }
}
