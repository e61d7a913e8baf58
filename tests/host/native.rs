//! The Wishbone engine as a rust-hdl block, in rust-hdl's own simulation.

use std::path::Path;

use rust_hdl::prelude::*;
use spritegate::{Scene, WishboneEngine};

use crate::bench::map::*;

fn tick(engine: &mut WishboneEngine, clocks: usize) {
    for clk in [false, true].repeat(clocks) {
        engine.clock.next = Clock { clk };
        assert!(simulate(engine, 100));
    }
}

fn access(engine: &mut WishboneEngine, offset: u32, write: Option<u32>) -> u32 {
    engine.wb_cyc_i.next = true;
    engine.wb_stb_i.next = true;
    engine.wb_we_i.next = write.is_some();
    engine.wb_sel_i.next = 15.into();
    engine.wb_adr_i.next = (offset / 4).to_bits();
    engine.wb_dat_i.next = write.unwrap_or(0).to_bits();
    let answer = (0..1000).find_map(|_| {
        tick(engine, 1);
        engine
            .wb_ack_o
            .val()
            .then(|| engine.wb_dat_o.val().to_u32())
    });
    tick(engine, 1);
    engine.wb_stb_i.next = false;
    answer.expect("no acknowledge")
}

#[test]
fn a_written_sprite_collides_with_the_scenes() {
    let scene = Scene::parse(include_str!("bench.toml"), Path::new(".")).unwrap();
    let engine = &mut WishboneEngine::new(&scene, 3).unwrap();
    engine.connect_all();
    assert_eq!(access(engine, ID, None), SIGNATURE);
    assert_eq!(access(engine, PALETTE + 4, None), 0xf00);
    access(engine, POSITION + 32, Some(position(111, 100)));
    access(engine, SHAPE + 32, Some(shape(100, 4, 1)));
    assert_eq!(access(engine, SHAPE + 32, None), shape(64, 4, 1));

    // A reset brings the frame boundary forward.
    engine.reset.next = true;
    tick(engine, 2);
    engine.reset.next = false;
    tick(engine, 1000);
    assert_eq!(access(engine, EVENT, None), 0x8100_0800);
}
