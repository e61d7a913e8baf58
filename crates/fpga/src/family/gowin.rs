//! Describes Gowin's LittleBee and Arora families, whose pin files are CST.

use super::{Electrics, Family, Spec, Statement};
use crate::Board;
use crate::part::Part;
use hw::board::{Dividers, Lvds, PllInput, PllLimits, Primitives};
use platform::tools::{Kit, Tool};

#[derive(Debug)]
pub struct Gowin;

/// This is the name of the pixel clock's divider after synthesis.
const DIVIDER: &str = "clocks.pll.divider";

static SPEC: Spec = Spec {
    name: "Gowin",
    article: "a",
    parts: &[
        Part::new(&Gowin, "GW1NR-LV9", "GW1N-9C", 8640, 26, 0),
        Part::new(&Gowin, "GW2A-LV18", "GW2A-18C", 20_736, 46, 0x10_0000),
        Part::new(&Gowin, "GW2AR-LV18", "GW2A-18C", 20_736, 46, 0x10_0000),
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
    speed_grades: Some(5..=9),
    has_tmds: true,
    can_pull_down: true,
    pin_file: "top.cst",
    pin_keyword: "IO_LOC",
    line_ends_statement: false,
    comment: "//",
    flash_release: "",
    bitstream: "top.fs",
    loads_directly: true,
    data_options: &["--external-flash", "-f"],
    synthesis_command: "synth_gowin -noiopads",
    cell_models: "+/gowin/cells_sim.v",
    nextpnr: Tool::Nextpnr("nextpnr-himbaechel-gowin", Kit::Gowin),
    derating: 1.0,
    resource_names: ["LUT4", "BSRAM"],
    other_logic: &[("ALU", 1), ("RAM16SDP4", 6)],
    packer: Tool::Packer("gowin_pack", Kit::Gowin),
};

impl Family for Gowin {
    fn spec(&self) -> &'static Spec {
        &SPEC
    }

    fn read_statement<'a>(&self, words: &[&'a str]) -> Option<Statement<'a>> {
        match *words {
            ["IO_LOC", port, pin] => Some(Statement::Pin { port, pin }),
            ["INS_LOC", DIVIDER, _] => Some(Statement::Clock { mhz: None }),
            _ => None,
        }
    }

    fn pin_location(&self, port: &str, pin: &str) -> String {
        format!("IO_LOC \"{port}\" {pin};")
    }

    fn pin_constraints(&self, port: &str, pin: &str, electrics: Electrics) -> String {
        // A differential buffer chooses its own I/O type.
        let options = match port.starts_with("tmds_") {
            true => String::new(),
            false => format!("IO_TYPE={} ", electrics.io_type()),
        };
        let (location, pull) = (self.pin_location(port, pin), electrics.pull_mode());
        format!("{location}\nIO_PORT \"{port}\" {options}PULL_MODE={pull};\n")
    }

    /// Left to itself, nextpnr may put the divider where no clock network joins it to the PLL.
    fn clock_constraint(&self, _: f64) -> String {
        format!("INS_LOC \"{DIVIDER}\" TOPSIDE[0];")
    }

    fn synthesis_script(&self, part: &Part) -> String {
        let (family, _) = part.device.split_once('-').unwrap_or_default();
        include_str!(concat!(env!("SYNTH"), "/gowin.ys")).replace(
            "-family FAMILY",
            &format!("-family {}", family.to_lowercase()),
        )
    }

    fn nextpnr_arguments(&self, board: &Board) -> String {
        // A full part number ends in the commercial speed grade, and the industrial one below it.
        let (part, package, speed) = (board.part, board.package.to_uppercase(), board.speed);
        format!(
            "--device {}{package}C{speed}/I{} --vopt family={} --vopt cst={} --vopt sspi_as_gpio \
             --write routed.txt",
            part.name,
            speed - 1,
            part.device,
            SPEC.pin_file
        )
    }

    /// The pins of both SPI ports are given to the design once it has started.
    fn packer_arguments(&self, board: &Board) -> String {
        let device = board.part.device;
        format!("--device {device} --mspi_as_gpio --sspi_as_gpio --output packed routed.txt")
    }
}

impl Primitives for Gowin {
    fn pll_limits(&self) -> PllLimits {
        PllLimits {
            inputs: 1..=64,
            feedbacks: 1..=64,
            primaries: 4..=4,
            pixels: &[20],
            comparison_mhz: 3.0..=400.0,
            vco_mhz: 500.0..=1200.0,
        }
    }

    /// The PLL makes the serial clock, and a divider makes the pixel clock from that.
    fn pll(&self, _: PllInput, dividers: Dividers) -> String {
        let (mhz, odiv) = (dividers.board_mhz, dividers.primary);
        let (idiv, fbdiv) = (dividers.input - 1, dividers.feedback - 1);
        format!(
            r#"  rPLL #(
    .FCLKIN("{mhz}"), .IDIV_SEL({idiv}), .FBDIV_SEL({fbdiv}), .ODIV_SEL({odiv}), .CLKFB_SEL("internal")
  ) pll (
    .CLKIN(oscillator), .CLKOUT(serial_clock), .LOCK(locked),
    .RESET(1'b0), .RESET_P(1'b0), .CLKFB(1'b0),
    .FBDSEL(6'd0), .IDSEL(6'd0), .ODSEL(6'd0), .PSDA(4'd0), .DUTYDA(4'd0), .FDLY(4'd0)
  );
  CLKDIV #(.DIV_MODE("5")) divider (
    .HCLKIN(serial_clock), .RESETN(locked), .CALIB(1'b0), .CLKOUT(pixel_clock)
  );"#
        )
    }

    fn output_cell(&self, name: &str, first: &str, second: Option<&str>, pin: &str) -> String {
        let second = second.unwrap_or(first);
        format!(
            "  ODDR {name} (.CLK(clock), .TX(1'b0), .D0({first}), .D1({second}), .Q0({pin}));\n"
        )
    }

    fn serializer(&self, lvds: Lvds) -> Option<String> {
        let buffer = match lvds {
            Lvds::Emulated => "ELVDS_OBUF",
            Lvds::True => "TLVDS_OBUF",
        };
        Some(format!(
            "  wire serial;
  OSER10 serializer (
    .D0(word[0]), .D1(word[1]), .D2(word[2]), .D3(word[3]), .D4(word[4]),
    .D5(word[5]), .D6(word[6]), .D7(word[7]), .D8(word[8]), .D9(word[9]),
    .PCLK(clock), .FCLK(serial_clock), .RESET(reset), .Q(serial)
  );
  {buffer} buffer (.I(serial), .O(positive), .OB(negative));"
        ))
    }
}
