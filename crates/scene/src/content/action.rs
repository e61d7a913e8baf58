//! These types hold the statements of a rule or a function, with every name resolved.

use super::{Change, Expr, Name, Place, Who};

/// A body is what a rule or a function does.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub actions: Vec<Action>,
    pub locals: usize,
    /// These sprites are placed when the body ends. Each comes with the most that it may have been changed.
    pub changes: Vec<(Who, Change)>,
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
    /// The sprite is placed at the end of its block, or at that block's next `spawn`. Nothing is spawned unless
    /// `needs` is true.
    Spawn {
        who: Who,
        corner: [Expr; 2],
        needs: Expr,
    },
    /// The tile that was hit becomes one of this kind. `None` removes it.
    Paint(Option<usize>),
    /// The cell at a column and a row gets a new value.
    SetTile([Expr; 2], Expr),
    Play(usize),
    Stop(usize),
    /// The number is a speech, and the expressions give the numbers in it.
    Say(usize, Vec<Expr>),
    Restart,
    Goto(Expr),
    /// The first branch whose condition holds is run.
    If(Vec<(Expr, Vec<Action>)>),
    /// The local `counter` goes from the first limit to below the second, in at most `rounds` steps.
    Count {
        counter: usize,
        limits: [Expr; 2],
        rounds: usize,
        body: Vec<Action>,
    },
    /// The body runs for each living sprite of a kind, which is placed at the end of its round.
    Each(Who, Vec<Action>),
    Break,
    Return(Expr),
    /// The expression is a call, whose result is dropped.
    Evaluate(Expr),
}

/// Returns each of `actions`, followed by those that are nested in it.
pub fn nested(actions: &[Action]) -> impl Iterator<Item = &Action> {
    let mut waiting: Vec<_> = actions.iter().rev().collect();
    std::iter::from_fn(move || {
        let action = waiting.pop()?;
        waiting.extend(action.blocks().into_iter().flatten().rev());
        Some(action)
    })
}

impl Action {
    /// Returns the blocks of statements that are directly inside this one.
    pub fn blocks(&self) -> Vec<&[Action]> {
        match self {
            Self::If(branches) => branches.iter().map(|(_, block)| &block[..]).collect(),
            Self::Count { body, .. } | Self::Each(_, body) => vec![body],
            _ => Vec::new(),
        }
    }

    /// Returns the statement's own expressions, without those of its blocks.
    pub fn expressions(&self) -> Vec<&Expr> {
        match self {
            Self::Set(Place::Element(_, index), value) => vec![index, value],
            Self::Set(_, value)
            | Self::Goto(value)
            | Self::Return(value)
            | Self::Evaluate(value) => vec![value],
            Self::Move(_, [a, b]) | Self::Count { limits: [a, b], .. } => vec![a, b],
            Self::Spawn {
                corner: [a, b],
                needs: c,
                ..
            }
            | Self::SetTile([a, b], c) => vec![a, b, c],
            Self::Say(_, values) => values.iter().collect(),
            Self::If(branches) => branches.iter().map(|(condition, _)| condition).collect(),
            Self::Remove(_)
            | Self::Respawn(_)
            | Self::Becomes(..)
            | Self::Shows(..)
            | Self::Paint(_)
            | Self::Play(_)
            | Self::Stop(_)
            | Self::Restart
            | Self::Each(..)
            | Self::Break => Vec::new(),
        }
    }

    /// Returns the sprite that the statement acts on, makes or loops over.
    pub fn sprite(&self) -> Option<Who> {
        match self {
            Self::Set(place, _) => place.owner(),
            Self::Move(who, _)
            | Self::Remove(who)
            | Self::Respawn(who)
            | Self::Becomes(who, ..)
            | Self::Shows(who, ..)
            | Self::Spawn { who, .. }
            | Self::Each(who, _) => Some(*who),
            _ => None,
        }
    }
}

impl Body {
    pub fn new(actions: Vec<Action>, locals: usize) -> Self {
        let is_own = |who: Who| !matches!(who.name, Name::Looped(_) | Name::New(_));
        Self {
            changes: Change::all_in(&actions, is_own),
            actions,
            locals,
        }
    }

    pub fn all_actions(&self) -> impl Iterator<Item = &Action> {
        nested(&self.actions)
    }

    /// Returns every subexpression of every statement.
    pub fn terms(&self) -> impl Iterator<Item = &Expr> {
        (self.all_actions().flat_map(Action::expressions)).flat_map(Expr::parts)
    }
}
