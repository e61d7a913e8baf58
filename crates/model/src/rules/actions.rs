//! Carries out the rules' actions.

use super::{Bindings, World};
use crate::body::{Body, PIXEL, across_seam};
use crate::placing::WayOut;
use scene::{Action, Change, Expr, Place, Rule, TOP_SPEED, Who};

impl World {
    /// Carries out a rule's actions, and then places the sprites that they have changed.
    pub fn carry_out(&mut self, rule: &Rule, mut bindings: Bindings) {
        let changes = rule.changes();
        let corner = |it: &Self, who, bindings| it.bodies[it.sprite(who, bindings)].corner();
        let before: Vec<_> = changes
            .iter()
            .map(|&(who, _)| corner(self, who, bindings))
            .collect();
        (rule.actions.iter()).try_for_each(|action| self.act(action, &mut bindings));
        self.place_new();
        for ((who, change), before) in changes.into_iter().zip(before) {
            let (now, most) = (corner(self, who, bindings), self.farthest_aim());
            let way_back = [0, 1]
                .map(|axis| across_seam(&self.scene, before[axis] - now[axis]).clamp(-most, most));
            let way_out = match change {
                Change::Slid => None,
                Change::Reshaped => Some(WayOut::Shortest),
                Change::Moved => Some(WayOut::Back(way_back)),
                Change::New => Some(WayOut::AgainstVelocity),
            };
            self.place(self.sprite(who, bindings), way_out);
        }
    }

    /// A rule's distances count only up to this, since any more is nearer the other way round.
    fn farthest_aim(&self) -> i32 {
        self.scene.extent.wrap_size as i32 / 2 - 1
    }

    fn place_new(&mut self) {
        if let Some(sprite) = self.unplaced.take() {
            self.place(sprite, Some(WayOut::AgainstVelocity));
        }
    }

    fn place(&mut self, sprite: usize, way_out: Option<WayOut>) {
        self.bodies[sprite].is_placed = !self.scene.script.is_only_roles;
        if let Some(way_out) = way_out.filter(|_| self.may_embed) {
            self.search(sprite).place(way_out);
        }
    }

    fn move_by(&mut self, sprite: usize, distances: [Option<i32>; 2]) {
        let most = self.farthest_aim() * PIXEL;
        for (axis, distance) in distances
            .into_iter()
            .enumerate()
            .filter_map(|it| Some((it.0, it.1?)))
        {
            let from = self.bodies[sprite].drawn_position(axis);
            let to = from + distance.clamp(-most, most);
            if self
                .search(sprite)
                .slide(axis, to.div_euclid(PIXEL) - from.div_euclid(PIXEL))
            {
                self.bodies[sprite].set_drawn_position(&self.scene, axis, to);
            }
        }
    }

    /// Carries out one action. A result of `None` ends the rule.
    fn act(&mut self, action: &Action, bindings: &mut Bindings) -> Option<()> {
        match action {
            Action::Set(place, value) => {
                let value = self.value(value, *bindings);
                self.set(*place, value, *bindings);
            }
            Action::Move(who, distances) => {
                let distances = distances
                    .each_ref()
                    .map(|it| (*it != Expr::Number(0)).then(|| self.value(it, *bindings)));
                if let Some(sprite) = self.living(*who, *bindings) {
                    self.move_by(sprite, distances);
                }
            }
            Action::Remove(who) => {
                if let Some(sprite) = self.living(*who, *bindings) {
                    self.bodies[sprite].absent = true;
                }
            }
            Action::Respawn(who) => {
                let sprite = self.sprite(*who, *bindings);
                self.bodies[sprite].replace(&self.scene.sprites[sprite], &self.scene);
            }
            Action::Becomes(who, _, kind) => {
                if let Some(sprite) = self.living(*who, *bindings) {
                    if !self.bodies[sprite].is_a(*kind) {
                        self.room_for(*kind)?;
                    }
                    self.bodies[sprite].turn_into(&self.scene, *kind);
                }
            }
            Action::Shows(who, kind, name) => {
                let sprite = self.sprite(*who, *bindings);
                let body = &mut self.bodies[sprite];
                if body.is_a(*kind) {
                    body.anim.choose(&body.sprite.look, name);
                }
            }
            Action::Spawn(kind, corner) => bindings.new = self.spawn(*kind, corner, *bindings)?,
            Action::Paint(kind) => {
                let level = &mut self.scene.levels[self.scene.current];
                let (map, [column, row]) = (level.map.as_mut()?, bindings.cell);
                let cell = kind.map(|kind| self.written.tile_kinds[kind].cell);
                map.cells[row * map.columns + column] = cell.unwrap_or_default();
                self.map_has_changed = true;
            }
            Action::Play(sound) => self.commands.play(*sound),
            Action::Stop(sound) => self.commands.stop(*sound),
            Action::Restart => self.starting_over = Some(Action::Restart),
            Action::Goto(_) if self.starting_over == Some(Action::Restart) => {}
            Action::Goto(_) => self.starting_over = Some(action.clone()),
        }
        Some(())
    }

    fn living(&self, who: Who, bindings: Bindings) -> Option<usize> {
        let sprite = self.sprite(who, bindings);
        let is_meant = match who {
            Who::Only(kind) => self.bodies[sprite].is_a(kind),
            Who::Subject | Who::Other | Who::Each | Who::New => !self.bodies[sprite].absent,
        };
        is_meant.then_some(sprite)
    }

    fn room_for(&self, kind: usize) -> Option<()> {
        (self.count(kind) < self.scene.kinds[kind].limit).then_some(())
    }

    fn set(&mut self, place: Place, value: i32, bindings: Bindings) {
        let sprite = |who| self.sprite(who, bindings);
        match place {
            Place::Variable(number) => self.variables[number] = value,
            Place::Position(who, axis) => {
                let sprite = sprite(who);
                self.bodies[sprite].set_drawn_position(&self.scene, axis, value);
            }
            Place::Velocity(who, axis) => {
                let sprite = sprite(who);
                self.bodies[sprite].velocity[axis] = value.clamp(-TOP_SPEED, TOP_SPEED);
            }
            Place::Own(who, kind, number) => {
                let sprite = sprite(who);
                self.bodies[sprite].variables[kind][number] = value;
            }
            Place::Camera(axis) => self.move_camera(axis, value),
        }
    }

    fn spawn(&mut self, kind: usize, corner: &[Expr; 2], bindings: Bindings) -> Option<usize> {
        let corner = corner.each_ref().map(|at| self.value(at, bindings));
        self.place_new();
        self.room_for(kind)?;
        let is_free =
            |&slot: &usize| self.scene.sprites[slot].kind == Some(kind) && self.bodies[slot].absent;
        let slot = (self.scene.placed..self.bodies.len()).find(is_free)?;
        let body: &mut Body = &mut self.bodies[slot];
        body.replace(&self.written.kinds[kind].pattern, &self.written);
        for (axis, at) in corner.into_iter().enumerate() {
            body.set_drawn_position(&self.scene, axis, at);
        }
        self.spawned.insert(slot);
        self.unplaced = Some(slot);
        Some(slot)
    }
}
