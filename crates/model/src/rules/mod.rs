//! Interprets a game's rules as they were written. It knows nothing of the compiled program.

mod actions;
mod carrying;
mod contacts;
mod expressions;
mod squeezing;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::behaviour::{self, Input};
use super::body::{Body, PIXEL};
use super::placing::{Placer, Search, WayOut};
use super::sound::Commands;
use super::workload::PlacingCosts;
pub use carrying::is_held_by_ledge;
use scene::{AGE, Action, ButtonEvent, PAUSED, Pads, Rule, Scene, Trigger};

/// The LFSR starts from this value.
const LFSR_SEED: u32 = 0x5917_e6a7;

/// The world holds all the state that rules can change.
pub struct World {
    written: Rc<Scene>,
    /// This is the scene at the current level, with any changes that rules have made to the map.
    pub scene: Scene,
    pub bodies: Vec<Body>,
    pub variables: Vec<i32>,
    pub input: Input,
    /// The camera's position is in sixteenths.
    pub camera: [i32; 2],
    lfsr: u32,
    /// This counts the steps since the level began.
    pub steps: usize,
    /// A `restart` or a `goto` waits here for the end of the step.
    starting_over: Option<Action>,
    /// The current rule has spawned sprites into these slots, so its `for` skips them.
    spawned: BTreeSet<usize>,
    /// This sprite has been spawned, and is placed when the rule ends or spawns another.
    unplaced: Option<usize>,
    may_embed: bool,
    /// If the scene has slopes, this bounds a move along each axis.
    longest_moves: Option<[i32; 2]>,
    pub placer: Placer,

    // These record what the last step did.
    pub commands: Commands,
    pub fired: BTreeSet<usize>,
    pub map_has_changed: bool,
}

/// These are the sprites and the cell that the current rule's names refer to.
#[derive(Clone, Copy, Default)]
pub struct Bindings {
    subject: usize,
    other: usize,
    each: usize,
    new: usize,
    cell: [usize; 2],
}

impl World {
    pub fn new(scene: &Scene, costs: Option<PlacingCosts>) -> Self {
        let mut world = Self {
            written: Rc::new(scene.clone()),
            scene: scene.clone(),
            bodies: Vec::new(),
            variables: Vec::new(),
            input: Input::default(),
            camera: [0; 2],
            lfsr: 0,
            steps: 0,
            starting_over: None,
            spawned: BTreeSet::new(),
            unplaced: None,
            may_embed: scene.may_embed(),
            longest_moves: scene.has_slopes().then(|| scene.longest_moves()),
            placer: Placer {
                costs,
                spent: 0,
                ran_out: false,
            },
            commands: Commands::default(),
            fired: BTreeSet::new(),
            map_has_changed: false,
        };
        world.begin_level(0);
        world.begin_game();
        world
    }

    fn begin_level(&mut self, number: usize) {
        self.scene = self.written.at_level(number);
        let placed = self.scene.sprites.iter();
        self.bodies = (placed.map(|sprite| Body::new(sprite, &self.scene))).collect();
        self.map_has_changed = true;
        self.steps = 0;
        self.camera = self
            .scene
            .level()
            .camera
            .position
            .map(|at| at as i32 * PIXEL);
        self.follow();
    }

    fn move_camera(&mut self, axis: usize, to: i32) {
        self.camera[axis] = to.clamp(0, self.scene.extent.travel(axis) as i32 * PIXEL);
    }

    fn follow(&mut self) {
        let is_followed = |body: &&Body| {
            self.scene
                .level()
                .camera
                .follow
                .is_some_and(|kind| body.is_a(kind))
        };
        let Some(body) = self.bodies.iter().find(is_followed).cloned() else {
            return;
        };
        for axis in 0..2 {
            let centre = body.drawn_position(axis).div_euclid(PIXEL)
                + body.sprite.drawn_size()[axis] as i32 / 2;
            self.move_camera(
                axis,
                (centre - self.scene.extent.view[axis] as i32 / 2) * PIXEL,
            );
        }
    }

    fn begin_game(&mut self) {
        let declared = self.written.script.variables.iter();
        self.variables = declared.map(|variable| variable.initial).collect();
        self.lfsr = LFSR_SEED;
    }

    pub fn is_paused(&self) -> bool {
        (self.written.script.variable(PAUSED)).is_some_and(|paused| self.variables[paused] != 0)
    }

