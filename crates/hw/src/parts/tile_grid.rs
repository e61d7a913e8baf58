//! The tile grid finds the cell that a pixel lies in along one axis, and how far into it the pixel is.
//!
//! If the tile size is a power of two, that is only wiring. Any other size is *uneven*, and takes a division. The
//! pixel's upper bits are cut into digits, a table divides each digit, and a last table divides the sum of the
//! remainders. An uneven size also leaves a narrower cell at the end, where coordinates wrap.
//!
//! Latency: combinational. A division takes most of a clock, so each `settled_` output is its namesake through a
//! register if the size is uneven. Those and `next_start` are valid once `pixel` has been steady for a clock.

use super::*;

/// A table of this many key bits takes three levels of logic.
const DIGIT_BITS: usize = 6;

/// A pixel has `P` bits, and a cell's number has `C`. The default block puts every pixel at the start of cell 0.
#[derive(LogicBlock, Default)]
pub struct TileGrid<const P: usize = COORDINATE_BITS, const C: usize = CELL_BITS> {
    pub clock: Signal<In, Clock>,
    pub pixel: Signal<In, Bits<P>>,
    pub number: Signal<Out, Bits<C>>,
    pub inset: Signal<Out, Inset>,
    /// The pixel is the last of its cell.
    pub is_last: Signal<Out, Bit>,
    pub settled_number: Signal<Out, Bits<C>>,
    pub settled_inset: Signal<Out, Inset>,
    /// This is the first pixel of the next cell.
    pub next_start: Signal<Out, Bits<P>>,

    is_uneven: Param<Bit>,
    pixel_mask: Param<Bits<P>>,
    tile_size: Param<Bits<P>>,
    last_inset: Param<Inset>,
    last_number: Param<Bits<C>>,
    /// The tile size is an odd number, shifted left by `even_bits`. Those bits of a pixel need no division.
    even_bits: Param<Bits<3>>,
    even_mask: Param<Bits<P>>,
    lowest_digit: Param<Bits<8>>,
    digit_mask: Param<Bits<P>>,
    digit_shifts: Vec<Param<Bits<5>>>,
    digit_quotients: Vec<Lookup<Bits<C>, P>>,
    digit_remainders: Vec<Lookup<Bits<8>, P>>,
    last_quotient: Lookup<Bits<C>, 8>,
    last_remainder: Lookup<Inset, 8>,
    held_number: DFF<Bits<C>>,
    held_inset: DFF<Inset>,

    wrapped: Signal<Local, Bits<P>>,
    dividend: Signal<Local, Bits<P>>,
    quotients: Signal<Local, Bits<C>>,
    remainders: Signal<Local, Bits<8>>,
}

impl<const P: usize, const C: usize> TileGrid<P, C> {
    /// Builds a grid for coordinates that wrap at `wrap_size`, which is a power of two.
    pub fn new(tile_size: usize, wrap_size: usize) -> Self {
        let even_bits = tile_size.trailing_zeros() as usize;
        let odd = tile_size >> even_bits;
        // The lowest digit is hardly larger than a remainder, so it needs no table of its own.
        let lowest_bits = odd.next_power_of_two().ilog2() as usize;
        let upper_bits = match odd {
            1 => 0,
            _ => (wrap_size.ilog2() as usize).saturating_sub(even_bits + lowest_bits),
        };
        let digits = upper_bits.div_ceil(DIGIT_BITS);
        let digit_bits = upper_bits.div_ceil(digits.max(1));
        let shifts = (0..digits).map(|digit| lowest_bits + digit * digit_bits);
        let values = |shift: usize| (0..1 << digit_bits).map(move |digit: usize| digit << shift);
        let quotients = |shift| Lookup::listing(values(shift).map(|it| bits_of(it / odd)));
        let remainders = |shift| Lookup::listing(values(shift).map(|it| bits_of(it % odd)));
        let sums = 0..(1 << lowest_bits) + digits * (odd - 1);
        Self {
            is_uneven: Param::new(odd > 1),
            pixel_mask: index_mask(wrap_size),
            tile_size: Param::of(tile_size),
            last_inset: Param::of(tile_size - 1),
            last_number: Param::of((wrap_size - 1) / tile_size),
            even_bits: Param::of(even_bits),
            even_mask: index_mask(1 << even_bits),
            lowest_digit: index_mask(odd),
            digit_mask: index_mask(1 << digit_bits),
            digit_shifts: shifts.clone().map(Param::of).collect(),
            digit_quotients: shifts.clone().map(quotients).collect(),
            digit_remainders: shifts.map(remainders).collect(),
            last_quotient: Lookup::listing(sums.clone().map(|it| bits_of(it / odd))),
            last_remainder: Lookup::listing(sums.map(|it| bits_of((it % odd) << even_bits))),
            ..Self::default()
        }
    }
}

impl<const P: usize, const C: usize> Logic for TileGrid<P, C> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held_number, held_inset);
        self.wrapped.next = self.pixel.val() & self.pixel_mask.val();
        self.dividend.next = self.wrapped.val() >> self.even_bits.val();
        self.quotients.next = 0.into();
        self.remainders.next = self.dividend.val().get_bits::<8>(0) & self.lowest_digit.val();
        for i in 0..self.digit_shifts.len() {
            self.digit_quotients[i].key.next =
                (self.dividend.val() >> self.digit_shifts[i].val()) & self.digit_mask.val();
            self.digit_remainders[i].key.next =
                (self.dividend.val() >> self.digit_shifts[i].val()) & self.digit_mask.val();
            self.quotients.next = self.quotients.val() + self.digit_quotients[i].value.val();
            self.remainders.next = self.remainders.val() + self.digit_remainders[i].value.val();
        }
        self.last_quotient.key.next = self.remainders.val();
        self.last_remainder.key.next = self.remainders.val();
        self.inset.next = self.last_remainder.value.val()
            | (self.wrapped.val().get_bits::<INSET_BITS>(0)
                & self.even_mask.val().get_bits::<INSET_BITS>(0));
        self.is_last.next = self.inset.val() == self.last_inset.val()
            || (self.is_uneven.val() && self.wrapped.val() == self.pixel_mask.val());

        if self.is_uneven.val() {
            self.number.next = self.quotients.val() + self.last_quotient.value.val();
        } else {
            self.number.next = self.dividend.val().get_bits::<C>(0);
        }
        if self.is_uneven.val() {
            self.held_number.d.next = self.number.val();
            self.held_inset.d.next = self.inset.val();
            self.settled_number.next = self.held_number.q.val();
            self.settled_inset.next = self.held_inset.q.val();
            if self.held_number.q.val() == self.last_number.val() {
                self.next_start.next = 0.into();
            } else {
                self.next_start.next = (self.wrapped.val() + self.tile_size.val()
                    - bit_cast::<P, INSET_BITS>(self.held_inset.q.val()))
                    & self.pixel_mask.val();
            }
        } else {
            self.settled_number.next = self.number.val();
            self.settled_inset.next = self.inset.val();
            self.next_start.next =
                ((self.wrapped.val() | self.even_mask.val()) + 1) & self.pixel_mask.val();
        }
    }
}
