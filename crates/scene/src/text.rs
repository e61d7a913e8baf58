//! This module decodes text files, whichever encoding and line endings an editor saved them with.

use anyhow::{Result, ensure};
use encoding_rs::UTF_8;
use encoding_rs::mem::decode_latin1;

/// Decodes UTF-8, UTF-16 with a byte-order mark, or else Latin-1, and makes every line end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    // `decode` follows any byte-order mark, and also reports whether the text is malformed.
    let text = match UTF_8.decode(bytes) {
        (text, _, false) => text,
        (_, encoding, true) if encoding == UTF_8 => decode_latin1(bytes),
        // Appending a one-byte newline to UTF-16 leaves half a character, which is dropped.
        (text, _, true) => text.trim_end_matches('\u{fffd}').to_owned().into(),
    };
    ensure!(
        !text.contains('\0'),
        "it is not text; save it as plain text in UTF-8"
    );
    Ok(text
        .trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .replace('\r', "\n"))
}

/// This index finds the line that a given byte of a text is on.
pub struct Lines {
    ends: Vec<usize>,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        Self {
            ends: text.match_indices('\n').map(|(offset, _)| offset).collect(),
        }
    }

    /// Returns the number of the line that holds `offset`, counted from 1.
    pub fn number_at(&self, offset: usize) -> usize {
        self.ends.partition_point(|&end| end < offset) + 1
    }
}

/// Shortens a user's text to its first 80 characters, so that a message can quote it.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
