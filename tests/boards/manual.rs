//! Makes the manual's table of what fits where, and its wiring pictures. Set `UPDATE_DOCS=1` to write them.

use std::fs;
use std::path::Path;

use fpga::Board;

use crate::common::{spritegate, succeed};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs");
const TABLE_MARKS: [&str; 2] = ["<!-- fits -->\n", "<!-- end of fits -->"];
/// Each line names a scene and a board that has the memory for it, but not the logic. `make bitstreams` checks
/// that these builds fail, and that no others do.
const SHORT_OF_LOGIC: &str = include_str!("../../scripts/short-of-logic.txt");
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
    let mut scenes = Vec::new();
    for scene in scene::built_in_names() {
        let said = succeed(spritegate().args(["check", scene]));
        scenes.push((scene, said.lines().last().unwrap().to_owned()));
    }
    // Boards that take the same scenes share a row.
    let mut rows: Vec<(Vec<&str>, Vec<String>)> = Vec::new();
    for board in Board::shipped_names() {
        let refusal =
            |(scene, roomy): &(&str, String)| match roomy.split([' ', ',']).any(|it| it == board) {
                false => Some(format!("`{scene}`")),
                true => (SHORT_OF_LOGIC
                    .lines()
                    .any(|it| it == format!("{scene} {board}")))
                .then(|| format!("`{scene}` (logic)")),
            };
        let refused: Vec<_> = scenes.iter().filter_map(refusal).collect();
        match rows.iter_mut().find(|row| row.1 == refused) {
            Some(row) => row.0.push(board),
            None => rows.push((vec![board], refused)),
        }
    }
    rows.sort_by_key(|row| row.1.len());
    let mut table = "| Board | Takes these built-in scenes |\n|---|---|\n".to_owned();
    for (boards, refused) in rows {
        let names = scenes.iter().map(|it| format!("`{}`", it.0));
        let taken: Vec<_> = names
            .filter(|name| !refused.iter().any(|it| it.starts_with(name)))
            .collect();
        let verdict = match refused.len() {
            0 => "All".to_owned(),
            few if few < taken.len() => format!("All but {}", refused.join(", ")),
            _ => format!("Only {}", taken.join(", ")),
        };
        table += &format!("| `{}` | {verdict} |\n", boards.join("`, `"));
    }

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
