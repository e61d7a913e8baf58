//! Tests `spritegate flash` against a stand-in for openFPGALoader.

use crate::assert_mentions;
use crate::common::{fail, succeed};
use crate::stand_ins::StandIns;

#[test]
fn each_board_is_loaded_with_its_own_arguments() {
    let cases: [(&str, &[&str]); _] = [
        (
            "bounce --board icebreaker",
            &["-b ice40_generic --verify top.bin"],
        ),
        (
            "platformer --board icebreaker",
            &["-b ice40_generic --verify top.bin"],
        ),
        (
            "bounce --board go-board --permanent",
            &["-b ice40_generic --verify top.bin"],
        ),
        ("bounce --board ulx3s-85f", &["-b ulx3s top.bit"]),
        (
            "bounce --board ulx3s-12f --permanent",
            &["-b ulx3s -f --verify top.bit"],
        ),
        (
            "platformer --board ulx3s-12f",
            &[
                "-b ulx3s -f --skip-reset --verify -o 1048576 assets.bin",
                "-b ulx3s top.bit",
            ],
        ),
        (
            "bounce --board icepi-zero --hdmi",
            &["-b icepi-zero top.bit"],
        ),
        (
            "bounce --board colorlight-i5",
            &["-b colorlight-i5 top.bit"],
        ),
        (
            "blocks --board colorlight-i5",
            &[
                "-b colorlight-i5 --unprotect-flash",
                "-b colorlight-i5 top.bit",
            ],
        ),
        (
            "bounce --board tangnano-20k --permanent",
            &["-b tangnano20k -f --verify top.fs"],
        ),
        (
            "platformer --board tangnano-9k",
            &[
                "-b tangnano9k --external-flash -f --verify -o 1048576 assets.bin",
                "-b tangnano9k top.fs",
            ],
        ),
        (
            "platformer --board icebreaker-bitsy",
            &[
                "-b icebreaker-bitsy --altsetting 1 assets.bin",
                "-b icebreaker-bitsy --verify -o 524288 top.bin",
            ],
        ),
    ];
    for (options, expected) in cases {
        let tools = StandIns::new();
        succeed(&mut tools.spritegate(&format!("flash {options}")));
        assert_eq!(tools.loads(), expected);
    }
}

#[test]
fn the_bitstream_follows_only_assets_that_were_written() {
    for (said, loads) in [
        ("Verifying write\nRefresh: FAIL", 2),
        ("Verification failed at 0\nRefresh: DONE", 1),
        ("Error: block protection is set\nRefresh: DONE", 1),
        ("something new", 1),
    ] {
        let tools = StandIns::new();
        let mut flash = tools.spritegate("flash platformer --board ulx3s-12f");
        let output = flash
            .env("AFTER_ASSETS", said)
            .env("ASSETS_STATUS", "1")
            .output()
            .unwrap();
        assert_eq!(
            (tools.loads().len(), output.status.success()),
            (loads, loads == 2),
            "{said}"
        );
    }
}

#[test]
fn a_missing_loader_is_reported_before_the_build() {
    let tools = StandIns::new();
    tools.uninstall("openFPGALoader");
    let error = fail(&mut tools.spritegate("flash bounce --board icebreaker"));
    assert_mentions(&error, &["openFPGALoader was not found", "apt install"]);
    assert_eq!(tools.call_of("yosys"), None);
}

#[test]
fn the_loaders_failures_are_explained() {
    for (message, remedy) in [
        (
            "unable to open ftdi device: -3 (device not found)",
            "USB cable",
        ),
        ("unable to open ftdi device: -4 (usb_open() failed)", "udev"),
        (
            "unable to open ftdi device: -5 (unable to claim usb device)",
            "serial terminal",
        ),
        (
            "mismatch between target's idcode and bitstream idcode",
            "printed on the chip",
        ),
        ("Error: cannot find board 'icepi-zero'", "a newer one"),
        (
            "DFU init failed with: Fail to claim",
            "hold the board's button",
        ),
        ("something new", "openFPGALoader failed"),
    ] {
        let tools = StandIns::new();
        let flash = "flash bounce --board ulx3s-25f";
        let error = fail(&mut tools.failing(flash, "openFPGALoader", message));
        assert_mentions(&error, &[message, remedy]);
    }
}

#[test]
fn a_failure_counts_though_the_loader_exits_with_0() {
    for (message, remedy) in [
        ("Wait for CDONE FAIL", "did not start"),
        (
            "Fail\nVerification failed at 4096\nWait for CDONE DONE",
            "write-protected",
        ),
        ("Parse file FAIL", "openFPGALoader failed"),
    ] {
        let tools = StandIns::new();
        let mut flash = tools.failing("flash bounce --board icebreaker", "openFPGALoader", message);
        let output = flash.env("FAILURE_STATUS", "0").output().unwrap();
        let [report, error] =
            [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        assert!(
            !output.status.success() && !report.contains("Loaded"),
            "{report}"
        );
        assert_mentions(&error, &[message, remedy]);
    }
}

#[test]
fn a_design_that_misses_timing_is_not_loaded() {
    let mut tools = StandIns::new();
    tools.pixel_fmax = 20.0;
    fail(&mut tools.spritegate("flash bounce --board icebreaker"));
    assert_eq!(tools.call_of("openFPGALoader"), None);
}
