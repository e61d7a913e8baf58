//! This module gives the worst-case number of clocks that each part of the engine takes.
//!
//! The compiler adds these up to bound a step before it runs. The proofs `engine.in-time`, `pairs`
//! and `response` hold the hardware to them.

use crate::{
    Contacts, DIGITS, Distance, FRACTION_BITS, Instruction, NUMBER_BITS, Op, Placing, Port,
    SpritePool,
};

/// The sprite DMA takes this many clocks to copy one sprite out of the world.
pub const COPY_SPRITE: usize = 2;
/// Moving one sprite along one axis takes this many clocks, not counting its [`sweep`].
pub const MOVE_AXIS: usize = 4;
pub const MOVE_SPRITE: usize = 2 * MOVE_AXIS;

/// Returns the clocks to move a box of up to `breadth` pixels by `distance`, a pixel at a time.
pub fn sweep(distance: usize, tile_size: Option<usize>, breadth: usize) -> usize {
    let checks = |size| grid_lines(distance, size) * edge_check(size, breadth);
    2 * distance + 2 + tile_size.map_or(0, checks)
}

/// Returns the clocks to read the cells along a box's leading edge.
pub fn edge_check(tile_size: usize, breadth: usize) -> usize {
    2 * (grid_lines(breadth, tile_size) + 1)
}

/// Returns the most lines of the map's grid that a move of `distance` crosses. Unless the tile size is a power of
/// two, one cell is narrower than the others, where coordinates wrap.
pub fn grid_lines(distance: usize, tile_size: usize) -> usize {
    distance.div_ceil(tile_size) + usize::from(distance > 0 && !tile_size.is_power_of_two())
}

/// Visiting the nine grid bins round a sprite takes this many clocks.
pub const GRID_SEARCH: usize = 10;

/// Returns the clocks for one search of the broad phase, not counting one for each candidate. A search
/// loads the subject, drains the pipeline, and moves on to the next subject.
pub fn search(has_grid: bool) -> usize {
    10 + if has_grid { GRID_SEARCH } else { 0 }
}

/// This is the latency from a pixel's address to the bit that says whether it is opaque.
pub const PIXEL_TEST: usize = 3;

/// Returns how many times one pair can be tested: at its current positions, at those of the step before,
/// and for `rollback` at those from before the move.
pub fn tests_of_a_pair(contacts: &Contacts) -> usize {
    2 + usize::from(contacts.responses.uses(|each| each.rollback))
}

/// Returns the narrow phase's clocks for one pair, not counting the pixel tests' and the swept tests' own.
pub fn narrow_phase(contacts: &Contacts) -> usize {
    // With crossings, a test may compare the pixels both after the move and before it.
    let pixel_tests = usize::from(contacts.pixel_exact) * (1 + usize::from(contacts.has_crossings));
    let rereads = 5 * pixel_tests.saturating_sub(1);
    4 + tests_of_a_pair(contacts) * (5 + pixel_tests * PIXEL_TEST + rereads)
}

/// A swept test takes four clocks, and one for each pixel by which the pair's distance changes. This allows
/// for the longest moves that the detector's memory can hold.
pub const SWEPT_TEST: usize = 4 + 4 * 63;

/// Returns the most clocks that one pair spends on comparing pixels and on swept tests.
pub fn tests(contacts: &Contacts, largest: usize) -> usize {
    let crossings = usize::from(contacts.has_crossings);
    let row = largest + contacts.turned.map_or(0, |_| crate::SAMPLER_SETUP);
    let pixels = usize::from(contacts.pixel_exact) * (1 + crossings) * largest * row;
    tests_of_a_pair(contacts) * (pixels + crossings * SWEPT_TEST)
}

/// Finding a contact's axis, side and depth takes this many clocks.
pub const MEASURE_CONTACT: usize = 21;
/// Giving a pair its new velocities takes this many clocks.
pub const SOLVE_VELOCITIES: usize = 10;
/// Pushing a pair apart takes this many clocks, not counting its sweeps.
pub const PUSH_STATES: usize = 23;
/// A swept move ignores a face that the sprite is more than this many pixels past, because no move can have
/// taken it that far.
pub const DEEPEST_SWEEP: usize = 31;
/// This takes its place in an engine for fast sprites.
pub const DEEPEST_FAST_SWEEP: usize = 127;

/// Returns the clocks to push a pair apart. The first of its three sweeps covers half the depth, and the
/// other two together cover at most all of it.
pub fn push(depth: usize, tile_size: Option<usize>, breadth: usize) -> usize {
    let sweep = |distance| sweep(distance, tile_size, breadth);
    PUSH_STATES + sweep(depth / 2 + 1) + sweep(depth + 1) + sweep(1)
}

/// Returns the clocks for the response to one pair of sprites of up to `largest` pixels a side, not
/// counting its obstacle queries.
pub fn response(
    contacts: &Contacts,
    pool: &SpritePool,
    tile_size: Option<usize>,
    largest: usize,
) -> usize {
    if !contacts.responses.uses(|each| each.responds) {
        return 1;
    }
    let pushes = usize::from(contacts.responses.uses(|each| each.push_out));
    let resolve = |depth| 1 + pushes * (1 + push(depth, tile_size, largest)) + SOLVE_VELOCITIES;
    let deepest = [DEEPEST_SWEEP, DEEPEST_FAST_SWEEP][usize::from(pool.is_fast)];
    // A pair that has crossed is as deep as its move, and any push that came before.
    let depth = (2 * largest).max(usize::from(contacts.has_crossings) * DEEPEST_FAST_SWEEP);
    let mut clocks = MEASURE_CONTACT + resolve(depth);
    if contacts.obstacle_queries {
        // Either the pair is measured twice, or it is resolved along each of two axes.
        let both_axes = MEASURE_CONTACT + 2 * (1 + resolve(deepest));
        let axes_tried = 1 + usize::from(contacts.has_crossings);
        clocks = both_axes.max(clocks + axes_tried + MEASURE_CONTACT);
    }
    clocks + 1
}

