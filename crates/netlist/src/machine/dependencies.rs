//! Finds which nodes a clock must evaluate, which nodes read each of them, and the order in which they must
//! run.

use super::graph::{Graph, Node, NodeId};

pub struct Dependencies {
    /// These are the nodes on which an output depends, in this clock or a later one.
    pub work: Vec<NodeId>,
    /// This lists, for each node, the nodes that must be evaluated again when its result changes.
    pub dependents: Vec<Vec<NodeId>>,
    /// This is the inverse of `dependents`: for each node, it lists the nodes whose changes affect it.
    pub sources: Vec<Vec<NodeId>>,
    /// This lists, for each node, the nodes that must run after it within a clock.
    pub successors: Vec<Vec<NodeId>>,
}

impl Dependencies {
    pub fn of(graph: &Graph) -> Self {
        let count = graph.ids().len();
        // Each register and each array has at most one writer.
        let (mut commits, mut stores) = (vec![None; count], vec![None; graph.arrays.len()]);
        for id in graph.ids() {
            match graph[id] {
                Node::Commit { register, .. } => commits[register.0] = Some(id),
                Node::Store { array, .. } => stores[array] = Some(id),
                _ => {}
            }
        }

        let (mut dependents, mut successors) = (vec![Vec::new(); count], vec![Vec::new(); count]);
        let mut is_work = vec![false; count];
        let mut found: Vec<_> = graph.outputs().map(|(id, _)| id).collect();
        while let Some(id) = found.pop() {
            if !graph[id].is_work() || std::mem::replace(&mut is_work[id.0], true) {
                continue;
            }
            let operands: Vec<_> = graph[id].operands().collect();
            let mut writers: Vec<_> = operands
                .iter()
                .filter_map(|operand| commits[operand.0])
                .collect();
            if let Node::Load { array, .. } = graph[id] {
                writers.extend(stores[array]);
            }
            for &operand in operands.iter().filter(|&&operand| graph[operand].is_work()) {
                dependents[operand.0].push(id);
                successors[operand.0].push(id);
            }
            for &writer in &writers {
                dependents[writer.0].push(id);
                // State is updated in place, so a write must come after every read of the old value.
                successors[id.0].extend(Some(writer).filter(|&writer| writer != id));
            }
            found.extend(operands.into_iter().chain(writers));
        }
        let mut sources = vec![Vec::new(); count];
        for id in graph.ids() {
            dependents[id.0]
                .iter()
                .for_each(|dependent| sources[dependent.0].push(id));
        }
        Self {
            sources,
            work: graph.ids().filter(|id| is_work[id.0]).collect(),
            dependents,
            successors,
        }
    }
}
