//! Follows the lesson as its reader would. With `UPDATE_DOCS=1`, this also redraws the lesson's pictures.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use fpga::family::{Family, Ice40};
use platform::tools::Tool;

use crate::common::succeed;
use crate::diagram;

const PAGE: &str = include_str!("../../docs/lesson.md");
const SIGNALS: [&str; 11] = [
    "engine.hit_valid",
    "engine.hit_a",
    "engine.hit_b",
    "manifold_builder.done",
    "manifold_builder.along.vertical",
    "manifold_builder.along.depth",
    "manifold_builder.along.closing",
    "velocity_solver.address.at_b",
    "velocity_solver.address.vertical",
    "velocity_solver.write",
    "velocity_solver.new_motion.velocity",
];

/// Returns the language and text of each code block.
fn blocks() -> Vec<(&'static str, &'static str)> {
    let inside = PAGE.split("```").skip(1).step_by(2);
    inside
        .map(|block| block.split_once('\n').unwrap())
        .collect()
}

fn source(file: &str) -> &'static str {
    let mut texts = blocks().into_iter().map(|(_, text)| text);
    texts
        .find(|text| text.starts_with(&format!("// {file}\n")))
        .unwrap()
}

/// Runs `lines` in `folder`. Returns what they print, and whether they all succeed.
fn shell(folder: &Path, lines: &str) -> (String, bool) {
    let output = Command::new("sh")
        .args([
            "-ec",
            &format!("spritegate() {{ \"$0\" \"$@\" 2>&1; }}\n{lines}"),
        ])
        .arg(env!("CARGO_BIN_EXE_spritegate"))
        .current_dir(folder)
        .output()
        .unwrap();
    (
        String::from_utf8(output.stdout).unwrap(),
        output.status.success(),
    )
}

/// Strips the digits and spaces, because times vary and z3 may choose another counterexample.
fn without_numbers(line: &str) -> String {
    line.replace(|it: char| it.is_ascii_digit() || it == ' ', "")
}

fn cells(folder: &Path, file: &str) -> u64 {
    let script = format!("read_verilog {file}; synth_ice40 -json design.json");
    succeed(
        Tool::Yosys
            .command()
            .unwrap()
            .current_dir(folder)
            .args(["-q", "-p", &script]),
    );
    let options = "--hx8k --package ct256 --json design.json --pack-only --report report.json";
    let mut pack = Ice40.spec().nextpnr.command().unwrap();
    succeed(pack.current_dir(folder).args(options.split(' ')));
    let report = fs::read(folder.join("report.json")).unwrap();
    let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
    report["utilization"]["ICESTORM_LC"]["used"]
        .as_u64()
        .unwrap()
}

fn update(image: &str, bytes: &[u8]) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("docs/images")
        .join(image);
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, bytes).unwrap();
    }
    fs::read(path).unwrap()
}

#[test]
fn its_commands_print_what_it_shows_and_its_figures_are_current() {
    let (folder, blocks) = (tempfile::tempdir().unwrap(), blocks());
    let (folder, mut pictures) = (folder.path(), Vec::new());
    for (place, &(language, text)) in blocks.iter().enumerate() {
        if let "verilog" | "toml" = language {
            let (_, name) = text.lines().next().unwrap().split_once(' ').unwrap();
            fs::write(folder.join(name), text).unwrap();
        } else if language == "sh" {
            let shown = blocks
                .get(place + 1)
                .filter(|(language, _)| *language == "text");
            let shown = shown.map_or("", |(_, text)| text);
            let (printed, has_succeeded) = shell(folder, text);
            let should_fail = shown.contains("FAILED") || shown.contains("error:");
            assert_eq!(has_succeeded, !should_fail, "{text}{printed}");
            let printed: Vec<_> = printed.lines().map(without_numbers).collect();
            for line in shown.lines().filter(|line| line.trim() != "…") {
                assert!(
                    printed.contains(&without_numbers(line)),
                    "{line} {printed:#?}"
                );
            }
            pictures.extend(fs::read(folder.join("counterexamples/aabb.wrap.png")));
        }
    }
    assert!(folder.join("bounce.html").exists());
    update("lesson-boxes.png", &pictures[0]);

    for file in ["my.v", "wide.v", "subtract.v", "ours.v"] {
        let row = PAGE
            .lines()
            .find(|line| line.starts_with(&format!("| `{file}`")));
        let cells = cells(folder, file);
        assert!(
            row.unwrap().ends_with(&format!("| {cells} |")),
            "{file} has {cells} cells"
        );
        assert!(file != "ours.v" || cells <= 60, "the core has grown");
    }

    let waves = diagram::read(&fs::read(folder.join("why.vcd")).unwrap(), &SIGNALS);
    let at = |rows: std::ops::Range<usize>, clock: usize| -> Vec<_> {
        waves[rows].iter().map(|wave| wave.values[clock]).collect()
    };
    let [hits, readings, writes] = [0, 3, 9].map(|row| -> Vec<_> {
        let values = &waves[row].values;
        (0..values.len()).filter(|&it| values[it] == 1).collect()
    });
    assert_eq!((hits.len(), at(1..3, hits[0])), (1, vec![0, 2]));
    assert_eq!(at(4..7, readings[0] + 1), [1, 1, 1]);
    assert_eq!(
        writes
            .iter()
            .map(|&clock| at(7..11, clock))
            .collect::<Vec<_>>(),
        [
            [1, 0, 1, 256],
            [0, 0, 1, -256],
            [1, 1, 1, 256],
            [0, 1, 1, -256]
        ]
    );
    let svg = diagram::draw(&waves, hits[0] - 1..writes[3] + 2);
    assert!(
        update("lesson-waveform.svg", svg.as_bytes()) == svg.as_bytes(),
        "run `UPDATE_DOCS=1 cargo test --test proofs lesson`"
    );
}

#[test]
fn the_slips_that_it_invites_are_refuted() {
    let folder = tempfile::tempdir().unwrap();
    for (right, wrong) in [
        ("dx < 16 || dx > 1008", "ax - bx < 16 || ax - bx > 1008"),
        ("dx > 1008", "dx >= 1008"),
    ] {
        fs::write(
            folder.path().join("my.v"),
            source("subtract.v").replace(right, wrong),
        )
        .unwrap();
        let (printed, _) = shell(folder.path(), "spritegate prove aabb.wrap --mine my.v");
        assert!(printed.contains("box A is at"), "{wrong}: {printed}");
    }
}
