//! Accesses that are wrong, or that never finish.

use crate::bench::map::*;
use crate::bench::{Bench, Bus, SPRITES, on_both_buses};

on_both_buses!(a_bad_address_is_refused_and_changes_nothing);

/// The words that a stray write would land in, if address bits were ignored.
fn snapshot(bench: &mut Bench) -> [u32; 9] {
    [
        ID, CONTROL, IRQ_ENABLE, PALETTE, POSITION, SHAPE, CELL, IMAGE_DATA, TILE_DATA,
    ]
    .map(|offset| bench.read(offset))
}

fn a_bad_address_is_refused_and_changes_nothing(bench: &mut Bench) {
    let before = snapshot(bench);
    assert_eq!(before[0], SIGNATURE);
    assert!(!bench.has_status(REFUSED));
    let just_past_the_end = [
        EVENT + 4,
        PALETTE + 4 * 32,
        POSITION + 16 * SPRITES,
        CELL + 4 * 64 * 32,
        IMAGE_DATA + 4 * 1024,
        TILE_DATA + 4 * 1024,
    ];
    for offset in just_past_the_end
        .into_iter()
        .chain([0x24, POSITION + 16 * 64, 0xc0000, 0xffffc])
    {
        assert_eq!(bench.try_read(offset), None, "{offset:#x}");
        assert!(!bench.try_write(offset, !0), "{offset:#x}");
    }
    for read_only_or_partial in [ID, FRAME, CONTROL + 1, SHAPE + 2, PALETTE + 3] {
        assert!(!bench.try_write(read_only_or_partial, !0));
    }
    assert_eq!(snapshot(bench), before);
    assert!(bench.has_status(REFUSED) && !bench.has_status(PENDING));

    bench.write(STATUS, REFUSED);
    for offset in just_past_the_end {
        bench.read(offset - 4);
    }
    assert!(!bench.has_status(REFUSED));
}

#[test]
fn spi_refuses_offsets_beyond_the_map() {
    let mut bench = Bench::new(Bus::Spi);
    for high_bit in 20..24 {
        assert!(!bench.try_write(CONTROL | (1 << high_bit), HOLD));
        assert_eq!(bench.try_read(CONTROL | (1 << high_bit)), None);
    }
    assert_eq!(bench.read(CONTROL), 0);
}

#[test]
fn an_spi_write_cut_short_changes_nothing() {
    let mut bench = Bench::new(Bus::Spi);
    let before = snapshot(&mut bench);
    for offset in [CONTROL, SHAPE, PALETTE] {
        for bits in 0..56 {
            bench.ask(&format!("cut_write {offset} {} {bits}", u32::MAX));
            assert_eq!(bench.read(ID), SIGNATURE, "after {bits} bits");
        }
    }
    assert_eq!(snapshot(&mut bench), before);

    // Bits beyond the end of a transfer are ignored.
    bench.ask(&format!("cut_write {CONTROL} {HOLD} 200"));
    assert_eq!([bench.read(CONTROL), bench.read(IRQ_ENABLE)], [HOLD, 0]);
}

#[test]
fn an_spi_read_cut_short_loses_no_event() {
    let mut bench = Bench::new(Bus::Spi);
    bench.place(1, [300, 300, 8, 8]);
    bench.place(2, [300, 300, 8, 8]);
    bench.step();
    let event = bench.read(EVENT);
    assert_ne!(event, 0);
    for bits in 0..80 {
        bench.ask(&format!("cut_read {EVENT} 0 {bits}"));
        assert_eq!(bench.read(EVENT), event, "after {bits} bits");
    }
}

#[test]
fn a_dropped_wishbone_cycle_neither_hangs_nor_lingers() {
    let mut bench = Bench::new(Bus::Wishbone);
    let before = bench.read(PALETTE + 4);
    for clocks in [1, 2, 3, 100] {
        // The palette is busy until the end of the line.
        bench.until_line(100 + clocks);
        bench.ask(&format!("cut_write {} 0 {clocks}", PALETTE + 4));
        assert_eq!(bench.read(ID), SIGNATURE);
        assert_eq!(bench.read(PALETTE + 4), before);
    }
}
