//! These types hold a scene's variables, rules and functions as they were written, with every name resolved.

use std::collections::BTreeSet;

use super::{
    Action, Aspect, Body, Bounds, EMPTY, Expr, ONE, Place, Property, Speech, Text, Who, tile_value,
};
use crate::Pads;

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub variables: Vec<Variable>,
    pub arrays: Vec<Array>,
    pub constants: Vec<Variable>,
    /// The rules are in the order of the file.
    pub rules: Vec<Rule>,
    /// The scene itself has this many rules. Any rule whose `number` is this or more was
    /// generated from roles.
    pub written_rules: usize,
    /// A function comes after all those that it calls.
    pub functions: Vec<Function>,
    pub texts: Vec<Text>,
    pub speeches: Vec<Speech>,
    /// This is set if roles are all that the scene needs the rule unit for.
    pub is_only_roles: bool,
    /// These are the kinds and axes for which some rule sets a position, and a position or a velocity.
    pub placed: BTreeSet<(usize, usize)>,
    pub driven: BTreeSet<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct Variable<T = i32> {
    pub name: String,
    pub initial: T,
    /// The variable outlives `restart` and the power.
    pub is_kept: bool,
    /// This gives the file and line of the declaration. It is `None` if the engine supplies the variable.
    pub declared: Option<String>,
}

pub type Array = Variable<Vec<i32>>;

impl Variable {
    pub fn built_in(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            initial: 0,
            is_kept: false,
            declared: None,
        }
    }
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
    pub name: Option<String>,
    pub when: String,
    pub trigger: Trigger,
    /// This is the kind that `for` names.
    pub each: Option<usize>,
    pub condition: Option<Expr>,
    pub body: Body,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    /// This gives the file and line where the function was written. It is `None` for a built-in one.
    pub location: Option<String>,
    pub parameters: usize,
    pub body: Body,
    pub result: Bounds,
    /// The function changes nothing but its own locals, and draws no random number.
    pub is_pure: bool,
    /// A call of it nests this deep, counting itself.
    pub depth: usize,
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

impl Function {
    pub fn is_sine(&self) -> bool {
        self.location.is_none() && self.name == "sin"
    }
}

impl Side {
    pub fn opposite(self) -> Self {
        Self {
            sign: -self.sign,
            ..self
        }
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

    /// Returns the rule's `name`, or else its `when`.
    pub fn label(&self) -> &str {
        self.name.as_ref().unwrap_or(&self.when)
    }

    /// Returns every subexpression of the rule's condition and statements.
    pub fn terms(&self) -> impl Iterator<Item = &Expr> {
        (self.condition.iter().flat_map(Expr::parts)).chain(self.body.terms())
    }
}

impl Script {
    pub fn variable(&self, name: &str) -> Option<usize> {
        self.variables.iter().position(|known| known.name == name)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        let of_functions = self.functions.iter().map(|it| &it.body);
        self.rules.iter().map(|it| &it.body).chain(of_functions)
    }

    /// Returns every statement of every rule and function.
    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        self.bodies().flat_map(Body::all_actions)
    }

