//! A sprite in motion.

use std::rc::Rc;

use crate::hw::world::RECOIL_STEPS;
use crate::scene::{Look, Rgb, Sprite, WORLD_SIZE};

pub const WORLD: i32 = WORLD_SIZE as i32;
/// Positions and velocities are in sixteenths of a pixel.
pub const PIXEL: i32 = 16;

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
