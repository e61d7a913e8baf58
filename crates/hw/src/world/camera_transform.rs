//! This block holds the camera's position, and converts committed records from world to screen coordinates.
//!
//! It sits between the sprite DMA and the renderer. It also culls: a sprite that starts too far outside the
//! view to be visible is marked absent. The renderer's coordinates are short, so it could otherwise mistake
//! that sprite for one in view. A hidden or wholly transparent sprite is marked absent too. A fixed sprite is in screen
//! coordinates already. A turned sprite gets the corner of its span.
//!
//! Latency: `pan` writes one axis of the next position, and `corner` takes that position at `commit`. `seen`
//! follows `record` by one clock. In a scene with no camera, `seen` is `record` with no delay.

use super::{Record, TurnedBounds};
use crate::parts::*;
use cartridge::{LARGEST_SIZE, LARGEST_SPAN, SpritePool, View, WorldBounds};

#[macro_rules_derive(block_default!)]
#[derive(LogicBlock)]
pub struct CameraTransform {
    pub clock: Signal<In, Clock>,
    pub pan: Signal<In, Pan>,
    pub commit: Signal<In, Bit>,
    pub corner: Signal<Out, Corner>,
    pub record: Signal<In, Record>,
    pub pose: Signal<In, Pose>,
    pub seen: Signal<Out, Record>,
    pub seen_pose: Signal<Out, Pose>,

    scrolls: Param<Bit>,
    fixed_groups: Param<GroupSet>,
    coordinate_mask: Param<Coordinate>,
    first: Param<Corner>,
    /// A sprite may be visible if it starts within the view's `size`, or at `margin` or later. That is the largest
    /// sprite's width before the wrap.
    margin: Param<Coordinate>,
    turned_margin: Param<Coordinate>,
    size: Param<Corner>,
    turned_bounds: Vec<TurnedBounds>,
    // Registers power on at 0, so the two corners are stored XORed with the initial one, `first`.
    next_corner: DFF<Corner>,
    shown: DFF<Corner>,
    shifted: DFF<Record>,
    shifted_pose: DFF<Pose>,
    spanning: Signal<Local, Record>,
    own_margin: Signal<Local, Coordinate>,
    given: Signal<Local, Attributes>,
    origin: Signal<Local, Corner>,
    attrs: Signal<Local, Attributes>,
    is_culled: Signal<Local, Bit>,
    drawn: Signal<Local, Attributes>,
}

impl CameraTransform {
    pub fn new(bounds: WorldBounds, view: Option<View>, pool: &SpritePool) -> Self {
        let fixed = Self {
            turned_bounds: optional(pool.turns(), || TurnedBounds::new(bounds)),
            ..Self::default()
        };
        let Some(view) = view else {
            return fixed;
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
            turned_margin: Param::of(bounds.size - LARGEST_SPAN),
            size: Param::new(corner(view.size)),
            ..fixed
        }
    }
}

impl Logic for CameraTransform {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, next_corner, shown, shifted, shifted_pose);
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

        self.spanning.next = self.record.val();
        for i in 0..self.turned_bounds.len() {
            self.turned_bounds[i].clock.next = self.clock.val();
            self.turned_bounds[i].record.next = self.record.val();
            self.turned_bounds[i].pose.next = self.pose.val();
            self.spanning.next = self.turned_bounds[i].spanning.val();
        }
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
            (self.spanning.val().x - self.origin.val().x) & self.coordinate_mask.val();
        self.shifted.d.next.y =
            (self.spanning.val().y - self.origin.val().y) & self.coordinate_mask.val();

        self.shifted_pose.d.next = self.pose.val();

        self.attrs.next = self.given.val();
        self.seen_pose.next = self.pose.val();
        if self.scrolls.val() {
            self.seen_pose.next = self.shifted_pose.q.val();
            self.attrs.next = self.shifted.q.val().attrs;
        }
        self.own_margin.next = self.margin.val();
        if self.seen_pose.val().span_x.any() {
            self.own_margin.next = self.turned_margin.val();
        }
        self.is_culled.next = (self.shifted.q.val().x >= self.size.val().x
            && self.shifted.q.val().x < self.own_margin.val())
            || (self.shifted.q.val().y >= self.size.val().y
                && self.shifted.q.val().y < self.own_margin.val());
        self.drawn.next = self.attrs.val();
        if (self.attrs.val().hidden || (self.seen_pose.val().transparency & 4).any())
            || (self.scrolls.val() && self.is_culled.val())
        {
            self.drawn.next.absent = true;
        }
        self.seen.next = self.spanning.val();
        if self.scrolls.val() {
            self.seen.next = self.shifted.q.val();
        }
        self.seen.next.attrs = self.drawn.val();
    }
}
