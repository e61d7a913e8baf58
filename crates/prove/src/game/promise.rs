//! Decides one promise: it is proved, or buttons break it, or neither is found.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::Game;
use super::attempts::Attempts;
use crate::verdict::Verdict;
use platform::files::Folder;
use scene::{Pads, Promise, Wording};

/// A bounded search stops after this many steps, which is ten minutes of play.
pub const MOST_STEPS: usize = 36_000;
/// Each round has this many seconds for a proof, and then for each of the two searches for buttons. Most promises are
/// decided in the first.
const ROUNDS: [[u64; 2]; 2] = [[5, 2], [20, 20]];
const LAST_PROOF: u64 = 100;

/// These buttons break a promise in their last step.
pub struct Breach {
    pub steps: usize,
    /// This is the text of an input recording.
    pub recording: String,
}

/// A player plays the whole game, with its moves and collisions.
pub trait Player: Sync {
    /// Returns the part of `presses` that breaks the promise, if they do.
    fn replay(&self, promise: &Wording, presses: &[Pads]) -> Result<Option<Breach>>;

    /// Plays until the promise breaks, or until `deadline`. The error is then the number of steps played.
    fn hunt(&self, promise: &Wording, deadline: Instant) -> Result<Result<Breach, usize>>;
}

/// Decides a promise within `limit`. Buttons that break it go into `out`, under `name`.
pub fn decide(
    game: &Game,
    player: &dyn Player,
    (name, promise): (&str, &Promise),
    limit: Duration,
    out: &Folder,
) -> Result<Verdict> {
    // Each stage may take half the time that is left.
    let deadline = Instant::now() + limit;
    let within = |seconds| {
        let left = deadline.saturating_duration_since(Instant::now());
        Instant::now() + Duration::from_secs(seconds).min(left / 2)
    };
    let (wording, question) = (&promise.wording, game.question(&promise.wording)?);
    let (mut attempts, mut safe_steps, mut played) = (Attempts::new(game, &question), 0, 0);
    for [proof, search] in ROUNDS {
        if attempts.prove(within(proof))? {
            return Ok(Verdict::proved());
        }
        let bound = game.refute(wording, within(search))?;
        safe_steps = safe_steps.max(bound.safe_steps);
        if let Some(suspect) = bound.suspect
            && let Some(breach) = player.replay(wording, &suspect)?
        {
            return failure((name, promise), breach, "z3", out);
        }
        match player.hunt(wording, within(search))? {
            Ok(breach) => return failure((name, promise), breach, "a search of the game", out),
            Err(steps) => played = played.max(steps),
        }
    }
    if attempts.prove(within(LAST_PROOF))? {
        return Ok(Verdict::proved());
    }
    let reason = match attempts.are_exhausted {
        true => {
            "the rules alone do not keep it: it may rest on where sprites go, on the map, or on a product of two values"
        }
        false => "z3 found no proof in time: a simpler promise may have one",
    };
    Ok(Verdict::unknown(vec![
        format!("steps that are safe, whatever the buttons: {safe_steps} (bounded)"),
        format!("steps that a search of the game played without breaking it: {played}"),
        reason.to_owned(),
    ]))
}

fn failure(
    (name, promise): (&str, &Promise),
    breach: Breach,
    finder: &str,
    out: &Folder,
) -> Result<Verdict> {
    let (file, Breach { steps, recording }) = (format!("{name}.input"), breach);
    out.write(&[(&file, recording)])?;
    let (expression, location) = (&promise.wording.expression, &promise.location);
    Ok(Verdict::failed(vec![
        format!("`{expression}` ({location}) is false after step {steps}"),
        format!(
            "buttons, found by {finder}: {}",
            out.path().join(file).display()
        ),
        format!(
            "to replay them, give `sim` that file as `--input`, and `--frames {}`",
            steps + 1
        ),
    ]))
}
