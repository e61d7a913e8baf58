//! A game is the model without its picture and its sound. It takes the steps.

use std::sync::Arc;

use super::body::Body;
use super::contact::{self, Test};
use super::contact_queue::ContactQueue;
use super::frame::{GameState, Names, SpriteState, State};
use super::response::Collision;
use super::rules::{self, World};
use super::spatial_hash::SpatialHash;
use super::workload::{Scan, StepLimits, Workload};
use super::{behaviour, motion, text};
use scene::{Pads, Response, Scene};

/// A new contact lights the LED for this many frames.
const BLINK_FRAMES: usize = 8;

#[derive(Clone)]
pub struct Game {
    pub(crate) world: World,
    names: Option<Arc<Names>>,
    workload: Workload,
    /// The rules can take this many contacts in a step.
    most_contacts: usize,
    /// These are the sprites as the last step's moves left them, before any response.
    last_moved: Option<Vec<Body>>,
    frame: u64,
    hits: Vec<[usize; 2]>,
    /// These are the hits that the rules need.
    contacts: ContactQueue,
    is_fast: bool,
    ran_out_of_time: bool,
    collisions: u16,
    last_new_contact: Option<u64>,
}

impl Game {
    pub fn new(scene: &Scene, limits: StepLimits) -> Self {
        Self {
            world: World::new(scene, limits.placing),
            names: Names::of(scene),
            workload: Workload::new(scene, limits.costs),
            most_contacts: limits.contacts,
            last_moved: None,
            frame: 0,
            hits: Vec::new(),
            contacts: ContactQueue::default(),
            is_fast: scene.is_fast(),
            ran_out_of_time: false,
            collisions: 0,
            last_new_contact: None,
        }
    }

    /// Returns the scene that the game was made from.
    pub fn scene_as_written(&self) -> &Scene {
        &self.world.written
    }

    /// Goes on to the next frame without showing this one.
    pub fn skip_frame(&mut self, pads: Pads) {
        self.world.take_buttons(pads);
        // A text can draw a random number, or call a function that changes the game.
        text::work_out(&mut self.world);
        self.finish_frame();
    }

    /// Takes the step that runs while the current frame is shown.
    pub(crate) fn finish_frame(&mut self) {
        self.frame += 1;
        self.hits.clear();
        self.contacts = ContactQueue::default();
        if !self.world.begin_step() {
            (0..2).for_each(|_| self.world.place_all());
            return;
        }
        let is_paused = self.world.is_paused();
        match is_paused {
            true => self.world.place_all(),
            false => self.step(),
        }
        self.world.end_step(is_paused);
    }

    fn step(&mut self) {
        let before: Vec<_> = self.world.bodies.iter().map(|it| it.at_rest(0)).collect();
        behaviour::before_move(&self.world.scene, &mut self.world.bodies, self.world.input);
        self.world.place_all();
        let World {
            scene,
            bodies,
            input,
            ..
        } = &mut self.world;
        let moves = |body: &&mut Body| !body.absent || scene.is_collectable(&body.sprite);
        for body in bodies.iter_mut().filter(moves) {
            motion::steer(body, input.now);
            motion::advance(scene, body);
        }
        let moved = bodies.clone();
        self.ran_out_of_time = self.collide(&before, &moved).is_none();
        if self.world.scene.has_program {
            self.world.handle_contacts(&self.contacts.in_order());
        }
        self.last_moved = Some(moved);
    }

    /// Finds and resolves every colliding pair. Returns `None` if the step's time runs out first.
    fn collide(&mut self, before: &[Body], moved: &[Body]) -> Option<()> {
        self.workload.begin_step(moved);
        if self.workload.has_two_scans() {
            self.scan(before, moved, Scan::Walls)?;
            self.scan(before, moved, Scan::AfterWalls)
        } else {
            self.scan(before, moved, Scan::Only)
        }
    }

    fn scan(&mut self, before: &[Body], moved: &[Body], scan: Scan) -> Option<()> {
        let squares = SpatialHash::for_contacts(moved);
        for b in 0..moved.len() {
            let (mut next, mut near) = (0, Vec::from_iter(squares.near(moved, b)));
            near.sort_unstable();
            for a in near {
                let [first, second] = [a, b].map(|index| &moved[index].sprite);
                if let Some(response) = self.world.scene.responses[first.group][second.group]
                    && self.is_offered(&moved[a], &moved[b])
                    && let Some(response) = scan.gives(
                        self.solved(response, [&moved[a], &moved[b]]),
                        first.immovable != second.immovable,
                    )
                {
                    self.workload.find_pair(moved, b, a + 1 - next)?;
                    if let Some((test, fresh)) =
                        self.test_and_resolve([a, b], response, before, moved)
                        && scan != Scan::Walls
                    {
                        self.report([a, b], &test, fresh);
                    }
                    next = a + 1;
                }
            }
            self.workload.finish_sprite(moved, b, next)?;
        }
        Some(())
    }

