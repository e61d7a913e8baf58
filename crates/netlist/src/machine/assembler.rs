//! Defines the few instructions that a back end of the simulator must provide. Every value is a 64-bit word.

use crate::expr::Op;

/// A place is the address of a word in memory.
#[derive(Clone, Copy)]
pub enum Place<V> {
    /// The word is at this index in the state.
    State(usize),
    /// The word is in an array. This holds the index of the array's first word in the state, and the index
    /// within the array.
    Element(usize, V),
    /// The word is at this index in the rows, counted from the current round's first.
    Row(usize),
}

/// An assembler writes the code of one clock, an instruction at a time.
pub trait Assembler {
    /// A value can be used until the end of the branch in which it was made.
    type Value: Copy;
    type Branch;

    fn constant(&mut self, value: u64) -> Self::Value;
    /// A comparison gives 0 or 1.
    fn binary(&mut self, op: Op, a: Self::Value, b: Self::Value) -> Self::Value;
    fn count_ones(&mut self, a: Self::Value) -> Self::Value;
    /// Returns `otherwise` if `test` is 0, and else `then`.
    fn select(
        &mut self,
        test: Self::Value,
        then: Self::Value,
        otherwise: Self::Value,
    ) -> Self::Value;
    fn load(&mut self, place: Place<Self::Value>) -> Self::Value;
    fn store(&mut self, place: Place<Self::Value>, value: Self::Value);

    /// Reads the first word of the flags that say which steps must run. It is the busiest, so it is kept out of
    /// memory while clocks run. The value is valid until the word is next set.
    fn flags(&mut self) -> Self::Value;
    fn set_flags(&mut self, value: Self::Value);

    /// The code from here to `end_if` runs only if `test` is not 0.
    fn begin_if(&mut self, test: Self::Value, is_seldom: bool) -> Self::Branch;
    fn end_if(&mut self, branch: Self::Branch);

    /// Calls a shared function, which may read and set any flags.
    fn call(&mut self, function: usize);

    fn with_constant(&mut self, op: Op, a: Self::Value, b: u64) -> Self::Value {
        let b = self.constant(b);
        self.binary(op, a, b)
    }
}

/// Returns the size of `words` words in bytes.
pub fn bytes(words: usize) -> i32 {
    i32::try_from(8 * words).expect("an FPGA's memory is far below 2 GiB")
}
