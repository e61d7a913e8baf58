//! A game is one run of a scene. It holds the simulation, the presses so far and the current frame.

use anyhow::Result;

use super::inspector::Inspector;
use super::outline;
use scene::Scene;
use sim::input::Presses;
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
    simulation: Simulation,
    inspector: Inspector,
    frame: Frame,
}

impl Game {
    /// Starts the scene, and simulates frame 0.
    pub fn new(scene: Scene, backend: Backend) -> Result<Self> {
        let (mut simulation, mut presses) = (Simulation::new(&scene, backend)?, Presses::default());
        presses.push(Pads::default());
        Ok(Self {
            frame: simulation.next_frame_with(Pads::default())?,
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
        Ok(&self.frame)
    }

    /// Plays the presses of an earlier game, as fast as it can.
    pub fn replay(&mut self, presses: &Presses) -> Result<()> {
        let steps: u64 = presses.stretches().iter().map(|stretch| stretch.0).sum();
        // The first entry is for frame 0, which has already run.
        (presses.steps().take(steps as usize).skip(1))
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
