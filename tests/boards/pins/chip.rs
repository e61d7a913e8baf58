//! Simulates a configured FPGA in Verilator: an iCE40 from its bitstream, or any other from its netlist.

use std::fs;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use platform::tools::Tool;

use super::spram;
use super::wiring::{Fpga, Wiring};
use crate::common::succeed;

/// Each exchange with the driver runs this many half clocks.
const BATCH: usize = 8000;

pub struct Chip {
    driver: Child,
    folder: PathBuf,
    /// Each bit is the level of one button's pin.
    buttons: u8,
    /// These are the buttons that are down on the SNES pad and on the NES pad, in the order in which each
    /// sends them.
    pads: [u8; 2],
    batch: Vec<u8>,
    taken: usize,
}

impl Chip {
    /// Powers on what `spritegate build` left in `folder`, with no button pressed.
    pub fn power_on(wiring: &Wiring, folder: &Path) -> Self {
        let port_of: Box<dyn Fn(&str) -> String> = match wiring.fpga {
            Fpga::Ice40 { package } => {
                decode_bitstream(package, wiring, folder);
                Box::new(|pin| format!("pin_{pin}"))
            }
            Fpga::Ecp5 => write_netlist(
                folder,
                "top.lpf",
                &["ecp5/common_sim.vh", "ecp5/ccu2c_sim.vh"],
            ),
            Fpga::Gowin => write_netlist(folder, "top.cst", &["gowin/cells_sim.v"]),
        };
        fs::write(folder.join("board.v"), circuit_board(wiring, port_of)).unwrap();
        compile(wiring.fpga, folder);
        Self::power_on_again(wiring, folder)
    }

    /// Powers on a chip that has already been built. Its flash holds whatever the build's file now does.
    pub fn power_on_again(wiring: &Wiring, folder: &Path) -> Self {
        if let Some(flash) = wiring.flash {
            let (name, address) = flash.file;
            let contents = [vec![0xff; address], fs::read(folder.join(name)).unwrap()];
            fs::write(folder.join("flash.bin"), contents.concat()).unwrap();
        }
        let driver = Command::new(folder.join("obj_dir/Vboard"))
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut chip = Self {
            driver,
            folder: folder.to_owned(),
            buttons: 0,
            pads: [0; 2],
            batch: vec![0; 4 * BATCH],
            taken: 4 * BATCH,
        };
        chip.press(wiring, None);
        chip
    }

    /// Holds one button, or none, from the next batch on.
    pub fn press(&mut self, wiring: &Wiring, button: Option<usize>) {
        let levels = wiring.buttons.iter().enumerate();
        self.buttons = levels
            .map(|(index, &(_, active))| u8::from(active == (button == Some(index))) << index)
            .sum();
    }

    /// Holds these buttons of the pads, from the next batch on.
    pub fn hold_pads(&mut self, names: &str) {
        let orders = [
            "b a select start up down left right",
            "a2 b2 select2 start2 up2 down2 left2 right2",
        ];
        let is_held = |name: &str| names.split(' ').any(|held| held == name);
        self.pads = orders.map(|order| {
            order
                .rsplit(' ')
                .fold(0, |later, name| 2 * later + u8::from(is_held(name)))
        });
    }

    /// Returns the probed pins after the next half clock.
    pub fn sample(&mut self) -> u32 {
        if self.taken == self.batch.len() {
            let (stdin, stdout) = (self.driver.stdin.as_mut(), self.driver.stdout.as_mut());
            stdin
                .unwrap()
                .write_all(&[self.buttons, self.pads[0], self.pads[1], 0])
                .unwrap();
            stdout.unwrap().read_exact(&mut self.batch).unwrap();
            self.taken = 0;
        }
        self.taken += 4;
        u32::from_ne_bytes(self.batch[self.taken - 4..self.taken].try_into().unwrap())
    }

