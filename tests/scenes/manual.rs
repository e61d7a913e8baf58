//! The scenes that the manual prints are valid, its commands run, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::succeed;
use crate::project::*;
use crate::shared::ldtk;

/// These need a display, the network, minutes or a board, so only their flags are checked here.
const DEMANDING: [&str; 5] = ["play", "build", "flash", "tools", "prove"];
/// Their commands need the files that they have the reader write, and tests of their own follow them.
const WALKTHROUGHS: [&str; 2] = ["tutorial.md", "lesson.md"];

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap();
    let paths = docs
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let paths = paths.chain(["README.md", "CHANGELOG.md"].map(|name| root.join(name)));
    paths
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

#[test]
fn each_pages_commands_run_in_an_empty_folder() {
    let mut ran = 0;
    for (path, page) in pages() {
        let project = Project::new();
        let blocks = page
            .split("```")
            .filter_map(|block| block.strip_prefix("sh\n"));
        let lines = blocks
            .flat_map(str::lines)
            .filter(|_| !WALKTHROUGHS.iter().any(|it| path.ends_with(it)));
        for line in lines.filter_map(|line| line.strip_prefix("spritegate ")) {
            let words = shlex::split(line).unwrap();
            let mut command = project.command(&[]);
            let is_demanding = DEMANDING.contains(&words[0].as_str());
            succeed(command.args(words).args(is_demanding.then_some("--help")));
            ran += usize::from(!is_demanding);
        }
    }
    assert!(ran > 12, "{ran}");
}

#[test]
fn each_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = |it: &char| it.is_alphanumeric() || " -_".contains(*it);
        let words: String = heading.chars().filter(kept).collect();
        words.trim().replace(' ', "-").to_lowercase()
    };
    let mut links = 0;
    for (path, page) in pages() {
        let targets = page
            .split("](")
            .skip(1)
            .map(|rest| rest.split_once(')').unwrap().0);
        for link in targets.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            assert!(target.exists(), "{}: {link}", path.display());
            if !heading.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|it| anchor(it) == heading),
                    "{}: {link}",
                    path.display()
                );
            }
            links += 1;
        }
    }
    assert!(links > 100);
}

fn examples(page: &str) -> Vec<&str> {
    let blocks = page.split("```toml").skip(1);
    let examples: Vec<_> = blocks
        .map(|block| block.split_once("```").unwrap().0)
        .collect();
    assert!(!examples.is_empty());
    examples
}

#[test]
fn each_reference_example_is_a_scene_that_shows_something() {
    let project = Project::new();
    for (name, size) in [
        ("ball", [16, 16]),
        ("brick", [16, 16]),
        ("walk", [64, 16]),
        ("tiles", [128, 128]),
    ] {
        project.write_image(&format!("{name}.png"), size, |_, _| RED);
    }
    project.write("level.nam", [0x82; 960]);
    project.write("tiles.chr", [0xff; 4096]);
    project.write("level.pal", crate::shared::nes::PALETTE);
    project.write("level.tmx", include_str!("tiled/flipped.tmx"));
    project.write("many.png", include_bytes!("tiled/many.png"));
    let cave = ldtk::with(
        ldtk::rich_level(),
        serde_json::json!({ "identifier": "Cave" }),
    );
    project.write(
        "world.ldtk",
        ldtk::world(&[ldtk::rich_level(), cave]).to_string(),
    );
    project.write("song.mid", crate::sound_files::band());
    project.write("engine.wav", crate::sound_files::extensible(2));
    let blank = project.picture("format = 1");
    for page in [
        include_str!("../../docs/scenes.md"),
        include_str!("../../docs/maps.md"),
        include_str!("../../docs/ldtk.md"),
        include_str!("../../docs/worlds.md"),
        include_str!("../../docs/rules.md"),
        include_str!("../../docs/promises.md"),
        include_str!("../../docs/sound.md"),
        include_str!("../../README.md"),
    ] {
        for example in examples(page) {
            assert!(project.picture(example) != blank, "{example}");
        }
    }
}

#[test]
fn the_readmes_figures_are_the_benchmarks() {
    let readme = include_str!("../../README.md");
    let column = |table: &str, scene: &str, column: usize| {
        let page = include_str!("../../docs/benchmark.md");
        let (_, rows) = page.split_once(&format!("<!-- {table} -->")).unwrap();
        let (_, row) = rows.split_once(&format!("| `{scene}` | ")).unwrap();
        row.split(" | ").nth(column).unwrap()
    };
    for scene in ["bounce", "swarm-2048", "swarm-8192"] {
        let cells = format!("| {} of ", column("scenes", scene, 1));
        let fmax = format!("| {} MHz |", column("scenes", scene, 3));
        let has_both = |line: &str| line.replace(',', "").contains(&cells) && line.contains(&fmax);
        assert!(readme.lines().any(has_both), "{scene}: {cells}… {fmax}");
    }
    for (place, unit) in [(0, "frames a second"), (2, "times")] {
        let mut figures = [
            "bounce",
            "breakout",
            "swarm-256",
            "swarm-1024",
            "platformer",
        ]
        .map(|scene| column("speed", scene, place).parse::<f64>().unwrap());
        figures.sort_by(f64::total_cmp);
        let range = format!(" {:.0} to {:.0} {unit}", figures[0], figures[4]);
        assert!(readme.contains(&range), "{range}");
    }
}

#[test]
fn the_readme_claims_no_more_of_the_proofs_than_their_page_does() {
    let (readme, proofs) = (
        include_str!("../../README.md"),
        include_str!("../../docs/proofs.md"),
    );
    let (_, mutants) = proofs.split_once("Caught by theorems").unwrap();
    let shares = mutants.split("**").skip(1).step_by(2).take(2);
    let claim = readme
        .lines()
        .find(|line| line.contains("planted faults"))
        .unwrap();
    assert_eq!(
        shares.filter(|share| claim.contains(share)).count(),
        2,
        "{claim}"
    );
    assert_eq!(claim.matches('%').count(), 2, "{claim}");
}
