//! Holds one sprite's state as the game runs.

use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use super::anim_state::AnimState;
use super::behaviour_state::BehaviourState;
use super::frame::as_number;
use super::pose::Pose;
use scene::{Aspect, Kind, Look, Rgb, Scene, Sprite, Style, WORLD_MARGIN};

/// Positions and velocities are in 256ths of a pixel.
pub const PIXEL: i32 = 256;
const REVERSALS_TO_TRAP: usize = 3;
/// The world is divided into bands this wide. Crossing a whole band resets a sprite's count of reversals.
const BAND_PIXELS: i32 = 64;
/// A sprite counts as in cooldown for this many steps once it has been turned round.
const COOLDOWN_STEPS: usize = 15;

/// Returns the shortest signed distance from `from` to `to`, where coordinates wrap at `period`.
pub fn offset(from: i32, to: i32, period: i32) -> i32 {
    (to - from + period / 2).rem_euclid(period) - period / 2
}

/// Returns a difference of two coordinates as the rules take it: the shortest way round, if the world wraps.
pub fn across_seam(scene: &Scene, difference: i32) -> i32 {
    match scene.solid_edges {
        true => difference,
        false => offset(0, difference, scene.extent.wrap_size as i32),
    }
}

/// This records how a move was stopped.
#[derive(Clone, Copy)]
pub struct WallHit {
    pub sign: i32,
    /// A tile stopped the move. If this is false, an edge of the world did.
    pub by_tile: bool,
    /// The previous move did not end in the same way.
    pub is_new: bool,
}

#[derive(Clone)]
pub struct Body {
    pub sprite: Rc<Sprite>,
    /// Coordinates wrap at this many pixels.
    pub wrap_size: i32,
    pub position: [i32; 2],
    pub velocity: [i32; 2],
    pub moves: usize,
    /// This counts the moves since the sprite appeared or changed its kind.
    pub moves_in_form: usize,
    /// A wall or a response last changed the velocity in this step, as counted by `moves`.
    pub last_turn: Option<usize>,
    /// This was the position before the current step's move.
    pub start: [i32; 2],
    /// The last move took the sprite this many pixels.
    pub travel: [i32; 2],
    /// A rule has made or moved the sprite since its last move, or had done so before that move.
    pub is_placed: bool,
    pub was_placed: bool,
    /// The sprite has been placed against a wall on this side, which its next move counts as a hit.
    pub placed_against: [Option<i32>; 2],
    /// The sprite is in a wall that has no way out.
    pub is_crushed: bool,
    /// For each axis, this says that the sprite has bounced off an immovable one in this step, and may be
    /// inside it.
    pub pinned: [bool; 2],
    pub was_pinned: bool,
    /// For each axis, this says that the sprite has entered a band since it was last turned.
    entered_band: [bool; 2],
    /// This counts the reversals by movable sprites since the sprite last crossed a whole band.
    pub reversals: usize,
    pub absent: bool,
    pub flip: [bool; 2],
    pub is_hidden: bool,
    pub anim: AnimState,
    pub style: Style,
    pub pose: Option<Pose>,
    collides_as_drawn: bool,
    /// This says how the last move was stopped along each axis, if it was.
    pub wall_hits: [Option<WallHit>; 2],
    pub behaviour_state: BehaviourState,
    /// The variables are kept for every kind, because a rule can still read those of a kind that the sprite
    /// was before.
    pub variables: Vec<Vec<i32>>,
}

fn initial_values(kind: &Kind) -> Vec<i32> {
    kind.variables.iter().map(|own| own.initial).collect()
}

impl Body {
    pub fn new(sprite: &Sprite, scene: &Scene) -> Self {
        let position = sprite.position.map(u32::cast_signed);
        let mut variables: Vec<Vec<_>> = scene.kinds.iter().map(initial_values).collect();
        if let Some(kind) = sprite.kind {
            let declared = scene.kinds[kind].variables.iter();
            variables[kind] = declared.map(|it| sprite.variables.initial(it)).collect();
        }
        Self {
            wrap_size: scene.extent.wrap_size as i32,
            sprite: Rc::new(sprite.clone()),
            position,
            velocity: sprite.velocity.map(i32::from),
            moves: 0,
            moves_in_form: 0,
            last_turn: None,
            start: position,
            travel: [0; 2],
            is_placed: false,
            was_placed: false,
            placed_against: [None; 2],
            is_crushed: false,
            pinned: [false; 2],
            was_pinned: false,
            entered_band: [false; 2],
            reversals: 0,
            absent: sprite.absent,
            flip: sprite.flip,
            is_hidden: false,
            anim: AnimState::default(),
            style: sprite.style,
            pose: Pose::of(sprite.style, sprite.drawn_size()),
            collides_as_drawn: scene.collides_as_drawn(sprite),
            wall_hits: [None; 2],
            behaviour_state: BehaviourState::default(),
            variables,
        }
    }