/// Returns the clocks for one obstacle query, with `span` sprites from the first immovable one to the last.
pub fn obstacle_query(span: usize) -> usize {
    4 * (span + 2)
}

/// Returns the most obstacle queries that one pair makes. Each axis takes one, and two more if it pushes.
pub fn queries_of_a_pair(contacts: &Contacts) -> usize {
    if contacts.responses.uses(|each| each.push_out) {
        6
    } else {
        2
    }
}

/// The placer takes at most this many clocks for one sprite, besides the positions that it tries.
pub const PLACE: usize = 16;
/// Going back to where a sprite is, after backing it out has failed, takes this many clocks.
pub const PLACE_AGAIN: usize = 7;

/// Returns the clocks to try one position, for a box that covers `cells`, with `slots` of obstacles.
pub fn probe(cells: usize, slots: usize) -> usize {
    3 + 2 * (cells + slots)
}

/// Returns the most clocks that the placer takes in a step, besides [`PLACE`] for each request of the rules.
pub fn placing(placing: &Placing, pool: &SpritePool) -> usize {
    let across = |tile_size| grid_lines(pool.largest_side() - 1, tile_size) + 1;
    let cells = placing.tile_size.map_or(0, across).pow(2);
    let passes = 2 * usize::from(placing.places_all) * (pool.count() * PLACE + 2);
    // The placer checks its allowance only between two positions.
    passes + placing.allowance + probe(cells, placing.slots.len()) + PLACE_AGAIN
}

/// Returns the most clocks that the placer takes in a step for which a host has turned motion off. Its passes then
/// end at once, so it works only for a program.
pub fn placing_while_still(placing: &Placing, pool: &SpritePool, has_program: bool) -> usize {
    let for_program = Placing {
        places_all: false,
        ..placing.clone()
    };
    4 + usize::from(has_program) * self::placing(&for_program, pool)
}

/// Returns the clocks to read a whole queue of `contacts`, besides the instructions' own. A queue that `sorts`
/// makes a pass for each distance.
pub fn read_queue(contacts: usize, sorts: bool) -> usize {
    let distances = usize::from(sorts) * contacts.min(Distance::count() as usize - 1);
    2 * (contacts + 1) * (distances + 1) + 2
}

/// A flood spends this many clocks on each cell of its window, besides testing footprints. Three clear it, two take it
/// from the queue, and three go to each neighbour.
pub const ROUTE_CELL: usize = 3 + 2 + 4 * 3;

/// Returns the clocks to flood the route finder's window, for a chaser whose footprint has this many cells.
pub fn route(footprint: usize) -> usize {
    let cells = crate::ROUTE_WINDOW.pow(2);
    // A footprint is tested where the flood starts, and at most once for each pair of neighbours.
    let tests = footprint + 2 * cells;
    ROUTE_CELL * cells + 2 * footprint * tests + 2
}

/// An instruction that waits for no peripheral takes this many clocks.
pub const INSTRUCTION: usize = 5;
pub const MULTIPLY: usize = NUMBER_BITS + 1;
pub const DIVIDE: usize = NUMBER_BITS + FRACTION_BITS;
pub const FLASH_BYTE: usize = 16;
/// A minus sign takes two clocks, and a digit two more than its value.
pub const PRINT_NUMBER: usize = 2 + 11 * DIGITS;

/// Returns the clocks for an instruction that goes through `items` slots, cells or characters.
pub fn instruction(instruction: &Instruction, items: usize) -> usize {
    let more = match (instruction.op, instruction.port) {
        (Op::Multiply | Op::Random, _) => MULTIPLY,
        (Op::Divide | Op::Modulo, _) => DIVIDE,
        (_, Some(Port::FlashByte)) => FLASH_BYTE,
        (Op::Print, _) => PRINT_NUMBER,
        (_, Some(Port::Place | Port::Slide)) => PLACE,
        (_, Some(Port::CopySlot | Port::CopyLook)) => 4,
        (Op::Pad, _) | (_, Some(Port::RestoreMap | Port::ShowMap | Port::Flood)) => items + 2,
        _ => 2 * items,
    };
    INSTRUCTION + more
}

/// Returns the clocks to apply a host's writes. A sprite takes 16 and a variable 2, and the two run in
/// parallel.
pub fn host_turn(sprites: usize, variables: usize) -> usize {
    (16 * sprites).max(2 * variables) + 16
}

/// This many ticks of each scanline are kept for draining the layer renderer's pipeline.
pub const LAYERS_RESERVED: usize = 4;

/// Returns the ticks that it takes to draw one plane across a scanline of `width` pixels.
pub fn plane(width: usize, cell_size: usize) -> usize {
    5 + crate::cells_in_view(width, cell_size) * (1 + cell_size.div_ceil(4))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_move_crosses_more_grid_lines_than_are_allowed_for() {
        const WRAP_SIZE: usize = 512;
        for tile_size in 1..=64 {
            for start in 0..WRAP_SIZE {
                let mut lines = 0;
                for distance in 1..WRAP_SIZE {
                    lines +=
                        usize::from(((start + distance) % WRAP_SIZE).is_multiple_of(tile_size));
                    assert!(lines <= grid_lines(distance, tile_size));
                }
            }
        }
    }
}
