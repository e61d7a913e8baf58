//! The comments of the blocks in `src/hw`, as the build script read them from the source.

use std::collections::HashSet;

pub struct Block {
    pub name: &'static str,
    pub file: &'static str,
    pub purpose: &'static str,
    fields: &'static [Field],
}

pub struct Field {
    /// A port of an interface is `interface.port`.
    name: &'static str,
    optional: bool,
    /// A blank line or a heading stands before it.
    pub opens_group: bool,
    pub heading: &'static str,
    pub text: &'static str,
}

pub const BLOCKS: &[Block] = include!(concat!(env!("OUT_DIR"), "/comments.rs"));

impl Block {
    /// rust-hdl's probe does not tell a block's type, so it is known by its fields.
    pub fn with_fields(present: &HashSet<&str>) -> Option<&'static Self> {
        BLOCKS.iter().find(|block| {
            let is_met = |field: &Field| field.optional || present.contains(field.name);
            block.fields.iter().all(is_met)
                && present.iter().all(|name| block.field(name).is_some())
        })
    }

    pub fn field(&self, name: &str) -> Option<&'static Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_has_a_purpose_and_is_known_by_its_fields() {
        assert!(BLOCKS.len() > 50);
        for block in BLOCKS {
            assert!(!block.purpose.is_empty(), "{} needs a `//!`", block.file);
            let required = block.fields.iter().filter(|field| !field.optional);
            let found = Block::with_fields(&required.map(|field| field.name).collect());
            assert_eq!(found.map(|found| found.name), Some(block.name));
        }
    }
}
