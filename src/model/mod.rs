//! The reference model: the rules of `docs/physics.md` in plain Rust.
//!
//! It is the tests' oracle, so it shares no logic with the circuit and takes the obvious way
//! everywhere. From the layout it takes only numbers: how much work a step and a line may hold.

mod body;
mod contact;
mod game;
mod meeting;
mod motion;
mod obstacles;
mod picture;
mod response;
mod workload;

use anyhow::Result;

use crate::frame::{Frame, LINES_PER_FRAME, SpriteState, State};
use crate::hw::Buttons;
use crate::hw::sound::BLINK_FRAMES;
use crate::scene::{Response, Scene};
use body::Body;
use game::Game;
use picture::Backdrop;
use response::Encounter;
use workload::{Scan, Workload};

pub struct Model {
    scene: Scene,
    backdrop: Backdrop,
    workload: Workload,
    bodies: Vec<Body>,
    /// Where the last step's moves ended, before any response.
    last_moved: Option<Vec<Body>>,
    game: Game,
    frame: u64,
    hits: Vec<[usize; 2]>,
    ran_out_of_time: bool,
    collisions: u16,
    last_new_contact: Option<u64>,
}

impl Model {
    pub fn new(scene: &Scene) -> Result<Self> {
        Ok(Self {
            backdrop: Backdrop::new(scene),
            workload: Workload::new(&crate::layout::configure(scene)?.contacts),
            bodies: scene.sprites.iter().map(Body::new).collect(),
            last_moved: None,
            game: Game::default(),
            frame: 0,
            hits: Vec::new(),
            ran_out_of_time: false,
            collisions: 0,
            last_new_contact: None,
            scene: scene.clone(),
        })
    }

    /// Shows the present frame, then steps to the next.
    pub fn next_frame(&mut self, buttons: Buttons) -> Frame {
        let frame = self.show();
        self.frame += 1;
        self.hits.clear();
        if !self.game.won {
            self.step(buttons);
        }
        frame
    }

    fn step(&mut self, buttons: Buttons) {
        let before = self.bodies.clone();
        for body in &mut self.bodies {
            body.age += 1;
            motion::steer(body, buttons);
            motion::advance(&self.scene, body);
        }
        let moved = self.bodies.clone();
        self.ran_out_of_time = self.collide(&before, &moved).is_none();
        self.game
            .judge(&self.scene, &self.hits, &moved, &mut self.bodies);
        self.last_moved = Some(moved);
    }

    /// Finds and answers every pair. `None` if the step's time runs out first.
    fn collide(&mut self, before: &[Body], moved: &[Body]) -> Option<()> {
        self.workload.begin_step();
        if self.workload.has_two_scans() {
            self.scan(before, moved, Scan::Walls)?;
            self.scan(before, moved, Scan::AfterWalls)
        } else {
            self.scan(before, moved, Scan::Only)
        }
    }

    fn scan(&mut self, before: &[Body], moved: &[Body], scan: Scan) -> Option<()> {
        for b in 0..moved.len() {
            let mut next = 0;
            for a in 0..b {
                let [first, second] = [a, b].map(|index| &moved[index].sprite);
                if let Some(response) = self.scene.responses[first.group][second.group]
                    && contact::boxes_overlap(&moved[a], &moved[b])
                    && let Some(response) =
                        scan.gives(response, first.immovable != second.immovable)
                {
                    self.workload.find_pair(moved, b, a + 1 - next)?;
                    if let Some(fresh) = self.meet([a, b], response, before, moved)
                        && scan != Scan::Walls
                    {
                        self.report([a, b], fresh);
                    }
                    next = a + 1;
                }
            }
            self.workload.finish_sprite(moved, b, next)?;
        }
        Some(())
    }

    /// Answers the pair if it really touches, and says whether that is new.
    fn meet(
        &mut self,
        [a, b]: [usize; 2],
        response: Response,
        before: &[Body],
        moved: &[Body],
    ) -> Option<bool> {
        let mut touch = |bodies: &[Body]| {
            let test = contact::test(&bodies[a], &bodies[b], self.scene.pixel_exact);
            self.workload.compare_pixels(test.pixels_compared);
            test.touching
        };
        if !touch(moved) {
            return None;
        }
        let fresh = !self.last_moved.as_deref().is_some_and(&mut touch);
        let mut encounter = Encounter {
            apart_before: response == Response::Rollback && !touch(before),
            scene: &self.scene,
            bodies: &mut self.bodies,
            pair: [a, b],
            response,
            fresh,
            looks: 0,
        };
        encounter.resolve();
        self.workload.look(encounter.looks);
        Some(fresh)
    }

    fn report(&mut self, pair: [usize; 2], fresh: bool) {
        self.game.collect(pair, &mut self.bodies);
        self.hits.push(pair);
        if fresh {
            self.collisions = self.collisions.wrapping_add(1);
            self.last_new_contact = Some(self.frame);
        }
    }

    fn show(&self) -> Frame {
        let (pixels, lost_sprites) = self.backdrop.paint(&self.scene, &self.bodies, &self.game);
        let since_contact = self.last_new_contact.map(|frame| self.frame - frame);
        let led = since_contact.is_some_and(|frames| frames < BLINK_FRAMES as u64);
        let lines = self.frame * LINES_PER_FRAME as u64..;
        let mut hits = self.hits.clone();
        hits.sort_unstable();
        let state = State {
            frame: self.frame,
            sprites: (self.bodies.iter())
                .map(|body| SpriteState {
                    x: body.pixel(0) as u16,
                    y: body.pixel(1) as u16,
                    vx: body.velocity[0] as i8,
                    vy: body.velocity[1] as i8,
                    collected: body.collected,
                })
                .collect(),
            hits,
            overflow: self.ran_out_of_time || lost_sprites,
            collisions: self.collisions,
            led,
            audio: since_contact == Some(0),
            game: self.scene.is_game().then(|| self.game.state()),
        };
        Frame {
            state,
            pixels,
            sound: lines
                .take(LINES_PER_FRAME)
                .map(|line| led && line % 32 >= 16)
                .collect(),
            busy_clocks: None,
        }
    }
}
