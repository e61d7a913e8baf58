//! This module blends pixels in Aseprite's 19 modes.
//!
//! The modes are those of the W3C's Compositing and Blending, and three more. The arithmetic is in whole
//! 255ths, rounded where Aseprite rounds, so that a frame has the same colours as its export.

use aseprite_loader::binary::blend_mode::BlendMode;

type Color = [i32; 3];

pub struct Blender {
    pub mode: BlendMode,
    /// This is from 0 to 255.
    pub opacity: i32,
    pub is_before_1_3_5: bool,
}

impl Blender {
    pub fn blend(&self, [under @ .., behind]: [u8; 4], [over @ .., alpha]: [u8; 4]) -> [u8; 4] {
        let cover = times(alpha.into(), self.opacity);
        if cover == 0 {
            return [under[0], under[1], under[2], behind];
        }
        let ([below, above], behind) = ([under, over].map(|it| it.map(i32::from)), behind.into());
        let total = cover + behind - times(cover, behind);
        let laid = |color: Color| each(below, color, |old, new| old + (new - old) * cover / total);
        let mut color = laid(above);
        if self.mode != BlendMode::Normal {
            // A mode fades to Normal as what lies below fades to nothing. Aseprite weighs the two twice.
            let blended = laid(self.mixed(below, above));
            for weight in [behind, times(behind, cover)] {
                color = each(color, blended, |old, new| old + times(new - old, weight));
            }
        }
        [color[0], color[1], color[2], total].map(|it| it as u8)
    }

    /// Returns what the mode makes of two opaque colours.
    fn mixed(&self, below: Color, above: Color) -> Color {
        use BlendMode::*;
        let [old, new] = [below, above].map(|color| color.map(|it| f64::from(it) / 255.0));
        let channel: fn(i32, i32) -> i32 = match self.mode {
            Hue => return with_luma(self.saturated(new, saturation(old)), luma(old)),
            Saturation => return with_luma(self.saturated(old, saturation(new)), luma(old)),
            Color => return with_luma(new, luma(old)),
            Luminosity => return with_luma(old, luma(new)),
            Normal | Unknown(_) => return above,
            Multiply => times,
            Screen => screen,
            Overlay => |below, above| hard_light(above, below),
            Darken => i32::min,
            Lighten => i32::max,
            ColorDodge => |below, above| quotient(below, 255 - above),
            ColorBurn => |below, above| 255 - quotient(255 - below, above),
            HardLight => hard_light,
            SoftLight => soft_light,
            Difference => |below, above| (below - above).abs(),
            Exclusion => |below, above| below + above - 2 * times(below, above),
            Addition => |below, above| (below + above).min(255),
            Subtract => |below, above| (below - above).max(0),
            Divide => quotient,
        };
        each(below, above, channel)
    }

    /// Returns a colour of the same hue that has this saturation, and whose weakest channel is 0.
    fn saturated(&self, color @ [red, green, blue]: [f64; 3], wanted: f64) -> [f64; 3] {
        let (least, range) = (extreme(color, f64::min), saturation(color));
        let mut new = color.map(|it| {
            if range > 0.0 {
                (it - least) * wanted / range
            } else {
                0.0
            }
        });
        // Older versions skip a channel if it ties with the weakest, and their files were drawn to look right that way.
        if self.is_before_1_3_5 && red == green && green <= blue {
            new[0] = red;
        } else if self.is_before_1_3_5 && red > green && green == blue {
            new[1] = green;
        }
        new
    }
}

fn each(below: Color, above: Color, channel: impl Fn(i32, i32) -> i32) -> Color {
    [0, 1, 2].map(|at| channel(below[at], above[at]))
}

/// Multiplies two numbers of 255ths.
pub fn times(a: i32, b: i32) -> i32 {
    let product = a * b + 128;
    (product + (product >> 8)) >> 8
}

/// Divides two numbers of 255ths, and gives at most 255. Nothing divided by nothing is 0.
fn quotient(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (255 * a + b / 2) / b,
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - times(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    match above {
        ..128 => times(below, 2 * above),
        _ => screen(below, 2 * above - 255),
    }
}

fn soft_light(below: i32, above: i32) -> i32 {
    let (old, strength) = (f64::from(below) / 255.0, f64::from(2 * above - 255) / 255.0);
    let reach = match old {
        _ if strength < 0.0 => old * (1.0 - old),
        ..=0.25 => ((16.0 * old - 12.0) * old + 3.0) * old,
        _ => old.sqrt() - old,
    };
    (255.0 * (old + strength * reach)).round() as i32
}

fn extreme([red, green, blue]: [f64; 3], pick: fn(f64, f64) -> f64) -> f64 {
    pick(red, pick(green, blue))
}

fn saturation(color: [f64; 3]) -> f64 {
    extreme(color, f64::max) - extreme(color, f64::min)
}

fn luma([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// Gives a colour another luma, and then moves it towards grey until every channel is in range.
fn with_luma(color: [f64; 3], wanted: f64) -> Color {
    let shift = wanted - luma(color);
    let mut color = color.map(|it| it + shift);
    let (grey, least, most) = (
        luma(color),
        extreme(color, f64::min),
        extreme(color, f64::max),
    );
    if least < 0.0 {
        color = color.map(|it| grey + (it - grey) * grey / (grey - least));
    }
    if most > 1.0 {
        color = color.map(|it| grey + (it - grey) * (1.0 - grey) / (most - grey));
    }
    color.map(|it| i32::from((255.0 * it) as u8))
}
