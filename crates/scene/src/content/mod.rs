//! These types hold a validated scene. The layout and the reference model both start from them.

mod action;
mod archetype;
mod behaviour;
mod bounds;
mod carriers;
mod effects;
mod expression;
mod ground;
mod host;
mod legend;
mod level;
mod map;
mod picture;
mod placing;
mod promise;
mod script;
mod sides;
mod sound;
mod speeds;
mod style;
mod text;
mod world;

use std::path::PathBuf;
use std::sync::Arc;

use crate::{Button, Pads};
pub use action::*;
pub use archetype::*;
pub use behaviour::*;
pub use bounds::*;
pub use carriers::*;
pub use effects::*;
pub use expression::*;
pub use host::*;
pub use legend::{Legend, Symbol};
pub use level::*;
pub use map::*;
pub use picture::*;
pub use placing::*;
pub use promise::*;
pub use script::*;
pub use sides::*;
pub use sound::*;
pub use style::*;
pub use text::*;
pub use world::*;

pub const SCREEN_WIDTH: usize = 640;
pub const SCREEN_HEIGHT: usize = 480;

pub const MAX_SPRITES: usize = 8192;
/// This is the limit on sprites on a bus, where a sprite's index has ten bits.
pub const FEW_SPRITES: usize = 1024;
pub const MAX_SPRITE_SIZE: usize = 64;
pub const MAX_KINDS: usize = 32;
/// This is the limit on groups. Sprites that behave differently each need their own.
pub const MAX_ARCHETYPES: usize = 64;
/// This is the limit on colours for sprites, tiles and layers together.
pub const MAX_COLORS: usize = 255;
/// This many colours fit in four bits a pixel, which keep one value for transparency.
pub const FEW_COLORS: usize = 15;
/// This is the limit on kinds of tile.
pub const MAX_TILES: usize = 255;
/// This is the limit on a map's cells, after each side is rounded up to a power of two.
pub const MAX_CELLS: usize = 1 << 20;
/// A three-digit counter can show no more pick-ups than this.
pub const MAX_PICKUPS: usize = 999;

/// A colour has four bits per channel, as `0xRGB`. A pixel of a layer may have a [`transparency`] above those.
pub type Rgb = u16;

/// This holds every group's response to every other, and then the pairs of a rider's group and its carrier's.
pub type Relations = (Vec<Vec<Option<Response>>>, Vec<[usize; 2]>);

/// This is a scene that has passed every check, with its images and maps read in.
#[derive(Clone, Debug)]
pub struct Scene {
    /// An extended scene's engine has the `pads` port, and its trace has kinds, variables, the camera, the level
    /// and signed positions. Only a migrated scene can lack these.
    pub is_extended: bool,
    /// One pixel of the scene is this many screen pixels square: 1, 2 or 4.
    pub scale: usize,
    /// The extent covers all levels together, unless the scene came from [`Self::at_level`].
    pub extent: Extent,
    /// There is at least one level. If any level has a map, all do, and their tiles have one size.
    pub levels: Vec<Level>,
    /// This is the index of the level that `sprites` are placed for.
    pub current: usize,
    /// The game starts this many levels in. `levels` is rotated so that that level is its first.
    pub skipped_levels: usize,
    /// This is the smallest number above 0: [`SIXTEENTH`], or 1.
    pub resolution: i32,
    pub solid_edges: bool,
    pub pixel_exact: bool,
    /// The slots that some level places a sprite in come first. Empty slots for spawned sprites follow.
    pub sprites: Vec<Sprite>,
    pub placed: usize,
    pub kinds: Vec<Kind>,
    /// This symmetric matrix is indexed by group. An entry is `None` where two groups ignore each other.
    pub responses: Vec<Vec<Option<Response>>>,
    /// Each pair holds the group of a rider and the group that carries it.
    pub rides: Vec<[usize; 2]>,
    /// These pairs of named groups have a `between` rule, with the lower number first.
    pub ruled_pairs: Vec<[usize; 2]>,
    /// This keeps `responses` and `rides` for the groups that the file names, before they are split into
    /// archetypes. The list gives the named group of each sprite, and then of each kind.
    pub as_named: (Relations, Vec<usize>),
    /// This is set if a host drives the scene. Any kind can then appear, whether or not it is
    /// placed or spawned.
    pub host: Option<Host>,
    /// The clips hold everything that maps and layers show, with any flips applied. None is
    /// wholly transparent.
    pub clips: Vec<Clip>,
    pub tile_kinds: Vec<TileKind>,
    pub script: Script,
    pub promises: Vec<Promise>,
    /// This is set if the scene has rules, texts, or behaviour beyond moving and bouncing.
    pub is_scripted: bool,
    /// The engine has the rule unit. A scripted scene needs it, and so does one whose sprites stack or crush.
    pub has_program: bool,
    /// Sprites can pass through each other, or out of each other, within a step, so their paths are tested.
    pub has_crossings: bool,
    pub carrying: Carrying,
    pub sounds: Vec<Sound>,
    pub key_aliases: Vec<KeyAlias>,
    /// A scene with a goal, a hazard or a pick-up has exactly one player.
    pub goal: Option<Area>,
    /// This is `None` unless the scene chooses a broad phase itself.
    pub broad_phase: Option<BroadPhase>,
    /// The scene was read from these files.
    pub sources: Vec<PathBuf>,
    /// There is a legend for each map or layer that is written as text.
    pub legends: Arc<[Legend]>,
    /// The warnings describe anything that could not be loaded exactly as it was written.
    pub warnings: Vec<String>,
}

