//! Lists what is soldered to each package pin, from the boards' schematics. It is written independently of
//! `constraints/` on purpose, so that a mistake in either one shows.

#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    /// The pins are hsync and vsync, and then red, green and blue, each from its lowest bit.
    Vga { color_bits: usize },
    /// The pins are those of four-bit VGA, and then data enable and clock.
    DviPmod,
    /// The pins are the positive ones of channels 0, 1 and 2, and of the clock.
    Tmds,
    /// The pins are the same, and the design is built with `--hdmi`.
    Hdmi,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fpga {
    Ice40 { package: &'static str },
    Ecp5,
    Gowin,
}

#[derive(Clone, Copy)]
pub struct Flash {
    /// These are its CS#, clock, data in, data out, WP# and HOLD#. A `-` is no ordinary pin of the FPGA.
    pub pins: &'static str,
    /// The board's programmer or bootloader puts this file of the build at this address.
    pub file: (&'static str, usize),
}

/// This is a pin, and its level when it is active.
pub type Active = (&'static str, bool);

pub struct Wiring {
    pub board: &'static str,
    pub fpga: Fpga,
    pub oscillator: &'static str,
    pub oscillator_mhz: f64,
    pub pixel_mhz: f64,
    pub link: Link,
    pub video: &'static str,
    /// These are the negative pins of the TMDS pairs, if the design has ports for them.
    pub negatives: &'static str,
    /// These are up, down, left and right. If only pads control the game, they are any other buttons.
    pub buttons: &'static [Active],
    /// These are the latch, the clock, and each pad's data line.
    pub pads: Option<[&'static str; 4]>,
    /// The second socket has no pad in it, and a resistor pulls its data line down.
    pub has_empty_socket: bool,
    /// This is `None` unless the design reads the flash.
    pub flash: Option<Flash>,
    pub led: Option<Active>,
    pub overflow: Option<Active>,
    pub audio: Option<&'static str>,
    pub tone: &'static [&'static str],
    /// These pins must stay at one level.
    pub steady: &'static [Active],
}

pub const ICEBREAKER: Wiring = Wiring {
    board: "icebreaker",
    fpga: Fpga::Ice40 { package: "sg48" },
    oscillator: "35",
    oscillator_mhz: 12.0,
    pixel_mhz: 25.125,
    link: Link::Vga { color_bits: 4 },
    video: "42 36  4 2 47 45  43 38 34 31  3 48 46 44",
    negatives: "",
    pads: None,
    has_empty_socket: false,
    flash: None,
    buttons: &[("10", false), ("19", true), ("18", true), ("20", true)],
    led: Some(("37", false)),
    overflow: Some(("11", false)),
    audio: Some("32"),
    tone: &[],
    steady: &[],
};

pub const ICEBREAKER_WITH_FLASH: Wiring = Wiring {
    flash: Some(Flash {
        pins: "16 15 14 17 12 13",
        file: ("top.bin", 0),
    }),
    ..ICEBREAKER
};

pub const ICEBREAKER_DVI: Wiring = Wiring {
    board: "icebreaker-dvi",
    link: Link::DviPmod,
    video: "31 28  48 2 3 4  44 45 46 47  34 36 42 43  32 38",
    audio: None,
    ..ICEBREAKER
};

pub const ICEBREAKER_GAMEPAD: Wiring = Wiring {
    board: "icebreaker-gamepad",
    buttons: &[("10", false)],
    pads: Some(["26", "27", "25", "23"]),
    tone: &["19", "18"],
    ..ICEBREAKER
};

pub const GO_BOARD: Wiring = Wiring {
    board: "go-board",
    fpga: Fpga::Ice40 { package: "vq100" },
    oscillator: "15",
    oscillator_mhz: 25.0,
    pixel_mhz: 25.0,
    link: Link::Vga { color_bits: 3 },
    video: "26 27  36 37 40  29 30 33  28 41 42",
    negatives: "",
    pads: None,
    has_empty_socket: false,
    flash: None,
    buttons: &[("53", true), ("51", true), ("54", true), ("52", true)],
    led: Some(("56", true)),
    overflow: Some(("57", true)),
    audio: Some("79"),
    tone: &["80"],
    steady: &[],
};

pub const ULX3S: Wiring = Wiring {
    board: "ulx3s-25f",
    fpga: Fpga::Ecp5,
    oscillator: "G2",
    oscillator_mhz: 25.0,
    pixel_mhz: 25.0,
    link: Link::Tmds,
    video: "A16 A14 A12 A17",
    negatives: "",
    pads: Some(["B6", "A6", "A4", "A5"]),
    has_empty_socket: false,
    flash: None,
    buttons: &[("R18", true), ("V1", true), ("U1", true), ("H16", true)],
    led: Some(("B2", true)),
    overflow: Some(("C2", true)),
    audio: Some("C8"),
    tone: &["C3", "D5"],
    // These are the ESP32's GPIO0, and the top bit of each audio channel.
    steady: &[("L2", true), ("B3", false), ("C5", false)],
};

pub const ULX3S_12F_WITH_FLASH: Wiring = Wiring {
    board: "ulx3s-12f",
    link: Link::Hdmi,
    flash: Some(Flash {
        pins: "R2 - W2 V2 Y2 W1",
        file: ("assets.bin", 0x10_0000),
    }),
    ..ULX3S
};

pub const BITSY_WITH_FLASH: Wiring = Wiring {
    board: "icebreaker-bitsy",
    video: "36 31  47 48 4 9  43 32 26 28  44 45 3 10",
    buttons: &[("2", false)],
    pads: Some(["25", "23", "12", "21"]),
    flash: Some(Flash {
        pins: "16 15 14 17 18 19",
        file: ("assets.bin", 0xa_0000),
    }),
    led: None,
    overflow: None,
    audio: None,
    tone: &["11", "46"],
    // These are the PSRAM's chip select, and USB's pull-up.
    steady: &[("6", true), ("37", false)],
    ..ICEBREAKER
};

pub const ICEPI_ZERO: Wiring = Wiring {
    board: "icepi-zero",
    oscillator: "M1",
    oscillator_mhz: 50.0,
    pixel_mhz: 25.2,
    link: Link::Hdmi,
    video: "R13 R15 P16 R12",
    buttons: &[("C4", false), ("C5", false)],
    pads: Some(["F3", "E1", "J3", "E3"]),
    led: Some(("E13", true)),
    overflow: Some(("D14", true)),
    audio: None,
    tone: &["E4"],
    steady: &[],
    ..ULX3S
};

pub const COLORLIGHT_I5: Wiring = Wiring {
    board: "colorlight-i5",
    oscillator: "P3",
    video: "G19 E20 C20 J19",
    buttons: &[],
    pads: Some(["A18", "C17", "B18", "A19"]),
    led: Some(("U16", false)),
    overflow: None,
    audio: None,
    tone: &["F20", "D20"],
    steady: &[],
    ..ULX3S
};

pub const TANG_NANO_9K: Wiring = Wiring {
    board: "tangnano-9k",
    fpga: Fpga::Gowin,
    oscillator: "52",
    oscillator_mhz: 27.0,
    pixel_mhz: 25.2,
    link: Link::Hdmi,
    video: "71 73 75 69",
    negatives: "70 72 74 68",
    buttons: &[("3", false), ("4", false)],
    pads: Some(["26", "25", "27", "28"]),
    has_empty_socket: false,
    flash: None,
    led: Some(("10", false)),
    overflow: Some(("11", false)),
    audio: None,
    tone: &["29"],
    steady: &[],
};

pub const TANG_NANO_9K_WITH_FLASH: Wiring = Wiring {
    flash: Some(Flash {
        pins: "60 59 61 62 - -",
        file: ("assets.bin", 0x10_0000),
    }),
    ..TANG_NANO_9K
};

pub const TANG_NANO_20K: Wiring = Wiring {
    board: "tangnano-20k",
    oscillator: "4",
    link: Link::Tmds,
    video: "35 37 39 33",
    negatives: "36 38 40 34",
    buttons: &[("87", true), ("88", true)],
    pads: Some(["28", "27", "29", "30"]),
    led: Some(("15", false)),
    overflow: Some(("16", false)),
    tone: &["73"],
    ..TANG_NANO_9K
};

impl Wiring {
    pub fn clocks_per_pixel(&self) -> usize {
        match self.link {
            Link::Tmds | Link::Hdmi => 5,
            Link::Vga { .. } | Link::DviPmod => 1,
        }
    }

    /// Returns every pin that the test watches. A sample holds them from bit 0 up, so video comes first.
    pub fn probes(&self) -> Vec<&'static str> {
        (self.video.split_whitespace())
            .chain(self.negatives.split_whitespace())
            .chain(self.led.iter().chain(&self.overflow).map(|it| it.0))
            .chain(self.audio)
            .chain(self.tone.iter().copied())
            .chain(self.steady.iter().map(|(pin, _)| *pin))
            .collect()
    }

    pub fn mask(&self, pin: &str) -> u32 {
        1 << self
            .probes()
            .iter()
            .position(|probe| *probe == pin)
            .unwrap()
    }
}
