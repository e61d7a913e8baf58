//! These types describe how a sprite behaves without any rules. Speeds are in 256ths.

use super::ONE;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Behaviour {
    pub gravity: i16,
    /// Like the other pairs, this has one entry for X and one for Y.
    pub on_wall: [OnWall; 2],
    pub on_edge: [AtEdge; 2],
    /// Tiles do not stop the sprite, so it may be in a wall.
    pub passes_walls: bool,
    /// If this is set, the sprite is stopped as soon as a fraction of a pixel would enter a wall.
    pub probes_ahead: [bool; 2],
    pub player: Option<Player>,
    pub chase: Option<Chase>,
    /// This is set if the sprite is mirrored to face the way it moves, and says which way its image faces.
    pub faces_left: Option<bool>,
    /// This gives the bounds of the sprite's image, if the image is larger than the hit box.
    pub outline: Option<Outline>,
    /// The sprite is drawn over those of a lower depth.
    pub depth: i16,
    /// The sprite's position is on the screen, and it collides with nothing.
    pub is_fixed: bool,
    /// Rules use the sprite's `gravity`, so each has its own. `gravity` is then what it starts with.
    pub has_own_gravity: bool,
    /// Rules use the sprite's `frame`, so its whole sheet is stored.
    pub has_frames: bool,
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
    /// The speed is at least 1.
    pub speed: u16,
    pub steers: [bool; 2],
    /// The pad is 0 or 1.
    pub pad: usize,
    pub jump: Option<u16>,
    /// These are the speeds gained and lost in each step. `None` means at once.
    pub accelerate: Option<u16>,
    pub brake: Option<u16>,
    pub air_jumps: usize,
    /// These are the speeds away from the wall, and upwards.
    pub wall_jump: Option<[u16; 2]>,
    /// This is a jumper's speed on a ladder.
    pub climb: u16,
    /// The player stops and turns only where its position is a multiple of this many pixels.
    pub grid: Option<usize>,
    /// This is set for an axis along which the player moves fast enough to pass a gap that it would fit into.
    pub may_miss_gaps: [bool; 2],
    /// The rule unit steers the player even if it could be steered at once, because it then adds to the velocity.
    pub is_steered_by_program: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chase {
    pub kind: usize,
    /// A negative speed makes the sprite flee.
    pub speed: i16,
    pub route: Route,
}

/// A route says how a chaser gets round walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    /// It crosses open floor in a straight line, and otherwise runs the maze.
    Direct,
    /// It keeps to the map's grid even where the floor is open.
    Maze,
    /// It is `Direct`, but finds a shortest way to a quarry that is near.
    Shortest,
}

impl Chase {
    /// Returns whether the chaser leaves the grid for a quarry that it sees across open floor.
    pub fn cuts_across(self) -> bool {
        self.speed > 0 && self.route != Route::Maze
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outline {
    /// This is the offset from the image's corner to the hit box's.
    pub inset: [usize; 2],
    /// This replaces the offset along an axis while the image is flipped along it.
    pub flipped_inset: [usize; 2],
    pub size: [usize; 2],
}

/// No sprite is faster than this along an axis. It is 32 pixels a frame.
pub const TOP_SPEED: i32 = 32 * ONE;
pub const DEFAULT_CLIMB: u16 = ONE as u16;
/// A jump still counts for this many steps after leaving the ground. A press counts for as long
/// before landing.
pub const COYOTE_STEPS: i32 = 6;
/// The buttons do not steer a player for this many steps after a wall jump, or it would go straight back.
pub const WALL_JUMP_STEPS: i32 = 10;
/// A rule that moves a flying sprite by more than this many pixels has put it somewhere new, rather than
/// carried it there.
pub const LONGEST_CARRY: i32 = 32;

impl Behaviour {
    pub fn stops(&self) -> bool {
        self.on_wall.contains(&OnWall::Stop)
    }

    /// Returns whether the sprite falls, and comes to rest where it lands.
    pub fn lands(&self) -> bool {
        (self.gravity > 0 || self.has_own_gravity) && self.on_wall[1] == OnWall::Stop
    }

    pub fn falls(&self) -> bool {
        self.gravity != 0 || self.has_own_gravity
    }

    /// Returns the distance from the corner of the sprite's image to that of its hit box.
    pub fn inset(&self, axis: usize, is_flipped: bool) -> usize {
        self.outline.map_or(0, |outline| match is_flipped {
            true => outline.flipped_inset[axis],
            false => outline.inset[axis],
        })
    }

    /// Returns whether the hit box moves when the sprite is flipped along `axis`.
    pub fn turns_its_box(&self, axis: usize) -> bool {
        self.inset(axis, false) != self.inset(axis, true)
    }

    pub fn passes_edge(&self, axis: usize) -> bool {
        !matches!(self.on_edge[axis], AtEdge::Blocked(_))
    }

    /// Returns whether this is a player that needs more than four-way steering.
    pub fn has_scripted_steering(&self) -> bool {
        self.player.is_some_and(|player| {
            player.jump.is_some() || player.keeps_velocity() || player.may_miss_gaps != [false; 2]
        })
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
    pub fn plain(speed: u16) -> Self {
        Self {
            speed,
            steers: [true; 2],
            pad: 0,
            jump: None,
            accelerate: None,
            brake: None,
            air_jumps: 0,
            wall_jump: None,
            climb: DEFAULT_CLIMB,
            grid: None,
            may_miss_gaps: [false; 2],
            is_steered_by_program: false,
        }
    }

    /// Returns the axes along which the buttons steer the player.
    pub fn axes(self) -> impl Iterator<Item = usize> {
        (0..2).filter(move |&axis| self.steers[axis])
    }

    /// Returns whether the player's velocity carries over from one step to the next. Otherwise the buttons
    /// set it afresh in each.
    pub fn keeps_velocity(&self) -> bool {
        self.accelerate.or(self.brake).is_some()
            || self.wall_jump.is_some()
            || self.grid.is_some()
            || self.is_steered_by_program
    }

    /// Returns whether the buttons alone decide the velocity along `axis`.
    pub fn is_steered_at_once(&self, axis: usize) -> bool {
        self.steers[axis] && !self.keeps_velocity()
    }
}
