//! Draws a panel over the picture that lists the variables and the rules that have fired.

use std::collections::BTreeMap;

use scene::{ONE, SCREEN_HEIGHT, SCREEN_WIDTH, Scene, font};
use sim::State;

const CHARACTER_WIDTH: usize = 6;
const LINE_HEIGHT: usize = 10;
const MARGIN: usize = 4;
const LINES: usize = (SCREEN_HEIGHT - 2 * MARGIN) / LINE_HEIGHT;
const COLUMNS: usize = (SCREEN_WIDTH - 2 * MARGIN) / CHARACTER_WIDTH;

const PLAIN: u16 = 0xfff;
const JUST_FIRED: u16 = 0xff0;
const EARLIER: u16 = 0x9ab;

#[derive(Default)]
pub struct Inspector {
    /// Maps the number of each rule that has fired to the last frame in which it did.
    last_fired: BTreeMap<usize, u64>,
}

impl Inspector {
    pub fn note(&mut self, state: &State) {
        (self.last_fired).extend(state.fired.iter().map(|&rule| (rule, state.frame)));
    }

    pub fn draw(&self, pixels: &mut [u16], state: &State, scene: &Scene) {
        let lines = self.lines(state, scene);
        let longest = lines.iter().map(|(text, _)| text.len()).max().unwrap_or(0);
        let width = 2 * MARGIN + CHARACTER_WIDTH * longest.min(COLUMNS);
        let rows = pixels.chunks_mut(SCREEN_WIDTH);
        for row in rows.take(2 * MARGIN + LINE_HEIGHT * lines.len()) {
            // Dim the picture behind the panel to a quarter of its brightness.
            (row[..width].iter_mut()).for_each(|pixel| *pixel = (*pixel >> 2) & 0x333);
        }
        for (line, (text, color)) in lines.iter().enumerate() {
            for (column, character) in text.bytes().take(COLUMNS).enumerate() {
                let corner = [column * CHARACTER_WIDTH, line * LINE_HEIGHT].map(|at| at + MARGIN);
                write(pixels, corner, character, *color);
            }
        }
    }

    fn lines(&self, state: &State, scene: &Scene) -> Vec<(String, u16)> {
        let mut lines = vec![(format!("frame {}", state.frame), PLAIN)];
        let variables = scene.script.variables.iter().zip(&state.variables);
        for (variable, &value) in variables.take(LINES / 2) {
            let value = f64::from(value) / f64::from(ONE);
            lines.push((format!("{} = {value}", variable.name), PLAIN));
        }
        // If the rules do not all fit, the most recent are kept. They are listed in file order.
        let mut fired: Vec<_> = self.last_fired.iter().collect();
        fired.sort_by_key(|&(_, frame)| std::cmp::Reverse(frame));
        fired.truncate(LINES - lines.len());
        fired.sort_unstable();
        for (&number, &frame) in fired {
            let mut rules = scene.script.rules.iter();
            let Some(rule) = rules.find(|rule| rule.number == number) else {
                continue;
            };
            let text = format!("line {}: {}", rule.line(), rule.when);
            lines.push(match state.frame - frame {
                0 => (text, JUST_FIRED),
                _ => (format!("{text}, in frame {frame}"), EARLIER),
            });
        }
        lines
    }
}

fn write(pixels: &mut [u16], [left, top]: [usize; 2], character: u8, color: u16) {
    let character = if character.is_ascii_graphic() {
        character
    } else {
        b' '
    };
    for (row, bits) in font::glyph(character).into_iter().enumerate() {
        for column in (0..CHARACTER_WIDTH).filter(|column| (bits >> column) & 1 == 1) {
            pixels[(top + row) * SCREEN_WIDTH + left + column] = color;
        }
    }
}
