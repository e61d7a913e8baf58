//! Runs the statements of a rule or a function, and places the sprites that they have changed.

use super::{Bindings, World};
use crate::body::{PIXEL, across_seam};
use crate::placing::WayOut;
use scene::{Action, Body, Change, Expr, Name, Who};

/// This says why a block has ended early.
pub enum Exit {
    Break,
    Return(i32),
}

/// This notes what a running body or loop has done to one of the sprites that it names.
#[derive(Clone)]
pub struct Changed {
    who: Who,
    /// This identifies the call that the name belongs to.
    first_local: usize,
    corner_before: [i32; 2],
    change: Option<Change>,
}

impl World {
    /// Runs a rule's or a function's body, and returns its result.
    pub fn run_body(&mut self, body: &Body, arguments: &[i32], outer: Bindings) -> i32 {
        let bindings = Bindings {
            first_local: self.locals.len(),
            ..outer
        };
        self.locals.extend(arguments);
        self.locals.resize(bindings.first_local + body.locals, 0);
        let outcome =
            self.run_and_place(&body.actions, body.changes.iter().map(|it| it.0), bindings);
        self.locals.truncate(bindings.first_local);
        match outcome {
            Err(Exit::Return(value)) => value,
            _ => 0,
        }
    }

    /// Runs a block, and then places those of the `named` sprites that it has changed.
    fn run_and_place(
        &mut self,
        actions: &[Action],
        named: impl Iterator<Item = Who>,
        bindings: Bindings,
    ) -> Result<(), Exit> {
        let first = self.changed.len();
        for who in named {
            let corner_before = self.bodies[self.sprite(who, bindings)].corner();
            self.changed.push(Changed {
                who,
                first_local: bindings.first_local,
                corner_before,
                change: None,
            });
        }
        let outcome = self.run_block(actions, bindings);
        for Changed {
            who,
            corner_before,
            change,
            ..
        } in self.changed.split_off(first)
        {
            let (sprite, most) = (self.sprite(who, bindings), self.farthest_aim());
            let now = self.bodies[sprite].corner();
            let way_back = [0, 1].map(|axis| {
                across_seam(&self.scene, corner_before[axis] - now[axis]).clamp(-most, most)
            });
            match change {
                None => {}
                Some(Change::Slid) => self.place(sprite, None),
                Some(Change::Reshaped) => self.place(sprite, Some(WayOut::Shortest)),
                Some(Change::Moved) => self.place(sprite, Some(WayOut::Back(way_back))),
                Some(Change::New) => self.place(sprite, Some(WayOut::AgainstVelocity)),
            }
        }
        outcome
    }

    fn run_block(&mut self, actions: &[Action], bindings: Bindings) -> Result<(), Exit> {
        let mut unplaced = None;
        let outcome = actions
            .iter()
            .try_for_each(|action| self.run_statement(action, bindings, &mut unplaced));
        self.place_new(&mut unplaced);
        outcome
    }

    fn place_new(&mut self, unplaced: &mut Option<usize>) {
        if let Some(sprite) = unplaced.take() {
            self.place(sprite, Some(WayOut::AgainstVelocity));
        }
    }

    fn place(&mut self, sprite: usize, way_out: Option<WayOut>) {
        self.bodies[sprite].is_placed = !self.scene.script.is_only_roles;
        if let Some(way_out) = way_out.filter(|_| self.may_embed) {
            self.search(sprite).place(way_out);
        }
    }

    fn run_statement(
        &mut self,
        action: &Action,
        bindings: Bindings,
        unplaced: &mut Option<usize>,
    ) -> Result<(), Exit> {
        if let Some((who, change)) = Change::of(action) {
            let is_it = |it: &&mut Changed| (it.who, it.first_local) == (who, bindings.first_local);
            if let Some(noted) = self.changed.iter_mut().rfind(is_it) {
                noted.change = noted.change.max(Some(change));
            }
        }
        let leave_loop = |outcome| match outcome {
            Err(Exit::Break) => Ok(()),
            other => other,
        };
        match action {
            Action::If(branches) => {
                let branch = branches
                    .iter()
                    .find(|(condition, _)| self.value(condition, bindings) != 0);
                branch.map_or(Ok(()), |(_, block)| self.run_block(block, bindings))
            }
            Action::Count {
                counter,
                limits,
                body,
                ..
            } => {
                let [from, to] = limits.each_ref().map(|it| self.value(it, bindings));
                leave_loop((from..to).step_by(PIXEL as usize).try_for_each(|value| {
                    self.locals[bindings.first_local + counter] = value;
                    self.run_block(body, bindings)
                }))
            }
            Action::Each(who, body) => leave_loop(self.for_each(who.kind, |world, slot| {
                world.bind_local(*who, Some(slot), bindings);
                world.run_and_place(body, [*who].into_iter(), bindings)
            })),
            Action::Spawn { who, corner, needs } => {
                self.run_spawn(*who, corner, needs, bindings, unplaced)
            }
            Action::Break => Err(Exit::Break),
            Action::Return(value) => Err(Exit::Return(self.value(value, bindings))),
            _ => self.act(action, bindings).ok_or(Exit::Return(0)),
        }
    }

    /// Calls `visit` with each sprite of `kind` that is alive at its turn, unless it has been spawned meanwhile.
    pub fn for_each(
        &mut self,
        kind: usize,
        mut visit: impl FnMut(&mut Self, usize) -> Result<(), Exit>,
    ) -> Result<(), Exit> {
        let first_spawn = self.spawned.len();
        (0..self.bodies.len()).try_for_each(|slot| {
            match self.bodies[slot].is_a(kind) && !self.spawned[first_spawn..].contains(&slot) {
                true => visit(self, slot),
                false => Ok(()),
            }
        })
    }

    fn bind_local(&mut self, who: Who, slot: Option<usize>, bindings: Bindings) {
        if let Name::Looped(local) | Name::New(local) = who.name {
            self.locals[bindings.first_local + local] = slot.map_or(-1, |slot| slot as i32);
        }
    }

    fn run_spawn(
        &mut self,
        who: Who,
        corner: &[Expr; 2],
        needs: &Expr,
        bindings: Bindings,
        unplaced: &mut Option<usize>,
    ) -> Result<(), Exit> {
        let corner = (self.value(needs, bindings) != 0)
            .then(|| corner.each_ref().map(|at| self.value(at, bindings)));
        self.place_new(unplaced);
        *unplaced = corner.and_then(|corner| self.spawn(who.kind, corner));
        self.bind_local(who, *unplaced, bindings);
        let found_no_room = corner.is_some() && unplaced.is_none();
        if found_no_room && self.scene.kinds[who.kind].states_limit {
            return Err(Exit::Return(0));
        }
        self.lacked_a_slot |= found_no_room;
        Ok(())
    }
}
