//! What an engine is built from: a scene, already laid out in memory words.
//!
//! Only the blocks that put others together see the whole [`EngineConfig`]. The rest are given the
//! parts that they need, each of which says for itself what can change while the engine runs.

mod assets;
mod cargo;
mod cast;
mod contacts;
mod ground;
mod habits;
mod instruction;
mod lettering;
mod music;
mod program;
mod scenery;
mod view;

pub use assets::{Assets, Contents, LabelConfig, LabelText, MapConfig, Walls};
pub use cargo::{Cargo, Parcel, Tenancy};
pub use cast::{Animation, Cast, Editable, LARGEST_SIZE, LONGEST_MOVE, SpriteConfig};
pub use contacts::{Contacts, GridConfig, Reactions, WorkLimit};
pub use ground::{Edits, GroundConfig};
pub use habits::{Costume, Habits, Manner};
pub use instruction::{Instruction, Op, Ops, PORT_SHIFT, Port, Ports, Source, Sources};
pub use lettering::{Lettering, TextConfig};
pub use music::{Music, Note, Tune};
pub use program::{Program, SpriteSet, SurveyConfig};
pub use scenery::{Plane, Rhythm, SceneryConfig, Vista};
pub use view::View;

use super::parts::*;
use super::video::VideoMode;

#[derive(Clone)]
pub struct EngineConfig {
    pub mode: VideoMode,
    pub arena: Arena,
    pub cast: Cast,
    pub assets: Assets,
    pub contacts: Contacts,
    /// Never both.
    pub game: Option<GameConfig>,
    pub program: Option<Program>,
    pub music: Option<Music>,
    /// With this, the engine has the ports of format 2.
    pub stand_ins: Option<Vec<StandIn>>,
    /// A host takes a turn between steps, and hears of the tiles that stop sprites.
    pub has_host: bool,
    /// Its bus does without what needs a block RAM of its own.
    pub is_frugal: bool,
    /// What must be fetched from flash, if anything is in SPRAM.
    pub cargo: Option<Cargo>,
}

impl EngineConfig {
    /// Gives a host its turn, and lets it edit all that the register map shows of a sprite.
    pub fn admit_host(&mut self) {
        (self.has_host, self.assets.hurries) = (true, true);
        let shown = Traits {
            absent: true,
            width: Bits::mask(),
            height: Bits::mask(),
            fill: index_mask(1 << self.assets.ink_bits).val(),
            flip_x: true,
            flip_y: true,
            slides: true,
            immovable: true,
            group: index_mask(self.contacts.reactions.groups()).val(),
            ..Traits::default()
        };
        let steering = self.cast.steering.iter().map(|traits| traits.pack());
        let scripts = self.cast.scripts.len() * usize::from(self.stand_ins.is_some());
        self.cast.editable = Editable {
            motion: true,
            by_host: true,
            traits: Traits::unpack(steering.fold(shown.pack(), |bits, each| bits | each)),
            image: index_mask(self.assets.images.words.len()).val(),
            script: index_mask(scripts + 1).val(),
            ..self.cast.editable
        };
    }
}

/// While all the buttons of `chord` are down, those of `meaning` count as down too.
#[derive(Clone, Copy)]
pub struct StandIn {
    pub chord: Keys,
    pub meaning: Keys,
}

/// The space that sprites move in.
#[derive(Clone, Copy)]
pub struct Arena {
    /// Coordinates wrap here: a power of two, from 1,024 to 32,768.
    pub size: usize,
    /// The width and height that sprites are kept within, if its edges are solid.
    pub edges: Option<[usize; 2]>,
}

impl Arena {
    /// The bits that a coordinate can have.
    pub fn mask(self) -> Param<Coordinate> {
        index_mask(self.size)
    }
}

#[derive(Clone)]
pub struct GameConfig {
    pub player: usize,
    /// Left, top, width and height.
    pub goal: Option<[usize; 4]>,
}
