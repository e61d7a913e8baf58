//! Writes lines of text over the picture, on a dimmed background.

use scene::{SCREEN_HEIGHT, SCREEN_WIDTH, font};

const CHARACTER_WIDTH: usize = 6;
const LINE_HEIGHT: usize = 10;
const MARGIN: usize = 4;
pub const LINES: usize = (SCREEN_HEIGHT - 2 * MARGIN) / LINE_HEIGHT;
const COLUMNS: usize = (SCREEN_WIDTH - 2 * MARGIN) / CHARACTER_WIDTH;

/// A line has a text and a colour.
pub type Line = (String, u16);

#[derive(PartialEq)]
pub enum Edge {
    Top,
    Bottom,
}

/// Breaks `text` into lines that fit the screen.
pub fn wrapped(text: &str, color: u16) -> Vec<Line> {
    let options = textwrap::Options::new(COLUMNS).subsequent_indent("  ");
    let lines = textwrap::wrap(text, options).into_iter();
    lines.map(|line| (line.into_owned(), color)).collect()
}

/// Draws as many of `lines` as fit.
pub fn draw(pixels: &mut [u16], lines: &[Line], edge: Edge) {
    let lines = &lines[..lines.len().min(LINES)];
    let Some(longest) = lines.iter().map(|(text, _)| text.chars().count()).max() else {
        return;
    };
    let width = 2 * MARGIN + CHARACTER_WIDTH * longest.min(COLUMNS);
    let height = 2 * MARGIN + LINE_HEIGHT * lines.len();
    let top = if edge == Edge::Top {
        0
    } else {
        SCREEN_HEIGHT - height
    };
    for row in pixels.chunks_mut(SCREEN_WIDTH).skip(top).take(height) {
        // Dim the picture behind the text to a quarter of its brightness.
        (row[..width].iter_mut()).for_each(|pixel| *pixel = (*pixel >> 2) & 0x333);
    }
    for (line, (text, color)) in lines.iter().enumerate() {
        for (column, character) in text.chars().take(COLUMNS).enumerate() {
            let corner = [column * CHARACTER_WIDTH, top + line * LINE_HEIGHT].map(|at| at + MARGIN);
            write(pixels, corner, character, *color);
        }
    }
}

fn write(pixels: &mut [u16], [left, top]: [usize; 2], character: char, color: u16) {
    let character = if character.is_ascii_graphic() {
        character as u8
    } else {
        b' '
    };
    for (row, bits) in font::glyph(character).into_iter().enumerate() {
        for column in (0..CHARACTER_WIDTH).filter(|column| (bits >> column) & 1 == 1) {
            pixels[(top + row) * SCREEN_WIDTH + left + column] = color;
        }
    }
}
