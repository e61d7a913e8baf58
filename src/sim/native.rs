//! The circuit in rust-hdl's own simulator.

use anyhow::{Result, ensure};
use rust_hdl::prelude::*;

use super::recording::{Circuit, FRAME_CLOCKS, Pins, Recording, Status};
use crate::hw::{Buttons, Engine};

/// Far more passes than the deepest path through the hierarchy needs.
const MOST_PASSES: usize = 200;

pub struct Native(Box<Engine>);

impl Native {
    pub fn new(engine: Engine) -> Result<Self> {
        let mut native = Self(Box::new(engine));
        native.0.reset.next = true;
        native.tick()?;
        native.0.reset.next = false;
        Ok(native)
    }

    /// Inputs settle while the clock is low.
    fn tick(&mut self) -> Result<()> {
        for clk in [false, true] {
            self.0.clock.next = Clock { clk };
            ensure!(
                simulate(&mut *self.0, MOST_PASSES),
                "the circuit does not settle"
            );
        }
        Ok(())
    }
}

impl Circuit for Native {
    fn run_frame(&mut self, buttons: Buttons) -> Result<Recording> {
        let mut recording = Recording::default();
        self.0.buttons.next = buttons;
        for clock in 0..FRAME_CLOCKS {
            self.tick()?;
            let engine = &self.0;
            let channels = [&engine.red, &engine.green, &engine.blue];
            recording.pins.push(Pins::new(
                (channels.iter()).fold(0, |high, channel| (high << 4) | channel.val().to_u16()),
                engine.hsync.val(),
                engine.vsync.val(),
                engine.tone.val(),
                engine.busy.val(),
            ));
            if engine.report.val().valid {
                recording.reports.push(engine.report.val());
            }
            if engine.hit.val().valid {
                recording.hits.push((clock, engine.hit.val()));
            }
        }
        recording.status = Status {
            overflow: self.0.overflow.val(),
            led: self.0.led.val(),
            audio: self.0.audio.val(),
            collisions: self.0.collisions.val().to_u16(),
            score: self.0.score.val(),
        };
        Ok(recording)
    }
}
