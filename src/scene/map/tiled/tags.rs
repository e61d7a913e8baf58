//! Walks over the tags of an XML text. Judging whether it is well formed is left to `tiled`.

use std::ops::Range;

pub struct Tag<'a> {
    /// With a leading `/` in a closing tag.
    pub name: &'a str,
    /// From `<` to `>`.
    pub span: Range<usize>,
    /// Whether it closes itself.
    pub is_empty: bool,
    attributes: &'a str,
}

impl<'a> Tag<'a> {
    pub fn attribute(&self, wanted: &str) -> Option<&'a str> {
        let mut rest = self.attributes;
        loop {
            let (name, quoted) = rest.split_once('=')?;
            let quoted = quoted.trim_start();
            let quote = quoted.chars().next()?;
            let (value, after) = quoted[quote.len_utf8()..].split_once(quote)?;
            if name.trim() == wanted {
                return Some(value);
            }
            rest = after;
        }
    }

    pub fn number(&self, wanted: &str) -> Option<u64> {
        self.attribute(wanted)?.parse().ok()
    }
}

pub fn tags(xml: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + xml[end..].find('<')?;
            let rest = &xml[start..];
            let not_tags = [
                ("<!--", "-->"),
                ("<![CDATA[", "]]>"),
                ("<?", "?>"),
                ("<!", ">"),
            ];
            if let Some((_, close)) = not_tags.iter().find(|(open, _)| rest.starts_with(open)) {
                end = start + rest.find(close)? + close.len();
                continue;
            }
            end = start + tag_length(rest)?;
            let inside = &xml[start + 1..end - 1];
            let is_empty = inside.ends_with('/');
            let inside = inside.trim_end_matches('/');
            let (name, attributes) = inside
                .split_once(char::is_whitespace)
                .unwrap_or((inside, ""));
            return Some(Tag {
                name,
                span: start..end,
                is_empty,
                attributes,
            });
        }
    })
}

/// Up to and including the first `>` that is not in quotes.
fn tag_length(text: &str) -> Option<usize> {
    let mut quote = None;
    for (offset, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return Some(offset + 1),
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    None
}
