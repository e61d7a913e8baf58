//! The circuit's bundles of wires as SystemVerilog structs, so that a bench can name their fields.

use crate::netlist::{Netlist, Shape};

pub fn typedefs(netlist: &Netlist) -> String {
    let mut typedefs = Vec::new();
    for signal in netlist.signals() {
        type_name(&netlist[signal].shape, &mut typedefs);
    }
    typedefs.concat()
}

/// Adds whatever the name needs to `typedefs`, inner types first.
fn type_name(shape: &Shape, typedefs: &mut Vec<String>) -> String {
    let Shape::Bundle(name, fields) = shape else {
        return format!("logic [{}:0]", shape.width() - 1);
    };
    // rust-hdl's first field is the lowest bits; SystemVerilog's is the highest.
    let members: String = (fields.iter().rev())
        .map(|(field, shape)| format!("  {} {field};\n", type_name(shape, typedefs)))
        .collect();
    let typedef = format!("typedef struct packed {{\n{members}}} {name};\n");
    if !typedefs.contains(&typedef) {
        typedefs.push(typedef);
    }
    name.clone()
}
