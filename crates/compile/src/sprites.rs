//! Compiles the scene's sprites into the sprite pool.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, ensure};

use super::art::Art;
use super::poses;
use cartridge::{
    ANIM_ID_BITS, Animation, Attributes, Behaviour, FRACTION_BITS, INDEX_BITS, ImageBounds,
    MOST_DEPTHS, MotionParams, Position, SpriteConfig, SpritePool, Velocity, bits_of,
    words_per_frame,
};
use scene::{
    Action, Archetype, AtEdge, Look, MAX_ARCHETYPES, OnWall, Player, Property, Scene, Sprite,
};

/// This tells the rule compiler where the prefabs and animations are.
#[derive(Clone, Default)]
pub struct Prefabs {
    pub slots: usize,
    placed: usize,
    /// Each entry gives the first of a run of slots for spawning, and the one prefab that resets them all.
    pub spares: Vec<(usize, usize)>,
    /// If there is a host, this holds a new sprite of each kind, as the host can write it.
    pub kinds: Vec<SpriteConfig>,
    blueprints: HashMap<usize, usize>,
    /// This maps a group and an animation's name to the animation's number and first image.
    animations: HashMap<(usize, String), (usize, usize)>,
    /// Each group whose frames rules use has its sheet here.
    sheets: HashMap<usize, StoredSheet>,
}

/// This says where all the frames of a sheet are in the image memory.
#[derive(Clone, Copy, PartialEq)]
pub struct StoredSheet {
    pub first: usize,
    pub stride: usize,
    pub frames: usize,
}

impl Prefabs {
    /// Returns the offset from a slot to the prefab that holds its sprite as `level` placed it.
    pub fn originals(&self, level: usize) -> usize {
        self.slots + level * self.placed
    }

    /// Returns the prefab that holds a new sprite of `kind`.
    pub fn blueprint(&self, kind: usize) -> usize {
        self.blueprints[&kind]
    }

    pub fn sheet(&self, group: usize) -> Option<StoredSheet> {
        self.sheets.get(&group).copied()
    }

    pub fn animation(&self, group: usize, name: &str) -> Option<(usize, usize)> {
        self.animations.get(&(group, name.to_owned())).copied()
    }
}

struct PoolBuilder<'a> {
    scene: &'a Scene,
    art: &'a mut Art,
    pool: SpritePool,
    prefabs: Prefabs,
    uses_flips: bool,
}

/// Builds a sprite pool of `slots` slots that holds the scene's sprites.
pub fn pool(scene: &Scene, slots: usize, art: &mut Art) -> Result<(SpritePool, Prefabs)> {
    let mut builder = PoolBuilder {
        scene,
        art,
        pool: SpritePool::default(),
        prefabs: Prefabs::default(),
        uses_flips: scene
            .script
            .properties()
            .any(|it| matches!(it.1, Property::Flip { .. })),
    };
    for sprite in &scene.sprites {
        let config = builder.sprite(sprite)?;
        builder.pool.sprites.push(config);
    }
    builder.pool.sprites.resize(slots, SpriteConfig::spare());
    builder.pool.is_fast = scene.is_fast();
    builder.pool.precision = super::precision(scene);
    builder.pool.depths = depths(scene, slots)?;
    let fixed = scene
        .archetypes()
        .into_iter()
        .flatten()
        .filter(|it| it.behaviour.is_fixed);
    builder.pool.fixed_groups = fixed.map(|it| 1 << it.group).sum::<u64>().into();
    let groups = scene.archetypes().into_iter();
    let behaviour = groups.map(|group| group.map(|group| builder.behaviour(&group)));
    builder.pool.behaviour = behaviour.map(Option::unwrap_or_default).collect();
    poses::admit(scene, &mut builder.pool);
    builder.add_prefabs()?;
    if scene.host.is_some() {
        builder.add_kinds()?;
    }
    Ok((builder.pool, builder.prefabs))
}

/// Returns the rank of each group's depth, or nothing if all have the same.
fn depths(scene: &Scene, slots: usize) -> Result<Vec<usize>> {
    let archetypes = scene.archetypes();
    let all: BTreeSet<_> = archetypes
        .iter()
        .flatten()
        .map(|it| it.behaviour.depth)
        .collect();
    ensure!(
        all.len() <= MOST_DEPTHS && all.len() * slots <= 1 << INDEX_BITS,
        "the sprites have {} different depths, and {slots} sprites can have {}; let more of them share one",
        all.len(),
        MOST_DEPTHS.min((1 << INDEX_BITS) / slots)
    );
    let depth = |group: usize| {
        archetypes
            .get(group)
            .and_then(Option::as_ref)
            .map_or(0, |it| it.behaviour.depth)
    };
    let rank = |group| all.range(depth(group) + 1..).count().min(all.len() - 1);
    let groups = if scene.host.is_some() {
        MAX_ARCHETYPES
    } else {
        archetypes.len()
    };
    Ok((0..groups).filter(|_| all.len() > 1).map(rank).collect())
}

