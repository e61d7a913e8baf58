//! Declares the keys of sprites, swarms and kinds, and of their images.

use super::Shape::*;
use super::{Key, Shape, script, top, words};
use crate::behaviour::{FACINGS, PASS, PASSING_EDGES, ROUTES, WALL_RESPONSES};
use crate::groups::ROLES;
use crate::image::MAX_IMAGE_SIDE;
use crate::player::{AXES, LARGEST_GRID, MOST_AIR_JUMPS};
use crate::quantity::FLIPS;
use crate::{MAX_FRAMES, MAX_PERIOD, MAX_SPRITE_SIZE, MAX_SPRITES};

pub const OF_SPRITE: &[&[Key]] = &[POSITION, MOTION, MEMBERSHIP, SHARED];
pub const OF_SWARM: &[&[Key]] = &[SWARM, MEMBERSHIP, SHARED];
pub const OF_KIND: &[&[Key]] = &[MOTION, SHARED, LIMIT];

pub(super) const ONE: Shape = Table("sprite", OF_SPRITE);
pub(super) const MANY: Shape = Table("swarm", OF_SWARM);
pub(super) const KIND: Shape = Table("kind", OF_KIND);
pub(super) const IN_CELL: Shape = Table("sprite-in-cell", &[MOTION, MEMBERSHIP, SHARED]);
pub(super) const PICTURE: Shape = AnyOf(&[File, Table("image", &[IMAGE, NES])]);
pub(super) const FLIP: Shape = Word(&words(FLIPS));
pub(super) const SOLIDITY: Shape = AnyOf(&[Truth, Word(&["top"])]);

const AT_WALL: Shape = AnyOf(&[Word(&words(WALL_RESPONSES)), Word(&[PASS])]);
const AT_EDGE: Shape = AnyOf(&[Word(&words(WALL_RESPONSES)), Word(&words(PASSING_EDGES))]);
const CLIP: Shape = Table("animation", &[LOOP, ANIMATION]);
const GAP: Shape = AnyOf(&[Whole(0, MAX_IMAGE_SIDE), Pair(&Whole(0, MAX_IMAGE_SIDE))]);

