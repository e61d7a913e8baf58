//! Finds what is fixed about each clock of a round of [`PHASES`] clocks, so that each can have its own code.
//!
//! The low bits of a free-running counter repeat every round. In one phase they are constants, which decide
//! many multiplexers and comparisons. Logic that reads only the higher bits cannot change in most phases.
//!
//! Nothing here is a guess. [Ternary simulation](super::ternary) finds register bits that have the same value
//! at the start of every round if they have it at the start of one, and the code checks those bits before it
//! relies on them. Value numbering then shows which nodes equal what they were a clock earlier.

use std::collections::HashMap;

use super::graph::{Graph, Node, NodeId};
use super::ternary::{Ternary, evaluate};
use crate::expr::Op;

pub const PHASES: usize = 8;

/// This is what is known of one node in one phase.
#[derive(Clone, Copy, Default)]
pub struct Fact {
    pub constant: Option<u64>,
    /// The node has the value of this operand.
    pub copies: Option<NodeId>,
    /// The node's slot, register or memory already holds its result.
    pub is_unchanged: bool,
}

pub struct Phases {
    /// The facts hold only if these inputs and registers have these bits at the start of a round, and had them
    /// a round earlier, with no input changed since.
    pub conditions: Vec<(NodeId, Ternary)>,
    /// For each phase, this has a fact about each node.
    pub facts: Vec<Vec<Fact>>,
}

/// Two equal terms have equal values. The unknown bits of a term are those of the word that `number` names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Term {
    known: Ternary,
    number: usize,
}

/// A key describes how a word is computed, so equal keys get one number.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// The second field counts the clocks in which a row has given the node a new value.
    Held(NodeId, usize),
    Shifted(Op, usize, u64),
    /// The second field counts the clocks in which the memory that the node reads may have been written.
    Result(NodeId, usize, Vec<Term>),
}

impl Phases {
    /// Analyses the rounds that follow `slots`, a state at the start of one. The `fixed` inputs are taken to
    /// keep their values, and all others to be unknown.
    pub fn of(graph: &Graph, slots: &[u64], fixed: &[NodeId]) -> Self {
        let start = invariant(graph, slots, fixed);
        let is_condition = |id: &NodeId| {
            matches!(graph[*id], Node::Held(_)) && start[id.0].mask & graph.possible(*id) != 0
        };
        let conditions = (graph.ids().filter(is_condition)).map(|id| (id, start[id.0]));
        Self {
            conditions: conditions.collect(),
            facts: Numbering::new(graph, start.clone()).facts(),
        }
    }
}

fn commits(graph: &Graph) -> impl Iterator<Item = (usize, usize)> {
    graph.ids().filter_map(|id| match graph[id] {
        Node::Commit { register, .. } => Some((register.0, id.0)),
        _ => None,
    })
}

/// Returns the bits of `slots` that every later round starts with too.
fn invariant(graph: &Graph, slots: &[u64], fixed: &[NodeId]) -> Vec<Ternary> {
    let commits: Vec<_> = commits(graph).collect();
    let unknown = |id| Ternary::new(!graph.possible(id), 0);
    let mut start: Vec<_> = graph.ids().map(unknown).collect();
    for slot in (commits.iter().map(|it| it.0)).chain(fixed.iter().map(|it| it.0)) {
        start[slot] = Ternary::exactly(slots[slot]);
    }
    loop {
        let mut words = start.clone();
        for _ in 0..PHASES {
            evaluate(graph, &mut words);
            (commits.iter()).for_each(|&(register, commit)| words[register] = words[commit]);
        }
        let mut holds = true;
        for &(register, _) in &commits {
            let lasting = start[register].join(words[register]);
            holds &= std::mem::replace(&mut start[register], lasting) == lasting;
        }
        if holds {
            return start;
        }
    }
}

struct Numbering<'a> {
    graph: &'a Graph,
    known: Vec<Ternary>,
    terms: Vec<Term>,
    numbers: HashMap<Key, usize>,
    writes: Vec<usize>,
}

