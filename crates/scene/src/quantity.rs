//! This module reads the quantities of a scene: colours, positions, sizes and speeds.

use anyhow::{Result, ensure};

use super::image::nearest_color;
use super::value::{Data, Value};
use super::{Area, LARGEST_WORLD, Limit, MAX_SPRITE_SIZE, ONE, Rgb, TOP_SPEED};
use crate::keys::top::AREA;

pub const WHITE: Rgb = 0xfff;
pub const FLIPS: [(&str, [bool; 2]); 3] = [
    ("x", [true, false]),
    ("y", [false, true]),
    ("xy", [true, true]),
];

pub fn color(value: &Value) -> Result<Rgb> {
    channels(value).map(nearest_color)
}

/// Reads a colour as 8-bit red, green and blue, without rounding it to four bits.
pub fn channels(value: &Value) -> Result<[u8; 3]> {
    let text = value.text().unwrap_or_default().trim();
    let digits: Option<Vec<u8>> = text.strip_prefix('#').and_then(|digits| {
        digits
            .chars()
            .map(|digit| Some(digit.to_digit(16)? as u8))
            .collect()
    });
    match digits.as_deref() {
        Some(&[r, g, b]) => Ok([r, g, b].map(|digit| digit * 17)),
        Some(&[r1, r0, g1, g0, b1, b0]) => Ok([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0]),
        _ => Err(value.expected("a colour, as in \"#ff8800\" or \"#f80\"")),
    }
}

/// Reads a position into 256ths of a pixel. Negative coordinates wrap round.
pub fn position(value: &Value, wrap_size: usize) -> Result<[u32; 2]> {
    value.pair("[100, 50]", |coordinate| {
        if coordinate.number()?.abs() >= wrap_size as f64 {
            return Err(
                coordinate.expected(format!("a coordinate from -{0} to {0}", wrap_size - 1))
            );
        }
        Ok(fixed_point(coordinate)?.rem_euclid(wrap_size as i32 * ONE) as u32)
    })
}

/// Reads a speed into 256ths of a pixel per frame.
pub fn speed(value: &Value) -> Result<i16> {
    let most = TOP_SPEED / ONE;
    if value.number()?.abs() > most.into() {
        return Err(value.error(format!(
            "{value} is too fast; use at most {most} pixels a frame"
        )));
    }
    Ok(fixed_point(value)? as i16)
}

fn fixed_point(value: &Value) -> Result<i32> {
    fixed_point_of(value.number()?).map_err(|error| value.error(error))
}

/// Reads a number or a Boolean for the rules, into 256ths.
pub fn rule_number(value: &Value) -> Result<i32> {
    match value.data {
        Data::Truth(truth) => Ok(ONE * i32::from(truth)),
        _ => fixed_point(value),
    }
}

/// Reads a number within a limit, into 256ths. An angle may be any number of degrees.
pub fn limited(value: &Value, limit: Limit) -> Result<i32> {
    let steps = (value.number()? * f64::from(ONE)).round();
    match limit {
        Limit::Turn => Ok(steps.rem_euclid(f64::from(360 * ONE)) as i32),
        Limit::Between(least, most) if (least.into()..=most.into()).contains(&steps) => {
            Ok(steps as i32)
        }
        Limit::Between(least, most) => {
            let [least, most] = [least, most].map(|it| f64::from(it) / f64::from(ONE));
            Err(value.expected(format!("a number from {least} to {most}")))
        }
    }
}

/// Returns the nearest count of 256ths.
pub fn fixed_point_of(number: f64) -> Result<i32> {
    let (steps, largest) = ((number * f64::from(ONE)).round(), i32::MAX / ONE);
    ensure!(
        number.abs() <= largest.into(),
        "{number:?} is too large; use a number within ±{largest}"
    );
    ensure!(
        steps != 0.0 || number == 0.0,
        "{number:?} would be rounded to 0; the smallest step is 1/256, or about 0.004"
    );
    Ok(steps as i32)
}

pub fn text_scale(scale: &Value) -> Result<usize> {
    match scale.whole(1..=8) {
        Ok(scale) if scale.is_power_of_two() => Ok(scale),
        _ => Err(scale.expected("1, 2, 4 or 8")),
    }
}

pub fn sprite_size(value: &Value) -> Result<[usize; 2]> {
    value.pair("[16, 16]", |side| side.whole(1..=MAX_SPRITE_SIZE))
}

pub fn flip(value: &Value) -> Result<[bool; 2]> {
    value.choice(&FLIPS)
}

/// Reads a table of `position` and `size`. The rectangle must lie within `bounds`.
pub fn area(value: &Value, bounds: [usize; 2]) -> Result<Area> {
    let table = value.table(AREA)?;
    let position = table.required("position", "[100, 50]")?;
    let position = position.pair("[100, 50]", |coordinate| {
        coordinate.whole(0..=LARGEST_WORLD - 1)
    })?;
    let size = table.required("size", "[64, 32]")?;
    let size = size.pair("[64, 32]", |side| side.whole(1..=LARGEST_WORLD))?;
    let [right, bottom] = [0, 1].map(|axis| position[axis] + size[axis]);
    if right > bounds[0] || bottom > bounds[1] {
        return Err(value.error(format!(
            "it reaches to ({right}, {bottom}), past the edge at ({}, {}); move it or shrink it",
            bounds[0], bounds[1]
        )));
    }
    Ok(Area { position, size })
}
