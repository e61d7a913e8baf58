//! Works out which rules a contact triggers.

use std::ops::Range;

use super::carrying::are_bound;
use super::{Bindings, World};
use crate::behaviour::edges::{heading, shift};
use crate::body::{Body, across_seam};
use crate::motion::cells_under;
use scene::{Contact, MapCell, Scene, Side, Target};

type Rectangle = [Range<i32>; 2];

pub fn rectangle_at_start(body: &Body) -> Rectangle {
    [0, 1].map(|axis| body.at_start().span(axis))
}

/// Returns the side of `target` that `visitor` lies on. Above and below win over left and right.
pub fn side(scene: &Scene, visitor: &Rectangle, target: &Rectangle) -> Option<Side> {
    let ways_out = |axis: usize| {
        let (visitor, target) = (&visitor[axis], &target[axis]);
        (
            across_seam(scene, visitor.end - target.start),
            across_seam(scene, target.end - visitor.start),
        )
    };
    let depth = |axis| ways_out(axis).0.min(ways_out(axis).1);
    let axis = usize::from(depth(1) <= 0 || depth(1) <= depth(0));
    let sign = (ways_out(axis).0 - ways_out(axis).1).signum();
    (sign != 0).then_some(Side { axis, sign })
}

fn applies(contact: Contact, is_new: bool, side: Option<Side>) -> bool {
    (is_new || !contact.once) && (contact.from.is_none() || contact.from == side)
}

impl World {
    /// Returns whether a rule or a carrying behaviour applies to a contact between these two sprites.
    pub fn wants(&self, [a, b]: [usize; 2]) -> bool {
        let follows = |[a, b]: [&Body; 2]| {
            let names_them = |contact: Contact| {
                (Some(contact.kind), Some(contact.target))
                    == (a.sprite.kind, b.sprite.kind.map(Target::Sprite))
            };
            are_bound(&self.scene, a, b) || self.scene.script.contacts().any(names_them)
        };
        [[a, b], [b, a]]
            .iter()
            .any(|pair| follows(pair.map(|index| &self.bodies[index])))
    }

    pub fn fire_sprite_contact(&mut self, pair: [usize; 2], fresh: bool) {
        let kinds = pair.map(|index| self.bodies[index].sprite.kind);
        let boxes = pair.map(|index| rectangle_at_start(&self.bodies[index]));
        let is_new = fresh
            || pair
                .iter()
                .any(|&index| self.bodies[index].moves_in_form == 1);
        for rule in &self.written.clone().script.rules {
            let Some(contact) = rule.contact() else {
                continue;
            };
            let fits = |&[subject, other]: &[usize; 2]| {
                kinds[subject] == Some(contact.kind)
                    && kinds[other].map(Target::Sprite) == Some(contact.target)
                    && applies(
                        contact,
                        is_new,
                        side(&self.scene, &boxes[subject], &boxes[other]),
                    )
            };
            if let Some(order) = [[0, 1], [1, 0]].into_iter().find(fits)
                && !pair.iter().any(|&index| self.bodies[index].is_gone())
            {
                let [subject, other] = order.map(|which| pair[which]);
                let bindings = Bindings {
                    subject,
                    other,
                    ..Bindings::default()
                };
                self.run(rule, bindings);
            }
        }
    }

    /// Runs the sprite's rules for walls, edges and tiles.
    pub fn fire_map_contacts(&mut self, subject: usize) {
        let Some(kind) = self.bodies[subject].sprite.kind else {
            return;
        };
        if self.bodies[subject].is_gone() || self.bodies[subject].sprite.behaviour.is_fixed {
            return;
        }
        let state = &mut self.bodies[subject].behaviour_state;
        state.tiles_before = std::mem::take(&mut state.tiles_now);
        state.crushed = state.crushed.saturating_sub(1);
        if self.bodies[subject].is_crushed {
            self.crush(subject);
        }
        for axis in 0..2 {
            self.fire(subject, kind, [0; 2], |world, contact| {
                world.meets_barrier(&world.bodies[subject], axis, contact)
            });
            let body = &self.bodies[subject];
            if let Some(hit) = body.wall_hits[axis].filter(|hit| hit.by_tile) {
                // The move along X came before the move along Y.
                let mut corner = [body.corner()[0], body.at_start().corner()[1]];
                let mut size = body.sizes();
                let span = body.span(axis);
                corner[axis] = if hit.sign > 0 {
                    span.end
                } else {
                    span.start - 1
                };
                size[axis] = 1;
                let falls = axis == 1 && hit.sign > 0;
                self.fire_cell_contacts(subject, kind, corner, size, |cell| {
                    cell.is_ground() && (falls || !cell.ledge)
                });
            }
        }
        let body = &self.bodies[subject];
        let passes = body.sprite.behaviour.passes_walls;
        self.fire_cell_contacts(subject, kind, body.corner(), body.sizes(), |cell| {
            passes || !cell.is_ground()
        });
    }

