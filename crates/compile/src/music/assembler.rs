//! Assembles the sound processor's program, and lays out its variables and constants before it.

use std::collections::HashMap;

use cartridge::{DIRECT_BITS, SoundControl, SoundOp};

#[derive(Clone, Copy)]
pub struct Operand {
    pub address: usize,
    /// The part register is added to the address.
    is_indexed: bool,
}

impl Operand {
    /// Returns one element of an array.
    pub fn at(self, index: usize) -> Self {
        Self {
            address: self.address + index,
            is_indexed: false,
        }
    }
}

const NOTHING: Operand = Operand {
    address: 0,
    is_indexed: false,
};

#[derive(Clone, Copy)]
pub struct Label(usize);

#[derive(Clone, Copy)]
struct Instruction {
    op: SoundOp,
    operand: Operand,
    target: Option<Label>,
}

impl Instruction {
    fn clocks(self) -> usize {
        match self.op {
            // The mixer may still be busy with the voice before.
            SoundOp::Mix => 4,
            SoundOp::Control if self.operand.address as u16 == SoundControl::Exchange.bit() => 17,
            op if (op as usize) < SoundOp::Jump as usize => 2,
            _ => 1,
        }
    }
}

#[derive(Default)]
pub struct Assembler {
    pub data: Vec<u16>,
    /// This has the bit of each control that the program uses.
    pub controls: u16,
    code: Vec<Instruction>,
    labels: Vec<usize>,
    constants: HashMap<u16, Operand>,
}

impl Assembler {
    /// Returns an array, which the part register indexes.
    pub fn array(&mut self, values: impl IntoIterator<Item = u16>) -> Operand {
        let address = self.data.len();
        self.data.extend(values);
        Operand {
            address,
            is_indexed: true,
        }
    }

    pub fn variable(&mut self) -> Operand {
        self.array([0]).at(0)
    }

    /// A negative value is taken in two's complement.
    pub fn constant(&mut self, value: impl Into<i32>) -> Operand {
        let value = value.into() as u16;
        if !self.constants.contains_key(&value) {
            let operand = self.array([value]).at(0);
            self.constants.insert(value, operand);
        }
        self.constants[&value]
    }

    /// Returns a constant for each part from `first` on. If they are all the same, they take one word.
    pub fn table(&mut self, first: usize, values: impl IntoIterator<Item = u16>) -> Operand {
        let values: Vec<_> = values.into_iter().collect();
        if values.iter().all(|&it| it == values[0]) {
            return self.constant(values[0]);
        }
        let array = self.array(values);
        Operand {
            address: array.address - first,
            ..array
        }
    }

    pub fn emit(&mut self, op: SoundOp, operand: Operand) -> &mut Self {
        let target = None;
        self.code.push(Instruction {
            op,
            operand,
            target,
        });
        self
    }

    /// Emits an operation that takes no address.
    pub fn op(&mut self, op: SoundOp) -> &mut Self {
        self.emit(op, NOTHING)
    }

    pub fn load(&mut self, operand: Operand) -> &mut Self {
        self.emit(SoundOp::Load, operand)
    }

    pub fn add(&mut self, operand: Operand) -> &mut Self {
        self.emit(SoundOp::Add, operand)
    }

    pub fn store(&mut self, operand: Operand) -> &mut Self {
        self.emit(SoundOp::Store, operand)
    }

    pub fn fetch(&mut self) -> &mut Self {
        self.op(SoundOp::Fetch)
    }

    pub fn set(&mut self, value: impl Into<i32>) -> &mut Self {
        let constant = self.constant(value);
        self.load(constant)
    }

    pub fn plus(&mut self, value: impl Into<i32>) -> &mut Self {
        let constant = self.constant(value);
        self.add(constant)
    }

    pub fn mask(&mut self, value: impl Into<i32>) -> &mut Self {
        let constant = self.constant(value);
        self.emit(SoundOp::And, constant)
    }

    pub fn control(&mut self, controls: &[SoundControl]) -> &mut Self {
        let bits: u16 = controls.iter().map(|it| it.bit()).sum();
        self.controls |= bits;
        self.emit(SoundOp::Control, NOTHING.at(bits.into()))
    }

    pub fn rotate(&mut self, bits: usize) -> &mut Self {
        for _ in 0..bits {
            self.control(&[SoundControl::Rotate]);
        }
        self
    }

    pub fn labels<const N: usize>(&mut self) -> [Label; N] {
        std::array::from_fn(|_| {
            self.labels.push(usize::MAX);
            Label(self.labels.len() - 1)
        })
    }

    pub fn bind(&mut self, label: Label) -> &mut Self {
        self.labels[label.0] = self.code.len();
        self
    }

    pub fn jump(&mut self, op: SoundOp, target: Label) -> &mut Self {
        self.code.push(Instruction {
            op,
            operand: NOTHING,
            target: Some(target),
        });
        self
    }

    /// Returns the most clocks from a label to the end of the program, if no jump backwards is taken.
    pub fn longest_from(&self, label: Label) -> usize {
        let mut longest = vec![0; self.code.len() + 1];
        for (at, instruction) in self.code.iter().enumerate().rev() {
            let target = instruction.target.map(|it| self.labels[it.0]);
            let taken = target.filter(|&it| it > at).map_or(0, |it| longest[it]);
            let falls_through = usize::from(instruction.op != SoundOp::Jump);
            longest[at] = instruction.clocks() + taken.max(falls_through * longest[at + 1]);
        }
        longest[self.labels[label.0]]
    }

    /// Returns the data, followed by the program.
    pub fn words(&self) -> Vec<u16> {
        let word = |it: &Instruction| {
            let target = it.target.map(|it| self.data.len() + self.labels[it.0]);
            let address = target.unwrap_or(it.operand.address);
            let upper = 2 * it.op as usize + usize::from(it.operand.is_indexed);
            (upper << DIRECT_BITS | address) as u16
        };
        let code = self.code.iter().map(word);
        self.data.iter().copied().chain(code).collect()
    }
}
