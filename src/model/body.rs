//! A sprite in motion.

use std::rc::Rc;

use crate::hw::world::{BAND_PIXELS, RECOIL_STEPS};
use crate::scene::{Look, Rgb, Sprite, WORLD_SIZE};

pub const WORLD: i32 = WORLD_SIZE as i32;
/// Positions and velocities are in sixteenths of a pixel.
pub const PIXEL: i32 = 16;
const REVERSALS_TO_PEN: usize = 3;

/// The shortest way from `from` to `to` on a circle of `period`.
pub fn offset(from: i32, to: i32, period: i32) -> i32 {
    (to - from + period / 2).rem_euclid(period) - period / 2
}

#[derive(Clone)]
pub struct Body {
    pub sprite: Rc<Sprite>,
    pub position: [i32; 2],
    pub velocity: [i32; 2],
    /// Steps taken.
    pub age: usize,
    /// The step in which a wall or a response last changed its velocity.
    pub last_turn: Option<usize>,
    /// Its position before this step's move.
    pub start: [i32; 2],
    /// For each axis: it has bounced off an immovable sprite in this step, and may be inside it.
    pub braced: [bool; 2],
    /// For each axis: it has entered a band since it was last turned.
    in_stride: [bool; 2],
    /// By free sprites, since it last flew through a whole band.
    pub reversals: usize,
    pub collected: bool,
}

impl Body {
    pub fn new(sprite: &Sprite) -> Self {
        Self {
            sprite: Rc::new(sprite.clone()),
            position: sprite.position.map(i32::from),
            velocity: sprite.velocity.map(i32::from),
            age: 0,
            last_turn: None,
            start: sprite.position.map(i32::from),
            braced: [false; 2],
            in_stride: [false; 2],
            reversals: 0,
            collected: false,
        }
    }

    pub fn pixel(&self, axis: usize) -> i32 {
        self.position[axis] / PIXEL
    }

    pub fn size(&self, axis: usize) -> i32 {
        self.sprite.size[axis] as i32
    }

    pub fn turn(&mut self, axis: usize, velocity: i32) {
        self.velocity[axis] = velocity;
        self.last_turn = Some(self.age);
        self.in_stride[axis] = false;
    }

    /// Takes note of the move that it has just made along `axis`.
    pub fn note_bands(&mut self, axis: usize) {
        let band = |position: i32| position / PIXEL / BAND_PIXELS as i32;
        if band(self.start[axis]) != band(self.position[axis]) {
            if self.in_stride[axis] {
                self.reversals = 0;
            }
            self.in_stride[axis] = true;
        }
    }

    pub fn is_penned(&self) -> bool {
        self.reversals >= REVERSALS_TO_PEN
    }

    /// Whether a response along `axis` leaves it as it is.
    pub fn stands(&self, axis: usize) -> bool {
        self.sprite.immovable || self.braced[axis]
    }

    /// Itself as it stood before this step's move.
    pub fn at_start(&self) -> Self {
        Self {
            position: self.start,
            ..self.clone()
        }
    }

    pub fn is_recoiling(&self) -> bool {
        self.last_turn
            .is_some_and(|step| self.age - step < RECOIL_STEPS)
    }

    pub fn shift(&mut self, axis: usize, sixteenths: i32) {
        self.position[axis] = (self.position[axis] + sixteenths).rem_euclid(WORLD * PIXEL);
    }

    /// What it shows at a point of the world.
    pub fn color_at(&self, point: [i32; 2]) -> Option<Rgb> {
        let within = |axis: usize| {
            let inset = (point[axis] - self.pixel(axis)).rem_euclid(WORLD);
            let mirrored = self.size(axis) - 1 - inset;
            (mirrored >= 0).then_some(if self.sprite.flip[axis] {
                mirrored
            } else {
                inset
            } as usize)
        };
        let (column, row) = (within(0)?, within(1)?);
        match &self.sprite.look {
            Look::Fill(color) => Some(*color),
            Look::Image { sheet, period } => {
                sheet.frames[self.age / period % sheet.frames.len()].at(column, row)
            }
        }
    }
}
