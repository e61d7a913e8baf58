//! Interprets a game's rules as they were written. It knows nothing of the compiled program.

mod actions;
mod camera;
mod carrying;
mod claims;
mod contacts;
mod expressions;
mod squeezing;
mod statements;
mod talk;

use std::collections::BTreeSet;
use std::rc::Rc;

use super::behaviour::{self, Input, slopes};
use super::body::{Body, PIXEL};
use super::placing::{Placer, Search, WayOut};
use super::sound::Commands;
use super::workload::PlacingCosts;
use camera::Camera;
pub use carrying::is_held_by_ledge;
use scene::{AGE, Button, ButtonEvent, PAUSED, Pads, Rule, Scene, Trigger};
use statements::Changed;
use talk::Talk;

/// The LFSR starts from this value.
const LFSR_SEED: u32 = 0x5917_e6a7;

/// The world holds all the state that rules can change.
#[derive(Clone)]
pub struct World {
    pub written: Rc<Scene>,
    /// This is the scene at the current level, with any changes that rules have made to the map.
    pub scene: Rc<Scene>,
    pub bodies: Vec<Body>,
    pub variables: Vec<i32>,
    pub arrays: Vec<Vec<i32>>,
    pub input: Input,
    camera: Camera,
    pub talk: Talk,
    lfsr: u32,
    /// These count the steps since the level began: those in which the game went on, and all of them.
    steps: usize,
    pub shown_steps: usize,
    /// A `restart` or a `goto` waits here for the end of the step.
    starting_over: Option<StartOver>,
    /// The level's `start` rules have had their turn.
    has_started: bool,
    /// This stack holds the locals of the running rule, and of the functions that it is in.
    locals: Vec<i32>,
    changed: Vec<Changed>,
    /// This step has spawned sprites into these slots, in this order.
    spawned: Vec<usize>,
    /// These say along which axes rules move the camera, and which sprites may fly with it.
    pans: [bool; 2],
    leading_groups: Vec<usize>,
    may_embed: bool,
    /// This is set if the scene has slopes.
    slope_limits: Option<slopes::Limits>,
    pub placer: Placer,

