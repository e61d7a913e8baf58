//! Plants bugs that only waste clocks. Each must break a theorem on which the bound on a program's clocks rests.

use crate::scene_blocks::breaks;

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_flood_that_lingers_over_a_cell() {
    breaks(
        ["quest", "scene.routes"],
        [
            "State_ReadLabel: state_q",
            "State_ReadLabel: if (!solid) state_q",
        ],
        "a_cell_has_one_turn",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_flood_that_lingers_over_a_footprint() {
    breaks(
        ["quest", "scene.routes"],
        [
            "State_ReadCell: state_q",
            "State_ReadCell: if (is_clearing_q || !solid) state_q",
        ],
        "neighbours_have_one_test",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_line_of_sight_that_goes_too_far() {
    breaks(
        ["quest", "scene.waits"],
        [
            "first_pixel + {9'd0, reach};",
            "first_pixel + {9'd0, command_port_through, reach[4:0]};",
        ],
        "a_search_for_a_wall_takes_two_clocks_a_cell",
    );
}
