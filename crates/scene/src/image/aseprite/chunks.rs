//! This module splits an Aseprite file into frames of chunks.

use aseprite_loader::binary::chunk::parse_chunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::Header;
use aseprite_loader::binary::raw_frame::RawFrame;

const MOST_CHUNKS: usize = 1 << 16;

const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const TILESET: u16 = 0x2023;
const OLD_PALETTE: u16 = 0x0004;
const PALETTE: u16 = 0x2019;
const PALETTES: [u16; 3] = [OLD_PALETTE, 0x0011, PALETTE];

pub struct File<'a> {
    pub frames: Vec<RawFrame<'a>>,
    /// A file states no version, but only those before 1.3.5 save the palette in both of its forms.
    pub is_before_1_3_5: bool,
}

/// Splits the file into frames, and parses only the chunks that affect the picture.
pub fn split<'a>(mut bytes: &'a [u8], header: &Header) -> Option<File<'a>> {
    // Frames and chunks both start with their length.
    let take = |bytes: &mut &'a [u8], least: usize| {
        let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
        bytes.split_off(..length).filter(|_| length >= least)
    };
    let word = |bytes: &[u8], at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
    let (mut frames, mut chunks_left) = (Vec::new(), MOST_CHUNKS);
    let mut has_palettes = [false; 2];
    for _ in 0..header.frames.max(1) {
        let (start, mut rest) = take(&mut bytes, 16)?.split_at(16);
        let mut chunks = Vec::new();
        while !rest.is_empty() {
            let chunk = take(&mut rest, 6)?;
            has_palettes[0] |= word(chunk, 4) == OLD_PALETTE;
            has_palettes[1] |= word(chunk, 4) == PALETTE;
            let is_used_palette =
                header.color_depth == ColorDepth::Indexed && PALETTES.contains(&word(chunk, 4));
            if is_used_palette || [LAYER, CEL, TAGS, TILESET].contains(&word(chunk, 4)) {
                chunks_left = chunks_left.checked_sub(1)?;
                chunks.push(parse_chunk(chunk).ok()?.1);
            }
        }
        frames.push(RawFrame {
            duration: word(start, 8),
            chunks,
        });
    }
    Some(File {
        frames,
        is_before_1_3_5: has_palettes == [true; 2],
    })
}
