//! An archetype describes what all the sprites of one group have in common.
//!
//! The engine looks up a sprite's behaviour by its group, and the compiler writes one routine for a
//! whole group. Both take their constants from an [`Archetype`] and never from a sample sprite, so
//! nothing that belongs to a single sprite can be mistaken for the group's.

use super::{Behaviour, Look, Player, Rgb, Scene, Solid, Sprite};

#[derive(Clone, Debug)]
pub struct Archetype {
    pub group: usize,
    pub kind: Option<usize>,
    /// This is the default behaviour if the sprites' own attributes can express theirs, since
    /// the sprites may then differ.
    pub behaviour: Behaviour,
    /// This is the colour of a filled sprite that is drawn larger than its hit box.
    pub fill: Option<Rgb>,
    pub solid: Option<Solid>,
    pub is_pusher: bool,
    /// `player`, `immovable` and each side of `size` are `None` unless all the sprites agree on them.
    pub player: Option<Player>,
    pub immovable: Option<bool>,
    pub size: [Option<usize>; 2],
    /// The longest side that the scene gives any of their hit boxes.
    pub longest_side: usize,
}

impl Archetype {
    pub fn of(sprite: &Sprite) -> Self {
        let behaviour = Some(&sprite.behaviour).filter(|it| !it.is_basic() || sprite.is_pusher);
        Self {
            group: sprite.group,
            kind: sprite.kind,
            behaviour: behaviour.cloned().unwrap_or_default(),
            fill: match sprite.look {
                Look::Fill(color) => sprite.behaviour.outline.map(|_| color),
                Look::Image { .. } => None,
            },
            solid: sprite.solid,
            is_pusher: sprite.is_pusher,
            player: sprite.behaviour.player,
            immovable: Some(sprite.immovable),
            size: sprite.size.map(Some),
            longest_side: sprite.size[0].max(sprite.size[1]),
        }
    }

    /// Drops every property that is not shared by `other`, which is of the same group.
    fn widen(&mut self, other: &Self) {
        fn agree<T: PartialEq>(ours: &mut Option<T>, theirs: Option<T>) {
            ours.take_if(|ours| Some(&*ours) != theirs.as_ref());
        }
        debug_assert!(
            (self.kind, &self.behaviour, self.fill) == (other.kind, &other.behaviour, other.fill)
        );
        agree(&mut self.player, other.player);
        agree(&mut self.immovable, other.immovable);
        (0..2).for_each(|axis| agree(&mut self.size[axis], other.size[axis]));
        self.longest_side = self.longest_side.max(other.longest_side);
    }

    /// Returns the length of the sprites' images along `axis`, if it is the same for all of them.
    pub fn drawn_size(&self, axis: usize) -> Option<usize> {
        let outline = self.behaviour.outline;
        outline
            .map(|outline| outline.size[axis])
            .or(self.size[axis])
    }
}

impl Scene {
    /// Returns each group's archetype. A group that no sprite can ever be
    /// in has none.
    pub fn archetypes(&self) -> Vec<Option<Archetype>> {
        let mut archetypes: Vec<Option<Archetype>> = vec![None; self.responses.len()];
        for own in self.forms().map(Archetype::of) {
            match &mut archetypes[own.group] {
                Some(known) => known.widen(&own),
                unknown => *unknown = Some(own),
            }
        }
        for archetype in archetypes
            .iter_mut()
            .flatten()
            .filter(|_| self.host.is_some())
        {
            // A host can give any sprite any size. The clock budget keeps to the scene's sizes, because
            // no game would fit a frame if each of its sprites might be the largest possible.
            archetype.size = [None; 2];
        }
        archetypes
    }
}
