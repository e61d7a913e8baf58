//! The sprite pool lists the sprites at power-on, and says what can change about them.

use super::behaviour::Behaviour;
use crate::prelude::*;

pub const LARGEST_SIZE: usize = 64;
/// These are the greatest speeds, of an engine for fast sprites and of any other. The second
/// stores only four bits of a velocity's whole part.
pub const TOP_SPEED: usize = 32 * ONE;
pub const TOP_SLOW_SPEED: usize = 127 * ONE / 16;
/// Sprites can have this many different depths.
pub const MOST_DEPTHS: usize = 16;

#[derive(Clone, Default)]
pub struct SpritePool {
    /// There is at least one sprite.
    pub sprites: Vec<SpriteConfig>,
    /// Prefabs have the slots after the sprites, and take no part in a step. The rules copy from them.
    pub prefabs: Vec<SpriteConfig>,
    pub editable: Editable,
    /// Some sprite can be faster than [`TOP_SLOW_SPEED`].
    pub is_fast: bool,
    pub precision: Precision,
    /// Each group has the rank of its depth, with 0 at the front. The list is empty if all have one depth.
    pub depths: Vec<usize>,
    /// The sprites of these groups have positions on the screen, and not in the world.
    pub fixed_groups: GroupSet,
    /// A sprite's group indexes this list. A group beyond its end has no behaviour.
    pub behaviour: Vec<Behaviour>,
    /// Animations are numbered from 1.
    pub animations: Vec<Animation>,
    /// For each group, these are the player attributes that a sprite gets when a host puts it in that
    /// group.
    pub steering: Vec<Attributes>,
    /// If this is `Some`, the positions are in that bank of SPRAM, and are loaded from flash.
    pub position_allocation: Option<BankAllocation>,
}

/// This says what the rules or a host may write. Any other bit that is the same in all sprites is not
/// stored.
#[derive(Clone, Copy, Default)]
pub struct Editable {
    /// Positions and velocities can take any value.
    pub motion: bool,
    /// A host edits sprites, so any sprite can have any size, and can be immovable or not.
    pub by_host: bool,
    pub by_rules: bool,
    /// This mask has a 1 in each bit that can change.
    pub attrs: Attributes,
    pub image: ImageAddress,
    /// This mask has a 1 in each bit of the animation's number that a host can change.
    pub anim_id: AnimId,
    /// These masks have a 1 in each bit that can change.
    pub pose: Pose,
    pub style: Style,
    /// These three say what the rules ask about: how moves were stopped, which sprites were just spawned,
    /// and where moves started.
    pub stops: bool,
    pub spawns: bool,
    pub starts: bool,
    /// The rules mark the sprites that they have made or moved.
    pub placings: bool,
    /// The placer records the walls that it takes sprites out of.
    pub ejections: bool,
}

impl SpritePool {
    pub fn count(&self) -> usize {
        self.sprites.len()
    }

    pub fn attrs(&self) -> impl ExactSizeIterator<Item = Attributes> {
        self.sprites.iter().map(|sprite| sprite.attrs)
    }

    /// Returns every slot of the world: the sprites, and then the prefabs.
    pub fn slots(&self) -> impl Iterator<Item = &SpriteConfig> {
        self.sprites.iter().chain(&self.prefabs)
    }

    /// Returns the position memory's words at power-on: X and Y of each slot. If it `has_starts`, a second
    /// half follows, for the positions from before a step's move.
    pub fn positions(&self, has_starts: bool) -> Vec<Position> {
        let mut words: Vec<_> = self.slots().flat_map(|sprite| sprite.position).collect();
        let half = words.len().next_power_of_two();
        words.resize(half, words[0]);
        words.repeat(1 + usize::from(has_starts))
    }

    /// Returns the forms of every sprite: its initial attributes, and all others that the rules can give
    /// it.
    pub fn forms(&self) -> impl Iterator<Item = Attributes> {
        self.sprites.iter().flat_map(SpriteConfig::forms)
    }

    /// Counts the pairs of sprites for which `are_so` holds in any of their forms.
    pub fn count_pairs(&self, are_so: impl Fn(Attributes, Attributes) -> bool) -> usize {
        // `earlier` groups the sprites seen so far by their forms, as one example and a count for each.
        let (mut earlier, mut pairs) = (Vec::<(&SpriteConfig, usize)>::new(), 0);
        for b in &self.sprites {
            let fits = |a: &SpriteConfig| a.forms().any(|a| b.forms().any(|b| are_so(a, b)));
            pairs += (earlier
                .iter()
                .filter(|(a, _)| fits(a))
                .map(|(_, count)| count))
            .sum::<usize>();
            match earlier.iter_mut().find(|(a, _)| a.forms().eq(b.forms())) {
                Some((_, count)) => *count += 1,
                None => earlier.push((b, 1)),
            }
        }
        pairs
    }

    /// Marks as editable every attribute bit in which a variant differs from its sprite.
    pub fn allow_for_variants(&mut self) {
        let changes = self.sprites.iter().flat_map(|sprite| {
            (sprite.variants.iter()).map(|variant| variant.pack() ^ sprite.attrs.pack())
        });
        let bits = changes.fold(self.editable.attrs.pack(), |bits, change| bits | change);
        self.editable.attrs = Attributes::unpack(bits);
    }

