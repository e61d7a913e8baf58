//! Models sprites that rest against others, stand on them or ride them.

use super::World;
use super::contacts::{rectangle_at_start, side};
use crate::behaviour_state::Carrier;
use crate::body::{Body, across_seam};
use crate::motion::is_stopped_by;
use scene::{LONGEST_RIDE, OnWall, Response, Scene, Solid};

fn rides(scene: &Scene, rider: &Body, carrier: &Body) -> bool {
    (scene.rides).contains(&[rider.sprite.group, carrier.sprite.group])
}

/// Returns whether `ledge` is solid on top, and `rider` stands there. Such a pair gets no response.
pub fn is_held_by_ledge(scene: &Scene, rider: &Body, ledge: &Body) -> bool {
    ledge.sprite.solid == Some(Solid::OnTop)
        && rider.sprite.behaviour.lands()
        && is_stopped_by(scene, rider, ledge)
}

fn stacks_on(scene: &Scene, rider: &Body, carrier: &Body) -> bool {
    let response = scene.responses[rider.sprite.group][carrier.sprite.group];
    scene.carrying.stacks
        && matches!(response, Some(Response::Elastic | Response::PushOut))
        && rider.sprite.behaviour.lands()
        && !rider.sprite.immovable
        && !carrier.sprite.immovable
}

/// Returns whether a contact with `carrier` can carry `rider`, hold it or push it.
pub fn are_bound(scene: &Scene, rider: &Body, carrier: &Body) -> bool {
    let rests = is_stopped_by(scene, rider, carrier) && rider.sprite.behaviour.stops();
    rests
        || rides(scene, rider, carrier)
        || stacks_on(scene, rider, carrier)
        || super::squeezing::can_push(scene, carrier, rider)
}

/// Returns the room between two sprites along `axis`, if `first` is taken to come first, and if `second` is.
pub fn gaps(scene: &Scene, first: &Body, second: &Body, axis: usize) -> [i32; 2] {
    let (own, other) = (first.span(axis), second.span(axis));
    [own.end - other.start, other.end - own.start].map(|depth| -across_seam(scene, depth))
}

pub fn are_in_line(scene: &Scene, a: &Body, b: &Body, axis: usize) -> bool {
    gaps(scene, a, b, axis).iter().all(|&gap| gap < 0)
}

impl World {
    /// Runs `follow` for each sprite that has a carrier, in each of the scene's passes.
    fn for_riders(&mut self, follow: impl Fn(&mut Self, usize, Carrier, usize)) {
        for pass in 0..self.scene.carrying.passes {
            for rider in 0..self.bodies.len() {
                if let (Some(carrier), false) = (
                    self.bodies[rider].behaviour_state.carrier,
                    self.bodies[rider].absent,
                ) {
                    follow(self, rider, carrier, pass);
                }
            }
        }
    }

    pub fn carry_after_move(&mut self) {
        self.for_riders(|world, rider, carrier, pass| {
            let is_on_movable = !world.bodies[carrier.slot].sprite.immovable;
            // A movable carrier may have sunk into its own, so it gets the first pass to itself.
            if is_on_movable && pass == 0 && world.scene.carrying.passes > 1 {
                return;
            }
            match is_on_movable && world.bodies[rider].velocity[1] < 0 {
                true => world.bodies[rider].behaviour_state.carrier = None,
                false => world.settle(rider, carrier),
            }
        });
    }

    pub fn carry_after_rules(&mut self) {
        if !self.scene.carrying.follows_rules {
            return;
        }
        self.for_riders(|world, rider, carrier, _| {
            let heights = [carrier.anchor[1], world.bodies[carrier.slot].corner()[1]];
            let feet = world.bodies[rider].span(1).end;
            match !carrier.is_stood_on
                || heights
                    .iter()
                    .any(|top| across_seam(&world.scene, feet - top) == 0)
            {
                true => world.follow_carrier(rider, carrier),
                false => world.bodies[rider].behaviour_state.carrier = None,
            }
        });
    }

    /// Applies whatever bond the two sprites of a contact have.
    pub fn bind(&mut self, [a, b]: [usize; 2]) {
        let find = |is_so: &dyn Fn(&Scene, &Body, &Body) -> bool| {
            [[a, b], [b, a]]
                .into_iter()
                .find(|it| is_so(&self.scene, &self.bodies[it[0]], &self.bodies[it[1]]))
        };
        if let Some([rider, carrier]) = find(&rides) {
            if let Some(carrier) = self.mount(rider, carrier, false) {
                self.follow_carrier(rider, carrier);
            }
        } else if let Some([rider, ledge]) = find(&is_held_by_ledge) {
            self.land(rider, ledge);
        } else if let Some([body, wall]) = find(&is_stopped_by) {
            self.rest(body, wall);
        } else if let Some([rider, carrier]) =
            [[a, b], [b, a]].into_iter().find(|&it| self.lands_on(it))
        {
            // Of the sprites that a fall has reached, the one that began the step highest was met first.
            let top = |slot: usize| self.bodies[slot].at_start().corner()[1];
            let is_lower = |it: &Carrier| {
                it.is_stood_on && across_seam(&self.scene, top(it.slot) - top(carrier)) > 0
            };
            if self.bodies[rider]
                .behaviour_state
                .carrier
                .is_some_and(|it| is_lower(&it))
            {
                self.bodies[rider].behaviour_state.carrier = None;
            }
            if let Some(carrier) = self.mount(rider, carrier, true) {
                self.settle(rider, carrier);
            }
        }
    }

