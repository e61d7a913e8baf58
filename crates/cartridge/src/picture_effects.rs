//! These types configure what the renderer does beyond stacking opaque pixels: blending, the floor and fades.

use crate::FloorConfig;
use crate::prelude::*;

/// Each blender has a slot of this many bits in an [`Overlays`], so an engine that blends has no larger palette.
pub const OVERLAY_BITS: usize = 10;
/// This holds a palette entry for each blender, or 0 where that has nothing to lay over the pixel.
pub type Overlays = Bits<64>;
/// In a plane's palette entries, this bit says that the plane hides the floor.
pub const OVER_FLOOR: usize = 1 << OVERLAY_BITS;

/// `Op::Effect` sets the brightness through this register. Its low five bits count the sixteenths of each colour
/// that are left. If the next bit is set, the rest is white, and otherwise it is black.
pub const BRIGHTNESS_REGISTER: usize = 31;

#[derive(Clone, Default)]
pub struct PictureEffects {
    /// Each blender lays one overlay over the opaque picture, in this order.
    pub blenders: Vec<BlenderConfig>,
    /// For each palette entry, this many quarters of what is behind show through.
    pub transparencies: Vec<Bits<2>>,
    pub floor: Option<FloorConfig>,
    pub fader: Option<FaderConfig>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlenderConfig {
    pub source: OverlaySource,
    /// No sprite hides this overlay.
    pub is_front: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum OverlaySource {
    Plane,
    Floor,
    Sprites,
}

#[derive(Clone, Copy)]
pub struct FaderConfig {
    /// The picture can fade to white, and not only to black.
    pub whitens: bool,
}

impl PictureEffects {
    /// Returns the numbers of the blenders that take their overlays from `source`.
    pub fn slots(&self, source: OverlaySource) -> impl Iterator<Item = usize> {
        (0..self.blenders.len()).filter(move |&slot| self.blenders[slot].source == source)
    }

    /// Returns a mask of the slots whose blenders satisfy `is_so`.
    pub fn slot_mask(&self, is_so: impl Fn(&BlenderConfig) -> bool) -> Overlays {
        let slots = self.blenders.iter().enumerate().filter(|(_, it)| is_so(it));
        Bits::unpack((slots.map(|(slot, _)| ones(OVERLAY_BITS) << (OVERLAY_BITS * slot))).sum())
    }
}
