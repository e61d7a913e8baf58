//! Plants bugs where two benches meet: on the wires between blocks, in edits to the world, and inside RAMs.

use crate::scene_blocks::breaks;

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_pause_that_lasts_one_clock() {
    breaks(
        ["pong", "scene.sprites"],
        [
            "assign paused = !processor_is_zero;",
            "assign paused = done && !processor_is_zero;",
        ],
        "a_pause_holds_until_the_next_run",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_second_pad_that_is_not_wired() {
    breaks(
        ["pong", "scene.engine"],
        [
            ".start(host_go), .keys(keys),",
            ".start(host_go), .keys({8'd0, keys[7:0]}),",
        ],
        "the_step_hears_the_buttons",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn pads_that_are_exchanged_for_steering() {
    breaks(
        ["pong", "scene.processor"],
        [
            ".taken(taken_keys),",
            ".taken({taken_keys[7:0], taken_keys[15:8]}),",
        ],
        "the_buttons_are_passed_on",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_copies_one_axis_to_the_other() {
    breaks(
        ["pong", "scene.placer"],
        [
            "(state_q == State_RereadY || state_q == State_WriteY) || state_q == State_KeepY;",
            "state_q == State_WriteY || state_q == State_KeepY;",
        ],
        "an_axis_is_rewritten_from_itself",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_reads_x_for_y() {
    breaks(
        ["pong", "scene.placer"],
        [
            "assign access[0] = state_q == State_ReadY || state_q == State_ReadStartY ||",
            "assign access[0] = state_q == State_ReadStartY ||",
        ],
        "it_starts_where_the_sprite_is",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_writes_an_axis_twice() {
    breaks(
        ["pong", "scene.placer"],
        [
            "world_edit[0] = fsm_access_writes && fsm_job_is_settled && !fsm_access_at_start;",
            "world_edit[0] = fsm_access_writes && fsm_job_is_settled;",
        ],
        "an_axis_is_rewritten_from_itself",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_placer_that_marks_living_sprites_as_new() {
    breaks(
        ["pong", "scene.placer"],
        [
            "new_motion[41] = fsm_job_is_crushed;",
            "new_motion[41] = fsm_job_is_crushed;\n    if (fsm_job_is_pass && !world_attrs_absent) new_motion[27] = 1'd1;",
        ],
        "only_an_empty_slot_is_marked_as_new",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_new_velocity_that_renews_its_sprite() {
    breaks(
        ["pong", "scene.sprites"],
        [
            "if (command_port_velocity) new_motion[14:0] = clamp_velocity;",
            "if (command_port_velocity) begin new_motion[14:0] = clamp_velocity; new_motion[27] = 1'd1; new_motion[36] = 1'd1; end",
        ],
        "only_the_velocity_changes",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_spawn_that_ends_with_a_stray_position() {
    breaks(
        ["pong", "scene.sprites"],
        [
            "edit[0] = copy_motion || (stores && command_port_position);",
            "edit[0] = copy_motion || (stores && (command_port_position || command_port[24]));",
        ],
        "only_a_command_edits",
    );
}

#[test]
fn a_ram_that_loses_an_address_bit() {
    breaks(
        ["pong", "scene.rams"],
        [
            "memory[write_address[6:0]] <= {{11{write_data[0]}}, write_data[4:0]};",
            "memory[{write_address[6:3], 1'd0, write_address[1:0]}] <= {{11{write_data[0]}}, write_data[4:0]};",
        ],
        "a_word_is_what_was_written",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_keymap_that_is_bypassed() {
    breaks(
        ["invaders", "scene.engine"],
        [".keys(keymap_mapped),", ".keys(keys),"],
        "the_step_hears_the_buttons",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn repainted_cells_that_never_reach_the_renderer() {
    breaks(
        ["invaders", "scene.engine"],
        [".repaint(step_effects_repaint),", ".repaint(88'd0),"],
        "the_renderer_hears_the_repainted_cells",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_map_whose_lower_half_is_written_over_its_upper() {
    breaks(
        ["invaders", "scene.rams"],
        [
            "memory[write_address[8:0]] <= {{5{write_data[0]}}, write_data[2:0]};\n  assign read_data = {17'd0, word[2:0]};",
            "memory[{1'd0, write_address[7:0]}] <= {{5{write_data[0]}}, write_data[2:0]};\n  assign read_data = {17'd0, word[2:0]};",
        ],
        "a_word_is_what_was_written",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_ram_that_loses_a_data_bit() {
    breaks(
        ["invaders", "scene.rams"],
        [
            "memory[write_address[5:0]] <= {{11{write_data[0]}}, write_data[4:0]};",
            "memory[write_address[5:0]] <= {{11{write_data[0]}}, write_data[4], 1'd0, write_data[2:0]};",
        ],
        "a_word_is_what_was_written",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn left_and_right_exchanged() {
    breaks(
        ["invaders", "scene.processor"],
        [
            ".taken(taken_keys),",
            ".taken({taken_keys[15:4], taken_keys[2], taken_keys[3], taken_keys[1:0]}),",
        ],
        "the_buttons_are_passed_on",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn texts_that_never_appear() {
    breaks(
        ["invaders", "scene.waits"],
        [
            ".carries(processor_carries),\n    .text_write(effects_text_write));",
            ".carries(processor_carries),\n    .text_write({effects_text_write[21], effects_text_write[22], effects_text_write[20:0]}));",
        ],
        "a_character_goes_to_the_cursor",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_mark_on_the_wrong_axis() {
    breaks(
        ["invaders", "scene.sprites"],
        [
            "if (spawner_busy) world_slot[0] = spawner_vertical;",
            "if (command_ends && command_port[19]) world_slot[0] = 1'd1;\n    if (spawner_busy) world_slot[0] = spawner_vertical;",
        ],
        "the_named_axis_is_stored",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_spawn_that_clears_its_animation() {
    breaks(
        ["invaders", "scene.sprites"],
        [
            "assign anim_edit[118:1] = anim;  // anim\n  assign anim_edit[0] = copy_look;",
            "assign anim_edit[118:1] = stores ? 118'd0 : anim;  // anim\n  assign anim_edit[0] = copy_look || (stores && command_port[24]);",
        ],
        "only_a_command_edits",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_area_of_one_pixel() {
    breaks(
        ["invaders", "scene.sprites"],
        [
            "assign length = clamp_extents_length;",
            "assign length = 7'd1;",
        ],
        "an_area_is_as_long_as_the_hit_box",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn contacts_that_come_farthest_first() {
    breaks(
        ["invaders", "scene.pairs"],
        [
            "events[35:30] = narrow_phase_distance;",
            "events[35:30] = ~narrow_phase_distance;",
        ],
        "an_event_says_how_far_they_closed",
    );
}
