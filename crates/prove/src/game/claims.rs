//! Works out a promise's expression in a state of the machine. It reads the parsed form, so a promise needs no code.

use std::collections::BTreeSet;

use anyhow::Result;

use super::arithmetic::{Arithmetic, ONE, Value};
use super::machine::Machine;
use super::range::Range;
use super::state::{Cell, State};
use super::term::{FALSE, TRUE, Term};
use cartridge::Port;
use scene::{Action, Claim, Expr, Name, Operator, Place, Property, Scene, Who};

/// This is a claim, with the scene that it was resolved in.
pub struct Question {
    pub scene: Scene,
    pub claim: Claim,
    /// This many of the scene's variables are in the program's data. Nothing changes the rest.
    pub stored_variables: usize,
}

struct Reader<'r, 'a> {
    machine: &'r mut Machine<'a>,
    question: &'r Question,
    state: &'r mut State,
    /// This is the slot of the sprite that the claim's `for` names.
    each: usize,
}

/// This is a call of a function. Every statement is run, and has its effect only if `is_running` holds.
struct Frame {
    locals: Vec<Value>,
    is_running: Term,
    /// The innermost loop has been left by a `break`.
    has_broken: Term,
    result: Value,
}

impl Question {
    /// Returns the cells that the claim reads. It is tried on states whose cells are all unknown, and in `like`'s ranges.
    pub fn cells_read(&self, machine: &mut Machine, like: &State) -> Result<BTreeSet<Cell>> {
        let mut states = [like.clone(), like.clone()];
        for value in states.iter_mut().flat_map(|it| &mut it.cells) {
            *value = machine.math.unknown(value.range);
        }
        let (mut waiting, mut parts) =
            (vec![self.holds(machine, states.clone())?], BTreeSet::new());
        while let Some(term) = waiting.pop() {
            if parts.insert(term) {
                waiting.extend(machine.math.terms.node(term).parts());
            }
        }
        parts.retain(|&it| !machine.math.terms.node(it).is_constant());
        let is_read = |&cell: &Cell| states.iter().any(|it| parts.contains(&it[cell].term));
        Ok((0..like.cells.len()).filter(is_read).collect())
    }

    /// Returns the condition that the claim is true of a step from one state to another.
    pub fn holds(
        &self,
        machine: &mut Machine,
        [mut before, mut after]: [State; 2],
    ) -> Result<Term> {
        let mut reader = Reader {
            machine,
            question: self,
            state: &mut before,
            each: 0,
        };
        let earlier = self.claim.earlier.iter().map(|it| reader.value(it, &[]));
        let earlier = earlier.collect::<Result<Vec<_>>>()?;
        reader.state = &mut after;
        let sprites = self
            .claim
            .each
            .map_or(vec![(0, TRUE)], |kind| reader.living(kind));
        sprites
            .into_iter()
            .try_fold(TRUE, |holds, (slot, is_alive)| {
                reader.each = slot;
                let is_so = reader.condition(&self.claim.condition, &earlier)?;
                let terms = &mut reader.machine.math.terms;
                let is_dead = terms.not(is_alive);
                let is_kept = terms.or(is_dead, is_so);
                Ok(terms.and(holds, is_kept))
            })
    }
}

impl Reader<'_, '_> {
    fn math(&mut self) -> &mut Arithmetic {
        &mut self.machine.math
    }

    fn living(&mut self, kind: usize) -> Vec<(usize, Term)> {
        let archetypes = self.question.scene.archetypes().into_iter().flatten();
        let groups = archetypes
            .filter(|it| it.kind == Some(kind))
            .map(|it| 1 << it.group)
            .sum();
        self.machine
            .members(self.state, 0..self.machine.pool.count(), groups)
    }

    fn sprite(&mut self, who: Who, locals: &[Value]) -> Value {
        match who.name {
            Name::Looped(local) | Name::New(local) => locals[local],
            Name::Only => {
                let (scene, living) = (&self.question.scene, self.living(who.kind));
                let slots = (0..scene.levels.len())
                    .map(|level| Range::exactly(scene.first_slot(level, who.kind) as i64));
                let otherwise = self
                    .math()
                    .unknown(slots.reduce(Range::hull).expect("there is a level"));
                self.machine.first(&living, otherwise).0
            }
            Name::Each | Name::Subject | Name::Other => self.machine.math.number(self.each as i64),
        }
    }

    /// Returns the word at `address`, or else an unknown, since the circuit does not keep the value.
    fn word(&mut self, address: Option<usize>) -> Value {
        match address {
            Some(address) => self.state[self.machine.layout.word(address)],
            None => self.math().any_number(),
        }
    }

