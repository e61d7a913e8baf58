//! Declares the circuit's named widths and its bundles of wires as SystemVerilog types, so that a bench can
//! use them.

use cartridge::{
    CELL_BITS, COLOR_INDEX_BITS, COORDINATE_BITS, INDEX_BITS, SCREEN_BITS, VELOCITY_BITS,
};
use netlist::{Netlist, Shape};

pub fn typedefs(netlist: &Netlist) -> String {
    let numbers = [
        ("SpriteIndex", "INDEX_BITS", INDEX_BITS),
        ("Coordinate", "COORDINATE_BITS", COORDINATE_BITS),
        ("ScreenCoordinate", "SCREEN_BITS", SCREEN_BITS),
        ("CellIndex", "CELL_BITS", CELL_BITS),
        ("Velocity", "VELOCITY_BITS", VELOCITY_BITS),
        ("ColorIndex", "COLOR_INDEX_BITS", COLOR_INDEX_BITS),
    ];
    let number = |(name, width, bits): (&str, &str, usize)| {
        format!("localparam {width} = {bits};\ntypedef logic [{width}-1:0] {name};\n")
    };
    let mut typedefs = Vec::from(numbers.map(number));
    for signal in netlist.signals() {
        type_name(&netlist[signal].shape, &mut typedefs);
    }
    typedefs.concat()
}

/// Returns the SystemVerilog type of `shape`, and adds the structs that it needs to `typedefs`, inner types
/// first.
fn type_name(shape: &Shape, typedefs: &mut Vec<String>) -> String {
    let Shape::Bundle(name, fields) = shape else {
        return format!("logic [{}:0]", shape.width() - 1);
    };
    // rust-hdl's first field is the lowest bits; SystemVerilog's is the highest.
    let members: String = (fields.iter().rev())
        .map(|(field, shape)| format!("  {} {field};\n", type_name(shape, typedefs)))
        .collect();
    // Two parts of the engine may have different bundles of the same name. The later one is then called
    // `Name_`.
    let mut name = name.clone();
    loop {
        let ending = format!("}} {name};\n");
        let typedef = format!("typedef struct packed {{\n{members}{ending}");
        match typedefs.iter().find(|known| known.ends_with(&ending)) {
            Some(known) if *known != typedef => name.push('_'),
            Some(_) => return name,
            None => typedefs.push(typedef),
        }
    }
}
