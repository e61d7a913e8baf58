//! Describes Lattice's ECP5 family, whose pin files are LPF.

use super::{Electrics, Family, Spec, Statement};
use crate::Board;
use crate::part::Part;
use hw::board::{Dividers, PllInput, PllLimits, Primitives};
use platform::tools::{Kit, Tool};

#[derive(Debug)]
pub struct Ecp5;

static SPEC: Spec = Spec {
    name: "ECP5",
    article: "an",
    parts: &[
        Part::new(&Ecp5, "LFE5U-12F", "--12k", 12_000, 32, 0x10_0000),
        Part::new(&Ecp5, "LFE5U-25F", "--25k", 24_288, 56, 0x10_0000),
        Part::new(&Ecp5, "LFE5U-45F", "--45k", 43_848, 108, 0x20_0000),
        Part::new(&Ecp5, "LFE5U-85F", "--85k", 83_640, 208, 0x30_0000),
        Part::new(&Ecp5, "LFE5UM-45F", "--um-45k", 43_848, 108, 0x20_0000),
        Part::new(&Ecp5, "LFE5UM-85F", "--um-85k", 83_640, 208, 0x30_0000),
    ],
    block_ram_shapes: &[
        (512, 36),
        (1024, 18),
        (2048, 9),
        (4096, 4),
        (8192, 2),
        (16_384, 1),
    ],
    block_ram_byte: 9,
    lut_ram_words: 32,
    speed_grades: Some(6..=8),
    has_tmds: true,
    can_pull_down: true,
    pin_file: "top.lpf",
    pin_keyword: "LOCATE",
    line_ends_statement: false,
    comment: "#",
    flash_release: "SYSCONFIG MASTER_SPI_PORT=DISABLE;\n",
    bitstream: "top.bit",
    loads_directly: true,
    data_options: &["-f", "--skip-reset"],
    synthesis_command: "synth_ecp5",
    cell_models: "+/lattice/cells_sim_ecp5.v",
    nextpnr: Tool::Nextpnr("nextpnr-ecp5", Kit::Common),
    derating: 1.0,
    resource_names: ["TRELLIS_COMB", "DP16KD"],
    other_logic: &[],
    packer: Tool::Packer("ecppack", Kit::Common),
};

impl Family for Ecp5 {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn read_statement<'a>(&self, words: &[&'a str]) -> Option<Statement<'a>> {
        match *words {
            ["LOCATE", "COMP", port, "SITE", pin] => Some(Statement::Pin { port, pin }),
            ["FREQUENCY", "PORT", "clock", mhz, ..] => Some(Statement::Clock { mhz: Some(mhz) }),
            _ => None,
        }
    }

    fn pin_location(&self, port: &str, pin: &str) -> String {
        format!("LOCATE COMP \"{port}\" SITE \"{pin}\";")
    }

    fn pin_constraints(&self, port: &str, pin: &str, electrics: Electrics) -> String {
        let options = match port.starts_with("tmds_") {
            true => format!("{}D DRIVE=4", electrics.io_type()),
            false => format!("{} PULLMODE={}", electrics.io_type(), electrics.pull_mode()),
        };
        let location = self.pin_location(port, pin);
        format!("{location}\nIOBUF PORT \"{port}\" IO_TYPE={options};\n")
    }

    fn clock_constraint(&self, mhz: f64) -> String {
        format!("FREQUENCY PORT \"clock\" {mhz} MHZ;")
    }

    fn synthesis_script(&self, _: &Part) -> String {
        include_str!(concat!(env!("SYNTH"), "/ecp5.ys")).to_owned()
    }

    fn nextpnr_arguments(&self, board: &Board) -> String {
        let (package, speed, pins) = (board.package.to_uppercase(), board.speed, SPEC.pin_file);
        let part = board.part.device;
        format!("{part} --package {package} --speed {speed} --lpf {pins} --textcfg routed.txt")
    }

    fn packer_arguments(&self, _: &Board) -> String {
        "--compress routed.txt packed".to_owned()
    }
}

impl Primitives for Ecp5 {
    fn pll_limits(&self) -> PllLimits {
        PllLimits {
            inputs: 1..=16,
            feedbacks: 1..=80,
            primaries: 2..=80,
            pixels: &[25, 20, 30],
            comparison_mhz: 10.0..=133.0,
            vco_mhz: 400.0..=800.0,
        }
    }

    fn pll(&self, _: PllInput, dividers: Dividers) -> String {
        let Dividers {
            input,
            feedback,
            primary,
            pixel,
            ..
        } = dividers;
        // With one coarse phase for all outputs, their rising edges line up.
        let phase = primary.min(pixel / 5) / 2;
        let output = |name: &str, divider: u32| {
            format!(
                r#"    .{name}_ENABLE("ENABLED"), .{name}_DIV({divider}), .{name}_CPHASE({phase}), .{name}_FPHASE(0),
"#
            )
        };
        let mut outputs = output("CLKOP", primary) + &output("CLKOS", pixel);
        let mut serial_clock = "primary";
        if !dividers.primary_is_serial() {
            outputs += &output("CLKOS2", pixel / 5);
            serial_clock = "third";
        }
        // nextpnr takes the loop filter from these attributes, and zeroes it if they are missing.
        format!(
            r#"  wire primary, third;
  (* ICP_CURRENT="12", LPF_RESISTOR="8", MFG_ENABLE_FILTEROPAMP="1", MFG_GMCREF_SEL="2" *)
  EHXPLLL #(
    .FEEDBK_PATH("CLKOP"), .CLKI_DIV({input}), .CLKFB_DIV({feedback}),
{outputs}    .OUTDIVIDER_MUXA("DIVA"), .OUTDIVIDER_MUXB("DIVB"),
    .OUTDIVIDER_MUXC("DIVC"), .OUTDIVIDER_MUXD("DIVD"),
    .PLLRST_ENA("DISABLED"), .INTFB_WAKE("DISABLED"),
    .STDBY_ENABLE("DISABLED"), .DPHASE_SOURCE("DISABLED")
  ) pll (
    .CLKI(oscillator), .CLKFB(primary), .LOCK(locked),
    .CLKOP(primary), .CLKOS(pixel_clock), .CLKOS2(third),
    .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0),
    .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1)
  );
  assign serial_clock = {serial_clock};"#
        )
    }

    fn output_cell(&self, name: &str, first: &str, second: Option<&str>, pin: &str) -> String {
        let second = second.unwrap_or(first);
        format!(
            "  ODDRX1F {name} (.SCLK(clock), .RST(1'b0), .D0({first}), .D1({second}), .Q({pin}));\n"
        )
    }

    fn flash_clock(&self) -> Option<String> {
        Some("  USRMCLK flash_clock (.USRMCLKI(sck), .USRMCLKTS(1'b0));".to_owned())
    }
}
