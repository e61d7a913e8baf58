//! Compiles one rule: its `for`, its `if` and its actions.

use super::Compiler;
use super::codegen::Flow;
use super::groups::{Groups, only};
use super::listing::Label;
use super::owned::Own;
use super::value::{Arithmetic, Field, Pointer, TRUE, Value};
use cartridge::{Op, Port, SpriteSet};
use scene::{Action, Archetype, Expr, Place, Rule, Who};

impl Compiler<'_> {
    /// Compiles a rule whose trigger has fired. Any sprites of its contact are in `self.bindings`.
    pub fn rule(&mut self, rule: &Rule) {
        let outer = self.bindings.clone();
        let partner = outer.iter().position(|named| named.1 == Pointer::Second);
        let saved = partner
            .filter(|_| needs_second_pointer(rule))
            .map(|partner| {
                let word = self.scratch("partner");
                self.bindings[partner].1 = self.code.save_second(word);
                self.bindings[partner].1
            });
        let self_spawners = self.self_spawners(rule);
        if let slots @ &[first, ..] = &self.slots(self_spawners)[..] {
            self.for_slots([first, slots[slots.len() - 1]], |compiler, pointer| {
                compiler
                    .code
                    .set(compiler.own(pointer, Own::JustSpawned), 0);
            });
        }
        let body = |compiler: &mut Self, pointer, groups| {
            compiler.bindings.push((Who::Each, pointer, groups));
            let is_due = match self_spawners {
                0 => TRUE,
                _ => !compiler.own(pointer, Own::JustSpawned),
            };
            compiler.when(is_due, |compiler| compiler.conditional(rule));
        };
        match rule.each.map(|kind| self.of_kind(kind)) {
            None => self.conditional(rule),
            Some(0) => {}
            Some(groups) if outer.is_empty() => {
                self.for_each(groups, |compiler| body(compiler, Pointer::First, groups));
            }
            Some(groups) => {
                let slots = self.slots(groups);
                self.for_slots([slots[0], slots[slots.len() - 1]], |compiler, pointer| {
                    let alive = compiler.alive(pointer, groups);
                    compiler.when(alive, |compiler| body(compiler, pointer, groups));
                });
            }
        }
        if let Some(partner) = saved {
            self.code.load_pointer(partner);
        }
        self.bindings = outer;
    }

    /// Returns the groups of the rule's `for` if the rule spawns sprites that can be of that kind, and
    /// otherwise 0.
    pub fn self_spawners(&self, rule: &Rule) -> Groups {
        let spawns = |each: &usize| {
            (rule.actions.iter()).any(|action| matches!(*action, Action::Spawn(made, _) if self.scene.kinds[made].may_be(made, *each)))
        };
        rule.each
            .filter(spawns)
            .map_or(0, |kind| self.of_kind(kind))
    }

    fn conditional(&mut self, rule: &Rule) {
        let end = self.code.label();
        if let Some(condition) = &rule.condition {
            let condition = self.value(condition);
            self.code.unless_go(condition, end);
        }
        let start = self.code.listing.address();
        self.rule_starts.push((start, rule.number));
        self.note_places(rule);
        // An action that cuts the rule short goes to `exit`, where what the rule has done so far is placed.
        let [after_spawn, before_spawn] = [(); 2].map(|()| self.code.label());
        let mut exit = before_spawn;
        for action in &rule.actions {
            if let Action::Spawn(kind, corner) = action {
                let corner = self.pair_of_values(corner);
                if exit == after_spawn {
                    self.place_new();
                }
                self.spawn(*kind, corner, before_spawn);
                exit = after_spawn;
            }
            self.action(action, exit);
        }
        self.code.bind_label(after_spawn);
        if exit == after_spawn {
            self.place_new();
        }
        self.code.bind_label(before_spawn);
        self.place_changed(rule);
        if self.code.listing.address() == start {
            self.code.jump(end);
        }
        self.code.bind_label(end);
    }

    /// Compiles one action. The code may cut the rule short by jumping to `end`.
    fn action(&mut self, action: &Action, end: Label) {
        match action {
            Action::Set(place, value) => {
                let value = self.value(value);
                if let Place::Camera(axis) = *place {
                    self.move_camera(axis, value);
                } else if let Some(field) = self.field(*place) {
                    self.code.set(field, value);
                }
            }
            Action::Remove(who) => self.on_living(*who, |compiler, pointer| {
                compiler.code.emit(Op::Store, pointer.port(Port::Absent));
            }),
            Action::Respawn(who) => self.respawn(*who),
            Action::Becomes(who, _, kind) => self.transform(*who, *kind, end),
            Action::Shows(who, kind, name) => self.show(*who, *kind, name),
            // The caller spawns, because it must place the sprite later.
            Action::Spawn(..) => {}
            Action::Move(who, distances) => self.move_by(*who, distances),
            Action::Paint(kind) => self.paint(*kind),
            Action::Play(sound) => self.code.emit(Op::Play, Field::plain(*sound)),
            Action::Stop(sound) => self.code.emit(Op::Silence, Field::plain(*sound)),
            Action::Restart => self.ask_to_start_over(None),
            Action::Goto(level) => self.ask_to_start_over(Some(*level)),
        }
    }

    pub fn take(&mut self, who: Who) -> Pointer {
        let pointer = self.pointer(who);
        self.code.load_pointer(pointer)
    }

    /// Runs `body` on `who`. If `who` names a kind and none is alive, its slot may hold another kind, so
    /// `body` is skipped.
    pub fn on_living(&mut self, who: Who, body: impl FnOnce(&mut Self, Pointer)) {
        let pointer = self.take(who);
        let is_meant = match who {
            Who::Only(kind) => self.among(pointer, self.of_kind(kind), self.possible(who)),
            Who::Subject | Who::Other | Who::Each | Who::New => TRUE,
        };
        self.when(is_meant, |compiler| body(compiler, pointer));
    }

    fn respawn(&mut self, who: Who) {
        let pointer = self.take(who);
        let original = self.original(pointer, &self.slots(self.possible(who)));
        self.code.set(pointer.port(Port::CopySlot), original);
        self.renew(pointer, self.possible(who));
    }

    /// Jumps to `end` if `kind` is at its limit. `room` is how many slots can hold the kind, so a limit of
    /// `room` or more needs no check.
    fn keep_limit(&mut self, kind: usize, room: usize, end: Label) {
        let limit = self.scene.kinds[kind].limit;
        if limit < room {
            let living = self.count(self.of_kind(kind));
            self.code.unless_go(living.below(limit), end);
        }
    }

    fn transform(&mut self, who: Who, kind: usize, end: Label) {
        let pattern = &self.scene.kinds[kind].pattern;
        let shape = |archetype: &Archetype| {
            let Archetype {
                size, behaviour, ..
            } = archetype;
            [0, 1].map(|axis| {
                (
                    size[axis],
                    [false, true].map(|is_mirrored| behaviour.inset(axis, is_mirrored)),
                    behaviour.passes_edge(axis),
                )
            })
        };
        let new_shape = shape(&Archetype::of(pattern));
        let is_reshaped = pattern.behaviour.turns_its_box()
            || (self.archetypes_of(self.possible(who))).any(|old| shape(old) != new_shape);
        let corner = ["x", "y"].map(|name| self.scratch(name));
        let axes = || (0..2).filter(|_| is_reshaped);
        self.on_living(who, |compiler, pointer| {
            compiler.when(!pointer.port(Port::Absent), |compiler| {
                let groups = compiler.of_kind(kind);
                let is_one_already = compiler.among(pointer, groups, compiler.possible(who));
                compiler.when(!is_one_already, |compiler| {
                    compiler.keep_limit(kind, compiler.slots(groups).len(), end);
                });
                for axis in axes() {
                    compiler.code.set(corner[axis], pointer.position(axis));
                }
                let blueprint = compiler.prefabs.blueprint(kind);
                compiler.code.set(pointer.port(Port::CopyLook), blueprint);
                for axis in axes() {
                    compiler.code.set(pointer.position(axis), corner[axis]);
                }
                compiler.renew(pointer, only(pattern.group));
                if compiler.scene.script.contacts().next().is_some() {
                    (0..2).for_each(|axis| {
                        compiler
                            .code
                            .emit(Op::Store, pointer.along(axis, Port::Gone))
                    });
                }
            });
        });
    }

    fn show(&mut self, who: Who, kind: usize, name: &str) {
        let (pointer, prefabs) = (self.take(who), self.prefabs);
        let animations = self.partition_by(self.of_kind(kind), |archetype| {
            prefabs.animation(archetype.group, name)
        });
        for ((script, image), groups) in animations {
            let has_it = self.among(pointer, groups, self.possible(who));
            self.when(has_it, |compiler| {
                compiler.code.load(&image.into());
                compiler
                    .code
                    .emit(Op::Animate, pointer.with(None, 2 * script));
            });
        }
    }

    /// Evaluates an X and a Y, into values that later instructions do not disturb.
    pub fn pair_of_values(&mut self, pair: &[Expr; 2]) -> [Value; 2] {
        [0, 1].map(|axis| match self.value(&pair[axis]) {
            number @ Value::Number(_) => number,
            value => {
                let word = self.scratch(["x", "y"][axis]);
                self.code.set(word, value);
                word.into()
            }
        })
    }

    fn spawn(&mut self, kind: usize, corner: [Value; 2], end: Label) {
        let sprites = &self.scene.sprites;
        let is_spare = |slot: &usize| sprites[*slot].kind == Some(kind);
        let spare: Vec<_> = (self.scene.placed..sprites.len())
            .filter(is_spare)
            .collect();
        let groups: Groups = only(self.scene.kinds[kind].pattern.group);
        self.keep_limit(kind, self.slots(self.of_kind(kind)).len(), end);
        let set = self.code.sprite_set(SpriteSet {
            first: spare[0],
            last: spare[spare.len() - 1],
            groups,
        });
        (self.code).unless_go(Value::Query(Op::FindFree, Field::plain(set)), end);

        let blueprint = self.prefabs.blueprint(kind);
        self.code
            .set(Pointer::Second.port(Port::CopySlot), blueprint);
        for (axis, at) in corner.into_iter().enumerate() {
            self.code.set(Pointer::Second.position(axis), at);
        }
        self.renew(Pointer::Second, groups);
        if self.slot_groups[spare[0]] & self.owners(Own::JustSpawned) != 0 {
            self.code
                .set(self.own(Pointer::Second, Own::JustSpawned), 1);
        }
        let word = self.scratch("new");
        let pointer = self.code.save_second(word);
        self.bindings.push((Who::New, pointer, groups));
    }
}

/// Returns whether the rule names any sprite other than those of its contact.
fn needs_second_pointer(rule: &Rule) -> bool {
    let owner = |place: &Place| match *place {
        Place::Position(who, _) | Place::Velocity(who, _) | Place::Own(who, ..) => Some(who),
        Place::Variable(_) | Place::Camera(_) => None,
    };
    let read = (rule.expressions().flat_map(Expr::parts)).filter_map(|part| match part {
        Expr::Read(place) => owner(place),
        Expr::OnGround(who) => Some(*who),
        _ => None,
    });
    let changed = rule.actions.iter().filter_map(|action| match action {
        Action::Set(place, _) => owner(place),
        Action::Remove(who) | Action::Respawn(who) | Action::Move(who, _) => Some(*who),
        Action::Becomes(who, ..) | Action::Shows(who, ..) => Some(*who),
        Action::Spawn(..) => Some(Who::New),
        Action::Paint(_)
        | Action::Play(_)
        | Action::Stop(_)
        | Action::Restart
        | Action::Goto(_) => None,
    });
    rule.each.is_some()
        || (read.chain(changed)).any(|who| !matches!(who, Who::Subject | Who::Other))
}