    pub fn begin_step(&mut self, pressed: Pads) {
        let chords = self.written.key_aliases.iter();
        let held = chords.filter(|alias| pressed.0 & alias.chord.0 == alias.chord.0);
        self.input = Input {
            now: held.fold(pressed, |pads, alias| pads | alias.meaning),
            before: self.input.now,
        };
        self.steps += 1;
        self.fired.clear();
        (self.placer.spent, self.placer.ran_out) = (0, false);
        self.random(0);
        for body in self.bodies.iter_mut().filter(|body| !body.absent) {
            if let Some(kind) = body.sprite.kind {
                let mut declared = self.written.kinds[kind].variables.iter();
                if let Some(age) = declared.position(|own| own.name == AGE) {
                    body.variables[kind][age] =
                        expressions::fit(i64::from(body.variables[kind][age] + PIXEL));
                }
            }
        }
    }

    /// Applies the effects of the step's moves and contacts: carrying, contact rules, and leaving the world.
    pub fn handle_contacts(&mut self, contacts: &[([usize; 2], bool)]) {
        self.on_slopes(behaviour::slopes::follow);
        self.carry_after_move();
        for &(pair, _) in contacts {
            self.bind(pair);
        }
        for sprite in 0..self.bodies.len() {
            self.fire_map_contacts(sprite);
        }
        for &(pair, fresh) in contacts {
            self.fire_sprite_contact(pair, fresh);
        }
        for body in &mut self.bodies {
            behaviour::edges::leave(&self.scene, body);
        }
    }

    /// Calls `act` for each sprite that slopes carry, with the bounds of a move.
    fn on_slopes(&mut self, act: impl Fn(&Scene, &mut Body, [i32; 2])) {
        let is_carried = |body: &&mut Body| !body.absent && !body.sprite.behaviour.passes_walls;
        if let Some(longest) = self.longest_moves {
            (self.bodies.iter_mut().filter(is_carried))
                .for_each(|it| act(&self.scene, it, longest));
        }
    }

    fn search(&mut self, sprite: usize) -> Search<'_> {
        Search {
            placer: &mut self.placer,
            scene: &self.scene,
            bodies: &mut self.bodies,
            sprite,
            sees_sprites: true,
        }
    }

    /// Takes every sprite out of any wall of the map.
    pub fn place_all(&mut self) {
        let places_all = self.placer.costs.is_some_and(|costs| costs.places_all);
        for sprite in (0..self.bodies.len()).filter(|_| places_all) {
            let mut search = self.search(sprite);
            search.sees_sprites = false;
            search.place(WayOut::Shortest);
        }
    }

    pub fn end_step(&mut self, is_paused: bool) {
        for rule in &self.written.clone().script.rules {
            let is_due = match rule.trigger {
                Trigger::Start => self.steps == 1,
                Trigger::Every(steps) => self.steps.is_multiple_of(steps),
                Trigger::Button(ButtonEvent::Press, buttons) => self.input.press(buttons),
                Trigger::Button(ButtonEvent::Hold, buttons) => self.input.hold(buttons),
                Trigger::Button(ButtonEvent::Release, buttons) => self.input.release(buttons),
                Trigger::Contact(_) => false,
            };
            if is_due {
                self.run(rule, Bindings::default());
            }
        }
        if !is_paused {
            self.push_after_rules();
        }
        self.carry_after_rules();
        for sprite in 0..self.bodies.len() {
            let way_back = behaviour::face(&self.scene, &mut self.bodies[sprite]);
            if way_back != 0 && self.may_embed {
                self.search(sprite).place(WayOut::Back([way_back, 0]));
            }
        }
        self.on_slopes(|scene, body, _| behaviour::slopes::lift(scene, body));
        self.follow();
        match self.starting_over.take() {
            Some(action) => self.start_over(action),
            None => self.place_all(),
        }
    }

    fn start_over(&mut self, action: Action) {
        self.begin_level(if let Action::Goto(level) = action {
            level
        } else {
            0
        });
        if action == Action::Restart {
            self.begin_game();
            for (number, sound) in self.written.sounds.iter().enumerate() {
                if sound.loops {
                    self.commands.stop(number);
                }
            }
        }
    }

    fn run(&mut self, rule: &Rule, bindings: Bindings) {
        let Some(kind) = rule.each else {
            return self.run_once(rule, bindings);
        };
        self.spawned.clear();
        for each in 0..self.bodies.len() {
            if self.bodies[each].is_a(kind) && !self.spawned.contains(&each) {
                self.run_once(rule, Bindings { each, ..bindings });
            }
        }
    }

    fn run_once(&mut self, rule: &Rule, bindings: Bindings) {
        if (rule.condition.as_ref()).is_none_or(|condition| self.value(condition, bindings) != 0) {
            self.fired.insert(rule.number);
            self.carry_out(rule, bindings);
        }
    }
}