    /// Returns the sprite in `slot` as a new carrier, unless the rider has one already.
    fn mount(&self, rider: usize, slot: usize, is_stood_on: bool) -> Option<Carrier> {
        self.bodies[rider]
            .behaviour_state
            .carrier
            .is_none()
            .then(|| Carrier {
                slot,
                is_stood_on,
                anchor: self.bodies[slot].at_start().corner(),
            })
    }

    /// Stands `rider` on a ledge that it has come down into, in place of any lower carrier.
    fn land(&mut self, rider: usize, ledge: usize) {
        let (own, other) = (&self.bodies[rider], &self.bodies[ledge]);
        let room = |own: &Body, other: &Body| gaps(&self.scene, own, other, 1)[0];
        if room(&own.at_start(), &other.at_start()) >= 0
            && room(own, other) < 0
            && are_in_line(&self.scene, own, other, 0)
        {
            let carrier = Carrier {
                slot: ledge,
                is_stood_on: true,
                anchor: other.at_start().corner(),
            };
            self.settle(rider, carrier);
        }
    }

    /// Stops `body` where it lies flush against `wall`, and stands it on the top.
    fn rest(&mut self, body: usize, wall: usize) {
        let on_wall = self.bodies[body].sprite.behaviour.on_wall;
        if super::squeezing::can_push(&self.scene, &self.bodies[wall], &self.bodies[body]) {
            self.squeeze(body, wall);
            if self.bodies[body].is_gone() {
                return;
            }
        }
        for axis in (0..2).filter(|&axis| on_wall[axis] == OnWall::Stop) {
            let (own, other) = (&self.bodies[body], &self.bodies[wall]);
            let room = gaps(&self.scene, own, other, axis);
            if room.contains(&0) && are_in_line(&self.scene, own, other, 1 - axis) {
                let stands = axis == 1 && room[0] == 0 && own.sprite.behaviour.lands();
                self.bodies[body].velocity[axis] = 0;
                if let Some(carrier) = self.mount(body, wall, true).filter(|_| stands) {
                    self.follow_carrier(body, carrier);
                }
            }
        }
    }

    fn settle(&mut self, rider: usize, carrier: Carrier) {
        self.follow_carrier(rider, carrier);
        if self.bodies[rider].behaviour_state.carrier.is_some() {
            self.bodies[rider].velocity[1] = 0;
        }
    }

    /// Slides the rider after its carrier, and keeps that only if the rider is still on it.
    fn follow_carrier(&mut self, rider: usize, carrier: Carrier) {
        self.bodies[rider].behaviour_state.carrier = None;
        let (anchor, mut from) = (self.bodies[carrier.slot].corner(), carrier.anchor);
        if carrier.is_stood_on {
            from[1] = self.bodies[rider].span(1).end;
        }
        let shifts = [0, 1].map(|axis| across_seam(&self.scene, anchor[axis] - from[axis]));
        if self.bodies[carrier.slot].is_gone() || shifts.iter().any(|it| it.abs() > LONGEST_RIDE) {
            return;
        }
        for axis in [1, 0] {
            self.search(rider).slide(axis, shifts[axis]);
        }
        let (own, other) = (&self.bodies[rider], &self.bodies[carrier.slot]);
        let is_on_it =
            gaps(&self.scene, own, other, 1)[0] == 0 && are_in_line(&self.scene, own, other, 0);
        if is_on_it || !carrier.is_stood_on {
            self.bodies[rider].behaviour_state.carrier = Some(Carrier { anchor, ..carrier });
        }
    }

    /// Returns whether the first sprite has come down on to the second, which is movable. A response may have put
    /// them in each other.
    fn lands_on(&self, slots: [usize; 2]) -> bool {
        let (scene, [rider, carrier]) = (&self.scene, slots.map(|it| &self.bodies[it]));
        if !stacks_on(scene, rider, carrier) {
            return false;
        }
        let [[left, right], [above, below]] =
            [0, 1].map(|axis| gaps(scene, &rider.at_start(), &carrier.at_start(), axis));
        let is_sunk =
            above.max(below) < 0 && -2 * left.max(right) > rider.size(0).min(carrier.size(0));
        let side = side(
            scene,
            &rectangle_at_start(rider),
            &rectangle_at_start(carrier),
        );
        (is_sunk || side.is_some_and(|it| it.axis == 1))
            && (above, slots[1]) > (below, slots[0])
            && gaps(scene, rider, carrier, 1)[0] <= 0
            && are_in_line(scene, rider, carrier, 0)
    }
}
