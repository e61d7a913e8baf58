//! Compiles the statements that change the game.

use super::Compiler;
use super::codegen::Flow;
use super::groups::{Groups, only};
use super::value::{Arithmetic, FALSE, Field, Pointer, TRUE, Value};
use cartridge::{Op, Port, SpriteSet};
use scene::{Action, Archetype, Expr, Name, ONE, Place, Who};

impl<'a> Compiler<'a> {
    pub fn action(&mut self, action: &'a Action) {
        match action {
            Action::Set(place, value) => self.assign(place, value),
            Action::Remove(who) => self.on_living(*who, |compiler, pointer| {
                compiler.code.emit(Op::Store, pointer.port(Port::Absent));
            }),
            Action::Respawn(who) => self.respawn(*who),
            Action::Becomes(who, _, kind) => self.transform(*who, *kind),
            Action::Shows(who, kind, name) => self.show(*who, *kind, name),
            Action::Spawn { who, corner, needs } => {
                self.spawn(*who, corner, needs, self.may_find_no_slot(action))
            }
            Action::Move(who, distances) => self.move_by(*who, distances),
            Action::Paint(kind) => self.paint(*kind),
            Action::SetTile(cell, value) => self.set_tile(cell, value),
            Action::Play(sound) => self.code.emit(Op::Play, Field::plain(*sound)),
            Action::Stop(sound) => self.code.emit(Op::Silence, Field::plain(*sound)),
            Action::Say(speech, values) => self.say(*speech, values),
            Action::Restart => self.ask_to_restart(),
            Action::Goto(level) => self.ask_for_level(level),
            Action::If(branches) => self.branches(branches),
            Action::Count {
                counter,
                limits,
                rounds,
                body,
            } => self.counted_loop(action, *counter, limits, *rounds, body),
            Action::Each(who, body) => self.sprite_loop(action, *who, body),
            Action::Break => self.leave_loop(),
            Action::Return(value) => self.return_with(value),
            Action::Evaluate(call) => {
                let call = self.value(call);
                self.code.load(&call);
            }
        }
    }

    fn assign(&mut self, place: &Place, value: &Expr) {
        let value = self.value(value);
        match place {
            Place::Variable(number) => self.code.set(Field::word(*number), value),
            Place::Local(number) => {
                let word = self.local(*number);
                self.code.set(word, value);
            }
            Place::Element(array, index) => {
                let index = self.value(index);
                self.code.set_element(self.arrays[*array], index, value);
            }
            Place::Of(who, property) => self.set_property(*who, *property, value),
            Place::Camera(axis) => self.move_camera(*axis, value),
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
        let is_meant = match who.name {
            Name::Only => self.among(pointer, self.of_kind(who.kind), self.possible(who)),
            _ => TRUE,
        };
        self.when(is_meant, |compiler| body(compiler, pointer));
    }

    fn respawn(&mut self, who: Who) {
        let pointer = self.take(who);
        let original = self.original(pointer, &self.slots(self.possible(who)));
        self.code.set(pointer.port(Port::CopySlot), original);
        self.renew(pointer, self.possible(who));
        self.restore_starts(pointer, self.possible(who));
    }

    /// Tests whether `kind` is below its limit. That needs no count if fewer slots can hold it.
    fn is_below_limit(&mut self, kind: usize) -> Value {
        let (limit, groups) = (self.scene.kinds[kind].limit, self.of_kind(kind));
        match limit < self.slots(groups).len() {
            true => self.count(groups).below(limit),
            false => TRUE,
        }
    }

    fn transform(&mut self, who: Who, kind: usize) {
        let pattern = &self.scene.kinds[kind].pattern;
        let shape = |archetype: &Archetype| {
            let Archetype {
                size, behaviour, ..
            } = archetype;
            [0, 1].map(|axis| {
                (
                    size[axis],
                    [false, true].map(|is_flipped| behaviour.inset(axis, is_flipped)),
                    behaviour.passes_edge(axis),
                )
            })
        };
        let new_shape = shape(&Archetype::of(pattern));
        let is_reshaped = (0..2).any(|axis| pattern.behaviour.turns_its_box(axis))
            || (self.archetypes_of(self.possible(who))).any(|old| shape(old) != new_shape);
        let corner = ["x", "y"].map(|name| self.scratch(name));
        let axes = || (0..2).filter(|_| is_reshaped);
        self.on_living(who, |compiler, pointer| {
            compiler.when(!pointer.port(Port::Absent), |compiler| {
                let groups = compiler.of_kind(kind);
                let is_one_already = compiler.among(pointer, groups, compiler.possible(who));
                let has_room = is_one_already.or(compiler.is_below_limit(kind));
                compiler.leave_unless(has_room);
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
        pair.each_ref().map(|it| {
            let value = self.value(it);
            self.steady(value)
        })
    }

    /// Returns whether `action` is a spawn after which the rule may go on without the sprite.
    pub fn may_find_no_slot(&self, action: &Action) -> bool {
        matches!(action, Action::Spawn { who, needs, .. } if !self.scene.kinds[who.kind].states_limit || *needs != Expr::Number(ONE))
    }

    fn spawn(&mut self, who: Who, corner: &[Expr; 2], needs: &Expr, is_doubtful: bool) {
        let (word, needs, end) = (self.slot_word(who), self.value(needs), self.code.label());
        // The sprite before is placed in any case, but only once it has given this one its position.
        let needs = self.steady(needs);
        let mut at = [FALSE; 2];
        self.when(needs.clone(), |it| at = it.pair_of_values(corner));
        let innermost = self.blocks.len() - 1;
        let earlier = self.blocks[innermost].unplaced.take();
        self.place_new(earlier);
        if is_doubtful {
            self.code.set(word, 0);
        }
        self.code.unless_go(needs, end);

        let (sprites, kind) = (&self.scene.sprites, who.kind);
        let spare: Vec<_> = (self.scene.placed..sprites.len())
            .filter(|&slot| sprites[slot].kind == Some(kind))
            .collect();
        let groups: Groups = only(self.scene.kinds[kind].pattern.group);
        let set = self.code.sprite_set(SpriteSet {
            first: spare[0],
            last: spare[spare.len() - 1],
            groups,
        });
        let has_room = self
            .is_below_limit(kind)
            .and(Value::Query(Op::FindFree, Field::plain(set)));
        if self.scene.kinds[kind].states_limit {
            self.leave_unless(has_room);
        } else {
            self.when(!has_room, |compiler| {
                compiler.code.emit(Op::Overflow, Field::plain(0));
                compiler.code.jump(end);
            });
        }

        self.code.set(
            Pointer::Second.port(Port::CopySlot),
            self.prefabs.blueprint(kind),
        );
        for (axis, at) in at.into_iter().enumerate() {
            self.code.set(Pointer::Second.position(axis), at);
        }
        self.renew(Pointer::Second, groups);
        self.mark_as_spawned(self.slot_groups[spare[0]]);
        // A pointer ignores the half, which tells slot 0 from no slot at all.
        let slot = Pointer::Second.port(Port::Slot);
        match is_doubtful && spare[0] == 0 {
            true => self.code.set(word, slot + Value::Number(ONE / 2)),
            false => _ = self.code.save_second(word),
        }
        self.code.bind_label(end);
        self.blocks[innermost].unplaced = Some((who, is_doubtful));
    }
}
