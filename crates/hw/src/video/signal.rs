//! These bundles carry a picture from the engine to a board's video outputs.

use crate::parts::*;

/// This is one pixel's colour, with its sync and blanking signals.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Video {
    pub red: Bits<4>,
    pub green: Bits<4>,
    pub blue: Bits<4>,
    pub hsync: Bit,
    pub vsync: Bit,
    pub visible: Bit,
}

/// These are the TMDS symbols of one pixel clock, for channels 0, 1 and 2. Bit 0 of each goes out first.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Symbols {
    pub blue: Bits<10>,
    pub green: Bits<10>,
    pub red: Bits<10>,
}
