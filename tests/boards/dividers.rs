//! The PLLs' dividers.

use fpga::family::{Ecp5, FAMILIES, Family, Gowin, Ice40};
use hw::board::Dividers;

fn found(family: &dyn Family, board_mhz: f64) -> Option<[u32; 4]> {
    Dividers::find(family.pll_limits(), board_mhz)
        .map(|d| [d.input, d.feedback, d.primary, d.pixel])
}

#[test]
fn the_shipped_boards_get_what_each_familys_own_calculator_gives() {
    assert_eq!(found(&Ice40, 12.0), Some([1, 67, 1, 32]));
    assert_eq!(found(&Ecp5, 25.0), Some([1, 5, 5, 25]));
    assert_eq!(found(&Gowin, 27.0), Some([3, 14, 4, 20]));
}

#[test]
fn common_oscillators_work_and_too_slow_a_one_does_not() {
    for family in FAMILIES {
        for board_mhz in [12.0, 48.0, 50.0, 100.0] {
            assert!(found(family, board_mhz).is_some(), "{family:?} {board_mhz}");
        }
        assert_eq!(found(family, 8.0), None);
    }
}
