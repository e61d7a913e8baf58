//! Hazards, pick-ups and the goal.

use super::body::{Body, WORLD};
use crate::frame::GameState;
use crate::scene::{Area, Role, Scene};

const HIGHEST_COUNT: u16 = 999;

#[derive(Default)]
pub struct Game {
    pub deaths: u16,
    pub pickups: u16,
    pub won: bool,
}

impl Game {
    pub fn judge(
        &mut self,
        scene: &Scene,
        hits: &[[usize; 2]],
        moved: &[Body],
        bodies: &mut [Body],
    ) {
        let Some(player) = scene.sprites.iter().position(|s| s.player_speed.is_some()) else {
            return;
        };
        let mut died = false;
        for &other in hits.iter().filter(|pair| pair.contains(&player)).flatten() {
            match scene.sprites[other].role {
                Some(Role::Hazard) => died = true,
                Some(Role::Pickup) => {
                    bodies[other].collected = true;
                    self.pickups += 1;
                }
                None => {}
            }
        }
        if died {
            bodies[player].position = scene.sprites[player].position.map(i32::from);
            self.deaths = HIGHEST_COUNT.min(self.deaths + 1);
        } else {
            let is_left = |body: &Body| body.sprite.role == Some(Role::Pickup) && !body.collected;
            let in_goal = scene.goal.is_some_and(|goal| reaches(&moved[player], goal));
            self.won = in_goal && !bodies.iter().any(is_left);
        }
    }

    pub fn state(&self) -> GameState {
        GameState {
            deaths: self.deaths,
            pickups: self.pickups,
            won: self.won,
        }
    }
}

fn reaches(body: &Body, area: Area) -> bool {
    [0, 1].into_iter().all(|axis| {
        let inset = |pixel: i32| (pixel - area.position[axis] as i32).rem_euclid(WORLD) as usize;
        let start = body.pixel(axis);
        (start..start + body.size(axis)).any(|pixel| inset(pixel) < area.size[axis])
    })
}
