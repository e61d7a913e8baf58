//! Prints one block as a Verilog module.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Context, Result, bail};
use rust_hdl::prelude::Verilog;

use super::expr::{Expr, Kind};
use super::hierarchy::Scope;
use super::kernel::{self, Statement};
use super::names::{Symbol, Symbols, printed};
use super::{dataflow, hazards};

/// Each driven signal's process, by printed name.
type Processes = HashMap<String, Vec<Statement>>;

pub fn write_with_children(scope: &Scope, name: &str, out: &mut String) -> Result<()> {
    write_module(scope, name, out).with_context(|| format!("in the block `{name}`"))?;
    for child in scope.children.iter().filter(|child| !child.is_flip_flop) {
        write_with_children(child, &module_name(name, scope, child), out)?;
    }
    Ok(())
}

fn module_name(parent_name: &str, parent: &Scope, child: &Scope) -> String {
    format!("{parent_name}__{}", printed(parent, &child.name))
}

fn write_module(scope: &Scope, name: &str, out: &mut String) -> Result<()> {
    let symbols = Symbols::of(scope)?;
    let mut processes = Processes::new();
    if let Verilog::Combinatorial(source) = &scope.code {
        let block = kernel::read(source, &symbols)?;
        hazards::check(&block)?;
        dataflow::check(&block, &symbols)?;
        for signal in symbols.iter().filter(|symbol| symbol.driven) {
            let process = dataflow::process_for(signal, &block);
            processes.insert(signal.printed.clone(), simplified(signal, process));
        }
    }
    write_declarations(scope, name, &symbols, &processes, out)?;
    match &scope.code {
        Verilog::Combinatorial(_) => {
            write_children(scope, name, &symbols, out)?;
            for signal in symbols.iter().filter(|symbol| symbol.driven) {
                write_process(signal, &processes[&signal.printed], out)?;
            }
        }
        Verilog::Custom(text) => writeln!(out, "{}", text.trim_end())?,
        Verilog::Wrapper(wrapper) => writeln!(out, "{}", wrapper.code.trim_end())?,
        Verilog::Empty | Verilog::Blackbox(_) => bail!("it has no `#[hdl_gen]` kernel"),
    }
    Ok(writeln!(out, "endmodule\n")?)
}

fn simplified(signal: &Symbol, process: Vec<Statement>) -> Vec<Statement> {
    match dataflow::constant_result(signal, &process) {
        Some(value) if process.len() > 1 => vec![Statement::Assign {
            target: signal.clone(),
            low: 0,
            value: Expr::number(value, signal.width),
        }],
        _ => process,
    }
}

fn range(width: usize) -> String {
    match width {
        1 => String::new(),
        _ => format!("[{}:0] ", width - 1),
    }
}

fn write_declarations(
    scope: &Scope,
    name: &str,
    symbols: &Symbols,
    processes: &Processes,
    out: &mut String,
) -> Result<()> {
    let declare = |symbol: &Symbol| {
        let is_reg = match processes.get(&symbol.printed) {
            Some(process) => !dataflow::is_continuous(symbol, process),
            None => symbol.driven && matches!(scope.code, Verilog::Custom(_)),
        };
        let kind = if is_reg { "reg" } else { "wire" };
        format!("{kind} {}{}", range(symbol.width), symbol.printed)
    };
    let mut ports = Vec::new();
    for port in scope.ports() {
        let direction = if port.is_input() { "input" } else { "output" };
        ports.push(format!(
            "  {direction} {}",
            declare(symbols.get(&port.name)?)
        ));
    }
    writeln!(out, "module {name} (\n{}\n);", ports.join(",\n"))?;

    for (kernel_name, symbol) in symbols.order.iter().zip(symbols.iter()) {
        let (name, width) = (&symbol.printed, symbol.width);
        let is_state = (scope.children.iter())
            .any(|child| child.is_flip_flop && kernel_name.strip_suffix("$q") == Some(&child.name));
        if let Some(value) = symbol.constant {
            writeln!(
                out,
                "  localparam {}{name} = {width}'d{value};",
                range(width)
            )?;
        } else if is_state {
            // In SystemVerilog, `reg q = 0` would not wake the processes that read it.
            writeln!(out, "  reg {}{name};", range(width))?;
            writeln!(out, "  initial {name} = {width}'d0;")?;
        } else if scope.ports().all(|port| port.name != *kernel_name) {
            writeln!(out, "  {};", declare(symbol))?;
        }
    }
    Ok(writeln!(out)?)
}

fn write_children(scope: &Scope, name: &str, symbols: &Symbols, out: &mut String) -> Result<()> {
    for child in &scope.children {
        let instance = printed(scope, &child.name);
        if child.is_flip_flop {
            let i = instance;
            writeln!(out, "  always @(posedge {i}_clock) {i}_q <= {i}_d;")?;
            continue;
        }
        let mut connections = Vec::new();
        for port in child.ports() {
            let wire = &symbols
                .get(&format!("{}${}", child.name, port.name))?
                .printed;
            connections.push(format!("    .{}({wire})", printed(child, &port.name)));
        }
        let module = module_name(name, scope, child);
        writeln!(
            out,
            "  {module} {instance} (\n{}\n  );",
            connections.join(",\n")
        )?;
    }
    Ok(())
}

fn write_process(signal: &Symbol, process: &[Statement], out: &mut String) -> Result<()> {
    if dataflow::is_continuous(signal, process) {
        return write_block(process, "  assign ", out);
    }
    writeln!(out, "  always @(*) begin")?;
    write_block(process, "    ", out)?;
    Ok(writeln!(out, "  end")?)
}

fn write_block(block: &[Statement], lead: &str, out: &mut String) -> Result<()> {
    let deeper = format!("{lead}  ");
    for statement in block {
        match statement {
            Statement::Assign { target, low, value } => {
                let kind = Kind::Select(target.clone(), *low);
                let width = value.width;
                writeln!(out, "{lead}{} = {value};", Expr { kind, width })?;
            }
            Statement::If(test, then, otherwise) => {
                writeln!(out, "{lead}if ({test}) begin")?;
                write_block(then, &deeper, out)?;
                if !otherwise.is_empty() {
                    writeln!(out, "{lead}end else begin")?;
                    write_block(otherwise, &deeper, out)?;
                }
                writeln!(out, "{lead}end")?;
            }
            Statement::Match(subject, arms, default) => {
                writeln!(out, "{lead}case ({subject})")?;
                let labelled = arms.iter().map(|(label, body)| (label.to_string(), body));
                for (label, body) in labelled.chain([("default".to_owned(), default)]) {
                    if body.is_empty() {
                        writeln!(out, "{deeper}{label}: ;")?;
                    } else {
                        writeln!(out, "{deeper}{label}: begin")?;
                        write_block(body, &format!("{deeper}  "), out)?;
                        writeln!(out, "{deeper}end")?;
                    }
                }
                writeln!(out, "{lead}endcase")?;
            }
        }
    }
    Ok(())
}
