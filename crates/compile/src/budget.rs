//! Works out the most clocks that a step and a scanline can take, and compares them with the clocks
//! available.

use std::fmt;

use anyhow::{Result, ensure};

use super::configure;
use super::lines::fullest_line;
use super::rule_budget::RuleBudget;
use cartridge::{
    Cartridge, GridConfig, LARGEST_SIZE, LineLimits, ResponseFlags, RowWidth, WorkLimit, timing,
};
use scene::Scene;

/// These clocks cover the handovers between the stages of a step.
const HANDOVER_CLOCKS: usize = 32;

/// A budget is a scene's worst-case work, in clocks. Its `Display` is the report that `check` prints.
pub struct Budget {
    sprites: usize,
    grid: Option<GridConfig>,
    frame_clocks: usize,
    /// These clocks cover all of a step except the work on pairs.
    fixed: usize,
    /// The placer can have these clocks without lengthening the longest step, in which it does nothing.
    free_for_placing: usize,
    rules: Option<RuleBudget>,
    /// This is the placer's allowance, if there is a placer.
    placing: Option<usize>,
    per_search: usize,
    per_pair: usize,
    /// A step has one scan, or two if pairs with an immovable sprite are resolved first.
    scans: usize,
    per_query: usize,
    most_queries: usize,
    /// This many pairs may need obstacle queries.
    querying_pairs: usize,
    /// One pair spends at most this many clocks on comparing pixels and on swept tests.
    pair_tests: usize,
    /// The collision groups allow this many pairs to collide.
    pairs: usize,
    /// This many of `pairs` have one immovable sprite and a response, so both scans stop at them.
    wall_pairs: usize,
    line: LineLimits,
    /// These are the widths of the sprites that can share the fullest scanline.
    widths: Vec<RowWidth>,
}

impl Budget {
    pub fn of(scene: &Scene) -> Result<Self> {
        Ok(Self::of_scene(scene, &configure(scene)?))
    }

    pub fn of_scene(scene: &Scene, config: &Cartridge) -> Self {
        let mut budget = Self::of_config(config);
        budget.widths = match config.has_host {
            true => {
                let widest = scene
                    .largest_span()
                    .map_or(RowWidth::Plain(LARGEST_SIZE), RowWidth::Turned);
                vec![widest; budget.sprites]
            }
            false => fullest_line(scene, budget.line),
        };
        budget
    }

    pub(super) fn of_config(config: &Cartridge) -> Self {
        let (pool, contacts) = (&config.pool, &config.contacts);
        let (sprites, largest) = (pool.count(), pool.largest_side());
        let tile_size = config.assets.walls().map(|map| map.tile_size);
        let request = |distance| timing::sweep(distance, tile_size, largest);
        let mut all_params = pool.behaviour.iter().flat_map(|behaviour| behaviour.params);
        let longest_move =
            pool.longest_move() + usize::from(all_params.any(|params| params.probes_ahead));
        let placer = config.placing.as_ref();
        let moving =
            sprites * 2 * request(longest_move) + placer.map_or(0, |it| timing::placing(it, pool));
        let (mut still, mut editing) = (0, 0);
        if config.has_host {
            // A host may have the engine search for tiles under each sprite, instead of moving it.
            let placing = |it| timing::placing_while_still(it, pool, config.program.is_some());
            still = sprites * (request(largest + tile_size.unwrap_or(1) - 1) + request(0))
                + placer.map_or(0, placing);
            let variables = config.program.as_ref().map_or(0, |it| it.shared_words);
            editing = timing::host_turn(sprites, variables);
        }
        let clearing = contacts.grid.map_or(0, |grid| grid.side.pow(2));
        let count_pairs = |counts: &dyn Fn(ResponseFlags, usize) -> bool| {
            pool.count_pairs(|a, b| {
                let immovables = usize::from(a.immovable) + usize::from(b.immovable);
                config.has_host || counts(contacts.responses.between(a, b), immovables)
            })
        };
        let scans = 1 + usize::from(contacts.walls_first);
        // Each count iterates over all pairs, so only the counts that the scene needs are made.
        let (mut wall_pairs, mut querying_pairs) = (0, 0);
        if contacts.walls_first {
            wall_pairs = count_pairs(&|response, immovables| response.responds && immovables == 1);
        }
        if contacts.obstacle_queries {
            querying_pairs = count_pairs(&|response, immovables| match immovables {
                0 => response.push_out,
                1 => response.push_out || response.elastic,
                _ => false,
            });
        }
        Self {
            sprites,
            grid: contacts.grid,
            frame_clocks: config.mode.frame_clocks(),
            rules: config
                .program
                .as_ref()
                .map(|program| RuleBudget::of(program, pool)),
            placing: config.placing.as_ref().map(|it| it.allowance),
            free_for_placing: usize::from(config.program.is_none()) * still.saturating_sub(moving),
            fixed: HANDOVER_CLOCKS
                + config
                    .program
                    .as_ref()
                    .map_or(0, |program| program.worst_clocks)
                + editing
                + moving.max(still)
                + sprites * (2 * timing::COPY_SPRITE + timing::MOVE_SPRITE)
                + scans * clearing,
            per_search: timing::search(contacts.grid.is_some()),
            per_pair: timing::narrow_phase(contacts)
                + timing::response(contacts, pool, tile_size, largest),
            pair_tests: timing::tests(contacts, contacts.largest_side(pool)),
            pairs: count_pairs(&|response, _| response.collides),
            wall_pairs,
            scans,
            per_query: usize::from(contacts.obstacle_queries)
                * timing::obstacle_query(pool.immovable_span()),
            most_queries: timing::queries_of_a_pair(contacts),
            querying_pairs,
            line: LineLimits::of(config.mode, config.assets.pipelined),
            widths: Vec::new(),
        }
    }

