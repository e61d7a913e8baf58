//! Defines what a simulation reports for one frame.

mod trace;

use std::sync::Arc;

use serde::Serialize;

use scene::{ONE, Scene, TALLIES};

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
    /// The values are in sixteenths.
    pub variables: Vec<i32>,
    /// These are the numbers of the rules whose actions ran in the step, in ascending order.
    pub fired: Vec<usize>,
    /// The names are present if the scene is extended.
    pub names: Option<Arc<Names>>,
}

impl State {
    /// Returns the value of one of the scene's `[variables]`.
    pub fn variable(&self, name: &str) -> Option<f64> {
        let (_, sixteenths) = self.declared().find(|(known, _)| *known == name)?;
        Some(f64::from(sixteenths) / f64::from(ONE))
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

    /// Returns each of the `[variables]`, with its value in sixteenths.
    pub fn declared(&self) -> impl Iterator<Item = (&str, i32)> {
        let names = self.names.iter().flat_map(|names| &names.variables);
        names
            .map(String::as_str)
            .zip(self.variables.iter().copied())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    variables: Vec<String>,
    /// This gives the name of each group's kind.
    kinds: Vec<Option<String>>,
    /// Coordinates wrap at this many pixels.
    wrap_size: usize,
}

impl Names {
    pub fn of(scene: &Scene) -> Option<Arc<Self>> {
        let declared = (scene.script.variables.iter()).take_while(|each| each.declared.is_some());
        let kinds = scene.archetypes().into_iter();
        let names = Self {
            wrap_size: scene.extent.wrap_size,
            variables: declared.map(|variable| variable.name.clone()).collect(),
            kinds: (kinds.map(|group| scene.kinds[group?.kind?].label.clone())).collect(),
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
    /// The velocity is in sixteenths of a pixel per frame. The trace gives it in pixels.
    pub vx: i16,
    pub vy: i16,
    /// The sprite is a pick-up that the player has taken.
    pub collected: bool,
    /// The sprite is not alive, because it has been taken or removed, or is yet to be spawned.
    pub absent: bool,
    pub group: u8,
    /// These are the width and height of the hit box.
    pub size: [u8; 2],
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
        let count = |sixteenths: i32| (sixteenths / ONE).clamp(0, u16::MAX.into()) as u16;
        let state = Self {
            deaths: count(deaths?),
            pickups: count(pickups?),
            won: won? != 0,
        };
        scene.is_game().then_some(state)
    }
}
