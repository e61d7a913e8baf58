//! Compiles the code for sprites that rest against others, stand on them or ride them.
//!
//! A rider notes its carrier, and where that was. After the responses, and again after the rules, it slides
//! after the carrier. It lets go when it jumps, walks off or is held back.

use super::codegen::Flow;
use super::groups::Groups;
use super::owned::Own;
use super::value::{Arithmetic, FALSE, Field, Pointer, TRUE, Value};
use super::{Compiler, Routine};
use cartridge::{Op, Port};
use scene::{Archetype, LONGEST_RIDE, ONE, OnWall, Side};

const RIDER: Pointer = Pointer::First;
const CARRIER: Pointer = Pointer::Second;

/// This says what a contact with a certain other sprite does to a sprite.
#[derive(Clone, Copy, PartialEq)]
enum Bond {
    Rides,
    /// The other is immovable. `stops` says along which axes the sprite comes to rest against it.
    Rests {
        stops: [bool; 2],
        stands: bool,
        is_pushed: bool,
    },
    /// The other is solid on top, and the sprite stands there.
    Lands,
    /// Both are movable, and the sprite can stand on the other.
    Stacks,
}

impl Compiler<'_> {
    fn bond(&self, rider: &Archetype, carrier: &Archetype) -> Option<Bond> {
        let scene = self.scene;
        let (stands, is_pushed) = (
            scene.can_stand_on(rider, carrier),
            scene.can_push(carrier, rider),
        );
        if scene.rides.contains(&[rider.group, carrier.group]) {
            Some(Bond::Rides)
        } else if scene.lands_on_ledge(rider, carrier) {
            Some(Bond::Lands)
        } else if scene.is_stopped_by(rider, carrier) {
            let stops = rider.behaviour.on_wall.map(|it| it == OnWall::Stop);
            (is_pushed || stops.contains(&true)).then_some(Bond::Rests {
                stops,
                stands,
                is_pushed,
            })
        } else {
            (stands && scene.carrying.stacks).then_some(Bond::Stacks)
        }
    }

    /// Returns each bond, with the groups of its riders and the groups of their carriers.
    fn bonds(&self) -> Vec<(Bond, [Groups; 2])> {
        let mut found: Vec<(Bond, [Groups; 2])> = Vec::new();
        for rider in self.archetypes {
            for (bond, carriers) in self.partition_by(Groups::MAX, |it| self.bond(rider, it)) {
                match found
                    .iter_mut()
                    .find(|it| (it.0, it.1[1]) == (bond, carriers))
                {
                    Some((_, [riders, _])) => *riders |= 1 << rider.group,
                    None => found.push((bond, [1 << rider.group, carriers])),
                }
            }
        }
        found
    }

    /// Returns the groups of the riders, and of the carriers, whose bonds satisfy `is_so`.
    fn bound(&self, is_so: impl Fn(Bond) -> bool) -> [Groups; 2] {
        let bonds = self.bonds().into_iter().filter(|it| is_so(it.0));
        bonds.fold([0; 2], |all, (_, groups)| {
            [all[0] | groups[0], all[1] | groups[1]]
        })
    }

    fn standing(&self) -> [Groups; 2] {
        self.bound(|it| {
            matches!(
                it,
                Bond::Lands | Bond::Stacks | Bond::Rests { stands: true, .. }
            )
        })
    }

    /// Returns the groups whose sprites another sprite can carry.
    pub fn passengers(&self) -> Groups {
        self.standing()[0] | self.bound(|it| it == Bond::Rides)[0]
    }

    fn carrier(&self) -> Field {
        self.own(RIDER, Own::Carrier)
    }

    fn anchor(&self, axis: usize) -> Field {
        self.own(RIDER, Own::Anchor(axis))
    }

    fn let_go(&mut self) {
        self.code.set(self.carrier(), 0);
    }

    /// Puts the rider's carrier in the second pointer.
    fn take_carrier(&mut self) {
        let word = self.scratch("carrier");
        let slot = match self.bound(|it| it == Bond::Rides) {
            [0, _] => self.carrier().into(),
            _ => Value::Abs(Value::from(self.carrier()).into()),
        };
        self.code.set(word, slot - 1);
        self.code.load_pointer(Pointer::Saved(word.operand));
    }

    fn is_on_movable(&mut self) -> Value {
        let movable = self.bound(|it| it == Bond::Stacks)[1];
        self.among(CARRIER, movable, self.standing()[1])
    }

    /// Tests whether the rider's feet are at `height`.
    fn stands_at(&self, height: Field) -> Value {
        !self.across_seam(RIDER.span(1)[1] - height)
    }

    /// Sets each standing rider's velocity for the move. On a movable carrier it stays still, so a stack does.
    /// It sinks into an immovable one, so that their contact goes on.
    pub fn hold_riders(&mut self) {
        let is_tracked = self.scene.carrying.passes > 0;
        let key = |it: &Archetype| {
            let flies = it.behaviour.player.is_some_and(|player| player.steers[1]);
            Some((it.behaviour.gravity, is_tracked && !flies))
        };
        for ((gravity, keeps_carrier), groups) in self.partition_by(self.passengers(), key) {
            self.for_each(groups, |compiler| {
                let (fall, next) = (RIDER.velocity(1), compiler.code.label());
                let stays = compiler.carrier().above(0).and(!fall.below(0));
                let stays = stays.and(compiler.stands_at(compiler.anchor(1)));
                let can_stand = groups & compiler.standing()[0] != 0;
                compiler.when(if can_stand { stays } else { FALSE }, |compiler| {
                    compiler.take_carrier();
                    let sinking = Value::Abs(Value::from(CARRIER.velocity(1)).into());
                    let pressing = (sinking + compiler.almost(2)).floor_to(1);
                    let is_on_movable = compiler.is_on_movable();
                    compiler.when(!is_on_movable.clone(), |it| {
                        it.code.set(fall, pressing.at_least(fall))
                    });
                    let still = Value::Number(-i32::from(gravity));
                    compiler.when(is_on_movable, |it| it.code.set(fall, still));
                    if keeps_carrier {
                        compiler.code.jump(next);
                    }
                });
                compiler.let_go();
                compiler.code.bind_label(next);
            });
        }
    }

    /// Runs `body` for each rider of `groups` that has a carrier, as many times as the tallest stack needs.
    fn for_riders(&mut self, groups: Groups, body: impl FnOnce(&mut Self)) {
        let pass = |compiler: &mut Self| {
            compiler.for_each(groups, |compiler| {
                compiler.when(compiler.carrier(), |compiler| {
                    compiler.take_carrier();
                    body(compiler);
                });
            });
        };
        match self.scene.carrying.passes {
            0 => {}
            1 => pass(self),
            passes => {
                let left = self.scratch("passes");
                self.repeat_up_to(passes, left, |compiler| {
                    pass(compiler);
                    TRUE
                });
            }
        }
    }

    /// Brings riders along with their carriers' moves, and then applies the bonds of the step's contacts.
    pub fn carry(&mut self) {
        self.for_riders(self.standing()[0], |compiler| {
            // A movable carrier may have sunk into its own, so it gets the first pass to itself.
            let (passes, is_on_movable) =
                (compiler.scene.carrying.passes, compiler.is_on_movable());
            let waits = match passes {
                1 => FALSE,
                _ => is_on_movable
                    .clone()
                    .and(compiler.scratch("passes").equals(passes)),
            };
            // A carrier that has jumped has passed its velocity on.
            let is_thrown = is_on_movable.and(RIDER.velocity(1).below(0));
            compiler.when(!waits, |it| {
                it.choose(is_thrown, Self::let_go, Self::settle)
            });
        });
        let (bonds, cases): (Vec<_>, Vec<_>) = self.bonds().into_iter().unzip();
        self.for_contacts(&cases, |compiler, case| match bonds[case] {
            Bond::Rides => compiler.when(!compiler.carrier(), |compiler| {
                compiler.mount(-CARRIER.port(Port::Slot) - 1, 2);
                compiler.call(Routine::Follow);
            }),
            Bond::Rests {
                stops,
                stands,
                is_pushed,
            } => compiler.rest(stops, stands, is_pushed),
            Bond::Lands => compiler.land(),
            Bond::Stacks => compiler.stack(),
        });
    }

    /// Brings riders along with the carriers that rules have moved.
    pub fn carry_after_rules(&mut self) {
        if self.scene.carrying.follows_rules {
            self.for_riders(self.passengers(), |compiler| {
                // A rule may have lifted the rider off instead.
                let is_left_there = compiler.stands_at(compiler.anchor(1));
                let is_on_it = is_left_there.or(compiler.stands_at(CARRIER.span(1)[0]));
                let stays = compiler.carrier().below(0).or(is_on_it);
                compiler.choose(stays, |it| it.call(Routine::Follow), Self::let_go);
            });
        }
    }

    /// Notes a new carrier, and where it was before its move along the first `axes`.
    fn mount(&mut self, carrier: Value, axes: usize) {
        self.code.set(self.carrier(), carrier);
        for axis in 0..axes {
            self.code
                .set(self.anchor(axis), CARRIER.span_at_start(axis)[0]);
        }
    }

    /// Puts a standing rider on its carrier, and ends its fall if it is still there.
    fn settle(&mut self) {
        self.call(Routine::Follow);
        self.when(self.carrier(), |it| it.code.set(RIDER.velocity(1), 0));
    }

    fn rest(&mut self, stops: [bool; 2], stands: bool, is_pushed: bool) {
        if is_pushed {
            self.call(Routine::Squeeze);
        }
        let is_before =
            |it: &Self, axis| !it.across_seam(RIDER.span(axis)[1] - CARRIER.span(axis)[0]);
        for axis in (0..2).filter(|&axis| stops[axis]) {
            let is_after = !self.across_seam(RIDER.span(axis)[0] - CARRIER.span(axis)[1]);
            let is_flush = is_before(self, axis)
                .or(is_after)
                .and(self.are_in_line(1 - axis));
            // A rule for being crushed may have made the sprite another.
            let is_same = if is_pushed {
                !RIDER.port(Port::Gone)
            } else {
                !FALSE
            };
            self.when(is_same.and(is_flush), |compiler| {
                compiler.code.set(RIDER.velocity(axis), 0);
                if stands && axis == 1 {
                    compiler.when(
                        (!compiler.carrier()).and(is_before(compiler, 1)),
                        |compiler| {
                            compiler.mount(CARRIER.port(Port::Slot) + 1, 1);
                            compiler.call(Routine::Follow);
                        },
                    );
                }
            });
        }
    }

    /// Stands the rider on a ledge that it has come down into. That replaces any carrier, which must be lower.
    fn land(&mut self) {
        let depth = |[rider, ledge]: [[Field; 2]; 2]| self.across_seam(rider[1] - ledge[0]);
        let was_in = depth([RIDER, CARRIER].map(|it| it.span_at_start(1))).above(0);
        let is_in = depth([RIDER, CARRIER].map(|it| it.span(1))).above(0);
        self.when(is_in.and(!was_in).and(self.are_in_line(0)), |compiler| {
            compiler.mount(CARRIER.port(Port::Slot) + 1, 1);
            compiler.settle();
        });
    }

    /// Returns the groups of the sprites that are solid on top, and that others stand on.
    pub fn ledges(&self) -> Groups {
        self.bound(|it| it == Bond::Lands)[1]
    }

    /// Tests whether a rider of `groups` stands on a sprite that is solid on top. It uses the second pointer.
    pub fn is_on_ledge_sprite(&mut self, groups: Groups) -> Value {
        if groups & self.bound(|it| it == Bond::Lands)[0] == 0 {
            return FALSE;
        }
        let is_on_one = self.scratch("on ledge");
        self.code.set(is_on_one, 0);
        self.when(self.carrier().above(0), |compiler| {
            compiler.take_carrier();
            let is_ledge = compiler.among(CARRIER, compiler.ledges(), compiler.standing()[1]);
            compiler.code.set(is_on_one, is_ledge);
        });
        is_on_one.into()
    }

    /// Returns a word that is above 0 if the first sprite began the step above the second, below 0 if it began
    /// beneath it, and 0 if beside it. Two that overlapped by over half their width were not side by side.
    fn find_upper(&mut self) -> Field {
        let [own, other] = [RIDER, CARRIER].map(|it| [0, 1].map(|axis| it.span_at_start(axis)));
        self.find_side(other.map(|span| span.map(Value::from)));
        let [is_above, is_below] = [-1, 1].map(|sign| self.came_from(Side { axis: 1, sign }));
        let [depth_x, depth_y] = [0, 1].map(|axis| {
            [own[axis][1] - other[axis][0], other[axis][1] - own[axis][0]]
                .map(|it| self.across_seam(it))
        });
        let narrowest = (own[0][1] - own[0][0]).at_most(other[0][1] - other[0][0]);
        let least = |[a, b]: [Value; 2]| a.at_most(b);
        let is_sunk = least(depth_y.clone())
            .above(0)
            .and(least(depth_x).times(2 * ONE).above(narrowest));
        let rise = self.scratch("rise");
        self.code.set(rise, 0);
        self.when(is_above.or(is_below).or(is_sunk), |compiler| {
            let [down, up] = depth_y;
            compiler.code.set(rise, up - down);
            let by_slot = CARRIER.port(Port::Slot) - RIDER.port(Port::Slot);
            compiler.when(!rise, |it| it.code.set(rise, by_slot));
        });
        rise
    }

    /// Stands the upper of two movable sprites on the lower, if it has come down on to it. A response may have put
    /// them in each other.
    fn stack(&mut self) {
        let rise = self.find_upper();
        self.when(rise.below(0), |it| {
            it.code.emit(Op::Load, Field::peripheral(Port::Swap, 0))
        });
        let mut can_stack = FALSE;
        for (_, [riders, carriers]) in self.bonds().into_iter().filter(|it| it.0 == Bond::Stacks) {
            let is_rider = self.among(RIDER, riders, Groups::MAX);
            can_stack = can_stack.or(is_rider.and(self.among(CARRIER, carriers, Groups::MAX)));
        }
        let has_reached = !self
            .across_seam(RIDER.span(1)[1] - CARRIER.span(1)[0])
            .below(0);
        let lands = rise.and(has_reached).and(self.are_in_line(0));
        self.when(
            can_stack.and(!self.carrier().below(0)).and(lands),
            |compiler| {
                let end = compiler.code.label();
                // A fast fall reaches several sprites at once. The one that began the step highest was met first.
                compiler.when(compiler.carrier(), |compiler| {
                    let [other, top] = ["other", "top"].map(|name| compiler.scratch(name));
                    let other = compiler.code.save_second(other);
                    compiler.take_carrier();
                    compiler.code.set(top, CARRIER.span_at_start(1)[0]);
                    compiler.code.load_pointer(other);
                    let is_higher = compiler
                        .across_seam(top - CARRIER.span_at_start(1)[0])
                        .above(0);
                    compiler.code.unless_go(is_higher, end);
                });
                compiler.mount(CARRIER.port(Port::Slot) + 1, 1);
                compiler.settle();
                compiler.code.bind_label(end);
            },
        );
    }

    /// Slides the rider as far as its carrier has moved. A standing one goes up or down to the carrier's top.
    pub fn follow_routine(&mut self) {
        let [off, end] = [(); 2].map(|()| self.code.label());
        let shifts = ["shift", "heading"].map(|name| self.scratch(name));
        let is_standing = match (self.standing()[0], self.bound(|it| it == Bond::Rides)[0]) {
            (0, _) => FALSE,
            (_, 0) => !FALSE,
            _ => self.carrier().above(0),
        };
        self.code.unless_go(!CARRIER.port(Port::Gone), off);
        self.when(is_standing.clone(), |it| {
            it.code.set(it.anchor(1), RIDER.span(1)[1])
        });
        for (axis, shift) in shifts.into_iter().enumerate() {
            let start = CARRIER.span(axis)[0];
            self.code
                .set(shift, self.across_seam(start - self.anchor(axis)));
            self.code.unless_go(
                !shift.above(LONGEST_RIDE).or(shift.below(-LONGEST_RIDE)),
                off,
            );
            self.code.set(self.anchor(axis), start);
        }
        for axis in [1, 0] {
            self.slide(RIDER, axis, shifts[axis]);
        }
        let is_on_it = self.stands_at(self.anchor(1)).and(self.are_in_line(0));
        self.code.unless_go(is_standing.and(!is_on_it), end);
        self.code.bind_label(off);
        self.let_go();
        self.code.bind_label(end);
    }
}