    /// Returns the real frequency of the fastest clock, which the test samples twice per cycle.
    pub fn fastest_clock_mhz(&self, wiring: &Wiring) -> f64 {
        let Ok(dividers) = fs::read_to_string(self.folder.join("pll.txt")) else {
            return wiring.oscillator_mhz;
        };
        let dividers: Vec<f64> = dividers.split_whitespace().flat_map(str::parse).collect();
        let vco_mhz = wiring.oscillator_mhz / dividers[0] * dividers[1];
        let range = match wiring.fpga {
            Fpga::Ice40 { .. } => 533.0..=1066.0,
            Fpga::Ecp5 => 400.0..=800.0,
            Fpga::Gowin => 500.0..=1200.0,
        };
        assert!(
            range.contains(&vco_mhz),
            "the PLL cannot run at {vco_mhz} MHz"
        );
        vco_mhz / dividers[2]
    }
}

impl Drop for Chip {
    fn drop(&mut self) {
        // Waiting closes the driver's input, which ends it.
        drop(self.driver.stdout.take());
        self.driver.wait().unwrap();
    }
}

fn yosys(folder: &Path, script: &str) {
    let mut yosys = Tool::Yosys.command().unwrap();
    succeed(yosys.current_dir(folder).args(["-q", "-p", script]));
}

fn decode_bitstream(package: &str, wiring: &Wiring, folder: &Path) {
    succeed(
        Command::new("iceunpack")
            .current_dir(folder)
            .args(["top.bin", "top.asc"]),
    );
    let mut decoder = Command::new("icebox_vlog");
    decoder
        .current_dir(folder)
        .args(["-l", "-n", "top", "-d", package, "top.asc"]);
    let verilog = succeed(&mut decoder);

    let header_and_body = verilog.split_once("module top (").unwrap().1;
    let (ports, body) = header_and_body.split_once(");").unwrap();
    let (mut ports, mut body) = (ports.to_owned(), body.to_owned());
    // `icebox_vlog` leaves a PLL's own pad unnamed. For the PLL in this tile of a UP5K, that pad is pin 35.
    if let Some((_, pll)) = body.split_once("PLL_12_31 (\n  .PACKAGEPIN(") {
        let pad = pll.split_once(')').unwrap().0;
        ports += ", input pin_35";
        body = body.replace("endmodule", &format!("assign {pad} = pin_35;\nendmodule"));
    }
    // `icebox_vlog` does not list an input that nothing reads.
    for (pin, _) in wiring.buttons.iter() {
        let port = format!("input pin_{pin}");
        if !ports.split(',').any(|listed| listed.trim() == port) {
            ports += &format!(", {port}");
        }
    }
    let netlist = fs::read_to_string(folder.join("work/netlist.json")).unwrap();
    if netlist.contains(r#""type": "SB_SPRAM256KA""#) {
        body = body.replace("endmodule", &(spram::instances(&verilog) + "endmodule"));
    }
    // `icebox_vlog` declares each port again as a wire, which only the older style of header allows.
    let names = ports
        .split(',')
        .filter_map(|port| port.split_whitespace().last());
    let names = names.collect::<Vec<_>>().join(", ");
    let verilog = format!("module top ({names});\n{};{body}", ports.replace(',', ";"));
    fs::write(folder.join("chip.v"), verilog).unwrap();
    yosys(folder, "write_file cells.v +/ice40/cells_sim.v");
}

/// Writes the netlist with the `models` of its cells, and returns a function that gives the port on a pin.
fn write_netlist(folder: &Path, pin_file: &str, models: &[&str]) -> Box<dyn Fn(&str) -> String> {
    // The pinned yosys would take `work/` to mean `/work`, on a computer that has such a folder.
    fs::copy(
        folder.join("work/netlist.json"),
        folder.join("netlist.json"),
    )
    .unwrap();
    let copies = models
        .iter()
        .map(|it| format!("; write_file -a cells.v +/{it}"));
    let script =
        "read_json netlist.json; splitnets; opt_clean -purge; write_verilog -noattr chip.v";
    yosys(folder, &(script.to_owned() + &copies.collect::<String>()));

    let constraints = fs::read_to_string(folder.join(pin_file)).unwrap();
    Box::new(move |pin| {
        let is_on_pin = |line: &&str| line.replace('"', "").ends_with(&format!(" {pin};"));
        let line = constraints.lines().find(is_on_pin);
        let line = line.unwrap_or_else(|| panic!("nothing is on {pin}"));
        line.split('"').nth(1).unwrap().to_owned()
    })
}