impl Scene {
    /// Returns whether the scene has a goal, a hazard or a pick-up.
    pub fn is_game(&self) -> bool {
        let patterns = self.kinds.iter().map(|kind| &kind.pattern);
        self.goal.is_some()
            || (self.sprites.iter().chain(patterns)).any(|sprite| sprite.role.is_some())
    }

    /// Returns whether the trace calls `sprite` collected once it is absent. Such a sprite moves on, unseen.
    pub fn is_collectable(&self, sprite: &Sprite) -> bool {
        self.script.is_only_roles && sprite.role == Some(Role::Pickup)
    }

    pub fn has_player(&self) -> bool {
        self.sprites.iter().any(|it| it.behaviour.player.is_some())
    }

    pub fn is_spawned(&self, kind: usize) -> bool {
        (self.script.actions())
            .any(|action| matches!(action, Action::Spawn { who, .. } if who.kind == kind))
    }

    /// Returns whether a rule makes sprites from this kind's pattern, by `spawn` or `becomes`.
    pub fn is_made(&self, kind: usize) -> bool {
        let becomes =
            |action: &Action| matches!(action, Action::Becomes(.., made) if *made == kind);
        self.is_spawned(kind) || self.script.actions().any(becomes)
    }

    /// Returns whether the slot that starts as `sprite` can ever hold a sprite of `kind`.
    pub fn may_be(&self, sprite: &Sprite, kind: usize) -> bool {
        (sprite.kind).is_some_and(|own| self.kinds[own].may_be(own, kind))
    }

    /// Returns every form that the slot which starts as `sprite` can hold.
    pub fn forms_of<'a>(&'a self, sprite: &'a Sprite) -> impl Iterator<Item = &'a Sprite> + Clone {
        let later = sprite
            .kind
            .iter()
            .flat_map(|&kind| &self.kinds[kind].may_become);
        [sprite]
            .into_iter()
            .chain(later.map(|&kind| &self.kinds[kind].pattern))
    }

    /// Returns every form that any slot can hold. With a host, this includes the pattern of every kind.
    pub fn forms(&self) -> impl Iterator<Item = &Sprite> + Clone {
        let of_host = self.kinds.iter().filter(|_| self.host.is_some());
        (self.sprites.iter().flat_map(|sprite| self.forms_of(sprite)))
            .chain(of_host.map(|kind| &kind.pattern))
    }

