//! A proof pairs a circuit with the bench that it must satisfy.

use rust_hdl::prelude::Block;

use super::table::Table;
use fpga::family::Family;

/// This builds a proof's circuit on demand, because blocks cannot cross threads and most runs need only a
/// few.
pub type Design = Box<dyn Fn() -> Box<dyn Block> + Sync>;

pub struct Proof {
    /// A name is the block, a dot, and what sets this proof apart, as in `aabb.wrap`.
    pub name: String,
    pub claim: String,
    /// This is the bench's path within `proofs/`.
    pub bench: &'static str,
    pub design: Design,
    /// The bench sees each parameter as a `localparam`, and also as a macro `HAS_NAME` unless it is 0.
    pub parameters: Vec<(&'static str, usize)>,
    /// The bench sees each table as a function.
    pub tables: Vec<(&'static str, Table)>,
    /// If this is set, block RAMs and ROMs start with their real contents. Otherwise they may hold anything.
    pub keeps_contents: bool,
    /// If this is set, each RAM asserts that no word is read while it is written.
    pub checks_rams: bool,
    /// The RAM whose module has a name that ends in this is left out of that check.
    pub unchecked_ram: Option<&'static str>,
    /// The theorems are to hold of this block in a scene's engine, which `scene.copies` compares with the one here.
    pub engines_block: Option<&'static str>,
    /// A scene leans on this general proof, but does not run it.
    pub is_borrowed: bool,
    /// These are the blocks that the theorems are about, or `None` for the whole circuit. Faults are planted
    /// only in these blocks.
    pub subjects: Option<&'static [&'static str]>,
    /// No theorem is about these blocks, or about anything in them.
    pub bystanders: &'static [&'static str],
    /// If this is set, the proof checks the netlist synthesised for that family, in place of the exported
    /// Verilog.
    pub synthesised: Option<&'static dyn Family>,
    /// Covers must be reached within this many clocks of power-on. If it is `None`, as where that would take
    /// a frame, they are reached from any state that satisfies every assertion.
    pub cover_clocks: Option<usize>,
    /// The circuit is known to be wrong, and the proof passes only by refuting it.
    pub known_bad: bool,
    /// The proof takes minutes, so it runs only if it is asked for.
    pub is_long: bool,
    /// This is the proof's relative share of the mutation run's faults.
    pub fault_share: usize,
}

impl Proof {
    pub fn new<B: Block + 'static>(
        name: &str,
        claim: &str,
        bench: &'static str,
        build: impl Fn() -> B + Sync + 'static,
    ) -> Self {
        Self {
            name: name.to_owned(),
            claim: claim.to_owned(),
            bench,
            design: Box::new(move || Box::new(build())),
            parameters: Vec::new(),
            tables: Vec::new(),
            keeps_contents: false,
            checks_rams: true,
            unchecked_ram: None,
            engines_block: None,
            is_borrowed: false,
            subjects: None,
            bystanders: &[],
            synthesised: None,
            cover_clocks: None,
            known_bad: false,
            is_long: false,
            fault_share: 0,
        }
    }

    pub fn with(mut self, parameter: &'static str, value: usize) -> Self {
        self.parameters.push((parameter, value));
        self
    }

    pub fn with_all(mut self, parameters: impl IntoIterator<Item = (&'static str, usize)>) -> Self {
        self.parameters.extend(parameters);
        self
    }

    pub fn with_table(self, name: &'static str, values: impl IntoIterator<Item = usize>) -> Self {
        self.with_entries(name, values.into_iter().enumerate())
    }

    /// Adds a sparse table, in which each entry is an index and its value.
    pub fn with_entries(
        mut self,
        name: &'static str,
        entries: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        self.tables.push((name, Table::new(entries)));
        self
    }

    pub fn left_as_built(mut self) -> Self {
        self.keeps_contents = true;
        self.without_ram_checks()
    }

    pub fn without_ram_checks(mut self) -> Self {
        self.checks_rams = false;
        self
    }

    pub fn only_of(mut self, blocks: &'static [&'static str]) -> Self {
        self.subjects = Some(blocks);
        self
    }

    pub fn not_of(mut self, blocks: &'static [&'static str]) -> Self {
        self.bystanders = blocks;
        self
    }

    pub fn of_the_engines(mut self, block: &'static str) -> Self {
        self.engines_block = Some(block);
        self
    }

    pub fn covered_within(mut self, clocks: usize) -> Self {
        self.cover_clocks = Some(clocks);
        self
    }

    pub fn long(mut self) -> Self {
        self.is_long = true;
        self
    }

    pub fn mutated(mut self, share: usize) -> Self {
        self.fault_share = share;
        self
    }
}