    /// Returns a copy in which each sprite has the size of its image, not of its hit box.
    pub fn as_drawn(&self) -> Self {
        let mut drawn = self.clone();
        for sprite in &mut drawn.sprites {
            for attrs in sprite.variants.iter_mut().chain([&mut sprite.attrs]) {
                let behaviour = self.behaviour.get(attrs.group.index());
                *attrs = behaviour.map_or(*attrs, |behaviour| behaviour.image_bounds.apply(*attrs));
            }
        }
        drawn.allow_for_variants();
        drawn
    }

    /// Returns whether any sprite has an attribute, or could be given it.
    pub fn may_be(&self, has: impl Fn(Attributes) -> bool) -> bool {
        has(self.editable.attrs) || self.attrs().any(has)
    }

    pub fn can_be_resized(&self) -> bool {
        self.editable.by_host
    }

    /// Returns the largest width or height that any sprite can have.
    pub fn largest_side(&self) -> usize {
        if self.can_be_resized() {
            return LARGEST_SIZE;
        }
        let sides = self.forms().map(|attrs| attrs.width.max(attrs.height));
        sides.max().map_or(0, |side| side.index())
    }

    /// Returns whether edits or gravity can give a sprite a speed that no sprite starts with.
    pub fn reaches_any_speed(&self) -> bool {
        self.editable.motion || self.behaviour.iter().any(|of| of.params[1].gravity.any())
    }

    pub fn depth_count(&self) -> usize {
        self.depths.iter().max().map_or(1, |last| last + 1)
    }

    pub fn top_speed(&self) -> usize {
        [TOP_SLOW_SPEED, TOP_SPEED][usize::from(self.is_fast)]
    }

    /// Returns the most pixels that a sprite can move along one axis in a step. Responses only swap and
    /// negate velocities, so they cannot raise it.
    pub fn longest_move(&self) -> usize {
        if self.reaches_any_speed() {
            return self.top_speed().div_ceil(ONE);
        }
        let speeds = self
            .slots()
            .flat_map(|sprite| sprite.velocity)
            .map(|it| it.index().min((1 << VELOCITY_BITS) - it.index()));
        let steered = self.forms().map(|attrs| attrs.speed.index());
        speeds.chain(steered).fold(0, usize::max).div_ceil(ONE)
    }

    /// Returns how many slots there can be from the first immovable sprite to the last, inclusive.
    pub fn immovable_span(&self) -> usize {
        let is_fixed = |index: &usize| {
            self.editable.by_host || self.sprites[*index].forms().any(|form| form.immovable)
        };
        let fixed: Vec<_> = (0..self.count()).filter(is_fixed).collect();
        fixed.last().map_or(0, |last| last + 1 - fixed[0])
    }

    /// Returns the attribute bits that are always set in every sprite. Registers start at 0, so synthesis
    /// sees a registered size as a constant only if these bits are put back in after the register.
    pub fn shared_attrs(&self) -> Attributes {
        let fixed = !self.editable.attrs.pack();
        Attributes::unpack(self.attrs().fold(fixed, |bits, each| bits & each.pack()))
    }

    /// Returns a mask of the bits that can differ between the image addresses that sprites use.
    pub fn image_mask(&self) -> ImageAddress {
        let stills = self.slots().map(|sprite| sprite.image.index());
        let frames = stills.chain(self.animations.iter().flat_map(Animation::frames));
        frames.fold(self.editable.image, |mask, frame| mask | bits_of(frame))
    }

    /// Returns a mask of the bits that can be set in a sprite's pose.
    pub fn pose_mask(&self) -> Pose {
        let poses = self.slots().map(|sprite| sprite.pose.pack());
        Pose::unpack(poses.fold(self.editable.pose.pack(), |mask, pose| mask | pose))
    }

    pub fn style_mask(&self) -> Style {
        let styles = self.slots().map(|sprite| sprite.style.pack());
        Style::unpack(styles.fold(self.editable.style.pack(), |mask, style| mask | style))
    }

    /// Returns whether a sprite can be turned or zoomed.
    pub fn turns(&self) -> bool {
        self.pose_mask().span_x.any()
    }
}

#[derive(Clone, Default)]
pub struct SpriteConfig {
    /// The first element is X, and the second is Y.
    pub position: [Position; 2],
    pub velocity: [Velocity; 2],
    pub attrs: Attributes,
    pub image: ImageAddress,
    pub anim_id: AnimId,
    pub pose: Pose,
    /// This is all zeros unless the rules use it.
    pub style: Style,
    /// These are the other sets of attributes that the rules can give this sprite.
    pub variants: Vec<Attributes>,
}

impl SpriteConfig {
    /// Returns an empty slot for the sprite pool.
    pub fn spare() -> Self {
        let mut spare = Self::default();
        spare.attrs.absent = true;
        spare
    }

    pub fn widest(&self) -> usize {
        self.forms()
            .map(|form| form.width.index())
            .fold(0, usize::max)
    }

    pub fn forms(&self) -> impl Iterator<Item = Attributes> {
        [self.attrs]
            .into_iter()
            .chain(self.variants.iter().copied())
    }
}

/// An animation is a loop of frames that lie one after another in image memory.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Animation {
    pub plays: Bit,
    pub first: ImageAddress,
    pub last: ImageAddress,
    pub stride: ImageAddress,
    /// This is the number of steps for which each frame is shown, less one.
    pub last_tick: Bits<8>,
    /// The animation waits at its first frame while the sprite stands still.
    pub idles: Bit,
}

impl Animation {
    pub fn frames(&self) -> impl Iterator<Item = usize> + use<> {
        (self.first.index()..=self.last.index()).step_by(self.stride.index())
    }
}
