//! Paints a frame's sprites between its layers.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::background::Background;
use super::body::{Body, PIXEL};
use super::colors::blend;
use scene::{MAX_SPAN, MAX_SPRITE_SIZE, Rgb, Scene, transparency};

const CLOCKS_A_LINE: usize = 784;
const SPRITES_A_LINE: usize = 256;
/// A row of a turned sprite takes this many clocks, and one for each pixel.
const TURNED_ROW_CLOCKS: usize = 22;

/// Returns whether the sprite is near the view. In a world that scrolls, other sprites take none of a
/// scanline's time.
fn is_near(scene: &Scene, camera: [i32; 2], body: &Body) -> bool {
    let margin = body.pose.map_or(MAX_SPRITE_SIZE, |_| MAX_SPAN);
    let is_near = |axis: usize| {
        let past_first =
            (body.drawn(axis).0 - camera[axis] + margin as i32).rem_euclid(body.wrap_size) as usize;
        past_first < margin + scene.extent.view[axis]
    };
    !scene.levels.iter().any(|level| level.extent.scrolls()) || (is_near(0) && is_near(1))
}

/// Returns the screen's pixels, and whether any scanline had to drop sprites.
pub fn paint(background: &Background, scene: &Scene, bodies: &[Body]) -> (Vec<Rgb>, bool) {
    let (mut pixels, [width, _]) = (background.back.clone(), scene.extent.view);
    let camera @ [left, top] = background.viewpoint.camera.map(|at| at as i32);
    // A fixed sprite is drawn as if it were in the world, at its place in the view.
    let in_world = |body| {
        let mut body = Cow::<Body>::Borrowed(body);
        if body.sprite.behaviour.is_fixed {
            (0..2).for_each(|axis| body.to_mut().shift(axis, camera[axis] * PIXEL));
        }
        body
    };
    let is_drawn = |body: &&Body| !body.absent && !body.is_hidden && body.transparency() < 4;
    let mut shown: Vec<_> = (bodies.iter().filter(is_drawn).map(in_world))
        .filter(|body| is_near(scene, camera, body))
        .collect();
    shown.sort_by_key(|body| Reverse(body.sprite.behaviour.depth));
    let (shown, mut lost_sprites): (Vec<_>, _) = (shown.iter().map(Cow::as_ref).collect(), false);
    for (y, line) in (top..).zip(pixels.chunks_mut(width)) {
        lost_sprites |= !paint_line(line, [left, y], &shown);
    }
    for &(index, pixel) in &background.front {
        pixels[index] = blend(pixels[index], pixel, transparency(pixel));
    }
    if scene.scale > 1 {
        let widened = |line: &[Rgb]| -> Vec<_> {
            (0..width * scene.scale)
                .map(|x| line[x / scene.scale])
                .collect()
        };
        let lines = pixels
            .chunks(width)
            .map(|line| widened(line).repeat(scene.scale));
        pixels = lines.collect::<Vec<_>>().concat();
    }
    (pixels, lost_sprites)
}

/// Draws one scanline's sprites, and returns whether they all fitted.
fn paint_line(line: &mut [Rgb], [left, y]: [i32; 2], bodies: &[&Body]) -> bool {
    let crosses = |body: &&Body| {
        let (top, height) = body.drawn(1);
        (y - top).rem_euclid(body.wrap_size) < height
    };
    let on_line: Vec<_> = bodies.iter().copied().filter(crosses).collect();
    let mut clocks = 0;
    let has_time = |body: &&&Body| {
        clocks += match body.drawn(0).1 as usize {
            span if body.pose.is_some() => TURNED_ROW_CLOCKS + span,
            ..=4 => 2,
            5..=8 => 3,
            width => width.div_ceil(4),
        };
        clocks <= CLOCKS_A_LINE
    };
    let fitting = on_line
        .iter()
        .take(SPRITES_A_LINE)
        .take_while(has_time)
        .count();
    // Of the translucent sprites, only one that is on top of all others shows.
    let mut translucent = BTreeMap::new();
    for body in on_line[..fitting].iter().rev() {
        let ((start, width), quarters) = (body.drawn(0), body.transparency());
        for x in start..start + width {
            let index = (x - left).rem_euclid(body.wrap_size) as usize;
            match body.color_at([x, y]).filter(|_| index < line.len()) {
                Some(color) if quarters > 0 => _ = translucent.insert(index, (color, quarters)),
                Some(color) => {
                    translucent.remove(&index);
                    line[index] = color;
                }
                None => {}
            }
        }
    }
    for (index, (color, quarters)) in translucent {
        line[index] = blend(line[index], color, quarters);
    }
    fitting == on_line.len()
}
