//! Warns of rules, variables and sounds that can make no difference to a game.

use std::collections::BTreeSet;

use super::are_in_line;
use crate::reach::Reach;
use scene::{
    Action, Contact, Expr, Name, ONE, Operator, Place, Property, Rule, Scene, Sprite, Target, Text,
    Who,
};

pub fn dead_rules(scene: &Scene) -> Vec<String> {
    let possible = Possible::in_scene(scene);
    let cases = scene.script.rules.chunk_by(|a, b| a.number == b.number);
    // Rules that were generated from roles have no line that the author could mend.
    let written = cases.filter(|cases| cases[0].number < scene.script.written_rules);
    let warning = |cases: &[Rule]| {
        let reasons: Option<Vec<_>> = cases.iter().map(|rule| possible.obstacle(rule)).collect();
        let Rule { location, when, .. } = &cases[0];
        Some(format!(
            "{location}: `{when}` can never fire: {}",
            reasons?[0]
        ))
    };
    written.filter_map(warning).collect()
}

/// This identifies a variable, which is the same one whichever sprite or index it is read with.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Variable(usize),
    Array(usize),
    Own(usize, usize),
}

impl Identity {
    fn of(place: &Place) -> Option<Self> {
        match *place {
            Place::Variable(number) => Some(Self::Variable(number)),
            Place::Element(number, _) => Some(Self::Array(number)),
            Place::Of(_, Property::Own(kind, number)) => Some(Self::Own(kind, number)),
            _ => None,
        }
    }

    fn read_by(expr: &Expr) -> impl Iterator<Item = Self> {
        expr.parts().filter_map(|part| match part {
            Expr::Read(place) => Self::of(place),
            _ => None,
        })
    }
}

pub fn unread_variables(scene: &Scene) -> Vec<String> {
    let script = &scene.script;
    let conditions = script.rules.iter().flat_map(|rule| &rule.condition);
    let shown = script.texts.iter().flat_map(Text::expressions);
    let mut read: BTreeSet<_> = conditions
        .chain(shown)
        .flat_map(Identity::read_by)
        .collect();
    for action in script.actions() {
        // A read such as that in `score += 1` only updates the variable itself, so it does not count.
        let own = if let Action::Set(place, _) = action {
            Identity::of(place)
        } else {
            None
        };
        read.extend(
            action
                .expressions()
                .into_iter()
                .flat_map(Identity::read_by)
                .filter(|&it| Some(it) != own),
        );
    }
    let variables = script
        .variables
        .iter()
        .enumerate()
        .filter(|(_, it)| !scene.gives_meaning_to(&it.name));
    let arrays = script.arrays.iter().enumerate();
    let own = scene.kinds.iter().enumerate().flat_map(|(kind, declared)| {
        let variables = declared.variables.iter().enumerate();
        variables.map(move |(number, it)| (Identity::Own(kind, number), &it.name, &it.declared))
    });
    (variables.map(|(number, it)| (Identity::Variable(number), &it.name, &it.declared)))
        .chain(arrays.map(|(number, it)| (Identity::Array(number), &it.name, &it.declared)))
        .chain(own)
        .filter(|(identity, ..)| !read.contains(identity))
        .filter_map(|(_, name, declared)| {
            let place = declared.as_ref()?;
            Some(format!("{place}: nothing reads `{name}`. Test it in an `if`, show it in a [[text]], or remove it."))
        })
        .collect()
}

pub fn uncalled_functions(scene: &Scene) -> Vec<String> {
    let script = &scene.script;
    let shown = script
        .texts
        .iter()
        .flat_map(Text::expressions)
        .flat_map(Expr::parts);
    let called = script.callees(script.rules.iter().flat_map(Rule::terms).chain(shown));
    let uncalled = script
        .functions
        .iter()
        .enumerate()
        .filter(|(number, _)| !called.contains(number));
    uncalled
        .filter_map(|(_, it)| {
            Some(format!(
                "{}: no rule calls `{}`. Call it, or remove it.",
                it.location.as_ref()?,
                it.name
            ))
        })
        .collect()
}

pub fn overruled_velocities(scene: &Scene) -> Vec<String> {
    let is_steered = |kind: usize, axis: usize| {
        let mut forms = scene
            .forms()
            .filter(|form| form.kind == Some(kind))
            .peekable();
        forms.peek().is_some()
            && forms.all(|form| {
                form.behaviour
                    .player
                    .is_some_and(|player| player.is_steered_at_once(axis))
            })
    };
    let warning = |rule: &Rule| {
        rule.body.all_actions().find_map(|action| {
            let Action::Set(Place::Of(who, Property::Velocity(axis)), _) = *action else {
                return None;
            };
            let (name, axis_name) = (&scene.kinds[who.kind].name, ["x", "y"][axis]);
            is_steered(who.kind, axis).then(|| format!(
                "{}: the buttons set `{name}.v{axis_name}` before every move, so this cannot. Change `{name}.{axis_name}` instead.",
                rule.location
            ))
        })
    };
    scene.script.rules.iter().filter_map(warning).collect()
}

