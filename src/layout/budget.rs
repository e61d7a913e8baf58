//! The most clocks that a step and a line can take, against the clocks that they have.

use std::fmt;

use anyhow::Result;

use super::configure;
use crate::hw::config::{EngineConfig, GridConfig, WorkLimit};
use crate::hw::parts::Traits;
use crate::hw::render::LineLimits;
use crate::hw::step::detect::{Examiner, PairScanner};
use crate::hw::step::motion::Motion;
use crate::hw::step::respond::Responder;
use crate::hw::step::terrain::Walker;
use crate::hw::world::Copier;
use crate::scene::Scene;

/// Handing over from stage to stage, and the referee.
const HANDOVER_CLOCKS: usize = 32;
/// What a host bridge may take over each sprite's edits, and once more for itself.
const HOST_CLOCKS_PER_SPRITE: usize = 16;
/// Speeds are below 8, but the fraction can carry.
const LONGEST_MOVE: usize = 8;

/// A scene's worst-case work. Its `Display` is the report that `check` prints.
pub struct Budget {
    sprites: usize,
    grid: Option<GridConfig>,
    frame_clocks: usize,
    /// Everything in a step but the pairs.
    fixed: usize,
    per_search: usize,
    per_pair: usize,
    /// The most pixels compared for one pair.
    pair_pixels: usize,
    /// Pairs that the groups allow to collide.
    pairs: usize,
    line: LineLimits,
    widths: Vec<usize>,
}

impl Budget {
    pub fn of(scene: &Scene) -> Result<Self> {
        Ok(Self::of_config(&configure(scene)?))
    }

    pub(super) fn of_config(config: &EngineConfig) -> Self {
        let (cast, contacts) = (&config.cast, &config.contacts);
        let (sprites, largest) = (cast.count(), cast.largest_side());
        let tile_size = config.assets.walls().map(|map| map.tile_size);
        let trip = |distance| Walker::worst_clocks(distance, tile_size, largest);
        let (mut walking, mut editing) = (2 * trip(LONGEST_MOVE), 0);
        if config.has_host {
            // It may have the engine look under each sprite for tiles instead of moving it.
            walking = walking.max(trip(largest + tile_size.unwrap_or(1) - 1) + trip(0));
            editing = HOST_CLOCKS_PER_SPRITE * (sprites + 1);
        }
        let per_sprite = 2 * Copier::CLOCKS_PER_SPRITE + Motion::CLOCKS_PER_SPRITE + walking;
        let clearing = contacts.grid.map_or(0, |grid| grid.side.pow(2));
        let traits: Vec<_> = cast.traits().collect();
        let collide = |a: usize, b: usize| {
            config.has_host || contacts.reactions.between(traits[a], traits[b]).collides
        };
        let width = |traits: Traits| {
            if cast.can_be_resized() {
                largest
            } else {
                traits.width.index()
            }
        };
        Self {
            sprites,
            grid: contacts.grid,
            frame_clocks: config.mode.frame_clocks(),
            fixed: HANDOVER_CLOCKS + editing + sprites * per_sprite + clearing,
            per_search: PairScanner::search_clocks(contacts.grid.is_some()),
            per_pair: Examiner::worst_clocks(contacts)
                + Responder::worst_clocks(&contacts.reactions, tile_size, largest),
            pair_pixels: usize::from(contacts.pixel_exact)
                * Examiner::questions(contacts)
                * largest.pow(2),
            pairs: (0..sprites)
                .map(|b| (0..b).filter(|&a| collide(a, b)).count())
                .sum(),
            line: LineLimits::of(config.mode),
            widths: cast.traits().map(width).collect(),
        }
    }

    /// The pairs' work if every sprite lies on every other.
    fn worst_pair_work(&self) -> usize {
        let all_pairs = self.sprites * (self.sprites - 1) / 2;
        // The grid walks its bins again for each partner; all-pairs carries on where it left off.
        let repeats = if self.grid.is_some() {
            self.pairs * (self.sprites - 1)
        } else {
            0
        };
        let per_hit = self.per_search + self.per_pair + self.pair_pixels;
        self.sprites * self.per_search + all_pairs + repeats + self.pairs * per_hit
    }

    fn worst_step(&self) -> usize {
        self.fixed + self.worst_pair_work()
    }

    pub(super) fn work_limit(&self) -> Option<WorkLimit> {
        // The meter is read between searches, so one whole search and pair must still fit after it.
        let reserve = self.per_search + self.sprites + self.per_pair + self.pair_pixels;
        (self.worst_step() > self.frame_clocks).then(|| WorkLimit {
            allowance: self.frame_clocks - self.fixed - reserve,
            per_search: self.per_search,
            per_pair: self.per_pair,
        })
    }

    fn write_step(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let method = match self.grid {
            Some(grid) => format!("grid of {}-pixel cells", grid.cell_size),
            None => "all pairs".to_owned(),
        };
        let (worst, clocks) = (self.worst_step(), self.frame_clocks);
        writeln!(
            f,
            "step:     {worst} of {clocks} clocks a frame, at worst ({method})"
        )?;
        let Some(limit) = self.work_limit() else {
            return Ok(());
        };
        let candidates = if self.grid.is_some() {
            0
        } else {
            self.sprites * (self.sprites - 1) / 2
        };
        let per_hit = self.per_search + self.per_pair + self.pair_pixels;
        match limit
            .allowance
            .checked_sub(self.sprites * self.per_search + candidates)
        {
            Some(spare) if self.grid.is_some() => writeln!(
                f,
                "          {spare} clocks are left for neighbours, at 1 each, and overlapping \
                 pairs, at up to {per_hit}"
            ),
            Some(spare) => writeln!(
                f,
                "          there is time for {} overlapping pairs",
                spare / per_hit
            ),
            None => writeln!(
                f,
                "          every step overflows: use broad_phase = \"grid\""
            ),
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_step(f)?;
        let painting: usize = self.widths.iter().copied().map(LineLimits::cost).sum();
        let line_fits = self.line.fit(self.widths.iter().copied());
        writeln!(
            f,
            "line:     {painting} of {} clocks a line, at worst",
            self.line.clocks
        )?;
        if !line_fits {
            let widest = self.widths.iter().copied().max().unwrap_or(1);
            let room = (self.line.clocks / LineLimits::cost(widest)).min(LineLimits::SPRITES);
            writeln!(
                f,
                "          there is time for {room} sprites of {widest} pixels"
            )?;
        }
        let verdict = match (self.work_limit().is_some(), line_fits) {
            (false, true) => "impossible",
            (true, true) => "possible, if too many sprites crowd together",
            (false, false) => "possible, if too many sprites share a line",
            (true, false) => "possible, if too many sprites crowd together or share a line",
        };
        write!(f, "overflow: {verdict}")
    }
}
