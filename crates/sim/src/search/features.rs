//! Tells states apart, by what a player would call progress and by where the player is.

use model::Game;
use scene::{Claim, Expr, Name, ONE, Place, Property, Scene, Who};

/// Places are squares of this many pixels.
const PLACE_SIZE: i32 = 16;
/// No more sprites than this count as the player, and no more elements of arrays than this as features.
const MOST_PLAYERS: usize = 2;
const MOST_ELEMENTS: usize = 64;
/// A value that changes this many times running is a timer or the like. Beyond `SMALL`, only its size then counts.
const RESTLESS: usize = 3;
const SMALL: i32 = 4 * ONE;

/// A fact is the number of a feature, and its value.
pub type Fact = (usize, i32);
pub type Spot = [[i32; 2]; MOST_PLAYERS];

struct Feature {
    expr: Expr,
    /// The goal names this value, so every change of it may be progress.
    is_in_goal: bool,
    last: Option<i32>,
    changes: usize,
    is_restless: bool,
}

pub struct Features {
    features: Vec<Feature>,
    players: Vec<usize>,
}

impl Features {
    pub fn new(scene: &Scene, goal: &Claim) -> Self {
        let script = &scene.script;
        let mut all = vec![Expr::Level];
        all.extend((0..script.variables.len()).map(|it| Expr::Read(Place::Variable(it))));
        all.extend((0..scene.kinds.len()).map(Expr::Count));
        all.extend(scene.changeable_tiles().into_iter().map(Expr::CountTiles));
        let elements = script
            .arrays
            .iter()
            .enumerate()
            .flat_map(|(array, declared)| {
                let element = move |index| {
                    Expr::Read(Place::Element(
                        array,
                        Expr::Number(index as i32 * ONE).into(),
                    ))
                };
                (0..declared.initial.len()).map(element)
            });
        all.extend(elements.take(MOST_ELEMENTS));
        for (kind, declared) in scene.kinds.iter().enumerate().filter(|it| it.1.limit == 1) {
            let who = Who {
                name: Name::Only,
                kind,
            };
            all.extend(
                (0..declared.variables.len())
                    .map(|it| Expr::Read(Place::Of(who, Property::Own(kind, it)))),
            );
        }
        let stands_alone = |expr: &&Expr| {
            let is_bound = |it: &Expr| {
                matches!(it, Expr::Read(Place::Local(_)))
                    || it.sprite().is_some_and(|who| who.name == Name::Each)
            };
            !matches!(expr, Expr::Number(_)) && !expr.parts().any(is_bound)
        };
        let of_goal: Vec<_> = goal
            .condition
            .parts()
            .filter(stands_alone)
            .cloned()
            .collect();
        all.retain(|it| !of_goal.contains(it));
        let feature = |is_in_goal| {
            move |expr| Feature {
                expr,
                is_in_goal,
                last: None,
                changes: 0,
                is_restless: false,
            }
        };
        Self {
            features: (of_goal
                .into_iter()
                .map(feature(true))
                .chain(all.into_iter().map(feature(false))))
            .collect(),
            players: players(scene),
        }
    }

    pub fn begin_try(&mut self) {
        self.features.iter_mut().for_each(|it| it.last = None);
    }

    pub fn of(&mut self, game: &mut Game) -> (Vec<Fact>, Spot) {
        let facts = self
            .features
            .iter_mut()
            .map(|it| it.note(game.value(&it.expr)));
        let facts = facts.enumerate().collect();
        let mut spot = Spot::default();
        for (square, &slot) in spot.iter_mut().zip(&self.players) {
            *square = game.corner(slot).map(|it| it.div_euclid(PLACE_SIZE));
        }
        (facts, spot)
    }
}

impl Feature {
    /// Takes the feature's next value, and returns as much of it as counts.
    fn note(&mut self, value: i32) -> i32 {
        let has_changed = self.last.replace(value).is_some_and(|it| it != value);
        self.changes = if has_changed { self.changes + 1 } else { 0 };
        self.is_restless |= self.changes >= RESTLESS;
        if !self.is_restless {
            return value;
        }
        if self.is_in_goal || (-SMALL..SMALL).contains(&value) {
            return value & -ONE;
        }
        value.signum() << value.unsigned_abs().ilog2().min(i32::BITS - 2)
    }
}

/// Returns the slots of the sprites that the buttons steer, either by `player` or else by rules.
fn players(scene: &Scene) -> Vec<usize> {
    let slots = |is_one: &dyn Fn(&scene::Sprite) -> bool| -> Vec<_> {
        (0..scene.sprites.len())
            .filter(|&it| is_one(&scene.sprites[it]))
            .take(MOST_PLAYERS)
            .collect()
    };
    let is_driven = |kind: usize| {
        scene.kinds[kind].limit == 1 && scene.script.driven.iter().any(|it| it.0 == kind)
    };
    match scene.has_player() {
        true => slots(&|it| it.behaviour.player.is_some()),
        false => slots(&|it| it.kind.is_some_and(is_driven)),
    }
}
