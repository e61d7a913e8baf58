//! A graph is a circuit as operations on 64-bit words. Equal operations share a node, and trivial ones are
//! simplified away as the graph is built.

use std::collections::HashMap;
use std::ops::Index;

use crate::InstanceId;
use crate::expr::Op;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub usize);

/// A node's operands all have lower ids.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(u64),
    /// This is an input or a register, which stays the same throughout a clock. The number is its value at
    /// power-on.
    Held(u64),
    /// Arithmetic is modulo 2⁶⁴, and a shift must be by less than 64.
    Binary(Op, NodeId, NodeId),
    Parity(NodeId),
    /// This copies a value into a slot that the clock edge leaves alone.
    Copy(NodeId),
    /// This is a multiplexer. It gives the second operand if the first is 1, and the third if it is 0.
    Choice(NodeId, NodeId, NodeId),
    Load {
        array: usize,
        address: NodeId,
    },

    /// The clock edge writes `value` to `register`.
    Commit {
        register: NodeId,
        value: NodeId,
    },
    /// The clock edge writes the bits of `data` that are set in `mask`.
    Store {
        array: usize,
        address: NodeId,
        data: NodeId,
        mask: NodeId,
    },
}

impl Node {
    pub fn operands(self) -> impl Iterator<Item = NodeId> {
        let operands = match self {
            Self::Constant(_) | Self::Held(_) => [None; 3],
            Self::Parity(a)
            | Self::Copy(a)
            | Self::Load { address: a, .. }
            | Self::Commit { value: a, .. } => [Some(a), None, None],
            Self::Binary(_, a, b) => [Some(a), Some(b), None],
            Self::Choice(a, b, c) => [a, b, c].map(Some),
            Self::Store {
                address,
                data,
                mask,
                ..
            } => [address, data, mask].map(Some),
        };
        operands.into_iter().flatten()
    }

    /// Returns whether the node writes state for the next clock.
    pub fn is_state(self) -> bool {
        matches!(self, Self::Commit { .. } | Self::Store { .. })
    }