    /// Returns the clocks spent on pairs if every sprite overlaps every other. That can pass 32 bits.
    fn worst_pair_work(&self) -> u64 {
        let times = |count: usize, each: usize| count as u64 * each as u64;
        let all_pairs = self.sprites * (self.sprites - 1) / 2;
        let hits = self.pairs + self.wall_pairs;
        // The grid walks its bins again for each partner, but the all-pairs search resumes where it stopped.
        let repeats = self.grid.map_or(0, |_| times(hits, self.sprites - 1));
        let searching = times(self.scans, self.sprites * self.per_search + all_pairs);
        let querying = times(self.querying_pairs, self.pair_queries());
        searching + repeats + times(hits, self.per_hit()) + querying
    }

    /// Returns the most clocks for finding, testing and resolving one pair, without its obstacle queries.
    fn per_hit(&self) -> usize {
        self.per_search + self.per_pair + self.pair_tests
    }

    /// Returns the most clocks that one pair spends on obstacle queries.
    fn pair_queries(&self) -> usize {
        self.most_queries * self.per_query
    }

    pub fn worst_step(&self) -> u64 {
        self.fixed as u64 + self.worst_pair_work()
    }

    fn always_fits(&self) -> bool {
        self.worst_step() <= self.frame_clocks as u64
    }

    /// Returns the clocks to hold in reserve. The hardware checks its cycle budget only between searches, so
    /// one whole search and one pair must still fit after the last check.
    fn reserve(&self) -> usize {
        self.sprites + self.per_hit() + self.pair_queries()
    }

    /// Returns the clocks left for the rules, once the pairs have all that they need or about a quarter of
    /// the frame, whichever is less.
    pub(super) fn spare_clocks(&self) -> usize {
        let share = self.frame_clocks / 4 + self.reserve();
        let for_pairs = self.worst_pair_work().min(share as u64) as usize;
        self.frame_clocks.saturating_sub(self.fixed + for_pairs)
    }

    /// Returns the clocks that the placer can have. That is half of what is spare or, in a crowded frame, enough
    /// to test each sprite twice.
    pub(super) fn placing_clocks(&self) -> usize {
        let free = self
            .frame_clocks
            .saturating_sub(self.fixed + self.reserve());
        let least = (2 * self.sprites * timing::probe(4, 0)).min(free / 2);
        (self.spare_clocks() / 2)
            .max(least)
            .max(self.free_for_placing)
    }

    /// Fails if moving the sprites and resolving one pair may not fit in a frame. The engine can drop pairs
    /// when time runs out, but it cannot drop moves.
    pub(super) fn check(&self) -> Result<()> {
        let needed = self.fixed + self.reserve();
        ensure!(
            needed <= self.frame_clocks || self.always_fits(),
            "moving {} sprites and resolving one pair can take {needed} clocks, and a frame has {}; \
             use fewer or smaller sprites or larger tiles, and list immovable sprites together",
            self.sprites,
            self.frame_clocks
        );
        Ok(())
    }

    pub(super) fn work_limit(&self) -> Option<WorkLimit> {
        (!self.always_fits()).then(|| WorkLimit {
            allowance: self.frame_clocks - self.fixed - self.reserve(),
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
        let per_hit = self.per_hit() + self.pair_queries();
        match limit
            .allowance
            .checked_sub(self.scans * (self.sprites * self.per_search + candidates))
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
            None if self.grid.is_some() => {
                writeln!(f, "          every step overflows: use fewer sprites")
            }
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
        if let Some(rules) = &self.rules {
            writeln!(f, "{rules}")?;
        }
        if let Some(clocks) = self.placing {
            writeln!(
                f,
                "placing:  {clocks} of those clocks are kept for sprites that rules or a host move"
            )?;
        }
        let painting = self.line.cost_of_all(&self.widths);
        let line_fits = self.line.fit(&self.widths);
        writeln!(
            f,
            "line:     {painting} of {} clocks a line, at worst",
            self.line.clocks
        )?;
        if !line_fits {
            let widest = self
                .widths
                .iter()
                .copied()
                .max()
                .unwrap_or(RowWidth::Plain(1));
            let room = (self.line.clocks / self.line.cost(widest)).min(LineLimits::SPRITES);
            writeln!(f, "          there is time for {room} {widest}")?;
        }
        let is_crowded = self.work_limit().is_some()
            || self.rules.as_ref().is_some_and(RuleBudget::can_overflow);
        let causes = [
            (is_crowded, "crowd together"),
            (!line_fits, "share a line"),
            (self.placing.is_some(), "need placing at once"),
        ];
        let causes: Vec<_> = causes.iter().filter(|it| it.0).map(|it| it.1).collect();
        match causes.is_empty() {
            true => write!(f, "overflow: impossible"),
            false => write!(
                f,
                "overflow: possible, if too many sprites {}",
                causes.join(" or ")
            ),
        }
    }
}
