//! Says when the rules of times, of buttons and of contacts between sprites fire, and in what order.

use anyhow::{Context, Result, ensure};

use super::Reader;
use crate::game::translation::calls::{Call, Caller};
use crate::game::translation::logic::{Condition, Number};
use crate::game::translation::state::{Path, Table};
use cartridge::Port;
use scene::{Action, ButtonEvent, Contact, Side, Target, Trigger};

/// Each axis has the first pixel, and the first beyond it.
pub type Rectangle<'l> = [[Number<'l>; 2]; 2];

impl<'l> Reader<'_, 'l> {
    /// Runs a rule. One that has no code has been shown to do nothing.
    fn fire(&self, rule: usize, sprites: &[Number<'l>], path: &mut Path<'l>) -> Result<()> {
        let mut copies = self.world.layout.map.rules.iter();
        if !copies.any(|it| it.rule == rule && it.span.is_empty()) {
            self.world
                .call(Caller::Rule, path, Call::Rule(rule), sprites)?;
        }
        Ok(())
    }

    /// `is_due` says whether this step's number is a multiple of a period.
    pub fn timed_rules(
        &self,
        is_first: Option<Condition<'l>>,
        is_due: impl Fn(usize) -> Option<Condition<'l>>,
        path: &mut Path<'l>,
    ) -> Result<()> {
        for (number, rule) in self.world.layout.scene.script.rules.iter().enumerate() {
            let fires = match rule.trigger {
                Trigger::Contact(_) => continue,
                Trigger::Start => is_first.context("no word says whether the level has begun")?,
                Trigger::Every(1) => self.world.logic.truth(true),
                Trigger::Every(period) => is_due(period).context("a period is not counted")?,
                Trigger::Button(ButtonEvent::Press, buttons) => {
                    self.any_button(Port::Pressed, buttons)
                }
                Trigger::Button(ButtonEvent::Hold, buttons) => self.any_button(Port::Held, buttons),
                Trigger::Button(ButtonEvent::Release, buttons) => {
                    self.any_button(Port::Released, buttons)
                }
            };
            path.when(fires, |path| self.fire(number, &[], path))?;
        }
        Ok(())
    }

    /// Runs the rule of a contact between `sprites`, if none of them is gone and the contact `applies`.
    pub fn fire_contact(
        &self,
        (rule, applies): (usize, Condition<'l>),
        sprites: &[Number<'l>],
        path: &mut Path<'l>,
    ) -> Result<()> {
        let (world, script) = (self.world, &self.world.layout.scene.script);
        let are_there = |path: &Path<'l>| {
            !world
                .logic
                .any(sprites.iter().map(|&it| world.is_gone(path, it)))
        };
        let ends = |it: &Action| {
            matches!(
                it,
                Action::Remove(_) | Action::Respawn(_) | Action::Becomes(..)
            )
        };
        let may_end = world
            .logic
            .truth(script.actions_of(&script.rules[rule]).any(ends));
        path.when(are_there(path) & applies, |path| {
            let before = path.clone();
            self.fire(rule, sprites, path)?;
            // No other statement takes a living sprite away, and one that changes its kind ends its contacts.
            let keeps_its_group = |&it: &Number<'l>| {
                let [old, new] = [&before, path].map(|path| world.read(path, Table::Group, it));
                old.equals(new)
            };
            let are_alike = world.logic.all(sprites.iter().map(keeps_its_group));
            let are_there = are_there(path);
            world
                .logic
                .assume(!path.guard | (are_there & are_alike) | (may_end & !are_there));
            Ok(())
        })
    }

    pub fn box_at_start(&self, sprite: Number<'l>, path: &Path<'l>) -> Rectangle<'l> {
        [0, 1].map(|axis| self.world.span(path, sprite, Table::Start, axis))
    }

    /// Returns whether a `visitor` is on this side of a `target`. Above and below win a tie.
    pub fn is_on(&self, side: Side, [visitor, target]: [Rectangle<'l>; 2]) -> Condition<'l> {
        let ways_out = [0, 1].map(|axis| {
            let ([near, far], [first, past]) = (visitor[axis], target[axis]);
            [far - first, past - near].map(|it| self.across_seam(it))
        });
        let [across, down] = ways_out.map(|[back, on]| back.min(on));
        let (is_vertical, [back, on]) = (!down.above(0) | !down.above(across), ways_out[side.axis]);
        let is_along = if side.axis == 1 {
            is_vertical
        } else {
            !is_vertical
        };
        is_along
            & if side.sign < 0 {
                back.below(on)
            } else {
                back.above(on)
            }
    }

    /// Runs the rules for a contact between two sprites, until either is gone.
    pub fn pair_rules(&self, [a, b]: [Number<'l>; 2], path: &mut Path<'l>) -> Result<()> {
        let (world, layout, start) = (self.world, self.world.layout, path.clone());
        for (number, rule) in layout.scene.script.rules.iter().enumerate() {
            let Some(Contact {
                kind,
                target: Target::Sprite(other),
                once,
                from,
            }) = rule.contact()
            else {
                continue;
            };
            let groups = [kind, other].map(|it| layout.set_of(it).groups);
            ensure!(
                self.is_queued(groups),
                "the contacts of `{}` are not queued",
                rule.label()
            );
            let first_moves = [a, b].map(|it| world.read(path, Table::FirstMove, it).is_true());
            let is_new = world.flag(Port::Fresh, 0).is_true() | world.logic.any(first_moves);
            let fits = |sprites: [Number<'l>; 2]| {
                let kinds = [0, 1].map(|it| world.is_in(&start, sprites[it], groups[it]));
                world
                    .logic
                    .all(kinds.into_iter().chain(once.then_some(is_new)).chain(
                        from.map(|it| {
                            self.is_on(it, sprites.map(|it| self.box_at_start(it, &start)))
                        }),
                    ))
            };
            self.fire_contact((number, fits([a, b])), &[a, b], path)?;
            self.fire_contact((number, !fits([a, b]) & fits([b, a])), &[b, a], path)?;
        }
        Ok(())
    }

    /// Returns whether the contacts between these two sets of groups reach the program.
    fn is_queued(&self, [these, those]: [u64; 2]) -> bool {
        let masks = self.world.layout.program.contact_masks.iter().enumerate();
        masks
            .map(|(group, mask)| (1 << group, mask.to_u64()))
            .all(|(group, mask)| {
                (these & group == 0 || those & !mask == 0)
                    && (those & group == 0 || these & !mask == 0)
            })
    }
}