    /// Returns whether a clock has to run any code for the node.
    pub fn is_work(self) -> bool {
        !matches!(self, Self::Constant(_) | Self::Held(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum RowWord {
    /// The clock writes this `Copy` node's value to the word.
    Output(NodeId),
    /// The word gives this held node its value for the clock.
    Input(NodeId),
    Unused,
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    /// This holds, for each node, the bits that can ever be 1.
    possible: Vec<u64>,
    shared: HashMap<Node, NodeId>,
    /// This holds each memory's words at power-on.
    pub arrays: Vec<Vec<u64>>,
    /// Each memory lists its arrays, that of its lowest bits first.
    pub memories: Vec<(InstanceId, usize)>,
    /// These arrays are constant tables.
    tables: Vec<usize>,
    /// Each clock has a row of words, in which it exchanges values with the caller.
    pub row: Vec<RowWord>,
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.0]
    }
}

impl Graph {
    pub fn ids(&self) -> impl ExactSizeIterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// Returns the node and the column of each output.
    pub fn outputs(&self) -> impl Iterator<Item = (NodeId, usize)> {
        (self.row.iter().zip(0..)).filter_map(|(word, column)| match word {
            RowWord::Output(id) => Some((*id, column)),
            _ => None,
        })
    }

    /// Returns the node and the column of each input that comes in the rows.
    pub fn row_inputs(&self) -> impl Iterator<Item = (NodeId, usize)> {
        (self.row.iter().zip(0..)).filter_map(|(word, column)| match word {
            RowWord::Input(id) => Some((*id, column)),
            _ => None,
        })
    }

    /// Adds a node that is never shared with an equal one.
    pub fn push(&mut self, node: Node, possible: u64) -> NodeId {
        self.nodes.push(node);
        self.possible.push(possible);
        NodeId(self.nodes.len() - 1)
    }

    pub fn constant(&mut self, value: u64) -> NodeId {
        self.share(Node::Constant(value), value)
    }

    /// Returns the bits of a node that can ever be 1.
    pub fn possible(&self, id: NodeId) -> u64 {
        self.possible[id.0]
    }

    /// Returns a word of an array, if that is a constant table.
    pub fn constant_word(&self, array: usize, address: u64) -> Option<u64> {
        let words = &self.arrays[array];
        (self.tables.contains(&array)).then(|| words[address as usize % words.len()])
    }

    pub fn is_below(&self, id: NodeId, limit: usize) -> bool {
        self.possible[id.0] < limit as u64
    }

    pub fn value_of(&self, id: NodeId) -> Option<u64> {
        match self[id] {
            Node::Constant(value) => Some(value),
            _ => None,
        }
    }

    pub fn with_constant(&mut self, op: Op, a: NodeId, b: u64) -> NodeId {
        let b = self.constant(b);
        self.binary(op, a, b)
    }

    pub fn binary(&mut self, op: Op, a: NodeId, b: NodeId) -> NodeId {
        let (may_a, may_b) = (self.possible[a.0], self.possible[b.0]);
        let commutes = matches!(op, Op::Add | Op::And | Op::Or | Op::Xor | Op::Eq | Op::Ne);
        match (op, self.value_of(a), self.value_of(b)) {
            (_, Some(a), Some(b)) => self.constant(op.apply(a.into(), b.into()) as u64),
            (Op::LogicalAnd, ..) => self.binary(Op::And, a, b),
            (Op::LogicalOr, ..) => self.binary(Op::Or, a, b),
            (_, Some(_), None) if commutes => self.binary(op, b, a),
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::Shl | Op::Shr, _, Some(0)) => a,
            (Op::And, _, Some(mask)) if may_a & !mask == 0 => a,
            (Op::Or, _, Some(bits)) if may_a & !bits == 0 => b,
            (Op::Ne, _, Some(0)) | (Op::Eq, _, Some(1)) if may_a == 1 => a,
            (Op::Shl | Op::Shr, _, Some(64..)) => self.constant(0),
            (Op::Shl | Op::Shr, _, None) if may_b >= 64 => {
                let in_range = self.with_constant(Op::Lt, b, 64);
                let (places, zero) = (self.with_constant(Op::And, b, 63), self.constant(0));
                let shifted = self.binary(op, a, places);
                self.choice(in_range, shifted, zero)
            }
            (Op::And | Op::Shl | Op::Shr, _, Some(b))
                if let Some(fewer) = self.with_inner_constant(op, a, b) =>
            {
                fewer
            }
            (Op::Xor, _, Some(1))
                if let Node::Binary(inner, x, y) = self[a]
                    && let Some(opposite) = inner.opposite() =>
            {
                self.binary(opposite, x, y)
            }
            (_, _, places) => {
                self.share(Node::Binary(op, a, b), possible(op, may_a, may_b, places))
            }
        }
    }

    /// Folds a mask or a shift by `b` into the mask or shift that makes `a`. Packing and unpacking bundles
    /// gives long chains of these.
    fn with_inner_constant(&mut self, op: Op, a: NodeId, b: u64) -> Option<NodeId> {
        let Node::Binary(inner, source, constant) = self[a] else {
            return None;
        };
        let first = self.value_of(constant)?;
        match (inner, op) {
            (Op::And, Op::And) => Some(self.with_constant(op, source, first & b)),
            (Op::Shl, Op::Shl) | (Op::Shr, Op::Shr) => {
                Some(self.with_constant(op, source, first + b))
            }
            (Op::Shl, Op::Shr) if self.possible(source).leading_zeros() >= first as u32 => {
                let op = if first > b { Op::Shl } else { Op::Shr };
                Some(self.with_constant(op, source, first.abs_diff(b)))
            }
            _ => None,
        }
    }

    pub fn parity(&mut self, a: NodeId) -> NodeId {
        self.share(Node::Parity(a), 1)
    }

    pub fn choice(&mut self, test: NodeId, then: NodeId, otherwise: NodeId) -> NodeId {
        let possible = self.possible[then.0] | self.possible[otherwise.0];
        match (self[test], self.value_of(then), self.value_of(otherwise)) {
            _ if then == otherwise => then,
            (Node::Constant(0), ..) => otherwise,
            (Node::Constant(_), ..) => then,
            (_, Some(1), _) if possible == 1 => self.binary(Op::Or, test, otherwise),
            (_, _, Some(0)) if possible == 1 => self.binary(Op::And, test, then),
            (Node::Binary(Op::Xor, inverse, one), ..) if self.value_of(one) == Some(1) => {
                self.choice(inverse, otherwise, then)
            }
            _ => self.share(Node::Choice(test, then, otherwise), possible),
        }
    }

    pub fn commit(&mut self, register: NodeId, mut value: NodeId) {
        // Without the copy, two registers that swap their values would each have to be written before the
        // other.
        if let Node::Held(_) = self[value] {
            value = self.share(Node::Copy(value), u64::MAX);
        }
        self.push(Node::Commit { register, value }, 0);
    }

    /// Adds a constant table, and returns a read of it at `index`. The table's length must be a power of two.
    pub fn look_up(&mut self, table: Vec<u64>, index: NodeId) -> NodeId {
        let possible = table.iter().fold(0, |bits, entry| bits | entry);
        self.tables.push(self.arrays.len());
        self.arrays.push(table);
        self.load(self.arrays.len() - 1, index, possible)
    }

    pub fn load(&mut self, array: usize, address: NodeId, possible: u64) -> NodeId {
        self.share(Node::Load { array, address }, possible)
    }

    fn share(&mut self, node: Node, possible: u64) -> NodeId {
        let node = if possible == 0 {
            Node::Constant(0)
        } else {
            node
        };
        if let Some(&id) = self.shared.get(&node) {
            return id;
        }
        let id = self.push(node, possible);
        self.shared.insert(node, id);
        id
    }
}

/// Returns the bits that can be 1 in a result, given those of its operands. `fixed` is the second operand's
/// value, if that is constant.
fn possible(op: Op, a: u64, b: u64, fixed: Option<u64>) -> u64 {
    let up_to = |most: u64| u64::MAX.checked_shr(most.leading_zeros()).unwrap_or(0);
    match (op, fixed) {
        (Op::And, _) => a & b,
        (Op::Or | Op::Xor, _) => a | b,
        (Op::Add, _) => up_to(a.saturating_add(b)),
        (Op::Shl, Some(places)) => a << places,
        (Op::Shr, Some(places)) => a >> places,
        (Op::Shr, None) => up_to(a),
        _ if op.is_comparison() => 1,
        _ => u64::MAX,
    }
}
