//! This block of the field access reads and writes one field of a sprite's style or pose. It is combinational.
//!
//! The fields of a style are numbers as the rules have them, and those of a pose are whole. The program keeps each
//! within its range, so nothing is clamped here.

use crate::parts::*;
use cartridge::Editable;

#[derive(LogicBlock, Default)]
pub struct PoseAccess {
    /// This numbers a [`PoseField`](cartridge::PoseField).
    pub field: Signal<In, Bits<3>>,
    pub pose: Signal<In, Pose>,
    pub style: Signal<In, Style>,
    /// Only the fields of the style can be read.
    pub value: Signal<Out, Number>,

    /// The outputs below have this in `field`.
    pub number: Signal<In, Number>,
    pub new_pose: Signal<Out, Pose>,
    pub new_style: Signal<Out, Style>,

    pose_mask: Param<Pose>,
    style_mask: Param<Style>,
}

impl PoseAccess {
    pub fn new(editable: Editable) -> Self {
        Self {
            pose_mask: Param::new(editable.pose),
            style_mask: Param::new(editable.style),
            ..Self::default()
        }
    }
}

impl Logic for PoseAccess {
    #[rustfmt::skip]
    #[hdl_gen]
    fn update(&mut self) {
        self.value.next = bit_cast::<NUMBER_BITS, 17>(self.style.val().angle);
        if self.field.val().get_bit(0) {
            self.value.next = bit_cast::<NUMBER_BITS, 11>(self.style.val().zoom) ^ 256;
        } else if self.field.val().get_bit(1) {
            self.value.next = bit_cast::<NUMBER_BITS, 9>(self.style.val().opacity) ^ 256;
        }

        // A field that no rule sets has an empty mask, and so takes no logic.
        self.new_pose.next = self.pose.val();
        self.new_style.next = self.style.val();
        if self.field.val() == 0 && self.style_mask.val().angle.any() {
            self.new_style.next.angle = self.number.val().get_bits::<17>(0) & self.style_mask.val().angle;
        }
        if self.field.val() == 1 && self.style_mask.val().zoom.any() {
            self.new_style.next.zoom = (self.number.val().get_bits::<11>(0) ^ 256) & self.style_mask.val().zoom;
        }
        if self.field.val() == 2 && self.style_mask.val().opacity.any() {
            self.new_style.next.opacity = (self.number.val().get_bits::<9>(0) ^ 256) & self.style_mask.val().opacity;
        }
        if self.field.val() == 3 && self.pose_mask.val().transparency.any() {
            self.new_pose.next.transparency = self.number.val().get_bits::<3>(8) & self.pose_mask.val().transparency;
        }
        if self.field.val() == 4 && self.pose_mask.val().cosine.any() {
            self.new_pose.next.cosine = self.number.val().get_bits::<12>(8) & self.pose_mask.val().cosine;
        }
        if self.field.val() == 5 && self.pose_mask.val().sine.any() {
            self.new_pose.next.sine = self.number.val().get_bits::<12>(8) & self.pose_mask.val().sine;
        }
        if self.field.val() == 6 && self.pose_mask.val().span_x.any() {
            self.new_pose.next.span_x = self.number.val().get_bits::<SPAN_BITS>(8) & self.pose_mask.val().span_x;
        }
        if self.field.val() == 7 && self.pose_mask.val().span_y.any() {
            self.new_pose.next.span_y = self.number.val().get_bits::<SPAN_BITS>(8) & self.pose_mask.val().span_y;
        }
    }
}
