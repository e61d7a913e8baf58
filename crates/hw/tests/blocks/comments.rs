//! Tests the blocks' comments, which are copied into their Verilog.

use hw::BLOCKS;
use netlist::comments::Block;

#[test]
fn every_block_has_a_purpose_and_is_known_by_its_fields() {
    assert!(BLOCKS.len() > 50);
    for block in BLOCKS {
        assert!(!block.purpose.is_empty(), "{} needs a `//!`", block.file);
        let required = block.fields.iter().filter(|field| !field.optional);
        let found = Block::with_fields(BLOCKS, &required.map(|field| field.name).collect());
        assert_eq!(
            found.map(|found| found.name),
            Some(block.name),
            "two blocks have the same fields, so one would get the other's comments"
        );
    }
}
