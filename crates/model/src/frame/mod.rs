//! Defines what a simulation reports for one frame.

mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use scene::{Archetype, Kept, ONE, SIXTEENTH, Scene, TALLIES, Variable};

pub const LINES_PER_FRAME: usize = 525;
/// This gain scales the synthesiser's samples to 16 bits.
pub const SAMPLE_GAIN: i16 = 32;
/// This is the amplitude of the tone that plays in a scene with no sounds.
const TONE_LEVEL: i16 = 12_000;

/// This holds one frame's state, picture and sound.
pub struct Frame {
    pub state: State,
    /// The picture is 640×480 pixels in row-major order, each as `0xRGB`.
    pub pixels: Vec<u16>,
    /// This is the `tone` output, sampled once a scanline, which gives 31,500 samples a second.
    pub sound: Vec<bool>,
    /// These are the synthesiser's samples, if the scene has sounds.
    pub music: Option<Vec<i16>>,
    pub busy_clocks: Option<usize>,
}

impl Frame {
    /// Returns the clocks of this frame that the circuit spent on the next step. The model has no clocks, and
    /// gives `None`.
    pub fn busy_clocks(&self) -> Option<usize> {
        self.busy_clocks
    }

    /// Returns what a speaker plays, at the rate of `sound`. That is the scene's sounds if it has any, or
    /// else the tone.
    pub fn samples(&self) -> Vec<i16> {
        let tone = self.sound.iter().map(|&high| i16::from(high) * TONE_LEVEL);
        self.music.clone().unwrap_or_else(|| tone.collect())
    }
}

/// This is the game's state in one frame, which is one line of the trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct State {
    pub frame: u64,
    pub sprites: Vec<SpriteState>,
    /// These are the pairs of sprites that collided. The list is sorted, and each pair has its lower index
    /// first.
    pub hits: Vec<[usize; 2]>,
    pub overflow: bool,
    /// This counts the new contacts so far, modulo 65,536.
    pub collisions: u16,
    pub led: bool,
    pub audio: bool,
    /// This is present in scenes with roles or a goal.
    pub game: Option<GameState>,
    pub camera: [u16; 2],
    pub level: usize,
    /// These values are in 256ths.
    pub variables: Vec<i32>,
    pub arrays: Vec<Vec<i32>>,
    /// This gives the `variables` of each living sprite whose kind has any, by its index.
    pub own_variables: BTreeMap<usize, Vec<i32>>,
    /// These are the numbers of the rules whose actions ran in the step, in ascending order.
    pub fired: Vec<usize>,
    /// The names are present if the scene is extended.
    pub names: Option<Arc<Names>>,
}

impl State {
    /// Returns the value of one of the scene's `[variables]`.
    pub fn variable(&self, name: &str) -> Option<f64> {
        let (_, value) = self.declared().find(|(known, _)| *known == name)?;
        Some(as_number(value))
    }

    /// Returns the values of one of the scene's arrays.
    pub fn array(&self, name: &str) -> Option<Vec<f64>> {
        let (_, values) = self.named_arrays().find(|(known, _)| *known == name)?;
        Some(values.iter().copied().map(as_number).collect())
    }

    /// Returns the value of one of a living sprite's own `variables`.
    pub fn sprite_variable(&self, sprite: usize, name: &str) -> Option<f64> {
        let (_, value) = self.declared_of(sprite).find(|(known, _)| *known == name)?;
        Some(as_number(value))
    }

    /// Returns the position in the world of the screen's top left pixel.
    pub fn camera(&self) -> [u16; 2] {
        self.camera
    }

    /// Returns the current level, counted from 1.
    pub fn level(&self) -> usize {
        self.level
    }

    /// Returns the kind of the sprite with this index, if it has one.
    pub fn kind(&self, sprite: usize) -> Option<&str> {
        let group = usize::from(self.sprites.get(sprite)?.group);
        self.names.as_ref()?.kinds[group].as_deref()
    }

    /// Returns each of the `[variables]`, with its value in 256ths.
    pub fn declared(&self) -> impl Iterator<Item = (&str, i32)> {
        let names = self.names.iter().flat_map(|names| &names.variables);
        names
            .map(String::as_str)
            .zip(self.variables.iter().copied())
    }

    pub fn named_arrays(&self) -> impl Iterator<Item = (&str, &[i32])> {
        let names = self.names.iter().flat_map(|names| &names.arrays);
        names
            .map(String::as_str)
            .zip(self.arrays.iter().map(Vec::as_slice))
    }

    /// Returns each of a sprite's own `variables`, with its value in 256ths.
    pub fn declared_of(&self, sprite: usize) -> impl Iterator<Item = (&str, i32)> {
        self.own_variables
            .get(&sprite)
            .zip(self.names.as_ref())
            .into_iter()
            .flat_map(move |(values, names)| {
                let names = &names.own_variables[usize::from(self.sprites[sprite].group)];
                names.iter().map(String::as_str).zip(values.iter().copied())
            })
    }

