//! A board's wiring says what is connected to the FPGA, which decides the ports of the top module.

use super::{Dividers, Primitives};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VideoKind {
    /// The board has a resistor DAC.
    Vga,
    /// The board has a DVI transmitter chip, which takes twelve bits of colour in parallel.
    DviPmod,
    /// DVI or HDMI comes straight from the FPGA's pins.
    Tmds,
}

/// This says how the oscillator reaches an iCE40's PLL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PllInput {
    /// The oscillator is on the PLL's dedicated pin.
    Pad,
    #[default]
    Core,
}

/// This says which differential buffer a Gowin FPGA has behind the TMDS pins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lvds {
    /// Two ordinary outputs swing in opposite directions. Any pair of pins can do this.
    #[default]
    Emulated,
    True,
}

const BUTTONS: [&str; 4] = ["button_up", "button_down", "button_left", "button_right"];
const MORE_BUTTONS: [&str; 4] = ["button_a", "button_b", "button_start", "button_select"];
const PAD: [&str; 3] = ["pad_latch", "pad_clock", "pad_data"];
const SECOND_PAD: &str = "pad2_data";
const SPI: [&str; 5] = ["spi_sck", "spi_cs_n", "spi_mosi", "spi_miso", "irq"];
const COLORS: [&str; 3] = ["red", "green", "blue"];
const SYNCS: [&str; 2] = ["hsync", "vsync"];
const TRANSMITTER: [&str; 2] = ["dvi_clock", "dvi_enable"];
const LANES: [&str; 4] = ["tmds_red", "tmds_green", "tmds_blue", "tmds_clock"];
const NEGATIVES: [&str; 4] = ["tmds_red_n", "tmds_green_n", "tmds_blue_n", "tmds_clock_n"];
const INDICATORS: [&str; 3] = ["led", "overflow", "audio"];
/// These signals can have any number of pins.
const REPEATED: [&str; 4] = ["tone", "high", "low", "unused"];

#[derive(Clone, Debug)]
pub struct Wiring {
    pub primitives: &'static dyn Primitives,
    /// This is `None` if the oscillator itself is the pixel clock.
    pub pll: Option<Dividers>,
    pub pll_input: PllInput,
    pub video: VideoKind,
    pub lvds: Lvds,
    /// The TMDS lanes carry sound too.
    pub is_hdmi: bool,
    /// Each colour has this many bits, from 1 to 4.
    pub color_bits: usize,
    /// These ports have a pin on the board.
    pub connected: Vec<String>,
    pub active_low: Vec<String>,
    /// This many pins are held high while the flash is in use.
    pub flash_high: usize,
}

impl Wiring {
    /// Returns how many ports the top module has for `signal`.
    pub fn pins_of(&self, signal: &str) -> usize {
        let is = |group: &[&str]| group.contains(&signal);
        let parallel = self.video != VideoKind::Tmds;
        if is(&COLORS) {
            return if parallel { self.color_bits } else { 0 };
        }
        if is(&REPEATED) {
            let belongs = |port: &&String| port.split('_').next() == Some(signal);
            return self.connected.iter().filter(belongs).count();
        }
        usize::from(
            signal == "clock"
                || (is(&SYNCS) && parallel)
                || (is(&TRANSMITTER) && self.video == VideoKind::DviPmod)
                || (is(&LANES) && !parallel)
                || (is(&NEGATIVES) && self.has_hard_serializers())
                || (is(&BUTTONS) && self.has_buttons())
                || (is(&SPI) && self.has_spi())
                || (is(&PAD) && self.has_pads())
                || ((is(&INDICATORS) || is(&MORE_BUTTONS) || signal == SECOND_PAD)
                    && self.has_any(&[signal])),
        )
    }

    /// Lists every port of the top module. A signal with several pins numbers them from `_0`.
    pub fn ports(&self) -> Vec<String> {
        let video = [&COLORS[..], &SYNCS, &TRANSMITTER, &LANES, &NEGATIVES].concat();
        let signals = [&["clock"][..], &video, &Self::optional_signals()].concat();
        let ports = signals.iter().map(|signal| match self.pins_of(signal) {
            1 => vec![signal.to_string()],
            pins => (0..pins).map(|pin| format!("{signal}_{pin}")).collect(),
        });
        ports.flatten().collect()
    }

    /// Lists the signals that a board may have or omit.
    pub fn optional_signals() -> Vec<&'static str> {
        [
            &BUTTONS[..],
            &INDICATORS,
            &SPI,
            &REPEATED,
            &MORE_BUTTONS,
            &PAD,
            &[SECOND_PAD],
        ]
        .concat()
    }

    /// Lists the ports that can be active low.
    pub fn invertible_ports() -> Vec<&'static str> {
        [&BUTTONS[..], &INDICATORS, &MORE_BUTTONS].concat()
    }

    pub fn is_active_low(&self, port: &str) -> bool {
        self.active_low.iter().any(|low| low == port)
    }

    pub fn has_buttons(&self) -> bool {
        self.has_any(&BUTTONS)
    }

    /// Lists the ports of a board's own buttons, in the order of a pad's keys.
    pub fn buttons() -> Vec<&'static str> {
        [BUTTONS, MORE_BUTTONS].concat()
    }

    pub fn has_pads(&self) -> bool {
        self.has_any(&PAD) || self.has_any(&[SECOND_PAD])
    }

    /// Returns a mask with a bit for each key that can be pressed on this board.
    pub fn keys(&self) -> u16 {
        let pad = |data| if self.pins_of(data) > 0 { 0xff } else { 0 };
        let own = Self::buttons().into_iter().rev();
        let own = own.fold(0, |higher, port| 2 * higher + self.pins_of(port) as u16);
        own | pad("pad_data") | (pad(SECOND_PAD) << 8)
    }

    /// Returns whether the TMDS lanes leave through the vendor's own serialisers, which drive both pins of a pair.
    pub fn has_hard_serializers(&self) -> bool {
        self.video == VideoKind::Tmds && self.primitives.serializer(self.lvds).is_some()
    }

    pub fn has_spi(&self) -> bool {
        self.has_any(&SPI)
    }

    fn has_any(&self, ports: &[&str]) -> bool {
        (self.connected.iter()).any(|port| ports.contains(&port.as_str()))
    }
}
