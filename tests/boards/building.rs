//! Tests `spritegate build`, `check` and `tools`.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::common::{fail, spritegate, succeed};
use crate::stand_ins::StandIns;
use crate::timing::assert_icetime_agrees;
use crate::{assert_mentions, report};

/// Returns the command for a build with the real tools, into the folder `out`.
fn build(arguments: &str, out: &Path) -> Command {
    let mut command = spritegate();
    command
        .arg("build")
        .args(arguments.split(' '))
        .arg("--out")
        .arg(out);
    command
}

fn has_results(out: &Path) -> bool {
    ["top.bin", "top.bit", "report.json"]
        .iter()
        .any(|name| out.join(name).exists())
}

/// Returns the files in a folder that are not hidden, with their contents.
fn contents(out: &Path) -> BTreeMap<String, Vec<u8>> {
    let files = fs::read_dir(out)
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file())
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    files
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

/// Requires that `command` fails, leaves `out` as it was, and says so. Returns its error.
fn fails_and_keeps(command: &mut Command, out: &Path) -> String {
    let (before, error) = (contents(out), fail(command));
    assert!(has_results(out) && contents(out) == before, "{error}");
    assert_mentions(&error, &["are older"]);
    error
}

#[test]
fn bounce_is_small_and_fast() {
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path().join("mes scènes; $(echo)");
    succeed(&mut build("bounce --board icebreaker", &out));
    assert_icetime_agrees(&out);
    let report = report(&out);
    assert!(report["logic_cells"].as_u64().unwrap() <= 750, "{report}");
    assert!(report["fmax_mhz"].as_f64().unwrap() >= 43.2, "{report}");
    assert_eq!(report["logic_cells_available"], 5280);
    assert_mentions(&report["tools"].to_string(), &["Yosys 0.", "nextpnr-0."]);
    let bitstream = fs::read(out.join("top.bin")).unwrap();
    assert!(
        bitstream
            .windows(4)
            .any(|sync_word| sync_word == [0x7e, 0xaa, 0x99, 0x7e])
    );

    let budget = succeed(spritegate().args(["check", "bounce", "--board", "icebreaker"]));
    let rams = format!("{} of the 30 block RAMs", report["block_rams"]);
    assert_mentions(&budget, &[&rams, "clocks a frame", "overflow: impossible"]);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn bounce_fits_the_go_board_and_a_larger_scene_does_not() {
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path();
    succeed(&mut build("bounce --board go-board", out));
    assert_eq!(report(out)["logic_cells_available"], 1280);
    assert_icetime_agrees(out);

    fs::write(out.join("large.toml"), include_str!("many_features.toml")).unwrap();
    let error = fails_and_keeps(
        build("large.toml --board go-board", out).current_dir(out),
        out,
    );
    assert_mentions(
        &error,
        &["does not fit go-board", "logic cells", "1280", "Reduce"],
    );
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn an_spi_engine_of_128_sprites_builds_for_the_icebreaker_and_listens_on_pmod2() {
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path();
    succeed(&mut build(
        "mixed --board icebreaker --bus spi --sprites 128",
        out,
    ));
    assert_icetime_agrees(out);
    let run = |tool, arguments: &str| {
        succeed(
            Command::new(tool)
                .current_dir(out)
                .args(arguments.split(' ')),
        )
    };
    run("iceunpack", "top.bin top.asc");
    // Only the inputs that something reads are listed.
    let verilog = run("icebox_vlog", "-s -l -d sg48 top.asc");
    let header = verilog.split_once(';').unwrap().0;
    let (of_spi, of_flash) = (
        ["input pin_23", "input pin_25", "input pin_27"],
        "input pin_17",
    );
    assert_mentions(header, &[&of_spi[..], &[of_flash]].concat());
    assert_eq!(header.matches("input").count(), 4, "{header}");
}

#[test]
fn missing_either_clock_keeps_the_last_bitstream() {
    for (pixel, serial, clock) in [(24.9, 200.0, "pixel clock"), (40.0, 124.0, "serial clock")] {
        let mut tools = StandIns::new();
        let build = "build bounce --board ulx3s-25f --out out";
        succeed(&mut tools.spritegate(build));
        (tools.pixel_fmax, tools.serial_fmax) = (pixel, serial);
        let other = build.replace("bounce", "balls");
        let error = fails_and_keeps(&mut tools.spritegate(&other), &tools.path("out"));
        assert_mentions(&error, &["timing is not met", clock, "--seed"]);
    }
}

#[test]
fn exporting_another_design_removes_the_old_bitstream() {
    let tools = StandIns::new();
    succeed(&mut tools.spritegate("build bounce --board icebreaker --out out"));
    succeed(&mut tools.spritegate("export bounce --board icebreaker --out out"));
    assert!(has_results(&tools.path("out")));
    succeed(&mut tools.spritegate("export balls --board icebreaker --out out"));
    assert!(!has_results(&tools.path("out")));
}

#[test]
fn another_family_leaves_nothing_of_the_first() {
    let tools = StandIns::new();
    let names = || {
        contents(&tools.path("out"))
            .into_keys()
            .collect::<Vec<_>>()
            .join(" ")
    };
    succeed(&mut tools.spritegate("build bounce --board icebreaker --out out"));
    succeed(&mut tools.spritegate("build bounce --board ulx3s-25f --out out"));
    assert_eq!(names(), "report.json top.bit top.lpf top.v");
    succeed(&mut tools.spritegate("export bounce --board icebreaker --out out"));
    assert_eq!(names(), "top.pcf top.v");
}

#[test]
fn a_mistake_in_a_flag_or_a_scene_keeps_the_last_bitstream() {
    let tools = StandIns::new();
    fs::write(tools.path("bad.toml"), "edges = 3").unwrap();
    succeed(&mut tools.spritegate("build bounce --board icebreaker --out out"));
    for command in ["build", "export", "flash"] {
        for mistake in [
            "bad.toml --board icebreaker",
            "bounce --board icebraker",
            "bounce --board go-board --bus spi",
        ] {
            fails_and_keeps(
                &mut tools.spritegate(&format!("{command} {mistake} --out out")),
                &tools.path("out"),
            );
        }
    }
}

#[test]
fn a_killed_build_keeps_the_last_bitstream_and_ends_its_tool() {
    let tools = StandIns::new();
    succeed(&mut tools.spritegate("build bounce --board icebreaker --out out"));
    let before = contents(&tools.path("out"));
    // The stand-in holds this pipe open for as long as it runs.
    succeed(Command::new("mkfifo").arg(tools.path("calls/lifeline")));
    let mut command = tools.spritegate("build balls --board icebreaker --out out");
    let mut build = command.env("HANGING_TOOL", "yosys").spawn().unwrap();
    let lifeline = File::open(tools.path("calls/lifeline")).unwrap();
    build.kill().and_then(|()| build.wait()).unwrap();
    assert_eq!(std::io::read_to_string(lifeline).unwrap(), "");
    assert!(contents(&tools.path("out")) == before);
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn swarm_256_meets_its_budget_on_the_icebreaker() {
    let scratch = tempfile::tempdir().unwrap();
    succeed(&mut build("swarm-256 --board icebreaker", scratch.path()));
    assert_icetime_agrees(scratch.path());
    let report = report(scratch.path());
    assert!(report["logic_cells"].as_u64().unwrap() <= 4200, "{report}");
    assert!(report["fmax_mhz"].as_f64().unwrap() >= 32.0, "{report}");
}

#[test]
fn any_tools_failure_is_quoted_and_keeps_the_last_bitstream() {
    for tool in ["yosys", "nextpnr-ice40", "icepack"] {
        let tools = StandIns::new();
        let build = "build bounce --board icebreaker --out out";
        succeed(&mut tools.spritegate(build));
        let mut other = tools.failing(&build.replace("bounce", "balls"), tool, "ERROR: no luck");
        let error = fails_and_keeps(&mut other, &tools.path("out"));
        assert_mentions(&error, &["ERROR: no luck", &format!("out/work/{tool}.log")]);
    }
}

#[test]
fn each_ulx3s_is_built_for_its_own_part_at_the_slowest_grade() {
    for size in [12, 25, 45, 85] {
        let tools = StandIns::new();
        let build = format!("build bounce --board ulx3s-{size}f --out out --seed 7");
        succeed(&mut tools.spritegate(&build));
        let call = tools.call_of("nextpnr-ecp5").unwrap().join(" ");
        let part = format!("--{size}k --package CABGA381 --speed 6");
        assert_mentions(&call, &[&part, "--lpf top.lpf", "--seed 7"]);
    }
}

#[test]
fn the_12f_is_held_to_its_rating_though_nextpnr_offers_more() {
    let mut tools = StandIns::new();
    tools.ecp5_cells = 13_000;
    let error = fail(&mut tools.spritegate("build bounce --board ulx3s-12f --out out"));
    assert_mentions(&error, &["rated for", "13000"]);
}

#[test]
fn too_many_pixels_are_refused_before_any_tool_runs() {
    let tools = StandIns::new();
    // Each different picture of this size takes four block RAMs.
    let mut scene = "format = 1\n".to_owned();
    for picture in 0..4 {
        let name = format!("huge{picture}.png");
        let mut encoder = png::Encoder::new(File::create(tools.path(&name)).unwrap(), 64, 64);
        encoder.set_color(png::ColorType::Grayscale);
        let greys: Vec<u8> = (0..64 * 64)
            .map(|pixel| ((pixel + picture) % 13 * 17) as u8)
            .collect();
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&greys)
            .unwrap();
        scene += &format!("[[sprite]]\nposition = [0, 0]\nimage = \"{name}\"\n");
    }
    fs::write(tools.path("scene.toml"), scene).unwrap();
    succeed(&mut tools.spritegate("check scene.toml --board icebreaker"));
    succeed(&mut tools.spritegate("build bounce --board go-board --out out"));
    fs::remove_file(tools.path("calls/yosys")).unwrap();
    for command in ["check", "export --out out", "build --out out"] {
        let error = fail(&mut tools.spritegate(&format!("{command} scene.toml --board go-board")));
        assert_eq!(error.contains("are older"), command != "check");
        assert_mentions(
            &error,
            &["block RAMs", "go-board has 16", "huge0.png has 4096 pixels"],
        );
    }
    assert_eq!(tools.call_of("yosys"), None);
}

#[test]
fn a_gowin_part_is_named_in_full_and_all_of_its_logic_is_counted() {
    for (board, device, family) in [
        ("tangnano-9k", "GW1NR-LV9QN88PC6/I5", "GW1N-9C"),
        ("tangnano-20k", "GW2AR-LV18QN88C8/I7", "GW2A-18C"),
    ] {
        let tools = StandIns::new();
        succeed(&mut tools.spritegate(&format!("build bounce --board {board} --out out")));
        let arguments = |tool| tools.call_of(tool).unwrap().join(" ");
        assert_mentions(&arguments("nextpnr-himbaechel-gowin"), &[device, family]);
        assert_mentions(&arguments("gowin_pack"), &[family, "--mspi_as_gpio"]);
        assert_eq!(
            report(&tools.path("out"))["logic_cells"],
            1000 + 200 + 6 * 5
        );
        assert!(tools.path("out/top.fs").exists());
    }
}

#[test]
fn only_a_build_for_gowin_installs_its_tools() {
    let tools = StandIns::new();
    tools.uninstall("gowin_pack");
    let run = |arguments: &str| {
        let mut command = tools.spritegate(arguments);
        command
            .env_remove("SPRITEGATE_TOOLS")
            .env("SPRITEGATE_CACHE", tools.path("cache"));
        command
    };
    succeed(&mut run("build bounce --board icebreaker --out out"));
    succeed(&mut run("export bounce --board tangnano-9k --out out"));
    let error = fail(&mut run("build bounce --board tangnano-9k --out out"));
    assert_mentions(
        &error,
        &["Installing nextpnr and Apicula", "Python 3 is needed"],
    );
}

#[test]
fn hdmi_costs_nothing_unless_it_is_asked_for_and_needs_a_socket() {
    let tools = StandIns::new();
    let has_packets = |options: &str| {
        succeed(&mut tools.spritegate(&format!("export testcard --out out --board {options}")));
        fs::read_to_string(tools.path("out/top.v"))
            .unwrap()
            .contains("packet_encoder")
    };
    assert_eq!(
        [
            "ulx3s-25f",
            "ulx3s-25f --hdmi",
            "tangnano-9k --hdmi --bus spi"
        ]
        .map(has_packets),
        [false, true, true]
    );
    let error =
        fail(&mut tools.spritegate("export testcard --board icebreaker-dvi --hdmi --out out"));
    assert_mentions(&error, &["icebreaker-dvi", "leave --hdmi out"]);
}

#[test]
fn a_missing_tool_is_named_with_its_remedy() {
    let tools = StandIns::new();
    tools.uninstall("icepack");
    let remedy = ["icepack was not found", "spritegate tools --install"];
    let error = fail(&mut tools.spritegate("build bounce --board icebreaker --out out"));
    assert_mentions(&error, &remedy);
    assert!(!tools.path("out").exists());

    let listing = succeed(&mut tools.spritegate("tools"));
    assert_mentions(&listing, &remedy);
    assert_mentions(&listing, &["bin/yosys", "yosys 1.0"]);
}

#[test]
fn installing_without_python_says_so() {
    let tools = StandIns::new();
    let mut install = tools.spritegate("tools --install");
    let error = fail(install.env("SPRITEGATE_CACHE", tools.path("cache")));
    assert_mentions(&error, &["Python 3 is needed"]);
}
