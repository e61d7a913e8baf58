//! The copper runs a host's list of raster effects in step with the beam.
//!
//! Each entry sets a plane's scroll offset or a palette colour, from a given scanline on. `LINE_CHANGE`, in
//! the register map, gives an entry's fields. The list must be sorted by line, and is run again in each
//! frame.
//!
//! Latency: the [`CopperFetch`] times two passes for each line, and each has its own index into the list. The
//! early pass scrolls the layers' planes, which are painted a line ahead. The late pass scrolls the small map
//! and changes colours. Entries for which a line has no time take effect on the next line.

mod copper_fetch;

use crate::parts::*;
use cartridge::VideoMode;
use copper_fetch::CopperFetch;

/// An index has room to point just past the end of the longest list.
const LIST_INDEX_BITS: usize = 13;

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct Copper {
    pub clock: Signal<In, Clock>,
    pub x: Signal<In, ScreenCoordinate>,
    pub y: Signal<In, ScreenCoordinate>,

    /// A host's access is allowed only while `busy` is low. Read data is on `bytes` a clock later.
    pub asset: Signal<In, AssetAccess>,
    pub bytes: Signal<Out, Quad>,
    pub busy: Signal<Out, Bit>,

    pub raster_scroll: Signal<Out, RasterScroll>,
    pub recolor: Signal<Out, AssetAccess>,

    no_access: Param<AssetAccess>,
    length: Param<Bits<LIST_INDEX_BITS>>,
    fetch: CopperFetch,
    list: Ram<Quad, LIST_INDEX_BITS>,
    early_index: DFF<Bits<LIST_INDEX_BITS>>,
    late_index: DFF<Bits<LIST_INDEX_BITS>>,
    index: Signal<Local, Bits<LIST_INDEX_BITS>>,
    entry: Signal<Local, Bits<32>>,
    recolors: Signal<Local, Bit>,
    /// A scroll entry for plane 0 ends the list.
    plane: Signal<Local, Bits<4>>,
    is_due: Signal<Local, Bit>,
    color: Signal<Local, Color>,
}

impl Copper {
    pub fn new(mode: VideoMode, length: usize, blenders: usize) -> Self {
        Self {
            length: Param::of(length),
            fetch: CopperFetch::new(mode, blenders),
            list: Ram::zeroed(length, Quad::mask(COLOR_INDEX_BITS)).labelled(label::RASTER_EFFECTS),
            ..Self::default()
        }
    }
}

impl Logic for Copper {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, early_index, late_index);
        clock!(self, clock, fetch, list);
        self.fetch.x.next = self.x.val();
        self.fetch.y.next = self.y.val();
        self.busy.next = self.fetch.busy.val();
        self.index.next = self.early_index.q.val();
        if self.fetch.late.val() {
            self.index.next = self.late_index.q.val();
        }
        self.list.read.next = true;
        self.list.read_address.next = self.index.val();
        if self.asset.val().read {
            self.list.read_address.next = bit_cast::<LIST_INDEX_BITS, ADDRESS_BITS>(self.asset.val().address);
        }
        self.list.write.next = self.asset.val().write && self.asset.val().line_changes;
        self.list.write_address.next = bit_cast::<LIST_INDEX_BITS, ADDRESS_BITS>(self.asset.val().address);
        self.list.write_data.next = self.asset.val().quad;
        self.bytes.next = self.list.read_data.val();

        self.entry.next = bit_cast::<32, 8>(self.bytes.val().p0) | (bit_cast::<32, 8>(self.bytes.val().p1) << 8)
            | (bit_cast::<32, 8>(self.bytes.val().p2) << 16) | (bit_cast::<32, 8>(self.bytes.val().p3) << 24);
        self.recolors.next = self.entry.val().get_bit(22);
        self.plane.next = self.entry.val().get_bits::<4>(18);
        // The length is a power of two, so the AND detects an index that has passed the end of the list.
        self.is_due.next = (self.fetch.checking.val() && !(self.index.val() & self.length.val()).any())
            && (self.recolors.val() || self.plane.val().any())
            && bit_cast::<SCREEN_BITS, 9>(self.entry.val().get_bits::<9>(23)) <= self.fetch.line.val();
        self.fetch.due.next = self.is_due.val();
        if self.fetch.rewind.val() {
            self.early_index.d.next = 0.into();
            self.late_index.d.next = 0.into();
        } else if self.is_due.val() && self.fetch.late.val() {
            self.late_index.d.next = self.index.val() + 1;
        } else if self.is_due.val() {
            self.early_index.d.next = self.index.val() + 1;
        }

        self.raster_scroll.next.cancel = self.fetch.rewind.val();
        self.raster_scroll.next.write = (self.is_due.val() && !self.recolors.val())
            && self.fetch.late.val() == (self.plane.val() == 1);
        self.raster_scroll.next.plane = self.plane.val();
        self.raster_scroll.next.vertical = self.entry.val().get_bit(17);
        self.raster_scroll.next.pixels = self.entry.val().get_bits::<SCROLL_BITS>(0);

        self.color.next.blue = self.entry.val().get_bits::<4>(0);
        self.color.next.green = self.entry.val().get_bits::<4>(4);
        self.color.next.red = self.entry.val().get_bits::<4>(8);
        self.recolor.next = self.no_access.val();
        self.recolor.next.write = self.is_due.val() && self.recolors.val() && self.fetch.late.val();
        self.recolor.next.palette = true;
        self.recolor.next.address = bit_cast::<ADDRESS_BITS, 10>(self.entry.val().get_bits::<10>(12));
        self.recolor.next.color = self.color.val();
    }
}