fn velocity(speed: i16) -> Velocity {
    bits_of(speed.cast_unsigned().into())
}

fn steering(player: Option<Player>) -> Attributes {
    Attributes {
        steered: player.is_some(),
        speed: bits_of(player.map_or(0, |player| player.speed.into())),
        ..Attributes::default()
    }
}

impl PoolBuilder<'_> {
    fn add_prefabs(&mut self) -> Result<()> {
        let scene = self.scene;
        (self.prefabs.slots, self.prefabs.placed) = (self.pool.count(), scene.placed);
        let puts_back = |action: &Action| {
            matches!(
                action,
                Action::Respawn(_) | Action::Restart | Action::Goto(_)
            )
        };
        if scene.script.actions().any(puts_back) {
            self.add_originals()?;
        }
        for kind in (0..scene.kinds.len()).filter(|&kind| scene.is_made(kind)) {
            let blueprint = self.sprite(&scene.kinds[kind].pattern)?;
            for (sprite, slot) in scene.sprites.iter().zip(&mut self.pool.sprites) {
                let becomes = |own: usize| scene.kinds[own].may_become.contains(&kind);
                if sprite.kind.is_some_and(becomes) {
                    slot.variants.push(blueprint.attrs);
                }
            }
            let slot = self.pool.slots().count();
            self.prefabs.blueprints.insert(kind, slot);
            self.pool.prefabs.push(blueprint);
        }
        ensure!(
            self.pool.slots().count() <= 1 << INDEX_BITS,
            "the engine holds {} sprites, with a copy of each that `respawn`, `restart` or `goto` puts \
             back in each level, and this scene needs {}; place fewer, or let rules spawn them",
            1 << INDEX_BITS,
            self.pool.slots().count()
        );
        Ok(())
    }

    fn add_kinds(&mut self) -> Result<()> {
        for kind in &self.scene.kinds {
            let pattern = self.sprite(&kind.pattern)?;
            self.prefabs.kinds.push(pattern);
        }
        let steering = |group: Option<Archetype>| steering(group.and_then(|group| group.player));
        self.pool.steering = self.scene.archetypes().into_iter().map(steering).collect();
        Ok(())
    }

    fn add_originals(&mut self) -> Result<()> {
        let scene = self.scene;
        for level in 0..scene.levels.len() {
            for (slot, sprite) in scene.sprites_of(level)[..scene.placed].iter().enumerate() {
                let original = self.sprite(sprite)?;
                if sprite.shares_slot {
                    let variants = &mut self.pool.sprites[slot].variants;
                    variants.extend(Some(original.attrs).filter(|it| !variants.contains(it)));
                }
                self.pool.prefabs.push(original);
            }
        }
        let mut first = scene.placed;
        let runs = scene.sprites[first..].chunk_by(|a, b| a.kind == b.kind);
        let of_host = scene.host.map(|host| host.sprites - scene.sprites.len());
        for length in runs.map(<[_]>::len).chain(of_host.filter(|&it| it > 0)) {
            self.prefabs.spares.push((first, self.pool.slots().count()));
            self.pool.prefabs.push(self.pool.sprites[first].clone());
            first += length;
        }
        Ok(())
    }

    fn sprite(&mut self, sprite: &Sprite) -> Result<SpriteConfig> {
        let ([width, height], behaviour) = (sprite.size, &sprite.behaviour);
        let mut config = SpriteConfig {
            position: sprite.position.map(|at| at as usize).map(|at| Position {
                pixel: bits_of(at >> FRACTION_BITS),
                fraction: bits_of(at),
            }),
            velocity: sprite.velocity.map(velocity),
            attrs: Attributes {
                absent: sprite.absent,
                width: bits_of(width),
                height: bits_of(height),
                slides: behaviour.is_basic() && behaviour.on_wall[0] == OnWall::Slide,
                immovable: sprite.immovable,
                group: bits_of(sprite.group),
                pickup: self.scene.is_collectable(sprite),
                ..steering(behaviour.player)
            },
            pose: poses::pose(sprite),
            style: poses::style(self.scene, sprite),
            ..SpriteConfig::default()
        };
        match &sprite.look {
            Look::Fill(color) => {
                config.attrs.fill = bits_of(self.art.sprite_entry(*color).into());
                // A filled box looks the same either way round, so only its hit box and the rules can tell.
                [config.attrs.flip_x, config.attrs.flip_y] = [0, 1].map(|axis| {
                    sprite.flip[axis] && (self.uses_flips || behaviour.turns_its_box(axis))
                });
            }
            Look::Image { sheet, .. } => {
                [config.attrs.flip_x, config.attrs.flip_y] = sprite.flip;
                // A sprite with a `hitbox` collides over the whole box, as a filled sprite does.
                config.attrs.fill =
                    bits_of((behaviour.outline.is_some() && self.scene.pixel_exact).into());
                if behaviour.has_frames {
                    let [width, height] = sprite.drawn_size();
                    let (first, stride) = (
                        self.art.add_frame(sheet, 0)?,
                        words_per_frame(width, height),
                    );
                    let frames = sheet.frames.len();
                    self.prefabs.sheets.insert(
                        sprite.group,
                        StoredSheet {
                            first,
                            stride,
                            frames,
                        },
                    );
                    let mask = (0..frames).fold(0, |mask, frame| mask | (first + frame * stride));
                    self.pool.editable.image = self.pool.editable.image | bits_of(mask);
                }
                for animation in self.scene.playable(sprite).rev() {
                    let first = self.art.add_frame(sheet, animation.first)?;
                    let (anim_id, image) = self.add_animation(sprite, animation, first)?;
                    (config.anim_id, config.image) = (bits_of(anim_id), bits_of(image));
                }
            }
        }
        Ok(config)
    }

    /// Returns the number and the first image of an animation that starts at address `first`.
    fn add_animation(
        &mut self,
        sprite: &Sprite,
        animation: &scene::Animation,
        first: usize,
    ) -> Result<(usize, usize)> {
        let [width, height] = sprite.drawn_size();
        let stride = words_per_frame(width, height);
        if animation.frames == 1 && animation.name.is_empty() {
            return Ok((0, first));
        }
        let entry = Animation {
            plays: animation.frames > 1,
            first: bits_of(first),
            last: bits_of(first + stride * (animation.frames - 1)),
            stride: bits_of(stride),
            last_tick: bits_of(animation.period - 1),
            idles: animation.while_moving,
        };
        let animations = &mut self.pool.animations;
        let number = 1 + animations
            .iter()
            .take_while(|known| **known != entry)
            .count();
        if number > animations.len() {
            animations.push(entry);
        }
        ensure!(
            number < 1 << ANIM_ID_BITS,
            "the sprites have over {} different animations; let more of them share one",
            (1 << ANIM_ID_BITS) - 1
        );
        let key = (sprite.group, animation.name.clone());
        self.prefabs.animations.insert(key, (number, first));
        Ok((number, first))
    }

    fn behaviour(&mut self, group: &Archetype) -> Behaviour {
        let behaviour = &group.behaviour;
        if behaviour.is_basic() {
            return Behaviour::default();
        }
        let along = |axis: usize| MotionParams {
            gravity: velocity([0, behaviour.gravity][axis]),
            falls: axis == 1 && behaviour.falls(),
            unsteered: behaviour
                .player
                .is_some_and(|it| !it.is_steered_at_once(axis)),
            second_pad: behaviour.player.is_some_and(|player| player.pad == 1),
            probes_ahead: behaviour.probes_ahead[axis],
            slides_at_wall: behaviour.on_wall[axis] == OnWall::Slide,
            stops_at_wall: behaviour.on_wall[axis] == OnWall::Stop,
            slides_at_edge: behaviour.on_edge[axis] == AtEdge::Blocked(OnWall::Slide),
            stops_at_edge: behaviour.on_edge[axis] == AtEdge::Blocked(OnWall::Stop),
            passes_edge: behaviour.passes_edge(axis),
            passes_walls: behaviour.passes_walls,
        };
        let fill = group.fill.map_or(0, |color| self.art.sprite_entry(color));
        let image_bounds = behaviour.outline.map(|outline| ImageBounds {
            enabled: true,
            inset_x: bits_of(outline.inset[0]),
            flipped_inset_x: bits_of(outline.flipped_inset[0]),
            flipped_inset_y: bits_of(outline.flipped_inset[1]),
            inset_y: bits_of(outline.inset[1]),
            width: bits_of(outline.size[0]),
            height: bits_of(outline.size[1]),
            fill: bits_of(fill.into()),
        });
        Behaviour {
            params: [0, 1].map(along),
            image_bounds: image_bounds.unwrap_or_default(),
        }
    }
}
