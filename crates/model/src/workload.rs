//! Counts the clocks that the circuit is charged for its pairs, so that the model runs out of time where the
//! circuit does.

use std::collections::{BTreeSet, HashMap};

use super::body::Body;
use super::contact::Test;
use super::spatial_hash::SpatialHash;
use scene::{Response, Scene};

const SWEPT_TEST_CLOCKS: usize = 4;
const QUERY_CLOCKS: usize = 8;
const QUERY_CLOCKS_A_SPRITE: usize = 4;

/// This says how much one step can do before it overflows. It has no effect on a step that does not overflow.
#[derive(Clone, Copy)]
pub struct StepLimits {
    /// The rules take at most this many contacts.
    pub contacts: usize,
    /// This is `None` if no step can run out of time.
    pub costs: Option<Costs>,
    /// This is `None` if the engine has no placer.
    pub placing: Option<PlacingCosts>,
}

/// This gives the clocks that a step may spend on trying positions, and what each try reads.
#[derive(Clone, Copy)]
pub struct PlacingCosts {
    pub allowance: usize,
    pub reads_map: bool,
    pub slots: usize,
    /// Every sprite is tried twice in each step.
    pub places_all: bool,
}

/// This gives the clocks that a step may spend on pairs, and the cost of each search and each pair.
#[derive(Clone, Copy)]
pub struct Costs {
    pub allowance: usize,
    pub per_search: usize,
    pub per_pair: usize,
    /// With a grid, a search is charged for the sprites nearby, and not for every sprite that it passes.
    pub bins: Option<Bins>,
}

/// This is the broad phase's grid. Its square bins tile the plane, and repeat after `side` bins.
#[derive(Clone, Copy)]
pub struct Bins {
    pub cell_size: usize,
    pub side: usize,
}

/// A scan is one pass over all the pairs.
#[derive(Clone, Copy, PartialEq)]
pub enum Scan {
    Only,
    /// This scan resolves the pairs with an immovable sprite, and leaves the reporting to the next scan.
    Walls,
    AfterWalls,
}

impl Scan {
    /// Returns the response that this scan applies to a pair that has `response`, or `None` if it skips the
    /// pair.
    pub fn gives(self, response: Response, one_is_immovable: bool) -> Option<Response> {
        match (self, one_is_immovable && response != Response::None) {
            (Self::Walls, false) => None,
            (Self::AfterWalls, true) => Some(Response::None),
            _ => Some(response),
        }
    }
}

#[derive(Clone)]
pub struct Workload {
    limit: Option<Costs>,
    grid: Option<Bins>,
    /// The grid leaves absent sprites out, in a scene whose rules or host can remove them.
    skips_absent: bool,
    has_crossings: bool,
    charges_two_scans: bool,
    charges_queries: bool,
    /// This holds the sprites as the grid bins them in this step.
    bins: SpatialHash,
    /// This counts the slots from the first immovable sprite to the last, in this step.
    immovables: usize,
    spent: usize,
}

impl Workload {
    pub fn new(scene: &Scene, limit: Option<Costs>) -> Self {
        let (at_walls, between_others, immovables) = possible_responses(scene);
        let has = |responses: &[Response], wanted| responses.contains(&wanted);
        let has_rows = immovables > 1
            && (has(&at_walls, Response::Elastic) || has(&at_walls, Response::PushOut));
        Self {
            skips_absent: scene.has_program || scene.host.is_some(),
            has_crossings: scene.has_crossings,
            charges_two_scans: !at_walls.is_empty() && !between_others.is_empty(),
            charges_queries: has_rows
                || (!at_walls.is_empty() && has(&between_others, Response::PushOut)),
            limit,
            grid: limit.and_then(|limit| limit.bins),
            bins: SpatialHash::default(),
            immovables: 0,
            spent: 0,
        }
    }

