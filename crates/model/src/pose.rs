//! Works out where a turned or zoomed sprite's pixels fall, as `docs/effects.md` defines it.

use scene::{Aspect, ONE, Style};

/// Returns the sine of an angle, divided by `zoom`, in 4,096ths. Both arguments count 256ths.
pub fn sine(angle: i32, zoom: i32) -> i64 {
    let degrees = (f64::from(angle) / 16.0).floor() / 16.0 % 360.0;
    let product = (degrees % 180.0 * (180.0 - degrees % 180.0)).floor();
    let size = (4096.0 * 4.0 * product / (40_500.0 - product)).floor();
    let zoomed = (size * f64::from(ONE) / f64::from(zoom)) as i64;
    if degrees < 180.0 { zoomed } else { -zoomed }
}

pub fn cosine(angle: i32, zoom: i32) -> i64 {
    sine(angle + 90 * ONE, zoom)
}

#[derive(Clone, Copy)]
pub struct Pose {
    /// A step of one pixel to the right on the screen goes this many 256ths right and up in the image.
    cosine: i32,
    sine: i32,
    /// This is the size of the box that the sprite is drawn in.
    pub span: [i32; 2],
}

impl Pose {
    /// Returns `None` for a sprite that is drawn upright and at its own size.
    pub fn of(style: Style, size: [usize; 2]) -> Option<Self> {
        let (angle, zoom) = (style.get(Aspect::Angle), style.get(Aspect::Zoom));
        let [cosine, sine] =
            [cosine, sine].map(|of| (of(angle, zoom) as f64 / 16.0 + 0.5).floor() as i32);
        let span = |own: usize, other: usize| {
            let (own, other) = (own as i32, other as i32);
            let across = 16 * (own * cosine.abs() + other * sine.abs())
                / ((cosine * cosine + sine * sine) / 16);
            across.max(1) + (across.max(1) + own) % 2
        };
        ((cosine, sine) != (256, 0)).then(|| Self {
            cosine,
            sine,
            span: [span(size[0], size[1]), span(size[1], size[0])],
        })
    }

    /// Returns the image's pixel that shows at a pixel of the span. It may lie outside the image.
    pub fn source(self, pixel: [i32; 2], size: [usize; 2]) -> [i32; 2] {
        // These count half pixels from the centre.
        let [right, down] = [0, 1].map(|axis| 2 * pixel[axis] + 1 - self.span[axis]);
        let turned = [
            self.cosine * right + self.sine * down,
            self.cosine * down - self.sine * right,
        ];
        [0, 1].map(|axis| (turned[axis] + 256 * size[axis] as i32).div_euclid(512))
    }
}
