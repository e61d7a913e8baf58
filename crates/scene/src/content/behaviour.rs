//! These types describe how a sprite behaves without any rules. Speeds are in sixteenths.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Behaviour {
    pub gravity: i8,
    /// Like the other pairs, this has one entry for X and one for Y.
    pub on_wall: [OnWall; 2],
    pub on_edge: [AtEdge; 2],
    /// If this is set, the sprite is stopped as soon as a fraction of a pixel would enter a wall.
    pub probes_ahead: [bool; 2],
    pub player: Option<Player>,
    pub chase: Option<Chase>,
    /// This is set if the sprite is mirrored to face the way it moves, and says which way its image faces.
    pub faces_left: Option<bool>,
    /// This gives the bounds of the sprite's image, if the image is larger than the hit box.
    pub outline: Option<Outline>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum OnWall {
    #[default]
    Bounce,
    Slide,
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AtEdge {
    Blocked(OnWall),
    Wrap,
    Remove,
}

impl Default for AtEdge {
    fn default() -> Self {
        Self::Blocked(OnWall::Bounce)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    /// The speed is from 1 to 127.
    pub speed: u8,
    pub steers: [bool; 2],
    /// The pad is 0 or 1.
    pub pad: usize,
    pub jump: Option<u8>,
    /// This is set for an axis along which the player moves fast enough to pass a gap that it would fit into.
    pub may_miss_gaps: [bool; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chase {
    pub kind: usize,
    /// A negative speed makes the sprite flee.
    pub speed: i8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// This is the offset from the image's corner to the hit box's.
    pub inset: [usize; 2],
    pub size: [usize; 2],
}

/// A jump still counts for this many steps after leaving the ground. A press counts for as long
/// before landing.
pub const COYOTE_STEPS: i32 = 6;

impl Behaviour {
    pub fn stops(&self) -> bool {
        self.on_wall.contains(&OnWall::Stop)
    }

    /// Returns the distance from the corner of the sprite's image to that of its hit box.
    pub fn inset(&self, axis: usize) -> usize {
        self.outline.map_or(0, |outline| outline.inset[axis])
    }

    pub fn passes_edge(&self, axis: usize) -> bool {
        !matches!(self.on_edge[axis], AtEdge::Blocked(_))
    }

    /// Returns whether this is a player that needs more than four-way steering, to jump or to
    /// be guided into gaps.
    pub fn has_scripted_steering(&self) -> bool {
        (self.player)
            .is_some_and(|player| player.jump.is_some() || player.may_miss_gaps != [false; 2])
    }

    /// Returns whether this behaviour needs the rule unit.
    pub fn needs_rule_unit(&self) -> bool {
        let passes = (0..2).any(|axis| self.passes_edge(axis));
        passes || self.has_scripted_steering() || self.chase.is_some() || self.faces_left.is_some()
    }

    /// Returns whether a sprite's own attributes can express this behaviour, with no table of groups.
    pub fn is_basic(&self) -> bool {
        let mode = self.on_wall[0];
        let plain = Self {
            on_wall: [mode; 2],
            on_edge: [AtEdge::Blocked(mode); 2],
            player: self.player.map(|player| Player::plain(player.speed)),
            ..Self::default()
        };
        mode != OnWall::Stop && *self == plain
    }
}

impl Player {
    pub fn plain(speed: u8) -> Self {
        Self {
            speed,
            steers: [true; 2],
            pad: 0,
            jump: None,
            may_miss_gaps: [false; 2],
        }
    }
}