    /// Puts a new sprite in this slot. The variables of other kinds are kept.
    pub fn replace(&mut self, sprite: &Sprite, scene: &Scene) {
        let mut new = Self::new(sprite, scene);
        for kind in (0..scene.kinds.len()).filter(|&kind| Some(kind) != sprite.kind) {
            std::mem::swap(&mut new.variables[kind], &mut self.variables[kind]);
        }
        *self = new;
    }

    /// Changes the sprite to `kind`. It keeps its position and its velocity.
    pub fn turn_into(&mut self, scene: &Scene, kind: usize) {
        let (drawn, pattern) = (
            [0, 1].map(|axis| self.drawn_position(axis)),
            &scene.kinds[kind].pattern,
        );
        self.sprite = Rc::new(pattern.clone());
        (self.flip, self.is_hidden) = (pattern.flip, false);
        self.set_style(pattern.style);
        self.collides_as_drawn = scene.collides_as_drawn(pattern);
        (self.anim, self.behaviour_state, self.moves_in_form) = Default::default();
        self.variables[kind] = initial_values(&scene.kinds[kind]);
        for (axis, at) in drawn.into_iter().enumerate() {
            self.set_drawn_position(scene, axis, at);
        }
    }

    /// Flips the image where it is, which may move the hit box.
    pub fn set_flip(&mut self, scene: &Scene, axis: usize, is_flipped: bool) {
        let drawn = self.drawn_position(axis);
        self.flip[axis] = is_flipped;
        if self.sprite.behaviour.turns_its_box(axis) {
            self.set_drawn_position(scene, axis, drawn);
        }
    }

    pub fn gravity(&self) -> i32 {
        i32::from(self.sprite.behaviour.gravity) + self.behaviour_state.extra_gravity
    }

    pub fn is_a(&self, kind: usize) -> bool {
        !self.absent && self.sprite.kind == Some(kind)
    }

    /// Returns whether the sprite that made this step's move has since been removed, replaced or changed.
    pub fn is_gone(&self) -> bool {
        self.absent || self.moves_in_form == 0
    }

    pub fn is_on_ground(&self) -> bool {
        self.wall_hits[1].is_some_and(|hit| hit.sign > 0) || self.behaviour_state.carrier.is_some()
    }

    /// Returns the hit box's top left corner. Positions just before the world's origin are negative.
    pub fn corner(&self) -> [i32; 2] {
        [0, 1].map(|axis| {
            (self.pixel(axis) + WORLD_MARGIN as i32) % self.wrap_size - WORLD_MARGIN as i32
        })
    }

    pub fn span(&self, axis: usize) -> Range<i32> {
        self.corner()[axis]..self.corner()[axis] + self.size(axis)
    }

    /// Returns the distance from the image's corner to the hit box's.
    pub fn inset(&self, axis: usize) -> i32 {
        self.sprite.behaviour.inset(axis, self.flip[axis]) as i32
    }

    /// Returns the column of pixels at the middle of the hit box.
    pub fn middle(&self) -> i32 {
        self.corner()[0] + self.size(0) / 2
    }

    /// Returns the image's first pixel along `axis`, modulo the wrap size.
    pub fn image_corner(&self, axis: usize) -> i32 {
        (self.pixel(axis) - self.inset(axis)).rem_euclid(self.wrap_size)
    }

    /// Returns the `x` or `y` that the rules see.
    pub fn drawn_position(&self, axis: usize) -> i32 {
        (self.corner()[axis] - self.inset(axis)) * PIXEL + self.position[axis] % PIXEL
    }

    /// Returns the pixels along `axis` at which the hit box may start.
    pub fn range(&self, scene: &Scene, axis: usize) -> RangeInclusive<i32> {
        match scene.confines(&self.sprite.behaviour, axis) {
            true => 0..=scene.extent.world[axis] as i32 - self.size(axis),
            false if !scene.solid_edges => -(1 << 24)..=1 << 24,
            false => -(WORLD_MARGIN as i32)..=self.wrap_size - WORLD_MARGIN as i32 - 1,
        }
    }

    /// Sets the value of [`Self::drawn_position`], clamped to the range that the sprite may be in.
    pub fn set_drawn_position(&mut self, scene: &Scene, axis: usize, drawn: i32) {
        let (wanted, range) = (
            i64::from(drawn) + i64::from(self.inset(axis) * PIXEL),
            self.range(scene, axis),
        );
        let [first, last] =
            [range.start(), range.end()].map(|it| i64::from(*it) * i64::from(PIXEL));
        let allowed = match (first..last + i64::from(PIXEL)).contains(&wanted) {
            true => wanted,
            false => wanted.clamp(first, last),
        };
        self.position[axis] = allowed.rem_euclid((self.wrap_size * PIXEL).into()) as i32;
    }

