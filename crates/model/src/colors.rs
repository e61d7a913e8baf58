//! Blends and fades colours, one channel of four bits at a time.

use scene::{ONE, Rgb};

fn by_channel(channel: impl Fn(&dyn Fn(Rgb) -> usize) -> usize) -> Rgb {
    let shifted = |shift: usize| channel(&|color| usize::from(color >> shift) & 15) << shift;
    [0, 4, 8].into_iter().map(shifted).sum::<usize>() as Rgb
}

/// Lays `over` on `under`, of which `quarters` show through.
pub fn blend(under: Rgb, over: Rgb, quarters: usize) -> Rgb {
    match quarters {
        0 => over,
        _ => by_channel(|of| (of(over) * (4 - quarters) + of(under) * quarters + 2) / 4),
    }
}

/// Fades a colour towards black if `brightness` is negative, and otherwise towards white.
pub fn fade(color: Rgb, brightness: i32) -> Rgb {
    let sixteenths = (ONE - brightness.abs()) as usize / 16;
    let dimmed = |channel: usize| (channel * sixteenths + 8) / 16;
    match brightness {
        0 => color,
        ..0 => by_channel(|of| dimmed(of(color))),
        1.. => by_channel(|of| 15 - dimmed(15 - of(color))),
    }
}
