//! This small lookup table maps `key` to `value`. Its entries are fixed when the circuit is built, and it
//! is combinational.
//!
//! A key that is not listed gives zero, so synthesis removes an empty table and all the logic that it
//! controls.

use super::*;

#[derive(LogicBlock, Default)]
pub struct Lookup<T: Packed, const K: usize> {
    pub key: Signal<In, Bits<K>>,
    pub value: Signal<Out, T>,

    nothing: Param<T>,
    keys: Vec<Param<Bits<K>>>,
    values: Vec<Param<T>>,
}

impl<T: Packed, const K: usize> Lookup<T, K> {
    pub fn new(entries: impl IntoIterator<Item = (usize, T)>) -> Self {
        let mut entries: Vec<_> = (entries.into_iter())
            .filter(|(_, value)| value.pack() != 0)
            .collect();
        // In rust-hdl's own Verilog, a block that reads no input never runs, and its output stays unknown.
        if entries.is_empty() {
            entries.push((0, T::default()));
        }
        let (keys, values) = (entries.into_iter())
            .map(|(key, value)| (Param::of(key), Param::new(value)))
            .unzip();
        Self {
            keys,
            values,
            ..Self::default()
        }
    }

    /// Builds a table whose keys count up from 0.
    pub fn listing(values: impl IntoIterator<Item = T>) -> Self {
        Self::new(values.into_iter().enumerate())
    }
}

impl<T: Packed, const K: usize> Logic for Lookup<T, K> {
    #[hdl_gen]
    fn update(&mut self) {
        self.value.next = self.nothing.val();
        for i in 0..self.keys.len() {
            if self.key.val() == self.keys[i].val() {
                self.value.next = self.values[i].val();
            }
        }
    }
}
