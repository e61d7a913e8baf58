//! Compiles the placing of the sprites that a rule has changed, `move K by`, and the rules for crushed sprites.

use super::codegen::Flow;
use super::contacts::may_end_contact;
use super::groups::Groups;
use super::listing::Label;
use super::owned::Own;
use super::value::{Arithmetic, FALSE, Field, Pointer, Value};
use super::{Compiler, Routine};
use cartridge::{Op, Port};
use scene::{Change, Expr, Rule, Target, Who};

const SPRITE: Pointer = Pointer::First;

impl Compiler<'_> {
    /// Returns the word that holds where a rule's changed sprite of this `number` was, along `axis`.
    fn place_before(&mut self, number: usize, axis: usize) -> Field {
        while self.places_before.len() <= number {
            let words = [0, 1].map(|_| self.code.word(0));
            self.places_before.push(words);
        }
        self.places_before[number][axis]
    }

    fn moved_by(&self, rule: &Rule) -> Vec<Who> {
        let moved = (rule.changes().into_iter()).filter(|&(_, change)| change == Change::Moved);
        (moved.map(|(who, _)| who).filter(|_| self.scene.may_embed())).collect()
    }

    /// Notes where each sprite that the rule moves is, so that it can back towards there.
    pub fn note_places(&mut self, rule: &Rule) {
        for (number, who) in self.moved_by(rule).into_iter().enumerate() {
            let pointer = self.take(who);
            for axis in 0..2 {
                let word = self.place_before(number, axis);
                self.code.set(word, pointer.span(axis)[0]);
            }
        }
    }

    /// Limits a distance to what the placer can tell from one the other way round the world.
    fn within_reach(&self, distance: Value) -> Value {
        let most = (self.scene.extent.wrap_size / 2 - 1) as i32;
        match distance {
            Value::Number(sixteenths) if sixteenths.abs() <= 16 * most => distance,
            _ => distance.at_most(most).at_least(-most),
        }
    }

    pub fn place_new(&mut self) {
        self.place(Who::New, Change::New, None);
    }

    pub fn place_changed(&mut self, rule: &Rule) {
        let moved = self.moved_by(rule);
        for (who, change) in rule.changes() {
            self.place(who, change, moved.iter().position(|known| *known == who));
        }
    }

    /// Takes a sprite out of any wall, and marks it for the detector. `number` selects where it was.
    fn place(&mut self, who: Who, change: Change, number: Option<usize>) {
        let may_embed = self.scene.may_embed() && change != Change::Slid;
        let is_marked = self.scene.has_crossings && !self.scene.script.is_only_roles;
        if !may_embed && !is_marked {
            return;
        }
        let pointer = self.take(who);
        if may_embed && change == Change::New {
            self.code.emit(Op::Store, pointer.along(1, Port::Place));
        } else if may_embed {
            for (axis, port) in [Port::Aim, Port::Place].into_iter().enumerate() {
                let way_back = number.map_or(FALSE, |number| {
                    let way_back = self.place_before(number, axis) - pointer.span(axis)[0];
                    self.within_reach(self.across_seam(way_back))
                });
                self.code.set(pointer.port(port), way_back);
            }
        }
        if is_marked {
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
        let distances = self.pair_of_values(distances);
        let target = self.scratch("target");
        self.on_living(who, |compiler, pointer| {
            compiler.when(!pointer.port(Port::Absent), |compiler| {
                for (axis, distance) in distances.into_iter().enumerate().filter(|it| it.1 != FALSE)
                {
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
                self.bindings = vec![(Who::Subject, SPRITE, groups)];
                let is_one = self.among(SPRITE, groups, self.crushable());
                self.when(is_one, |compiler| compiler.rule(rule));
                if may_end_contact(rule) {
                    self.code.unless_go(!SPRITE.port(Port::Gone), end);
                }
            }
        }
        self.bindings.clear();
        self.code.bind_label(end);
    }
}
