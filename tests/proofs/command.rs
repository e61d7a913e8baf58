use tempfile::TempDir;

use crate::common::{fail, spritegate, succeed};

/// Returns the name and the verdict on each line of a report.
pub fn outcomes(report: &str) -> Vec<Vec<&str>> {
    let words = report.lines().map(str::split_whitespace);
    words.map(|words| words.take(2).collect()).collect()
}

#[test]
fn the_manual_names_every_proof() {
    let manual = include_str!("../../docs/proofs.md");
    let list = succeed(spritegate().args(["prove", "--list"]));
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        // The manual lists the proofs of the synthesised netlists under one name for all FPGA families.
        let name = name
            .replace(".ice40", "")
            .replace(".ecp5", "")
            .replace(".gowin", "");
        assert!(
            manual.contains(&format!("`{name}`")),
            "docs/proofs.md lacks {name}"
        );
    }
}

#[test]
fn names_select_by_prefix_and_an_empty_folder_stays_empty() {
    let folder = TempDir::new().unwrap();
    let arguments = ["prove", "wish", "aabb.wrap", "wishbone"];
    let report = succeed(spritegate().args(arguments).current_dir(&folder));
    assert_eq!(
        outcomes(&report),
        [["aabb.wrap", "proved"], ["wishbone.target", "proved"]]
    );
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_textbook_detector_is_refuted_with_true_coordinates() {
    let report = succeed(spritegate().args(["prove", "aabb.textbook"]));
    let point = |after: &str| -> [u32; 2] {
        let (_, rest) = report.split_once(after).unwrap();
        let (x, y) = rest.split_once(')').unwrap().0.split_once(", ").unwrap();
        [x, y].map(|number| number.parse().unwrap())
    };
    let (a, b, pixel) = (point("A is at ("), point("B is at ("), point("pixel ("));
    for corner in [a, b] {
        let holds = |axis: usize| (corner[axis]..corner[axis] + 16).contains(&pixel[axis]);
        assert!(holds(0) && holds(1), "{report}");
    }
    assert!(
        a.into_iter().chain(b).any(|start| start + 16 > 1023),
        "{report}"
    );
    assert!(
        report.contains("refuted") && report.contains("hit = 0"),
        "{report}"
    );
}

#[test]
fn a_time_out_is_a_failure() {
    let error = fail(spritegate().args(["prove", "wishbone", "aabb.textbook", "--timeout", "0"]));
    assert!(
        error.contains("not proved: aabb.textbook, wishbone.target"),
        "{error}"
    );
}

#[test]
fn the_long_proofs_run_only_if_asked_for() {
    // There is no circuit to read, so every proof that is tried is reported as a failure.
    let is_tried = |choice: &str| {
        let folder = TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("proofs")).unwrap();
        let error = fail(
            spritegate()
                .args(["prove", choice, "--from"])
                .arg(folder.path()),
        );
        error.lines().last().unwrap().contains("render.4096")
    };
    assert!(is_tried("--long") && is_tried("render") && !is_tried("--jobs=1"));
}

#[test]
fn an_unknown_name_is_refused_with_the_choices() {
    let error = fail(spritegate().args(["prove", "aabb", "vag"]));
    assert!(
        error.contains("\"vag\"") && error.contains("vga, world"),
        "{error}"
    );
}

#[test]
fn a_folder_that_was_never_exported_is_refused() {
    let folder = TempDir::new().unwrap();
    let error = fail(spritegate().args(["prove", "--from"]).arg(folder.path()));
    assert!(error.contains("--export"), "{error}");
}

#[test]
fn a_missing_yosys_is_reported_once() {
    let nowhere = TempDir::new().unwrap();
    let mut command = spritegate();
    command
        .arg("prove")
        .env("PATH", nowhere.path())
        .env("SPRITEGATE_CACHE", nowhere.path());
    let error = fail(&mut command);
    assert_eq!(error.matches("tools --install").count(), 1, "{error}");
}
