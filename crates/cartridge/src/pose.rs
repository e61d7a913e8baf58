//! These types say how a sprite is turned, zoomed and blended.

use crate::prelude::*;

/// The sampler takes this many clocks to find where a row of a turned sprite starts in its image.
pub const SAMPLER_SETUP: usize = 21;
/// No turned sprite is wider or higher than this. The renderer's coordinates have just that much room beside the view.
pub const LARGEST_SPAN: usize = 384;

/// A pose is what the renderer and the pixel test need to know. A pose of all zeros is that of a plain sprite.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Pose {
    /// These are the cosine and the sine of the angle, divided by the zoom. They count 256ths, in two's complement.
    pub cosine: Bits<12>,
    pub sine: Bits<12>,
    /// This is the size of the upright box round the turned image, which has the image's centre. It is 0 if the
    /// sprite is neither turned nor zoomed.
    pub span_x: Span,
    pub span_y: Span,
    /// This many quarters of what is behind show through. With four, the sprite is not drawn.
    pub transparency: Bits<3>,
}

/// A style holds the values that the rules set and read, in 256ths. The program works out the pose from them.
#[macro_rules_derive(packed!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Style {
    pub angle: Bits<17>,
    /// These two are XORed with 1.0, so that a plain sprite has only zeros.
    pub zoom: Bits<11>,
    pub opacity: Bits<9>,
}

/// Bits 1 to 3 of the operand of [`Port::Pose`](crate::Port::Pose) select one of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PoseField {
    Angle,
    Zoom,
    Opacity,
    Transparency,
    Cosine,
    Sine,
    SpanX,
    SpanY,
}

impl Pose {
    /// Returns a mask of the bits that turned sprites need, if none spans more than `largest_span`.
    pub fn turning_bits(largest_span: usize) -> Self {
        Self {
            cosine: Bits::mask(),
            sine: Bits::mask(),
            span_x: index_bits(largest_span + 1),
            span_y: index_bits(largest_span + 1),
            transparency: 0.into(),
        }
    }
}