    /// Returns the values that `scene` keeps from one game to the next.
    pub fn kept(&self, scene: &Scene) -> Kept {
        let variables = scene
            .script
            .variables
            .iter()
            .zip(&self.variables)
            .filter(|it| it.0.is_kept);
        let arrays = scene
            .script
            .arrays
            .iter()
            .zip(&self.arrays)
            .filter(|it| it.0.is_kept);
        let all = (variables.map(|(it, value)| (&it.name, std::slice::from_ref(value))))
            .chain(arrays.map(|(it, values)| (&it.name, &values[..])));
        all.map(|(name, values)| {
            (
                name.clone(),
                values.iter().copied().map(as_number).collect(),
            )
        })
        .collect()
    }

    /// Collects `own_variables`, given the kind of each living sprite. `value` takes a slot, a kind and the number
    /// of one of its variables.
    pub fn own_variables_of(
        scene: &Scene,
        kinds: impl Iterator<Item = Option<usize>>,
        value: impl Fn(usize, usize, usize) -> i32,
    ) -> BTreeMap<usize, Vec<i32>> {
        let own = kinds.enumerate().filter_map(|(slot, kind)| {
            let (kind, count) = (kind?, declared(&scene.kinds[kind?].variables).count());
            (count > 0).then(|| {
                (
                    slot,
                    (0..count).map(|number| value(slot, kind, number)).collect(),
                )
            })
        });
        own.collect()
    }
}

pub fn as_number(value: i32) -> f64 {
    f64::from(value) / f64::from(ONE)
}

/// Returns the names of the variables that the scene declares. The engine's own follow them.
fn declared<T>(variables: &[Variable<T>]) -> impl Iterator<Item = &String> {
    variables
        .iter()
        .take_while(|it| it.declared.is_some())
        .map(|it| &it.name)
}

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    variables: Vec<String>,
    arrays: Vec<String>,
    /// These give the names of each group's own variables, and of its kind.
    own_variables: Vec<Vec<String>>,
    kinds: Vec<Option<String>>,
    /// Coordinates wrap at this many pixels.
    wrap_size: usize,
}

impl Names {
    pub fn of(scene: &Scene) -> Option<Arc<Self>> {
        let kind = |group: Option<Archetype>| Some(&scene.kinds[group?.kind?]);
        let kinds: Vec<_> = scene.archetypes().into_iter().map(kind).collect();
        let names = Self {
            wrap_size: scene.extent.wrap_size,
            variables: declared(&scene.script.variables).cloned().collect(),
            arrays: declared(&scene.script.arrays).cloned().collect(),
            own_variables: (kinds.iter().map(|kind| {
                kind.iter()
                    .flat_map(|it| declared(&it.variables))
                    .cloned()
                    .collect()
            }))
            .collect(),
            kinds: kinds.iter().map(|&kind| kind?.label.clone()).collect(),
        };
        scene.is_extended.then(|| names.into())
    }
}

/// This is a sprite's position and velocity in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpriteState {
    /// The position is in whole pixels, modulo 1,024, or modulo a larger power of two in a larger world.
    pub x: u16,
    pub y: u16,
    /// The velocity is in sixteenths of a pixel per frame, rounded down. The trace gives it in pixels.
    pub vx: i16,
    pub vy: i16,
    /// This is the exact velocity, in 256ths.
    pub velocity: [i16; 2],
    /// The sprite is a pick-up that the player has taken.
    pub collected: bool,
    /// The sprite is not alive, because it has been taken or removed, or is yet to be spawned.
    pub absent: bool,
    pub group: u8,
    /// These are the width and height of the hit box.
    pub size: [u8; 2],
}

impl SpriteState {
    /// Returns a sprite that has nothing but a velocity, in 256ths.
    pub fn moving_at(velocity: [i16; 2]) -> Self {
        let [vx, vy] = velocity.map(|it| it.div_euclid(SIXTEENTH as i16));
        Self {
            vx,
            vy,
            velocity,
            ..Self::default()
        }
    }
}

/// This is a game's score, and whether it has been won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct GameState {
    pub deaths: u16,
    pub pickups: u16,
    pub won: bool,
}

impl GameState {
    /// Reads the state from the variables, if the scene has roles or a goal.
    pub fn in_variables(scene: &Scene, variables: &[i32]) -> Option<Self> {
        let [deaths, pickups, won] =
            TALLIES.map(|name| scene.script.variable(name).map(|number| variables[number]));
        let count = |value: i32| (value / ONE).clamp(0, u16::MAX.into()) as u16;
        let state = Self {
            deaths: count(deaths?),
            pickups: count(pickups?),
            won: won? != 0,
        };
        scene.is_game().then_some(state)
    }
}
