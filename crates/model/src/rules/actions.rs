//! Carries out the statements that change the game.

use std::rc::Rc;

use super::talk::Said;
use super::{Bindings, StartOver, World};
use crate::body::{Body, PIXEL};
use scene::{Action, Expr, Look, MapCell, Name, Place, Property, TOP_SPEED, Who};

impl World {
    /// A rule's distances count only up to this, since any more is nearer the other way round.
    pub fn farthest_aim(&self) -> i32 {
        self.scene.extent.wrap_size as i32 / 2 - 1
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
    pub fn act(&mut self, action: &Action, bindings: Bindings) -> Option<()> {
        match action {
            Action::Set(place, value) => {
                let value = self.value(value, bindings);
                self.set(place, value, bindings);
            }
            Action::Move(who, distances) => {
                let distances = distances
                    .each_ref()
                    .map(|it| (*it != Expr::Number(0)).then(|| self.value(it, bindings)));
                if let Some(sprite) = self.living(*who, bindings) {
                    self.move_by(sprite, distances);
                }
            }
            Action::Remove(who) => {
                if let Some(sprite) = self.living(*who, bindings) {
                    self.bodies[sprite].absent = true;
                }
            }
            Action::Respawn(who) => {
                let sprite = self.sprite(*who, bindings);
                self.bodies[sprite].replace(&self.scene.sprites[sprite], &self.scene);
            }
            Action::Becomes(who, _, kind) => {
                if let Some(sprite) = self.living(*who, bindings) {
                    if !self.bodies[sprite].is_a(*kind) {
                        self.room_for(*kind)?;
                    }
                    self.bodies[sprite].turn_into(&self.scene, *kind);
                }
            }
            Action::Shows(who, kind, name) => {
                let sprite = self.sprite(*who, bindings);
                let body = &mut self.bodies[sprite];
                if body.is_a(*kind) {
                    body.anim.choose(&body.sprite.look, name);
                }
            }
            Action::Paint(kind) => self.paint(bindings.cell, *kind),
            Action::SetTile(cell, value) => {
                let [column, row, value] = [&cell[0], &cell[1], value]
                    .map(|it| self.value(it, bindings).div_euclid(PIXEL));
                self.set_tile([column, row], value);
            }
            Action::Evaluate(call) => _ = self.value(call, bindings),
            Action::Say(speech, values) => {
                let values = values.iter().map(|it| self.value(it, bindings)).collect();
                self.talk.say(Said {
                    speech: *speech,
                    values,
                });
            }
            Action::Play(sound) => self.commands.play(*sound),
            Action::Stop(sound) => self.commands.stop(*sound),
            Action::Restart => self.starting_over = Some(StartOver::Game),
            Action::Goto(number) => {
                let number = self.value(number, bindings).div_euclid(PIXEL);
                let level = (0..self.scene.levels.len())
                    .find(|&it| self.scene.level_number(it) as i32 == number);
                if self.starting_over != Some(StartOver::Game) {
                    self.starting_over = level.map(StartOver::Level).or(self.starting_over);
                }
            }
            Action::Spawn { .. }
            | Action::If(_)
            | Action::Count { .. }
            | Action::Each(..)
            | Action::Break
            | Action::Return(_) => {
                unreachable!("these statements steer the rule")
            }
        }
        Some(())
    }

    fn living(&self, who: Who, bindings: Bindings) -> Option<usize> {
        let sprite = self.sprite(who, bindings);
        let is_meant = match who.name {
            Name::Only => self.bodies[sprite].is_a(who.kind),
            _ => !self.bodies[sprite].absent,
        };
        is_meant.then_some(sprite)
    }

    fn room_for(&self, kind: usize) -> Option<()> {
        (self.count(kind) < self.scene.kinds[kind].limit).then_some(())
    }

    fn set(&mut self, place: &Place, value: i32, bindings: Bindings) {
        match place {
            Place::Variable(number) => self.variables[*number] = value,
            Place::Local(number) => self.locals[bindings.first_local + number] = value,
            Place::Element(array, index) => {
                if let Some(element) = self.element(*array, index, bindings) {
                    *element = value;
                }
            }
            Place::Of(who, property) => {
                self.set_property(self.sprite(*who, bindings), *property, value)
            }
            Place::Camera(axis) => self.move_camera(*axis, value),
        }
    }

    fn set_property(&mut self, sprite: usize, property: Property, value: i32) {
        let (body, speed) = (&mut self.bodies[sprite], value.clamp(-TOP_SPEED, TOP_SPEED));
        match property {
            Property::Position(axis) => body.set_drawn_position(&self.scene, axis, value),
            Property::Velocity(axis) => body.velocity[axis] = speed,
            Property::Own(kind, number) => body.variables[kind][number] = value,
            Property::Style(aspect) => {
                let mut style = body.style;
                style.0[aspect as usize] = value;
                body.set_style(style);
            }
            Property::Visible => body.is_hidden = value == 0,
            Property::Flip { axis, .. } => body.set_flip(&self.scene, axis, value != 0),
            Property::Gravity => body.behaviour_state.extra_gravity += speed - body.gravity(),
            Property::Frame => {
                if let Look::Image { sheet, .. } = &body.sprite.look {
                    body.anim.held =
                        Some(((value / PIXEL).max(0) as usize).min(sheet.frames.len() - 1));
                }
            }
        }
    }

    fn paint(&mut self, [column, row]: [usize; 2], kind: Option<usize>) {
        // Copies of a game share one scene, until their maps differ.
        let scene = Rc::make_mut(&mut self.scene);
        if let Some(map) = &mut scene.levels[scene.current].map {
            map.cells[row * map.columns + column] =
                kind.map_or_else(MapCell::default, |it| self.written.tile_kinds[it].cell);
            self.map_has_changed = true;
        }
    }

    /// Puts the kind numbered `value` in a cell, or empties it for 0. A cell outside the world, ground that has no
    /// kind, and any other value are left alone.
    fn set_tile(&mut self, cell: [i32; 2], value: i32) {
        let Some(map) = self.scene.map() else { return };
        let is_inside = |axis: usize| {
            (0..self.scene.extent.world[axis].div_ceil(map.tile_size) as i32).contains(&cell[axis])
        };
        if is_inside(0) && is_inside(1) && (0..=self.scene.tile_kinds.len() as i32).contains(&value)
        {
            let old = map.cell(cell[0] as usize, cell[1] as usize);
            if old.kind.is_some() || !old.is_ground() {
                self.paint(cell.map(|it| it as usize), (value as usize).checked_sub(1));
            }
        }
    }

    /// Returns the new sprite's slot, or `None` if there is no room for it.
    pub fn spawn(&mut self, kind: usize, corner: [i32; 2]) -> Option<usize> {
        self.room_for(kind)?;
        let is_free =
            |&slot: &usize| self.scene.sprites[slot].kind == Some(kind) && self.bodies[slot].absent;
        let slot = (self.scene.placed..self.bodies.len()).find(is_free)?;
        let body: &mut Body = &mut self.bodies[slot];
        body.replace(&self.written.kinds[kind].pattern, &self.written);
        for (axis, at) in corner.into_iter().enumerate() {
            body.set_drawn_position(&self.scene, axis, at);
        }
        self.spawned.push(slot);
        Some(slot)
    }
}