    /// Returns the first pixel and the length, along `axis`, of the box round the sprite's last move.
    pub fn hull(&self, axis: usize) -> (i32, i32) {
        let travel = if self.absent { 0 } else { self.travel[axis] };
        let (start, length) = self.tested(axis);
        (start - travel.max(0), length + travel.abs())
    }

    /// Returns a copy of the sprite that has not just moved, and lies `back` times its move from where it is.
    pub fn at_rest(&self, back: i32) -> Self {
        let mut body = self.clone();
        (0..2).for_each(|axis| body.shift(axis, -back * self.travel[axis] * PIXEL));
        (body.travel, body.was_placed) = ([0; 2], false);
        body
    }

    pub fn sizes(&self) -> [i32; 2] {
        [self.size(0), self.size(1)]
    }

    pub fn pixel(&self, axis: usize) -> i32 {
        self.position[axis] / PIXEL
    }

    pub fn size(&self, axis: usize) -> i32 {
        self.sprite.size[axis] as i32
    }

    pub fn turn(&mut self, axis: usize, velocity: i32) {
        self.velocity[axis] = velocity;
        self.last_turn = Some(self.moves);
        self.entered_band[axis] = false;
    }

    /// Records any band boundary that the sprite's move along `axis` has just crossed.
    pub fn note_bands(&mut self, axis: usize) {
        let band = |position: i32| position / PIXEL / BAND_PIXELS;
        if band(self.start[axis]) != band(self.position[axis]) {
            if self.entered_band[axis] {
                self.reversals = 0;
            }
            self.entered_band[axis] = true;
        }
    }

    pub fn is_trapped(&self) -> bool {
        self.reversals >= REVERSALS_TO_TRAP
    }

    /// Returns whether a response along `axis` leaves the sprite unchanged, because it is immovable or
    /// pinned.
    pub fn is_fixed(&self, axis: usize) -> bool {
        self.sprite.immovable || self.pinned[axis]
    }

    /// Returns a copy of the sprite at its position before this step's move.
    pub fn at_start(&self) -> Self {
        Self {
            position: self.start,
            ..self.clone()
        }
    }

    pub fn is_in_cooldown(&self) -> bool {
        self.last_turn
            .is_some_and(|step| self.moves - step < COOLDOWN_STEPS)
    }

    pub fn shift(&mut self, axis: usize, distance: i32) {
        self.position[axis] = (self.position[axis] + distance).rem_euclid(self.wrap_size * PIXEL);
    }

    pub fn set_style(&mut self, style: Style) {
        (self.style, self.pose) = (style, Pose::of(style, self.sprite.drawn_size()));
    }

    /// Returns how many quarters of what is behind the sprite show through it.
    pub fn transparency(&self) -> usize {
        4 - (4.0 * as_number(self.style.get(Aspect::Opacity))).round() as usize
    }

    /// Returns the first pixel and the length, along `axis`, of the box that the sprite is drawn in.
    pub fn drawn(&self, axis: usize) -> (i32, i32) {
        let size = self.sprite.drawn_size()[axis] as i32;
        let span = self.pose.map_or(size, |pose| pose.span[axis]);
        (self.image_corner(axis) + (size - span) / 2, span)
    }

    /// Returns whether the sprite is turned or zoomed, and collides as it is drawn.
    pub fn collides_turned(&self) -> bool {
        self.collides_as_drawn && self.pose.is_some()
    }

    /// Returns the first pixel and the length, along `axis`, of the box in which the sprite can touch another.
    pub fn tested(&self, axis: usize) -> (i32, i32) {
        match self.collides_turned() {
            true => self.drawn(axis),
            false => (self.pixel(axis), self.size(axis)),
        }
    }

    /// Returns the sprite's colour at a point of the world, or `None` if it draws nothing there.
    pub fn color_at(&self, point: [i32; 2]) -> Option<Rgb> {
        let size = self.sprite.drawn_size();
        let pixel =
            [0, 1].map(|axis| (point[axis] - self.drawn(axis).0).rem_euclid(self.wrap_size));
        let source = self.pose.map_or(pixel, |pose| pose.source(pixel, size));
        let within = |axis: usize| {
            let inset = usize::try_from(source[axis]).ok()?;
            let mirrored = size[axis].checked_sub(1 + inset)?;
            Some(if self.flip[axis] { mirrored } else { inset })
        };
        let (column, row) = (within(0)?, within(1)?);
        match &self.sprite.look {
            Look::Fill(color) => Some(*color),
            look @ Look::Image { sheet, .. } => sheet.frames[self.anim.frame(look)].at(column, row),
        }
    }
}
