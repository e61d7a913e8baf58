//! Tests the shipped boards, and boards that a user describes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::common::{fail, spritegate, succeed};
use crate::stand_ins::StandIns;
use crate::{assert_mentions, report};

/// Returns the manual's example board, whose PLL is fed from an ordinary pin.
fn example_board() -> &'static str {
    let manual = include_str!("../../docs/boards.md");
    let block = manual.split_once("```toml\n").unwrap().1;
    block.split_once("```").unwrap().0
}

fn export(board: &str) -> (StandIns, std::process::Command) {
    let tools = StandIns::new();
    fs::write(tools.path("mine.toml"), board).unwrap();
    let command = tools.spritegate("export bounce --board mine.toml --out out");
    (tools, command)
}

fn words(text: &str) -> BTreeSet<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect()
}

#[test]
fn every_shipped_board_exports_its_pin_file_with_a_pin_for_each_port() {
    let listing = succeed(spritegate().arg("boards"));
    let boards: Vec<_> = listing
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(
        boards.join(" "),
        "colorlight-i5 go-board icebreaker icebreaker-bitsy icebreaker-dvi icebreaker-gamepad icepi-zero \
         tangnano-20k tangnano-9k ulx3s-12f ulx3s-25f ulx3s-45f ulx3s-85f"
    );
    for board in boards {
        let scratch = tempfile::tempdir().unwrap();
        let out = scratch.path();
        succeed(
            spritegate()
                .args(["export", "bounce", "--board", board, "--out"])
                .arg(out),
        );
        let (shipped, source) = match board {
            _ if board.starts_with("ulx3s") => ("top.lpf", "ulx3s.lpf".to_owned()),
            _ if board.starts_with("tang") => ("top.cst", format!("{board}.cst")),
            "colorlight-i5" | "icepi-zero" => ("top.lpf", format!("{board}.lpf")),
            _ => ("top.pcf", format!("{board}.pcf")),
        };
        let pins = fs::read_to_string(out.join(shipped)).unwrap();
        let source = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("constraints")
            .join(source);
        assert_eq!(pins, fs::read_to_string(source).unwrap());

        let verilog = fs::read_to_string(out.join("top.v")).unwrap();
        let header = verilog.split_once("module top (").unwrap().1.lines();
        let ports: Vec<_> = (header.take_while(|line| *line != ");"))
            .filter_map(|line| line.split(['/', ',']).next()?.split_whitespace().last())
            .collect();
        let is_pin = |line: &&str| {
            ["set_io", "LOCATE", "IO_LOC"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        let placed = pins.lines().filter(is_pin).collect::<Vec<_>>();
        assert_eq!(ports.len(), placed.len(), "{board}");
        assert!(
            words(&placed.join(" ")).is_superset(&ports.into_iter().collect()),
            "{board}"
        );
    }
}

#[test]
fn a_users_board_builds_with_the_real_tools() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    let as_notepad_saves_it = format!("\u{feff}{}", example_board().replace('\n', "\r\n"));
    fs::write(folder.join("ma carte é.toml"), as_notepad_saves_it).unwrap();
    let build = [
        "build",
        "bounce",
        "--board",
        "ma carte é.toml",
        "--out",
        ".",
    ];
    succeed(spritegate().current_dir(folder).args(build));
    assert_eq!(report(folder)["clock_mhz"], 25.125);
    assert_mentions(
        &fs::read_to_string(folder.join("top.pcf")).unwrap(),
        &[
            "set_io clock 21\n",
            "set_io -pullup yes button_up 112\n",
            "set_frequency clock 12\n",
        ],
    );
}

#[test]
fn a_users_ecp5_board_gets_differential_lanes_and_pulls() {
    let (tools, mut command) = export(
        r#"part = "lfe5u-45f"
           package = "CABGA381"
           clock_mhz = 48
           video = "tmds"
           [pins]
           clock = "g2"
           tmds_red = "A12"
           tmds_green = "A14"
           tmds_blue = "A16"
           tmds_clock = "A17"
           unused = { pin = "F1", pull = "down" }"#,
    );
    succeed(&mut command);
    assert_mentions(
        &fs::read_to_string(tools.path("out/top.lpf")).unwrap(),
        &[
            r#"LOCATE COMP "clock" SITE "G2";"#,
            r#"IOBUF PORT "tmds_red" IO_TYPE=LVCMOS33D"#,
            r#"IOBUF PORT "unused" IO_TYPE=LVCMOS33 PULLMODE=DOWN;"#,
            r#"FREQUENCY PORT "clock" 48 MHZ;"#,
        ],
    );
    fs::write(tools.path("game.toml"), include_str!("pins/scene.toml")).unwrap();
    for (command, lack) in [
        ("check game.toml", "`button_up`"),
        ("export bounce --bus spi --out out", "`spi_sck`"),
        ("flash bounce", "`loader`"),
    ] {
        let error = fail(&mut tools.spritegate(&format!("{command} --board mine.toml")));
        assert_mentions(&error, &[lack, "add"]);
    }
}

#[test]
#[ignore = "slow: `make bitstreams` runs it"]
fn a_users_gowin_board_builds_with_the_real_tools() {
    let lanes = "video = 'tmds'\n[pins]\ntmds_blue = 71\ntmds_blue_n = 70\ntmds_green = 73\ntmds_green_n = 72
        tmds_red = 75\ntmds_red_n = 74\ntmds_clock = 69\ntmds_clock_n = 68\n";
    let ports = "hsync vsync dvi_clock dvi_enable red_0 red_1 red_2 red_3 green_0 green_1 green_2 green_3 blue_0 blue_1 blue_2 blue_3";
    let pins = [
        25, 26, 27, 28, 29, 30, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42,
    ];
    let parallel = ports
        .split(' ')
        .zip(pins)
        .map(|(port, pin)| format!("{port} = {pin}\n"));
    let parallel = format!(
        "video = 'dvi-pmod'\n[pins]\n{}",
        parallel.collect::<String>()
    );
    for video in [lanes, &parallel] {
        let scratch = tempfile::tempdir().unwrap();
        let board = format!(
            "part = 'GW1NR-LV9'\npackage = 'QN88P'\nclock_mhz = 27\n{video}clock = 52\nled = {{ pin = 10, volts = 1.8 }}"
        );
        fs::write(scratch.path().join("mine.toml"), board).unwrap();
        succeed(
            spritegate()
                .current_dir(&scratch)
                .args("build bounce --board mine.toml --out .".split(' ')),
        );
        let read = |name| fs::read_to_string(scratch.path().join(name)).unwrap();
        assert_mentions(&read("top.cst"), &["IO_PORT \"led\" IO_TYPE=LVCMOS18"]);
        assert_mentions(
            &read("work/nextpnr-himbaechel-gowin.log"),
            &["serial_clock' net was routed using global"],
        );
    }
}

#[test]
fn a_label_stays_text_in_the_wiring_picture() {
    let (tools, _) = export(&format!(
        "{}tone = 96\n[labels]\n96 = '<J2> & 3'\n",
        example_board()
    ));
    succeed(&mut tools.spritegate("boards --wiring mine.toml --out wiring.svg"));
    let picture = fs::read_to_string(tools.path("wiring.svg")).unwrap();
    assert_mentions(
        &picture,
        &["&lt;J2&gt; &amp; 3 (FPGA 96)", "Pin 87", "Red, bit 1"],
    );
    assert!(!picture.contains("First pad"));
}

#[test]
fn faults_in_a_board_file_are_named_and_nothing_is_written() {
    let faults: [(&str, &str, &[&str]); _] = [
        ("hsync = 87\n", "", &["no pin for `hsync`"]),
        (
            "button_left = { pin = 114, pull = \"up\" }\n",
            "",
            &["no pin for `button_left`"],
        ),
        (
            "vsync = 88",
            "vsync = 87",
            &["mine.toml:", "pin 87 is used twice", "`hsync` and `vsync`"],
        ),
        ("vsync = 88", "vsync = \"087\"", &["is used twice"]),
        (
            "hsync =",
            "hsnyc =",
            &["no port `hsnyc`", "did you mean `hsync`"],
        ),
        (
            "color_bits = 2",
            "color_bits = 3",
            &["`red_2`, `green_2`, `blue_2`"],
        ),
        (
            "color_bits = 2",
            "color_bits = 5",
            &["mine.toml:5: color_bits:", "1 to 4"],
        ),
        (
            "clock_mhz",
            "clock_hz",
            &["mine.toml:3", "clock_hz", "did you mean `clock_mhz`"],
        ),
        (
            "clock_mhz = 12",
            "clock_mhz = 1",
            &["mine.toml:3", "another oscillator"],
        ),
        (
            "clock_mhz = 12",
            "clock_mhz = nan",
            &["mine.toml:3", "expected a number"],
        ),
        (
            "iCE40HX1K",
            "XC7A35T",
            &["mine.toml:1", "XC7A35T", "iCE40UP5K"],
        ),
        (
            "\"vga\"",
            "\"vgaa\"",
            &["mine.toml:4: video:", "did you mean"],
        ),
        (
            "led = 95",
            "led = 95\ndescription = 'mine'",
            &["move it above [pins]"],
        ),
        ("tq144", "vq100", &["has no PLL"]),
        (
            "led = 95",
            "led = { pin = 95, volts = 5 }",
            &["pins.led.volts:", "3.3"],
        ),
        (
            "tq144",
            "tq144 --run x.py",
            &["mine.toml:2: package:", "not a name"],
        ),
        (
            "\"vga\"",
            "\"tmds\"",
            &["mine.toml:4", "needs an ECP5 or a Gowin"],
        ),
        (
            "clock = 21",
            "clock = \"21\\nset_io x 1\"",
            &["pins.clock:", "give a pin"],
        ),
        (
            "112, pull = \"up\"",
            "112, pull = \"down\"",
            &["pins.button_up:", "cannot pull down"],
        ),
    ];
    for (right, wrong, phrases) in faults {
        assert!(example_board().contains(right), "{right}");
        let (tools, mut command) = export(&example_board().replace(right, wrong));
        assert_mentions(&fail(&mut command), phrases);
        assert!(!tools.path("out").exists());
    }
}

#[test]
fn faults_in_a_pin_file_are_named_by_its_line() {
    let board = include_str!("../../boards/ulx3s-25f.toml").replace("../constraints/", "");
    let pins = include_str!("../../constraints/ulx3s.lpf");
    let (tools, mut command) = export(&board);
    assert_mentions(
        &fail(&mut command),
        &["mine.toml:7", "cannot read ulx3s.lpf"],
    );

    let end = format!("ulx3s.lpf:{}", pins.lines().count() + 1);
    for (text, phrases) in [
        (
            format!("{pins}LOCATE COMP \"led\" SITE \"H3\";"),
            [&end, "has a pin already"],
        ),
        (format!("{pins}set_io led 3;"), [&end, "LOCATE COMP"]),
        (
            pins.replace("\"C2\"", "\"b2\""),
            ["used twice", "`led` and `overflow`"],
        ),
        (
            pins.replace("LOCATE COMP \"irq\"", "# "),
            ["no pin for", "`irq`"],
        ),
        (
            pins.replace("25 MHZ", "12 MHZ"),
            ["ulx3s.lpf:6", "clock_mhz = 25"],
        ),
    ] {
        fs::write(tools.path("ulx3s.lpf"), text).unwrap();
        assert_mentions(&fail(&mut command), &phrases);
    }
}

#[test]
fn an_unknown_board_is_answered_with_the_list() {
    let error = fail(spritegate().args(["check", "bounce", "--board", "icebraker"]));
    assert_mentions(
        &error,
        &["no board `icebraker`", "icebreaker-dvi", "board file"],
    );
}

#[test]
fn a_board_file_may_be_utf_16() {
    let (tools, mut command) = export("");
    let text = format!("\u{feff}{}", example_board().replace('\n', "\r\n"));
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(tools.path("mine.toml"), bytes).unwrap();
    succeed(&mut command);
    assert_mentions(
        &fs::read_to_string(tools.path("out/top.pcf")).unwrap(),
        &["hsync 87"],
    );
}