    /// Returns the animations that a sprite can play: its first, and those that a rule shows or a host may.
    pub fn playable<'a>(
        &'a self,
        sprite: &'a Sprite,
    ) -> impl DoubleEndedIterator<Item = &'a Animation> {
        let animations = sprite.look.animations();
        animations.iter().filter(move |it| {
            let shows = |action: &Action| matches!(action, Action::Shows(_, kind, name) if Some(*kind) == sprite.kind && *name == it.name);
            it.name == animations[0].name || self.host.is_some() || self.script.actions().any(shows)
        })
    }

    pub fn has_walls(&self) -> bool {
        self.possible_cells().any(|cell| cell.solid)
    }

    pub fn has_ledges(&self) -> bool {
        self.possible_cells().any(|cell| cell.ledge)
    }

    /// Returns whether a rule or a carrier may take a sprite of this archetype past an edge, along `axis`.
    pub fn may_be_carried_out(&self, archetype: &Archetype, axis: usize) -> bool {
        let behaviour = &archetype.behaviour;
        let is_placed = |kind| self.script.placed.contains(&(kind, axis));
        let rides = self
            .rides
            .iter()
            .any(|&[rider, _]| rider == archetype.group);
        behaviour.passes_edge(axis)
            && (rides || behaviour.stops() || archetype.kind.is_some_and(is_placed))
    }

    /// Returns whether the edges at the two ends of `axis` stop a sprite with this behaviour.
    pub fn confines(&self, behaviour: &Behaviour, axis: usize) -> bool {
        self.solid_edges && !behaviour.passes_edge(axis)
    }

    /// Returns whether a sprite with this behaviour chases along the map's grid, and not in a straight line.
    pub fn runs_mazes(&self, behaviour: &Behaviour) -> bool {
        behaviour.chase.is_some() && !behaviour.falls() && self.has_walls()
    }

    /// Returns whether the engine itself reads a variable of this name.
    pub fn gives_meaning_to(&self, variable: &str) -> bool {
        variable == PAUSED || (self.is_game() && TALLIES.contains(&variable))
    }

    /// Returns a set of buttons for each input that the players and rules use. Any button of a
    /// set gives its input.
    pub fn controls(&self) -> Vec<Pads> {
        let of_player = |player: Player| {
            let [across, down] = player.steers;
            let jumps = player.jump.is_some();
            let all = [
                (down, 1),
                (
                    down || (jumps
                        && (self.has_ledges()
                            || self.forms().any(|it| it.solid == Some(Solid::OnTop)))),
                    2,
                ),
                (jumps && self.has_ladders(), 1),
                (across, 4),
                (across, 8),
                (jumps, 0b1_0001),
            ];
            let used = all.into_iter().filter(|(is_used, _)| *is_used);
            used.map(move |(_, buttons)| Pads(buttons << (8 * player.pad)))
        };
        let of_rule = |rule: &Rule| match rule.trigger {
            Trigger::Button(_, buttons) => Some(buttons),
            _ => None,
        };
        let players = self.forms().filter_map(|sprite| sprite.behaviour.player);
        let of_rules = self.script.rules.iter().filter_map(of_rule);
        let held = self.script.terms().filter_map(|term| match term {
            Expr::Held(buttons) => Some(*buttons),
            _ => None,
        });
        let turns_pages = self.script.speeches.first().map(|_| Button::A.on(0));
        players
            .flat_map(of_player)
            .chain(of_rules)
            .chain(held)
            .chain(turns_pages)
            .collect()
    }

    /// Returns every button that a player or a rule uses.
    pub fn used_buttons(&self) -> Pads {
        (self.controls().into_iter()).fold(Pads::default(), |all, any| all | any)
    }

    /// Returns the buttons of the inputs that cannot be given, even by an alias, if only
    /// `present` can be pressed.
    pub fn missing_buttons(&self, present: Pads) -> Pads {
        let key_aliases = self
            .key_aliases
            .iter()
            .filter(|it| it.chord | present == present);
        let possible = key_aliases.fold(present, |all, it| all | it.meaning);
        let missing = self
            .controls()
            .into_iter()
            .filter(|any| any.0 & possible.0 == 0);
        missing.fold(Pads::default(), |all, any| all | any)
    }
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub name: String,
    /// The trace shows this name. It differs from `name` only for a kind that was generated from roles.
    pub label: Option<String>,
    /// A spawned sprite starts as a copy of this one, whose image is at the origin.
    pub pattern: Sprite,
    pub variables: Vec<Variable>,
    /// At most this many sprites of the kind are alive at once.
    pub limit: usize,
    /// The scene gives the limit, so it is part of the game. Otherwise it is only the room that there is.
    pub states_limit: bool,
    /// Rules can turn a sprite of this kind into these kinds, directly or by way of others.
    pub may_become: Vec<usize>,
}

impl Kind {
    pub fn new(name: &str, pattern: Sprite, variables: Vec<Variable>) -> Self {
        Self {
            name: name.to_owned(),
            label: Some(name.to_owned()),
            pattern,
            variables,
            limit: 0,
            states_limit: false,
            may_become: Vec::new(),
        }
    }

    /// Returns whether a sprite of this kind, whose number is `own`, can ever be of `kind`.
    pub fn may_be(&self, own: usize, kind: usize) -> bool {
        own == kind || self.may_become.contains(&kind)
    }
}

