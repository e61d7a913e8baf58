//! Describes Lattice's iCE40 family, whose pin files are PCF.

use super::{Electrics, Family, Spec, Statement};
use crate::Board;
use crate::part::Part;
use hw::board::{Dividers, PllInput, PllLimits, Primitives};
use platform::tools::{Kit, Tool};

#[derive(Debug)]
pub struct Ice40;

static SPEC: Spec = Spec {
    name: "iCE40",
    article: "an",
    parts: &[
        Part::new(&Ice40, "iCE40HX1K", "--hx1k", 1280, 16, 0x1_0000),
        Part::new(&Ice40, "iCE40HX4K", "--hx4k", 3520, 20, 0x3_0000),
        Part::new(&Ice40, "iCE40HX8K", "--hx8k", 7680, 32, 0x3_0000),
        Part::new(&Ice40, "iCE40LP1K", "--lp1k", 1280, 16, 0x1_0000),
        Part::new(&Ice40, "iCE40LP8K", "--lp8k", 7680, 32, 0x3_0000),
        Part {
            has_spram: true,
            ..Part::new(&Ice40, "iCE40UP5K", "--up5k", 5280, 30, 0x2_0000)
        },
    ],
    block_ram_shapes: &[(256, 16), (512, 8), (1024, 4), (2048, 2)],
    block_ram_byte: 1,
    lut_ram_words: 0,
    speed_grades: None,
    has_tmds: false,
    can_pull_down: false,
    pin_file: "top.pcf",
    pin_keyword: "set_io",
    line_ends_statement: true,
    comment: "#",
    flash_release: "",
    bitstream: "top.bin",
    loads_directly: false,
    data_options: &[],
    synthesis_command: "synth_ice40",
    cell_models: "+/ice40/cells_sim.v",
    nextpnr: Tool::Nextpnr("nextpnr-ice40", Kit::Common),
    derating: 0.9,
    resource_names: ["ICESTORM_LC", "ICESTORM_RAM"],
    other_logic: &[],
    packer: Tool::Packer("icepack", Kit::Common),
};

impl Family for Ice40 {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn read_statement<'a>(&self, words: &[&'a str]) -> Option<Statement<'a>> {
        match *words {
            ["set_io", .., port, pin] => Some(Statement::Pin { port, pin }),
            ["set_frequency", "clock", mhz] => Some(Statement::Clock { mhz: Some(mhz) }),
            _ => None,
        }
    }

    fn pin_location(&self, port: &str, pin: &str) -> String {
        format!("set_io {port} {pin}")
    }

    fn pin_constraints(&self, port: &str, pin: &str, electrics: Electrics) -> String {
        let options = electrics.pull.map_or("", |_| "-pullup yes ");
        format!("set_io {options}{port} {pin}\n")
    }

    fn clock_constraint(&self, mhz: f64) -> String {
        format!("set_frequency clock {mhz}")
    }

    fn synthesis_script(&self, _: &Part) -> String {
        include_str!(concat!(env!("SYNTH"), "/ice40.ys")).to_owned()
    }

    fn nextpnr_arguments(&self, board: &Board) -> String {
        let (package, pins) = (board.package.to_lowercase(), SPEC.pin_file);
        let part = board.part.device;
        format!("{part} --package {package} --pcf {pins} --asc routed.txt")
    }

    fn packer_arguments(&self, _: &Board) -> String {
        "routed.txt packed".to_owned()
    }
}

impl Primitives for Ice40 {
    fn pll_limits(&self) -> PllLimits {
        PllLimits {
            inputs: 1..=16,
            feedbacks: 1..=128,
            primaries: 1..=1,
            pixels: &[32],
            comparison_mhz: 10.0..=133.0,
            vco_mhz: 533.0..=1066.0,
        }
    }

    fn pll(&self, input: PllInput, dividers: Dividers) -> String {
        let (primitive, reference) = match input {
            PllInput::Pad => ("SB_PLL40_PAD", "PACKAGEPIN"),
            PllInput::Core => ("SB_PLL40_CORE", "REFERENCECLK"),
        };
        let (divr, divf) = (dividers.input - 1, dividers.feedback - 1);
        let divq = dividers.pixel.ilog2();
        let filter_limits_mhz = [17.0, 26.0, 44.0, 66.0, 101.0];
        let filter = 1 + filter_limits_mhz.partition_point(|&mhz| mhz <= dividers.comparison_mhz());
        format!(
            r#"  {primitive} #(
    .FEEDBACK_PATH("SIMPLE"),
    .DIVR(4'd{divr}), .DIVF(7'd{divf}), .DIVQ(3'd{divq}), .FILTER_RANGE(3'd{filter})
  ) pll (
    .{reference}(oscillator), .PLLOUTGLOBAL(pixel_clock), .LOCK(locked),
    .RESETB(1'b1), .BYPASS(1'b0)
  );
  assign serial_clock = 1'b0;"#
        )
    }

    fn output_cell(&self, name: &str, first: &str, second: Option<&str>, pin: &str) -> String {
        let pin_type = if second.is_some() { "010000" } else { "010100" };
        let second = second.unwrap_or(first);
        format!(
            "  SB_IO #(.PIN_TYPE(6'b{pin_type})) {name} (.OUTPUT_CLK(clock), \
             .D_OUT_0({first}), .D_OUT_1({second}), .PACKAGE_PIN({pin}));\n"
        )
    }
}