pub fn unplayed_sounds(scene: &Scene) -> Vec<String> {
    let is_played = |sound| scene.script.actions().any(|it| *it == Action::Play(sound));
    let sounds = scene.sounds.iter().enumerate();
    (sounds.filter(|&(number, _)| !is_played(number)))
        .map(|(_, sound)| {
            format!(
                "{}: nothing plays `{name}`. Give a rule the action `play {name}`.",
                sound.location,
                name = sound.name
            )
        })
        .collect()
}

/// This records what can ever happen in a scene, as far as static analysis can tell.
struct Possible<'a> {
    scene: &'a Scene,
    reach: Reach<'a>,
    kinds: BTreeSet<usize>,
    tiles: BTreeSet<usize>,
    /// This lists each variable's possible values. It is `None` for a computed variable, which may have any.
    values: Vec<Option<BTreeSet<i32>>>,
}

impl<'a> Possible<'a> {
    /// Starts from the scene as placed, and adds the effects of each rule that can fire until no more can.
    fn in_scene(scene: &'a Scene) -> Self {
        let placed = scene.sprites[..scene.placed].iter();
        let cells = scene.placed_cells();
        let variables = scene.script.variables.iter();
        let mut possible = Self {
            scene,
            reach: Reach::of(scene),
            kinds: placed.filter_map(|sprite| sprite.kind).collect(),
            tiles: cells.filter_map(|cell| cell.kind).collect(),
            values: variables
                .map(|it| (!it.is_kept).then(|| [it.initial].into()))
                .collect(),
        };
        let mut waiting: Vec<_> = scene.script.rules.iter().collect();
        loop {
            let (live, rest): (Vec<_>, _) =
                (waiting.into_iter()).partition(|rule| possible.obstacle(rule).is_none());
            if live.is_empty() {
                return possible;
            }
            for action in live.iter().flat_map(|rule| scene.script.actions_of(rule)) {
                possible.allow(action);
            }
            waiting = rest;
        }
    }

    fn allow(&mut self, action: &Action) {
        match *action {
            Action::Spawn {
                who: Who { kind, .. },
                ..
            }
            | Action::Becomes(.., kind) => _ = self.kinds.insert(kind),
            Action::Paint(kind) => self.tiles.extend(kind),
            Action::SetTile(..) => self.tiles.extend(
                self.scene
                    .script
                    .painted(self.scene.tile_kinds.len())
                    .into_iter()
                    .flatten(),
            ),
            Action::Set(Place::Variable(number), Expr::Number(value)) => {
                (self.values[number].iter_mut()).for_each(|values| _ = values.insert(value));
            }
            Action::Set(Place::Variable(number), _) => self.values[number] = None,
            _ => {}
        }
    }

    /// Returns why `rule` cannot fire and what to do about it, or `None` if it can fire.
    fn obstacle(&self, rule: &Rule) -> Option<String> {
        let is_false = |condition| self.values_of(condition) == Some([0].into());
        (rule.each.and_then(|kind| self.lack_of(kind)))
            .or_else(|| self.obstacle_to(rule.contact()?))
            .or_else(|| self.forestalling(rule))
            .or_else(|| {
                (rule.condition.as_ref().is_some_and(is_false)).then(|| {
                    "its `if` is always false. Let another rule change what it tests.".to_owned()
                })
            })
    }

    /// Reports an earlier rule for the same contact that always removes a sprite before `rule` can run.
    fn forestalling(&self, rule: &Rule) -> Option<String> {
        let own = rule.contact()?;
        // A contact carries on when its sprites change kind, so a `once` rule for the new kinds misses it.
        let kinds_change = self
            .scene
            .kinds
            .iter()
            .any(|kind| !kind.may_become.is_empty());
        let covers = |earlier: Contact| {
            let is_mirrored = earlier.target == Target::Sprite(own.kind)
                && own.target == Target::Sprite(earlier.kind);
            let is_same = (earlier.kind, earlier.target) == (own.kind, own.target);
            (is_same || is_mirrored)
                && earlier.from.is_none()
                && (own.once || !earlier.once || !kinds_change)
        };
        let takes_away = |earlier: &Rule| {
            // These actions may end their rule, so later ones may not run.
            let may_end = |it: &Action| {
                matches!(
                    it,
                    Action::Spawn { .. }
                        | Action::Becomes(..)
                        | Action::Return(_)
                        | Action::If(_)
                        | Action::Count { .. }
                        | Action::Each(..)
                )
            };
            let mut certain = earlier
                .body
                .actions
                .iter()
                .take_while(|action| !may_end(action));
            let is_certain = earlier.condition.is_none() && earlier.each.is_none();
            is_certain
                && certain.any(|action| {
                    matches!(
                        action,
                        Action::Remove(who) | Action::Respawn(who) if matches!(who.name, Name::Subject | Name::Other)
                    )
                })
        };
        let mut earlier = self
            .scene
            .script
            .rules
            .iter()
            .take_while(|it| it.number < rule.number);
        let culprit = earlier.find(|it| it.contact().is_some_and(covers) && takes_away(it))?;
        Some(format!(
            "the rule on line {} has removed the sprite by then. Move this one above it.",
            culprit.line()
        ))
    }