keys! {
    POSITION {
        /// [x, y] of the top left corner, clear of walls and inside solid edges.
        position: Pair(&Number),
    }

    MOTION {
        /// [vx, vy], in pixels a frame, up to 32.
        velocity: Pair(&Number),
        /// The buttons steer the sprite. Write true for the defaults.
        player: AnyOf(&[Table("player", &[PLAYER]), Truth]),
    }

    MEMBERSHIP {
        /// The sprite takes its defaults from this kind.
        kind: Kind,
    }

    LIMIT {
        /// The most sprites of this kind that can be alive at once.
        limit: Whole(1, MAX_SPRITES),
    }

    SHARED {
        /// The sprite's own variables, with their first values. A kind declares them.
        variables: Named(&script::VALUE),
        /// A label for errors and panels.
        name: Text,
        /// [width, height]. The default is the image's size, or else [16, 16].
        size: Pair(&Whole(1, MAX_SPRITE_SIZE)),
        /// The sprite is a filled box of this colour.
        color: Color,
        /// A PNG, BMP, GIF, JPEG or Aseprite file, in place of `color`.
        image: PICTURE,
        /// The image is a sheet of frames, as in { frames = 4, period = 8 }.
        animation: CLIP,
        /// Mirrors the image.
        flip: FLIP,
        /// What it does at a solid tile. A list of two sets X and Y separately.
        on_wall: AnyOf(&[AT_WALL, Pair(&AT_WALL)]),
        /// Its collision group. The default is its kind, its role, or "default".
        group: Text,
        /// Others bounce off it, and it keeps its own velocity.
        immovable: Truth,
        /// It is a wall for other sprites. With "top", it stops only what falls on to it.
        solid: SOLIDITY,
        /// A hazard sends the player back to the start, and a pick-up is collected.
        role: Word(&words(ROLES)),
        /// Added to vy in each step.
        gravity: Number,
        /// What it does at the world's edges. A list of two sets X and Y separately.
        on_edge: AnyOf(&[AT_EDGE, Pair(&AT_EDGE)]),
        /// It heads for a sprite, as in { kind = "hero", speed = 1 }.
        chase: Table("chase", &[CHASE]),
        /// The way that the image faces. It is mirrored while the sprite moves the other way.
        faces: Word(&words(FACINGS)),
        /// The part of the image that meets walls and other sprites.
        hitbox: top::RECTANGLE,
        /// Named animations. It starts with the first, and a rule chooses another with `shows`.
        animations: Named(&CLIP),
        /// It is drawn over sprites of a lower depth. The default is 0.
        depth: Integer,
        /// Its position is on the screen, as for a status bar, and it collides with nothing.
        fixed: Truth,
        /// Degrees clockwise about the image's centre.
        angle: Number,
        /// From 0.25 to 4, about the centre.
        zoom: Number,
        /// From 0 to 1, at the nearest quarter.
        opacity: Number,
    }

    SWARM {
        /// How many sprites there are.
        count: Whole(1, MAX_SPRITES),
        /// The same seed always gives the same swarm.
        seed: Integer,
        /// The least and the greatest speed along each axis, or one number for both.
        speed: AnyOf(&[Pair(&Number), Number]),
        /// The rectangle that they start in. The default is the world.
        area: top::RECTANGLE,
    }

    PLAYER {
        /// The speed while a direction is held. The default is 2.
        speed: Number,
        /// It is steered along this axis alone.
        axis: Word(&words(AXES)),
        /// Which pad steers it.
        pad: OneOf(&[1, 2]),
        /// The speed at which A or Up makes it leave the ground. It needs `gravity`.
        jump: Number,
        /// The speed that it gains in a step. The default is all at once.
        accelerate: Number,
        /// The speed that it loses in a step. The default is all at once.
        brake: Number,
        /// How often it may jump again before it lands.
        air_jumps: Whole(0, MOST_AIR_JUMPS),
        /// The speeds at which it jumps away from a wall, and up.
        wall_jump: Pair(&Number),
        /// Its speed on a ladder. The default is 1.
        climb: Number,
        /// It stops and turns only at multiples of this many pixels.
        grid: Whole(1, LARGEST_GRID),
    }

    CHASE {
        /// The kind that it heads for.
        kind: Kind,
        /// Its speed. One below 0 flees. The default is 1.
        speed: Number,
        /// "maze" keeps it on the map's grid, and "shortest" finds the way round walls.
        route: Word(&words(ROUTES)),
    }

    /// A tile's animation has only these keys.
    LOOP {
        /// How many frames it loops through.
        frames: Whole(1, MAX_FRAMES),
        /// Each frame stays for this many steps. The default is 8.
        period: Whole(1, MAX_PERIOD),
    }

    ANIMATION {
        /// The number of its first frame in the sheet, from 0.
        first: Whole(0, MAX_FRAMES - 1),
        /// It shows its first frame while the sprite is still.
        while_moving: Truth,
    }

    IMAGE {
        /// The image.
        file: File,
        /// Only this rectangle of an atlas.
        crop: top::RECTANGLE,
        /// The pixels round a sheet's cells: a number, or [x, y].
        margin: GAP,
        /// The pixels between a sheet's cells: a number, or [x, y].
        spacing: GAP,
        /// A colour that is not drawn.
        transparent: Color,
    }

    /// Only a `.chr` image takes these keys.
    NES {
        /// For NES patterns: a .pal file, or a list of the console's colour numbers.
        palette: AnyOf(&[File, List(&Integer)]),
        /// For NES patterns: which four of the palette's colours.
        subpalette: Integer,
        /// For NES patterns: which 256 of them, from 0.
        bank: Integer,
    }
}
