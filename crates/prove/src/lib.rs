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
mod bare;
mod bench;
mod btor;
mod bundles;
mod catalogue;
mod check;
mod contracts;
mod copies;
mod counterexample;
mod coverage;
mod deadline;
mod elaborate;
mod follow;
mod game;
mod influence;
mod internals;
mod memory;
mod mine;
mod model;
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
    /// These are all that there are to choose from. A scene's first is that of its engine.
    proofs: Vec<Proof>,
    jobs: Vec<Job>,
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

struct Job {
    name: String,
    claim: String,
    work: Work,
}

enum Work {
    /// This is an index into the proofs.
    Circuit(usize),
    Copies,
    /// This states the proved bound on the clocks of a scene's program, or why none was found.
    Clocks(Result<String>),
    Rules,
    Promise(Promise),
}

impl Job {
    fn new(name: &str, claim: &str, work: Work) -> Self {
        Self {
            name: name.to_owned(),
            claim: claim.to_owned(),
            work,
        }
    }
}

impl Selection {
    fn of(proofs: Vec<Proof>) -> Self {
        let own = proofs.iter().enumerate().filter(|it| !it.1.is_borrowed);
        Self {
            jobs: own
                .map(|(number, it)| Job::new(&it.name, &it.claim, Work::Circuit(number)))
                .collect(),
            proofs,
            ..Self::default()
        }
    }

    /// Selects the proofs of the blocks in their general form.
    pub fn of_blocks() -> Self {
        Self::of(catalogue::all())
    }

    /// Selects the proofs of `engine`, which was compiled from `scene`, and of that scene's promises.
    pub fn of_scene(scene: Scene, engine: &Cartridge, player: Box<dyn Player>) -> Result<Self> {
        let (game, mut engine) = (Game::new(scene.clone(), engine.clone())?, engine.clone());
        let rule_clocks = engine.program.as_mut().map(|program| {
            let counted = program.worst_clocks;
            let proved = game.most_clocks(Instant::now() + BOUNDING_TIME)?;
            // The step's timing is proved with the proved bound, if that is more than the compiler has counted.
            program.worst_clocks = counted.max(proved);
            Ok(format!(
                "at most {proved} clocks, where the compiler counts {counted}"
            ))
        });
        let (proofs, gaps) = catalogue::of_scene(&engine);
        let mut selection = Self {
            gaps,
            is_whole_scene: true,
            game: Some((game, player)),
            ..Self::of(proofs)
        };
        let jobs = &mut selection.jobs;
        let claim =
            "each of those blocks is the same in the engine, whose memories start as compiled";
        jobs.push(Job::new("scene.copies", claim, Work::Copies));
        let claim =
            "every path through the program ends within the clocks that `scene.in-time` allows it";
        jobs.extend(rule_clocks.map(|it| Job::new("scene.clocks", claim, Work::Clocks(it))));
        let claim = "the program does what each rule and function says";
        jobs.extend(
            engine
                .program
                .map(|_| Job::new("scene.rules", claim, Work::Rules)),
        );
        for (number, promise) in (1..).zip(scene.promises) {
            jobs.push(Job::new(
                &format!("promise.{number}"),
                &promise.name.clone(),
                Work::Promise(promise),
            ));
        }
        Ok(selection)
    }

    /// Returns the selected proofs of circuits.
    fn circuits(&self) -> Vec<&Proof> {
        let proof = |job: &Job| match job.work {
            Work::Circuit(number) => Some(&self.proofs[number]),
            _ => None,
        };
        self.jobs.iter().filter_map(proof).collect()
    }

    /// Keeps those whose names start with any of `prefixes`, or all of them if there are no prefixes.
    pub fn matching(mut self, prefixes: &[String]) -> Result<Self> {
        let names = || self.jobs.iter().map(|it| &it.name);
        let mut blocks: Vec<_> = names().filter_map(|it| it.split('.').next()).collect();
        blocks.dedup();
        for prefix in prefixes {
            ensure!(
                names().any(|name| name.starts_with(prefix)),
                "no proof is called {prefix:?}: choose from {}, or see `spritegate prove --list`",
                blocks.join(", ")
            );
        }
        self.is_whole_scene &= prefixes.is_empty();
        self.jobs.retain(|job| {
            prefixes.is_empty() || prefixes.iter().any(|it| job.name.starts_with(it))
        });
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
        Ok(Self::of(proofs))
    }

