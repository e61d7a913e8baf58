//! A program is a game's compiled rules: the instructions that the rule unit runs, and their tables.

use std::collections::BTreeMap;

use super::instruction::Instruction;
use crate::prelude::*;

/// The route finder looks this many cells each way from a chaser's quarry.
pub const ROUTE_REACH: usize = 16;
pub const ROUTE_WINDOW: usize = 2 * ROUTE_REACH + 1;

#[derive(Clone, Default)]
pub struct Program {
    /// The program has two parts, and each ends in a halt. The first runs before the move, and the second
    /// after the responses. Subroutines follow them.
    pub instructions: Vec<Instruction>,
    /// Calls nest this deep.
    pub call_depth: usize,
    /// The data memory holds these words at power-on: variables, constants and scratch space.
    pub data: Vec<Number>,
    pub precision: Precision,
    pub sets: Vec<SpriteSet>,
    /// Each group has a mask of the groups whose contacts with it are queued for the program.
    pub contact_masks: Vec<GroupSet>,
    /// The contact queue holds this many contacts in one step.
    pub most_contacts: usize,
    /// The queue gives new contacts in order of their distance.
    pub sorts_contacts: bool,
    pub shadow_map: ShadowMapConfig,
    /// Each level has an entry: its width and height, XORed with those of the world.
    pub edge_changes: Vec<Corner>,
    /// These SPRAM banks hold the instructions. With `None`, the instructions are in block RAM.
    pub allocation: Option<BankAllocation>,
    /// A host can read and write this many words at the start of `data`.
    pub shared_words: usize,
    /// In a scene that has only roles, these are the addresses of `deaths`, `pickups` and `won`.
    pub tallies: Option<[usize; 3]>,
    /// If the scene keeps variables, this word of `data` says where in the flash. It is 0 if there is no flash.
    pub save_word: Option<usize>,
    /// These are the glyphs of padding, the digit 0 and a minus sign.
    pub numerals: [Glyph; 3],

    // The remaining fields make no hardware.
    /// Each entry has the address of a rule's first action, and that rule's number in the scene.
    pub rule_starts: Vec<(usize, usize)>,
    /// The scene's variables are the first words of `data`. Each of its arrays has the address of its first value.
    pub arrays: Vec<usize>,
    /// Each variable of each kind has the address of slot 0's copy. The other slots' follow, and wrap at the
    /// greatest size of `data`.
    pub own_variables: Vec<Vec<usize>>,
    /// If there are several levels, this word holds the number of the current one.
    pub level_word: Option<usize>,
    /// These words hold the camera's position along each axis on which it moves.
    pub camera_words: [Option<usize>; 2],
    /// Each kind of tile that the scene counts has the address of its count.
    pub tile_counts: BTreeMap<usize, usize>,
    /// The program takes at most this many clocks in one step.
    pub worst_clocks: usize,
    /// Each rule that is written in the scene has its share of the work.
    pub rule_costs: Vec<Cost>,
    pub function_costs: Vec<Cost>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub clocks: usize,
    pub instructions: usize,
}

/// The log of kept variables is a ring of this many erase sectors.
pub const SAVE_SECTORS: usize = 16;
pub const SECTOR_BYTES: usize = 4096;

impl Program {
    /// Returns whether the program needs a route finder.
    pub fn floods(&self) -> bool {
        self.instructions
            .iter()
            .any(|it| it.port == Some(crate::Port::Flood))
    }

    /// Returns the bytes of the flash that hold the kept variables.
    pub fn save_area(&self) -> Option<std::ops::Range<usize>> {
        let start = self.data[self.save_word?].index() / ONE;
        (start > 0).then_some(start..start + SAVE_SECTORS * SECTOR_BYTES)
    }
}

/// A set is the living sprites of some groups. They all lie in the slots from `first` to `last`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct SpriteSet {
    pub first: usize,
    pub last: usize,
    pub groups: u64,
}

/// The shadow map is the rule unit's own copy of the map. A map has few distinct cells, so the copy stores
/// each cell as an index into `attr_table`.
#[derive(Clone)]
pub struct ShadowMapConfig {
    pub tile_size: usize,
    /// This is the same as in the [`MapConfig`](super::MapConfig).
    pub columns: usize,
    pub cells: Vec<Bits<TILE_BITS>>,
    /// The first entry describes the empty cell.
    pub attr_table: Vec<TileAttributes>,
    pub is_edited: bool,
    /// The rule unit keeps no copy, and asks the collision map instead.
    pub is_remote: bool,
    /// A host writes the map. A cell's index is then made of its kind, ledge and solid bits, from high to
    /// low.
    pub writable: bool,
}

/// The default map has one empty cell.
impl Default for ShadowMapConfig {
    fn default() -> Self {
        Self {
            tile_size: 8,
            columns: 1,
            cells: vec![0.into()],
            attr_table: Vec::new(),
            is_edited: false,
            is_remote: false,
            writable: false,
        }
    }
}
