//! Says what each word of the data memory is for, and which slots can hold which kinds.
//!
//! It also checks the source map's tables, so that a wrong map cannot make a wrong program pass.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use anyhow::{Context, Result, ensure};

use crate::game::Game;
use crate::game::structure::target;
use cartridge::{Op, Program, Source, SpriteConfig, SpritePool, SpriteSet};
use compile::{Own, OwnArray, SourceMap};
use scene::{Action, Archetype, MapCell, Scene, Sprite};

#[derive(Clone, PartialEq)]
pub enum Word {
    /// No instruction stores to it.
    Constant(i32),
    Scratch,
    /// It is part of the game's state.
    Variable,
    /// The numbers are an array and an index.
    Element(usize, usize),
    Own,
    /// No rule stores to it. It has one of these values in each level.
    OfLevel(Vec<i32>),
}

pub struct Layout<'g> {
    pub game: &'g Game,
    pub scene: &'g Scene,
    pub program: &'g Program,
    pub pool: &'g SpritePool,
    pub map: SourceMap,
    pub words: Vec<Word>,
    pub archetypes: Vec<Option<Archetype>>,
    /// Each slot has a bit for each group that it can hold.
    pub forms: Vec<u64>,
    /// These are the different cells with a kind that the map can ever have.
    pub cells: Vec<MapCell>,
}

