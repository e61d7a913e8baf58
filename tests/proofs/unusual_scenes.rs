//! Plants bugs in the parts of an engine that few scenes have. Each must break the theorem that its test names.

use crate::common::{spritegate, succeed};
use crate::exported::Exported;
use crate::scene_blocks::breaks;

const UNUSUAL: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/tests/proofs/scenes/unusual.toml"
);

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_unusual_scene_is_proved() {
    succeed(spritegate().args(["prove", "--scene", UNUSUAL]));
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_table_that_forgets_a_depth() {
    breaks(
        [UNUSUAL, "scene.memories"],
        [
            "tops_write_data[14:11] = depths_value;",
            "tops_write_data[14:11] = 4'd0;",
        ],
        "the_renderer_has_its_depth",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_search_that_leaves_out_the_back() {
    breaks(
        [UNUSUAL, "scene.renderer"],
        ["if (depth_q == last_depth || abort)", "if (1'b1)"],
        "the_top_opaque_sprite_is_shown",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_span_that_is_off_centre() {
    breaks(
        [UNUSUAL, "scene.pairs"],
        [
            "inset_q[14:0] <= slack_x[15:1];",
            "inset_q[14:0] <= slack_x[14:0];",
        ],
        "a_span_is_centred",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_cursor_that_does_not_wait_for_its_sampler() {
    breaks(
        [UNUSUAL, "scene.pairs"],
        [
            "wire waits = is_turned && in_a_busy;",
            "wire waits = is_turned && sets_up_q;",
        ],
        "the_cursors_wait_for_the_samplers",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn images_that_are_read_from_the_wrong_word_of_spram() {
    let report = Exported::on_a_board(["quest", "icebreaker"], "scene.renderer")
        .edit_circuit(
            "{6'd0, word_address} << depth_bits",
            "{6'd0, word_address[15:1], 1'b0} << depth_bits",
        )
        .failure();
    assert!(
        report.contains("`the_top_opaque_sprite_is_shown` ("),
        "{report}"
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn an_overlay_that_shows_where_it_is_transparent() {
    let report = Exported::new("layers.translucent")
        .edit_circuit("if (|(stored & color_mask))", "if (|lane)")
        .failure();
    let theorem = "`each_overlay_shows_unless_it_is_covered` (";
    assert!(report.contains(theorem), "{report}");
}

/// The pixel is shown a scanline later, and the search for that run is too hard with cells of this size.
#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_padded_cell_that_wipes_the_end_of_the_last_breaks_a_lemma() {
    let report = Exported::new("layers.translucent")
        .edit_circuit("else if (resumed_q)", "else if (1'b0)")
        .failure();
    assert!(report.contains("`lemma_painted` ("), "{report}");
}

#[test]
fn a_floor_that_shows_in_the_sky() {
    breaks(
        ["racer", "scene.floor-map"],
        ["is_off_q <= point_is_sky ||", "is_off_q <="],
        "the_floor_shows_its_map",
    );
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn a_tone_that_is_an_octave_too_high() {
    breaks(
        ["hardest", "scene.engine"],
        ["tone = led && lines_q[4];", "tone = led && lines_q[3];"],
        "the_tone_has_its_pitch",
    );
}
