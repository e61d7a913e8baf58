//! Models a jumper on a ladder.

use crate::body::{Body, PIXEL};
use crate::grid::Grid;
use crate::motion::{cells_under, is_blocked, is_walled};
use scene::Scene;

fn has_ladder(scene: &Scene, corner: [i32; 2], height: i32) -> bool {
    cells_under(scene, corner, [1, height]).any(|(_, cell)| cell.ladder)
}

/// Takes hold of a ladder or lets go, given the `held` directions. Returns whether the sprite was at a ladder.
pub fn take_ladder(scene: &Scene, body: &mut Body, held: [i32; 2], is_rising: bool) -> bool {
    let at_ladder = has_ladder(scene, [body.middle(), body.corner()[1]], body.size(1));
    let has_come_down = body.is_on_ground() && held[1] >= 0;
    if body.behaviour_state.is_climbing && (!at_ladder || has_come_down) {
        (body.behaviour_state.is_climbing, body.velocity[1]) = (false, 0);
    }
    let can_go = match held[1] {
        -1 => at_ladder,
        1 => has_ladder(scene, [body.middle(), body.span(1).end], 1),
        _ => false,
    };
    if can_go && !is_rising {
        body.behaviour_state.is_climbing = true;
        let grid = Grid::of(scene);
        let (shift, [x, y]) = (grid.tile / 2 - grid.inset(body.middle()), body.corner());
        if held[0] == 0 && !is_blocked(scene, body, [x + shift, y]) {
            body.shift(0, shift * PIXEL - body.position[0] % PIXEL);
            body.velocity[0] = 0;
        }
        if held[1] > 0 && body.is_on_ground() && !is_walled(scene, body, [body.corner()[0], y + 1])
        {
            body.set_drawn_position(scene, 1, body.drawn_position(1) + PIXEL);
        }
    }
    at_ladder
}
