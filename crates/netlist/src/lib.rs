//! A netlist is a circuit as data. The `#[hdl_gen]` kernels are lowered into it once, with exact widths and
//! typed memories.
//!
//! ```text
//! blocks ─► lower ─► fold ─► Netlist ─┬─► verilog
//!                                     ├─► machine
//!                                     └─► the prover's view, and the block RAM count
//! ```
//!
//! A netlist keeps every name and the hierarchy. Each back end takes only what its outputs need.

mod bypass;
pub mod comments;
mod expr;
mod fold;
pub mod identifier;
mod inspect;
mod known;
mod lower;
pub mod machine;
mod memory;
pub mod ram_template;
mod shape;
mod skip_when_idle;
mod statement;
mod usage;
pub mod verilog;

use std::ops::Index;

use anyhow::{Context, Result};

pub use expr::Part;
use expr::{Expr, Kind};
pub use inspect::Inspector;
use known::Known;
pub use lower::Scope;
pub use memory::{Memory, Sharing};
pub use shape::Shape;
pub use skip_when_idle::{Idle, SkipWhenIdle, disable_skipping};
use statement::Statement;
use usage::Usage;

/// Returns a number whose low `width` bits are set.
fn ones(width: usize) -> u128 {
    u128::MAX.unbounded_shr(128 - width as u32)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SignalId(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct InstanceId(usize);

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Output,
    Local,
    /// The signal is a parameter, or the name of an FSM state.
    Constant,
}

/// A port is one signal, whether it is seen from inside its block or from the parent.
pub struct Signal {
    pub owner: InstanceId,
    pub name: String,
    pub role: Role,
    pub width: usize,
    pub shape: Shape,
    comment: Option<&'static comments::Field>,
    /// This is the signal's index in the order in which a rust-hdl probe visits signals. The name of a state
    /// has none.
    visit: Option<usize>,
    /// These are the bits that are the same in every clock.
    known: Known,
}

impl Signal {
    pub fn constant(&self) -> Option<u128> {
        self.known.constant(self.width)
    }

    /// Returns the bits that are not always 0.
    pub fn possible_bits(&self) -> u128 {
        self.known.possible()
    }

    /// Returns the bits that are always 1.
    pub fn certain_bits(&self) -> u128 {
        self.known.certain()
    }

    pub fn is_port(&self) -> bool {
        matches!(self.role, Role::Input | Role::Output)
    }
}

pub struct Instance {
    pub name: String,
    pub parent: Option<InstanceId>,
    pub children: Vec<InstanceId>,
    pub signals: Vec<SignalId>,
    /// This is the block's entry in the table of comments. A block from another crate has none.
    pub block: Option<&'static comments::Block>,
    /// This is the comment on the parent's field that holds the instance.
    comment: Option<&'static comments::Field>,
    body: Body,
}

enum Body {
    /// A kernel is combinational logic. It drives the block's outputs and locals, and its children's inputs.
    Kernel(Vec<Statement>),
    Register(Register),
    Memory(Box<MemoryNode>),
    /// A primitive is hand-written Verilog, such as a vendor's cell. `procedural` code assigns its outputs as
    /// regs.
    Primitive {
        code: String,
        procedural: bool,
    },
}

/// A register is a D flip-flop of any width. It holds 0 at power-on.
#[derive(Clone, Copy)]
struct Register {
    clock: SignalId,
    d: SignalId,
    q: SignalId,
}

struct MemoryNode {
    memory: Memory,
    clock: SignalId,
    read: SignalId,
    read_address: SignalId,
    write: SignalId,
    write_address: SignalId,
    write_data: SignalId,
}

/// A driver is what gives a signal its value.
enum Driver<'a> {
    Outside,
    Constant,
    /// The kernel of this instance assigns the signal.
    Kernel(InstanceId),
    Register(Register),
    Memory(&'a MemoryNode),
    Primitive,
}

pub struct Netlist {
    /// Parents come before their children.
    instances: Vec<Instance>,
    signals: Vec<Signal>,
}

impl Index<SignalId> for Netlist {
    type Output = Signal;

    fn index(&self, id: SignalId) -> &Signal {
        &self.signals[id.0]
    }
}

impl Index<InstanceId> for Netlist {
    type Output = Instance;

    fn index(&self, id: InstanceId) -> &Instance {
        &self.instances[id.0]
    }
}

impl Netlist {
    pub const TOP: InstanceId = InstanceId(0);

    /// Lowers a design. Its blocks get their `comments` from that table, if they are in it.
    ///
    /// Fails on a kernel that would mean one thing in rust-hdl's simulator and another in its Verilog.
    pub fn new(scope: Scope, comments: &'static [comments::Block]) -> Result<Self> {
        let mut netlist = lower::lower(scope, comments)?;
        fold::fold(&mut netlist);
        bypass::bypass(&mut netlist);
        Ok(netlist)
    }

    pub fn signals(&self) -> impl Iterator<Item = SignalId> + use<> {
        (0..self.signals.len()).map(SignalId)
    }

    pub fn instances(&self) -> impl Iterator<Item = InstanceId> + use<> {
        (0..self.instances.len()).map(InstanceId)
    }

    pub fn ports(&self, instance: InstanceId) -> impl Iterator<Item = SignalId> {
        let signals = self[instance].signals.iter().copied();
        signals.filter(|&signal| self[signal].is_port())
    }

    /// Returns the instance's own signals, and its children's ports.
    fn visible_in(&self, instance: InstanceId) -> impl Iterator<Item = SignalId> {
        let inner = self[instance]
            .children
            .iter()
            .flat_map(|&child| self.ports(child));
        self[instance].signals.iter().copied().chain(inner)
    }

    pub fn port(&self, instance: InstanceId, name: &str) -> Result<SignalId> {
        let mut ports = self.ports(instance);
        (ports.find(|&port| self[port].name == name))
            .with_context(|| format!("the circuit has no port `{name}`"))
    }

    /// Returns the names of the instances that lead from the top to this one.
    pub fn path(&self, instance: InstanceId) -> Vec<&str> {
        let Some(parent) = self[instance].parent else {
            return Vec::new();
        };
        [self.path(parent), vec![&self[instance].name]].concat()
    }

    /// If `signal` is just a copy of another whole signal, returns that signal.
    pub fn copied(&self, signal: SignalId) -> Option<SignalId> {
        let [Statement::Assign { value, .. }] = &self.process(signal)[..] else {
            return None;
        };
        match value.kind {
            expr::Kind::Select(source, _) if self[source].width == self[signal].width => {
                Some(source)
            }
            _ => None,
        }
    }

    /// Returns a path such as `system.step.sequencer.stage_q`. A register counts as part of the block that
    /// holds it.
    pub fn signal_path(&self, signal: SignalId) -> String {
        let home = self.home(signal);
        let name = self.name_in(home, signal);
        [self.path(home), vec![&name]].concat().join(".")
    }

    pub fn memory(&self, instance: InstanceId) -> Option<&Memory> {
        match &self[instance].body {
            Body::Memory(node) => Some(&node.memory),
            _ => None,
        }
    }

    /// Makes every block RAM of up to `words` words out of LUTs instead. That changes only an attribute in the
    /// Verilog.
    pub fn distribute_memories(&mut self, words: usize) {
        for instance in &mut self.instances {
            if let Body::Memory(node) = &mut instance.body {
                node.memory.is_distributed =
                    node.memory.is_block_ram() && node.memory.depth <= words;
            }
        }
    }

    /// Returns the memories on which some output depends.
    pub fn memories_in_use(&self) -> Vec<(InstanceId, &Memory)> {
        let usage = Usage::of(self, &[]);
        let used = self.instances().filter(|&id| usage.has_instance(id));
        used.filter_map(|id| Some((id, self.memory(id)?))).collect()
    }

    /// Returns the names of the blocks on which some output depends.
    pub fn blocks_in_use(&self) -> Vec<&'static str> {
        let usage = Usage::of(self, &[]);
        let used = self.instances().filter(|&id| usage.has_instance(id));
        used.filter_map(|id| Some(self[id].block?.name)).collect()
    }

    pub fn is_register_output(&self, signal: SignalId) -> bool {
        matches!(self.driver(signal), Driver::Register(_))
    }

    fn register(&self, instance: InstanceId) -> Option<Register> {
        match self[instance].body {
            Body::Register(register) => Some(register),
            _ => None,
        }
    }

    /// Returns the block whose Verilog module declares the signal. For a register's port, that is the block
    /// that holds the register.
    fn home(&self, signal: SignalId) -> InstanceId {
        let owner = self[signal].owner;
        let holder = self.register(owner).and(self[owner].parent);
        holder.unwrap_or(owner)
    }

    /// Returns the name that `instance` uses for one of its own signals, or for a port of a child.
    fn name_in(&self, instance: InstanceId, signal: SignalId) -> String {
        let Signal { owner, name, .. } = &self[signal];
        if *owner == instance {
            name.clone()
        } else {
            format!("{}_{name}", self[*owner].name)
        }
    }

    fn driver(&self, signal: SignalId) -> Driver<'_> {
        let Signal { owner, role, .. } = self[signal];
        match (role, &self[owner].body) {
            (Role::Constant, _) => Driver::Constant,
            (Role::Input, _) => match self[owner].parent {
                None => Driver::Outside,
                Some(parent) if matches!(self[parent].body, Body::Kernel(_)) => {
                    Driver::Kernel(parent)
                }
                Some(_) => Driver::Primitive,
            },
            (_, Body::Kernel(_)) => Driver::Kernel(owner),
            (_, Body::Register(register)) => Driver::Register(*register),
            (_, Body::Memory(node)) => Driver::Memory(node),
            (_, Body::Primitive { .. }) => Driver::Primitive,
        }
    }

    fn kernel(&self, instance: InstanceId) -> &[Statement] {
        match &self[instance].body {
            Body::Kernel(kernel) => kernel,
            _ => &[],
        }
    }

    /// Returns the statements that assign `signal`, if a kernel drives it.
    fn process(&self, signal: SignalId) -> Vec<Statement> {
        match self.driver(signal) {
            Driver::Kernel(owner) => {
                statement::slice(self.kernel(owner), &|target| target == signal)
            }
            _ => Vec::new(),
        }
    }

    fn known(&self, expr: &Expr) -> Known {
        Known::of(expr, &mut |read| match read {
            Kind::Select(signal, _) => self[*signal].known,
            _ => Known::nothing(128),
        })
    }

    fn constant(&self, expr: &Expr) -> Option<u128> {
        self.known(expr).constant(expr.width)
    }

    /// Returns the value of `width` bits of `signal` from bit `low` up, if it never changes.
    fn constant_bits(&self, signal: SignalId, low: usize, width: usize) -> Option<u128> {
        self[signal].known.shifted_down(low).constant(width)
    }
}
