//! Says when the rules of walls, edges, tiles and crushing fire, and in what order.
//!
//! Each sprite has its turn. It is first crushed, then meets what stopped it along X and along Y, and last meets the tiles that it is on.

use anyhow::Result;

use super::triggers::Rectangle;
use super::{RUNNING, Reader};
use crate::game::translation::logic::{Condition, Number};
use crate::game::translation::state::{Path, Register, Table};
use compile::{LoopPurpose, Own};
use scene::{Contact, LONGEST_CARRY, MapCell, Side, Target};

/// A contact's word is set to this, and counts down in each step. So it is not 0 in this step and the next.
const LASTS: i32 = 2;

#[derive(Clone, Copy)]
struct Subject<'l> {
    slot: Number<'l>,
    kind: usize,
}

impl<'l> Reader<'_, 'l> {
    /// Returns the rules of a kind whose targets are no sprites, each with its number.
    fn map_contacts(&self, kind: usize) -> Vec<(usize, Contact)> {
        let rules = self.world.layout.scene.script.rules.iter().enumerate();
        let contacts = rules.filter_map(|(number, rule)| Some((number, rule.contact()?)));
        let is_wanted = |it: Contact| it.kind == kind && !matches!(it.target, Target::Sprite(_));
        contacts.filter(|it| is_wanted(it.1)).collect()
    }

    pub fn map_rules(mut self, path: &mut Path<'l>) -> Result<()> {
        let (world, layout) = (self.world, self.world.layout);
        let groups_of = |kind| layout.groups(|it| it.kind == Some(kind) && !it.behaviour.is_fixed);
        let kinds = (0..layout.scene.kinds.len()).filter(|&it| !self.map_contacts(it).is_empty());
        let kinds = Vec::from_iter(kinds.filter(|&it| groups_of(it) != 0));
        let set = layout.set_of_groups(kinds.iter().map(|&it| groups_of(it)).sum());
        path.set(Register::Exit, self.whole(RUNNING));
        let Some(code) = self.code_of(LoopPurpose::MeetsTheMap) else {
            if !layout.holders(set.groups).is_empty() {
                self.require_no_loop(path);
            }
            return Ok(());
        };
        let is_due = |slot: Number<'l>, path: &Path<'l>| {
            slot.is_in(&(set.first..=set.last)) & world.is_alive_in(path, slot, set.groups)
        };
        self.over_members(code, (set, &[]), path, is_due, |reader, slot, path| {
            let start = path.clone();
            for &kind in &kinds {
                let is_one =
                    world.is_in(&start, slot, groups_of(kind)) & !world.is_gone(&start, slot);
                path.when(is_one, |path| {
                    reader.meet_the_map(Subject { slot, kind }, path)
                })?;
            }
            Ok(())
        })
    }

    fn meet_the_map(&mut self, subject: Subject<'l>, path: &mut Path<'l>) -> Result<()> {
        let (world, Subject { slot, kind }) = (self.world, subject);
        let (layout, contacts) = (world.layout, self.map_contacts(kind));
        for contact in layout.scene.script.tile_hits(kind) {
            self.count_down(Own::Touching(contact), slot, path)?;
        }
        if contacts.iter().any(|it| it.1.target == Target::Crush) {
            self.crush(subject, path)?;
        }
        for axis in 0..2 {
            for &(rule, contact) in &contacts {
                let applies = self.meets_barrier(subject, contact, axis, path);
                self.fire_contact((rule, applies), &[slot], path)?;
            }
            let is_stopped = world.read(path, Table::ByTile(axis), slot).is_true();
            path.when(is_stopped & !world.is_gone(path, slot), |path| {
                self.meet_cells_in_the_way(subject, axis, path)
            })?;
        }
        path.when(!world.is_gone(path, slot), |path| {
            let area = [0, 1].map(|axis| world.span(path, slot, Table::Position, axis));
            // A sprite that passes walls meets them as it does any other tile.
            let passers = layout.groups(|it| it.behaviour.passes_walls);
            let counts = |cell: MapCell, path: &Path<'l>| {
                world.logic.truth(!cell.is_ground()) | world.is_in(path, slot, passers)
            };
            self.meet_cells(subject, (None, area), counts, path)
        })
    }

    fn count_down(&self, what: Own, slot: Number<'l>, path: &mut Path<'l>) -> Result<Table> {
        let table = self.own(what, slot, path)?;
        path.write(table, slot, (self.world.read(path, table, slot) - 1).max(0));
        Ok(table)
    }

    /// A sprite that stays in a wall with no way out is crushed only once.
    fn crush(&self, Subject { slot, kind }: Subject<'l>, path: &mut Path<'l>) -> Result<()> {
        let (world, table) = (self.world, self.count_down(Own::Crushed, slot, path)?);
        let is_new = !world.read(path, table, slot).is_true();
        path.when(world.read(path, Table::Crushed, slot).is_true(), |path| {
            path.write(table, slot, self.whole(LASTS));
            let mut rules = self
                .map_contacts(kind)
                .into_iter()
                .filter(|it| it.1.target == Target::Crush);
            rules.try_for_each(|(rule, _)| self.fire_contact((rule, is_new), &[slot], path))
        })
    }

    /// Returns whether the sprite has the contact with a wall or an edge, along `axis`.
    fn meets_barrier(
        &self,
        subject: Subject<'l>,
        contact: Contact,
        axis: usize,
        path: &Path<'l>,
    ) -> Condition<'l> {
        let (world, logic, slot) = (self.world, self.world.logic, subject.slot);
        let flag = |table| world.read(path, table, slot).is_true();
        let was_going = |sign| has_sign(world.read(path, Table::Stop(axis), slot), sign);
        let is_new = logic.truth(!contact.once) | !flag(Table::SameStop(axis));
        match contact.target {
            Target::Wall => {
                let side = contact
                    .from
                    .map(|it| logic.truth(it.axis == axis) & was_going(-it.sign));
                flag(Table::ByTile(axis)) & is_new & logic.all(side)
            }
            Target::Edge(edge)
                if edge.axis == axis && contact.from.is_none_or(|it| it == edge.opposite()) =>
            {
                let confined = world
                    .layout
                    .groups(|it| world.layout.scene.confines(&it.behaviour, axis));
                let is_confined = world.is_in(path, slot, confined);
                let is_stopped = was_going(edge.sign) & !flag(Table::ByTile(axis)) & is_new;
                (is_confined & is_stopped)
                    | (!is_confined & self.crosses(slot, edge, contact.once, path))
            }
            _ => logic.truth(false),
        }
    }

    /// Returns whether a sprite is on its way out across `edge`, and with `once` whether it has only just reached it.
    /// It goes the way that rules or a carrier have shifted it, unless that was a leap and it has a velocity.
    fn crosses(
        &self,
        slot: Number<'l>,
        Side { axis, sign }: Side,
        once: bool,
        path: &Path<'l>,
    ) -> Condition<'l> {
        let (world, layout) = (self.world, self.world.layout);
        let [now, at_start] =
            [Table::Position, Table::Start].map(|it| world.span(path, slot, it, axis));
        let shift = layout
            .own(Own::LastPlace(axis))
            .map_or(self.whole(0), |it| {
                let last = world.read(path, self.table(it), slot) - layout.map.last_place_bias;
                self.has(it.what, slot, path).choose(now[0] - last, 0)
            });
        let velocity = world.read(path, Table::Velocity(axis), slot);
        let is_carried = shift.is_true() & !shift.abs().above(LONGEST_CARRY);
        let heading = (is_carried | !velocity.is_true()).choose(shift, velocity);

        let end = world.by_level(|it| {
            layout.scene.levels[it].extent.world[axis] as i64 * i64::from(scene::ONE)
        });
        let is_past = |[near, far]: [Number<'l>; 2]| {
            if sign > 0 {
                far.above(end)
            } else {
                near.below(0)
            }
        };
        let was_past = is_past(at_start) & is_past(now.map(|it| it - shift));
        let is_new = !was_past | world.read(path, Table::FirstMove, slot).is_true();
        is_past(now) & has_sign(heading, sign) & (world.logic.truth(!once) | is_new)
    }

    /// Meets the cells that stopped the move along `axis`. A ledge stops only a fall.
    fn meet_cells_in_the_way(
        &mut self,
        subject: Subject<'l>,
        axis: usize,
        path: &mut Path<'l>,
    ) -> Result<()> {
        let (world, slot) = (self.world, subject.slot);
        let goes_forward = |path: &Path<'l>| world.read(path, Table::Stop(axis), slot).above(0);
        // The move along X came before the move along Y.
        let mut area = [
            world.span(path, slot, Table::Position, 0),
            world.span(path, slot, Table::Start, 1),
        ];
        let [near, far] = world.span(path, slot, Table::Position, axis);
        let line = goes_forward(path).choose(far, near - 1);
        area[axis] = [line, line + 1];
        let counts = |cell: MapCell, path: &Path<'l>| {
            let falls = world.logic.truth(axis == 1) & goes_forward(path);
            world.logic.truth(cell.is_ground()) & (world.logic.truth(!cell.ledge) | falls)
        };
        self.meet_cells(subject, (Some(axis), area), counts, path)
    }

    /// Meets each cell of an `area` that `counts`, until the sprite is gone. The proof is by induction, as for any loop.
    fn meet_cells(
        &mut self,
        subject: Subject<'l>,
        (axis, area): (Option<usize>, Rectangle<'l>),
        counts: impl Fn(MapCell, &Path<'l>) -> Condition<'l>,
        path: &mut Path<'l>,
    ) -> Result<()> {
        let (world, Subject { slot, kind }) = (self.world, subject);
        let targets = Vec::from_iter(self.map_contacts(kind).into_iter().map(|it| it.1.target));
        let is_named = |it: &&MapCell| {
            it.kind
                .is_some_and(|it| targets.contains(&Target::Tile(it)))
        };
        let named = || world.layout.cells.iter().filter(is_named);
        let Some((code, Some(round))) = self.code_of(LoopPurpose::Cells(kind, axis)) else {
            self.require_no_loop(&path.given(world.logic.any(named().map(|&it| counts(it, path)))));
            return Ok(());
        };
        let group = world.read(path, Table::Group, slot);
        let has_the_sprite = |it: &Path<'l>| {
            it[Register::Pointer(0)].equals(slot)
                & !world.is_gone(it, slot)
                & world.read(it, Table::Group, slot).equals(group)
        };
        let arrives_at = |arrival: &Path<'l>, cursor| {
            let is_right = arrival[Register::Cursor].equals(cursor);
            world.require(
                arrival.guard,
                is_right,
                "the program may take the wrong cell",
            );
            let fault = "the program may go on through the cells without its sprite";
            world.require(arrival.guard, has_the_sprite(arrival), fault);
        };
        arrives_at(&round.entry, world.first_cell(area));
        let carried = self.enter((code, &round), &[], None, path)?;
        world
            .logic
            .assume(!round.entry.guard | has_the_sprite(&round.top));
        path.set(Register::Cursor, round.top[Register::Cursor]);

        let is_met =
            |&cell: &MapCell| world.hit_cell_is(path, |it| it == cell) & counts(cell, path);
        path.when(world.logic.any(named().map(is_met)), |path| {
            self.meet_cell(subject, path)
        })?;
        let goes_on = world.next_cell(path).is_true() & !world.is_gone(path, slot);
        arrives_at(&round.back, path[Register::Cursor]);
        self.go_round(&round, &carried, goes_on, path)
    }

    /// Fires the rules for the cell under the cursor. Tiles of one kind make one contact, and a wall has one for each side.
    fn meet_cell(&self, Subject { slot, kind }: Subject<'l>, path: &mut Path<'l>) -> Result<()> {
        let (world, logic, scene) = (self.world, self.world.logic, self.world.layout.scene);
        let corners = [0, 1].map(|axis| world.hit_corner(path, axis));
        let square = corners.map(|it| [it, it + scene.tile_size().unwrap_or(0)]);
        let (met, boxes) = (
            world.hit_tile(path),
            [self.box_at_start(slot, path), square],
        );
        let is_from = |contact: Contact| logic.all(contact.from.map(|it| self.is_on(it, boxes)));
        let is_met = |contact: Contact| match contact.target {
            Target::Tile(tile) => met.equals(tile + 1),
            _ => logic.truth(false),
        };
        for (rule, contact) in self.map_contacts(kind) {
            let is_new = !self.has(Own::Touching(contact), slot, path);
            self.fire_contact(
                (rule, is_met(contact) & is_from(contact) & is_new),
                &[slot],
                path,
            )?;
        }
        // A contact ends if a rule has changed its cell, so that the next cell is a new one.
        let is_changed = logic.truth(scene.script.paints()) & !world.hit_tile(path).equals(met);
        for contact in scene.script.tile_hits(kind) {
            path.when(is_met(contact) & !world.is_gone(path, slot), |path| {
                let table = self.own(Own::Touching(contact), slot, path)?;
                let is_made = !world.hit_wall(path).is_true() | is_from(contact);
                let noted = is_made.choose(LASTS, world.read(path, table, slot));
                path.write(table, slot, is_changed.choose(0, noted));
                anyhow::Ok(())
            })?;
        }
        Ok(())
    }
}

fn has_sign(number: Number, sign: i32) -> Condition {
    if sign > 0 {
        number.above(0)
    } else {
        number.below(0)
    }
}
