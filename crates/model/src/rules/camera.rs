//! Models the camera.

use super::World;
use crate::body::{Body, PIXEL};

#[derive(Clone, Default)]
pub struct Camera {
    pub position: [i32; 2],
    /// The camera last followed the sprite in this slot.
    followed: Option<usize>,
    /// This fraction is added to the position before it is rounded down. It is that of the player's distance from
    /// the camera when the two last flew together, so that they cross pixels in the same frames.
    phase: [i32; 2],
    /// These are the fractions of the position and of that distance, at the end of the last step.
    last_fractions: [[i32; 2]; 2],
}

impl World {
    pub fn move_camera(&mut self, axis: usize, to: i32) {
        self.camera.position[axis] = to.clamp(0, self.scene.extent.travel(axis) as i32 * PIXEL);
    }

    pub fn reset_camera(&mut self) {
        self.camera = Camera {
            position: self
                .scene
                .level()
                .camera
                .position
                .map(|at| at as i32 * PIXEL),
            ..Camera::default()
        };
        self.follow();
    }

    /// Returns the pixel of the world that is at the screen's corner.
    pub fn view_corner(&self) -> [usize; 2] {
        [0, 1].map(|axis| ((self.camera.position[axis] + self.camera.phase[axis]) / PIXEL) as usize)
    }

    pub fn follow(&mut self) {
        let scene::Camera {
            follow: Some(kind),
            by_rooms,
            ..
        } = self.scene.level().camera
        else {
            return;
        };
        let has_changed =
            |&slot: &usize| !self.bodies[slot].absent && !self.bodies[slot].is_a(kind);
        let first = || self.bodies.iter().position(|body| body.is_a(kind));
        self.camera.followed = self.camera.followed.filter(has_changed).or_else(first);
        let Some(body) = self.camera.followed.map(|slot| self.bodies[slot].clone()) else {
            return;
        };
        for (axis, view) in self
            .scene
            .extent
            .view
            .map(|it| it as i32)
            .into_iter()
            .enumerate()
        {
            let centre = body.drawn_position(axis).div_euclid(PIXEL)
                + body.sprite.drawn_size()[axis] as i32 / 2;
            let corner = if by_rooms {
                centre / view * view
            } else {
                centre - view / 2
            };
            self.move_camera(axis, corner * PIXEL);
        }
    }

    /// Keeps the camera in step with the sprite that flies with it, along each axis on which rules move it.
    pub fn keep_camera_in_phase(&mut self) {
        let leads = |body: &&Body| !body.absent && self.leading_groups.contains(&body.sprite.group);
        let Some(lead) = self.bodies.iter().find(leads) else {
            return;
        };
        for axis in (0..2).filter(|&axis| self.pans[axis]) {
            let position = self.camera.position[axis];
            let now @ [own, distance] =
                [position, lead.position[axis] - position].map(|it| it.rem_euclid(PIXEL));
            let [last_own, last_distance] =
                std::mem::replace(&mut self.camera.last_fractions[axis], now);
            if own != last_own && distance == last_distance {
                self.camera.phase[axis] = distance;
            }
        }
    }
}
