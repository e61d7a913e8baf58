//! Makes the manual's table of what fits where, and its wiring pictures. Set `UPDATE_DOCS=1` to write them.

use std::fs;
use std::path::Path;

use fpga::Board;

use crate::common::{spritegate, succeed};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs");
const TABLE_MARKS: [&str; 2] = ["<!-- fits -->\n", "<!-- end of fits -->"];
/// These boards have the iCEBreaker's FPGA and flash, and so no column of their own.
const ALIKE: [&str; 2] = ["icebreaker-dvi", "icebreaker-gamepad"];
const WIRED: [&str; 5] = [
    "colorlight-i5",
    "icebreaker-bitsy",
    "icepi-zero",
    "tangnano-20k",
    "tangnano-9k",
];

fn assert_up_to_date(name: &str, text: &str) {
    let path = Path::new(DOCS).join(name);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, text).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == text,
        "docs/{name} is out of date: set UPDATE_DOCS=1"
    );
}

#[test]
fn the_table_of_what_fits_where_is_what_check_says() {
    let mut boards = Board::shipped_names();
    boards.retain(|it| !ALIKE.contains(it));
    let mut rows: Vec<(Vec<String>, Vec<&str>)> = Vec::new();
    for scene in scene::built_in_names() {
        let said = succeed(spritegate().args(["check", scene]));
        let roomy: Vec<_> = said.lines().last().unwrap().split([' ', ',']).collect();
        let fits = Vec::from_iter(
            boards
                .iter()
                .map(|it| if roomy.contains(it) { "yes" } else { "no" }),
        );
        match rows.iter_mut().find(|row| row.1 == fits) {
            Some(row) => row.0.push(format!("`{scene}`")),
            None => rows.push((vec![format!("`{scene}`")], fits)),
        }
    }
    rows.sort_by_key(|row| row.1.iter().filter(|&&it| it == "no").count());
    let mut table = format!(
        "| Built-in scene | `{}` |\n|---|{}\n",
        boards.join("` | `"),
        "---|".repeat(boards.len())
    );
    table.extend(
        rows.iter()
            .map(|(scenes, fits)| format!("| {} | {} |\n", scenes.join(", "), fits.join(" | "))),
    );

    let page = fs::read_to_string(Path::new(DOCS).join("boards.md")).unwrap();
    let [start, end] = TABLE_MARKS.map(|mark| page.find(mark).unwrap());
    assert_up_to_date(
        "boards.md",
        &[&page[..start], TABLE_MARKS[0], &table, &page[end..]].concat(),
    );
}

#[test]
fn each_wiring_picture_is_drawn_from_its_board_file_and_has_two_pads() {
    let scratch = tempfile::tempdir().unwrap();
    for board in WIRED {
        let name = format!("wiring-{board}.svg");
        succeed(
            spritegate()
                .current_dir(&scratch)
                .args(["boards", "--wiring", board, "--out", &name]),
        );
        let picture = fs::read_to_string(scratch.path().join(&name)).unwrap();
        crate::assert_mentions(&picture, &["First pad", "Second pad"]);
        assert_up_to_date(&format!("images/{name}"), &picture);
    }
}
