//! Tests what a user of the release may rely on: traces, pictures, Verilog ports and C names.
//!
//! The released command wrote the files in `released/`. Each file has sections that start with `$` and the
//! arguments. A later release may add ports and names, but must not change these.

#[path = "../common/mod.rs"]
mod common;
mod rust_api;

use std::fs;

use common::{spritegate, succeed};

/// Returns each section's arguments and its lines.
fn sections(file: &str) -> Vec<(&str, Vec<&str>)> {
    let sections = file.split("$ ").skip(1).map(|section| {
        let (arguments, lines) = section.split_once('\n').unwrap();
        (arguments, lines.lines().collect())
    });
    let sections: Vec<(_, Vec<_>)> = sections.collect();
    assert!(!sections.is_empty() && sections.iter().all(|(_, lines)| !lines.is_empty()));
    sections
}

/// Runs the command in an empty folder, and returns the first of `names` that it writes there.
fn written(arguments: &str, names: &[&str]) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let arguments = arguments
        .split(' ')
        .map(|word| word.replace("ROOT", env!("CARGO_MANIFEST_DIR")));
    succeed(spritegate().args(arguments).current_dir(&folder));
    let mut files = names.iter().map(|name| fs::read(folder.path().join(name)));
    files.find_map(Result::ok).unwrap()
}

/// These are the model's traces, to which the other tests hold the circuit.
///
/// `mixed` and the swarms appear twice. The short trace is the first release's, and ends before its first
/// glancing hit, which that release resolved from the wrong side. The long one is the second release's.
/// `platformer` has new ground since then, and in `shooter` shots now hit what they used to pass through.
/// `pong` and `shooter` round towards 0, and a trace has sprites' own variables.
#[test]
fn traces_are_as_released() {
    for (arguments, digest) in sections(include_str!("released/traces.txt")) {
        let trace = written(
            &format!("{arguments} --engine model --trace trace"),
            &["trace"],
        );
        assert_eq!(
            [sha1_smol::Sha1::from(trace).digest().to_string()],
            digest[..],
            "{arguments}"
        );
    }
}

/// The scenes are of format 1, so this tests the migration. Each digest is of the last frame's RGB bytes.
/// Since the release, the digit 0 has gained its stroke.
#[test]
fn pictures_are_as_released() {
    for (arguments, digest) in sections(include_str!("released/pictures.txt")) {
        let png = written(
            &format!("{arguments} --engine model --png a.png"),
            &["a.png"],
        );
        let pixels = image::load_from_memory(&png).unwrap().into_rgb8();
        let found = sha1_smol::Sha1::from(pixels.as_raw()).digest().to_string();
        assert_eq!([found], digest[..], "{arguments}");
    }
}

#[test]
fn top_modules_keep_their_names_and_ports() {
    for (arguments, released) in sections(include_str!("released/ports.txt")) {
        let verilog = String::from_utf8(written(arguments, &["core.v", "top.v"])).unwrap();
        let lines = verilog
            .lines()
            .skip_while(|line| !line.starts_with("module "));
        let header = lines.take_while(|line| *line != ");").map(|line| {
            let code = line
                .split(['/', ',', '('])
                .next()
                .unwrap()
                .split_whitespace();
            code.filter(|word| !["wire", "reg"].contains(word))
                .collect::<Vec<_>>()
                .join(" ")
        });
        let header: Vec<_> = header.filter(|line| !line.is_empty()).collect();
        // New ports go last, because a user may connect ports by position.
        assert_eq!(
            header[..released.len().min(header.len())],
            released,
            "{arguments}"
        );
    }
}

#[test]
fn headers_keep_their_names_values_and_signatures() {
    let without_spaces = |text: &str| text.split_whitespace().collect::<String>();
    for (arguments, released) in sections(include_str!("released/c-names.txt")) {
        let header = String::from_utf8(written(arguments, &["core.h"])).unwrap();
        let code = header
            .split("/*")
            .map(|part| part.split_once("*/").map_or(part, |(_, code)| code));
        let code = code.collect::<String>();
        for name in released {
            let is_kept = match name.starts_with("#define") {
                true => code
                    .lines()
                    .any(|line| without_spaces(line) == without_spaces(name)),
                false => without_spaces(&code).contains(&without_spaces(name)),
            };
            assert!(is_kept, "{arguments}: `{name}` has gone or changed");
        }
    }
}
