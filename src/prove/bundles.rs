//! The circuit's bundles of wires as SystemVerilog structs, so that a bench can name their fields.

use rust_hdl::prelude::{Block, TypeDescriptor, TypeKind};

use crate::verilog::hierarchy::Scope;

pub fn typedefs(block: &dyn Block) -> String {
    let mut typedefs = Vec::new();
    collect(&Scope::of(block), &mut typedefs);
    typedefs.concat()
}

fn collect(scope: &Scope, typedefs: &mut Vec<String>) {
    for wire in &scope.wires {
        type_name(&wire.descriptor, typedefs);
    }
    for child in &scope.children {
        collect(child, typedefs);
    }
}

/// Adds whatever the name needs to `typedefs`, inner types first.
fn type_name(descriptor: &TypeDescriptor, typedefs: &mut Vec<String>) -> String {
    let vector = |width: usize| format!("logic [{}:0]", width.max(1) - 1);
    match &descriptor.kind {
        TypeKind::Bits(width) | TypeKind::Signed(width) => vector(*width),
        TypeKind::Enum(variants) => vector(variants.len().next_power_of_two().ilog2() as usize),
        TypeKind::Composite(fields) => {
            // rust-hdl's first field is the lowest bits; SystemVerilog's is the highest.
            let members = fields.iter().rev().map(|field| {
                format!(
                    "  {} {};\n",
                    type_name(&field.kind, typedefs),
                    field.fieldname
                )
            });
            let (members, name) = (members.collect::<String>(), &descriptor.name);
            let typedef = format!("typedef struct packed {{\n{members}}} {name};\n");
            if !typedefs.contains(&typedef) {
                typedefs.push(typedef);
            }
            name.clone()
        }
    }
}
