//! A game is one run of a scene. It holds the simulation, the presses so far and the current frame.

use anyhow::Result;

use super::inspector::Inspector;
use super::outline;
use scene::Scene;
use sim::input::Presses;
use sim::promises::PromiseChecker;
use sim::{Backend, Frame, Pads, Simulation, State};

/// Selects what is drawn over the picture.
#[derive(Clone, Copy)]
pub struct Overlays {
    pub outlines: bool,
    /// This is the page of the inspector that is on show, counted from 0.
    pub inspector: Option<usize>,
}

pub struct Game {
    pub scene: Scene,
    pub presses: Presses,
    /// There is a line for each promise that has been broken.
    pub broken_promises: Vec<String>,
    simulation: Simulation,
    checker: PromiseChecker,
    inspector: Inspector,
    frame: Frame,
}

impl Game {
    /// Starts the scene, and simulates frame 0.
    pub fn new(scene: Scene, backend: Backend) -> Result<Self> {
        let (mut simulation, mut presses) = (Simulation::new(&scene, backend)?, Presses::default());
        presses.push(Pads::default());
        let frame = simulation.next_frame_with(Pads::default())?;
        let mut checker = PromiseChecker::new(&scene)?;
        Ok(Self {
            broken_promises: checker.check(&frame.state, Pads::default())?,
            checker,
            frame,
            scene,
            presses,
            simulation,
            inspector: Inspector::default(),
        })
    }

    pub fn advance(&mut self, pads: Pads) -> Result<&Frame> {
        self.presses.push(pads);
        self.frame = self.simulation.next_frame_with(pads)?;
        self.inspector.note(&self.frame.state);
        for line in self.checker.check(&self.frame.state, pads)? {
            eprintln!("error: {line}");
            self.broken_promises.push(line);
        }
        Ok(&self.frame)
    }

    /// Plays the presses of an earlier game, as fast as it can.
    pub fn replay(&mut self, presses: &Presses) -> Result<()> {
        // The first entry is for frame 0, which has already run.
        (presses.steps().take(presses.length()).skip(1))
            .try_for_each(|pads| self.advance(pads).map(drop))
    }

    /// Returns the inspector's page after `page`. After its last, it is hidden.
    pub fn next_page(&self, page: Option<usize>) -> Option<usize> {
        let count = self.inspector.pages(self.state(), &self.scene).len();
        Some(page.map_or(0, |page| page + 1)).filter(|&next| next < count)
    }

    pub fn state(&self) -> &State {
        &self.frame.state
    }

    pub fn picture(&self, overlays: Overlays) -> Vec<u16> {
        let (mut pixels, state) = (self.frame.pixels.clone(), &self.frame.state);
        if overlays.outlines {
            outline::draw(&mut pixels, state, &self.scene);
        }
        if let Some(page) = overlays.inspector {
            self.inspector.draw(&mut pixels, state, &self.scene, page);
        }
        pixels
    }
}