    fn read(&mut self, place: &Place, locals: &[Value]) -> Result<Value> {
        let (scene, program, layout) = (
            &self.question.scene,
            self.machine.program,
            self.machine.layout,
        );
        Ok(match *place {
            Place::Local(local) => locals[local],
            Place::Variable(number) if number < self.question.stored_variables => {
                self.word(Some(number))
            }
            Place::Variable(number) => self
                .math()
                .number(scene.script.variables[number].initial.into()),
            Place::Element(array, ref index) => {
                let index = self.value(index, locals)?;
                let (index, length) = (
                    self.math().quotient(index, ONE),
                    scene.script.arrays[array].initial.len(),
                );
                match program.arrays.get(array) {
                    Some(&base) => self.machine.element(self.state, [base, length], index),
                    None => self.math().any_number(),
                }
            }
            Place::Camera(axis) if scene.extent.travel(axis) == 0 => self.math().number(0),
            Place::Camera(axis) => self.word(program.camera_words[axis]),
            Place::Of(who, property) => {
                let sprite = self.sprite(who, locals);
                match property {
                    // After the rules, the placer may move any sprite.
                    Property::Position(axis) => {
                        self.machine.field(self.state, sprite, Port::Position, axis)
                    }
                    Property::Velocity(axis) => {
                        self.machine.field(self.state, sprite, Port::Velocity, axis)
                    }
                    Property::Own(kind, number)
                        if let Some(base) = program
                            .own_variables
                            .get(kind)
                            .and_then(|it| it.get(number)) =>
                    {
                        self.machine.read(sprite, sprite.range, |_, slot| {
                            self.state[layout.word(base + slot)]
                        })
                    }
                    _ => self.math().any_number(),
                }
            }
        })
    }

    fn condition(&mut self, expr: &Expr, locals: &[Value]) -> Result<Term> {
        let value = self.value(expr, locals)?;
        Ok(self.math().is_true(value))
    }

    fn value(&mut self, expr: &Expr, locals: &[Value]) -> Result<Value> {
        let (scene, program) = (&self.question.scene, self.machine.program);
        Ok(match expr {
            Expr::Number(number) => self.math().number((*number).into()),
            Expr::Resolution => self.math().number(scene.resolution.into()),
            Expr::Read(place) => self.read(place, locals)?,
            Expr::Level if scene.levels.len() == 1 => self.math().number(ONE),
            Expr::Level => self.word(program.level_word),
            Expr::CountTiles(kind) => self.word(program.tile_counts.get(kind).copied()),
            Expr::Count(kind) => {
                let living = self.living(*kind);
                self.machine.count(&living)
            }
            Expr::Held(buttons) => {
                let none = self.math().number(0);
                let each = buttons
                    .bits()
                    .map(|bit| self.state[self.machine.layout.button(bit)]);
                each.collect::<Vec<_>>()
                    .into_iter()
                    .fold(none, |any, it| self.math().max(any, it))
            }
            Expr::Abs(inner) => {
                let inner = self.value(inner, locals)?;
                absolute(self.math(), inner)
            }
            Expr::Floor(inner) => {
                let inner = self.value(inner, locals)?;
                self.math().floor(inner, ONE)
            }
            Expr::Not(inner) => {
                let inner = self.condition(inner, locals)?;
                let opposite = self.math().terms.not(inner);
                self.math().truth(opposite)
            }
            Expr::Binary(operator, a, b) => {
                let operands = [self.value(a, locals)?, self.value(b, locals)?];
                binary(self.math(), *operator, operands)
            }
            Expr::Call(function, arguments) => {
                let (body, result) = (
                    &scene.script.functions[*function].body,
                    self.math().number(0),
                );
                let arguments = arguments.iter().map(|it| self.value(it, locals));
                let mut frame = Frame {
                    locals: arguments.collect::<Result<_>>()?,
                    is_running: TRUE,
                    has_broken: FALSE,
                    result,
                };
                frame.locals.resize(body.locals, result);
                self.run(&body.actions, &mut frame)?;
                frame.result
            }
            Expr::OnGround(_) | Expr::OnLadder(_) | Expr::Solid(_) | Expr::WasSpawned(_) => {
                let any = self.math().any_condition();
                self.math().truth(any)
            }
            Expr::Size(..) | Expr::TileCorner(_) | Expr::Tile(_) | Expr::Random(_) => {
                self.math().any_number()
            }
        })
    }

