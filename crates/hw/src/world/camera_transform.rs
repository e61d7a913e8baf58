//! This block holds the camera's position, and converts committed records from world to screen coordinates.
//!
//! It sits between the sprite DMA and the renderer. It also culls: a sprite that starts too far outside the
//! view to be visible is marked absent. The renderer's coordinates are short, so it could otherwise mistake
//! that sprite for one in view. A hidden sprite is marked absent too. A fixed sprite is in screen coordinates already.
//!
//! Latency: `pan` writes one axis of the next position, and `corner` takes that position at `commit`. `seen`
//! follows `record` by one clock. In a scene with no camera, `seen` is `record` with no delay.

use super::Record;
use crate::parts::*;
use cartridge::{LARGEST_SIZE, SpritePool, View, WorldBounds};

#[derive(LogicBlock, Default)]
pub struct CameraTransform {
    pub clock: Signal<In, Clock>,
    pub pan: Signal<In, Pan>,
    pub commit: Signal<In, Bit>,
    pub corner: Signal<Out, Corner>,
    pub record: Signal<In, Record>,
    pub seen: Signal<Out, Record>,

    scrolls: Param<Bit>,
    fixed_groups: Param<GroupSet>,
    coordinate_mask: Param<Coordinate>,
    first: Param<Corner>,
    /// A sprite may be visible if it starts within the view's `size`, or at `margin` or later. That is the largest
    /// sprite's width before the wrap.
    margin: Param<Coordinate>,
    size: Param<Corner>,
    // Registers power on at 0, so the two corners are stored XORed with the initial one, `first`.
    next_corner: DFF<Corner>,
    shown: DFF<Corner>,
    shifted: DFF<Record>,
    given: Signal<Local, Attributes>,
    origin: Signal<Local, Corner>,
    attrs: Signal<Local, Attributes>,
    is_culled: Signal<Local, Bit>,
    drawn: Signal<Local, Attributes>,
}

impl CameraTransform {
    pub fn new(bounds: WorldBounds, view: Option<View>, pool: &SpritePool) -> Self {
        let Some(view) = view else {
            return Self::default();
        };
        let corner = |[x, y]: [usize; 2]| Corner {
            x: bits_of(x),
            y: bits_of(y),
        };
        Self {
            scrolls: Param::new(true),
            fixed_groups: Param::new(pool.fixed_groups),
            coordinate_mask: index_mask(bounds.size),
            first: Param::new(corner(view.corner)),
            margin: Param::of(bounds.size - LARGEST_SIZE),
            size: Param::new(corner(view.size)),
            ..Self::default()
        }
    }
}

impl Logic for CameraTransform {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, next_corner, shown, shifted);
        if self.pan.val().write && self.pan.val().vertical {
            self.next_corner.d.next.y =
                (self.pan.val().pixel ^ self.first.val().y) & self.coordinate_mask.val();
        } else if self.pan.val().write {
            self.next_corner.d.next.x =
                (self.pan.val().pixel ^ self.first.val().x) & self.coordinate_mask.val();
        }
        if self.commit.val() {
            self.shown.d.next = self.next_corner.q.val();
        }
        self.corner.next.x = self.shown.q.val().x ^ self.first.val().x;
        self.corner.next.y = self.shown.q.val().y ^ self.first.val().y;

        self.given.next = self.record.val().attrs;
        self.origin.next = self.corner.val();
        if self
            .fixed_groups
            .val()
            .get_bit(self.given.val().group.index())
        {
            self.origin.next.x = 0.into();
            self.origin.next.y = 0.into();
        }
        self.shifted.d.next = self.record.val();
        self.shifted.d.next.x =
            (self.record.val().x - self.origin.val().x) & self.coordinate_mask.val();
        self.shifted.d.next.y =
            (self.record.val().y - self.origin.val().y) & self.coordinate_mask.val();

        self.attrs.next = self.given.val();
        if self.scrolls.val() {
            self.attrs.next = self.shifted.q.val().attrs;
        }
        self.is_culled.next = (self.shifted.q.val().x >= self.size.val().x
            && self.shifted.q.val().x < self.margin.val())
            || (self.shifted.q.val().y >= self.size.val().y
                && self.shifted.q.val().y < self.margin.val());
        self.drawn.next = self.attrs.val();
        if self.attrs.val().hidden || (self.scrolls.val() && self.is_culled.val()) {
            self.drawn.next.absent = true;
        }
        self.seen.next = self.record.val();
        if self.scrolls.val() {
            self.seen.next = self.shifted.q.val();
        }
        self.seen.next.attrs = self.drawn.val();
    }
}
