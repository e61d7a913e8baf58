//! This block multiplies `value` by a factor that is fixed when the circuit is built.
//!
//! It adds a shifted copy for each bit that is set in the factor, so a power of two takes no logic.
//!
//! Latency: combinational.

use super::*;

#[derive(LogicBlock, Default)]
pub struct ConstantMultiplier<const N: usize> {
    pub value: Signal<In, Bits<N>>,
    pub product: Signal<Out, Bits<N>>,

    lowest_bit: Param<Bits<5>>,
    other_bits: Vec<Param<Bits<5>>>,
    sum: Signal<Local, Bits<N>>,
}

impl<const N: usize> ConstantMultiplier<N> {
    /// The factor is at least 1.
    pub fn new(factor: usize) -> Self {
        let lowest = factor.trailing_zeros() as usize;
        let others = (lowest + 1..N).filter(|bit| factor >> bit & 1 == 1);
        Self {
            lowest_bit: Param::of(lowest),
            other_bits: others.map(Param::of).collect(),
            ..Self::default()
        }
    }
}

impl<const N: usize> Logic for ConstantMultiplier<N> {
    #[hdl_gen]
    fn update(&mut self) {
        self.sum.next = self.value.val() << self.lowest_bit.val();
        for i in 0..self.other_bits.len() {
            self.sum.next = self.sum.val() + (self.value.val() << self.other_bits[i].val());
        }
        self.product.next = self.sum.val();
    }
}
