//! Models the receiver at the far end of each kind of cable. It turns levels on pins into pixels.

use super::chip::Chip;
use super::hdmi_sink::{Clock, HdmiSink};
use super::wiring::Link;

#[derive(Clone, Copy, Debug)]
pub struct Pixel {
    /// Each channel has eight bits, as in a PNG. Bits that the link does not carry are zero.
    pub color: [u8; 3],
    pub hsync: bool,
    pub vsync: bool,
    /// This is the data enable. It is `None` for VGA, which has no such signal.
    pub active: Option<bool>,
    /// These are all the probed pins, as they were at the end of the pixel.
    pub pins: u32,
}

/// These are DVI's four control tokens, indexed by vsync × 2 + hsync.
const TOKENS: [u16; 4] = [0x354, 0x0ab, 0x154, 0x2ab];
/// The link may take this many half clocks to come up.
const PATIENCE: usize = 100_000;

pub struct Receiver {
    link: Link,
    disparity: [i32; 3],
    /// The clock lane carries these ten bits during each symbol.
    clock_pattern: u16,
    /// This counts the pixel clocks of a serial link.
    pub clocks: usize,
    pub hdmi: HdmiSink,
}

fn bit(pins: u32, index: usize) -> bool {
    (pins >> index) & 1 == 1
}

impl Receiver {
    /// Waits for the link to come up, and finds where its pixels begin.
    pub fn lock(link: Link, chip: &mut Chip) -> Self {
        let mut clock_pattern = 0;
        match link {
            Link::Vga { .. } => {
                chip.sample();
            }
            Link::DviPmod => {
                // Start just after the forwarded clock has been high.
                assert!(
                    (0..PATIENCE).any(|_| bit(chip.sample(), 15)),
                    "there is no clock"
                );
                assert!(!bit(chip.sample(), 15) && bit(chip.sample(), 15));
            }
            Link::Tmds | Link::Hdmi => {
                let mut lanes = [0; 4];
                let aligned = (0..PATIENCE).any(|_| {
                    shift_in(&mut lanes, chip.sample());
                    lanes[..3].iter().all(|symbol| TOKENS.contains(symbol))
                });
                assert!(aligned, "the lanes never carry control tokens together");
                clock_pattern = lanes[3];
                let cycle = |shift: u32| ((0x1f << shift) | (0x1f >> (10 - shift))) & 0x3ff;
                assert!(
                    (0..10).map(cycle).any(|wave| wave == clock_pattern),
                    "no clock"
                );
            }
        }
        Self {
            link,
            disparity: [0; 3],
            clock_pattern,
            clocks: 0,
            hdmi: HdmiSink::default(),
        }
    }

    /// Returns a mask of the bits of an eight-bit colour that reach the monitor.
    pub fn color_mask(&self) -> u8 {
        match self.link {
            Link::Vga { color_bits } => 0xff << (8 - color_bits),
            Link::DviPmod => 0xf0,
            Link::Tmds | Link::Hdmi => 0xff,
        }
    }

    pub fn next_pixel(&mut self, chip: &mut Chip) -> Pixel {
        match self.link {
            Link::Vga { color_bits } => {
                let (early, late) = (chip.sample(), chip.sample());
                assert_eq!(early, late, "a pin changes in the middle of a pixel");
                parallel_pixel(late, color_bits, None)
            }
            Link::DviPmod => {
                let (before, after) = (chip.sample(), chip.sample());
                assert!(bit(after, 15), "the clock does not rise in every pixel");
                assert_eq!(before ^ after, 1 << 15, "data changes as the clock rises");
                parallel_pixel(after, 4, Some(bit(after, 14)))
            }
            Link::Tmds | Link::Hdmi => self.serial_pixel(chip),
        }
    }

    fn serial_pixel(&mut self, chip: &mut Chip) -> Pixel {
        let (mut lanes, mut pins) = ([0; 4], 0);
        for _ in 0..10 {
            pins = chip.sample();
            shift_in(&mut lanes, pins);
        }
        let [blue, green, red, clock] = lanes;
        assert_eq!(clock, self.clock_pattern, "the clock lane slips");
        self.clocks += 1;
        let period = match TOKENS.iter().position(|&token| token == blue) {
            _ if self.link == Link::Hdmi => self.hdmi.take([blue, green, red]),
            None => Clock::Video,
            Some(syncs) => {
                assert_eq!(
                    [green, red],
                    [TOKENS[0]; 2],
                    "the lanes disagree on blanking"
                );
                Clock::Blank {
                    hsync: syncs & 1 == 1,
                    vsync: syncs & 2 == 2,
                }
            }
        };
        if let Clock::Blank { hsync, vsync } = period {
            self.disparity = [0; 3];
            return Pixel {
                color: [0; 3],
                hsync,
                vsync,
                active: Some(false),
                pins,
            };
        }
        for (disparity, symbol) in self.disparity.iter_mut().zip(lanes) {
            *disparity += 2 * symbol.count_ones() as i32 - 10;
            assert!(
                disparity.abs() <= 8,
                "a lane drifts to a bias of {disparity}"
            );
        }
        // The syncs are not sent during a visible pixel, and they idle high.
        Pixel {
            color: [red, green, blue].map(decode),
            hsync: true,
            vsync: true,
            active: Some(true),
            pins,
        }
    }
}

fn parallel_pixel(pins: u32, color_bits: usize, active: Option<bool>) -> Pixel {
    let channel = |index: usize| ((pins >> (2 + index * color_bits)) << (8 - color_bits)) as u8;
    Pixel {
        color: [0, 1, 2].map(channel),
        hsync: bit(pins, 0),
        vsync: bit(pins, 1),
        active,
        pins,
    }
}

/// Shifts one bit into each lane. A symbol's bit 0 arrives first.
fn shift_in(lanes: &mut [u16; 4], pins: u32) {
    for (index, lane) in lanes.iter_mut().enumerate() {
        *lane = (*lane >> 1) | (u16::from(bit(pins, index)) << 9);
    }
}

/// Decodes a TMDS symbol. Bit 9 says that the byte was inverted, and bit 8 that its bits were chained by XOR,
/// not XNOR.
fn decode(symbol: u16) -> u8 {
    let chained = if symbol & 0x200 == 0 { symbol } else { !symbol } as u8;
    let byte = chained ^ (chained << 1);
    if symbol & 0x100 == 0 {
        byte ^ 0xfe
    } else {
        byte
    }
}

#[test]
fn the_decoder_knows_the_published_symbols() {
    let symbols = [0x100, 0x3ff, 0x200, 0x0ff, 0x1f0, 0x133, 0x233];
    assert_eq!(symbols.map(decode), [0, 0, 0xff, 0xff, 0x10, 0x55, 0xaa]);
}
