//! Compiles the placing of the sprites that a rule has changed, `move K by`, and the rules for crushed sprites.

use super::codegen::Flow;
use super::groups::Groups;
use super::listing::Label;
use super::owned::Own;
use super::value::{Arithmetic, FALSE, Field, Pointer, TRUE, Value};
use super::{Compiler, Routine};
use cartridge::{Op, Port};
use scene::{Action, Change, Expr, Name, ONE, Target, Who, nested};

const SPRITE: Pointer = Pointer::First;

/// This is a sprite that a block may change, and must then place.
#[derive(Clone)]
pub struct Changed {
    pub who: Who,
    /// The block may leave the sprite changed in these ways.
    changes: Vec<Change>,
    /// Unless the change is certain, this word holds one more than the greatest so far, or 0.
    pub noted: Option<Field>,
    /// If the sprite may have to back out of a wall, these words hold where it was.
    before: Option<[Field; 2]>,
}

impl Compiler<'_> {
    /// Returns whether the detector is told which sprites rules have placed.
    fn marks_placed(&self) -> bool {
        self.scene.has_crossings && !self.scene.script.is_only_roles
    }

    /// Begins a block of `actions`. It notes where each of the `named` sprites is, so that it can back towards there.
    pub fn note_places(&mut self, actions: &[Action], named: &[(Who, Change)]) -> Vec<Changed> {
        let may_leave = |action: &Action| match action {
            Action::Spawn { who, .. } => self.scene.kinds[who.kind].states_limit,
            _ => matches!(
                action,
                Action::Becomes(..) | Action::Break | Action::Return(_)
            ),
        };
        let last_certain = actions
            .iter()
            .position(|it| nested(std::slice::from_ref(it)).any(may_leave));
        let certain = &actions[..last_certain.map_or(actions.len(), |last| last + 1)];
        let mut all = Vec::new();
        for &(who, most) in named {
            let own = nested(actions)
                .filter_map(Change::of)
                .filter(|it| it.0 == who);
            let is_certain = certain.iter().any(|it| Change::of(it) == Some((who, most)));
            let mut changes: Vec<_> = own
                .map(|it| it.1)
                .filter(|&it| !is_certain || it == most)
                .collect();
            changes.retain(|&it| self.marks_placed() || (self.may_embed && it != Change::Slid));
            changes.sort_unstable();
            changes.dedup();
            if changes.is_empty() {
                continue;
            }
            let noted = (!is_certain).then(|| self.spare_word());
            noted.into_iter().for_each(|word| self.code.set(word, 0));
            let before = (self.may_embed && changes.contains(&Change::Moved)).then(|| {
                let pointer = self.take(who);
                [0, 1].map(|axis| {
                    let word = self.spare_word();
                    self.code.set(word, pointer.span(axis)[0]);
                    word
                })
            });
            all.push(Changed {
                who,
                changes,
                noted,
                before,
            });
        }
        all
    }

    /// Notes what `action` is about to do to a sprite, unless that was certain.
    pub fn note_change(&mut self, action: &Action) {
        let Some((who, change)) = Change::of(action) else {
            return;
        };
        let changed = self
            .blocks
            .iter()
            .flat_map(|it| &it.changed)
            .rfind(|it| it.who == who);
        if let Some(Changed {
            noted: Some(word),
            changes,
            ..
        }) = changed.filter(|it| it.changes.contains(&change))
        {
            let code = Value::from(change as usize + 1);
            self.code.set(
                *word,
                if changes.last() == Some(&change) {
                    code
                } else {
                    word.at_least(code)
                },
            );
        }
    }

    /// Limits a distance to what the placer can tell from one the other way round the world.
    fn within_reach(&self, distance: Value) -> Value {
        let most = (self.scene.extent.wrap_size / 2 - 1) as i32;
        match distance {
            Value::Number(number) if number.unsigned_abs() <= (ONE * most) as u32 => distance,
            _ => distance.at_most(most).at_least(-most),
        }
    }

    /// Places a spawned sprite. The flag says that it may have found no slot.
    pub fn place_new(&mut self, unplaced: Option<(Who, bool)>) {
        if let Some((who, is_doubtful)) = unplaced.filter(|_| self.may_embed || self.marks_placed())
        {
            let was_spawned = if is_doubtful {
                self.slot_word(who).into()
            } else {
                TRUE
            };
            self.when(was_spawned, |it| it.place(who, Change::New, None));
        }
    }

    pub fn place_changed(&mut self, changed: &[Changed]) {
        for Changed {
            who,
            changes,
            noted,
            before,
        } in changed
        {
            for &change in changes {
                let applies = match noted {
                    None => TRUE,
                    Some(word) if changes.len() == 1 => (*word).into(),
                    Some(word) => word.equals(change as usize + 1),
                };
                self.when(applies, |it| {
                    it.place(*who, change, before.filter(|_| change == Change::Moved))
                });
            }
        }
    }

    /// Takes a sprite out of any wall, and marks it for the detector. It backs towards where it was `before`.
    fn place(&mut self, who: Who, change: Change, before: Option<[Field; 2]>) {
        let may_embed = self.may_embed && change != Change::Slid;
        let pointer = self.take(who);
        if may_embed && change == Change::New {
            self.code.emit(Op::Store, pointer.along(1, Port::Place));
        } else if may_embed {
            for (axis, port) in [Port::Aim, Port::Place].into_iter().enumerate() {
                let way_back = before.map_or(FALSE, |before| {
                    let way_back = before[axis] - pointer.span(axis)[0];
                    self.within_reach(self.across_seam(way_back))
                });
                self.code.set(pointer.port(port), way_back);
            }
        }
        if self.marks_placed() {
            self.code.emit(Op::Store, pointer.port(Port::Placed));
        }
    }

    /// Slides the sprite in one of the two pointers by whole `pixels`. Whether anything stopped it is left in
    /// the accumulator.
    pub fn slide(&mut self, pointer: Pointer, axis: usize, pixels: impl Into<Value>) -> Value {
        self.code.load(&pixels.into());
        self.code.emit(Op::Load, pointer.along(axis, Port::Slide));
        Value::Accumulator
    }

    pub fn move_by(&mut self, who: Who, distances: &[Expr; 2]) {
        let axes = (0..2).filter(|&axis| distances[axis] != Expr::Number(0));
        let distances = self.pair_of_values(distances);
        let target = self.scratch("target");
        self.on_living(who, |compiler, pointer| {
            compiler.when(!pointer.port(Port::Absent), |compiler| {
                for (axis, distance) in axes.map(|axis| (axis, distances[axis].clone())) {
                    let position = pointer.position(axis);
                    (compiler.code).set(target, compiler.within_reach(distance) + position);
                    // The placer takes the whole pixels of this, and the store adds the fraction.
                    let is_stopped = compiler.slide(pointer, axis, target - position.floor_to(1));
                    compiler.when(!is_stopped, |it| it.code.set(position, target));
                }
            });
        });
    }

    /// Returns the groups that have a rule for being crushed.
    pub fn crushable(&self) -> Groups {
        let crushes = (self.scene.script.contacts()).filter(|it| it.target == Target::Crush);
        crushes.fold(0, |all, it| all | self.of_kind(it.kind))
    }

    /// Runs the rules of a sprite of `groups`, if it is in a wall that has no way out.
    pub fn crushed_in_wall(&mut self, groups: Groups, gone: Label) {
        if groups & self.crushable() == 0 {
            return;
        }
        let crushed = self.own(SPRITE, Own::Crushed);
        self.code.set(crushed, (crushed - 1).at_least(0));
        self.when(SPRITE.port(Port::Crushed), |compiler| {
            compiler.call(Routine::Crushed);
            compiler.code.unless_go(!SPRITE.port(Port::Gone), gone);
        });
    }

    pub fn crushed_routine(&mut self) {
        let end = self.code.label();
        let is_crushable = self.among(SPRITE, self.crushable(), Groups::MAX);
        self.code.unless_go(is_crushable, end);
        // The word counts down in each step, so a sprite that stays crushed is so only once.
        let (crushed, was_crushed) = (self.own(SPRITE, Own::Crushed), self.scratch("crushed"));
        self.code.set(was_crushed, crushed);
        self.code.set(crushed, 2);
        self.code.unless_go(!was_crushed, end);
        for (rule, contact) in self.contact_rules() {
            let groups = self.of_kind(contact.kind);
            if contact.target == Target::Crush && groups != 0 {
                self.bindings = vec![(Name::Subject, SPRITE)];
                let is_one = self.among(SPRITE, groups, self.crushable());
                self.when(is_one, |compiler| compiler.rule(rule));
                if self.may_end_contact(rule) {
                    self.code.unless_go(!SPRITE.port(Port::Gone), end);
                }
            }
        }
        self.bindings.clear();
        self.code.bind_label(end);
    }
}
