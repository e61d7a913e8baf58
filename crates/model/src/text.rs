//! Draws texts over the picture.

use super::body::PIXEL;
use super::rules::{Bindings, World};
use scene::{Piece, Rgb, SCREEN_HEIGHT, SCREEN_WIDTH, SMALLEST_WRAP_SIZE, Text, font};

/// Draws the texts. Each one's whole rectangle hides any text that begins farther left.
pub fn write_texts(pixels: &mut [Rgb], world: &mut World) {
    let mut texts = world.scene.script.texts.clone();
    texts.sort_by_key(|text| text.position[0]);
    let under = if texts.is_empty() {
        Vec::new()
    } else {
        pixels.to_vec()
    };
    for text in &texts {
        let mut condition = text.condition.iter();
        if condition.any(|condition| world.value(condition, Bindings::default()) == 0) {
            continue;
        }
        let corner = text.position.map(|at| at * world.scene.scale);
        let scale = text.scale * world.scene.scale;
        let width = (8 * scale * text.room()).min(SCREEN_WIDTH - corner[0]);
        fill(corner, [width, 8 * scale], |index| {
            pixels[index] = text.background.unwrap_or(under[index])
        });
        let words = words(text, world);
        write(
            pixels,
            &words[..words.len().min(width.div_ceil(8 * scale))],
            corner,
            scale,
            text.color,
        );
    }
}

fn words(text: &Text, world: &mut World) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Number(value, digits) => {
            let whole = world.value(value, Bindings::default()).div_euclid(PIXEL);
            format!(
                "{}{:02$}",
                if whole < 0 { "-" } else { "" },
                whole.abs(),
                digits
            )
        }
    };
    text.pieces.iter().map(piece).collect()
}

fn write(pixels: &mut [Rgb], words: &str, [left, top]: [usize; 2], scale: usize, color: Rgb) {
    for (character_index, character) in words.bytes().enumerate() {
        for (row, glyph_bits) in font::glyph(character).into_iter().enumerate() {
            for column in (0..8).filter(|column| (glyph_bits >> column) & 1 == 1) {
                let corner = [
                    left + (8 * character_index + column) * scale,
                    top + row * scale,
                ];
                fill(corner, [scale; 2], |index| pixels[index] = color);
            }
        }
    }
}

/// Calls `paint` with the index of each pixel of a rectangle that is on the screen.
fn fill([left, top]: [usize; 2], [width, height]: [usize; 2], mut paint: impl FnMut(usize)) {
    let on_screen = |start: usize, length: usize, limit: usize| {
        (start..start + length)
            .map(|at| at % SMALLEST_WRAP_SIZE)
            .filter(move |&at| at < limit)
    };
    for y in on_screen(top, height, SCREEN_HEIGHT) {
        for x in on_screen(left, width, SCREEN_WIDTH) {
            paint(y * SCREEN_WIDTH + x);
        }
    }
}