    /// Returns whether pairs with an immovable sprite are resolved first, in a scan of their own. They always
    /// are, with one exception: a step that can run out of time must meet its pairs in the order in which it
    /// is charged for them.
    pub fn has_two_scans(&self) -> bool {
        (self.limit.is_none() || self.charges_two_scans) && self.immovables > 0
    }

    pub fn begin_step(&mut self, bodies: &[Body]) {
        let is_fixed = |body: &Body| body.sprite.immovable;
        let ends = bodies
            .iter()
            .position(is_fixed)
            .zip(bodies.iter().rposition(is_fixed));
        self.immovables = ends.map_or(0, |(first, last)| last + 1 - first);
        self.spent = 0;
        if let Some(grid) = self.grid {
            let binned =
                (bodies.iter().enumerate()).filter(|(_, body)| !(self.skips_absent && body.absent));
            self.bins = SpatialHash::new(
                grid.cell_size as i32,
                grid.side as i32,
                self.has_crossings,
                binned,
            );
        }
    }

    /// Charges for a search that passes `passed` sprites in index order, and finds a partner for `subject`.
    pub fn find_pair(&mut self, bodies: &[Body], subject: usize, passed: usize) -> Option<()> {
        self.search(bodies, subject, passed)?;
        self.spent += self.limit.map_or(0, |limit| limit.per_pair);
        Some(())
    }

    /// Charges for the last search, which starts at sprite `next` and finds nothing. A grid search that found
    /// a partner has already seen that there are no more, so the last search is then free.
    pub fn finish_sprite(&mut self, bodies: &[Body], subject: usize, next: usize) -> Option<()> {
        if self.grid.is_some() && next > 0 {
            return Some(());
        }
        self.search(bodies, subject, subject - next)
    }

    pub fn test(&mut self, test: &Test) {
        let path = test.path.filter(|_| self.has_crossings);
        self.spent +=
            test.pixels_compared + path.map_or(0, |pixels| SWEPT_TEST_CLOCKS + pixels as usize);
    }

    pub fn query(&mut self, times: usize) {
        if self.charges_queries {
            self.spent += times * (QUERY_CLOCKS + QUERY_CLOCKS_A_SPRITE * self.immovables);
        }
    }

    fn search(&mut self, bodies: &[Body], subject: usize, passed: usize) -> Option<()> {
        let Some(limit) = self.limit else {
            return Some(());
        };
        if self.spent > limit.allowance {
            return None;
        }
        let candidates = match self.grid {
            Some(_) if self.skips_absent && bodies[subject].absent => 0,
            Some(_) => self.bins.near(bodies, subject).count(),
            None => passed,
        };
        self.spent += limit.per_search + candidates;
        Some(())
    }
}

/// Returns the responses that can occur between an immovable sprite and a movable one, and those between two
/// movable ones. Also returns how many slots can hold an immovable sprite.
fn possible_responses(scene: &Scene) -> (Vec<Response>, Vec<Response>, usize) {
    // Each combination of a group and `immovable` gets a list of the slots that can have it.
    let mut slots = HashMap::<(usize, bool), Vec<usize>>::new();
    for level in 0..scene.levels.len() {
        for (slot, sprite) in scene.sprites_of(level).iter().enumerate() {
            for form in scene.forms_of(sprite) {
                (slots.entry((form.group, form.immovable)).or_default()).push(slot);
            }
        }
    }
    let (solved, mut responses) = (
        scene.solved_responses(),
        [Vec::new(), Vec::new(), Vec::new()],
    );
    for (&(a, a_immovable), these) in &slots {
        for (&(b, b_immovable), those) in &slots {
            let are_two = these.iter().chain(those).any(|&slot| slot != these[0]);
            let response = solved[a][b].filter(|&it| are_two && it != Response::None);
            responses[usize::from(a_immovable) + usize::from(b_immovable)].extend(response);
        }
    }
    slots.retain(|&(_, immovable), _| immovable);
    let immovables: BTreeSet<_> = slots.into_values().flatten().collect();
    let [between_others, at_walls, _] = responses;
    (at_walls, between_others, immovables.len())
}
