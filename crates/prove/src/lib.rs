//! Proves the exported Verilog against the benches in `proofs/`.
//!
//! ```text
//! block ─► Verilog ─┐
//!                   ├─► yosys ─► BTOR2 ─► terms, clock by clock ─► z3
//!   proofs/*.sv ────┘
//! ```
//!
//! The [`catalogue`] pairs circuits with benches, [`elaborate`] runs yosys, [`timeline`] turns
//! its netlist into z3 terms, and [`check`] holds the induction. [`game`] proves a scene's promises.

#[cfg(test)]
mod audit;
mod bench;
mod btor;
mod bundles;
mod catalogue;
mod check;
mod contracts;
mod counterexample;
mod elaborate;
mod game;
mod influence;
mod internals;
mod memory;
mod mine;
mod mutation;
mod operators;
mod picture;
mod proof;
mod sby;
mod search;
mod table;
mod timeline;
mod verdict;
mod workers;
mod workspace;
mod yosys;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use cartridge::Cartridge;
use game::OutOfTime;
use game::clocks::gap_in;
pub use game::{Breach, Game, Player};
use platform::files::Folder;
use platform::tools::Tool;
use proof::Proof;
use scene::{Promise, Scene};
use verdict::Verdict;
pub use workspace::Source;
use workspace::Workspace;

/// Bounding a program's clocks takes a second or two.
const BOUNDING_TIME: Duration = Duration::from_secs(300);

/// A selection is some of the proofs, in the catalogue's order, and some of a scene's promises.
#[derive(Default)]
pub struct Selection {
    proofs: Vec<Proof>,
    /// This is the proved bound on the clocks of a scene's program, or why none was found.
    rule_clocks: Option<Result<usize>>,
    /// This is set if the program is to be checked against the scene's rules.
    checks_rules: bool,
    /// Each promise comes with the name of its proof.
    promises: Vec<(String, Promise)>,
    /// This is set while all of a scene's proofs are selected.
    is_whole_scene: bool,
    /// These say which parts of a scene's circuit have no proof of their own.
    pub gaps: Vec<String>,
    game: Option<(Game, Box<dyn Player>)>,
}

pub struct Settings<'a> {
    pub source: Source<'a>,
    /// Each proof has this much time.
    pub time_limit: Duration,
    pub threads: usize,
}

#[derive(Clone, Copy)]
enum Job<'a> {
    Circuit(&'a Proof),
    Clocks(&'a Result<usize>),
    Rules,
    Promise(&'a str, &'a Promise),
}

impl<'a> Job<'a> {
    fn name(self) -> &'a str {
        match self {
            Self::Circuit(proof) => &proof.name,
            Self::Clocks(_) => "scene.clocks",
            Self::Rules => "scene.rules",
            Self::Promise(name, _) => name,
        }
    }

    fn claim(self) -> &'a str {
        match self {
            Self::Circuit(proof) => &proof.claim,
            Self::Clocks(_) => {
                "every path through the program ends within the clocks that `scene.in-time` allows it"
            }
            Self::Rules => "the program does what each rule and function says",
            Self::Promise(_, promise) => &promise.name,
        }
    }
}

impl Selection {
    /// Selects the proofs of the blocks in their general form.
    pub fn of_blocks() -> Self {
        Self {
            proofs: catalogue::all(),
            ..Self::default()
        }
    }

    /// Selects the proofs of `engine`, which was compiled from `scene`, and of that scene's promises.
    pub fn of_scene(scene: Scene, engine: &Cartridge, player: Box<dyn Player>) -> Result<Self> {
        let named = |(number, promise)| (format!("promise.{number}"), promise);
        let (game, mut engine) = (Game::new(scene.clone(), engine.clone())?, engine.clone());
        let is_bounded = engine.program.is_some() && gap_in(&engine).is_none();
        let rule_clocks = is_bounded.then(|| game.most_clocks(Instant::now() + BOUNDING_TIME));
        // The step's timing is proved with the proved bound, if that is more than the compiler has counted.
        if let (Some(program), Some(Ok(proved))) = (&mut engine.program, &rule_clocks) {
            program.worst_clocks = program.worst_clocks.max(*proved);
        }
        let (proofs, gaps) = catalogue::of_scene(&engine);
        Ok(Self {
            proofs,
            gaps,
            rule_clocks,
            checks_rules: engine.program.is_some(),
            is_whole_scene: true,
            promises: (1..).zip(scene.promises).map(named).collect(),
            game: Some((game, player)),
        })
    }