    // These record what the last step did.
    pub commands: Commands,
    pub fired: BTreeSet<usize>,
    pub map_has_changed: bool,
    pub lacked_a_slot: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum StartOver {
    Game,
    Level(usize),
}

/// These are the sprites and the cell that the current rule's names refer to.
#[derive(Clone, Copy, Default)]
pub struct Bindings {
    subject: usize,
    other: usize,
    each: usize,
    /// The locals of the running rule or function begin here in the stack.
    first_local: usize,
    cell: [usize; 2],
}

impl World {
    pub fn new(scene: &Scene, costs: Option<PlacingCosts>) -> Self {
        let written = Rc::new(scene.clone());
        let mut world = Self {
            scene: written.clone(),
            written,
            bodies: Vec::new(),
            variables: scene.script.variables.iter().map(|it| it.initial).collect(),
            arrays: scene
                .script
                .arrays
                .iter()
                .map(|it| it.initial.clone())
                .collect(),
            input: Input::default(),
            camera: Camera::default(),
            talk: Talk::default(),
            lfsr: LFSR_SEED,
            steps: 0,
            shown_steps: 0,
            starting_over: None,
            has_started: false,
            locals: Vec::new(),
            changed: Vec::new(),
            spawned: Vec::new(),
            pans: [0, 1].map(|axis| scene.script.pans(axis)),
            leading_groups: scene.leading_groups(),
            lacked_a_slot: false,
            may_embed: scene.may_embed(),
            slope_limits: slopes::Limits::of(scene),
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
        world
    }

    fn begin_level(&mut self, number: usize) {
        self.scene = self.written.at_level(number).into();
        let placed = self.scene.sprites.iter();
        self.bodies = (placed.map(|sprite| Body::new(sprite, &self.scene))).collect();
        self.map_has_changed = true;
        (self.steps, self.shown_steps, self.has_started) = (0, 0, false);
        self.reset_camera();
    }

    /// Puts back the variables that are not kept, and stops the sounds that would never end.
    fn restart_game(&mut self) {
        let script = &self.written.script;
        for (value, declared) in self
            .variables
            .iter_mut()
            .zip(&script.variables)
            .filter(|it| !it.1.is_kept)
        {
            *value = declared.initial;
        }
        for (values, declared) in self
            .arrays
            .iter_mut()
            .zip(&script.arrays)
            .filter(|it| !it.1.is_kept)
        {
            values.clone_from(&declared.initial);
        }
        for (number, sound) in self.written.sounds.iter().enumerate() {
            if sound.loops {
                self.commands.stop(number);
            }
        }
    }

    pub fn is_paused(&self) -> bool {
        (self.written.script.variable(PAUSED)).is_some_and(|paused| self.variables[paused] != 0)
    }

    pub fn take_buttons(&mut self, pressed: Pads) {
        let chords = self.written.key_aliases.iter();
        let held = chords.filter(|alias| pressed.0 & alias.chord.0 == alias.chord.0);
        self.input = Input {
            now: held.fold(pressed, |pads, alias| pads | alias.meaning),
            before: self.input.now,
        };
    }

    /// Returns whether the step goes on. It does not while a speech is being read.
    pub fn begin_step(&mut self) -> bool {
        self.fired.clear();
        self.spawned.clear();
        self.lacked_a_slot = false;
        (self.placer.spent, self.placer.ran_out) = (0, false);
        self.random(0);
        self.shown_steps += 1;
        if self.talk.current().is_some() {
            self.talk
                .step(&self.scene, self.input.press(Button::A.on(0)));
            return false;
        }
        self.steps += 1;
        let oldest = self.fit(i64::MAX);
        for body in self.bodies.iter_mut().filter(|body| !body.absent) {
            if let Some(kind) = body.sprite.kind {
                let mut declared = self.written.kinds[kind].variables.iter();
                if let Some(age) = declared.position(|own| own.name == AGE) {
                    body.variables[kind][age] =
                        body.variables[kind][age].saturating_add(PIXEL).min(oldest);
                }
            }
        }
        true
    }

    /// Applies the effects of the step's moves and contacts: carrying, contact rules, and leaving the world.
    pub fn handle_contacts(&mut self, contacts: &[([usize; 2], bool)]) {
        self.on_slopes(slopes::follow);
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

    /// Calls `act` for each sprite that slopes carry.
    fn on_slopes(&mut self, act: impl Fn(&Scene, &mut Body, slopes::Limits)) {
        let is_carried = |body: &&mut Body| !body.absent && !body.sprite.behaviour.passes_walls;
        if let Some(limits) = self.slope_limits {
            (self.bodies.iter_mut().filter(is_carried)).for_each(|it| act(&self.scene, it, limits));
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
                Trigger::Start => !self.has_started,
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
        self.has_started = true;
        if !is_paused {
            self.push_after_rules();
        }
        self.carry_after_rules();
        if let Some(start_over) = self.starting_over.take() {
            self.start_over(start_over);
        }
        for sprite in 0..self.bodies.len() {
            let way_back = behaviour::face(&self.scene, &mut self.bodies[sprite]);
            if way_back != 0 && self.may_embed {
                self.search(sprite).place(WayOut::Back([way_back, 0]));
            }
        }
        self.on_slopes(slopes::lift);
        self.follow();
        self.keep_camera_in_phase();
        self.place_all();
    }

    /// Begins a level, and runs its `start` rules before any frame shows it.
    fn start_over(&mut self, start_over: StartOver) {
        match start_over {
            StartOver::Level(level) => self.begin_level(level),
            StartOver::Game => {
                self.begin_level(0);
                self.restart_game();
            }
        }
        for rule in self
            .written
            .clone()
            .script
            .rules
            .iter()
            .filter(|it| it.trigger == Trigger::Start)
        {
            self.run(rule, Bindings::default());
        }
        self.has_started = true;
    }

    fn run(&mut self, rule: &Rule, bindings: Bindings) {
        let Some(kind) = rule.each else {
            return self.run_once(rule, bindings);
        };
        _ = self.for_each(kind, |world, each| {
            world.run_once(rule, Bindings { each, ..bindings });
            Ok(())
        });
    }

    fn run_once(&mut self, rule: &Rule, bindings: Bindings) {
        if (rule.condition.as_ref()).is_none_or(|condition| self.value(condition, bindings) != 0) {
            self.fired.insert(rule.number);
            self.run_body(&rule.body, &[], bindings);
        }
    }
}
