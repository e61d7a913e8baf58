//! Draws texts over the picture.

use super::body::PIXEL;
use super::rules::{Bindings, World};
use scene::{Expr, Piece, Rgb, SCREEN_HEIGHT, SCREEN_WIDTH, SMALLEST_WRAP_SIZE, Speech, font};

/// Returns each text that shows, from left to right, by its number and with its words.
pub fn work_out(world: &mut World) -> Vec<(usize, String)> {
    let written = world.written.clone();
    let mut texts: Vec<_> = written.script.texts.iter().enumerate().collect();
    texts.sort_by_key(|(_, text)| text.position[0]);
    let mut value = |expr: &Expr| world.value(expr, Bindings::default());
    let mut shown = Vec::new();
    for (number, text) in texts {
        if text.condition.iter().all(|it| value(it) != 0) {
            shown.push((number, words(&text.pieces, &mut value)));
        }
    }
    shown
}

/// Draws the texts. Each one's whole rectangle hides any text that begins farther left.
pub fn write_texts(pixels: &mut [Rgb], world: &mut World) {
    let shown = work_out(world);
    let under = if shown.is_empty() {
        Vec::new()
    } else {
        pixels.to_vec()
    };
    for (number, words) in shown {
        let text = &world.scene.script.texts[number];
        let corner = text.position.map(|at| at * world.scene.scale);
        let scale = text.scale * world.scene.scale;
        let width = (8 * scale * text.room()).min(SCREEN_WIDTH - corner[0]);
        fill(corner, [width, 8 * scale], |index| {
            pixels[index] = under[index]
        });
        if let Some(background) = text.background {
            fill(
                corner,
                [width.min(8 * scale * words.len()), 8 * scale],
                |index| pixels[index] = background,
            );
        }
        write(
            pixels,
            &words[..words.len().min(width.div_ceil(8 * scale))],
            corner,
            scale,
            text.color,
        );
    }
    write_speech(pixels, world);
}

/// Draws the box of the speech that is being shown, if there is one.
fn write_speech(pixels: &mut [Rgb], world: &World) {
    let Some(said) = world.talk.current() else {
        return;
    };
    let (side, [left, top]) = (8 * Speech::SCALE, Speech::CORNER);
    let size = [Speech::COLUMNS, Speech::LINES].map(|characters| (characters + 2) * side);
    fill(Speech::CORNER, size, |index| {
        pixels[index] = Speech::BACKGROUND
    });
    let mut put = |words: &str, [column, row]: [usize; 2]| {
        write(
            pixels,
            words,
            [left + column * side, top + row * side],
            Speech::SCALE,
            Speech::COLOR,
        );
    };
    let page = &world.scene.script.speeches[said.speech].pages[world.talk.page];
    for (row, line) in page.iter().enumerate() {
        let words = words(line, |&value| said.values[value]);
        let typed = world.talk.typed.saturating_sub(row * Speech::COLUMNS);
        put(&words[..words.len().min(typed)], [1, 1 + row]);
    }
    if world.talk.is_typed_out(&world.scene) {
        put(
            &char::from(Speech::PROMPT).to_string(),
            [Speech::COLUMNS, Speech::LINES + 1],
        );
    }
}

fn words<V>(pieces: &[Piece<V>], mut value_of: impl FnMut(&V) -> i32) -> String {
    let piece = |piece: &Piece<V>| match piece {
        Piece::Words(words) => words.clone(),
        Piece::Number {
            value,
            digits,
            room,
        } => {
            let whole = value_of(value).div_euclid(PIXEL);
            let sign = if whole < 0 { "-" } else { "" };
            match format!("{sign}{:0digits$}", whole.abs()) {
                written if written.len() <= *room => written,
                _ if whole < 0 && room == digits => "0".repeat(*room),
                _ => format!("{sign:9<room$}"),
            }
        }
    };
    pieces.iter().map(piece).collect()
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
