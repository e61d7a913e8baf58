//! Declares the keys at the top of a scene, and those of its levels, camera, texts and counters.

use super::Shape::*;
use super::{Key, Shape, map, script, sound, sprite, words};
use crate::LARGEST_WORLD;
use crate::game::TALLY_WORDS;
use crate::groups::RESPONSES;
use crate::loader::{BROAD_PHASES, COLLISIONS, EDGES};

pub const SCENE: &[&[Key]] = &[SETTINGS, PARTS, OTHERS];

pub(super) const PIXEL: Shape = Pair(&Whole(0, LARGEST_WORLD));
pub(super) const RECTANGLE: Shape = Table("area", &[AREA]);
const TEXT_SCALE: Shape = OneOf(&[1, 2, 4, 8]);
const CAMERA_TABLE: Shape = Table("camera", &[CAMERA]);

keys! {
    /// No table has these keys, so one that is written below a table has been misplaced.
    SETTINGS {
        /// The version of this file's format. Write 2.
        format: OneOf(&[1, 2]),
        /// Count in 256ths, even if sixteenths would do.
        precision: OneOf(&[256]),
        /// The colour behind the tiles. The default is black.
        background: Color,
        /// Fades the picture: from -1 (black), through 0, to 1 (white).
        brightness: Number,
        /// Whether the world has solid edges, which is the default, or wraps round.
        edges: Word(&words(EDGES)),
        /// What two sprites do when they meet. The default is "elastic".
        response: Word(&words(RESPONSES)),
        /// Whether sprites collide by their boxes, which is the default, or by their opaque pixels.
        collision: Word(&words(COLLISIONS)),
        /// How pairs are found. Each way finds the same pairs.
        broad_phase: Word(&words(BROAD_PHASES)),
    }

    PARTS {
        /// One sprite, at its place in the world.
        sprite: List(&sprite::ONE),
        /// Many like sprites, at scattered positions.
        swarm: List(&sprite::MANY),
        /// What happens at an event, or how two groups respond to each other.
        rule: List(&Table("rule", &[script::RULE, script::BETWEEN])),
        /// Something that is to hold after every step. It makes no hardware.
        promise: List(&Table("promise", &[script::PROMISE])),
        /// The tiles and walls: rows of text, or a file from Tiled or LDtk.
        map: map::TABLE,
        /// The rectangle that the player must reach, with every pick-up taken.
        goal: List(&RECTANGLE),
        /// Three digits that show the deaths or the pick-ups.
        counter: List(&Table("counter", &[COUNTER])),
    }

    OTHERS {
        /// Named numbers for the rules.
        constants: Named(&script::VALUE),
        /// Functions that rules can call, by name.
        function: Named(&Table("function", &[script::FUNCTION])),
        /// Each pixel is drawn this many wide and tall. At 2, the screen is 320 by 240.
        scale: OneOf(&[1, 2, 4]),
        /// Where the screen is in a larger world.
        camera: CAMERA_TABLE,
        /// The game's variables and arrays, with their first values.
        variables: Named(&script::ANY_VARIABLE),
        /// The kinds of sprite, by name. A kind holds the defaults for its sprites.
        kind: Named(&sprite::KIND),
        /// A line of text over the picture.
        text: List(&Table("text", &[TEXT])),
        /// The sounds that rules can play, by name.
        sound: Named(&Table("sound", &[sound::SOURCE, sound::TUNE])),
        /// Other buttons or chords that stand in for a button, as in a = "up".
        buttons: Named(&List(&Text)),
        /// A picture that scrolls behind the map, or in front of the sprites.
        layer: List(&map::LAYER_TABLE),
        /// One level, with its own map, layers and sprites.
        level: List(&Table("level", &[LEVEL])),
        /// An LDtk project, whose levels are the scene's.
        levels: File,
    }

    LEVEL {
        /// The level's map. Each key overrides that of the scene's map.
        map: map::TABLE,
        /// A layer, after those of the scene.
        layer: List(&map::LAYER_TABLE),
        /// A sprite, after those of the scene.
        sprite: List(&sprite::ONE),
        /// A swarm, after those of the scene.
        swarm: List(&sprite::MANY),
        /// The colour behind this level's tiles.
        background: Color,
        /// The level's camera. Each key overrides that of the scene's camera.
        camera: CAMERA_TABLE,
    }

    CAMERA {
        /// The camera centres on the first living sprite of this kind.
        follow: Kind,
        /// Where the screen's corner starts, if there is nothing to follow.
        position: PIXEL,
        /// The camera moves a whole screen at a time.
        rooms: Truth,
    }

    TEXT {
        /// [x, y] on the screen.
        position: PIXEL,
        /// Printable ASCII. {E} shows an expression, and {E:04} pads it to four digits.
        text: Text,
        /// The text shows only while this is not 0.
        if: Code,
        /// The colour of the letters. The default is white.
        color: Color,
        /// A colour behind the whole text.
        background: Color,
        /// A character takes 8 times this many pixels each way. The default is 1.
        scale: TEXT_SCALE,
    }

    COUNTER {
        /// What is counted.
        shows: Word(&words(TALLY_WORDS)),
        /// [x, y] on the screen.
        position: PIXEL,
        /// A digit takes 8 times this many pixels each way. The default is 2.
        scale: TEXT_SCALE,
        /// The colour of the digits. The default is white.
        color: Color,
    }

    AREA {
        /// [x, y] of the top left corner.
        position: PIXEL,
        /// [width, height].
        size: Pair(&Whole(1, LARGEST_WORLD)),
    }
}
