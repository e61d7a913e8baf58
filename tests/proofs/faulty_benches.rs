//! Tests the ways in which a proof could pass without showing anything.

use crate::common::succeed;
use crate::exported::Exported;

const WISHBONE: &str = "proofs/wishbone/one_answer.sv";

fn assert_fails_with(exported: Exported, reason: &str) {
    let report = exported.failure();
    assert!(report.contains(reason), "{report}");
}

fn with_statement(statement: &str) -> Exported {
    Exported::new("wishbone.target").edit(WISHBONE, "endmodule", &format!("{statement}\nendmodule"))
}

#[test]
fn files_saved_on_windows_still_prove() {
    let exported = Exported::new("wishbone.target")
        .edit(WISHBONE, "\n", "\r\n")
        .edit(WISHBONE, "// Theorem", "\u{feff}// Theorem")
        .edit_circuit("\n", "\r\n");
    assert!(succeed(&mut exported.prove()).contains("proved"));
    assert!(!exported.path("counterexamples").exists());
}

#[test]
fn an_assumption_that_rules_out_all_work() {
    assert_fails_with(
        with_statement("always @* assume (!ready);"),
        "is never reached",
    );
}

#[test]
fn an_assumption_that_is_false_only_at_power_on() {
    let assumption = "logic on = 0; always @(posedge clock) on <= 1; always @* assume (on);";
    let exported = Exported::new("flash.streamer").edit(
        "proofs/flash/streamer.sv",
        "endmodule",
        &format!("{assumption}\nendmodule"),
    );
    assert_fails_with(exported, "allow no run");
}

#[test]
fn a_claim_that_is_inductive_but_false_at_power_on() {
    let claim = "logic on = 0; always @(posedge clock) on <= 1; always @* is_on : assert (on);";
    assert_fails_with(with_statement(claim), "is false 0 clocks after power-on");
}

#[test]
fn a_claim_that_fails_only_after_a_long_time() {
    let claim = "logic [31:0] n = 0; always @(posedge clock) n <= n + 1;
                 always @* is_small : assert (n < 1000000);";
    assert_fails_with(with_statement(claim), "in the induction step");
}

#[test]
fn a_register_with_no_initial_value_may_hold_anything() {
    let claim = "logic n; always @(posedge clock) n <= n; always @* is_zero : assert (!n);";
    assert_fails_with(with_statement(claim), "`is_zero`");
}

#[test]
fn a_signal_that_the_circuit_no_longer_has() {
    let renamed = Exported::new("wishbone.target").edit_circuit("phase_q", "stage_q");
    assert_fails_with(renamed, "phase_q");
}

#[test]
fn a_register_on_another_clock() {
    let gated = Exported::new("wishbone.target").edit_circuit("posedge clock", "posedge ready");
    assert_fails_with(gated, "yosys failed");
}

#[test]
fn a_known_bad_circuit_that_is_not_refuted() {
    let bench = "proofs/aabb/exact.sv";
    let blind = Exported::new("aabb.textbook").edit(bench, "assert (", "assert (1 || ");
    assert_fails_with(blind, "known to be wrong");
}
