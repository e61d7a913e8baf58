//! Lays out the scene's texts as characters in memory, with a font of only the glyphs that they use.

use super::color;
use cartridge::{TextConfig, TextLayerConfig, bits_of};
use scene::{Piece, Scene, Text, font};

pub struct TextLayout<'a> {
    scene: &'a Scene,
    /// The characters are in the order of their glyphs.
    alphabet: Vec<u8>,
}

impl<'a> TextLayout<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let texts = &scene.script.texts;
        let mut alphabet = match texts.iter().any(Text::has_numbers) {
            _ if scene.host.is_some() => (0..128).collect(),
            true => b" 0123456789-".to_vec(),
            false => vec![b' '],
        };
        for piece in texts.iter().flat_map(|text| &text.pieces) {
            let Piece::Words(words) = piece else { continue };
            for character in words.bytes() {
                if !alphabet.contains(&character) {
                    alphabet.push(character);
                }
            }
        }
        Self { scene, alphabet }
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
            foreground: color(text.color),
            background: text.background.map(color),
        };
        let mut configs: Vec<_> = texts.iter().enumerate().map(config).collect();
        // The room that a text keeps for long numbers must not hide its neighbour on the right.
        configs.sort_by_key(|text| text.position[0]);
        let characters = |text: &Text| format!("{:1$}", text.heading(), text.room()).into_bytes();
        let glyph = |code: &u8| font::glyph(if code.is_ascii_graphic() { *code } else { b' ' });
        (!texts.is_empty()).then(|| TextLayerConfig {
            texts: configs,
            characters: (texts.iter().flat_map(characters))
                .map(|character| bits_of(self.glyph(character)))
                .collect(),
            is_dynamic: texts.iter().any(Text::has_numbers),
            writable: self.scene.host.is_some(),
            glyphs: self.alphabet.iter().map(glyph).collect(),
        })
    }
}