    fn lack_of(&self, kind: usize) -> Option<String> {
        let name = &self.scene.kinds[kind].name;
        (!self.kinds.contains(&kind))
            .then(|| format!("there is never a `{name}`. Place one, or let a rule spawn it."))
    }

    fn obstacle_to(&self, contact: Contact) -> Option<String> {
        let (scene, name) = (self.scene, &self.scene.kinds[contact.kind].name);
        let slots = |kind| (scene.sprites.iter()).filter(move |slot| scene.may_be(slot, kind));
        let moves = |kind, axes: &[usize]| {
            slots(kind).any(|slot| axes.iter().any(|&axis| self.reach.can_move(slot, axis)))
        };
        let overlaps = |a: &Sprite, b: &Sprite| {
            !std::ptr::eq(a, b) && are_in_line(scene, [a, b], 0) && are_in_line(scene, [a, b], 1)
        };
        let has_ground = scene.possible_cells().any(|cell| cell.is_ground());
        let obstacle = match contact.target {
            _ if !self.kinds.contains(&contact.kind) => return self.lack_of(contact.kind),
            Target::Sprite(other) if !self.kinds.contains(&other) => return self.lack_of(other),
            Target::Sprite(other) if other == contact.kind && scene.kinds[other].limit < 2 => {
                format!("there is only one `{name}`. Raise its `limit`, or place another.")
            }
            Target::Sprite(other)
                if !moves(contact.kind, &[0, 1])
                    && !moves(other, &[0, 1])
                    && !slots(other).any(|b| slots(contact.kind).any(|a| overlaps(a, b))) =>
            {
                "neither of them ever moves. Give one a `velocity`.".to_owned()
            }
            Target::Tile(tile) if !self.tiles.contains(&tile) => {
                "the map never has that tile. Put one in it.".to_owned()
            }
            Target::Wall if !has_ground => {
                "no tile is solid. The screen's edges are `left`, `right`, `top` and `bottom`."
                    .to_owned()
            }
            Target::Wall if !moves(contact.kind, &[0, 1]) => {
                format!("`{name}` never moves. Give it a `velocity`.")
            }
            Target::Edge(edge) if contact.from.is_some_and(|from| from != edge.opposite()) => {
                "that edge cannot be reached from that side. Remove the `from`.".to_owned()
            }
            Target::Edge(edge) if !moves(contact.kind, &[edge.axis]) => {
                let axis = ["X", "Y"][edge.axis];
                format!("`{name}` never moves along {axis}. Give it a `velocity` that way.")
            }
            _ => return None,
        };
        Some(obstacle)
    }

    /// Returns all the values that a condition can have, or `None` if they cannot be listed.
    fn values_of(&self, expr: &Expr) -> Option<BTreeSet<i32>> {
        let truths = |expr: &Expr| self.values_of(expr).unwrap_or([0, ONE].into());
        let truth = |is_true: bool| i32::from(is_true) * ONE;
        let (operator, left, right) = match expr {
            Expr::Number(number) => return Some([*number].into()),
            Expr::Read(Place::Variable(number)) => return self.values[*number].clone(),
            Expr::Count(kind) if !self.kinds.contains(kind) => return Some([0].into()),
            Expr::Not(inner) => {
                return Some(truths(inner).iter().map(|&it| truth(it == 0)).collect());
            }
            Expr::Binary(both @ (Operator::And | Operator::Or), a, b) => {
                (both, truths(a), truths(b))
            }
            Expr::Binary(operator, a, b) => (operator, self.values_of(a)?, self.values_of(b)?),
            _ => return None,
        };
        let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
        let results = pairs.map(|(&a, &b)| {
            Some(truth(match operator {
                Operator::Less => a < b,
                Operator::LessOrEqual => a <= b,
                Operator::Greater => a > b,
                Operator::GreaterOrEqual => a >= b,
                Operator::Equal => a == b,
                Operator::Unequal => a != b,
                Operator::And => a != 0 && b != 0,
                Operator::Or => a != 0 || b != 0,
                _ => return None,
            }))
        });
        results.collect()
    }
}
