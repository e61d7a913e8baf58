//! Plants bugs in a scene's contact solver, and on the wires to it. Each must break the theorem that its test names.

use crate::scene_blocks::breaks;

#[test]
fn a_contact_that_takes_the_deeper_axis() {
    breaks(
        ["hardest", "scene.responses"],
        [
            "rejected_q_depth < selected_q_depth",
            "rejected_q_depth > selected_q_depth",
        ],
        "velocities_follow_the_rule",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_crossed_pair_that_stays_crossed() {
    breaks(
        ["breakout", "scene.responses"],
        ["uncrosses = contact_crossed &&", "uncrosses = 0 &&"],
        "the_right_sprites_go_back",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_second_axis_that_starts_deeper_in_the_wall() {
    breaks(
        ["breakout", "scene.responses"],
        ["else if (stop_q_ahead)", "else if (!stop_q_ahead)"],
        "the_move_is_swept_across_and_then_along",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_push_that_drops_the_fraction() {
    breaks(
        ["mixed", "scene.responses"],
        [
            "new_position[22:8] = position_solver_new_pixel",
            "new_position = {position_solver_new_pixel, 8'd0}",
        ],
        "a_push_moves_by_whole_pixels",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_push_that_gives_the_lower_index_all_of_it() {
    breaks(
        ["mixed", "scene.push"],
        ["depth >> 8'd1", "depth"],
        "it_queries_along_the_offer",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_brick_that_is_not_in_line_and_stops_the_ball() {
    breaks(
        ["breakout", "scene.obstacles"],
        ["obstacle_q_in_line && range_near", "range_near"],
        "a_depth_is_real",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_solver_that_never_hears_of_rollback() {
    breaks(
        ["mixed", "scene.engine"],
        [
            ".response(detector_response), .done(solver_done)",
            ".response(detector_response & 7'd95), .done(solver_done)",
        ],
        "the_solver_hears_the_response",
    );
}
