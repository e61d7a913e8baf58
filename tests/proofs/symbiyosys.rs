//! Has SymbiYosys check some exported proofs again, with z3 as a program of its own.

use std::process::Command;

use platform::tools::Tool;

use crate::exported::Exported;

/// Returns the last line that SymbiYosys prints.
fn verdict(exported: &Exported, name: &str) -> String {
    let yosys = Tool::Yosys.locate().unwrap();
    let beside = |program: &str| {
        let own = yosys.file_name().unwrap().to_str().unwrap();
        yosys.with_file_name(own.replace("yosys", program))
    };
    let mut sby = Command::new(beside("sby"));
    for (option, program) in [
        ("--yosys", "yosys"),
        ("--smtbmc", "yosys-smtbmc"),
        ("--witness", "yosys-witness"),
    ] {
        sby.arg(option).arg(beside(program));
    }
    let output = sby
        .args(["-f", "proof.sby"])
        .current_dir(exported.path(name))
        .output()
        .unwrap();
    let log = String::from_utf8(output.stdout).unwrap();
    println!("{log}{}", String::from_utf8_lossy(&output.stderr));
    log.lines().last().unwrap().to_owned()
}

fn passes(name: &'static str) {
    let verdict = verdict(&Exported::new(name), name);
    assert!(verdict.ends_with("DONE (PASS, rc=0)"), "{name}: {verdict}");
}

#[test]
fn it_agrees_that_a_core_and_a_clocked_block_are_right() {
    ["aabb.wrap", "world.3"].into_iter().for_each(passes);
}

#[test]
fn it_finds_a_planted_bug() {
    let exported =
        Exported::new("aabb.wrap").edit_circuit("ahead || behind", "ahead || behind || lead == 16");
    let verdict = verdict(&exported, "aabb.wrap");
    assert!(verdict.contains("DONE (FAIL"), "{verdict}");
}

#[test]
#[ignore = "slow: `make proofs` runs it"]
fn it_agrees_on_more_blocks() {
    [
        "vga.640x480",
        "tmds.encoder",
        "wishbone.target",
        "spi.target",
        "sound.mixer",
    ]
    .into_iter()
    .for_each(passes);
}
