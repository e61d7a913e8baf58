//! This block decides when the copper reads its list of raster effects, and for which scanline.
//!
//! The layers are painted a line ahead, so the copper makes two passes for each line. The early pass runs two
//! lines before the line is shown. The `late` pass runs in the horizontal blanking just before it. A pass
//! takes two clocks an entry: it fetches the entry in the first, and checks it in the second.
//!
//! Latency: a pass ends at the first entry that is not `due`, or after [`MOST_IN_A_LINE`] (64) that are.

use crate::parts::*;
use cartridge::VideoMode;

const MOST_IN_A_LINE: usize = 64;

#[derive(LogicBlock, Default)]
pub struct CopperFetch {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,
    /// This is high for one line of vertical blanking, to send the copper back to the start of its list.
    pub rewind: Signal<Out, Bit>,

    pub busy: Signal<Out, Bit>,
    pub late: Signal<Out, Bit>,
    pub line: Signal<Out, ScreenCoordinate>,
    /// The fetched entry is checked in this clock. This stays low if `line` is outside the picture.
    pub checking: Signal<Out, Bit>,
    /// The entry being checked applies by `line`, so the pass goes on to the next entry.
    pub due: Signal<In, Bit>,

    /// The late pass starts after this X, when every copy of the palette has been read for the line's last pixel.
    late_x: Param<ScreenCoordinate>,
    rewinding_y: Param<ScreenCoordinate>,
    all_lines: Param<ScreenCoordinate>,
    height: Param<ScreenCoordinate>,
    last_clock: Param<Bits<7>>,
    fetching: DFF<Bit>,
    is_late: DFF<Bit>,
    clocks: DFF<Bits<7>>,
    wanted: DFF<ScreenCoordinate>,
    /// This is the beam's line. It is negative in the last lines of vertical blanking.
    beam: Signal<Local, ScreenCoordinate>,
}

impl CopperFetch {
    pub fn new(mode: VideoMode, blenders: usize) -> Self {
        Self {
            late_x: Param::of(mode.horizontal.active + 1 + blenders),
            rewinding_y: Param::of(mode.vertical.total() - 3),
            all_lines: Param::of(mode.vertical.total()),
            height: Param::of(mode.vertical.active),
            last_clock: Param::of(2 * MOST_IN_A_LINE - 1),
            ..Self::default()
        }
    }
}

impl Logic for CopperFetch {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, fetching, is_late, clocks, wanted);
        self.rewind.next = self.y.val() == self.rewinding_y.val();
        self.busy.next = self.fetching.q.val();
        self.late.next = self.is_late.q.val();
        self.line.next = self.wanted.q.val();
        self.checking.next = (self.fetching.q.val() && self.clocks.q.val().get_bit(0))
            && self.wanted.q.val() < self.height.val();

        self.beam.next = self.y.val();
        if self.y.val() > self.rewinding_y.val() {
            self.beam.next = self.y.val() - self.all_lines.val();
        }
        self.clocks.d.next = self.clocks.q.val() + 1;
        if self.x.val() == 1 || self.x.val() == self.late_x.val() {
            self.fetching.d.next = true;
            self.clocks.d.next = 0.into();
            self.is_late.d.next = self.x.val() != 1;
            self.wanted.d.next = self.beam.val() + 1;
            if self.x.val() == 1 {
                self.wanted.d.next = self.beam.val() + 2;
            }
        } else if self.clocks.q.val().get_bit(0) {
            self.fetching.d.next = self.due.val() && self.clocks.q.val() != self.last_clock.val();
        }
    }
}