    /// Takes out the proofs that take minutes, and returns their names.
    pub fn leave_out_long(&mut self) -> Vec<String> {
        let is_long =
            |job: &mut Job| matches!(job.work, Work::Circuit(it) if self.proofs[it].is_long);
        self.jobs
            .extract_if(.., is_long)
            .map(|it| it.name)
            .collect()
    }

    pub fn list(&self) -> String {
        let line = |job: &Job| format!("{:<24} {}\n", job.name, job.claim);
        self.jobs.iter().map(line).collect()
    }

    pub fn export(&self, folder: &Folder) -> Result<()> {
        workspace::export(&self.circuits(), folder)
    }

    /// Runs the proofs, and prints a line for each. Counterexamples go into `out`.
    pub fn prove(&self, settings: &Settings, out: &Folder) -> Result<()> {
        let workspace = self.prepare(settings)?;
        let limit = settings.time_limit;
        let work = |job: &Job| {
            let start = Instant::now();
            let verdict = self.decide(job, &workspace, limit, out);
            // An error counts as a failure.
            let verdict = verdict.unwrap_or_else(|error| {
                Verdict::failed(format!("{error:#}").lines().map(str::to_owned).collect())
            });
            (verdict, start.elapsed().as_secs_f32())
        };
        let (mut failed, mut uses) = (Vec::new(), Vec::new());
        workers::run_in_order(
            &self.jobs,
            settings.threads,
            work,
            |job, (verdict, seconds)| {
                let (name, claim) = (&job.name, &job.claim);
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

    fn decide(
        &self,
        job: &Job,
        workspace: &Workspace,
        limit: Duration,
        out: &Folder,
    ) -> Result<Verdict> {
        let (game, deadline) = (
            || self.game.as_ref().expect("the job is a scene's"),
            Instant::now() + limit,
        );
        let unknown = |error: &anyhow::Error| Ok(Verdict::unknown(vec![format!("{error:#}")]));
        match &job.work {
            Work::Circuit(number) => verdict::decide(workspace, &self.proofs[*number], limit, out),
            Work::Copies => {
                copies::check(workspace, &self.proofs, deadline).map(|()| Verdict::proved())
            }
            Work::Clocks(Ok(bound)) => Ok(Verdict {
                details: vec![bound.clone()],
                ..Verdict::proved()
            }),
            Work::Clocks(Err(error)) => unknown(error),
            Work::Rules => match game().0.check_rules(deadline) {
                Err(error) if error.is::<OutOfTime>() => unknown(&error),
                outcome => outcome.map(|()| Verdict::proved()),
            },
            Work::Promise(promise) => {
                game::decide(&game().0, &*game().1, (&job.name, promise), limit, out)
            }
        }
    }

    /// Plants `count` faults for each seed, and prints how many the proofs catch.
    pub fn mutate(&self, settings: &Settings, count: usize, seeds: &[u32]) -> Result<()> {
        let (workspace, limit, threads) = (
            self.prepare(settings)?,
            settings.time_limit,
            settings.threads,
        );
        match self.game {
            None => {
                mutation::blocks::run(&workspace, &self.circuits(), (count, seeds), limit, threads)
            }
            Some(_) => {
                mutation::game::run(&workspace, &self.proofs, (count, seeds), limit, threads)
            }
        }
    }

    /// Returns a table of the shares of a scene's cells that are proved, and that are only tested.
    pub fn coverage(&self, settings: &Settings) -> Result<String> {
        coverage::report(&self.prepare(settings)?, &self.proofs)
    }

    fn prepare(&self, settings: &Settings) -> Result<Workspace> {
        // This reports a missing yosys once, and not once for each proof.
        Tool::Yosys.command()?;
        Workspace::new(settings.source, &self.proofs)
    }
}
