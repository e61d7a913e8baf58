//! These types hold still and animated pictures, in the engine's colours.

use anyhow::{Result, ensure};
use num_integer::{gcd, lcm};

use super::Rgb;

/// These two limit the frames of an animation, and the steps that each frame may last.
pub const MAX_FRAMES: usize = 256;
pub const MAX_PERIOD: usize = 256;

const TRANSPARENCY_SHIFT: usize = 12;

/// Returns how many quarters of what is behind a pixel show through it.
pub fn transparency(pixel: Rgb) -> usize {
    usize::from(pixel) >> TRANSPARENCY_SHIFT
}

/// Returns the pixel of this colour that is nearest to an opacity from 0 to 1.
pub fn with_opacity(color: Rgb, opacity: f64) -> Option<Rgb> {
    let quarters = 4 - (4.0 * opacity).round() as Rgb;
    (quarters < 4).then_some((color % (1 << TRANSPARENCY_SHIFT)) | (quarters << TRANSPARENCY_SHIFT))
}

/// Returns a pixel's opacity, from 0 to 1.
pub fn opacity(pixel: Rgb) -> f64 {
    1.0 - transparency(pixel) as f64 / 4.0
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// The pixels are in row-major order. `None` is transparent.
    pub pixels: Vec<Option<Rgb>>,
}

impl Picture {
    pub fn from_fn(size: [usize; 2], pixel: impl Fn(usize, usize) -> Option<Rgb>) -> Self {
        let [width, height] = size;
        let pixels = (0..width * height).map(|index| pixel(index % width, index / width));
        Self {
            width,
            height,
            pixels: pixels.collect(),
        }
    }

    pub fn at(&self, x: usize, y: usize) -> Option<Rgb> {
        self.pixels[y * self.width + x]
    }

    pub fn mirrored(&self, flip: [bool; 2]) -> Self {
        Self::from_fn([self.width, self.height], |x, y| {
            let x = if flip[0] { self.width - 1 - x } else { x };
            let y = if flip[1] { self.height - 1 - y } else { y };
            self.at(x, y)
        })
    }

    /// Returns the size of the bounding box of the opaque pixels, if there are any.
    pub fn opaque_extent(&self) -> Option<[usize; 2]> {
        let opaque = (0..self.pixels.len()).filter(|&index| self.pixels[index].is_some());
        let along = |axis: usize| {
            let places = opaque
                .clone()
                .map(|index| [index % self.width, index / self.width][axis]);
            Some(places.clone().max()? + 1 - places.min()?)
        };
        Some([along(0)?, along(1)?])
    }
}

/// A clip is the loop of frames that a tile or a piece of scenery shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Clip {
    /// There is at least one frame, and all have the same size.
    pub frames: Vec<Picture>,
    /// Each frame lasts this many steps.
    pub period: usize,
}

impl Clip {
    pub fn new(mut frames: Vec<Picture>, mut period: usize) -> Self {
        if frames.iter().all(|frame| *frame == frames[0]) {
            frames.truncate(1);
            period = 1;
        }
        Self { frames, period }
    }

    pub fn empty(side: usize) -> Self {
        Picture::from_fn([side; 2], |_, _| None).into()
    }

    pub fn size(&self) -> [usize; 2] {
        [self.frames[0].width, self.frames[0].height]
    }

    pub fn is_animated(&self) -> bool {
        self.frames.len() > 1
    }

    /// Returns the colour of every opaque pixel of every frame.
    pub fn colors(&self) -> impl Iterator<Item = Rgb> {
        (self.frames.iter()).flat_map(|frame| frame.pixels.iter().flatten().copied())
    }

    pub fn is_translucent(&self) -> bool {
        self.colors().any(|pixel| transparency(pixel) > 0)
    }

    /// Returns the clip with each opaque or translucent pixel replaced.
    pub fn recolored(&self, change: impl Fn(Rgb) -> Option<Rgb>) -> Self {
        self.changed(|frame| Picture::from_fn(self.size(), |x, y| frame.at(x, y).and_then(&change)))
    }

    pub fn changed(&self, change: impl Fn(&Picture) -> Picture) -> Self {
        Self::new(self.frames.iter().map(change).collect(), self.period)
    }

    /// Returns this clip with `above` drawn over it at `corner`. Nothing is blended, and the result keeps this clip's size.
    pub fn under(&self, above: &Self, corner: [i32; 2]) -> Result<Self> {
        let (period, steps) = common_timing([self, above].map(|it| (it.frames.len(), it.period)))?;
        let frame = |step: usize| {
            let [below, above] =
                [self, above].map(|clip| &clip.frames[step / clip.period % clip.frames.len()]);
            Picture::from_fn(self.size(), |x, y| {
                let [column, row] =
                    [x as i32 - corner[0], y as i32 - corner[1]].map(|at| at as usize);
                let is_covered = column < above.width && row < above.height;
                (is_covered.then(|| above.at(column, row)).flatten()).or(below.at(x, y))
            })
        };
        Ok(Self::new(
            (0..steps).step_by(period).map(frame).collect(),
            period,
        ))
    }
}

/// Returns the frame period that can show all these loops together, and the steps until they all repeat. Each
/// loop is given as its number of frames and its period.
pub fn common_timing(loops: impl IntoIterator<Item = (usize, usize)>) -> Result<(usize, usize)> {
    let (mut common, mut steps) = (0, 1);
    for (frames, period) in loops.into_iter().filter(|(frames, _)| *frames > 1) {
        (common, steps) = (gcd(common, period), lcm(steps, period * frames));
        ensure!(
            steps / common <= MAX_FRAMES,
            "two animated tiles lie on each other, and together repeat only after {} frames, where \
             the limit is {MAX_FRAMES}; give their animations one length",
            steps / common
        );
    }
    Ok((common.max(1), steps))
}

impl From<Picture> for Clip {
    fn from(picture: Picture) -> Self {
        Self::new(vec![picture], 1)
    }
}