impl<'a> Numbering<'a> {
    fn new(graph: &'a Graph, known: Vec<Ternary>) -> Self {
        let mut numbering = Self {
            graph,
            known,
            terms: Vec::new(),
            numbers: HashMap::new(),
            writes: vec![0; graph.arrays.len()],
        };
        for id in graph.ids() {
            let number = numbering.number(Key::Held(id, 0));
            numbering.terms.push(numbering.term(id, number));
        }
        numbering
    }

    /// Runs two rounds, and returns the facts of the second. They can then draw on a whole round of history.
    fn facts(mut self) -> Vec<Vec<Fact>> {
        let mut clocks: Vec<_> = (1..=2 * PHASES).map(|count| self.clock(count)).collect();
        clocks.split_off(PHASES)
    }

    fn clock(&mut self, count: usize) -> Vec<Fact> {
        let graph = self.graph;
        let (before, mut facts) = (self.terms.clone(), Vec::new());
        for (input, _) in graph.row_inputs() {
            self.terms[input.0].number = self.number(Key::Held(input, count));
        }
        evaluate(graph, &mut self.known);
        for id in graph.ids() {
            let number = self.number_of(id);
            let term = self.term(id, number);
            self.terms[id.0] = term;
            facts.push(Fact {
                constant: term.known.constant().filter(|_| !graph[id].is_state()),
                copies: (graph[id].operands())
                    .find(|operand| self.terms[operand.0] == term && !graph[id].is_state()),
                is_unchanged: match graph[id] {
                    Node::Commit { register, .. } => term == self.terms[register.0],
                    Node::Store { mask, .. } => self.known[mask.0].constant() == Some(0),
                    _ => term == before[id.0],
                },
            });
        }
        for id in graph.ids() {
            if let Node::Store { array, .. } = graph[id] {
                self.writes[array] += usize::from(!facts[id.0].is_unchanged);
            }
        }
        for (register, commit) in commits(graph) {
            (self.known[register], self.terms[register]) = (self.known[commit], self.terms[commit]);
        }
        facts
    }

    fn term(&self, id: NodeId, number: usize) -> Term {
        let known = self.known[id.0];
        let number = known.constant().map_or(number, |_| 0);
        Term { known, number }
    }

    fn number(&mut self, key: Key) -> usize {
        let next = self.numbers.len() + 1;
        *self.numbers.entry(key).or_insert(next)
    }

    /// Returns the number of a node's unknown bits. An operation that leaves them alone keeps their number.
    fn number_of(&mut self, id: NodeId) -> usize {
        let (node, terms) = (self.graph[id], &self.terms);
        let constant = |id: NodeId| terms[id.0].known.constant();
        let source = match node {
            Node::Held(_) => Some(id),
            Node::Copy(value) | Node::Commit { value, .. } => Some(value),
            Node::Choice(test, then, otherwise) => match constant(test) {
                Some(test) => Some(if test == 0 { otherwise } else { then }),
                None => (terms[then.0] == terms[otherwise.0]).then_some(then),
            },
            Node::Binary(op, a, b) => match (op, constant(a), constant(b)) {
                (Op::And | Op::Or, _, Some(_)) => Some(a),
                (Op::And | Op::Or, Some(_), _) => Some(b),
                (Op::Add, _, Some(addend)) => {
                    let Term { known, .. } = terms[a.0];
                    let room = known.low_run() & !known.value;
                    (addend <= room).then_some(a)
                }
                (Op::Shl | Op::Shr, _, Some(places)) => {
                    return self.number(Key::Shifted(op, terms[a.0].number, places));
                }
                _ => None,
            },
            _ => None,
        };
        if let Some(source) = source {
            return terms[source.0].number;
        }
        let writes = match node {
            Node::Load { array, .. } => self.writes[array],
            _ => 0,
        };
        let operands = node.operands().map(|id| terms[id.0]).collect();
        self.number(Key::Result(id, writes, operands))
    }
}
