//! Checks that the compiled program means what the rules say. This is translation validation.
//!
//! ```text
//! instructions ─► program ─┐
//!                          ├─► two paths through one world ─► z3: they leave the same game
//!  parsed rule ─► rules ───┘
//! ```
//!
//! Each rule and each function is checked on its own, from any state of the game. So is the code that fires the
//! rules. The compiler's source map says where to look.

mod calls;
mod facts;
mod layout;
mod liveness;
mod logic;
mod peripherals;
mod program;
mod rules;
mod searches;
mod sprites;
mod state;
mod world;

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Instant;

use anyhow::{Context, Result};

use super::Game;
use compile::RuleCode;
use layout::Layout;
use logic::{Logic, wholes};
use program::Runner;
use rules::Reader;
use scene::{Contact, Name, Target};
use state::{Path, Register};
use world::World;

/// A piece is a span of the program that is checked on its own.
#[derive(Clone, Copy)]
enum Piece<'m> {
    Rule(&'m RuleCode),
    Function(usize),
    TimedRules,
    PairRules,
    MapRules,
}

/// This holds a game's program, and where its rules are in that.
pub struct Translation<'g>(Layout<'g>);

impl<'g> Translation<'g> {
    pub fn of(game: &'g Game) -> Result<Self> {
        Layout::new(game).map(Self)
    }

    fn pieces(&self) -> Vec<(Piece<'_>, Range<usize>)> {
        let map = &self.0.map;
        let rules = map
            .rules
            .iter()
            .map(|it| (Piece::Rule(it), it.span.clone()));
        let functions = map
            .functions
            .iter()
            .map(|it| (Piece::Function(*it.0), it.1.clone()));
        let triggers = [
            (Piece::TimedRules, map.timed_rules.clone()),
            (Piece::PairRules, map.pair_rules.clone()),
            (Piece::MapRules, map.map_rules.clone()),
        ];
        rules.chain(functions).chain(triggers).collect()
    }

    /// Fails with the first piece of the program that is not shown to mean what the scene says.
    pub fn check(&self, deadline: Instant) -> Result<()> {
        for (piece, span) in self.pieces() {
            let logic = Logic::new(self.0.scene.resolution.into(), deadline);
            let world = World::new(&logic, &self.0);
            let outcome = match piece {
                Piece::Rule(code) => check_rule(&world, code),
                Piece::Function(function) => check_function(&world, function, span),
                Piece::TimedRules => check_timed_rules(&world, span),
                Piece::PairRules => check_pair_rules(&world, span),
                Piece::MapRules => check_map_rules(&world, span),
            };
            outcome
                .and_then(|()| world.discharge())
                .with_context(|| self.name_of(piece))?;
        }
        Ok(())
    }

    fn name_of(&self, piece: Piece) -> String {
        let script = &self.0.scene.script;
        match piece {
            Piece::Rule(code) => format!(
                "in the rule `{}` ({})",
                script.rules[code.rule].label(),
                script.rules[code.rule].location
            ),
            Piece::Function(function) => {
                format!("in the function `{}`", script.functions[function].name)
            }
            Piece::TimedRules => "in firing the rules of times and buttons".to_owned(),
            Piece::PairRules => "in firing the rules of two sprites".to_owned(),
            Piece::MapRules => "in firing the rules of walls, edges and tiles".to_owned(),
        }
    }
}

/// Returns a path for the parsed rules, and one for the program, that begin with the same game.
fn begin<'l>(world: &World<'l>) -> [Path<'l>; 2] {
    let game = world.any_path();
    let unit = Runner::begin(world, &game);
    [game, unit]
}

