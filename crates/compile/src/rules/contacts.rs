//! Compiles the rules for contacts between two sprites, and the code that all contact rules share.

use super::codegen::Flow;
use super::value::{Arithmetic, Field, Pointer, TRUE, Value};
use super::{Compiler, Routine};
use cartridge::Port;
use scene::{Action, Contact, Name, Rule, Side, Target};

/// Returns the code by which the side routine reports `side`. The routine reports 0 for no side.
fn side_code(side: Side) -> i32 {
    side.sign * (1 + side.axis as i32)
}

impl<'a> Compiler<'a> {
    /// Returns whether the rule may remove, respawn or change a sprite, which could end its contact.
    pub fn may_end_contact(&self, rule: &Rule) -> bool {
        let ends = |it: &Action| {
            matches!(
                it,
                Action::Remove(_) | Action::Respawn(_) | Action::Becomes(..)
            )
        };
        self.scene.script.actions_of(rule).any(ends)
    }

    pub fn contact_rules(&self) -> Vec<(&'a Rule, Contact)> {
        let rules = self.scene.script.rules.iter();
        rules
            .filter_map(|rule| Some((rule, rule.contact()?)))
            .collect()
    }

    pub fn pair_rules(&mut self) {
        let mut cases: Vec<([usize; 2], Vec<_>)> = Vec::new();
        for (rule, contact) in self.contact_rules() {
            let Target::Sprite(other) = contact.target else {
                continue;
            };
            let kinds = [contact.kind.min(other), contact.kind.max(other)];
            match cases.iter_mut().find(|(known, _)| *known == kinds) {
                Some((_, rules)) => rules.push((rule, contact)),
                None => cases.push((kinds, vec![(rule, contact)])),
            }
        }
        cases.retain(|(kinds, _)| kinds.iter().all(|&kind| self.of_kind(kind) != 0));
        let groups = |(kinds, _): &([usize; 2], _)| kinds.map(|kind| self.of_kind(kind));
        let groups: Vec<_> = cases.iter().map(groups).collect();
        self.map.pair_rules = self.for_contacts(&groups, |compiler, case| {
            compiler.pair(cases[case].0, &cases[case].1);
        });
    }

    /// Compiles the rules for one pair of kinds. The two pointers hold one sprite of each of `kinds`.
    fn pair(&mut self, kinds: [usize; 2], rules: &[(&'a Rule, Contact)]) {
        let pointers = [Pointer::First, Pointer::Second];
        let either = |port| Pointer::First.port(port).or(Pointer::Second.port(port));
        let end = self.code.label();
        if rules.iter().any(|(_, contact)| contact.from.is_some()) {
            let other = [0, 1].map(|axis| Pointer::Second.span_at_start(axis).map(Value::from));
            self.find_side(other);
        }
        let mut may_be_gone = true;
        for &(rule, contact) in rules {
            let subjects = (0..2).filter(|&pointer| kinds[pointer] == contact.kind);
            // If both sprites are of one kind, either may be the one that came from the given side.
            for subject in subjects.take(1 + usize::from(contact.from.is_some())) {
                if may_be_gone {
                    self.code.unless_go(!either(Port::Gone), end);
                }
                may_be_gone = self.may_end_contact(rule);
                self.bindings = vec![
                    (Name::Subject, pointers[subject]),
                    (Name::Other, pointers[1 - subject]),
                ];
                let from = (contact.from).map(|side| [side, side.opposite()][subject]);
                let fresh = Field::peripheral(Port::Fresh, 0).or(either(Port::FirstMove));
                self.contact_rule(rule, Contact { from, ..contact }, fresh);
            }
        }
        self.bindings.clear();
        self.code.bind_label(end);
    }

    /// Runs `rule` if its `once` and `from` allow it. If the contact has a `from`, `find_side` must have run.
    pub fn contact_rule(&mut self, rule: &'a Rule, contact: Contact, fresh: Value) {
        let mut applies = if contact.once { fresh } else { TRUE };
        if let Some(side) = contact.from {
            applies = applies.and(self.came_from(side));
        }
        self.when(applies, |compiler| compiler.rule(rule));
    }

    /// Tests the result of [`Self::find_side`].
    pub fn came_from(&mut self, side: Side) -> Value {
        self.scratch("side").equals(side_code(side))
    }

    /// Finds which side of the box `other` the first pointer's sprite was on before its move.
    pub fn find_side(&mut self, other: [[Value; 2]; 2]) {
        for (axis, [start, past]) in other.into_iter().enumerate() {
            let ([near, far], [before, after]) =
                (Pointer::First.span_at_start(axis), self.depths(axis));
            self.code.set(before, self.across_seam(far - start));
            self.code.set(after, self.across_seam(past - near));
        }
        self.call(Routine::Side);
    }

    /// Returns a difference of two whole coordinates the shortest way round, if the world wraps.
    pub fn across_seam(&self, difference: Value) -> Value {
        let size = self.scene.extent.wrap_size;
        match self.scene.solid_edges {
            true => difference,
            false => ((difference + size / 2) & (size - 1)) - size / 2,
        }
    }

    /// These words hold how far the sprite would have to move, backwards and forwards, to clear the box.
    fn depths(&mut self, axis: usize) -> [Field; 2] {
        [["left", "right"], ["above", "below"]][axis].map(|name| self.scratch(name))
    }

    pub fn side_routine(&mut self) {
        let side = self.scratch("side");
        let [across, down] = [0, 1].map(|axis| self.depths(axis));
        let depth = |[before, after]: [Field; 2]| before.at_most(after);
        let sign = |[before, after]: [Field; 2]| (before - after).at_most(1).at_least(-1);
        self.choose(
            depth(down).above(depth(across).at_least(0)),
            |compiler| compiler.code.set(side, sign(across)),
            |compiler| {
                compiler.code.set(side, sign(down));
                compiler.code.set(side, side + side);
            },
        );
    }
}
