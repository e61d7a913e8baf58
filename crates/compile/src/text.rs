//! Lays out the scene's texts as characters in memory, with a font of only the glyphs that they use.

use super::color;
use anyhow::{Result, ensure};

use cartridge::{CHARACTER_BITS, TEXT_ROW_STRIDE, TextConfig, TextLayerConfig, bits_of};
use scene::{Piece, Scene, Speech, Text, font};

/// The box of a speech has a margin of one character all round. Its last row needs no padding.
const SPEECH_BOX: [usize; 2] = [Speech::COLUMNS + 2, Speech::LINES + 2];
pub const SPEECH_CHARACTERS: usize = (SPEECH_BOX[1] - 1) * TEXT_ROW_STRIDE + SPEECH_BOX[0];
/// This character is blank like a space, but no background shows behind it.
const GAP: u8 = 0;

fn has_gaps(text: &Text) -> bool {
    text.has_numbers() && text.background.is_some()
}

fn letters<V>(piece: &Piece<V>) -> &[u8] {
    match piece {
        Piece::Words(words) => words.as_bytes(),
        Piece::Number { .. } => &[],
    }
}

pub struct TextLayout<'a> {
    scene: &'a Scene,
    /// The characters are in the order of their glyphs.
    alphabet: Vec<u8>,
}

impl<'a> TextLayout<'a> {
    pub fn new(scene: &'a Scene) -> Result<Self> {
        let (texts, speeches) = (&scene.script.texts, &scene.script.speeches);
        let said = || speeches.iter().flat_map(|it| &it.pages).flatten().flatten();
        let mut layout = Self {
            scene,
            alphabet: Vec::new(),
        };
        let has_numbers = texts.iter().any(Text::has_numbers) || said().any(Piece::is_number);
        let all = (0..128).filter(|_| scene.host.is_some());
        let numerals = (*b"0123456789-").into_iter().filter(|_| has_numbers);
        let written = texts
            .iter()
            .flat_map(|text| &text.pieces)
            .flat_map(letters)
            .chain(said().flat_map(letters));
        let prompt = speeches.first().map(|_| Speech::PROMPT);
        for character in all
            .chain([layout.padding()])
            .chain(numerals)
            .chain(written.copied())
            .chain(prompt)
        {
            if !layout.alphabet.contains(&character) {
                layout.alphabet.push(character);
            }
        }
        let characters = layout.speech_start() + layout.speech_room();
        ensure!(
            characters < 1 << CHARACTER_BITS,
            "the texts need room for {characters} characters, and there is room for {}; use fewer numbers in them",
            (1 << CHARACTER_BITS) - 1
        );
        Ok(layout)
    }

    /// Returns the character that fills the room which a number does not use.
    pub fn padding(&self) -> u8 {
        if self.scene.script.texts.iter().any(has_gaps) {
            GAP
        } else {
            b' '
        }
    }

    pub fn speech_start(&self) -> usize {
        self.start(self.scene.script.texts.len())
    }

    fn speech_room(&self) -> usize {
        self.scene
            .script
            .speeches
            .first()
            .map_or(0, |_| SPEECH_CHARACTERS)
    }

    pub fn glyph(&self, character: u8) -> usize {
        (self
            .alphabet
            .iter()
            .take_while(|&&known| known != character))
        .count()
    }

    /// Returns the address of a text's first character.
    pub fn start(&self, text: usize) -> usize {
        self.scene.script.texts[..text].iter().map(Text::room).sum()
    }

    pub fn text_layer(&self) -> Option<TextLayerConfig> {
        let (texts, scale) = (&self.scene.script.texts, self.scene.scale);
        let config = |(number, text): (usize, &Text)| TextConfig {
            number: text.condition.as_ref().map(|_| number),
            position: text.position.map(|at| at * scale),
            scale: text.scale * scale,
            start: self.start(number),
            length: text.room(),
            rows: 1,
            has_gaps: has_gaps(text),
            foreground: color(text.color),
            background: text.background.map(color),
        };
        let mut configs: Vec<_> = texts.iter().enumerate().map(config).collect();
        // The room that a text keeps for long numbers must not hide its neighbour on the right.
        configs.sort_by_key(|text| text.position[0]);
        configs.extend(self.scene.script.speeches.first().map(|_| TextConfig {
            number: Some(texts.len()),
            position: Speech::CORNER,
            scale: Speech::SCALE,
            start: self.speech_start(),
            length: SPEECH_BOX[0],
            rows: SPEECH_BOX[1],
            foreground: color(Speech::COLOR),
            background: Some(color(Speech::BACKGROUND)),
            has_gaps: false,
        }));
        let padded = |words: String, room| {
            words
                .into_bytes()
                .into_iter()
                .chain(std::iter::repeat(self.padding()))
                .take(room)
        };
        let characters = texts
            .iter()
            .flat_map(|text| padded(text.heading(), text.room()));
        let glyph = |code: &u8| font::glyph(if code.is_ascii_graphic() { *code } else { b' ' });
        (!configs.is_empty()).then(|| TextLayerConfig {
            texts: configs,
            characters: (characters.chain(padded(String::new(), self.speech_room())))
                .map(|character| bits_of(self.glyph(character)))
                .collect(),
            is_dynamic: texts.iter().any(Text::has_numbers) || self.speech_room() > 0,
            writable: self.scene.host.is_some(),
            glyphs: self.alphabet.iter().map(glyph).collect(),
        })
    }
}