fn circuit_board(wiring: &Wiring, port_of: impl Fn(&str) -> String) -> String {
    let mut connections = vec![format!(".{}(oscillator)", port_of(wiring.oscillator))];
    for (index, (pin, _)) in wiring.buttons.iter().enumerate() {
        connections.push(format!(".{}(buttons[{index}])", port_of(pin)));
    }
    for (index, pin) in wiring.probes().iter().enumerate() {
        connections.push(format!(".{}(probes[{index}])", port_of(pin)));
    }
    let mut devices = String::new();
    let mut plug_in = |pins: &[&str], wires: &[&str], device: &str| {
        let pairs = pins.iter().zip(wires).filter(|it| *it.0 != "-");
        connections.extend(pairs.map(|(pin, wire)| format!(".{}({wire})", port_of(pin))));
        devices += &format!("wire {};\n{device}\n", wires.join(", "));
    };
    if let Some(pins) = wiring.pads {
        let first = "pad #(16) snes (latch, pulse, {8'b0, buttons[15:8]}, snes_data);";
        let second = match wiring.has_empty_socket {
            true => "assign nes_data = 0;",
            false => "pad #(8) nes (latch, pulse, buttons[23:16], nes_data);",
        };
        let wires = ["latch", "pulse", "snes_data", "nes_data"];
        plug_in(&pins, &wires, &format!("{first}\n{second}"));
    }
    if let Some(flash) = wiring.flash {
        let pins: Vec<_> = flash.pins.split(' ').collect();
        let wires = ["cs_n", "sck", "mosi", "miso", "wp_n", "hold_n"];
        let waking = 2520 * wiring.clocks_per_pixel();
        let mut device = format!("flash #({waking}) flash (.clock(oscillator), .*);");
        for (_, wire) in pins.iter().zip(wires).filter(|it| *it.0 == "-") {
            let source = if wire == "sck" {
                "configuration_clock"
            } else {
                "1"
            };
            device += &format!("\nassign {wire} = {source};");
        }
        plug_in(&pins, &wires, &device);
    }
    format!(
        "module board (input oscillator, input [23:0] buttons, output [31:0] probes);\n\
         wire configuration_clock;\n{devices}top fpga ({});\nendmodule\n",
        connections.join(", ")
    )
}

fn compile(fpga: Fpga, folder: &Path) {
    let primitives = match fpga {
        Fpga::Gowin => include_str!("gowin.v"),
        Fpga::Ice40 { .. } | Fpga::Ecp5 => include_str!("lattice.v"),
    };
    fs::write(
        folder.join("primitives.v"),
        [include_str!("pll_lock.v"), primitives].concat(),
    )
    .unwrap();
    fs::write(folder.join("pad.v"), include_str!("pad.v")).unwrap();
    fs::write(folder.join("flash.v"), include_str!("flash.v")).unwrap();
    fs::write(folder.join("driver.cpp"), include_str!("driver.cpp")).unwrap();
    // If two modules have the same name, Verilator uses the first, so the models replace yosys's empty PLL.
    let arguments = format!(
        "--cc --exe --build --top-module board --no-timing -Wno-fatal -Wno-lint -Wno-style \
         -Wno-MODDUP -Wno-TIMESCALEMOD -DNO_ICE40_DEFAULT_ASSIGNMENTS -DNO_INCLUDES -CFLAGS -DBATCH={BATCH} \
         -MAKEFLAGS OPT_FAST=-O1 -MAKEFLAGS OPT_GLOBAL=-O0 -MAKEFLAGS VM_PARALLEL_BUILDS=0 \
         primitives.v cells.v chip.v pad.v flash.v board.v driver.cpp"
    );
    let mut verilator = Tool::Verilator.command().unwrap();
    succeed(verilator.current_dir(folder).args(arguments.split(' ')));
}