    /// Runs the statements of a function that changes nothing but its own locals.
    fn run(&mut self, actions: &[Action], frame: &mut Frame) -> Result<()> {
        self.machine.check_the_time()?;
        for action in actions {
            if frame.is_running == FALSE {
                break;
            }
            match action {
                Action::Set(Place::Local(local), value) => {
                    let value = self.value(value, &frame.locals)?;
                    frame.locals[*local] =
                        self.math()
                            .choice(frame.is_running, value, frame.locals[*local]);
                }
                Action::Return(value) => {
                    let value = self.value(value, &frame.locals)?;
                    frame.result = self.math().choice(frame.is_running, value, frame.result);
                    frame.is_running = FALSE;
                }
                Action::Break => {
                    frame.has_broken = self.math().terms.or(frame.has_broken, frame.is_running);
                    frame.is_running = FALSE;
                }
                Action::If(branches) => {
                    let mut is_done = FALSE;
                    for (condition, block) in branches {
                        let condition = self.condition(condition, &frame.locals)?;
                        let has_run = self.run_if(condition, block, frame)?;
                        is_done = self.math().terms.or(is_done, has_run);
                    }
                    frame.is_running = self.math().terms.or(frame.is_running, is_done);
                }
                Action::Count {
                    counter,
                    limits,
                    rounds,
                    body,
                } => {
                    let [from, to] = [
                        self.value(&limits[0], &frame.locals)?,
                        self.value(&limits[1], &frame.locals)?,
                    ];
                    let rounds = (0..*rounds as i64).map(|round| {
                        let offset = self.machine.math.number(round * ONE);
                        let value = self.machine.math.add(from, offset);
                        (value, self.machine.math.less(value, to))
                    });
                    let rounds = rounds.collect();
                    self.repeat(*counter, rounds, body, frame)?;
                }
                Action::Each(
                    Who {
                        name: Name::Looped(local),
                        kind,
                    },
                    body,
                ) => {
                    let living = self.living(*kind).into_iter();
                    let rounds = living
                        .map(|(slot, is_alive)| (self.math().number(slot as i64), is_alive))
                        .collect();
                    self.repeat(*local, rounds, body, frame)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Runs `block` on the paths where `condition` holds, and returns the condition that it ran to its end. The frame
    /// goes on along the other paths.
    fn run_if(&mut self, condition: Term, block: &[Action], frame: &mut Frame) -> Result<Term> {
        let terms = &mut self.math().terms;
        let opposite = terms.not(condition);
        let rest = terms.and(frame.is_running, opposite);
        frame.is_running = terms.and(frame.is_running, condition);
        self.run(block, frame)?;
        Ok(std::mem::replace(&mut frame.is_running, rest))
    }

    /// Runs a loop. Each round has a value for `local`, and the condition that it takes place.
    fn repeat(
        &mut self,
        local: usize,
        rounds: Vec<(Value, Term)>,
        body: &[Action],
        frame: &mut Frame,
    ) -> Result<()> {
        let outer = std::mem::replace(&mut frame.has_broken, FALSE);
        for (value, takes_place) in rounds {
            frame.locals[local] = value;
            let has_run = self.run_if(takes_place, body, frame)?;
            frame.is_running = self.math().terms.or(frame.is_running, has_run);
        }
        let has_broken = std::mem::replace(&mut frame.has_broken, outer);
        frame.is_running = self.math().terms.or(frame.is_running, has_broken);
        Ok(())
    }
}

fn absolute(math: &mut Arithmetic, value: Value) -> Value {
    let negative = math.negative(value);
    math.max(value, negative)
}

fn binary(math: &mut Arithmetic, operator: Operator, [a, b]: [Value; 2]) -> Value {
    let condition = match operator {
        Operator::Add => return math.add(a, b),
        Operator::Subtract => return math.subtract(a, b),
        Operator::Multiply => return math.multiply(a, b),
        Operator::Min => return math.min(a, b),
        Operator::Max => return math.max(a, b),
        Operator::Divide | Operator::Modulo => return division(math, operator, [a, b]),
        Operator::Less | Operator::GreaterOrEqual => math.less(a, b),
        Operator::Greater | Operator::LessOrEqual => math.less(b, a),
        Operator::Equal | Operator::Unequal => math.equal(a, b),
        Operator::And | Operator::Or => {
            let [a, b] = [a, b].map(|it| math.is_true(it));
            match operator {
                Operator::And => math.terms.and(a, b),
                _ => math.terms.or(a, b),
            }
        }
    };
    let condition = match operator {
        Operator::GreaterOrEqual | Operator::LessOrEqual | Operator::Unequal => {
            math.terms.not(condition)
        }
        _ => condition,
    };
    math.truth(condition)
}

/// Works out `/` or `%`, if the divisor is known to be above 0.
fn division(math: &mut Arithmetic, operator: Operator, [a, b]: [Value; 2]) -> Value {
    if b.range.low <= 0 {
        return math.any_number();
    }
    if operator == Operator::Modulo {
        let a = math.clamped(a, [-math.greatest(), math.greatest()]);
        return math.modulo(a, b);
    }
    let (size, zero) = (absolute(math, a), math.number(0));
    let (quotient, is_negative) = (math.divide(size, b), math.less(a, zero));
    let negative = math.negative(quotient);
    math.choice(is_negative, negative, quotient)
}
