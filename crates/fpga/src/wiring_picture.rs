//! Draws what to connect to a board's pins, as an SVG picture.

use std::fmt::Write;

use super::Board;
use super::pin_file::is_same_pin;

const WIDTH: usize = 760;
const ROW: usize = 22;
/// The wires run between these two columns, from the board on the left to the devices on the right.
const WIRE_ENDS: [usize; 2] = [290, 450];

// These stand for the supply in a list of ports.
const SUPPLY: &str = "3.3 V";
const GROUND: &str = "Ground";

/// A device has a name, and a terminal for each port that it takes. It is drawn if the board has its first port.
struct Device {
    name: &'static str,
    terminals: Vec<(String, String)>,
}

impl Device {
    fn new(name: &'static str, terminals: &[(&str, &str)]) -> Self {
        let terminals = terminals
            .iter()
            .map(|&(port, terminal)| (port.to_owned(), terminal.to_owned()));
        Self {
            name,
            terminals: terminals.collect(),
        }
    }

    fn pad(name: &'static str, data: &str) -> Self {
        Self::new(
            name,
            &[
                (data, "Data: SNES pin 4"),
                ("pad_latch", "Latch: SNES pin 3"),
                ("pad_clock", "Clock: SNES pin 2"),
                (SUPPLY, "Supply: SNES pin 1, never 5 V"),
                (GROUND, "Ground: SNES pin 7"),
            ],
        )
    }
}

fn devices(board: &Board) -> Vec<Device> {
    let filter = "Through a low-pass filter";
    let mut video = Device::new(
        "Video DAC or DVI transmitter",
        &[
            ("hsync", "Horizontal sync"),
            ("vsync", "Vertical sync"),
            ("dvi_clock", "Clock"),
            ("dvi_enable", "Data enable"),
        ],
    );
    for (port, color) in [("red", "Red"), ("green", "Green"), ("blue", "Blue")] {
        video.terminals.push((port.to_owned(), color.to_owned()));
        let bits = (0..4).map(|bit| (format!("{port}_{bit}"), format!("{color}, bit {bit}")));
        video.terminals.extend(bits);
    }
    video.terminals.push((GROUND.to_owned(), GROUND.to_owned()));
    let all = [
        video,
        Device::pad("First pad, NES or SNES", "pad_data"),
        Device::pad("Second pad, NES or SNES", "pad2_data"),
        Device::new("Amplifier", &[("tone", filter), (GROUND, GROUND)]),
        Device::new(
            "Amplifier",
            &[
                ("tone_0", "Left, through a low-pass filter"),
                ("tone_1", "Right, likewise"),
                (GROUND, GROUND),
            ],
        ),
        Device::new(
            "Host, with --bus spi",
            &[
                ("spi_cs_n", "Chip select"),
                ("spi_sck", "Clock"),
                ("spi_mosi", "MOSI"),
                ("spi_miso", "MISO"),
                ("irq", "Interrupt"),
                (GROUND, GROUND),
            ],
        ),
    ];
    all.into_iter()
        .filter(|it| source(board, &it.terminals[0].0).is_some())
        .collect()
}

/// Returns where a port is on the board, if it has a pin.
fn source(board: &Board, port: &str) -> Option<String> {
    if [SUPPLY, GROUND].contains(&port) {
        return Some(port.to_owned());
    }
    let (_, pin) = board.pins.iter().find(|it| it.0 == port)?;
    Some(
        match board.labels.iter().find(|it| is_same_pin(&it.0, pin)) {
            Some((_, label)) => format!("{label} (FPGA {pin})"),
            None => format!("Pin {pin}"),
        },
    )
}

fn text(x: usize, y: usize, style: &str, words: &str) -> String {
    let words = quick_xml::escape::escape(words);
    format!("<text x='{x}' y='{}' {style}>{words}</text>\n", y + 5)
}

fn frame([left, right]: [usize; 2], [top, bottom]: [usize; 2], fill: &str) -> String {
    let (width, height) = (right - left, bottom - top);
    format!(
        "<rect x='{left}' y='{top}' width='{width}' height='{height}' rx='8' fill='{fill}' stroke='#567'/>\n"
    )
}

/// Returns a picture of the board on the left, with a wire from each of its pins to a device on the right.
pub fn draw(board: &Board) -> String {
    let [left, right] = WIRE_ENDS;
    let (mut frames, mut rest, mut y) = (String::new(), String::new(), 2 * ROW);
    for device in devices(board) {
        let top = y;
        y += ROW;
        rest += &text(right + 14, y - 4, "font-weight='bold'", device.name);
        for (port, terminal) in &device.terminals {
            let Some(source) = source(board, port) else {
                continue;
            };
            y += ROW;
            let (color, name) = match port.as_str() {
                SUPPLY => ("#c33", ""),
                GROUND => ("#333", ""),
                port => ("#27b", port),
            };
            let _ = writeln!(
                rest,
                "<g fill='{color}' stroke='{color}'><path d='M{left} {y}H{right}' stroke-width='2'/>\
                 <circle cx='{left}' cy='{y}' r='4'/><circle cx='{right}' cy='{y}' r='4'/></g>"
            );
            rest += &text(left - 14, y, "text-anchor='end'", &source);
            rest += &text(
                left.midpoint(right),
                y - 10,
                "text-anchor='middle' font-size='11' fill='#27b'",
                name,
            );
            rest += &text(right + 14, y, "", terminal);
        }
        y += ROW;
        frames += &frame([right, WIDTH - 10], [top, y - 4], "#f4f6f8");
        y += ROW / 2;
    }
    let bottom = y.max(4 * ROW);
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{WIDTH}' height='{bottom}' font-family='sans-serif' \
         font-size='13'>\n<rect width='100%' height='100%' fill='white'/>\n{}{}{}{frames}{rest}</svg>\n",
        text(10, ROW, "font-size='15'", &board.description),
        frame([10, left], [2 * ROW, bottom - ROW / 2 - 4], "#e6f2e8"),
        text(24, 3 * ROW - 4, "font-weight='bold'", &board.name),
    )
}
