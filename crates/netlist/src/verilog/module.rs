//! Prints one block as a Verilog module: constants, registers, logic, and then the blocks inside.

use std::collections::BTreeMap;

use super::clocked;
use super::expression::text;
use super::layout::{comment, commented, enclosed, filled, gathered, indented};
use super::names::Names;
use super::plan::{Form, Plan};
use super::procedure::{Procedure, as_expression, is_continuous};
use crate::statement::{self, Statement};
use crate::{Body, InstanceId, Netlist, Shape, SignalId, ram_template};

/// A module of up to this many lines needs no blank lines between its sections.
const SHORT_MODULE: usize = 32;

pub struct Module<'a> {
    pub plan: &'a Plan<'a>,
    pub netlist: &'a Netlist,
    pub id: InstanceId,
    /// This gives the name of the module that each child block is an instance of.
    pub children: BTreeMap<InstanceId, String>,
    pub names: Names<'a>,
    /// These signals get a process. Each comes after those that it reads.
    logic: Vec<(SignalId, &'a [Statement])>,
    /// This holds, for each clock, the statements that update its registers.
    clocked: BTreeMap<SignalId, Vec<Statement>>,
}

impl<'a> Module<'a> {
    pub fn new(plan: &'a Plan<'a>, id: InstanceId) -> Self {
        let netlist = plan.netlist;
        let (mut logic, mut reads) = (Vec::new(), Vec::new());
        for target in statement::targets(netlist.kernel(id)) {
            match plan.form(target) {
                Form::Declared(process) => {
                    reads.extend(statement::reads(process));
                    logic.push((target, process.as_slice()));
                }
                Form::Inline(value) => reads.extend(value.reads()),
                _ => {}
            }
        }
        let clocked = clocked::processes(plan, id);
        reads.extend(
            clocked
                .values()
                .flat_map(|process| statement::reads(process)),
        );
        Self {
            plan,
            netlist,
            id,
            children: BTreeMap::new(),
            names: Names::new(plan, id, reads),
            logic,
            clocked,
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = InstanceId> {
        let children = self.netlist[self.id].children.iter().copied();
        children
            .filter(|&id| self.plan.usage.has_instance(id) && self.netlist.register(id).is_none())
    }

    pub fn ports_of(&self, id: InstanceId) -> impl Iterator<Item = SignalId> {
        self.netlist
            .ports(id)
            .filter(|&port| self.plan.is_port(port))
    }

    /// Returns the module's text, apart from its opening comment and its name.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::from_iter(enclosed("(".to_owned(), self.ports(), ");"));
        match &self.netlist[self.id].body {
            Body::Memory(node) => {
                let (words, shape) = (node.memory.depth, &self.netlist[node.write_data].shape);
                lines.push(match shape {
                    Shape::Bundle(name, _) => format!("  // {words} words, each a `{name}`."),
                    _ => format!("  // {words} words."),
                });
                lines.push(ram_template::body(&node.memory).trim_end().to_owned());
            }
            Body::Primitive { code, .. } => {
                lines.extend(self.everything_in_scope().map(|line| indented(&line)));
                lines.push(code.clone());
            }
            _ => {
                let sections = [
                    self.declarations(),
                    self.logic(),
                    self.registers(),
                    self.instances(),
                ];
                let sections: Vec<_> = sections
                    .into_iter()
                    .filter(|lines| !lines.is_empty())
                    .collect();
                let body = match sections.concat() {
                    short if short.len() <= SHORT_MODULE => short,
                    _ => sections.join(&String::new()),
                };
                lines.extend(body.iter().map(|line| indented(line)));
            }
        }
        lines.push("endmodule".to_owned());
        lines
    }

    pub fn process(&self, signal: SignalId) -> Option<&'a [Statement]> {
        let found = self.logic.iter().find(|(target, _)| *target == signal);
        found.map(|&(_, process)| process)
    }

    fn logic(&self) -> Vec<String> {
        let procedure = Procedure {
            names: &self.names,
            operator: "=",
        };
        let mut lines = Vec::new();
        for &(signal, process) in &self.logic {
            let (width, is_own) = (
                self.netlist[signal].width,
                self.netlist[signal].owner == self.id,
            );
            let is_port = is_own && self.plan.is_port(signal);
            let about = self.netlist[signal].comment.filter(|_| is_own && !is_port);
            let declaration = self.declaration(signal);
            match as_expression(process, width, &self.names) {
                Some(value) if is_port => {
                    lines.push(format!("assign {} = {value};", self.names.whole(signal)))
                }
                Some(value) => lines.extend(commented(format!("{declaration} = {value};"), about)),
                None => {
                    if !is_port {
                        lines.extend(commented(declaration + ";", about));
                    }
                    if is_continuous(process, width) {
                        lines.extend(
                            procedure
                                .block(process)
                                .iter()
                                .map(|line| format!("assign {line}")),
                        );
                    } else {
                        lines.extend(procedure.headed("always @(*)", process));
                    }
                }
            }
            lines.extend(gathered(self.fields(signal).collect()));
        }
        lines
    }

    fn registers(&self) -> Vec<String> {
        let procedure = Procedure {
            names: &self.names,
            operator: "<=",
        };
        let processes = self.clocked.iter().map(|(&clock, process)| {
            let head = format!("always @(posedge {})", self.connection(clock));
            procedure.headed(&head, process)
        });
        processes.flatten().collect()
    }

    fn connection(&self, signal: SignalId) -> String {
        match self.plan.form(signal) {
            Form::Inline(value) if self.netlist[signal].owner != self.id => {
                text(value, &self.names)
            }
            _ => self.names.whole(signal),
        }
    }

    fn instances(&self) -> Vec<String> {
        let instance = |child: InstanceId| {
            let connections = (self.ports_of(child))
                .map(|port| format!(".{}({})", self.netlist[port].name, self.connection(port)));
            let opening = format!("{} {} (", self.children[&child], self.netlist[child].name);
            let about = comment(self.netlist[child].comment.map_or("", |field| field.text));
            let mut lines = enclosed(opening, filled(connections), "");
            lines.pop();
            lines
                .last_mut()
                .expect("there is an opening")
                .push_str(");");
            about.chain(lines)
        };
        self.blocks().flat_map(instance).collect()
    }
}