    /// Runs the rules of `kind` whose contacts satisfy `are_met`, until the sprite is gone.
    pub fn fire(
        &mut self,
        subject: usize,
        kind: usize,
        cell: [usize; 2],
        are_met: impl Fn(&Self, Contact) -> bool,
    ) {
        for rule in &self.written.clone().script.rules {
            let is_met = |contact: Contact| contact.kind == kind && are_met(self, contact);
            if !self.bodies[subject].is_gone() && rule.contact().is_some_and(is_met) {
                let bindings = Bindings {
                    subject,
                    cell,
                    ..Bindings::default()
                };
                self.run(rule, bindings);
            }
        }
    }

    fn meets_barrier(&self, body: &Body, axis: usize, contact: Contact) -> bool {
        let (sign, is_new) = match (contact.target, body.wall_hits[axis]) {
            (Target::Wall, Some(hit)) if hit.by_tile => (hit.sign, hit.is_new),
            (Target::Edge(edge), _)
                if edge.axis == axis && !self.scene.confines(&body.sprite.behaviour, axis) =>
            {
                let is_past = |body: &Body, back: i32| match edge.sign {
                    1 => body.span(axis).end - back > self.scene.extent.world[axis] as i32,
                    _ => body.span(axis).start - back < 0,
                };
                if !is_past(body, 0) || heading(body, axis) != edge.sign {
                    return false;
                }
                let was_past = is_past(&body.at_start(), 0) && is_past(body, shift(body, axis));
                (edge.sign, !was_past || body.moves_in_form == 1)
            }
            (Target::Edge(edge), Some(hit))
                if !hit.by_tile && (edge.axis, edge.sign) == (axis, hit.sign) =>
            {
                (hit.sign, hit.is_new)
            }
            _ => return false,
        };
        applies(contact, is_new, Some(Side { axis, sign: -sign }))
    }

    fn fire_cell_contacts(
        &mut self,
        subject: usize,
        kind: usize,
        corner: [i32; 2],
        size: [i32; 2],
        counts: impl Fn(MapCell) -> bool,
    ) {
        let cell_indices: Vec<_> = cells_under(&self.scene, corner, size)
            .map(|(cell_index, _)| cell_index)
            .collect();
        for cell_index @ [column, row] in cell_indices {
            let Some(map) = self.scene.map() else { return };
            let (cell, tile) = (map.cell(column, row), map.tile_size as i32);
            let Some(target) = cell.kind.filter(|_| counts(cell)).map(Target::Tile) else {
                continue;
            };
            let (body, square) = (
                &self.bodies[subject],
                cell_index.map(|at| at as i32 * tile..(at as i32 + 1) * tile),
            );
            let side = side(&self.scene, &rectangle_at_start(body), &square);
            self.fire(subject, kind, cell_index, |world, contact| {
                let state = &world.bodies[subject].behaviour_state;
                let mut known = state.tiles_before.iter().chain(&state.tiles_now);
                contact.target == target && applies(contact, known.all(|it| *it != contact), side)
            });
            if !self.bodies[subject].is_gone() {
                self.note_tile_contacts(subject, kind, (cell_index, target), side);
            }
        }
    }

    /// Notes the contacts that the sprite has with a cell of the kind `target`, or ends them if a rule has
    /// changed that cell.
    fn note_tile_contacts(
        &mut self,
        subject: usize,
        kind: usize,
        ([column, row], target): ([usize; 2], Target),
        side: Option<Side>,
    ) {
        let cell = (self.scene.map()).map_or_else(MapCell::default, |map| map.cell(column, row));
        let state = &mut self.bodies[subject].behaviour_state;
        if cell.kind.map(Target::Tile) != Some(target) {
            state.tiles_before.retain(|it| it.target != target);
            return state.tiles_now.retain(|it| it.target != target);
        }
        let stops_it = cell.is_ground();
        let is_made = |it: &Contact| it.target == target && (!stops_it || applies(*it, true, side));
        (state.tiles_now).extend(
            self.scene
                .script
                .tile_hits(kind)
                .into_iter()
                .filter(is_made),
        );
    }
}