fn check_rule<'l>(world: &World<'l>, code: &RuleCode) -> Result<()> {
    let ([mut path, start], layout) = (begin(world), world.layout);
    let rule = &layout.scene.script.rules[code.rule];
    let named: Vec<_> = code
        .named
        .iter()
        .map(|&(name, pointer)| (name, start[Register::Pointer(pointer)]))
        .collect();
    for &(name, slot) in &named {
        let kind = match (name, rule.contact().context("the rule has no contact")?) {
            (
                Name::Other,
                Contact {
                    target: Target::Sprite(kind),
                    ..
                },
            )
            | (_, Contact { kind, .. }) => kind,
        };
        world
            .logic
            .assume(world.can_hold_any(slot, layout.set_of(kind).groups));
    }
    layout.check_that_it_spares_live_words(code.span.clone())?;
    let (end, rounds) = Runner::run(world, code.span.clone(), start.clone(), false)?;
    Reader::new(world, code.span.clone(), rounds).rule(rule, named, &mut path)?;
    world.require_agreement([&path, &end], "the end");
    for pointer in code.named.iter().map(|it| Register::Pointer(it.1)) {
        world.require(
            end.guard,
            end[pointer].equals(start[pointer]),
            "the program may lose a sprite of the contact",
        );
    }
    Ok(())
}

fn check_function(world: &World, function: usize, span: Range<usize>) -> Result<()> {
    let [mut path, start] = begin(world);
    let parameters = 0..world.layout.scene.script.functions[function].parameters;
    let arguments = parameters
        .map(|it| world.local(&start, Some(function), it))
        .collect::<Result<_>>()?;
    let (end, rounds) = Runner::run(world, span.clone(), start, false)?;
    let result = Reader::new(world, span, rounds).function(function, arguments, &mut path)?;
    world.require_agreement([&path, &end], "the end");
    world.require(
        end.guard,
        end[Register::Accumulator].equals(result),
        "the program may give the wrong result",
    );
    Ok(())
}

fn check_timed_rules(world: &World, span: Range<usize>) -> Result<()> {
    let ([mut path, mut start], map) = (begin(world), &world.layout.map);
    // Each period has the count of the steps since it was last due. Its word holds the rest of the period.
    let steps: BTreeMap<_, _> = (map.countdowns.keys())
        .map(|&period| (period, world.logic.unknown(wholes(0, period - 1))))
        .collect();
    for (period, &word) in &map.countdowns {
        start.set(
            Register::Scratch(word),
            steps[period].equals(0).choose(0, -steps[period] + *period),
        );
    }
    let has_begun = map.has_begun.map(|it| world.word(&start, it)).transpose()?;
    let (end, rounds) = Runner::run(world, span.clone(), start, true)?;
    let is_due = |period| Some((*steps.get(&period)? + 1).equals(period));
    Reader::new(world, span, rounds).timed_rules(
        has_begun.map(|it| it.equals(0)),
        is_due,
        &mut path,
    )?;
    world.require_agreement([&path, &end], "the end");
    for (period, &word) in &map.countdowns {
        let is_right = world.word(&end, word)?.equals(-steps[period] + *period - 1);
        world.require(
            end.guard,
            is_right,
            format!("the program may miscount `every {period}`"),
        );
    }
    if let Some(word) = map.has_begun {
        world.require(
            end.guard,
            world.word(&end, word)?.is_true(),
            "the program may start the level twice",
        );
    }
    Ok(())
}

fn check_pair_rules(world: &World, span: Range<usize>) -> Result<()> {
    let [mut path, mut start] = begin(world);
    let sprites = [0, 1].map(|it| start[Register::Pointer(it)]);
    world
        .logic
        .assume(world.logic.all(sprites.map(|it| world.is_a_slot(it))));
    start.set(Register::IsSwapped, world.logic.whole(0));
    let (end, rounds) = Runner::run(world, span.clone(), start, true)?;
    Reader::new(world, span, rounds).pair_rules(sprites, &mut path)?;
    world.require_agreement([&path, &end], "the end");
    Ok(())
}

fn check_map_rules(world: &World, span: Range<usize>) -> Result<()> {
    let [mut path, start] = begin(world);
    let (end, rounds) = Runner::run(world, span.clone(), start, true)?;
    Reader::new(world, span, rounds).map_rules(&mut path)?;
    world.require_agreement([&path, &end], "the end");
    Ok(())
}