    fn jobs(&self) -> Vec<Job<'_>> {
        let promises = self.promises.iter().map(|it| Job::Promise(&it.0, &it.1));
        (self
            .proofs
            .iter()
            .map(Job::Circuit)
            .chain(self.rule_clocks.iter().map(Job::Clocks))
            .chain(self.checks_rules.then_some(Job::Rules))
            .chain(promises))
        .collect()
    }

    /// Keeps those whose names start with any of `prefixes`, or all of them if there are no prefixes.
    pub fn matching(mut self, prefixes: &[String]) -> Result<Self> {
        let names: Vec<_> = self.jobs().into_iter().map(Job::name).collect();
        let mut blocks: Vec<_> = names.iter().filter_map(|it| it.split('.').next()).collect();
        blocks.dedup();
        for prefix in prefixes {
            ensure!(
                names.iter().any(|name| name.starts_with(prefix)),
                "no proof is called {prefix:?}: choose from {}, or see `spritegate prove --list`",
                blocks.join(", ")
            );
        }
        let is_wanted =
            |name: &str| prefixes.is_empty() || prefixes.iter().any(|it| name.starts_with(it));
        self.is_whole_scene &= prefixes.is_empty();
        self.proofs.retain(|proof| is_wanted(&proof.name));
        self.rule_clocks
            .take_if(|it| !is_wanted(Job::Clocks(it).name()));
        self.checks_rules &= is_wanted(Job::Rules.name());
        self.promises.retain(|(name, _)| is_wanted(name));
        Ok(self)
    }

    /// Selects the `aabb` proofs with exactly these names, to be run on a user's own detector.
    pub fn of_detectors(names: &[String]) -> Result<Self> {
        let mut proofs = catalogue::detectors();
        let known: Vec<_> = proofs.iter().map(|proof| proof.name.as_str()).collect();
        ensure!(
            !names.is_empty() && names.iter().all(|name| known.contains(&name.as_str())),
            "--mine needs the whole name of an aabb proof, as in `prove aabb.wrap --mine my.v`: \
             choose from {}",
            known.join(", ")
        );
        proofs.retain(|proof| names.contains(&proof.name));
        for proof in proofs.iter_mut().filter(|proof| proof.known_bad) {
            // The user's detector is not known to be wrong, so it must meet the specification that refutes
            // the textbook one.
            proof.known_bad = false;
            proof.claim = "hit exactly when a pixel is in both: 16x16, 10 bits".to_owned();
        }
        Ok(Self {
            proofs,
            ..Self::default()
        })
    }

    /// Takes out the proofs that take minutes, and returns their names.
    pub fn leave_out_long(&mut self) -> Vec<String> {
        let long = self.proofs.extract_if(.., |proof| proof.is_long);
        long.map(|proof| proof.name).collect()
    }

    pub fn list(&self) -> String {
        let line = |job: Job| format!("{:<24} {}\n", job.name(), job.claim());
        self.jobs().into_iter().map(line).collect()
    }

    pub fn export(&self, folder: &Folder) -> Result<()> {
        workspace::export(&self.proofs, folder)
    }

    /// Runs the proofs, and prints a line for each. Counterexamples go into `out`.
    pub fn prove(&self, settings: &Settings, out: &Folder) -> Result<()> {
        let workspace = self.prepare(settings)?;
        let limit = settings.time_limit;
        let game = || self.game.as_ref().expect("the job is a scene's");
        let work = |job: &Job| {
            let start = Instant::now();
            let verdict = match *job {
                Job::Circuit(proof) => verdict::decide(&workspace, proof, limit, out),
                Job::Clocks(Ok(_)) => Ok(Verdict::proved()),
                Job::Clocks(Err(error)) => Ok(Verdict::unknown(vec![format!("{error:#}")])),
                Job::Rules => match game().0.check_rules(start + limit) {
                    Err(error) if error.is::<OutOfTime>() => {
                        Ok(Verdict::unknown(vec![format!("{error:#}")]))
                    }
                    outcome => outcome.map(|()| Verdict::proved()),
                },
                Job::Promise(name, promise) => {
                    game::decide(&game().0, &*game().1, (name, promise), limit, out)
                }
            };
            // An error counts as a failure.
            let verdict = verdict.unwrap_or_else(|error| {
                Verdict::failed(format!("{error:#}").lines().map(str::to_owned).collect())
            });
            (verdict, start.elapsed().as_secs_f32())
        };
        let (mut failed, mut uses) = (Vec::new(), Vec::new());
        workers::run_in_order(
            &self.jobs(),
            settings.threads,
            work,
            |job, (verdict, seconds)| {
                let (name, claim) = (job.name(), job.claim());
                println!(
                    "{name:<24} {:<7} {seconds:>5.1} s  {claim}",
                    verdict.outcome
                );
                for line in verdict.details {
                    println!("    {line}");
                }
                uses.extend(verdict.contracts);
                if !verdict.holds {
                    failed.push(name.to_owned());
                }
            },
        );
        ensure!(failed.is_empty(), "not proved: {}", failed.join(", "));
        let unearned = Vec::from_iter(contracts::unearned(&uses));
        ensure!(
            !self.is_whole_scene || unearned.is_empty(),
            "the proofs do not fit together:\n  {}",
            unearned.join("\n  ")
        );
        Ok(())
    }

    /// Plants `count` faults for each seed, and prints how many the proofs catch.
    pub fn mutate(&self, settings: &Settings, count: usize, seeds: &[u32]) -> Result<()> {
        mutation::run(
            &self.prepare(settings)?,
            &self.proofs,
            (count, seeds),
            settings.time_limit,
            settings.threads,
        )
    }

    fn prepare(&self, settings: &Settings) -> Result<Workspace> {
        // This reports a missing yosys once, and not once for each proof.
        Tool::Yosys.command()?;
        Workspace::new(settings.source, &self.proofs)
    }
}
