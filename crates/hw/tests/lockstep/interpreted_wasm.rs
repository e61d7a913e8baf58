//! A machine's WebAssembly, in an interpreter.

use wasmi::{Engine, Instance, Linker, Module, Store};

pub struct InterpretedWasm {
    store: Store<()>,
    instance: Instance,
}

impl InterpretedWasm {
    pub fn new(bytes: &[u8]) -> Self {
        let engine = Engine::default();
        let (module, mut store) = (
            Module::new(&engine, bytes).unwrap(),
            Store::new(&engine, ()),
        );
        let instance = Linker::new(&engine).instantiate_and_start(&mut store, &module);
        let instance = instance.unwrap();
        Self { store, instance }
    }

    pub fn set(&mut self, slot: usize, value: u64) {
        let set = self.instance.get_typed_func(&self.store, "set").unwrap();
        let () = set.call(&mut self.store, (slot as u32, value)).unwrap();
    }

    /// Runs as many clocks as fill so many words of rows.
    pub fn run(&mut self, words: usize) -> Vec<u64> {
        let rows = self.instance.get_global(&self.store, "rows").unwrap();
        let first = rows.get(&self.store).i32().unwrap() as usize;
        let end = first + 8 * words;
        let run = self.instance.get_typed_func(&self.store, "run").unwrap();
        let () = (run.call(&mut self.store, (first as u32, end as u32))).unwrap();
        let memory = self.instance.get_memory(&self.store, "memory").unwrap();
        let words = memory.data(&self.store)[first..end].as_chunks().0.iter();
        words.map(|&word| u64::from_le_bytes(word)).collect()
    }
}
