//! Plays a game for the prover, which cannot see the model.

use std::time::Instant;

use anyhow::Result;

use prove::Breach;
use scene::{Pads, Scene, Wording};
use sim::input::Presses;
use sim::search::Search;

pub struct ModelPlayer(pub Scene);

fn breach(presses: Presses) -> Breach {
    Breach {
        steps: presses.length(),
        recording: presses.to_string(),
    }
}

impl prove::Player for ModelPlayer {
    fn replay(&self, promise: &Wording, presses: &[Pads]) -> Result<Option<Breach>> {
        let search = Search::new(&self.0, promise, false)?;
        Ok(search.confirm(presses).map(breach))
    }

    fn hunt(&self, promise: &Wording, deadline: Instant) -> Result<Result<Breach, usize>> {
        let search = Search::new(&self.0, promise, false)?;
        Ok(search.run(deadline).map(breach))
    }
}
