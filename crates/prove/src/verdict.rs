//! Runs one proof, and says how it went.

use std::time::Duration;

use anyhow::{Context, Result};

use super::bench::Method;
use super::check::{Checker, is_lemma};
use super::contracts::{self, Use};
use super::counterexample::Counterexample;
use super::elaborate::{Elaborated, elaborate};
use super::follow;
use super::picture;
use super::proof::Proof;
use super::timeline::Start;
use super::workspace::Workspace;
use platform::files::Folder;

/// After a failed induction, a search from power-on looks for a real counterexample. These limit its clocks
/// and its time.
const HUNT_CLOCKS: usize = 8;
const REFUTE_TIME: Duration = Duration::from_secs(15);
/// A broken lemma is followed to the theorem that it leads to, first by z3 and then by simulation.
const FOLLOWED_CLOCKS: usize = 16;
const FOLLOW_TIME: Duration = Duration::from_secs(40);
const SIMULATION_TIME: Duration = Duration::from_secs(140);

pub struct Verdict {
    pub holds: bool,
    /// This is the word that goes in the proof's line of the report.
    pub outcome: &'static str,
    /// These lines are printed beneath that line.
    pub details: Vec<String>,
    /// These are the contracts that a proof that holds has trusted or asserted.
    pub contracts: Vec<Use>,
}

impl Verdict {
    pub fn proved() -> Self {
        Self {
            holds: true,
            outcome: "proved",
            details: Vec::new(),
            contracts: Vec::new(),
        }
    }

    /// Nothing is proved, but nothing is known to be wrong.
    pub fn unknown(details: Vec<String>) -> Self {
        Self {
            outcome: "unknown",
            ..Self::failed(details)
        }
    }

    pub fn failed(details: Vec<String>) -> Self {
        Self {
            holds: false,
            outcome: "FAILED",
            details,
            contracts: Vec::new(),
        }
    }
}

/// Runs `proof`. Counterexamples go into `out`.
pub fn decide(
    workspace: &Workspace,
    proof: &Proof,
    limit: Duration,
    out: &Folder,
) -> Result<Verdict> {
    let Elaborated {
        bench,
        assertions,
        covers,
        ..
    } = elaborate(workspace, proof, None)?;
    let failure = Checker::new(&assertions, bench.method, 0, limit).prove()?;

    if proof.known_bad {
        let failure = failure.context("the proof accepts a circuit that is known to be wrong")?;
        return Ok(Verdict {
            outcome: "refuted",
            details: failure.explanation(&bench),
            ..Verdict::proved()
        });
    }
    let Some(mut failure) = failure else {
        let (start, clocks) = match (proof.cover_clocks, bench.method) {
            (_, Method::Combinational) => (Start::PowerOn, 1),
            (Some(clocks), _) => (Start::PowerOn, clocks),
            (None, Method::Induction(clocks)) => (Start::AnyState, clocks + 1),
        };
        Checker::new(&assertions, bench.method, 0, limit).check_that_it_can_start()?;
        Checker::new(&covers, bench.method, 0, limit).reach_covers(start, clocks)?;
        return Ok(Verdict {
            contracts: contracts::uses(&assertions),
            ..Verdict::proved()
        });
    };

    if failure.start == Start::AnyState || is_lemma(&failure.label) {
        let refuter = Checker::new(&assertions, bench.method, 0, limit.min(REFUTE_TIME));
        let clocks = proof.cover_clocks.unwrap_or(HUNT_CLOCKS);
        // The proof has failed already, so running out of time here loses only a better example.
        if let Ok(Some(real)) = refuter.refute_theorem(clocks) {
            failure = real;
        }
    }
    let mut details = vec![headline(&failure, bench.method)];
    if is_lemma(&failure.label) {
        let follower = |time| Checker::new(&assertions, bench.method, 0, limit.min(time));
        let soon = follower(FOLLOW_TIME).follow_to_theorem(FOLLOWED_CLOCKS);
        if let Some(later) =
            soon.or_else(|| follow::to_a_theorem(&follower(SIMULATION_TIME), &failure.label))
        {
            let (label, location) = (&later.label, &later.location);
            details.push(format!(
                "and then the theorem `{label}` ({location}) is false"
            ));
            failure = later;
        }
    }
    details.extend(failure.explanation(&bench));
    if let Err(error) = save(&failure, &proof.name, out, &mut details) {
        details.push(format!("{error:#}"));
    }
    Ok(Verdict::failed(details))
}

fn headline(failure: &Counterexample, method: Method) -> String {
    let (label, location, clock) = (&failure.label, &failure.location, failure.last_clock);
    let when = match (method, failure.start) {
        (Method::Combinational, _) => String::new(),
        (_, Start::PowerOn) => format!(" {clock} clocks after power-on"),
        (_, Start::AnyState) => {
            " in the induction step, from a state that may be unreachable".to_owned()
        }
    };
    format!("`{label}` ({location}) is false{when}")
}

fn save(
    failure: &Counterexample,
    proof: &str,
    out: &Folder,
    details: &mut Vec<String>,
) -> Result<()> {
    let [waveform, picture] = ["vcd", "png"].map(|extension| format!("{proof}.{extension}"));
    out.write(&[(&waveform, failure.vcd()?)])?;
    details.push(format!("waveform: {}", out.path().join(waveform).display()));
    if let Some(png) = picture::draw(failure) {
        out.write(&[(&picture, png?)])?;
        let path = out.path().join(picture);
        details.push(format!("picture: {} ({})", path.display(), picture::KEY));
    }
    Ok(())
}