    fn solved(&self, response: Response, [a, b]: [&Body; 2]) -> Response {
        let is_held = |rider, ledge| rules::is_held_by_ledge(&self.world.scene, rider, ledge);
        match is_held(a, b) || is_held(b, a) {
            true => Response::None,
            false => response,
        }
    }

    /// Returns whether the broad phase offers the pair. A pair that collides is offered even if the scene is
    /// not meant to have crossings, so that a wrong claim of that shows as a difference from the circuit.
    fn is_offered(&self, a: &Body, b: &Body) -> bool {
        let scene = &self.world.scene;
        contact::hulls_overlap(a, b)
            && (scene.has_crossings
                || contact::may_touch(a, b)
                || contact::test(a, b, scene.pixel_exact).touching)
    }

    /// Runs the narrow phase, and resolves the pair if it touches. Returns the test and whether the contact is
    /// fresh, or `None` if there is none.
    fn test_and_resolve(
        &mut self,
        [a, b]: [usize; 2],
        response: Response,
        before: &[Body],
        moved: &[Body],
    ) -> Option<(Test, bool)> {
        let mut test = |bodies: &[Body]| {
            let test = contact::test(&bodies[a], &bodies[b], self.world.scene.pixel_exact);
            self.workload.test(&test);
            test
        };
        let now = Some(test(moved)).filter(|it| it.touching)?;
        let fresh = !(self.last_moved.as_deref()).is_some_and(|bodies| test(bodies).touching);
        let mut collision = Collision {
            apart_before: response == Response::Rollback && !test(before).touching,
            crossed: now.crossed,
            is_fast: self.is_fast,
            scene: &self.world.scene,
            bodies: &mut self.world.bodies,
            pair: [a, b],
            response,
            fresh,
            queries: 0,
        };
        collision.resolve();
        self.workload.query(collision.queries);
        Some((now, fresh))
    }

    fn report(&mut self, pair: [usize; 2], test: &Test, fresh: bool) {
        if self.world.wants(pair) {
            let distance = i32::from(self.world.scene.has_crossings) * test.distance;
            self.contacts
                .push(pair, fresh, distance, self.most_contacts);
        }
        self.hits.push(pair);
        if fresh {
            self.collisions = self.collisions.wrapping_add(1);
            self.last_new_contact = Some(self.frame);
        }
    }

    /// Returns the state that the current frame shows. Its `overflow` leaves out the picture's.
    pub fn state(&self) -> State {
        let scene = &*self.world.scene;
        let since_contact = self.last_new_contact.map(|frame| self.frame - frame);
        let led = since_contact.is_some_and(|frames| frames < BLINK_FRAMES as u64);
        let mut hits = self.hits.clone();
        hits.sort_unstable();
        State {
            frame: self.frame,
            sprites: (self.world.bodies.iter())
                .map(|body| SpriteState {
                    x: body.image_corner(0) as u16,
                    y: body.image_corner(1) as u16,
                    collected: body.absent && scene.is_collectable(&body.sprite),
                    absent: body.absent,
                    size: body.sprite.size.map(|side| side as u8),
                    group: body.sprite.group as u8,
                    ..SpriteState::moving_at(body.velocity.map(|it| it as i16))
                })
                .collect(),
            hits,
            overflow: self.ran_out_of_time
                || self.contacts.has_lost_one
                || self.world.placer.ran_out
                || self.world.lacked_a_slot,
            collisions: self.collisions,
            led,
            audio: since_contact == Some(0),
            game: GameState::in_variables(scene, &self.world.variables),
            camera: self.world.view_corner().map(|at| at as u16),
            level: scene.level_number(scene.current),
            variables: self.world.variables.clone(),
            arrays: self.world.arrays.clone(),
            own_variables: State::own_variables_of(
                scene,
                self.world
                    .bodies
                    .iter()
                    .map(|it| it.sprite.kind.filter(|_| !it.absent)),
                |slot, kind, number| self.world.bodies[slot].variables[kind][number],
            ),
            fired: self.world.fired.iter().copied().collect(),
            names: self.names.clone(),
        }
    }
}
