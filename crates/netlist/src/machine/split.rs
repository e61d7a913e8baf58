//! Splits a circuit between two machines that share their rows, so that each can have a core.
//!
//! The first machine simulates one block, and adds that block's outputs to each row. The second reads them there,
//! in place of simulating the block. Logic that both need, such as a raster counter, is simulated in both.

use std::collections::HashSet;

use anyhow::Result;

use super::dependencies::Dependencies;
use super::flatten::{Column, flatten};
use super::graph::RowWord;
use super::value::WORD;
use crate::{InstanceId, Netlist, Part, Role, Shape};

/// Returns the two machines' columns. They start with `outputs`, of which the second machine computes those that
/// are `late`. The columns that pass between the machines follow.
pub fn split(
    netlist: &Netlist,
    block: InstanceId,
    outputs: &[Vec<Part>],
    late: &[usize],
) -> Result<[Vec<Column>; 2]> {
    let [mut first, mut second] = [false, true].map(|is_late| {
        let column = |(number, parts): (usize, &Vec<Part>)| match late.contains(&number) == is_late
        {
            true => Column::Output(parts.clone()),
            false => Column::Unused,
        };
        outputs.iter().enumerate().map(column).collect::<Vec<_>>()
    });
    for parts in pack(fields_read(netlist, block, &second)?) {
        first.push(Column::Output(parts.clone()));
        second.push(Column::Input(parts));
    }
    Ok([first, second])
}

/// Returns the fields of the block's outputs on which `columns` depend.
fn fields_read(netlist: &Netlist, block: InstanceId, columns: &[Column]) -> Result<Vec<Part>> {
    let mut fields = Vec::new();
    for port in (netlist.ports(block)).filter(|&port| netlist[port].role == Role::Output) {
        let all = netlist[port].shape.fields().into_iter();
        for field in all.filter(|field| !matches!(field.shape, Shape::Bundle(..))) {
            let width = field.shape.width();
            if netlist.constant_bits(port, field.low, width).is_none() {
                fields.push((port, field.low, width));
            }
        }
    }
    let inputs = fields.iter().map(|&field| Column::Input(vec![field]));
    let graph = flatten(netlist, &inputs.chain(columns.to_vec()).collect::<Vec<_>>())?.graph;
    let work = Dependencies::of(&graph).work;
    let read: HashSet<_> = work.iter().flat_map(|&id| graph[id].operands()).collect();
    let is_read = |word: &RowWord| matches!(word, RowWord::Input(id) if read.contains(id));
    let fields = fields.into_iter().zip(&graph.row);
    Ok(fields.filter(|it| is_read(it.1)).map(|it| it.0).collect())
}

/// Puts each field in the first word that has room for it.
fn pack(fields: Vec<Part>) -> Vec<Vec<Part>> {
    let mut words: Vec<Vec<Part>> = Vec::new();
    for field in fields {
        let bits = |word: &[Part]| word.iter().map(|part| part.2).sum::<usize>();
        match words.iter_mut().find(|word| bits(word) + field.2 <= WORD) {
            Some(word) => word.push(field),
            None => words.push(vec![field]),
        }
    }
    words
}