impl<'g> Layout<'g> {
    pub fn new(game: &'g Game) -> Result<Self> {
        let (scene, pool) = (&game.scene, &game.cartridge.pool);
        let groups_of = |sprite| {
            scene
                .forms_of(sprite)
                .fold(0, |all, it| all | 1 << it.group)
        };
        let mut forms: Vec<_> = scene
            .sprites
            .iter()
            .filter(|_| scene.host.is_none())
            .map(groups_of)
            .collect();
        forms.resize(
            pool.count(),
            if scene.host.is_some() { u64::MAX } else { 1 },
        );
        let mut cells = Vec::new();
        for cell in scene.possible_cells().filter(|it| it.kind.is_some()) {
            if !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        let mut layout = Self {
            game,
            scene,
            program: &game.program,
            pool,
            map: compile::source_map(scene)?,
            words: Vec::new(),
            archetypes: scene.archetypes(),
            forms,
            cells,
        };
        layout.words = layout.classify_words()?;
        layout.check_prefabs()?;
        Ok(layout)
    }

    /// Returns the address that the data memory takes `address` to be.
    pub fn wrapped(&self, address: usize) -> usize {
        address % self.program.data.len().next_power_of_two()
    }

    fn classify_words(&self) -> Result<Vec<Word>> {
        let (script, program, map) = (&self.scene.script, self.program, &self.map);
        let mut variables: Vec<_> = (0..script.variables.len()).collect();
        variables.extend(
            program
                .camera_words
                .iter()
                .flatten()
                .chain(program.tile_counts.values())
                .chain(&map.start_over),
        );
        for tickets in map.tickets.iter() {
            variables.extend([tickets.issued, tickets.served]);
            variables.extend(
                tickets
                    .speeches
                    .iter()
                    .flat_map(|it| it.1.iter().chain([&it.0])),
            );
        }
        let mut named: Vec<_> = variables
            .into_iter()
            .map(|it| (it, Word::Variable))
            .collect();
        for (array, (declared, base)) in script.arrays.iter().zip(&program.arrays).enumerate() {
            named.extend(
                (0..declared.initial.len()).map(|it| (base + it, Word::Element(array, it))),
            );
        }
        for array in &map.own_arrays {
            named.extend(
                array
                    .slots
                    .clone()
                    .map(|it| (self.wrapped(array.base + it), Word::Own)),
            );
        }
        let numbers =
            (0..self.scene.levels.len()).map(|it| self.scene.level_number(it) as i32 * scene::ONE);
        named.extend(
            program
                .level_word
                .map(|it| (it, Word::OfLevel(numbers.collect()))),
        );
        named.extend(
            map.level_constants
                .iter()
                .map(|it| (*it.0, Word::OfLevel(it.1.clone()))),
        );

        let mut words = BTreeMap::new();
        for (address, word) in named {
            ensure!(
                words.insert(address, word).is_none(),
                "two values share the word at {address}"
            );
        }
        let mut length = 0;
        for instruction in &program.instructions {
            let stored = match (instruction.op, instruction.source) {
                (Op::Store, Some(Source::Data)) => 1,
                (Op::Store, Some(Source::Indexed)) => length,
                _ => 0,
            };
            for address in instruction.operand..instruction.operand + stored {
                words.entry(address).or_insert(Word::Scratch);
            }
            if instruction.op == Op::Index {
                length = instruction.operand;
            }
        }
        let data = program.data.iter().enumerate();
        Ok(data
            .map(|(address, it)| {
                words
                    .remove(&address)
                    .unwrap_or(Word::Constant(it.index() as i32))
            })
            .collect())
    }

    /// Returns the prefab that `respawn` copies to a slot, less the slot's own index if a level places it.
    pub fn original(&self, level: usize, slot: usize) -> usize {
        let mut spares = self.map.prefabs.spares.iter();
        (spares.rfind(|it| it.0 <= slot)).map_or(self.map.prefabs.originals(level), |it| it.1)
    }

    /// Checks that each prefab that a rule can copy is the scene's sprite, but for its picture.
    fn check_prefabs(&self) -> Result<()> {
        let (scene, slots) = (self.scene, self.pool.slots().collect::<Vec<_>>());
        let check = |prefab: usize, sprite: &Sprite| {
            ensure!(
                slots.get(prefab).is_some_and(|it| is_like(it, sprite)),
                "the prefab in slot {prefab} is not the sprite that rules take it for"
            );
            Ok(())
        };
        for kind in (0..scene.kinds.len()).filter(|&it| scene.is_made(it)) {
            check(self.map.prefabs.blueprint(kind), &scene.kinds[kind].pattern)?;
        }
        let respawns = scene
            .script
            .actions()
            .any(|it| matches!(it, Action::Respawn(_)));
        for level in (0..scene.levels.len()).filter(|_| respawns) {
            for (slot, sprite) in scene.sprites_of(level).iter().enumerate() {
                check(
                    self.original(level, slot) + if slot < scene.placed { slot } else { 0 },
                    sprite,
                )?;
            }
        }
        Ok(())
    }

    pub fn groups(&self, are_wanted: impl Fn(&Archetype) -> bool) -> u64 {
        let wanted = self.archetypes.iter().flatten().filter(|it| are_wanted(it));
        wanted.map(|it| 1 << it.group).sum()
    }

    /// Returns the groups of a kind, and the first and last slots that can hold one.
    pub fn set_of(&self, kind: usize) -> SpriteSet {
        self.set_of_groups(self.groups(|it| it.kind == Some(kind)))
    }

    pub fn set_of_groups(&self, groups: u64) -> SpriteSet {
        let slots = self.holders(groups);
        SpriteSet {
            first: slots.first().copied().unwrap_or(0),
            last: slots.last().copied().unwrap_or(0),
            groups,
        }
    }

    pub fn holders(&self, groups: u64) -> Vec<usize> {
        (0..self.forms.len())
            .filter(|&slot| self.forms[slot] & groups != 0)
            .collect()
    }

    /// Returns the slots that `spawn` fills with sprites of a kind.
    pub fn spares(&self, kind: usize) -> Result<RangeInclusive<usize>> {
        let sprites = &self.scene.sprites;
        let slots: Vec<_> = (self.scene.placed..sprites.len())
            .filter(|&it| sprites[it].kind == Some(kind))
            .collect();
        let run = slots.first().map(|&first| first..=first + slots.len() - 1);
        run.filter(|it| slots.contains(it.end()))
            .context("a kind has no run of spare slots")
    }

    pub fn own(&self, what: Own) -> Option<&OwnArray> {
        self.map.own_arrays.iter().find(|it| it.what == what)
    }

    /// Returns the addresses of `span`, and those of every routine that it can call.
    pub fn reached(&self, span: Range<usize>) -> Vec<usize> {
        let (mut addresses, mut entries) = (Vec::from_iter(span), Vec::new());
        let mut next = 0;
        while let Some(&here) = addresses.get(next) {
            let instruction = &self.program.instructions[here];
            if let (Op::Call, Some(entry)) = (instruction.op, target(here, instruction))
                && !entries.contains(&entry)
            {
                entries.push(entry);
                addresses.extend(self.routine(entry));
            }
            next += 1;
        }
        addresses
    }

    /// Returns the addresses of the routine that begins at `entry`, without its return.
    pub fn routine(&self, entry: usize) -> Range<usize> {
        entry..self.game.structure.routines[&entry]
    }
}

fn is_like(prefab: &SpriteConfig, sprite: &Sprite) -> bool {
    let attrs = prefab.attrs;
    let position = prefab
        .position
        .map(|it| (it.pixel.index() * cartridge::ONE + it.fraction.index()) as u32);
    let velocity = sprite
        .velocity
        .map(|it| cartridge::bits_of(it.cast_unsigned().into()));
    (attrs.group.index(), attrs.absent, attrs.hidden) == (sprite.group, sprite.absent, false)
        && [attrs.width.index(), attrs.height.index()] == sprite.size
        && (position, prefab.velocity) == (sprite.position, velocity)
}