    /// Returns the functions that these `terms` call, directly or through others.
    pub fn callees<'a>(&'a self, terms: impl Iterator<Item = &'a Expr>) -> BTreeSet<usize> {
        let called = |term: &Expr| match term {
            Expr::Call(function, _) => Some(*function),
            _ => None,
        };
        let mut found: BTreeSet<_> = terms.filter_map(called).collect();
        for (number, function) in self.functions.iter().enumerate().rev() {
            if found.contains(&number) {
                found.extend(function.body.terms().filter_map(called));
            }
        }
        found
    }

    /// Returns every statement that a rule can run, in the functions that it calls too.
    pub fn actions_of<'a>(&'a self, rule: &'a Rule) -> impl Iterator<Item = &'a Action> {
        let called = self.callees(rule.terms()).into_iter();
        (rule.body.all_actions()).chain(called.flat_map(|it| self.functions[it].body.all_actions()))
    }

    /// Returns whether working out `expr` changes nothing.
    pub fn is_pure(&self, expr: &Expr) -> bool {
        expr.parts().all(|part| match part {
            Expr::Random(_) => false,
            Expr::Call(function, _) => self.functions[*function].is_pure,
            _ => true,
        })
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

    /// Returns every subexpression of every rule, function and text.
    pub fn terms(&self) -> impl Iterator<Item = &Expr> {
        let of_texts = self.texts.iter().flat_map(Text::expressions);
        (self.rules.iter().flat_map(Rule::terms))
            .chain(self.functions.iter().flat_map(|it| it.body.terms()))
            .chain(of_texts.flat_map(Expr::parts))
    }

    /// Returns each property that the script reads or sets, with its sprite.
    pub fn properties(&self) -> impl Iterator<Item = (Who, Property)> {
        let read = self.terms().filter_map(|term| match term {
            Expr::Read(Place::Of(who, property)) => Some((*who, *property)),
            _ => None,
        });
        read.chain(self.actions().filter_map(|action| match action {
            Action::Set(Place::Of(who, property), _) => Some((*who, *property)),
            _ => None,
        }))
    }

    /// Returns whether a rule sets this value of some sprite.
    pub fn sets_style(&self, aspect: Aspect) -> bool {
        self.actions().any(
            |it| matches!(it, Action::Set(Place::Of(_, Property::Style(own)), _) if *own == aspect),
        )
    }

    /// Returns whether sprites must remember this value. That is so if something reads it, or if a new pose needs it.
    pub fn keeps_style(&self, aspect: Aspect) -> bool {
        self.terms().any(
            |it| matches!(it, Expr::Read(Place::Of(_, Property::Style(own))) if *own == aspect),
        ) || match aspect {
            Aspect::Angle => self.sets_style(Aspect::Zoom),
            Aspect::Zoom => self.sets_style(Aspect::Angle),
            Aspect::Opacity => false,
        }
    }

    pub fn uses_random(&self) -> bool {
        self.terms().any(|term| matches!(term, Expr::Random(_)))
    }

    /// Returns whether a rule changes the map.
    pub fn paints(&self) -> bool {
        (self.actions()).any(|action| matches!(action, Action::Paint(_) | Action::SetTile(..)))
    }

    /// Returns whether a rule changes cells that it names by column and row.
    pub fn sets_tiles(&self) -> bool {
        (self.actions()).any(|action| matches!(action, Action::SetTile(..)))
    }

    /// Returns what rules can put in a cell, in a scene with this many `kinds` of tile. `None` is nothing.
    pub fn painted(&self, kinds: usize) -> BTreeSet<Option<usize>> {
        let all = || (0..kinds).map(Some).chain([None]);
        let painted = self.actions().flat_map(|action| match action {
            Action::Paint(kind) => vec![*kind],
            Action::SetTile(_, Expr::Number(value)) => {
                let whole = value.div_euclid(ONE) * ONE;
                all()
                    .filter(|kind| kind.map_or(EMPTY, tile_value) == whole)
                    .collect()
            }
            Action::SetTile(..) => all().collect(),
            _ => Vec::new(),
        });
        painted.collect()
    }

    /// Returns whether a rule has `move K by`.
    pub fn slides(&self) -> bool {
        (self.actions()).any(|action| matches!(action, Action::Move(..)))
    }

    /// Returns whether a rule sets the camera along `axis`.
    pub fn pans(&self, axis: usize) -> bool {
        (self.actions())
            .any(|action| matches!(action, Action::Set(Place::Camera(it), _) if *it == axis))
    }

    /// Fills in `placed` and `driven`, once all the rules are known.
    pub fn note_drives(&mut self) {
        let (mut placed, mut sped) = (BTreeSet::new(), BTreeSet::new());
        for action in self.actions() {
            match action {
                Action::Set(Place::Of(who, Property::Position(axis)), _) => {
                    _ = placed.insert((who.kind, *axis))
                }
                Action::Set(Place::Of(who, Property::Velocity(axis)), _) => {
                    _ = sped.insert((who.kind, *axis))
                }
                Action::Move(who, distances) => {
                    let axes = (0..2).filter(|&axis| distances[axis] != Expr::Number(0));
                    placed.extend(axes.map(|axis| (who.kind, axis)));
                }
                _ => {}
            }
        }
        (self.driven, self.placed) = (&placed | &sped, placed);
    }

    /// Returns how many values outlive the power.
    pub fn kept_values(&self) -> usize {
        let arrays = self.arrays.iter().filter(|it| it.is_kept);
        self.variables.iter().filter(|it| it.is_kept).count()
            + arrays.map(|it| it.initial.len()).sum::<usize>()
    }

    /// Returns whether there is nothing to run: no rules, no `paused` variable, and only fixed texts.
    pub fn is_inert(&self) -> bool {
        let is_paused = self.variable(PAUSED).is_some();
        self.rules.is_empty() && self.terms().next().is_none() && !is_paused
    }
}