/// While every button of `chord` is down, `meaning` counts as down too.
#[derive(Clone, Copy, Debug)]
pub struct KeyAlias {
    pub chord: Pads,
    pub meaning: Pads,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// `position` and `size` describe the hit box. The position is in 256ths of a pixel,
    /// modulo the wrap size.
    pub position: [u32; 2],
    /// The velocity is in 256ths of a pixel per frame, up to [`TOP_SPEED`] either way.
    pub velocity: [i16; 2],
    pub size: [usize; 2],
    pub look: Look,
    pub flip: [bool; 2],
    pub style: Style,
    pub restyling: Restyling,
    pub behaviour: Behaviour,
    pub immovable: bool,
    /// A solid sprite is immovable, and is a wall for other sprites whatever the scene's `response`.
    pub solid: Option<Solid>,
    /// A pusher is an immovable sprite that a velocity, its behaviour or a rule can move.
    pub is_pusher: bool,
    pub group: usize,
    pub kind: Option<usize>,
    pub variables: OwnValues,
    pub role: Option<Role>,
    /// An absent sprite is an empty slot.
    pub absent: bool,
    /// This is set if the sprite's slot starts differently from one level to another.
    pub shares_slot: bool,
    /// A label for people. Those of the sprites that a level places are moved to [`Level::names`].
    pub name: Option<Arc<str>>,
}

impl Sprite {
    pub fn pixel(&self, axis: usize) -> usize {
        self.position[axis] as usize / ONE as usize
    }

    /// Returns the distance from the corner of the sprite's image to that of its hit box.
    pub fn inset(&self, axis: usize) -> usize {
        self.behaviour.inset(axis, self.flip[axis])
    }

    /// Mirrors the sprite, if it `faces` the way that it moves. Its hit box stays where it is.
    pub fn face(&mut self) {
        if let (Some(faces_left), true) = (self.behaviour.faces_left, self.velocity[0] != 0) {
            self.flip[0] = faces_left != (self.velocity[0] < 0);
        }
    }

    /// Returns whether this is a paddle, which is an immovable sprite that moves.
    pub fn is_paddle(&self) -> bool {
        self.immovable && (self.velocity != [0, 0] || self.behaviour.player.is_some())
    }

    pub fn drawn_size(&self) -> [usize; 2] {
        self.behaviour
            .outline
            .map_or(self.size, |outline| outline.size)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solid {
    AllRound,
    /// The sprite stops only what falls on to it.
    OnTop,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Look {
    Fill(Rgb),
    /// The sprite starts with the first animation. A still image has one animation, of one frame.
    Image {
        sheet: Arc<Sheet>,
        animations: Vec<Animation>,
    },
}

impl Look {
    /// Returns the names of the animations that a rule can choose.
    pub fn animation_names(&self) -> Vec<&str> {
        let names = self.animations().iter().map(|it| it.name.as_str());
        names.filter(|name| !name.is_empty()).collect()
    }

    pub fn animations(&self) -> &[Animation] {
        match self {
            Self::Image { animations, .. } => animations,
            Self::Fill(_) => &[],
        }
    }
}

/// An animation loops through consecutive frames of a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Animation {
    /// The name is empty for a sprite's single, unnamed animation.
    pub name: String,
    pub first: usize,
    pub frames: usize,
    /// Each frame lasts this many steps, from 1 to 256.
    pub period: usize,
    pub while_moving: bool,
}

impl Animation {
    pub fn of_all(frames: usize, period: usize) -> Self {
        Self {
            name: String::new(),
            first: 0,
            frames,
            period,
            while_moving: false,
        }
    }
}

/// A sheet holds the frames of one image. There is at least one, and each has the size of the drawn sprite.
#[derive(Debug, PartialEq, Eq)]
pub struct Sheet {
    /// This is the image's name as the scene gives it.
    pub name: String,
    pub frames: Vec<Picture>,
    /// Along each axis, this is the shortest span in any frame from its first opaque pixel to its last.
    pub least_extent: Option<[usize; 2]>,
}

impl Sheet {
    pub fn new(name: &str, frames: Vec<Picture>) -> Self {
        let extents = frames.iter().filter_map(Picture::opaque_extent);
        Self {
            name: name.to_owned(),
            least_extent: extents.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]),
            frames,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    None,
    Reverse,
    Elastic,
    PushOut,
    Rollback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Hazard,
    Pickup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BroadPhase {
    AllPairs,
    Grid,
}

/// An area is a rectangle in whole pixels, of at least 1×1.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub position: [usize; 2],
    pub size: [usize; 2],
}
