//! Holds what a sprite's behaviours keep from step to step. A new sprite starts with none of it.

use scene::Contact;

#[derive(Clone, Default)]
pub struct BehaviourState {
    pub carrier: Option<Carrier>,
    /// This counts down from when the sprite was last crushed.
    pub crushed: u8,
    pub jump: Jump,
    pub is_climbing: bool,
    /// Rules have made the sprite's gravity this much more than it started with.
    pub extra_gravity: i32,
    /// In a scene with slopes, this is set if the sprite landed in the last step, and says whether on a slope.
    pub on_slope: Option<bool>,
    /// The last move was stopped between a slope and a ceiling.
    pub is_wedged: bool,
    /// This is where the hit box was when the edges were last checked.
    pub last_corner: [Option<i32>; 2],
    /// These are the contacts with tiles that the sprite had in the last step, and has had so far in this one.
    pub tiles_before: Vec<Contact>,
    pub tiles_now: Vec<Contact>,
}

#[derive(Clone, Copy)]
pub struct Carrier {
    pub slot: usize,
    /// The sprite stands on it. Otherwise it rides it.
    pub is_stood_on: bool,
    /// This is where its hit box was when the sprite last followed it.
    pub anchor: [i32; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Jump {
    // These count the steps since the sprite was on the ground and since the button was pressed. A jump
    // clears both, and each expires after `COYOTE_STEPS`.
    pub on_ground: Option<i32>,
    pub pressed: Option<i32>,
    /// This has the side of the last wall that stopped the sprite, and counts steps in the same way.
    pub on_wall: Option<(i32, i32)>,
    /// While a jump is rising, this is the velocity that it should have in the next step.
    pub rising: Option<i32>,
    pub air_jumps: usize,
    /// A wall jump overrides the buttons for this many more steps.
    pub unsteered: i32,
}
